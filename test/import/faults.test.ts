/** What the machine does to a running command. Each gives a message that names the cause, and loses nothing. */

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  copyFileSync,
  openSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { beforeAll, describe, expect, test } from 'vitest';
import { KINDS, prepareTrials } from '../../bench/kill/trials.js';
import { boatPage, randomFrom, writeSite } from '../../bench/site.js';
import { Database } from '../../src-engine/project/database.ts';
import { CLI, engine, exported, folder, fresh, projectOf, query, tisp } from '../harness.ts';

const boats = (count, from = 0) => Array.from({ length: count }, (_, n) => boatPage(from + n, from > 0));
const through = ([program, ...before], args) =>
  spawnSync(program, [...before, process.execPath, CLI, ...args], { encoding: 'utf8' });

let original, later, rows;
beforeAll(async () => {
  [original, later] = [await projectOf(boats(20)), folder(boats(200, 20))];
  rows = await exported(original);
});

function copyOfProject() {
  const project = fresh('boats.tisp');
  copyFileSync(original, project);
  return project;
}

async function expectUntouched(project, others = []) {
  expect(await exported(project)).toEqual(rows);
  expect(await query(project, 'PRAGMA integrity_check')).toEqual([{ integrity_check: 'ok' }]);
  expect(readdirSync(dirname(project)).sort()).toEqual([basename(project), ...others].sort());
}

function expectFailure({ status, stderr }, message) {
  expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at |Error|SQLITE/);
}

describe('after SIGKILL, the project opens, keeps what was acknowledged, and ends as an unbroken run does', () => {
  let trial;
  beforeAll(async () => void (trial = await prepareTrials(engine, folder({}), 60)), 120_000);

  test.each(KINDS)('%s', async (kind) => {
    const random = randomFrom(kind.length);
    const cutShort = [];
    for (const share of [0, random(500) / 1000, 0.5 + random(500) / 1000]) cutShort.push(await trial(kind, share));
    expect(cutShort).toContain(true);
  });
});

/** A small disk of the command's own needs Linux, and the right to make a namespace. */
const OWN_MOUNTS = ['unshare', '--map-root-user', '--mount'];
describe.skipIf(!process.env.CI && spawnSync(OWN_MOUNTS[0], [...OWN_MOUNTS.slice(1), 'true']).status !== 0)(
  'a full disk',
  () => {
    /** The folder becomes a disk with `spare` kilobytes free, and afterwards holds what that disk held. */
    function onSmallDisk(place, spare, args) {
      const script = `place=$1 kept=$2 spare=$3; shift 3
        cp -a "$place/." "$kept" && mount -t tmpfs -o size=$(($(du -sk "$kept" | cut -f1) + spare))k none "$place" || exit 99
        mv "$kept"/* "$place"; "$@"; status=$?
        cp -a "$place/." "$kept" && umount "$place" && cp -a "$kept/." "$place" && exit $status`;
      return through([...OWN_MOUNTS, 'sh', '-c', script, 'sh', place, folder({}), String(spare)], args);
    }

    test('in an import', async () => {
      const project = copyOfProject();
      expectFailure(onSmallDisk(dirname(project), 200, ['add', project, later]), /boats.tisp: the disk is full/);
      await expectUntouched(project);
    });

    test.each([8, 200])('in a first import, with %i kB free', async (spare) => {
      const project = copyOfProject();
      const args = ['new', join(dirname(project), 'other.tisp'), later];
      expectFailure(onSmallDisk(dirname(project), spare, args), /other.tisp.*: the disk is full/);
      await expectUntouched(project);
    });

    test.each(['xlsx', 'sqlite', 'csv', 'jsonl'])('in an export to %s', async (format) => {
      const project = copyOfProject();
      const output = join(dirname(project), `boats.${format}`);
      writeFileSync(output, 'earlier');
      const outcome = onSmallDisk(dirname(project), 0, ['export', project, '-o', output]);
      expectFailure(outcome, /boats.\w+ cannot be written: the disk is full/);
      expect(readFileSync(output, 'utf8')).toBe('earlier');
      await expectUntouched(project, [basename(output)]);
    });
  },
);

test.skipIf(process.platform === 'win32')('a read-only folder can be read from, and refuses changes', async () => {
  // Root may write anywhere, until it gives up that right.
  const asOwner = process.getuid() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
  const project = copyOfProject();
  const beside = (name) => join(dirname(project), name);
  chmodSync(dirname(project), 0o555);
  try {
    expect(through(asOwner, ['export', project, '-o', fresh('boats.csv')]).status).toBe(0);
    expectFailure(through(asOwner, ['add', project, later]), /boats.tisp: it.* is read-only/);
    expectFailure(through(asOwner, ['new', beside('other.tisp'), later]), /other.tisp cannot be created: .*permission/);
    expectFailure(
      through(asOwner, ['export', project, '-o', beside('boats.csv')]),
      /boats.csv cannot be written: .*permission/,
    );
  } finally {
    chmodSync(dirname(project), 0o755);
  }
  await expectUntouched(project);
});

