import { describe, expect, test } from 'vitest';
import { column, commandsOf, datasetsOf, exported, fresh, projectOf, streamed, table } from '../harness.ts';

async function site(pages) {
  const commands = commandsOf(await projectOf(pages));
  const { patterns, setAside } = await commands.run('patterns');
  const facts = async (page = '1.html') =>
    (await streamed('export', { project: commands.project, format: 'pairs' })).text
      .split('\n')
      .flatMap((line) => (line ? JSON.parse(line) : []))
      .filter((pair) => pair.page === page)
      .map(({ label, row, value }) => `${label.join(' > ')}${row ? ` [${row}]` : ''} = ${value}`);
  return { ...commands, patterns, setAside, facts };
}

const cellAt = (row, place) => `/tbody[1]/tr[${row}]/td[${place}]`;
const mark = (row, place, role) => ({ cell: cellAt(row, place), role });
const rolesOf = ({ cells }) => cells.map((row) => row.map(({ role }) => role[0].toUpperCase()).join('')).join(' ');

/** Its second column is the same on every page, so it is first read as pairs: `Lock` = `Depth`. */
const lock = (n) => `<h1>Lock ${n}</h1>${table('Lock | Depth', `Upper | ${n}.5`)}`;
const LOCKS = [1, 2, 3, 4].map(lock);

describe('a template', () => {
  const grid = (n) => table(`Port | Oban ${n} | Crew | ${n}0`, `Flag | Red ${n} | Berth | ${n}1`);

  test.each([
    ['top', 'LLLL VVVV', ['Port = Flag', 'Oban 1 = Red 1', 'Crew = Berth', '10 = 11']],
    ['both', 'LLLL LVVV', ['Oban 1 [Flag] = Red 1', 'Crew [Flag] = Berth', '10 [Flag] = 11']],
    ['beside', 'LVLV LVLV', ['Port = Oban 1', 'Crew = 10', 'Flag = Red 1', 'Berth = 11']],
    ['side', 'LVVV LVVV', expect.arrayContaining(['Port [1] = Oban 1', 'Port [3] = 10', 'Flag [2] = Berth'])],
    ['none', 'VVVV VVVV', expect.arrayContaining(['Column 1 [1] = Port', 'Column 4 [2] = 11'])],
  ])('"%s" reads the table as its preview says', async (template, roles, expected) => {
    const { run, patterns, facts } = await site([1, 2, 3].map(grid));
    const request = { table: patterns[0].id, template };
    expect(rolesOf(await run('tryCorrection', request))).toBe(roles);
    expect(await run('history')).toHaveLength(1);
    expect(await run('correct', request)).toMatchObject({ pages: 3, lost: 0 });
    expect(await facts()).toEqual(expected);
  });
});

describe('a click', () => {
  const three = (n) => table('Pot | Glaze | Tons', `Jug ${n} | Ash ${n} | ${n}`, `Cup ${n} | Salt ${n} | ${n}5`);
  const two = (n) => table(`Port | Oban ${n}`, `Flag | Red ${n}`, `Crew | ${n}`);

  test.each([
    ['makes a first column the row labels', three, [mark(2, 1, 'label')], 'LLL LVV LVV'],
    ['and makes them values again', three, [mark(2, 1, 'label'), mark(3, 1, 'value')], 'LLL VVV VVV'],
    ['makes a header a record', three, [mark(1, 2, 'value')], 'VVV VVV VVV'],
    ['and makes it a header again', three, [mark(1, 2, 'value'), mark(1, 3, 'label')], 'LLL VVV VVV'],
    ['adds a second row to a header', three, [mark(2, 2, 'label')], 'LLL LLL VVV'],
    ['makes the first pair a header', two, [mark(1, 2, 'label')], 'LL VV VV'],
    ['and makes it a pair again', two, [mark(1, 2, 'label'), mark(1, 2, 'value')], 'LV LV LV'],
    ['puts the labels on the right', two, [mark(2, 2, 'label')], 'VL VL VL'],
    ['takes the labels away', two, [mark(2, 1, 'value')], 'VV VV VV'],
    ['on no cell changes nothing', two, [mark(9, 9, 'label')], 'LV LV LV'],
  ])('%s', async (_, page, marks, roles) => {
    const { run, patterns } = await site([1, 2, 3].map(page));
    expect(rolesOf(await run('tryCorrection', { table: patterns[0].id, marks }))).toBe(roles);
  });
});

