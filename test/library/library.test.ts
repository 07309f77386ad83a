import { copyFileSync, existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { commandsOf, engine, fresh, projectOf, query, table, tisp } from '../harness.ts';
import { BOAT_SITES, boatSite, CAFE, PORTS } from '../sites/library-sites.ts';

async function libraryOf(...projects) {
  const library = fresh('library.sqlite');
  const ask = (name, input = {}) => engine.run(name, { library, ...input });
  if (projects.length > 0) await ask('libraryAdd', { projects });
  const cells = async (words) => (await ask('search', { words })).answers.map(({ value }) => value);
  return { library, ask, cells };
}

let [cafe, boats, ask, cells, library] = [];
beforeAll(async () => {
  const notes = table('#Day | #Remark', 'Monday | Out of drinks by noon', 'Tuesday | A quiet day', 'Friday | Rain');
  cafe = await projectOf([CAFE]);
  boats = await Promise.all(BOAT_SITES.map((pages) => projectOf(pages)));
  ({ ask, cells, library } = await libraryOf(await projectOf([`<h2>Diary</h2>${notes}`]), cafe, ...boats));
});

describe('search', () => {
  test('ranks a table with the word in its title above one with it in a cell', async () => {
    const { tables } = await ask('search', { words: 'drinks' });
    expect(tables.map(({ title }) => title)).toEqual(['Hot and cold drinks · Corner cafe', 'Diary']);
  });

  test('ranks the table that has a row about a word above a wide one that mentions it once', async () => {
    const labels = Array.from({ length: 12 }, (_, at) => `Fact ${'abcdefghijkl'[at]}`);
    const pages = ['Auk', 'Brant', 'Coot', 'Diver'].flatMap((name) => boatSite(name, labels));
    const own = await libraryOf(await projectOf(pages.with(3, pages[3].replace('3x', 'mocha'))), cafe);
    const { tables } = await own.ask('search', { words: 'mocha' });
    expect(tables.map(({ project }) => project === cafe)).toEqual([true, false]);
  });

  test('gives the cell that a row and a column name, with its source', async () => {
    expect((await ask('search', { words: 'latte calories' })).answers).toMatchObject([
      { entity: 'Latte', attribute: 'Calories', value: '190', project: cafe, page: '1.html', row: 0 },
    ]);
    expect(await cells('Calories of an ICED LATTE')).toEqual(['130']);
    expect(await cells('mocha caffeine')).toEqual(['175']);
    expect(await cells('coot 2 port')).toEqual(['Gannet Bay']);
  });

  test('gives no cell for a question that the table does not answer', async () => {
    for (const words of ['soy latte calories', 'latte sugar', 'latte']) expect(await cells(words)).toEqual([]);
  });

  describe('takes no near miss for the cell', () => {
    let own;
    const answers = async (words) => (await own.ask('search', { words })).answers;
    beforeAll(async () => {
      const tables = {
        Fruit: ['#Fruit | #Vitamin A | #Vitamin C', 'Orange | | 53', 'Mango | 54 | 36'],
        Blood: ['#Type | #Donors', 'A+ | 350', 'B- | 20', 'O+ | 380'],
        'Largest cities': [
          '#Country | #City | #Population',
          'Japan | Tokyo | 37',
          'South Sudan | Juba | 1',
          'India | Delhi | 31',
        ],
        Fares: ['#From | #Leeds | #York', 'Leeds | 0 | 10', 'York | 11 | 0'],
      };
      const page = Object.entries(tables).map(([name, rows]) => `<h2>${name}</h2>${table(rows)}`);
      own = await libraryOf(await projectOf([`<h1>Facts</h1>${page.join('')}`]));
    });

    test('that is empty', async () =>
      expect([await own.cells('orange vitamin a'), await own.cells('mango vitamin a')]).toEqual([[], ['54']]));

    test('of another sign', async () => {
      expect([await own.cells('B+ donors'), await own.cells('b- donors')]).toEqual([[], ['20']]);
      expect((await own.ask('properties', { entity: 'B+' })).properties).toEqual([]);
    });

    test('of a longer name', async () => {
      expect(await answers('sudan population')).toMatchObject([{ entity: 'South Sudan', exact: false }]);
      expect(await answers('tokyo population')).toMatchObject([{ value: '37', exact: true }]);
    });

    test('of a row that is about something else', async () => {
      expect((await answers('japan population'))[0].qualifier).toContain('City: Tokyo');
    });

    test('in the other direction', async () =>
      expect([await own.cells('leeds to york'), await own.cells('york to leeds')]).toEqual([['10'], ['11']]));
  });

  test('previews the rows that match, and groups similar tables', async () => {
    const [{ preview }] = (await ask('search', { words: 'espresso' })).tables;
    expect(preview.rows.filter(({ matched }) => matched.length > 0).map((row) => row.cells[1])).toEqual(['Espresso']);
    const { tables } = await ask('search', { words: 'hull rig' });
    expect(
      tables
        .flatMap((one) => [one, ...one.similar])
        .map(({ project }) => project)
        .sort(),
    ).toEqual(boats.toSorted());
    expect(tables.length).toBeLessThan(3);
  });

  test.each([
    '"latte',
    'latte*',
    '(latte) OR NOT',
    'body:latte',
    "latte'; DROP TABLE parts; --",
    'NEAR(latte, ^2)',
    '-latte +\0',
  ])('takes %j as words', async (words) =>
    expect((await ask('search', { words })).tables[0].dataset).toBe('Hot and cold drinks'),
  );

  test('says so when there are no words, no matches, or too many words', async () => {
    expect((await ask('search', { words: '"" * ()' })).note).toMatch(/no words/);
    expect((await ask('search', { words: 'zeppelin' })).note).toMatch(/No table/);
    const words = Array.from({ length: 40 }, (_, at) => `w${at}`).join(' ');
    await expect(ask('search', { words })).rejects.toThrow('up to 32');
  });
});

describe('statistics', () => {
  test('complete a schema, with conditional probabilities', async () => {
    const { suggestions, note } = await ask('suggest', { attributes: ['HULL:'] });
    expect(Object.fromEntries(suggestions.map((one) => [one.attribute, one.probability]))).toEqual({
      port: 1,
      rig: 1,
      captain: 0.5,
      engine: 0.5,
      skipper: 0.5,
    });
    expect(note).toMatch(/little to go on.*4 schemas/);
  });

  test('count a site once for each schema', async () => {
    const copy = fresh('copy.tisp');
    copyFileSync(boats[0], copy);
    expect((await (await libraryOf(boats[0], copy, boats[1])).ask('library')).schemas).toBe(2);
  });

  test('find synonyms', async () => {
    expect((await ask('synonyms', { context: ['hull'] })).pairs).toMatchObject([{ a: 'captain', b: 'skipper' }]);
  });

  test('say when there is too little to go on', async () => {
    expect(await ask('suggest', { attributes: ['drink'] })).toMatchObject({
      suggestions: [],
      note: expect.stringMatching(/too little to go on/),
    });
  });

  test('give the values of an attribute and the properties of an entity', async () => {
    expect((await ask('values', { attribute: 'port' })).values).toEqual(
      PORTS.map((value) => ({ value, sites: 4, count: 4 })),
    );
    const { properties } = await ask('properties', { entity: 'mocha' });
    expect(properties.map(({ attribute, value }) => `${attribute} ${value}`)).toContain('Calories 360');
  });

  test("suggest the names that other sites have for a project's columns", async () => {
    const project = await projectOf(boatSite('Eider', ['Hull', 'Rig', 'Harbour', 'Skipper']));
    const { ids } = commandsOf(project);
    expect((await ask('columnNames', { project, ...(await ids('Harbour')) })).same[0]).toMatchObject({
      name: 'Port',
      because: 'values',
    });
    const { matches } = await ask('sameColumns', { project });
    expect(matches.map(({ column, same }) => `${column} ${same[0].name}`)).toEqual(['Harbour Port', 'Skipper Captain']);
  });

  test('name the column that a new label stands in for', async () => {
    const { project, add } = commandsOf(await projectOf(boatSite('Fulmar', ['Hull', 'Rig', 'Port', 'Skipper'])));
    await add({ 'new.html': boatSite('Gull', ['Captain', 'Hull', 'Rig', 'Port'])[0] });
    expect(await ask('sameLabels', { project })).toMatchObject([{ label: 'Captain', name: 'Skipper' }]);
  });
});

describe('the index', () => {
  test('follows decisions and new pages, and holds nothing that waits for review', async () => {
    const { project, run, ids, add } = commandsOf(await projectOf(BOAT_SITES[0]));
    const own = await libraryOf(project);
    await run('renameColumn', { ...(await ids('Port')), name: 'Berth' });
    expect(await own.cells('auk 1 berth')).toEqual(['Skarvoy']);
    await add({ 'new.html': boatSite('Heron', ['Hull', 'Rig', 'Port', 'Skipper', 'Flag'])[0] });
    expect([await own.cells('heron 0 berth'), await own.cells('heron 0 flag')]).toEqual([['Merewick'], []]);
    await run('approve', { ids: 'all' });
    expect(await own.cells('heron 0 flag')).toEqual(['Heron flag 0x']);
  });

  test('warns of a project that has moved, until it is added from its new place', async () => {
    const [project, moved] = [await projectOf([CAFE]), fresh('moved.tisp')];
    const own = await libraryOf(project);
    renameSync(project, moved);
    expect(await own.ask('search', { words: 'mocha price' })).toMatchObject({
      answers: [{ value: '$4.45' }],
      warnings: [expect.stringContaining('has been moved or deleted')],
    });
    expect(await own.ask('libraryAdd', { projects: [moved] })).toMatchObject({
      projects: [{ path: moved }],
      warnings: [],
    });
  });

  test('is made again on request, and when another release wrote it', async () => {
    const own = await libraryOf(cafe);
    await query(own.library, 'DELETE FROM part_terms');
    expect(await own.cells('latte calories')).toEqual([]);
    await own.ask('libraryRebuild');
    expect(await own.cells('latte calories')).toEqual(['190']);
    for (const sql of ['DROP TABLE parts', 'PRAGMA user_version = 99']) await query(own.library, sql);
    expect(await own.cells('latte calories')).toEqual(['190']);
  });

  test('keeps out a project that was removed, though the window opens it again', async () => {
    const own = await libraryOf(cafe, boats[0]);
    await own.ask('libraryRemove', { projects: [cafe] });
    await own.ask('libraryTrack', { projects: [cafe] });
    expect((await own.ask('search', { words: 'latte' })).tables).toEqual([]);
  });

  test('is never written over another file', async () => {
    const notes = fresh('notes.txt');
    writeFileSync(notes, 'Some notes of mine. '.repeat(20));
    for (const other of [cafe, notes]) {
      const before = readFileSync(other);
      await expect(engine.run('libraryAdd', { library: other, projects: [boats[0]] })).rejects.toThrow(
        'not a TISP library',
      );
      expect(readFileSync(other).equals(before)).toBe(true);
    }
  });
});

describe('the command line', () => {
  test.each([
    ['search latte calories', 'answers', 'Calories: 190'],
    ['suggest hull rig', 'suggestions', 'port'],
    ['synonyms', 'pairs', 'skipper'],
    ['values port', 'values', 'Skarvoy'],
    ['properties flat white', 'properties', '$4.10'],
  ])('tisp %s', async (line, list, shown) => {
    const run = (file, ...flags) => tisp([...line.split(' '), '--library', file, ...flags]);
    expect(run(library)).toMatchObject({ status: 0, stdout: expect.stringContaining(shown) });
    expect(JSON.parse(run(library, '--json').stdout)[list]).not.toEqual([]);
    const empty = fresh('none.sqlite');
    expect(run(empty)).toMatchObject({ status: 0, stderr: expect.stringContaining('The library is empty') });
    expect(existsSync(empty)).toBe(false);
  });

  test('a file that is no project does not keep the others out', () => {
    const { status, stdout, stderr } = tisp(['library', 'add', 'absent.tisp', cafe, '--json'], {
      env: { ...process.env, TISP_HOME: fresh('home') },
    });
    expect([status, JSON.parse(stdout).projects.map(({ path }) => path)]).toEqual([1, [cafe]]);
    expect(stderr).toContain('absent.tisp');
  });
});
