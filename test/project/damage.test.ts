/** A damaged project gives its true data or says that it is damaged, and a damaged cache is made again. */

import { spawnSync } from 'node:child_process';
import { chmodSync, copyFileSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { boatPage, randomFrom } from '../../bench/site.js';
import { LARGE } from '../../src-engine/sheets/saved-scan.ts';
import {
  CLI,
  column,
  commandsOf,
  engine,
  exported,
  fileOf,
  folder,
  fresh,
  projectOf,
  query,
  ROOT,
  table,
  tisp,
} from '../harness.ts';

const DAMAGED = /\.tisp: the file is damaged/;

function copyOf(project) {
  const copy = fresh('copy.tisp');
  copyFileSync(project, copy);
  return copy;
}

/** A copy in which each `text` has one bit flipped in its last character. */
function flipped(project, text) {
  const [bytes, copy] = [readFileSync(project), fresh('copy.tisp')];
  expect(bytes.includes(text)).toBe(true);
  for (let at = bytes.indexOf(text); at >= 0; at = bytes.indexOf(text)) bytes[at + text.length - 1] ^= 4;
  writeFileSync(copy, bytes);
  return copy;
}

describe('one flipped bit', () => {
  let project, rows;
  beforeAll(async () => {
    const kiln = (name, heat) => `<h1>${name}</h1>${table(`#Heat | ${heat}`, `#Fuel | Wood ${heat % 7}`)}`;
    project = await projectOf({ 'north.html': kiln('Alder', 70411), 'south.html': kiln('Birch', 812) });
    const { run, ids } = commandsOf(project);
    await run('import', { files: [fileOf('crew.csv', 'Name,Wage\nAda,55123\nBea,17\n')] });
    await run('renameColumn', { ...(await ids('Fuel')), name: 'Firing' });
    rows = await exported(project);
  });

  test.each([
    ['a value', '"70411'],
    ['a subject', 'Alder'],
    ['the name of a page', 'north'],
    ['a decision', 'Firing'],
    ['an imported cell', '55123'],
    ['the name of a table', 'record_set'],
  ])('in %s is refused, and the file is left alone', (_, text) => {
    const copy = flipped(project, text);
    const before = readFileSync(copy);
    const { status, stdout, stderr } = tisp(['export', copy, '-o', fresh('out.csv')]);
    expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(DAMAGED)]);
    expect(readFileSync(copy).equals(before)).toBe(true);
  });

  test('is not vouched for by a later write', async () => {
    const copy = flipped(project, '"70411');
    await expect(commandsOf(copy).add([boatPage(1)])).rejects.toThrow(DAMAGED);
    await engine.run('setAutomatic', { project: copy, automatic: true });
    await expect(exported(copy)).rejects.toThrow(DAMAGED);
  });

  test('is noticed in a project that is open', async () => {
    const copy = copyOf(project);
    await exported(copy);
    copyFileSync(flipped(project, '55123'), copy);
    await expect(exported(copy)).rejects.toThrow(DAMAGED);
  });

  test('in a saved page stops no export, and that page is never shown', async () => {
    const copy = copyOf(project);
    await query(copy, 'UPDATE contents SET html = (SELECT html FROM contents WHERE id = 2) WHERE id = 1');
    expect(await exported(copy)).toEqual(rows);
    await expect(engine.run('page', { project: copy, content: 1 })).rejects.toThrow(DAMAGED);
  });

  test('anywhere never changes what is exported', async () => {
    const [whole, random, outcomes] = [readFileSync(project), randomFrom(15), new Set()];
    const inUse = [...whole.keys()].filter((at) => whole[at] !== 0);
    for (let trial = 0; trial < Number(process.env.TISP_RUNS ?? 120); trial++) {
      const [bytes, copy] = [Buffer.from(whole), fresh('copy.tisp')];
      bytes[inUse[random(inUse.length)]] ^= 1 << random(8);
      writeFileSync(copy, bytes);
      const outcome = await exported(copy).catch(({ message }) => message);
      if (typeof outcome === 'string') expect(outcome).toMatch(/is damaged|is not a TISP project|newer version/);
      else expect(outcome).toEqual(rows);
      outcomes.add(typeof outcome);
    }
    expect(outcomes).toContain('string');
  });
});

test('the saved cells and statistics of a large project are made again', async () => {
  const view = `<a href="/${'x'.repeat(LARGE / 4)}">Photo</a>`;
  const project = await projectOf([0, 1, 2, 3].map((n) => table(`#Heat | ${70411 + n}`, `#View | ${view} ${n}`)));
  const heats = [70411, 70412, 70413, 70414];
  for (const change of [
    "UPDATE sheet_runs SET cells = replace(cells, '70411', '30411')",
    "DELETE FROM sheet_runs WHERE cells LIKE '%70411%'",
    "UPDATE sheet_scan SET scan = CAST(replace(scan, '1.html', '9.html') AS BLOB)",
  ]) {
    const copy = copyOf(project);
    expect(await query(copy, `${change} RETURNING 1`)).not.toEqual([]);
    expect(column(await exported(copy), 'Page')[0]).toBe('1.html');
    expect(column(await commandsOf(copy).grid(), 'Heat')).toEqual(heats);
    expect(await query(copy, "SELECT 1 FROM sheet_runs WHERE cells LIKE '%70411%'")).toHaveLength(1);
  }
});

test('a copy that is made during an import is the earlier project, or says at once that it is damaged', async () => {
  const project = await projectOf(Array.from({ length: 20 }, (_, n) => boatPage(n)));
  const [rows, size, copies] = [await exported(project), statSync(project).size, new Map()];
  const later = folder(Array.from({ length: 1200 }, (_, n) => boatPage(20 + n)));
  const onProgress = () => {
    const now = statSync(project).size;
    if (now > size && !copies.has(now)) copies.set(now, copyOf(project));
  };
  await engine.run('add', { project, sources: [later] }, { onProgress });
  const outcomes = new Set();
  for (const copy of copies.values()) {
    const first = await engine.run('history', { project: copy }).catch(({ message }) => message);
    outcomes.add(typeof first);
    if (typeof first === 'string') expect(first).toMatch(DAMAGED);
    else expect([await exported(copy), (await commandsOf(copy).add([boatPage(99)])).imported.added]).toEqual([rows, 1]);
  }
  expect(outcomes).toContain('string');
});

describe('a project of an earlier format', () => {
  const fixture = (name) => join(ROOT, 'test/fixtures/format-4', name);

  test('is not given checksums if its parts do not fit together', async () => {
    const copy = copyOf(fixture('lights.tisp'));
    await query(copy, 'DELETE FROM contents WHERE id = 1');
    await expect(exported(copy)).rejects.toThrow(DAMAGED);
  });

  test.skipIf(process.platform === 'win32')('is read where it cannot be written to', () => {
    const copy = copyOf(fixture('lights.tisp'));
    // Root may write anywhere, until it gives up that right.
    const [program, ...before] = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
    const args = [...before, process.execPath, CLI, 'export', copy, '--format', 'jsonl'];
    for (const path of [dirname(copy), copy]) {
      chmodSync(path, 0o555);
      expect(spawnSync(program, args, { encoding: 'utf8' }).stdout).toBe(
        readFileSync(fixture('expected.jsonl'), 'utf8'),
      );
    }
    chmodSync(dirname(copy), 0o755);
  });
});