test('a correction applies to later pages and to a patterns file, and undo and redo follow it', async () => {
  const { project, run, add, patterns, facts, grid } = await site(LOCKS);
  const before = await exported(project);
  expect(await facts()).toEqual(['Title = Lock 1', 'Lock = Depth', 'Upper = 1.5']);
  await run('correct', { table: patterns[0].id, marks: [mark(1, 2, 'label')] });
  expect(await facts()).toEqual(['Title = Lock 1', 'Lock = Upper', 'Depth = 1.5']);
  await run('undo');
  expect(await exported(project)).toEqual(before);
  await run('redo');

  expect((await add({ 'later.html': lock(7) })).pending).toBe(0);
  const corrected = await exported(project);
  expect(column(corrected, 'Depth')).toEqual([1.5, 2.5, 3.5, 4.5, 7.5]);
  expect(await grid()).toEqual(corrected);
  const file = fresh('patterns.json');
  await run('exportPatterns', { output: file });
  expect(column(await datasetsOf([lock(9)], { patterns: file }), 'Depth')).toEqual([9.5]);

  await run('revert', { version: 1 });
  expect(await facts('later.html')).toEqual(['Title = Lock 7', 'Lock = Depth', 'Upper = 7.5']);
  expect(column(await grid(), 'Upper')).toHaveLength(5);
  await run('undo');
  expect(await exported(project)).toEqual(corrected);
});

test('taking a correction back proposes what later pages show without it, and drops what they no longer do', async () => {
  const { run, add, patterns } = await site(LOCKS);
  const pending = async () =>
    (await run('queue')).flatMap(({ adjustments }) => adjustments.map(({ summary }) => summary));
  await run('correct', { table: patterns[0].id, template: 'top' });
  await add({ 'later.html': `<h1>Lock 8</h1>${table('Lock | Depth', 'Upper | 8.5', 'Lower | 2')}` });
  expect(await pending()).toEqual([expect.stringContaining('several rows')]);
  await run('revert', { version: 1 });
  expect(await pending()).toEqual(['New column "Lower"']);
  await run('undo');
  expect(await pending()).toEqual([expect.stringContaining('several rows')]);
});

test('a correction approves nothing that is pending, and keeps the choices about its columns', async () => {
  const loads = (n, more = '') =>
    `<h1>Kiln ${n}</h1>${table(`#Pot | #Tons${more && ' | #Glaze'}`, `Jug | ${n}${more}`, `Cup ${n} | ${n}5${more}`)}`;
  const { project, run, add, ids, patterns } = await site([1, 2, 3].map((n) => loads(n)));
  await add({ 'later.html': loads(4, ' | Ash') });
  await run('renameColumn', { ...(await ids('Tons')), name: 'Weight' });
  await run('correct', { table: patterns[0].id, template: 'both' });
  expect(await run('overview')).toMatchObject({ pending: 1, waiting: 2 });
  expect(column(await exported(project), 'Glaze')).toBeUndefined();
  await run('approve', { ids: 'all' });
  expect(Object.values(await exported(project))[0].at(-1)).toMatchObject({ Pot: 'Cup 4', Weight: 45, Glaze: 'Ash' });
});

test('a table nested in the corrected one keeps its values', async () => {
  const inner = (n) => table('#Pot | #Tons', `Jug | ${n}`, `Cup | ${n}5`);
  const page = (n) => `<table><tr><td>Port<td>Oban ${n}<tr><td>Load<td>${inner(n)}</table>`;
  const { project, run, patterns } = await site([1, 2, 3].map(page));
  await run('correct', { table: patterns.find(({ template }) => template === '2').id, template: 'none' });
  expect(column(await exported(project), 'Tons')).toEqual([1, 15, 2, 25, 3, 35]);
});

test('pages on which the corrected table gives nothing are counted, and say so', async () => {
  const page = (n) =>
    table(`Port ${n < 12 ? '' : 'name'} | ${n < 12 ? 'Oban' : 'Mull'}`, `Flag | Red ${n}`, `Crew | ${n}`);
  const { project, run, patterns } = await site(
    Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`${at + 11}.html`, page(at + 1)])),
  );
  const before = await exported(project);
  expect(await run('correct', { table: patterns[0].id, template: 'top' })).toMatchObject({ pages: 11, lost: 1 });
  expect((await run('overview')).warnings).toContainEqual(expect.stringContaining('22.html'));
  expect(await run('correct', { table: patterns[0].id, template: 'side' })).toMatchObject({ pages: 12, lost: 0 });
  await run('undo');
  await run('undo');
  expect(await exported(project)).toEqual(before);
});

