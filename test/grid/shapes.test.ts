/** Lists, totals, long and wide, and how few sheets a workbook has. */

import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { listItems } from '../../src-engine/dataset/list-items.ts';
import {
  column,
  commandsOf,
  datasetsOf,
  engine,
  exported,
  folder,
  fresh,
  pairsOf,
  projectOf,
  query,
  table,
  tisp,
} from '../harness.ts';

const range = (count) => Array.from({ length: count }, (_, at) => at + 1);
const picked = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

describe('lists in a cell', () => {
  const pages = ['Italy 17.4%, Spain 12% (by sea, mostly), Chad: 1,200.5 (2031)', 'spain 40%', ''].map((list, at) =>
    table(`#Port | Quay ${at}`, `#Partners | ${list}`),
  );

  test.each([
    ['oak, ash and elm, and yew', ['oak', 'ash and elm', 'yew']],
    ['Skarvoy, North; Mere, South', ['Skarvoy, North', 'Mere, South']],
    ['Auto\nISO 100\nISO 200', ['Auto', 'ISO 100', 'ISO 200']],
    ['Windows 10, Office 365', ['Windows 10', 'Office 365']],
    ['Italy less than 1%, Spain 6% and Mali 7%', ['Italy=less than 1%', 'Spain=6%', 'Mali=7%']],
    ['tanker 17, cargo 1,130', ['tanker=17', 'cargo=1,130']],
    ['Guinea-Bissau - 3 km | Mali: 7 | Chad <1%', ['Guinea-Bissau=3 km', 'Mali=7', 'Chad=<1%']],
  ])('%j has its items', (text, items) => {
    expect(listItems(text).map(({ name, amount }) => (amount ? `${name}=${amount}` : name))).toEqual(items);
  });

  test('stay one cell', async () => {
    expect(Object.keys(await datasetsOf(pages))).toEqual(['Records']);
  });

  test('split into rows', async () => {
    const datasets = await datasetsOf(pages, { splitList: ['partners'] });
    expect(picked(datasets['Partners list'], 'Page', 'Row', 'Item', 'Amount (%)', 'Note')).toEqual([
      ['1.html', 1, 'Italy', 17.4, '2031'],
      ['1.html', 2, 'Spain', 12, 'by sea, mostly; 2031'],
      ['1.html', 3, 'Chad', null, '2031'],
      ['2.html', 1, 'spain', 40, null],
    ]);
    expect(datasets.Records[1].Partners).toBe('spain 40%');
    expect(await pairsOf(pages, { splitList: ['Partners'] })).toEqual(await pairsOf(pages));
  });

  test('split into yes and no, as a decision', async () => {
    const { project, run, ids, grid } = commandsOf(await projectOf(pages));
    const before = await grid();
    await run('splitLists', { ...(await ids('Partners')), into: 'yes-no' });
    expect(picked((await grid()).Records, 'Partners: Spain', 'Partners: Italy')).toEqual([
      ['yes', 'yes'],
      ['yes', 'no'],
      [null, null],
    ]);
    expect(await grid()).toEqual(await exported(project));
    await run('undo');
    expect(await grid()).toEqual(before);
  });

  test('of records keep the row that they belong to', async () => {
    const [output, sources] = [
      fresh('a.sqlite'),
      [folder([1, 2].map((n) => table('#Boat | #Crew', `Tern ${n} | Ada, Bo`, `Auk ${n} | Cy`)))],
    ];
    await engine.run('extract', { sources, output, splitList: ['Crew'] });
    const sql =
      'SELECT Boat, Item FROM "Crew list" AS c JOIN "Boat, Crew" AS b ON b.Page = c.Page AND b.Row = c."Parent row" LIMIT 3';
    expect(picked(await query(output, sql), 'Boat', 'Item').join(' ')).toBe('Tern 1,Ada Tern 1,Bo Auk 1,Cy');
    expect(await query(output, 'PRAGMA foreign_key_check')).toEqual([]);
  });

  test('on the command line, for one export or for good', async () => {
    const project = await projectOf(pages);
    expect(tisp(['export', project, '--yes-no', 'Partners', '--format', 'csv']).stdout).toContain('Partners: Italy');
    expect(tisp(['shape', project, '--split-list', 'Partner']).stderr).toContain('No dataset has a column "Partner"');
    expect(tisp(['shape', project, '--split-list', 'Partners']).stdout).toContain(
      'Split the lists of "Partners" into rows',
    );
    expect(Object.keys(await exported(project))).toEqual(['Records', 'Partners list']);
  });
});

