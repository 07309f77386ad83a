/** A saved query keeps its meaning whatever is renamed, hidden, moved or added, and is shown in today's names. */

import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { commandsOf, exported, fileOf, fresh, projectOf, ROOT, table } from '../harness.ts';
import { quay, QUAYS } from '../sites/quays.ts';

const BUSY = 'SELECT Subject, Depth FROM Quays WHERE Subject IN (SELECT Subject FROM Visits WHERE Days > 12)';

function withNames(site) {
  const dataset = async (name) => (await site.run('overview')).datasets.find((one) => one.name === name);
  async function at(name, column = undefined) {
    const { id, columns } = await dataset(name);
    return { dataset: id, column: columns.find((one) => one.name === column)?.id };
  }
  const rename = async (name, column, to) => site.run('renameColumn', { ...(await at(name, column)), name: to });
  return {
    ...site,
    dataset,
    at,
    rename,
    renameDataset: async (name, to) => site.run('renameDataset', { ...(await at(name)), name: to }),
    async swap(name, one, other) {
      await rename(name, one, 'Spare');
      await rename(name, other, one);
      await rename(name, 'Spare', other);
    },
    async hide(name, column) {
      const found = await at(name, column);
      await site.run('hideColumns', { dataset: found.dataset, columns: [found.column], hidden: true });
    },
    save: (name, query) => site.run('saveQuery', { name, query }),
    edit: async (name, query) => site.run('editQuery', { ...(await at(name)), query }),
    rowsOf: async (name) => (await exported(site.project))[name],
    textOf: async (name) => (await dataset(name)).view.query.text,
  };
}

async function quays() {
  const site = withNames(commandsOf(await projectOf(QUAYS)));
  await site.run('renameDataset', { ...(await site.ids('Coast')), name: 'Quays' });
  return site;
}

test('a name in a subquery follows its column, and is not taken for the outer one', async () => {
  const site = await quays();
  await site.save('Busy', BUSY);
  await site.rename('Visits', 'Subject', 'Quay');
  const busy = [
    { Subject: 'Quay 5', Depth: 8 },
    { Subject: 'Quay 6', Depth: 9 },
  ];
  expect(await site.rowsOf('Busy')).toEqual(busy);
  expect(await site.textOf('Busy')).toBe(BUSY.replace('(SELECT Subject', '(SELECT "Quay"'));
  await site.run('undo');
  expect([await site.rowsOf('Busy'), await site.textOf('Busy')]).toEqual([busy, BUSY]);
});

test('after a swap of names a sum, and a group made on it, keep their column', async () => {
  const site = await quays();
  await site.save('Stays', 'SELECT Boat, sum(Days) FROM Visits GROUP BY Boat');
  const { dataset, column } = await site.at('Stays', 'sum(Days)');
  await site.run('group', { dataset, by: [], measures: [{ take: 'sum', column }], name: 'All' });
  await site.swap('Visits', 'Days', 'Cost');
  expect(await site.rowsOf('All')).toEqual([{ 'Sum of sum("Cost")': 162 }]);
});

test.each([
  ['SELECT count(*) FROM Quays JOIN Visits USING (Subject)', 'JOIN Visits ON "Quays"."Subject" = "Visits"."Quay"'],
  ['SELECT count(*) FROM Visits v NATURAL JOIN Lamps', 'v JOIN Lamps ON "v"."Quay" = "Lamps"."Subject" AND "v"."Page"'],
  ['SELECT Colour AS Quay FROM Visits, Lamps USING (Page) ORDER BY visits.subject', 'ORDER BY visits."Quay"'],
  ['SELECT Days AS Quay FROM Visits /* Subject */ ORDER BY [Subject];', '/* Subject */ ORDER BY "Visits"."Quay";'],
  ["WITH t AS (SELECT Subject FROM Visits) SELECT subject, 'Subject' FROM t", `SELECT "Quay", 'Subject' FROM t`],
  ["SELECT Days AS Quay FROM Visits WHERE Quay > 9 AND Subject > ''", 'WITH "Visits" AS (SELECT "Quay" AS "Subject"'],
])('%s is reworded as a person would', async (query, part) => {
  const site = await quays();
  await site.save('View', query);
  await site.rename('Visits', 'Subject', 'Quay');
  expect(await site.textOf('View')).toContain(part);
});

