import { readFileSync } from 'node:fs';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { column, commandsOf, datasetsOf, exported, fresh, projectOf, query, streamed, table } from '../harness.ts';

const kiln = (name, ...rows) => `<h1>${name}</h1>${table(...rows)}`;
const KILNS = [
  kiln('North', 'Code: | 0042', 'Fuel: | Wood', 'Built: | 03/04/2031', 'Shelves: | 12'),
  kiln('South', 'Code: | 0107', 'Fuel: | Gas', 'Built: | 05/06/2029', 'Shelves: | none'),
  kiln('East', 'Code: | 0009', 'Fired by: | Coal', 'Built: | unknown', 'Shelves: | 1e3'),
  kiln('West', 'Code: | 0311', 'Fuel: | Oil', 'Built: | 01/02/2030', 'Shelves: | 7'),
];
const LATER = {
  'later.html': kiln('Hill', 'Code: | 0500', 'Fired by: | Peat', 'Built: | 07/08/2032', 'Shelves: | 3', 'Door: | Iron'),
};

const kilns = async (pages = KILNS) => commandsOf(await projectOf(pages));
const rowsOf = async (project) => Object.values(await exported(project))[0];
const namesOf = async (project) => Object.keys((await rowsOf(project))[0]).filter((name) => name !== '_links');

test('choices hold in the grid, in exports, for later pages and in a patterns file', async () => {
  const { project, run, ids, grid, add } = await kilns();
  const [fuel, firedBy, code, built] = await Promise.all(['Fuel', 'Fired by', 'Code', 'Built'].map(ids));
  await run('mergeColumns', { columns: [firedBy.column], into: fuel.column });
  await run('renameColumn', { ...fuel, name: 'Heat source' });
  await run('retypeColumn', { ...code, readAs: 'number-point' });
  await run('hideColumns', { dataset: built.dataset, columns: [built.column], hidden: true });
  await run('moveColumn', { ...fuel, before: code.column });
  await run('renameDataset', { dataset: fuel.dataset, name: 'Kilns' });
  await add(LATER);
  await run('approve', { ids: 'all' });

  const { Kilns: rows } = await exported(project);
  expect(rows.at(-1)).toEqual({
    Subject: 'Hill',
    Page: 'later.html',
    'Heat source': 'Peat',
    Code: 500,
    Shelves: '3',
    Door: 'Iron',
  });
  expect(await namesOf(project)).toEqual(['Subject', 'Page', 'Heat source', 'Code', 'Shelves', 'Door']);
  expect(await grid()).toEqual({ Kilns: rows });
  expect((await streamed('export', { project, format: 'pairs' })).text).not.toContain('Built');

  const patterns = fresh('patterns.json');
  await run('exportPatterns', { output: patterns });
  expect(await datasetsOf(LATER, { patterns })).toEqual({ Kilns: [rows.at(-1)] });
});

