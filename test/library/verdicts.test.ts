/** Tables that have no sibling and no `th`: their kind, header, subject column and title, and overruling each. */

import { describe, expect, test } from 'vitest';
import { commandsOf, datasetsOf, exported, factsOf, projectOf, table, tisp } from '../harness.ts';
import { CAFE, DRINKS } from '../sites/library-sites.ts';

const RIVERS = [
  'Danube | 2850 | Black Sea',
  'Rhine | 1230 | North Sea',
  'Elbe | 1094 | North Sea',
  'Loire | 1012 | Atlantic',
];
const ABOUT = [
  'Founded | 1987',
  'Owner | Marsh Holdings',
  'Seats | 42',
  'Opening hours | 7 to 18',
  'Telephone | 555 0134',
];
const ROTA = [' | Mon | Tue | Wed', 'Morning | 4 | 5 | 3', 'Noon | 9 | 8 | 7', 'Evening | 2 | 2 | 6'];
const MONTH = [
  'S | M | T | W | T | F | S',
  ...[0, 7, 14, 21].map((week) => [1, 2, 3, 4, 5, 6, 7].map((day) => week + day).join(' | ')),
];
const FORM = ['Name: | <input name="a">', 'Town: | <input name="b">', 'Remark: | <textarea></textarea>'];

async function alone(rows) {
  const commands = commandsOf(await projectOf([`<h1>Page</h1><h2>Section</h2>${table(rows)}`]));
  const verdict = async () => (await commands.run('tables')).tables[0];
  return {
    ...commands,
    verdict,
    overrule: async (input) => commands.run('overrule', { table: (await verdict()).id, ...input }),
  };
}

describe('a table without siblings', () => {
  test.each([
    ['relational', 1, DRINKS],
    ['relational', 0, RIVERS],
    ['entity', 0, ABOUT],
    ['matrix', 1, ROTA],
  ])('is %s, with %i header rows', async (kind, headerRows, rows) => {
    expect(await (await alone(rows)).verdict()).toMatchObject({ kind, headerRows, source: 'guess' });
  });

  test.each([
    ['a calendar', MONTH],
    ['a form', FORM],
  ])('is layout if it is %s', async (_, rows) => {
    const { tables, setAside } = await (await alone(rows)).run('tables');
    expect([tables.length, setAside.length]).toEqual([0, 1]);
  });

  test('has a title, a context, types, and a subject column that need not be the first', async () => {
    const { tables } = await commandsOf(await projectOf([CAFE])).run('tables');
    expect(tables).toMatchObject([
      {
        title: 'Hot and cold drinks',
        context: 'Corner cafe › Hot and cold drinks › Figures are for a medium cup.',
        subject: 'Drink',
      },
    ]);
    expect(tables[0].columns).toContainEqual({ name: 'Calories', type: 'integer' });
  });

  test('keeps its first record where it has no header', async () => {
    expect((await datasetsOf([`<h2>Rivers</h2>${table(RIVERS)}`])).Rivers.map((row) => row['Column 1'])).toEqual([
      'Danube',
      'Rhine',
      'Elbe',
      'Loire',
    ]);
  });

  test.each([
    ['groups', ['#Plan | #2>Price', ' | Monthly | Yearly', 'Basic | 5 | 50', 'Plus | 9 | 90'], 'Price > Yearly = 50'],
    [
      'a spanning corner',
      [
        '#2v City | #2>January | #2>July',
        'High | Low | High | Low',
        'Oslo | 0 | -5 | 22 | 13',
        'Rome | 12 | 3 | 31 | 19',
      ],
      'July > Low = 13',
    ],
    [
      'units',
      ['#Planet | #Mass | #Diameter', ' | kg | km', 'Mercury | 0.33 | 4879', 'Venus | 4.87 | 12104'],
      'Diameter > km = 4879',
    ],
    ['marked row labels', ['Product | Price', '#Apple | 1.20', '#Pear | 1.50', '#Plum | 2.10'], 'Price = 1.20'],
  ])('has a plain header row with %s', async (_, rows, fact) => {
    expect((await factsOf([table(rows)])).map((one) => one.replace(/ \[.*\]/, ''))).toContain(fact);
  });

  test('has its grand total in none of its sections', async () => {
    const rows = [
      '#Item | #Calories',
      '2>Breakfast',
      'Bagel | 280',
      'Omelette | 350',
      '2>Kids',
      'Roll | 140',
      'Pancake | 200',
      'Total | 970',
    ];
    const { Food } = await datasetsOf([`<h1>Menu</h1><h2>Food</h2>${table(rows)}`]);
    expect(Food.map((row) => row.Section ?? null)).toEqual(['Breakfast', 'Breakfast', 'Kids', 'Kids', null]);
  });

  test('is named in a warning when its header was guessed', async () => {
    expect(tisp(['export', await projectOf([CAFE])]).stderr).toMatch(/guessed.*"Hot and cold drinks"/);
  });
});