test('pages that vanish during an import are named, and the others are kept', async () => {
  const source = folder({ 'a.html': boatPage(1), 'b.html': boatPage(2), 'c.html': boatPage(3), 'd/e.html': '' });
  const onProgress = ({ done }) => done === 1 && rmSync(source, { recursive: true, force: true });
  const { imported } = await engine.run('new', { project: fresh('boats.tisp'), sources: [source] }, { onProgress });
  expect([imported.added, imported.skipped.map(({ file, reason }) => `${basename(file)}: ${reason}`)]).toEqual([
    2,
    ['c.html: there is no such file or folder', 'd: there is no such file or folder'],
  ]);
});

test('a link that leads to itself is named, and the others are kept', () => {
  const source = folder(boats(3));
  symlinkSync('loop.html', join(source, 'loop.html'));
  symlinkSync('.', join(source, 'again'));
  const { status, stderr } = tisp(['new', fresh('boats.tisp'), source]);
  expect([status, stderr]).toEqual([0, expect.stringMatching(/loop.html: it is a link that leads to itself/)]);
  expect(stderr).toMatch(/\b3 pages/);
});

describe('an export whose target is open leaves it alone', () => {
  test.each([
    ['Excel', 'boats.xlsx', '~$boats.xlsx'],
    ['LibreOffice', 'boats.csv', '.~lock.boats.csv#'],
    ['LibreOffice, as one of several files', 'boats.csv', '.~lock.boats-trips.csv#'],
  ])('in %s', (_, name, lock) => {
    const place = folder({ [name]: 'earlier', [lock]: '' });
    expectFailure(tisp(['export', original, '-o', join(place, name)]), /another program has it open/);
    expect([readFileSync(join(place, name), 'utf8'), readdirSync(place).length]).toEqual(['earlier', 2]);
  });

  test('in SQLite, until it is closed', async () => {
    const output = fresh('boats.sqlite');
    const db = await Database.open(output, 'create');
    await db.exec('PRAGMA journal_mode = WAL; CREATE TABLE notes (note)');
    expectFailure(tisp(['export', original, '-o', output]), /boats.sqlite cannot be written: another program/);
    await db.close();
    expect(tisp(['export', original, '-o', output]).status).toBe(0);
  });
});

describe('two processes on one project', () => {
  test('while one writes, the other is told so', async () => {
    const project = copyOfProject();
    let other;
    const onProgress = () => void (other ??= tisp(['add', project, later]));
    await engine.run('add', { project, sources: [folder(boats(2, 500))] }, { onProgress });
    expectFailure(other, /boats.tisp: another program is using it/);
    expect((await engine.run('status', { project })).pages).toBe(22);
  });

  test('of two that make it at once, one succeeds and keeps it', async () => {
    const project = fresh('boats.tisp');
    const start = async (count) => {
      const child = spawn(process.execPath, [CLI, 'new', project, folder(boats(count))]);
      const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
      return { count, status, stderr };
    };
    const [won, lost] = (await Promise.all([start(5), start(6)])).sort((a, b) => a.status - b.status);
    expectFailure(lost, /exists already|another program is using it/);
    expect([won.status, (await engine.run('status', { project })).pages]).toEqual([0, won.count]);
  });
});

test('a project that is damaged anywhere gives its data or says so', async () => {
  const whole = readFileSync(original);
  const random = randomFrom(6);
  const outcomes = new Set();
  for (let trial = 0; trial < 40; trial++) {
    const project = fresh('boats.tisp');
    const block = 4096 * random(whole.length / 4096);
    const damaged = Buffer.from(whole).fill(trial % 2 ? 0 : 0x5a, block, block + 4096);
    writeFileSync(project, damaged);
    const outcome = await exported(project).catch(({ message }) => message);
    if (typeof outcome === 'string')
      expect(outcome).toMatch(/boats.tisp(: the file is damaged| is not a TISP project)/);
    else expect(outcome).toEqual(rows);
    expect(readFileSync(project).equals(damaged)).toBe(true);
    outcomes.add(typeof outcome);
  }
  expect(outcomes).toEqual(new Set(['string', 'object']));
});

test.skipIf(process.platform !== 'linux')(
  'a full standard output is told once, and a full standard error stops nothing',
  () => {
    const [full, output] = [openSync('/dev/full', 'w'), fresh('boats.jsonl')];
    const { status, stderr } = tisp(['export', original, '--format', 'jsonl'], { stdio: ['ignore', full, 'pipe'] });
    expect([status, stderr]).toEqual([1, 'tisp: the disk is full\n']);
    expect(tisp(['export', original, '-o', output], { stdio: ['ignore', 'pipe', full] }).status).toBe(0);
    closeSync(full);
  },
);

test('Ctrl-C undoes an import', async () => {
  const project = copyOfProject();
  const child = spawn(process.execPath, [CLI, 'add', project, writeSite(fresh('many'), 3000, { from: 20 })]);
  await expect.poll(() => readdirSync(dirname(project)), { timeout: 60_000 }).toContain('boats.tisp-journal');
  child.kill('SIGINT');
  const [stderr, [status]] = await Promise.all([text(child.stderr), once(child, 'exit')]);
  expect([status, stderr]).toEqual([130, 'tisp: Cancelled. Nothing was changed.\n']);
  await expectUntouched(project);
});