const QUERIES = [
  BUSY,
  'SELECT * FROM Visits WHERE Days > 9',
  'SELECT * FROM Visits ORDER BY 5 DESC, 6 LIMIT 3',
  'SELECT count(*) FROM (SELECT DISTINCT * FROM (SELECT Boat, Days FROM Visits))',
  'SELECT * FROM Visits WHERE Days < 5 UNION ALL SELECT * FROM Visits WHERE Cost < 60',
  'SELECT Days FROM Visits UNION SELECT Range FROM Lamps ORDER BY Range LIMIT 4',
  'SELECT Subject, Coast, sum(Days) FROM Quays JOIN Visits USING (Subject) GROUP BY Subject',
  'SELECT * FROM Quays LEFT JOIN Visits USING (Subject, Page) WHERE Days > 10',
  'SELECT Subject, Days, Colour FROM Visits FULL JOIN Lamps USING (Subject, Row)',
  'SELECT Subject, Row, Colour FROM Lamps RIGHT JOIN Visits USING (Subject, Row)',
  'SELECT Boat, Colour FROM Visits NATURAL JOIN Lamps',
  'SELECT * FROM Visits NATURAL JOIN (SELECT * FROM Visits WHERE Days > 11)',
  'SELECT q.Cost, v.Cost, v.* FROM Quays q JOIN Visits AS v ON q.Page = v.Page AND v.Row = 1',
  'SELECT main.Quays.Cost, [visits].`days` FROM main.Quays, "Visits" WHERE Quays.Page = Visits.Page',
  'SELECT Subject FROM Quays WHERE EXISTS (SELECT * FROM Visits WHERE Days > Depth * 1.6 AND Page = Quays.Page)',
  'SELECT Subject, (SELECT max(Days - Depth) FROM Visits v WHERE v.Page = q.Page) AS gap FROM Quays q',
  'WITH Lamps AS (SELECT Boat, Days FROM Visits) SELECT Boat, max(Days) FROM Lamps GROUP BY 1',
  'WITH Stays (a, b, c, d, e, f) AS (SELECT * FROM Visits) SELECT d, sum(e) FROM Stays GROUP BY d',
  'WITH RECURSIVE n(i) AS (SELECT min(Depth) FROM Quays UNION SELECT i + 1 FROM n WHERE i < 6) SELECT i FROM n',
  'SELECT Boat, sum(Days) AS Cost FROM Visits GROUP BY Boat HAVING max(Cost) > 85 ORDER BY Cost LIMIT 2',
  'SELECT Days * 2 AS Twice FROM Visits WHERE Twice > 20',
  'SELECT Row, Range, sum(Range) OVER (ORDER BY Page, Row ROWS BETWEEN 1 PRECEDING AND CURRENT ROW) FROM Lamps',
  'SELECT rank() OVER w, count(*) FILTER (WHERE Days > 9) OVER w FROM Visits WINDOW w AS (PARTITION BY Boat ORDER BY Cost)',
  `SELECT CASE Colour WHEN 'Red' THEN "From" ELSE CAST(Range AS text) END x FROM Lamps WHERE Range IS NOT DISTINCT FROM Range`,
  'SELECT "sum(Days)" FROM (SELECT sum(Days) FROM Visits)',
  "SELECT value FROM Quays, json_each(json_array(Depth, Cost)) WHERE Coast NOT LIKE 'S%' COLLATE nocase",
  'SELECT Days FROM Visits ORDER BY rowid DESC LIMIT 2',
  'SELECT Coast, state FROM Quays JOIN pages USING (page)',
  'SELECT Subject, Days FROM "View 1" WHERE Cost < 70',
  'SELECT Boat FROM "View 0" NATURAL JOIN "View 1"',
];

const NAMES = ['Subject', 'Page', 'Days', 'Cost', 'Depth', 'Twice', 'value', 'Select', 'a "b"', 'Colour', 'gap'];
const DATASET_NAMES = ['Quays', 'Visits', 'Lamps', 'Stays', 'v', 'n', 'Other one'];

