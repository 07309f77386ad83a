/** A filter on a dataset holds for all that is under it, in every format. */

import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { beforeAll, expect, test } from 'vitest';
import { commandsOf, exported, fresh, projectOf, query, streamed, table } from '../harness.ts';

const crew = (n, at) =>
  `<table><tr><th>Hand</th><th>Age</th></tr>${[1, 2].map((k) => `<tr><td>Hand ${n}.${at}.${k}</td><td>${20 + n + k}</td></tr>`).join('')}</table>`;
const port = (n) =>
  `<h1>Port ${n}</h1>${table(`Coast: | ${n % 2 ? 'North' : 'South'}`, `Goods: | salt, ${n % 2 ? 'wool' : 'tin'}`)}
  <h2>Boats</h2>${table(
    '#Boat | #Tons | #Crew',
    [1, 2].map(
      (at) => `<a href="https://boats.example/${n}/${at}">Boat ${n}.${at}</a> | ${n * 10 + at} | ${crew(n, at)}`,
    ),
  )}<h2>Tides</h2>${table('#Day | #High | #Low', `Mon | ${n}.5 | 0.${n}`, `Tue | ${n}.7 | 1.${n}`)}`;

let [site, north] = [];
const filterOn = async (name, filter) => {
  const { dataset, column } = await site.ids(name);
  return { [dataset]: { filters: [{ column, ...filter }] } };
};
const pagesIn = (rows) => [...new Set(rows.map((row) => row.Page ?? row.page))];
const pairsWith = async (views) =>
  (await streamed('export', { project: site.project, format: 'pairs', views })).text.trim().split('\n').map(JSON.parse);

beforeAll(async () => {
  site = commandsOf(await projectOf([1, 2, 3, 4].map(port)));
  north = await filterOn('Coast', { only: ['North'] });
  for (const row of [0, 4]) await site.run('addNote', { ...(await site.ids('Hand')), row, text: `Note ${row}` });
});

test('a filter on the pages leaves only their rows, nested rows, lists, notes and pairs', async () => {
  const all = await exported(site.project, { views: north, splitList: ['Goods'] });
  expect(Object.entries(all).map(([name, rows]) => [name, rows.length, pagesIn(rows).join()])).toEqual([
    [expect.any(String), 2, '1.html,3.html'],
    ['Goods list', 4, '1.html,3.html'],
    ['Boats', 4, '1.html,3.html'],
    ['Crew', 8, '1.html,3.html'],
    ['Tides', 4, '1.html,3.html'],
    ['Notes', 1, '1.html'],
  ]);
  expect(pagesIn(await pairsWith(north))).toEqual(['1.html', '3.html']);
});

test('xlsx with its links, CSV and SQLite hold the same rows, and say that they are filtered', async () => {
  const [xlsx, csv, sqlite] = ['out.xlsx', 'out.csv', 'out.sqlite'].map(fresh);
  const { warnings } = await site.run('export', { output: xlsx, views: north });
  expect(warnings).toContain('"Crew" is filtered, and holds 8 of its 16 rows.');
  const book = await new ExcelJS.Workbook().xlsx.readFile(xlsx);
  expect(['Boats', 'Crew', 'Links'].map((name) => book.getWorksheet(name).rowCount - 1)).toEqual([4, 8, 4]);
  const { files } = await site.run('export', { output: csv, views: north });
  expect(files.map((file) => parse(readFileSync(file), { bom: true }).length - 1)).toEqual([2, 4, 8, 4, 1]);
  await site.run('export', { output: sqlite, views: north });
  expect(await query(sqlite, 'SELECT page FROM Crew UNION SELECT page FROM pairs')).toHaveLength(2);
  expect(await query(sqlite, 'PRAGMA foreign_key_check')).toEqual([]);
});

test('a filter on records takes their nested rows, and goes together with the sort and filter of those', async () => {
  const { dataset, column } = await site.ids('Age');
  const crewView = { sort: { column, descending: true }, filters: [{ column, to: 25 }] };
  const views = { ...(await filterOn('Tons', { only: ['12', '41'] })), [dataset]: crewView };
  const { Crew, Tides } = await exported(site.project, { views });
  expect([Crew.map(({ Hand }) => Hand), Tides.length]).toEqual([['Hand 4.1.1', 'Hand 1.2.2', 'Hand 1.2.1'], 8]);
  expect((await pairsWith(views)).filter(({ value }) => value.startsWith('Hand'))).toHaveLength(3);
  expect((await site.run('exportedRows', { views }))[dataset]).toBe(3);
});

test('a filter that leaves nothing leaves nothing under it', async () => {
  const { datasets } = await site.run('export', {
    output: fresh('out.xlsx'),
    views: await filterOn('Coast', { only: [] }),
  });
  expect(datasets.map(({ rows }) => rows)).toEqual([0, 0, 0, 0]);
});

test('a filter on a long form holds for the pairs of its cells', async () => {
  await site.run('reshapeDataset', { ...(await site.ids('High')), long: true });
  const pairs = await pairsWith({ ...north, ...(await filterOn('Column', { only: ['Low'] })) });
  const figures = pairs.filter(({ dataset, value }) => dataset === 'Tides' && /\d/.test(value));
  expect(figures.map(({ value }) => value)).toEqual(['0.1', '1.1', '0.3', '1.3']);
});