describe('totals', () => {
  const seasons = (n) => [
    `2029–30 | Skarvoy | ${80 + n} | 30.5`,
    '2030–31 | Mere | 50 | 20.5',
    '2031–32 | Mere | 20 | 9',
  ];
  const pagesWith = (...last) =>
    [1, 2].map((n) =>
      table(
        '#Year | #Team | #Games | #Minutes',
        seasons(n),
        last.map((row) => row.replace('SUM', 150 + n)),
      ),
    );
  const kinds = async (...last) => column(await datasetsOf(pagesWith(...last)), 'Row kind')?.slice(3, 3 + last.length);

  test.each([
    ['a word in a plain cell', ['Career | | SUM | 24.1']],
    ['a word across columns, and what follows it', ['2>Career | SUM | 24.1', '2>All-Star | 9 | 20.3']],
    ['a count of years', ['2 seasons | Mere | 70 | 15', '1 season | Skarvoy | 81 | 30.5', 'Career | | SUM | 24']],
    ['an average', ['Average | | 50.5 | 20']],
    ['a total and an average', ['Total | | SUM | 60', 'Mean | | 50.5 | 20']],
    ['sums under a word in any language', ['Yhteenlaskettu | | SUM | 60']],
  ])('are known by %s', async (_, last) => {
    expect(await kinds(...last)).toEqual(last.map(() => 'total'));
  });

  test.each([
    ['a grade', ['Average | Mere | 3 | 1']],
    ['a name', ['Career | Mere | 3 | 1']],
    ['a firm called Total', ['Total | Mere | 3 | 1', '2033–34 | Mere | 2 | 1']],
    ['a small record across columns', ['2>Friendly | 3 | 20']],
  ])('are not %s', async (_, last) => {
    expect(await kinds(...last)).toBeUndefined();
  });

  test('may stand above what they sum up', async () => {
    const pages = [1, 2].map((n) =>
      table('#Region | #Boats', `All regions | ${30 + n}`, `North | ${10 + n}`, 'South | 20'),
    );
    expect(column(await datasetsOf(pages), 'Row kind').slice(0, 3)).toEqual(['total', 'data', 'data']);
  });

  test('are left out of sums, unless a person takes them as data', async () => {
    const { run, ids } = commandsOf(await projectOf(pagesWith('2>Career | SUM | 24.1', '2>All-Star | 9 | 20.3')));
    const { dataset, column: games } = await ids('Games');
    const sum = () => run('sum', { dataset, from: 0, count: 5, columns: [games] });
    expect(await sum()).toEqual({ sum: 151, count: 3, totals: 2 });
    await run('markTotals', { dataset, marked: false });
    await run('overview');
    expect(await sum()).toEqual({ sum: 311, count: 5, totals: 0 });
  });

  test('keep their word in a column of numbers', async () => {
    const pages = [1, 2].map((n) => table('#Year | #Games', `2030 | ${n}`, '2031 | 5', `Career | ${5 + n}`));
    expect(column(await datasetsOf(pages), 'Year').slice(0, 3)).toEqual([2030, 2031, 'Career']);
  });
});

test('a matrix switches between wide and long', async () => {
  const pages = [1, 2].map((n) => table('# | #Spring | #Autumn', `#Cod | ${n}1 | ${n}2`, `#Ling | ${n}3 | `));
  const { project, run, ids, grid } = commandsOf(await projectOf(pages));
  const wide = await exported(project);
  await run('reshapeDataset', { dataset: (await ids('Spring')).dataset, long: true });
  const long = await exported(project);
  expect(Object.keys(long)).toEqual(Object.keys(wide));
  expect(picked(Object.values(long)[0].slice(0, 3), 'Row label', 'Column', 'Value')).toEqual([
    ['Cod', 'Spring', 11],
    ['Cod', 'Autumn', 12],
    ['Ling', 'Spring', 13],
  ]);
  expect(await grid()).toEqual(long);
  expect(await datasetsOf(pages, { long: Object.keys(wide) })).toEqual(long);
  expect(await pairsOf(pages, { long: Object.keys(wide) })).toEqual(await pairsOf(pages));
  await run('reshapeDataset', { dataset: (await ids('Value')).dataset, long: false });
  expect(await exported(project)).toEqual(wide);
});

test('in long form, a count does not take the currency of the column beside it', async () => {
  const pages = [1, 2].map((n) =>
    table('#Part | #Count | #Cost | #Tax', `Bolt | ${n} | $${n}1 | $1`, `Nut | 4 | $${n} | $2`),
  );
  const datasets = await datasetsOf(pages, { long: Object.keys(await datasetsOf(pages)) });
  expect(column(datasets, 'Value ($)').slice(0, 3)).toEqual([null, 11, 1]);
});