/** Each view's cells by the ids of their columns, in no order of rows. */
async function cellsOf(site, views) {
  const cells = [];
  for (const { id, columns } of views) {
    const { rows } = await site.run('rows', { dataset: id, from: 0, count: 999, columns: columns.map((c) => c.id) });
    cells.push(rows.map((row) => JSON.stringify(row.cells)).sort());
  }
  return cells;
}

test('no sequence of decisions changes a result, and nor does saving the query as it is then shown', async () => {
  const site = await quays();
  for (const [at, query] of QUERIES.entries()) await site.save(`View ${at}`, query);
  const { datasets, version } = await site.run('overview');
  const views = datasets.filter(({ view }) => view);
  const expected = await cellsOf(site, views);
  expect(expected.filter((rows) => rows.length === 0)).toEqual([]);
  const place = fc.constantFrom(
    ...datasets.slice(0, 5).flatMap(({ id, columns }) => columns.map((one) => ({ dataset: id, column: one.id }))),
  );
  const renaming = fc.tuple(place, fc.constantFrom(...NAMES)).map(([own, name]) => ['renameColumn', { ...own, name }]);
  const decision = fc.oneof(
    { arbitrary: renaming, weight: 5 },
    fc.tuple(place, fc.constantFrom(...DATASET_NAMES)).map(([own, name]) => ['renameDataset', { ...own, name }]),
    place.map((own) => ['hideColumns', { ...own, columns: [own.column], hidden: true }]),
    place.map((own) => ['hideDataset', { ...own, hidden: true }]),
    place.map((own) => ['moveColumn', { ...own, before: null }]),
    fc.constantFrom(['undo', {}], ['redo', {}]),
  );
  async function decideAll(decisions) {
    for (const [name, input] of decisions)
      await site.run(name, input).catch((error) => expect(error.message).toMatch(/is taken|cannot be hidden/));
    const shown = (await site.run('overview')).datasets.filter(({ view }) => view);
    expect(shown.flatMap(({ view }) => (view.failure ? [view.query.text, view.failure] : []))).toEqual([]);
    expect(await cellsOf(site, views)).toEqual(expected);
    return shown;
  }
  const numRuns = Math.ceil(Number(process.env.TISP_RUNS ?? 40) / 20);
  const samples = fc.sample(fc.array(decision, { minLength: 20, maxLength: 20 }), { numRuns, seed: 7 });
  for (const [run, decisions] of samples.entries()) {
    // So that no undo takes a view away.
    for (const _ of decisions.filter(([name]) => name === 'undo'))
      await site.run('renameDataset', { dataset: datasets[0].id, name: 'Quays' });
    const shown = await decideAll(decisions.slice(0, 12));
    for (const { id, view } of shown.filter((_, at) => at % 2 === run % 2))
      await site.run('editQuery', { dataset: id, query: view.query.text });
    await decideAll(decisions.slice(12));
    await site.run('revert', { version });
  }
}, 600_000);

test('a later column takes no name from a query, joins nothing, and comes under its star', async () => {
  const site = await quays();
  await site.save('Deep', 'SELECT Subject FROM Quays WHERE 8 IN (SELECT Depth FROM Visits)');
  await site.save('Both', 'SELECT count(*) AS n FROM (SELECT Page, Depth FROM Quays) NATURAL JOIN Visits');
  await site.save('Long', 'SELECT * FROM Visits WHERE Days > 16');
  await site.add({ '7.html': quay(7, { more: true }) });
  await site.run('approve', { ids: 'all' });
  const { Deep, Both, Long } = await exported(site.project);
  expect([Deep, Both, Long]).toMatchObject([[{ Subject: 'Quay 5' }], [{ n: 21 }], [{ Days: 17, Depth: 3 }]]);
  expect(await site.textOf('Deep')).toContain('(SELECT "Quays"."Depth" FROM Visits)');
});

