/** Putting cells, pages, imports and columns right. */

import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { column, commandsOf, exported, fresh, projectOf, query, streamed, table, tisp } from '../harness.ts';

const PORTS = ['Oban', 'Wick', 'Oban', 'Ayr'];
const boat = (n, { crew = n + 2, trips = ['Mull', 'Skye', 'Coll'] } = {}) =>
  `<h1>Boat ${n}</h1>${table(`Port: | <a href="/p${n}">${PORTS[n % 4]}</a>`, `Crew: | ${crew}`, `Size: | ${n + 10} m / ${n + 3} t`)}
   <h2>Trips</h2>${table(
     '#Isle | #Days',
     trips.map((isle) => `${isle} ${n} | ${isle.charCodeAt(0) + n}`),
   )}`;

async function boats(more = {}) {
  const commands = commandsOf(
    await projectOf({ ...Object.fromEntries([1, 2, 3, 4].map((n) => [`${n}.html`, boat(n)])), ...more }),
  );
  const all = (options) => exported(commands.project, options);
  return { ...commands, all, values: async (name) => column(await all(), name) };
}

describe('an edited cell', () => {
  test("is typed like any other, marked, and listed with the page's own text", async () => {
    const { project, run, ids, all, values } = await boats();
    await run('editCell', { column: 'Crew', page: '2.html', value: '40' });
    expect(await values('Crew')).toEqual([3, 40, 5, 6]);
    expect((await all()).Edits).toMatchObject([
      { Page: '2.html', Column: 'Crew', 'Edited to': '40', 'Text on the page': '4' },
    ]);
    expect((await streamed('export', { project, format: 'pairs' })).text).toContain('"value":"40","was":"4"');
    const { dataset, column: crew } = await ids('Crew');
    const { rows } = await run('rows', { dataset, from: 0, count: 2, columns: [crew] });
    expect(rows.map(({ marks }) => marks)).toEqual([{}, { [crew]: 'edited' }]);

    await run('editCell', { column: 'Crew', page: '2.html' });
    expect(await values('Crew')).toEqual([3, 4, 5, 6]);
    expect((await all()).Edits).toBeUndefined();
  });

  test('holds while its page says the same, and gives way, with a warning, to a capture that differs', async () => {
    const { run, add, values } = await boats();
    await run('editCell', { column: 'Crew', page: '2.html', value: '40' });
    await add({ '2.html': boat(2, { trips: ['Mull', 'Eigg'] }) });
    expect((await values('Crew'))[1]).toBe(40);
    await add({ '2.html': boat(2, { crew: 9 }) });
    expect((await values('Crew'))[1]).toBe(9);
    expect((await run('overview')).warnings).toEqual([
      expect.stringContaining('"40" was typed over "4", and the page now says "9"'),
    ]);
    const [{ kind, remedy }] = await run('check');
    expect(kind).toBe('outdated-edit');
    await run(remedy.command, remedy.input);
    expect((await values('Crew'))[1]).toBe(40);
    expect(await run('check')).toEqual([]);
  });

  test('stays with its record when the rows of its page move', async () => {
    const { run, add, all } = await boats();
    await expect(run('editCell', { column: 'Days', page: '1.html', value: '1' })).rejects.toThrow(
      'Say which with --row',
    );
    await run('editCell', { column: 'Days', page: '1.html', row: 2, value: '1' });
    await add({ '1.html': boat(1, { trips: ['Eigg', 'Mull', 'Skye'] }) });
    expect((await all()).Trips.slice(0, 3).map(({ Isle, Days }) => `${Isle}: ${Days}`)).toEqual([
      'Eigg 1: 70',
      'Mull 1: 78',
      'Skye 1: 1',
    ]);
  });

  test('may be a subject, in all the datasets of its page, and may be emptied', async () => {
    const { run, ids, all, values } = await boats();
    await run('editCell', { dataset: (await ids('Crew')).dataset, column: 'Subject', page: '1.html', value: 'Heron' });
    await run('editCell', { column: 'Port', page: '1.html', value: '' });
    expect((await all()).Trips[0].Subject).toBe('Heron');
    expect((await values('Port'))[0]).toBeNull();
    await expect(
      run('editCell', { dataset: 'Trips', column: 'Page', page: '1.html', row: 1, value: 'x' }),
    ).rejects.toThrow('cannot be edited');
  });
});

test('a removed page gives no rows, from later captures either, until it is put back', async () => {
  const { project, run, add, all } = await boats();
  expect(tisp(['remove', project, '2.html', 'Boat 3']).stdout).toContain('Removed 2 pages.');
  await add({ '2.html': boat(2, { crew: 9 }) });
  const pages = async () => Object.values(await all()).map((rows) => [...new Set(rows.map(({ Page }) => Page))].join());
  expect(await pages()).toEqual(['1.html,4.html', '1.html,4.html']);
  expect((await run('pages', { state: 'removed', from: 0, count: 9 })).total).toBe(2);
  await run('restorePages', { pages: ['2.html'] });
  expect(column(await all(), 'Crew')).toEqual([3, 9, 6]);
});

test('failed entries are cleared', async () => {
  const { run } = await boats({ 'broken.zip': 'PK\x03\x04 no more' });
  expect((await run('status')).skipped).toHaveLength(1);
  await run('removePages', { failed: true });
  expect((await run('status')).skipped).toEqual([]);
  await expect(run('removePages', { failed: true })).rejects.toThrow('No page or file has failed');
});