describe('a type that a person chose', () => {
  test('leaves what does not fit as text, in every format, and warns', async () => {
    const { project, run, ids } = await kilns();
    await run('retypeColumn', { ...(await ids('Shelves')), readAs: 'number-point' });
    await run('retypeColumn', { ...(await ids('Built')), readAs: 'date-mdy' });
    const [xlsx, sqlite] = [fresh('k.xlsx'), fresh('k.sqlite')];
    const { warnings } = await run('export', { output: xlsx });
    await run('export', { output: sqlite });

    expect(warnings).toEqual([
      expect.stringContaining('"Built": "unknown" is not a date'),
      expect.stringContaining('"Shelves": 2 values, such as "none", are not numbers'),
    ]);
    expect(column(await exported(project), 'Built')).toEqual(['2031-03-04', '2029-05-06', 'unknown', '2030-01-02']);
    expect((await query(sqlite, 'SELECT Shelves FROM Records')).map(({ Shelves }) => Shelves)).toEqual([
      12,
      'none',
      '1e3',
      7,
    ]);
    const sheet = (await new ExcelJS.Workbook().xlsx.readFile(xlsx)).worksheets[0];
    const built = sheet.getColumn(sheet.getRow(1).values.indexOf('Built')).values;
    expect(built.slice(3, 5)).toEqual([new Date('2029-05-06T00:00:00Z'), 'unknown']);
  });

  test.each([
    [
      ['$53,310', '-$20.5', '$ 7', '€9', 'under $5'],
      [53310, -20.5, 7, '€9', 'under $5'],
      /"\$" is left off. 2 values, such as "€9"/,
    ],
    [['32 MB', '16MB', '2 GB', '8', '5-6 MB'], [32, 16, '2 GB', '8', '5-6 MB'], /"MB" is left off. 3 values/],
  ])('reads %j in the commonest unit only', async (texts, expected, warning) => {
    const { project, run, ids } = await kilns(texts.map((text, at) => kiln(at, `Load: | ${text}`, `Fuel: | f${at}`)));
    await run('retypeColumn', { ...(await ids('Load')), readAs: 'number-point' });
    expect(column(await exported(project), 'Load')).toEqual(expected);
    expect((await run('overview')).warnings).toEqual([expect.stringMatching(warning)]);
  });

  test('settles a column that fits two readings, and can be taken back', async () => {
    const { project, run, ids } = await kilns(
      ['1,200', '3,400', '5,600'].map((n, at) => kiln(at, `Load: | ${n}`, `Fuel: | f${at}`)),
    );
    expect((await run('overview')).warnings).toEqual([expect.not.stringContaining('--decimal')]);
    await run('retypeColumn', { ...(await ids('Load')), readAs: 'number-comma' });
    expect(column(await exported(project), 'Load')).toEqual([1.2, 3.4, 5.6]);
    expect((await run('overview')).warnings).toEqual([]);
    await run('retypeColumn', { ...(await ids('Load')), readAs: null });
    expect(column(await exported(project), 'Load')).toEqual(['1,200', '3,400', '5,600']);
  });
});

test('a merge keeps both values of a row that has two, in either direction, and can be split', async () => {
  const { project, run, ids } = await kilns([
    ...KILNS,
    kiln('Twin', 'Code: | 0001', 'Fuel: | Gas', 'Fired by: | Wood'),
  ]);
  const before = await exported(project);
  const [fuel, firedBy] = await Promise.all(['Fuel', 'Fired by'].map(ids));
  await expect(run('mergeColumns', { columns: [fuel.column], into: (await ids('Code')).column })).rejects.toThrow(
    /Nothing would move/,
  );
  expect((await run('mergeColumns', { columns: [firedBy.column], into: fuel.column })).summary).toMatch(
    /but for 1 row/,
  );
  expect(column(await exported(project), 'Fired by')).toEqual([null, null, null, null, 'Wood']);
  expect((await run('overview')).warnings).toContainEqual(expect.stringContaining('have both: "Fired by"'));
  await run('mergeColumns', { columns: [fuel.column], into: firedBy.column });
  expect(column(await exported(project), 'Fired by')).toEqual(['Wood', 'Gas', 'Coal', 'Oil', 'Wood']);
  expect(column(await exported(project), 'Fuel')).toEqual([null, null, null, null, 'Gas']);
  await run('splitColumn', firedBy);
  expect(await exported(project)).toEqual(before);
});

test('columns set to different types are not merged', async () => {
  const { run, ids } = await kilns();
  const [code, shelves] = await Promise.all(['Code', 'Shelves'].map(ids));
  await run('retypeColumn', { ...code, readAs: 'number-comma' });
  await expect(run('mergeColumns', { columns: [code.column], into: shelves.column })).rejects.toThrow(
    /same type first/,
  );
});

test('a later column makes way for a name that a person gave', async () => {
  const { project, run, ids, add } = await kilns();
  await run('renameColumn', { ...(await ids('Code')), name: 'door' });
  await add(LATER);
  await run('approve', { ids: 'all' });
  expect((await rowsOf(project)).at(-1)).toMatchObject({ door: '0500', 'Door (2)': 'Iron' });
});