test('a hidden column is still read where it is named, and is hidden where only a star brings it', async () => {
  const site = await quays();
  await site.save('Named', 'SELECT Days FROM Visits WHERE Days > 14');
  await site.save('Starred', 'SELECT * FROM Visits WHERE Days > 14');
  await site.save('Sorted', 'SELECT * FROM Visits ORDER BY 5 DESC LIMIT 1');
  await site.hide('Visits', 'Days');
  await site.run('moveColumn', { ...(await site.at('Visits', 'Boat')), before: null });
  expect(await site.rowsOf('Sorted')).toEqual(await site.rowsOf('Starred'));
  expect(await site.rowsOf('Named')).toEqual([{ Days: 15 }]);
  expect(await site.rowsOf('Starred')).toEqual([
    { Subject: 'Quay 6', Page: '6.html', Row: 3, Boat: 'Boat 1', Cost: 55 },
  ]);
  const query = 'SELECT Days FROM Visits WHERE Days > 13';
  await expect(site.run('sql', { query })).rejects.toThrow(/Hidden columns are not there/);
  expect((await site.run('sql', { query, editing: (await site.at('Named')).dataset })).rows).toEqual([[14], [15]]);
});

test('a text that is the name of a dataset or a column follows it', async () => {
  const site = await quays();
  await site.run('reshapeDataset', { ...(await site.at('Visits')), long: true });
  await site.save('Counted', "SELECT count(*) AS n FROM pairs WHERE dataset IN ('Lamps', 'None')");
  await site.save('Pattern', "SELECT count(*) AS n FROM pairs WHERE dataset LIKE 'Lam%'");
  await site.run('import', { files: [fileOf('more.csv', 'Colour,Range\nBlue,1\nPink,2\n')] });
  const other = { project: site.project, ...(await site.at('more', 'Colour')) };
  const own = await site.at('Lamps', 'Colour');
  await site.run('stack', { ...own, other, columns: [{ column: other.column, into: own.column }] });
  await site.save('Added', `SELECT count(*) AS n FROM "Lamps, stacked" WHERE 'more' = Source`);
  const { dataset, column } = await site.at('Lamps, stacked', 'Source');
  await site.run('saveRows', { dataset, view: { filters: [{ column, only: ['more'] }] }, name: 'Filtered' });
  await site.renameDataset('Lamps', 'Lights');
  await site.renameDataset('more', 'Lamps');
  const { Counted, Added, Filtered } = await exported(site.project);
  expect([Counted, Added, Filtered.length]).toEqual([[{ n: 36 }], [{ n: 2 }], 2]);
  expect((await site.dataset('Pattern')).view.warnings).toEqual([expect.stringMatching(/'Lam%'.*"Lights"/)]);
});

describe('a query that can no longer be run', () => {
  test('says why, is not answered from another column, and can be mended', async () => {
    const pages = [1, 2, 3, 4].map(
      (n) =>
        `<h1>Quay ${n}</h1>${table(`Coast: | North ${n}`, `Owner: | Ann ${n}`)}<h2>Visits</h2>` +
        table('#Boat | #Owner | #Master', `Auk | Ann ${n % 2} | `, `Tern | | Bo ${n}`),
    );
    const site = withNames(commandsOf(await projectOf(pages)));
    await site.run('renameDataset', { ...(await site.ids('Coast')), name: 'Quays' });
    await site.save('Own', 'SELECT Subject FROM Quays WHERE Owner IN (SELECT Owner FROM Visits)');
    const into = (await site.at('Visits', 'Master')).column;
    await site.run('mergeColumns', { columns: [(await site.at('Visits', 'Owner')).column], into });
    await site.renameDataset('Visits', 'Calls');
    const { rows, view } = await site.dataset('Own');
    expect([rows, view.failure]).toEqual([0, expect.stringMatching(/"Owner", which "Calls" no longer has/)]);
    await expect(site.edit('Own', view.query.text)).rejects.toThrow(/no such column: Calls.Owner/);
    await site.edit('Own', 'SELECT Subject FROM Quays WHERE Owner IN (SELECT Master FROM Calls)');
    expect(await site.rowsOf('Own')).toEqual([{ Subject: 'Quay 1' }]);
  });

  test('is one whose numbers are now in another unit', async () => {
    const pages = ['400 m', '1200 m', '4 km'].map((road, n) => table(`Road: | ${road}`, `Sea: | Sea ${n}`));
    const site = withNames(commandsOf(await projectOf(pages)));
    await site.run('renameDataset', { ...(await site.ids('Road')), name: 'Roads' });
    await site.save('Long', 'SELECT Sea FROM Roads WHERE "Road (m)" > 1000');
    await site.run('convertColumn', { ...(await site.ids('Road')), convert: true, unit: 'km' });
    expect((await site.dataset('Long')).view.failure).toMatch(/written for numbers in m.*"Road \(km\)" now holds km/);
  });
});