describe('a table set aside', () => {
  const terms = table('Currency: | Krone', 'Season: | Summer');

  test('is brought back on every page, later ones too, and goes again on a revert', async () => {
    const { project, run, add, setAside } = await site(LOCKS.map((page) => page + terms));
    const before = await exported(project);
    expect(
      (await run('page', { ...(await run('table', { id: setAside[0].id })).example, table: setAside[0].id })).html,
    ).toMatch(/data-tisp="table"><tbody><tr><td[^>]*>Currency/);
    await run('correct', { table: setAside[0].id });
    expect((await run('patterns')).setAside).toEqual([]);
    await add({ 'a.html': lock(5) + terms, 'b.html': lock(6) + terms.replace('Summer', 'Winter') });
    expect(column(await exported(project), 'Season')).toEqual([...Array(5).fill('Summer'), 'Winter']);
    await run('revert', { version: 1 });
    expect(Object.values(await exported(project))[0].slice(0, 4)).toEqual(Object.values(before)[0]);
  });

  test('comes back when a revert is undone, although later pages had proposed it meanwhile', async () => {
    const { project, run, add, setAside } = await site(LOCKS.map((page) => page + terms));
    await run('correct', { table: setAside[0].id });
    await add({
      'a.html': lock(5) + terms.replace('Summer', 'Spring'),
      'b.html': lock(6) + terms.replace('Summer', 'Winter'),
    });
    const before = await exported(project);
    expect(await run('revert', { version: 1 })).toMatchObject({ pending: 1 });
    expect((await run('patterns')).setAside[0].reason).toMatch(/proposed it as a new table/);
    expect(await run('undo')).toMatchObject({ pending: 0 });
    expect(await exported(project)).toEqual(before);
  });

  test('is brought back on pages that had no other', async () => {
    const { project, run, setAside } = await site([1, 2, 3].map((n) => `<h1>Quay ${n}</h1>${terms}`));
    expect(await exported(project)).toEqual({});
    await run('correct', { table: setAside[0].id });
    expect(Object.values(await exported(project))[0][2]).toEqual({
      Subject: 'Quay 3',
      Page: '3.html',
      Currency: 'Krone',
      Season: 'Summer',
    });
  });
});

test('a guess that a person confirms is no longer warned of', async () => {
  const { run, patterns } = await site([table('Port | Oban', 'Flag | Red')]);
  expect((await run('overview')).warnings).toEqual([expect.stringContaining('guessed')]);
  await run('correct', { table: patterns[0].id });
  expect((await run('overview')).warnings).toEqual([]);
});

test('a cancelled correction changes nothing', async () => {
  const { project, run, patterns } = await site(LOCKS);
  const [before, stop] = [await exported(project), new AbortController()];
  const hooks = { signal: stop.signal, onProgress: () => stop.abort() };
  await expect(run('correct', { table: patterns[0].id, template: 'top' }, hooks)).rejects.toMatchObject({
    code: 'cancelled',
  });
  expect(await exported(project)).toEqual(before);
});

test('rows that a correction leaves above its header are warned of', async () => {
  const page = (n) => table(`Port | Oban ${n}`, `Flag | Red ${n}`, 'Pot | Tons', `Jug ${n} | ${n}`, `Cup ${n} | ${n}5`);
  const { run, patterns } = await site([1, 2, 3, 4].map(page));
  expect(await run('correct', { table: patterns[0].id, marks: [mark(1, 1, 'value')] })).toMatchObject({ partly: 4 });
  expect((await run('overview')).warnings).toEqual([
    expect.stringContaining('76 characters on 4 pages, such as "Port | Oban 1" (1.html)'),
  ]);
});

test.each([{}, { template: 'beside' }])('%j keeps what only pages beyond the preview show', async (guidance) => {
  const rare = (n) => [`Age | men: 3${n}<br>women: 4${n}`, `Mast | Pine ${n} | Sail | Flax ${n}`];
  const page = (n) => table(`Port | Oban ${n}`, n > 18 ? rare(n) : [], `Flag | Red ${n}`, `Crew | ${n}`);
  const { project, run, patterns } = await site(
    Object.fromEntries(Array.from({ length: 14 }, (_, at) => [`${at + 11}.html`, page(at + 11)])),
  );
  const before = await exported(project);
  expect([column(before, 'Age: women').at(-1), column(before, 'Sail').at(-1)]).toEqual([424, 'Flax 24']);
  await run('correct', { table: patterns[0].id, ...guidance });
  expect(JSON.stringify(await exported(project))).toBe(JSON.stringify(before));
});

test('a correction leaves it to the adjustment whether a table has several rows', async () => {
  const optic = (n, ...more) => `<h1>Light ${n}</h1>${table('#Order | #Lens', `First ${n} | Drum ${n}`, more)}`;
  const { run, add, patterns } = await site([1, 2, 3].map((n) => optic(n)));
  await add({ 'later.html': optic(4, 'Second | Prism') });
  await run('correct', { table: patterns[0].id, template: 'top' });
  expect(await run('overview')).toMatchObject({ pending: 1, waiting: 4 });
});
