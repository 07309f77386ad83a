/** A site that is saved again and again. */

import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { column, commandsOf, engine, exported, folder, fresh, projectOf, query, table, tisp } from '../harness.ts';

const BOATS = ['Auk', 'Brant', 'Coot', 'Dunlin', 'Eider', 'Fulmar'].map((name, at) => ({
  name,
  mark: `M-${at}`,
  price: 100 + at,
  seen: 'Monday',
}));
const boat = ({ name, mark, price, seen, url, trips = [] }) =>
  `${url ? `<link rel="canonical" href="https://boats.example/${mark}">` : ''}<h1>${name}</h1>
   ${table(`#Mark | ${mark}`, `#Price | £${price}`, `#Seen | ${seen} ${mark}`)}
   ${
     trips.length > 0
       ? `<h2>Trips</h2>${table(
           '#No. | #Port | #Hours',
           trips.map((trip, at) => `${at + 1} | ${trip}`),
         )}`
       : ''
   }`;
const saved = (boats, prefix = '') => Object.fromEntries(boats.map((one, at) => [`${prefix}${at}.html`, boat(one)]));
/** One gone, one repriced, one new. */
const later = (boats) => [
  ...boats.slice(1).map((one) => (one.name === 'Coot' ? { ...one, price: 90 } : one)),
  { ...boats[0], name: 'Gull', mark: 'M-9' },
];
const EXPECTED = ['added Gull', 'changed Coot Price £102 £90', 'gone Auk'];
const inWords = ({ changes }) =>
  changes
    .map((one) => [one.change, one.subject, one.row, one.column, one.old, one.new].filter(Boolean).join(' '))
    .sort();

async function twice(first, second, prefix = 'again-') {
  const commands = commandsOf(await projectOf(saved(first)));
  await commands.add(saved(second, prefix));
  return commands;
}

describe('changes', () => {
  test.each([
    ['their addresses', BOATS.map((one) => ({ ...one, url: true })), 'again-'],
    ['their titles, in renamed files', BOATS, 'again-'],
    ['their titles, where the same file names now hold others', BOATS, ''],
  ])('are found between pages that are known by %s', async (_, boats, prefix) => {
    const { run } = await twice(boats, later(boats), prefix);
    expect(inWords(await run('changes'))).toEqual(EXPECTED);
  });

  test('are found in a folder that is saved over', async () => {
    const [pages, project] = [folder(saved(BOATS)), fresh('boats.tisp')];
    await engine.run('new', { project, sources: [pages] });
    await engine.run('add', { project, sources: [folder(saved(later(BOATS)), pages)] });
    expect(inWords(await engine.run('changes', { project }))).toEqual(EXPECTED);
  });

  test('between any two snapshots, either way', async () => {
    const { run, add } = await twice(BOATS, later(BOATS));
    await add(saved(BOATS, 'third-'));
    expect(inWords(await run('changes', { from: 1, to: 3 }))).toEqual([]);
    expect(inWords(await run('changes', { from: 3, to: 2 }))).toEqual(EXPECTED);
    await expect(run('changes', { from: 7 })).rejects.toThrow('There is no snapshot 7. There are: 1, 2, 3.');
  });

  test('do not count a subject as gone when its page gave an error', async () => {
    const pages = saved(BOATS.map((one) => ({ ...one, url: true })));
    const { run, add } = commandsOf(await projectOf(pages));
    await add({
      ...pages,
      '0.html': pages['0.html'].replace(
        /<h1>.*/s,
        '<title>503 Service Unavailable</title><h1>Service Unavailable</h1>',
      ),
    });
    expect(await run('changes')).toMatchObject({
      changes: [],
      warnings: [expect.stringMatching(/not compared.*0\.html/)],
    });
  });

  test('are found between untitled pages whose files are named in words', async () => {
    const files = (boats) =>
      Object.fromEntries(boats.map((one) => [`${one.name}.html`, boat(one).replace(/<h1>.*/, '')]));
    const { run, add } = commandsOf(await projectOf(files(BOATS)));
    await add(files(BOATS.map((one) => ({ ...one, price: one.price + 50 }))));
    expect((await run('changes')).counts).toEqual({ added: 0, gone: 0, changed: 6 });
  });

  test('need two snapshots', async () => {
    await expect(commandsOf(await projectOf(saved(BOATS))).run('changes')).rejects.toThrow('only one snapshot');
  });

  test('of a batch of other pages are only additions, and say so', async () => {
    const { run, project } = await twice(BOATS, later(BOATS).slice(-1));
    expect(await run('changes')).toMatchObject({
      counts: { added: 1, gone: 0 },
      warnings: [expect.stringContaining('not counted as gone')],
    });
    expect((await run('changes', { whole: true })).counts.gone).toBe(6);
    expect(column(await exported(project), 'In latest snapshot')).toBeUndefined();
  });

  test('of a rescan leave the unchanged pages standing', async () => {
    const [pages, project] = [folder(saved(BOATS)), fresh('boats.tisp')];
    await engine.run('new', { project, sources: [pages] });
    for (const at of [0, 1, 2]) writeFileSync(join(pages, `${at}.html`), boat({ ...BOATS[at], price: 1 }));
    await engine.run('rescan', { project });
    expect((await engine.run('changes', { project })).counts).toEqual({ added: 0, gone: 0, changed: 3 });
  });

  test('in a volatile column can be ignored', async () => {
    const { run, ids } = await twice(
      BOATS,
      later(BOATS).map((one) => ({ ...one, seen: 'Friday' })),
    );
    expect((await run('changes')).counts.changed).toBe(6);
    expect(inWords(await run('changes', { ignore: ['Seen'] }))).toEqual(EXPECTED);
    await run('ignoreChanges', { ...(await ids('Seen')), ignored: true });
    expect(inWords(await run('changes'))).toEqual(EXPECTED);
  });

  test('match child rows by their own key, and not by their number', async () => {
    const withTrips = (trips) =>
      BOATS.map((one, at) => ({ ...one, trips: at === 0 ? trips : [`Voe | ${at}`, 'Mere | 2'] }));
    const { run } = await twice(
      withTrips(['Mere | 4', 'Skarvoy | 6', 'Voe | 1']),
      withTrips(['Holm | 9', 'Mere | 4', 'Skarvoy | 7']),
    );
    expect(inWords(await run('changes', { ignore: ['No.'] }))).toEqual([
      'added Auk Holm Port: Holm\nHours: 9',
      'changed Auk Skarvoy Hours 6 7',
      'gone Auk Voe Port: Voe\nHours: 1',
    ]);
  });

  test('on the command line: as JSON, as a file and as a table', async () => {
    const { project } = await twice(BOATS, later(BOATS));
    const json = tisp(['changes', project, '--json']);
    expect(inWords({ changes: JSON.parse(json.stdout) })).toEqual(EXPECTED);
    expect(json.stderr).toBe(
      'From snapshot 1 to 2: 1 added, 1 gone, 1 changed.\nPages that came again were matched by "Mark".\n',
    );
    expect(tisp(['changes', project]).stdout).toMatch(/changed +Coot +Price +£102 +£90/);
    const [csv, sqlite, book] = ['a.csv', 'a.sqlite', 'a.xlsx'].map(fresh);
    for (const file of [csv, sqlite, book])
      expect(tisp(['changes', project, '-o', file]).stderr).toContain('Wrote 3 changes');
    const rows = parse(readFileSync(csv), { columns: true, bom: true });
    expect(rows.find(({ Change }) => Change === 'changed')).toMatchObject({ Subject: 'Coot', Old: '£102', New: '£90' });
    expect(await query(sqlite, `SELECT Subject FROM Changes WHERE Change = 'gone'`)).toEqual([{ Subject: 'Auk' }]);
    expect(await query(sqlite, 'PRAGMA foreign_key_check')).toEqual([]);
  });
});

describe('the latest rows', () => {
  const present = (datasets) =>
    Object.values(datasets)[0]
      .map((row) => `${row.Subject} ${row['In latest snapshot']}`)
      .sort();
  const ONCE_EACH = ['Auk no', 'Brant yes', 'Coot yes', 'Dunlin yes', 'Eider yes', 'Fulmar yes', 'Gull yes'];

  test('mark the pages that the latest snapshot lacks', async () => {
    const boats = BOATS.map((one) => ({ ...one, url: true }));
    const { project, grid } = await twice(boats, later(boats));
    expect(present(await exported(project))).toEqual(ONCE_EACH);
    expect(await grid()).toEqual(await exported(project));
  });

  test('are one for each value of the key that was found, or that a person chose', async () => {
    const renamed = later(BOATS).map((one) => (one.name === 'Eider' ? { ...one, name: 'Eider II' } : one));
    const { project, run, ids, grid } = await twice(BOATS, renamed);
    expect(present(await grid())).toEqual(ONCE_EACH.map((one) => one.replace('Eider', 'Eider II')));
    expect(inWords(await run('changes'))).toEqual([...EXPECTED, 'changed Eider II Title Eider Eider II'].sort());
    await run('matchRows', await ids('Subject'));
    expect(column(await grid(), 'Subject').filter((name) => name.startsWith('Eider'))).toHaveLength(2);
    await run('undo');
    expect(column(await exported(project), 'Mark')).toHaveLength(7);
  });

  test('keep all the pages that share a key, and report them', async () => {
    const { project, run } = commandsOf(await projectOf(saved([...BOATS, { ...BOATS[0], name: 'Gull' }])));
    await run('shape', { key: ['Mark'] });
    expect((await run('export')).warnings).toEqual([expect.stringContaining('"M-0" (0.html, 6.html)')]);
    expect(column(await exported(project), 'Mark')).toHaveLength(7);
  });
});

test('the history has a row for each subject in each snapshot', async () => {
  const boats = BOATS.map((one) => ({ ...one, url: true, trips: ['Mere | 4', `Voe | ${one.price}`] }));
  const { project, run } = await twice(boats, later(boats));
  const output = fresh('history.sqlite');
  const [main] = (await run('export', { output, history: true })).datasets;
  expect(
    await query(output, `SELECT Snapshot, "Price (£)" AS price FROM "${main.name}" WHERE Subject = 'Coot'`),
  ).toEqual([
    { Snapshot: 1, price: 102 },
    { Snapshot: 2, price: 90 },
  ]);
  expect(column(await exported(project, { history: true }), 'Port')).toHaveLength(24);
  const { subjects } = await run('subjects', { search: 'coot' });
  const { columns } = await run('subjectHistory', subjects[0]);
  expect(columns.find(({ name }) => name === 'Price').values).toEqual(['£102', '£90']);
});