test('siblings outweigh the looks of a table', async () => {
  // Alone, the first row would pass for a header.
  const pages = ['Oak', 'Elm', 'Ash'].map((wood, at) =>
    table(`Timber | ${wood}`, `Planks | 1${at}`, `Ribs | 2${at}`, `Nails | 30${at}`),
  );
  expect(await factsOf(pages)).toEqual(['Timber = Oak', 'Planks = 10', 'Ribs = 20', 'Nails = 300']);
});

describe('overruling', () => {
  test('the header, and taking that back', async () => {
    const { project, run, verdict, overrule } = await alone(DRINKS);
    await overrule({ headerRows: 0 });
    expect(await verdict()).toMatchObject({ headerRows: 0, source: 'person', confidence: null });
    expect((await exported(project)).Section).toHaveLength(6);
    await run('undo');
    expect((await exported(project)).Section).toHaveLength(5);
  });

  test('the kind', async () => {
    const { project, verdict, overrule } = await alone(['Hull | Rig', 'Oak | Gaff', 'Elm | Lug', 'Ash | Sprit']);
    await overrule({ kind: 'relational', headerRows: 1 });
    expect(
      Object.values(await exported(project))
        .flat()
        .map((row) => row.Rig)
        .filter(Boolean),
    ).toEqual(['Gaff', 'Lug', 'Sprit']);
    await overrule({ kind: 'entity' });
    expect((await verdict()).kind).toBe('entity');
    expect(Object.values(await exported(project))[0][0]).toMatchObject({ Hull: 'Rig', Oak: 'Gaff' });
  });

  test('layout hides a table, and its own kind shows it as it was', async () => {
    const { verdict, overrule } = await alone(RIVERS);
    await overrule({ kind: 'layout' });
    expect((await verdict()).hidden).toBe(true);
    await overrule({ kind: 'relational' });
    expect(await verdict()).toMatchObject({ hidden: false, headerRows: 0 });
  });

  test('a table that was set aside comes back', async () => {
    const { run } = await alone(MONTH);
    await run('overrule', { table: (await run('tables')).setAside[0].id, kind: 'relational' });
    expect((await run('tables')).tables).toMatchObject([{ kind: 'relational', headerRows: 1 }]);
  });

  test('the subject, title and types, on the command line', async () => {
    const { project, verdict } = await alone(DRINKS);
    const overrule = (...flags) => tisp(['overrule', project, 'section', ...flags]);
    expect(overrule('--subject', 'Weight')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('no column "Weight"'),
    });
    expect(overrule('--subject', 'price', '--type', 'Calories=text', '--title', 'Menu').status).toBe(0);
    const { columns, ...rest } = await verdict();
    expect(rest).toMatchObject({ subject: 'Price', title: 'Menu' });
    expect(columns).toContainEqual({ name: 'Calories', type: 'text' });
  });
});