test('a query whose column has changed its type says so, until it is saved again', async () => {
  const site = await quays();
  await site.save('Nine', 'SELECT Subject FROM Quays WHERE Depth = 9.0');
  await site.run('retypeColumn', { ...(await site.at('Quays', 'Depth')), readAs: 'text' });
  expect((await site.dataset('Nine')).view.warnings).toEqual([
    expect.stringMatching(/for numbers.*"Depth" now holds text/),
  ]);
  await site.edit('Nine', "SELECT Subject FROM Quays WHERE Depth = '9'");
  expect(await site.dataset('Nine')).toMatchObject({ rows: 1, view: { warnings: [] } });
});

test('an edit keeps what is made on the view, and is refused where that would lose its column', async () => {
  const site = await quays();
  await site.save('Long', 'SELECT Days, Cost FROM Visits WHERE Days > 13');
  const { dataset, column } = await site.at('Long', 'Days');
  await site.run('group', { dataset, by: [], measures: [{ take: 'sum', column }], name: 'All' });
  await site.swap('Visits', 'Days', 'Cost');
  await site.edit('Long', (await site.textOf('Long')).replace('13', '14'));
  expect(await site.rowsOf('All')).toEqual([{ 'Sum of Cost': 15 }]);
  await expect(site.edit('Long', 'SELECT Days FROM Visits')).rejects.toThrow(/"All" could then not be made/);
  await expect(site.edit('Long', 'SELECT * FROM "All"')).rejects.toThrow(/made from itself/);
  await expect(site.run('editQuery', { dataset, query: 'SELECT 1', version: 2 })).rejects.toThrow(/out of date/);
  await site.run('undo');
  expect(await site.rowsOf('All')).toEqual([{ 'Sum of Cost': 29 }]);
});

test('queries that were saved by their names alone get back the meaning that they were saved with', async () => {
  // Since they were saved, Visits has had Subject renamed and Days swapped with Cost, and two more things are renamed.
  const project = fresh('queries.tisp');
  copyFileSync(join(ROOT, 'test/fixtures/queries-by-name/queries.tisp'), project);
  const site = withNames(commandsOf(project));
  const figures = async () => {
    const all = await exported(project);
    return [all.Busy.length, all.Most, Object.values(all['Red reach'][0])];
  };
  expect(await figures()).toEqual([2, [{ Most: 45 }], [30]]);
  expect(await site.textOf('By vessel')).toBe('SELECT Vessel, sum("Cost") AS Total FROM Visits GROUP BY 1');
  await site.rename('Lamps', 'Reach', 'Miles');
  await site.edit('Red', await site.textOf('Red'));
  expect(await figures()).toEqual([2, [{ Most: 45 }], [30]]);
});

test('a keyword, a function or a text is not taken for the column of that name', async () => {
  const site = await quays();
  const warningsOf = async (query) => (await site.run('sql', { query })).warnings;
  expect(await warningsOf('SELECT Colour FROM Lamps ORDER BY 1')).toEqual([]);
  expect(await warningsOf(`SELECT max(Range) AS "From", 'From' FROM Lamps`)).toEqual([]);
  expect(await warningsOf('SELECT max("From") FROM Lamps')).toEqual([expect.stringMatching(/"From" is text/)]);
  await site.rename('Lamps', 'From', 'Sum');
  expect(await warningsOf('SELECT sum(Range) FROM Lamps')).toEqual([]);
  expect(await warningsOf('SELECT Sum FROM Lamps')).toEqual([]);
  await expect(warningsOf('SELECT From FROM Lamps')).rejects.toThrow(/If "From" is the name of a column/);
});