test('the columns that name a row can be renamed and moved, and are still the keys', async () => {
  const loads = (n) => table('#Pot | #Glaze', `Jug ${n} | Ash`, `Bowl ${n} | Salt`);
  const { run, ids } = await kilns(KILNS.map((page, at) => `${page}<h2>Loads</h2>${loads(at)}`));
  const { dataset } = await ids('Pot');
  const page = (await run('overview')).datasets[1].columns.find(({ name }) => name === 'Page').id;
  await run('renameColumn', { dataset, column: page, name: 'File "name"' });
  await run('moveColumn', { dataset, column: page, before: null });
  await run('hideDataset', { dataset: (await ids('Code')).dataset, hidden: true });
  const [sqlite, xlsx] = [fresh('k.sqlite'), fresh('k.xlsx')];
  await run('export', { output: sqlite });
  await run('export', { output: xlsx });

  const keys = await query(sqlite, "SELECT name FROM pragma_table_info('Loads') WHERE pk ORDER BY pk");
  expect(keys).toEqual([{ name: 'File "name"' }, { name: 'Row' }]);
  expect(await query(sqlite, 'SELECT DISTINCT dataset FROM pairs')).toEqual([{ dataset: 'Loads' }]);
  const book = await new ExcelJS.Workbook().xlsx.readFile(xlsx);
  expect(book.worksheets.map(({ name }) => name)).toEqual(['Loads', 'Summary']);
  expect(book.worksheets[0].getRow(2).values.slice(1)).toEqual(['North', 1, 'Jug 0', 'Ash', '1.html']);
  expect(book.worksheets[1].getColumn(1).values).toContain('Hidden in the project');
});

test.each([
  ['renameColumn', 'Fuel', { name: ' CODE ' }, /"Code" is taken/],
  ['renameColumn', 'Fuel', { name: ' \n' }, /cannot be empty/],
  ['renameDataset', 'Fuel', { name: 'Pages' }, /keep the name/],
  ['retypeColumn', 'Page', { readAs: 'text' }, /not read from the pages/],
  ['splitColumn', 'Fuel', {}, /No column is merged/],
  ['renameColumn', 'Fuel', { column: 'gone', name: 'x' }, /has no column "gone"/],
])('%s refuses %s with %j, and changes nothing', async (command, name, input, why) => {
  const { project, run, ids } = await kilns();
  const [target, bytes] = [await ids(name), readFileSync(project)];
  await expect(run(command, { ...target, ...input })).rejects.toThrow(why);
  expect(readFileSync(project).equals(bytes)).toBe(true);
});

test('after any run of decisions the grid is the export, and undo and redo retrace them exactly', async () => {
  const step = fc.record({ act: fc.nat(7), first: fc.nat(20), second: fc.nat(20) });
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 8 }), async (steps) => {
      const { project, run, grid, add } = await kilns();
      await add(LATER);
      const states = [await exported(project)];
      for (const [at, { act, first, second }] of steps.entries()) {
        const { version, datasets } = await run('overview');
        const [{ id: dataset, columns }] = datasets;
        const own = columns.filter(({ labels }) => labels.length > 0);
        const [one, other] = [first, second].map((n) => own[n % own.length].id);
        const [command, input] = [
          ['renameColumn', { name: `Name ${at}` }],
          ['retypeColumn', { readAs: ['text', 'number-point', 'date-dmy'][second % 3] }],
          ['hideColumns', { columns: [one], hidden: second % 3 > 0 }],
          one === other ? ['approve', { ids: [1] }] : ['moveColumn', { before: other }],
          one === other ? ['reject', { ids: [1] }] : ['mergeColumns', { columns: [one], into: other }],
          ['approve', { ids: [1] }],
          ['reject', { ids: [1] }],
          ['revert', { version: 1 + (first % version) }],
        ][act];
        const outcome = await run(command, { dataset, column: one, ...input }).catch((error) => {
          expect(error.message).toMatch(/Nothing would move|same type first/);
          return { version };
        });
        if (outcome.version > version) states.push(await exported(project));
        expect(await grid()).toEqual(states.at(-1));
      }
      for (const [command, expected] of [
        ['undo', states.toReversed()],
        ['redo', states],
      ]) {
        for (const state of expected.slice(1)) {
          await run(command);
          expect(JSON.stringify(await exported(project))).toBe(JSON.stringify(state));
        }
        expect((await run('overview'))[command]).toBe(command === 'undo' ? 'Added 1 page from pages' : null);
      }
    }),
    { seed: 3, numRuns: Number(process.env.TISP_RUNS ?? 12) },
  );
});