describe('few sheets', () => {
  const games = (n) => ['#Opponent | #Points', `Mere | ${n}`, `Skarvoy | ${n + 9}`];

  test('tables with equal headers stack, with a column for their heading', async () => {
    const pages = range(4).map(
      (n) =>
        `<h2>Regular season</h2>${table(games(n))}${n % 2 ? `<div><h2>Playoffs</h2>${table(games(n + 20))}</div>` : ''}`,
    );
    const datasets = Object.values(await datasetsOf(pages));
    expect(datasets).toHaveLength(1);
    expect(datasets[0].slice(1, 5).map(({ Section }) => Section)).toEqual([
      'Regular season',
      'Playoffs',
      'Playoffs',
      'Regular season',
    ]);
  });

  describe('a label that moves between neighbouring tables', () => {
    const page = (n, [first, second] = ['Hull', 'Rig']) =>
      table(`#2>${first}`, `Length | ${n}`, `Beam | ${n + 1}`, n % 3 && `Weight | ${n}00`) +
      table(`#2>${second}`, `Masts | ${n}`, `Sails | ${n + 2}`, !(n % 3) && `Weight | ${n}00`);

    test('stays one column, and its pairs keep their own headings', async () => {
      const pages = range(6).map((n) => page(n));
      expect(column(await datasetsOf(pages), 'Weight')).toEqual([100, 200, 300, 400, 500, 600]);
      expect((await pairsOf(pages)).find(({ value }) => value === '300').label).toEqual(['Rig', 'Weight']);
    });

    test('can be split again', async () => {
      const { project, run, ids } = commandsOf(await projectOf(range(6).map((n) => page(n))));
      await run('splitColumn', await ids('Weight'));
      expect(column(await exported(project), 'Rig: Weight')).toEqual([null, null, 300, null, null, 600]);
    });

    test('is not one under headings that take turns', async () => {
      const pages = range(6).map((n) =>
        table('#2>Match', `Ground | Field ${n}`, `#2>${n % 2 ? 'Home' : 'Away'}`, `Score | ${n}`),
      );
      expect(column(await datasetsOf(pages), 'Away: Score')).toEqual([null, 2, null, 4, null, 6]);
    });
  });

  test.each([
    ['over records', (title, n) => table(`#2>${title}`, games(n))],
    ['over pairs', (title, n) => table(`#2>${title}`, `Games: | ${n}`, `Points: | ${n + 7}`)],
    [
      'in the corner of a header',
      (title, n) =>
        table(`#${title} | #2>Scoring`, '#Opponent | #For | #Against', `Mere | ${n} | 4`, `Skarvoy | 7 | ${n}`),
    ],
    ['as a caption', (title, n) => table(games(n)).replace('<table>', `<table><caption>${title}</caption>`)],
    ['as a heading', (title, n) => `<h1>Player ${n}</h1><h2>${title}</h2>${table(games(n))}`],
  ])('a title with a year %s becomes a column, and no adjustment', async (_, page) => {
    const { project, run, add } = commandsOf(await projectOf(range(4).map((n) => page('2030-31 Statistics', n))));
    await add({ 'later.html': page('2031-32 Statistics', 9) });
    expect(await run('adjustments')).toEqual([]);
    const datasets = await exported(project);
    const rows = Object.values(datasets).flat();
    expect([...Object.keys(datasets), ...rows.flatMap(Object.keys)].join()).not.toContain('203');
    expect(rows.filter(({ Page }) => Page === 'later.html').flatMap(Object.values)).toContain('2031-32 Statistics');
  });

  test('a line under the title whose number varies is a column too', async () => {
    const pages = range(6).map((n) =>
      table(`#2>${'ABCDEF'[n - 1]} Voe`, `#2>No. ${n} Mere Rovers`, '#2>Details', `Born: | 199${n}`),
    );
    expect(column(await datasetsOf(pages), 'Subtitle')).toEqual(range(6).map((n) => `No. ${n} Mere Rovers`));
  });

  test('a rare dataset is listed on the summary, and written on request', async () => {
    const pages = range(30).map(
      (n) =>
        table(`Born: | 19${n + 10}`, `Caps: | ${n}`) +
        table(games(n)) +
        (n < 3 ? `<h2>Films</h2>${table('#Film | #Role', `Tide ${n} | Cook`, 'Ebb | Mate')}` : ''),
    );
    const sources = [folder(pages)];
    async function sheets(options) {
      const output = fresh('a.xlsx');
      await engine.run('extract', { sources, output, ...options });
      return (await new ExcelJS.Workbook().xlsx.readFile(output)).worksheets;
    }
    const few = await sheets();
    expect(few.map(({ name }) => name)).toEqual(['Records', 'Opponent, Points', 'Summary']);
    expect(
      few
        .at(-1)
        .getSheetValues()
        .map((row) => row.filter(Boolean)),
    ).toContainEqual(['Films', 'few pages have it', 4, 4]);
    for (const request of [{ allDatasets: true }, { datasets: ['Films'] }])
      expect((await sheets(request)).map(({ name }) => name)).toContain('Films');
  });
});
