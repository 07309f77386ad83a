/** A set-up that is run again on other pages gives the same workbook, or stops. */

import { existsSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { byDataset, folder, fresh, projectOf, query, table, tisp } from '../harness.ts';
import { boat, northYard, numbers, southYard } from '../sites/boatyards.ts';

const [FIRST, LATER] = [numbers(0, 12), numbers(12, 12)];
const without = (label) => (facts) => Object.fromEntries(Object.entries(facts).filter(([own]) => own !== label));
const reworded = (facts) =>
  Object.fromEntries(Object.entries(facts).map(([label, value]) => [label === 'Builder' ? 'Made by' : label, value]));

let [project, patterns] = [];
const replay = (pages, ...flags) => tisp(['extract', folder(pages), '--patterns', patterns, ...flags]);
const rowsOf = (pages) => byDataset(replay(pages, '--format', 'jsonl').stdout);
const schemaOf = (file) =>
  query(
    file,
    `SELECT t.name AS sheet, c.name, c.type FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
  );

beforeAll(async () => {
  [project, patterns] = [await projectOf(northYard(FIRST)), fresh('boats.json')];
  const [{ name }] = JSON.parse(tisp(['status', project, '--json']).stdout).datasets;
  for (const [command, ...rest] of [
    ['rename-dataset', name, 'Boats'],
    ['teach', 'Mark', '--page', 'boat-1.html', '--value', boat(1).mark],
    ['rename', 'Launched', 'First afloat'],
    ['move', 'Price', '--before', 'Home port'],
    ['hide', 'Register'],
    ['type', 'Berths', 'text'],
  ])
    expect(tisp([command, project, ...rest]), command).toMatchObject({ status: 0 });
  expect(tisp(['view', 'group', project, 'Boats', 'By builder', '--by', 'Builder', '--max', 'Price']).status).toBe(0);
  expect(tisp(['view', 'query', project, 'Dear', 'SELECT Mark FROM Boats WHERE Price > 1650']).status).toBe(0);
  expect(tisp(['patterns', project, '-o', patterns]).stderr).toContain('and 2 views');
});

describe('a patterns file is the whole set-up', () => {
  test('other pages get the same sheets, columns, order, names and types', async () => {
    const [before, after] = [fresh('before.sqlite'), fresh('after.sqlite')];
    tisp(['export', project, '-o', before]);
    expect(replay(northYard(LATER), '-o', after, '--strict').status).toBe(0);
    expect(await schemaOf(after)).toEqual(await schemaOf(before));
    const { Boats, Dear, 'By builder': groups } = rowsOf(northYard(LATER));
    expect(Boats[0]).toMatchObject({ Mark: boat(12).mark, Berths: '4', 'First afloat': boat(12).launched });
    expect(Dear).toEqual([{ Mark: boat(22).mark }, { Mark: boat(23).mark }]);
    expect(groups).toHaveLength(3);
  });

  test('a column that no page fills stays, empty, with a warning', () => {
    const { stdout, stderr, status } = replay(northYard(LATER, without('Launched')), '--format', 'jsonl');
    expect(status).toBe(0);
    expect(byDataset(stdout).Boats.map((row) => row['First afloat'])).toEqual(LATER.map(() => null));
    expect(stderr).toMatch(/No page fills these columns.*"First afloat"/);
  });

  test('a type is not guessed anew, and a text that does not fit it is kept', () => {
    const pages = northYard(LATER, (facts, n) => ({ ...facts, Price: n % 2 ? 'On request' : facts.Price }));
    const { stdout, stderr } = replay(pages, '--format', 'jsonl');
    expect(
      byDataset(stdout)
        .Boats.slice(0, 2)
        .map(({ Price }) => Price),
    ).toEqual([boat(12).price, 'On request']);
    expect(stderr).toContain('"On request"');
  });

  test.each(['.', ','])('whole numbers that come to have "%s" between their thousands stay whole', async (sign) => {
    const saved = fresh('small.json');
    tisp(['patterns', await projectOf(northYard(FIRST, (facts, n) => ({ ...facts, Price: 5 + n }))), '-o', saved]);
    const pages = folder(northYard(LATER, (facts, n) => ({ ...facts, Price: `1${sign}2${n}` })));
    const { stdout, stderr } = tisp(['extract', pages, '--patterns', saved, '--format', 'jsonl']);
    expect(Object.values(byDataset(stdout))[0].map(({ Price }) => Price)).toEqual(LATER.map((n) => 1200 + n));
    expect(stderr).toContain('read as whole numbers, as they were before');
  });

  test('a new column comes last', () => {
    const { Boats } = rowsOf(northYard(LATER, (facts, n) => ({ Rig: n % 2 ? 'Sloop' : 'Ketch', ...facts })));
    expect(Object.keys(Boats[0])).toEqual([...Object.keys(rowsOf(northYard(LATER)).Boats[0]), 'Rig']);
  });

  test.each([
    ['error pages', LATER.map((n) => `<title>Access denied</title><h1>Access denied</h1><p>Reference ${n * 977}</p>`)],
    ['another site', southYard(LATER)],
    [
      'another site with a table',
      LATER.map((n) => `<h1>Well ${n}</h1>${table(`#Depth | ${n}`, `#Water | ${n * 3} l`)}`),
    ],
  ])('%s: status 1, and no file', (_, pages) => {
    const output = fresh('out.xlsx');
    const { status, stderr } = replay(pages, '-o', output);
    expect([status, existsSync(output)]).toEqual([1, false]);
    expect(stderr).toContain('None of the 12 pages fits the patterns');
  });
});

describe('--strict', () => {
  const thinned = (facts, n) => (n % 6 ? without('Builder')(facts) : facts);
  const CASES = [
    ['column-gone', northYard(LATER, reworded)],
    ['fill-dropped', northYard(LATER, thinned)],
    ['type-misfit', northYard(LATER, (facts, n) => ({ ...facts, Price: n === 15 ? 'Sold' : facts.Price }))],
    ['pages-failed', { ...northYard(LATER), 'more.zip': 'PK\x03\x04 cut short' }],
    ['no-pattern', { ...northYard(LATER), 'denied.html': '<title>Access denied</title><p>Ask the owner.</p>' }],
  ];

  test.each(CASES)('extract stops for %s', (kind, pages) => {
    const output = fresh('out.xlsx');
    const { status, stdout, stderr } = replay(pages, '-o', output, '--strict', '--json');
    expect([status, existsSync(output)]).toEqual([3, false]);
    const reason = JSON.parse(stdout).reasons.find((one) => one.kind === kind);
    expect(stderr).toContain(reason.message);
  });

  test('extract stops where values with no label have changed places', async () => {
    const yard = (ns, order) =>
      Object.values(northYard(ns)).map((html, at) => {
        const tags = order([['Sloop', 'Ketch', 'Yawl'][at % 3], ['Afloat', 'Ashore'][at % 2]]);
        return html.replace('</h1>', `</h1><div class="tags"><div>${tags.join('</div><div>')}</div></div>`);
      });
    const saved = fresh('tags.json');
    tisp(['patterns', await projectOf(yard(FIRST, (tags) => tags)), '-o', saved]);
    const run = (order) =>
      tisp(['extract', folder(yard(LATER, order)), '--patterns', saved, '-o', fresh('out.csv'), '--strict', '--json']);
    expect(run((tags) => tags).status).toBe(0);
    expect(JSON.parse(run((tags) => tags.reverse()).stdout).reasons.map(({ kind }) => kind)).toContain('values-moved');
  });

  test('one page that lacks a value is no reason', () => {
    const pages = northYard(LATER, (facts, n) => (n === 14 ? without('Builder')(facts) : facts));
    const { status, stdout } = replay(pages, '-o', fresh('out.csv'), '--strict', '--json');
    expect([status, JSON.parse(stdout)]).toEqual([0, { reasons: [] }]);
  });

  test('add and export stop while an adjustment waits, and pass once it is approved', async () => {
    const [own, output] = [await projectOf(northYard(FIRST)), fresh('out.xlsx')];
    expect(tisp(['add', own, folder(northYard(LATER)), '--strict']).status).toBe(0);
    const added = tisp(['add', own, folder(northYard(numbers(24, 12), reworded)), '--strict', '--json']);
    expect(added.status).toBe(3);
    expect(JSON.parse(added.stdout).reasons.map(({ kind }) => kind)).toEqual(['column-gone', 'adjustments-wait']);
    expect([tisp(['export', own, '-o', output, '--strict']).status, existsSync(output)]).toEqual([3, false]);
    tisp(['approve', own, '--all']);
    expect([tisp(['export', own, '-o', output, '--strict']).status, existsSync(output)]).toEqual([0, true]);
  });
});

test('--column chooses and orders columns, in any letter case', () => {
  const csv = (...flags) => tisp(['export', project, '--format', 'csv', '--dataset', 'Boats', ...flags]);
  expect(csv('--column', 'price', '--column', 'Mark').stdout).toMatch(/^\ufeff?Price,Mark\r?\n900,WK-410\r?\n/);
  expect(csv('--column', 'Keel')).toMatchObject({ stdout: '', stderr: expect.stringContaining('"Keel"') });
});
