/** Saved views: Extend, Stack, Context, calculated columns and groups, and how they follow their sources. */

import { cpSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { matchKeys } from '../../src-engine/views/join-keys.ts';
import { BEFORE, LANDINGS, NOW, register } from '../sites/harbours.ts';
import {
  commandsOf,
  engine,
  exported,
  fileOf,
  folder,
  fresh,
  fromCsv,
  projectOf,
  query,
  streamed,
  tisp,
} from '../harness.ts';
import { BOAT_SITES, boatSite } from '../sites/library-sites.ts';

const opened = async (pages) => commandsOf(await projectOf(pages));
const lastOf = async ({ project }) => Object.values(await exported(project)).at(-1);
const valuesOf = (rows, ...names) => rows.map((row) => names.map((name) => row[name]));

async function libraryOf(...projects) {
  const library = fresh('library.sqlite');
  await engine.run('libraryAdd', { library, projects });
  return library;
}

/** This year's register, extended with the boats of an earlier one that stands beside it. */
async function joined() {
  const now = await opened(register(NOW));
  const before = commandsOf(join(dirname(now.project), 'before.tisp'));
  await before.run('new', { sources: [folder(register(BEFORE))] });
  const input = { ...(await now.ids('Subject')), other: { project: before.project, ...(await before.ids('Subject')) } };
  const view = await now.run('extend', { ...input, columns: [(await before.ids('Boats')).column] });
  return { now, before, input, view };
}

describe('Extend', () => {
  test("the library's datasets are ranked by overlap", async () => {
    const [now, before] = [await opened(register(NOW)), await projectOf(register(BEFORE))];
    const [few, none] = [await projectOf(register(BEFORE.slice(2))), await projectOf(BOAT_SITES[0])];
    const library = await libraryOf(few, none, before);
    const { candidates } = await now.run('joinCandidates', { ...(await now.ids('Subject')), library });
    expect(valuesOf(candidates, 'project', 'columnName', 'overlap')).toEqual([
      [before, 'Subject', 4],
      [few, 'Subject', 2],
    ]);
  });

  test('every row stays, and says how it matched', async () => {
    const { now, input } = await joined();
    expect(valuesOf(await lastOf(now), 'Subject', 'Boats, before', 'Match in before')).toEqual([
      ['Czechia', 20, 'same country'],
      ['Iceland', 1500, 'exact'],
      ['Malta', null, 'none'],
      ['Norway', 8000, 'exact'],
      ['Réunion', 0, 'by spelling'],
      ['Tuvalu', null, 'none'],
    ]);
    const { matches } = await now.run('tryExtend', input);
    expect(matches.find(({ match }) => match === 'none').keys).toEqual([
      ['Malta', ''],
      ['Tuvalu', ''],
    ]);
    expect((await now.run('overview')).warnings).toContainEqual(expect.stringMatching(/2 rows found no match/));
  });

  test.each([
    [['Auk'], ['Auk', 'Auk'], ['several']],
    [['Peña', 'Pena'], ['Pena'], ['none', 'exact']],
    [
      ['1.5', 'A-1'],
      ['15', 'A1'],
      ['none', 'none'],
    ],
    [
      ['Niger', 'Congo', 'Guinea', 'Chad'],
      ['Nigeria', 'DR Congo', 'Guinea-Bissau', 'Chad'],
      ['none', 'none', 'none', 'exact'],
    ],
    [
      ['Korea, South', 'Bahamas, The'],
      ['KOR', 'BHS', 'PRK'],
      ['same country', 'same country'],
    ],
    [
      ['0351', '0042', '1200', '1976.20'],
      ['351', '1200', '1976.2'],
      ['same number', 'none', 'exact', 'same number'],
    ],
    [
      ['351', '7'],
      ['0351', '07', '007'],
      ['same number', 'several'],
    ],
    [
      ['0351', '351', '07', '007'],
      ['351', '7'],
      ['none', 'exact', 'none', 'none'],
    ],
    [['0351'], ['00351'], ['none']],
  ])('%j against %j', (own, other, matches) => expect(matchKeys(own, other).matches).toEqual(matches));

  test('a code is offered the number that Excel has made of it, and the other way round', async () => {
    const codes = await fromCsv('Dialling code,Town\n0351,Dresden\n0341,Leipzig\n030,Berlin\n');
    const numbers = await fromCsv('Nr,Lines\n351,5\n30,9\n89,7\n');
    const library = await libraryOf(codes.project, numbers.project);
    for (const [site, name, theirs] of [
      [codes, 'Dialling code', 'Nr'],
      [numbers, 'Nr', 'Dialling code'],
    ]) {
      const { candidates } = await site.run('joinCandidates', { ...(await site.ids(name)), library });
      expect(valuesOf(candidates, 'columnName', 'overlap')).toEqual([[theirs, 2]]);
    }
    const other = { project: numbers.project, ...(await numbers.ids('Nr')) };
    const columns = [(await numbers.ids('Lines')).column];
    await codes.run('extend', { ...(await codes.ids('Dialling code')), other, columns });
    expect(valuesOf(await lastOf(codes), 'Dialling code', 'Lines')).toEqual([
      ['0351', 5],
      ['0341', null],
      ['030', 9],
    ]);
  });

  test('rows of totals are neither matched nor missed', async () => {
    const site = await opened(LANDINGS);
    await site.run('import', { files: [fileOf('kinds.csv', 'Name,Family\nCod,A\nHake,B\nLing,C\n')] });
    const input = { ...(await site.ids('Fish')), other: { project: site.project, ...(await site.ids('Name')) } };
    expect(await site.run('joinCandidates', { ...input, library: fresh('library.sqlite') })).toMatchObject({ rows: 7 });
    expect(valuesOf((await site.run('tryExtend', input)).matches, 'rows').flat()).toEqual([7, 0, 0, 0, 0, 0]);
    const { summary } = await site.run('extend', { ...input, columns: [(await site.ids('Family')).column] });
    expect(summary).toMatch(/7 of 7 rows matched/);
    expect((await site.run('overview')).warnings.join()).not.toMatch(/no match/);
    expect((await lastOf(site))[3]).toMatchObject({ 'Row kind': 'total', 'Match in kinds': null });
  });

  test('it follows a project that TISP renames, and neither a copy of it nor one that takes its place', async () => {
    const { now, before } = await joined();
    const beside = (name) => join(dirname(now.project), name);
    for (const [from, to] of [
      ['before.tisp', 'old.tisp'],
      ['old.tisp', 'older.tisp'],
    ]) {
      await engine.run('renaming', { project: beside(from), to: beside(to) });
      renameSync(beside(from), beside(to));
    }
    cpSync(beside('older.tisp'), beside('a copy.tisp'));
    await before.run('new', { sources: [folder(register(BEFORE))] });
    await commandsOf(beside('older.tisp')).add(register([['Malta', '850', 'Mediterranean']]));
    expect((await lastOf(now))[2]).toMatchObject({ Subject: 'Malta', 'Boats, older': 850 });
    expect((await now.run('overview')).warnings.join()).not.toMatch(/could not be followed/);
  });

  test('a view follows new pages of both projects', async () => {
    const { now, before } = await joined();
    await now.add(register([['Peru', '80', 'Pacific']]));
    await before.add(register([['Malta', '850', 'Mediterranean']]));
    expect(valuesOf(await lastOf(now), 'Subject', 'Boats, before')).toEqual(
      expect.arrayContaining([
        ['Malta', 850],
        ['Peru', 77],
      ]),
    );
  });

  test('it follows a project that has moved with it, and keeps its values with a warning when that has gone', async () => {
    const { now, before } = await joined();
    const moved = fresh('moved');
    cpSync(dirname(now.project), moved, { recursive: true });
    rmSync(before.project);
    await commandsOf(join(moved, 'before.tisp')).add(register([['Malta', '850', 'Mediterranean']]));
    expect((await lastOf({ project: join(moved, 'site.tisp') }))[2]['Boats, before']).toBe(850);

    // Another project under its name is not taken for it.
    renameSync(await projectOf(register(NOW)), before.project);
    expect((await lastOf(now))[1]['Boats, before']).toBe(1500);
    expect(tisp(['export', now.project, '--format', 'jsonl']).stderr).toMatch(
      /before could not be followed.*as they were on/,
    );
  });

  test('an imported file joins on numbers however they are written', async () => {
    const now = await opened(register(NOW));
    await now.run('import', { files: [fileOf('sizes.csv', 'Count,Size\n1650,middling\n6000.0,large\n')] });
    const other = { project: now.project, ...(await now.ids('Count')) };
    await now.run('extend', { ...(await now.ids('Boats')), other, columns: [(await now.ids('Size')).column] });
    expect(valuesOf(await lastOf(now), 'Size').flat()).toEqual([null, 'middling', null, 'large', null, null]);
  });
});

describe('a calculated column', () => {
  async function withChange() {
    const { now, view } = await joined();
    const left = `${view.dataset}/${(await now.ids('Boats')).column}`;
    const step = { dataset: view.dataset, left, operation: 'change', right: view.column, name: 'Change' };
    return { now, ...(await now.run('calculate', step)) };
  }

  test('is empty where a number is missing or the base is zero, and leads to its page', async () => {
    const { now, dataset, column } = await withChange();
    expect(valuesOf(await lastOf(now), 'Change').flat()).toEqual([50, 10, null, -25, null, null]);
    const { page, preview } = await now.run('cell', { dataset, column, row: 3 });
    expect([page.name, JSON.stringify(preview)]).toEqual(['norway.html', expect.stringMatching(/value[^<]*>\s*6,000/)]);
  });

  test('warns of units in the names that differ, and of values that were not read', async () => {
    const file = await fromCsv('Port,Quay (km),Road (m),Fee\nA,1,500,10\nB,2,700,>5000\nC,3,900,30\nD,4,100,40\n');
    const [{ dataset, column: left }, road, fee] = [
      await file.ids('Quay (km)'),
      await file.ids('Road (m)'),
      await file.ids('Fee (number)'),
    ];
    await file.run('calculate', { dataset, left, operation: 'minus', right: road.column, name: 'Gap' });
    await file.run('calculate', { dataset, left, operation: 'times', right: fee.column, name: 'Due' });
    expect((await file.run('overview')).warnings).toEqual([
      expect.stringMatching(/"Fee \(number\)" could not be read in 1 row/),
      expect.stringMatching(/One is in km, and the other in m/),
    ]);
  });

  test('goes into every format as numbers', async () => {
    const { now } = await withChange();
    const [xlsx, sqlite, { name }] = [
      fresh('out.xlsx'),
      fresh('out.sqlite'),
      (await now.run('overview')).datasets.at(-1),
    ];
    for (const output of [xlsx, sqlite]) await now.run('export', { output });
    expect(await query(sqlite, `SELECT sum(Change) AS sum FROM "${name}"`)).toEqual([{ sum: 35 }]);
    const sheet = (await new ExcelJS.Workbook().xlsx.readFile(xlsx)).getWorksheet(name);
    expect(sheet.getRow(2).getCell(sheet.getRow(1).values.indexOf('Change')).value).toBe(50);
    expect((await streamed('export', { project: now.project, format: 'csv', datasets: [name] })).text).toMatch(
      /Norway.*,-25,/,
    );
  });

  test('can be taken back, unless another view needs it', async () => {
    const { now, dataset, column } = await withChange();
    const sum = await now.run('group', { dataset, by: [], measures: [{ take: 'mean', column }], name: 'Mean' });
    const { typing } = (await now.run('overview')).datasets.at(-1).columns[0];
    expect([await lastOf(now), typing.decimals]).toEqual([[{ 'Average of Change': 11.6666666666667 }], 2]);
    await expect(now.run('removeView', { dataset, lastStep: true })).rejects.toThrow(/"Mean" is made from it/);
    await now.run('removeView', { dataset: sum.dataset });
    await now.run('removeView', { dataset, lastStep: true });
    expect((await lastOf(now))[0]).not.toHaveProperty('Change');
    await now.run('undo');
    expect((await lastOf(now))[0].Change).toBe(50);
  });
});

describe('Stack', () => {
  async function stacked(own, otherProject, library) {
    const { datasets } = await own.run('overview');
    const [dataset, theirs] = [
      datasets[0].id,
      (await engine.run('overview', { project: otherProject })).datasets.at(-1).id,
    ];
    const input = { dataset, other: { project: otherProject, dataset: theirs } };
    const { pairs, own: targets } = await own.run('tryStack', { ...input, library });
    await own.run('stack', { ...input, columns: pairs.map(({ id, into }) => ({ column: id, into })) });
    return Object.fromEntries(
      pairs.map(({ name, into, because }) => [name, [targets.find(({ id }) => id === into)?.name, because]]),
    );
  }

  test('columns are matched by name, synonym and values', async () => {
    const library = await libraryOf(...(await Promise.all(BOAT_SITES.map((pages) => projectOf(pages)))));
    const own = await opened(boatSite('Eider', ['Hull', 'Rig', 'Port', 'Skipper']));
    const other = await projectOf(boatSite('Gull', ['HULL', 'Harbour', 'Captain', 'Mast']));
    expect(await stacked(own, other, library)).toMatchObject({
      HULL: ['Hull', 'name'],
      Captain: ['Skipper', 'synonym'],
      Harbour: ['Port', 'values'],
      Mast: [undefined, undefined],
    });
    const rows = await lastOf(own);
    expect(valuesOf([rows[0], rows[5]], 'Skipper', 'Port', 'Rig', 'Mast')).toEqual([
      ['Eider skipper 0x', 'Merewick', 'Eider rig 0x', null],
      ['Gull captain 0x', 'Merewick', null, 'Gull mast 0x'],
    ]);
    expect(rows[0].Source).not.toBe(rows[5].Source);
  });

  test('every row says whether it is a total, and miles never stand as kilometres', async () => {
    const file = await fromCsv('Port,Quay (km)\nA,1\nB,2\nTotal,3\n');
    await file.run('import', { files: [fileOf('more.csv', 'Name,Quay (mi)\nC,10\n')] });
    const [own, other] = [await file.ids('Quay (km)'), await file.ids('Quay (mi)')];
    await file.run('stack', {
      ...own,
      other: { project: file.project, ...other },
      columns: [{ column: other.column, into: own.column }],
    });
    expect(valuesOf(await lastOf(file), 'Quay (km)', 'Row kind').slice(2)).toEqual([
      ['3 km', 'total'],
      ['10 mi', 'data'],
    ]);
  });

  test('numbers under words become text, with a warning', async () => {
    const own = await opened(register(NOW));
    await own.run('import', { files: [fileOf('more.csv', 'Subject,Boats\nChile,many\nFiji,few\n')] });
    await stacked(own, own.project, fresh('library.sqlite'));
    expect(
      valuesOf(await lastOf(own), 'Boats')
        .flat()
        .slice(-3),
    ).toEqual(['12', 'many', 'few']);
    expect((await own.run('overview')).warnings).toContainEqual(expect.stringMatching(/stacks numbers and text/));
  });
});

describe('Context', () => {
  test('gives the title and the parts of the address, for later pages too', async () => {
    const now = await opened(register(NOW));
    let { dataset } = await now.ids('Boats');
    const offered = await now.run('contextParts', { dataset });
    for (const { part } of offered.filter(({ name }) => /title|part 1|year/.test(name)))
      ({ dataset } = await now.run('addContext', { dataset, part }));
    await now.add(register([['Aruba', '5', 'Caribbean']]));
    expect((await lastOf(now))[0]).toMatchObject({
      'Page title': 'Aruba | Fleets',
      'Address part 1': 'Caribbean',
      'Address: year': 2031,
    });
  });

  test("gives the heading over each row's table", async () => {
    const site = await opened(LANDINGS);
    await site.run('addContext', { dataset: (await site.ids('Fish')).dataset, part: { of: 'heading' } });
    const cod = (await lastOf(site)).filter(({ Fish }) => Fish === 'Cod');
    expect(valuesOf(cod, 'Heading').flat()).toEqual(['North quay', 'Old pier']);
  });
});

describe('groups and chosen rows', () => {
  test('sums are exact, leave out totals, and follow new pages', async () => {
    const site = await opened(LANDINGS.slice(0, 2));
    const [{ dataset, column: fish }, { column }] = [await site.ids('Fish'), await site.ids('Tonnes')];
    const measures = [{ take: 'count' }, { take: 'sum', column }, { take: 'median', column }];
    await site.run('group', { dataset, by: [{ column: fish }], measures, name: 'By fish' });
    await site.add({ '3.html': LANDINGS[2] });
    expect((await lastOf(site)).map(Object.values)).toEqual([
      ['Cod', 2, 0.3, 0.15],
      ['Hake', 3, 7, 2],
      ['Ling', 2, 10, 5],
    ]);
  });

  test('dates are grouped by year, within the filters', async () => {
    const site = await opened(LANDINGS);
    const [{ dataset, column }, fish] = [await site.ids('Day'), await site.ids('Fish')];
    const view = { filters: [{ column: fish.column, except: ['Ling'] }] };
    const grouping = { dataset, view, by: [{ column, period: 'year' }], measures: [{ take: 'count' }] };
    expect((await site.run('tryGroup', grouping)).rows).toEqual([
      [2030, 1],
      [2031, 4],
    ]);
    await expect(
      site.run('tryGroup', { ...grouping, measures: [{ take: 'sum', column: fish.column }] }),
    ).rejects.toThrow(/"Fish" is not one/);
  });

  test('a saved filter is not applied to a column whose unit has changed', async () => {
    const roads = (lengths, from) =>
      register(
        lengths.map((length, at) => [`Port ${from + at}`, length, `Sea ${at}`]),
        ['Road', 'Sea'],
      );
    const site = await opened(roads(['400 m', '800 m', '1200 m', '4 km'], 0));
    const { dataset, column } = await site.ids('Road (m)');
    await site.run('saveRows', { dataset, view: { filters: [{ column, from: 1000 }] }, name: 'Long' });
    await site.add(roads(['5 km', '6 km', '7 km'], 4));
    expect((await site.run('overview')).warnings).toContainEqual(
      expect.stringMatching(/made for numbers in m.*now holds numbers in km/),
    );
  });

  test('saved rows keep their sort and filter through a new page and a rename', async () => {
    const now = await opened(register(NOW));
    const { dataset, column } = await now.ids('Boats');
    const view = { sort: { column, descending: true }, filters: [{ column, from: 1000 }] };
    await now.run('saveRows', { dataset, view, name: 'Large' });
    await now.add(register([['Peru', '2,000', 'Pacific']]));
    await now.run('renameColumn', { dataset, column, name: 'Fleet' });
    expect(valuesOf(await lastOf(now), 'Fleet').flat()).toEqual([6000, 2000, 1650]);
    expect(tisp(['status', now.project]).stdout).toMatch(/Large.*3 rows/);
  });
});