test('undo after an import takes back the import, and no earlier decision; redo brings it back', async () => {
  const { project, run, add, all } = await boats();
  await run('renameColumn', { column: 'Crew', name: 'Hands' });
  const before = await all();
  await add({ '2.html': boat(2, { crew: 9 }), '5.html': boat(5).replace('Crew:', 'Flag:') });
  const after = await all();
  expect(tisp(['undo', project]).stdout).toContain('Undid: Added 2 pages');
  expect(await all()).toEqual(before);
  expect(await run('status')).toMatchObject({ pages: 4, pending: 0 });
  await run('redo');
  expect(await all()).toEqual(after);

  await run('hideColumns', { columns: ['Port'], hidden: true });
  const [{ snapshot, later }] = await run('imports');
  expect(later).toBe(1);
  await run('undoImport', { snapshot });
  expect(await all()).toEqual(before);
  await add({ '2.html': boat(2, { crew: 9 }) });
  expect(column(await all(), 'Hands')).toEqual([3, 9, 5, 6]);
});

test('a column is split at a separator, on later pages too', async () => {
  const { run, add, ids, all } = await boats();
  expect(await run('trySplit', await ids('Size'))).toMatchObject({ separator: '/', parts: 2 });
  await run('textToColumns', { column: 'Size', separator: '/' });
  await add({ '5.html': boat(5).replace('8 t', '8 t / oak') });
  const [first, , , , last] = Object.values(await all({ plain: true }))[0];
  expect(first).toMatchObject({ 'Size 1': '11 m', 'Size 2': '4 t' });
  expect(first.Size).toBeUndefined();
  expect(last['Size 2']).toBe('8 t / oak');
  await expect(run('textToColumns', { column: 'Port', separator: ';' })).rejects.toThrow('No value of "Port" has ";"');
});

test('many columns are merged in one step', async () => {
  const labels = ['Hull', 'Planking', 'Wood', 'Hull', 'Planking', 'Wood'];
  const project = await projectOf(
    labels.map((label, n) => `<h1>Boat ${n}</h1>${table(`Crew: | ${n}`, `${label}: | Oak ${n}`)}`),
  );
  expect(tisp(['merge', project, 'planking', 'Wood', '--into', 'Hull']).stdout).toContain(
    'Merged 2 columns into "Hull".\nPattern version 2.',
  );
  expect(column(await exported(project), 'Hull')).toEqual(labels.map((_, n) => `Oak ${n}`));
});

test('only chosen columns are kept, in every format, and a workbook can go without its own sheets', async () => {
  const { project, run, all } = await boats();
  tisp(['keep', project, 'Port', 'Crew']);
  tisp(['keep', project, 'Days', 'Isle']);
  expect(Object.values(await all()).map(([row]) => Object.keys(row))).toEqual([
    ['Port', 'Crew', '_links'],
    ['Days', 'Isle'],
  ]);
  const [sqlite, xlsx] = [fresh('boats.sqlite'), fresh('boats.xlsx')];
  await run('export', { output: sqlite });
  expect(await query(sqlite, 'SELECT * FROM Trips LIMIT 1')).toEqual([{ Days: 78, Isle: 'Mull 1' }]);

  const sheets = async () => (
    await run('export', { output: xlsx }),
    (await new ExcelJS.Workbook().xlsx.readFile(xlsx)).worksheets.map(({ name }) => name)
  );
  expect((await sheets()).slice(2)).toEqual(['Links', 'Summary']);
  for (const dataset of ['Links', 'summary']) await run('hideDataset', { dataset, hidden: true });
  expect(await sheets()).toHaveLength(2);
  await expect(run('hideColumns', { columns: ['Port', 'Crew'], hidden: true })).rejects.toThrow('no column left');
});

test('a column that comes after those to keep were chosen is hidden, and Check says so', async () => {
  const { run, add, all } = await boats();
  await run('keepColumns', { columns: ['Crew'], names: ['Port'] });
  await add(
    Object.fromEntries(
      [5, 6, 7].map((n) => [
        `${n}.html`,
        boat(n).replace('</table>', `<tr><td>Flag:</td><td>Red ${n}</td></tr></table>`),
      ]),
    ),
  );
  await run('approve', { ids: 'all' });
  expect(Object.keys(Object.values(await all())[0][0])).toEqual(['Port']);
  expect(await run('check')).toMatchObject([{ kind: 'not-shown', column: 'Flag' }]);
});

test('a hidden column does not block its name', async () => {
  const { run, values } = await boats();
  await run('hideColumns', { columns: ['Port'], hidden: true });
  await run('renameColumn', { column: 'Crew', name: 'Port' });
  expect(await values('Port')).toEqual([3, 4, 5, 6]);
  await run('hideColumns', { columns: ['Port (hidden)'], hidden: false });
  expect([await values('Port'), await values('Port (hidden)')]).toEqual([
    [3, 4, 5, 6],
    ['Wick', 'Oban', 'Ayr', 'Oban'],
  ]);
});

test('a sort by several columns and a filter are kept, and exported when that is asked for', async () => {
  const { project, run, all } = await boats();
  tisp(['sort', project, 'Port', 'Crew', '--descending', 'Crew']);
  tisp(['filter', project, 'Crew', '--from', '4']);
  expect(column(await all({ asShown: true }), 'Crew')).toEqual([5, 6, 4]);
  expect(column(await all(), 'Crew')).toEqual([3, 4, 5, 6]);

  await run('retypeColumn', { column: 'Crew', readAs: 'text' });
  expect((await run('overview')).datasets[0].shown).toMatchObject({
    filters: [],
    lapsed: [{ because: 'its type has changed' }],
  });
  await expect(all({ asShown: true })).rejects.toThrow('The filter on "Crew" is off');
  tisp(['filter', project, 'Crew']);
  expect(column(await all({ asShown: true }), 'Crew')).toEqual(['5', '6', '4', '3']);
});
