/** Read-only SQL, on the command line and as saved views. */

import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { LANDINGS } from '../sites/harbours.ts';
import { commandsOf, exported, fresh, fromCsv, projectOf, query, tisp } from '../harness.ts';

let [site, name] = [];
const sql = (text, options) => site.run('sql', { query: text.replaceAll('LANDINGS', `"${name}"`), ...options });

beforeAll(async () => {
  site = commandsOf(await projectOf(LANDINGS));
  const { dataset } = await site.ids('Fish');
  await site.run('renameDataset', { dataset, name: (name = 'Fish landed') });
});

test('a query gives what it gives on the SQLite export', async () => {
  const output = fresh('out.sqlite');
  await site.run('export', { output });
  for (const text of [
    `SELECT * FROM "${name}" ORDER BY Day`,
    `select fish, max(tonnes) as most from [${name}] group by 1`,
    `SELECT count(*) AS n FROM "${name}" a JOIN pages USING (page)`,
    'SELECT value FROM pairs ORDER BY 1 LIMIT 3',
    'SELECT column_name, type FROM columns ORDER BY 1, 2',
  ])
    expect((await sql(text)).rows, text).toEqual((await query(output, text)).map(Object.values));
});

test('the command prints a table, JSON or CSV', () => {
  const text = `SELECT Fish, sum(Tonnes) AS t FROM "${name}" WHERE "Row kind" = 'data' AND Fish > 'D' GROUP BY 1;`;
  const printed = (...flags) => tisp(['sql', site.project, text, ...flags]);
  expect(printed()).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^Fish +t\nHake +7\nLing +10\n$/),
    stderr: '',
  });
  expect(JSON.parse(printed('--json').stdout)).toEqual([
    { Fish: 'Hake', t: 7 },
    { Fish: 'Ling', t: 10 },
  ]);
  expect(printed('--format', 'csv').stdout).toMatch(/Fish,t\r\nHake,7\r\nLing,10\r\n$/);
});

test('a sum over rows of totals gets a warning', async () => {
  expect((await sql('SELECT sum(Tonnes) FROM LANDINGS')).warnings).toEqual([
    expect.stringMatching(/has rows of totals/),
  ]);
});

test('nothing can be written, to the project or to any other file', async () => {
  const [before, other] = [readFileSync(site.project), fresh('other.sqlite')];
  for (const text of [
    'DELETE FROM LANDINGS',
    'WITH t AS (SELECT 1) DELETE FROM LANDINGS',
    'SELECT 1; DROP TABLE LANDINGS',
    `ATTACH '${other}' AS other`,
    `VACUUM INTO '${other}'`,
    'PRAGMA user_version = 9',
    `SELECT load_extension('${other}')`,
  ])
    await expect(sql(text), text).rejects.toMatchObject({ code: 'bad-query' });
  expect([existsSync(other), readFileSync(site.project).equals(before)]).toEqual([false, true]);
});

test('an endless query is stopped, and the next one runs', async () => {
  const endless = 'WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n';
  await expect(sql(endless, { seconds: 0.2 })).rejects.toThrow('stopped at its time limit of 0.2 s');
  await expect(sql('SELECT zeroblob(1e9)')).rejects.toMatchObject({ code: 'over-limit' });
  expect((await sql("SELECT 9007199254740993, ';'")).rows).toEqual([['9007199254740993', ';']]);
});

test('regexp tests a text, and regexp_extract gives its first group or the whole match', async () => {
  const { rows } = await sql(`SELECT DISTINCT Fish, regexp_extract(Fish, '(.)e$'), regexp_extract(Fish, '^\\p{Lu}'),
    regexp_extract(Fish, '(.)(.)', 2) FROM LANDINGS WHERE Fish REGEXP '(?i)^(hake|ling)$' ORDER BY 1`);
  expect(rows).toEqual([
    ['Hake', 'k', 'H', 'a'],
    ['Ling', null, 'L', 'i'],
  ]);
  await expect(sql(`SELECT 'a' REGEXP '('`)).rejects.toThrow('Invalid regular expression');
});

test('an expression that backtracks without end is stopped at the time limit, and the next query runs', async () => {
  const endless = `SELECT '${'a'.repeat(60)}!' REGEXP '^(a+)+$'`;
  await expect(sql(endless, { seconds: 0.5 })).rejects.toThrow('stopped at its time limit of 0.5 s');
  expect((await sql(`SELECT 'a' REGEXP 'A'`)).rows).toEqual([[0]]);
});

test('a misspelt name is an error, and never a text', async () => {
  await expect(sql('SELECT "Tones" FROM LANDINGS')).rejects.toThrow(/no such column: Tones/);
  await expect(sql('SELECT * FROM fish')).rejects.toThrow(/no such table: fish.*"Fish landed"/);
});

test('a saved query follows new pages and a rename', async () => {
  await site.run('saveQuery', { query: `SELECT count(*) AS Cod FROM "${name}" WHERE Fish = 'Cod'`, name: 'Cod' });
  await site.add({ '4.html': LANDINGS[1].replace('Skarvoy', 'Outer Maw') });
  expect((await exported(site.project)).Cod).toEqual([{ Cod: 3 }]);
  expect((await sql('SELECT Cod * 2 FROM Cod')).rows).toEqual([[6]]);
  await site.run('renameColumn', { ...(await site.ids('Fish')), name: 'Species' });
  const output = fresh('out.sqlite');
  const { warnings } = await site.run('export', { output });
  expect(warnings.join()).not.toMatch(/cannot be made/);
  expect(await query(output, 'SELECT * FROM Cod')).toEqual([{ Cod: 3 }]);
  expect(await query(output, `SELECT count(Species) AS n FROM "${name}" WHERE Species = 'Cod'`)).toEqual([{ n: 3 }]);
});

test('reckoning with numbers that are text, or with some unread, gets a warning', async () => {
  const file = await fromCsv('Port,Boats\nA,9\nB,1200\nC,>5000\nD,30500\nE,100\nF,n/a\n');
  const warningsOf = async (text) => (await file.run('sql', { query: text })).warnings;
  for (const text of [
    'SELECT sum(Boats) FROM file',
    'SELECT Port FROM file WHERE boats > 500',
    'SELECT Boats * 2 FROM file',
  ])
    expect(await warningsOf(text), text).toEqual([expect.stringMatching(/"Boats" is text.*Use "Boats \(number\)"/)]);
  expect(await warningsOf('SELECT sum("Boats (number)") FROM file')).toEqual([
    expect.stringMatching(/not be read in 1 row/),
  ]);
  expect(await warningsOf('SELECT Port, Boats FROM file')).toEqual([]);
});

test('a saved query that keeps the kind of its rows keeps their totals out of groups', async () => {
  const file = await fromCsv('Port,Boats\nA,1\nB,2\nTotal,3\n');
  const { dataset } = await file.run('saveQuery', { query: 'SELECT Boats AS n, "Row kind" FROM file', name: 'All' });
  const measures = [{ take: 'sum', column: (await file.ids('n')).column }];
  expect((await file.run('tryGroup', { dataset, by: [], measures })).rows).toEqual([[3]]);
});
