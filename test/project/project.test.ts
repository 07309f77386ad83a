import { copyFileSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import {
  column,
  datasetsOf,
  engine,
  exported,
  folder,
  fresh,
  projectOf,
  query,
  SAMPLE,
  SAMPLE_LATER,
  streamed,
  table,
} from '../harness.ts';

const boat = (name, ...more) => table(`Boat | ${name}`, `Hull | ${name} oak`, more, `Berths | ${name.length}`);
const crew = (name, ...more) =>
  table(
    `#Role | #Hands${more.map((label) => ` | #${label}`).join('')}`,
    ...['deck', 'galley'].map((role) => [`${name} ${role} | 2`, ...more.map(() => 'yes')].join('|')),
  );
const FIRST = ['Tern', 'Skua', 'Auk'].map((name) => boat(name));

const add = (project, files) => engine.run('add', { project, sources: [folder(files)] });
const adjustments = async (project) =>
  (await engine.run('adjustments', { project })).map(
    ({ kind, label, status, pages }) => `${kind} ${label} ${status} ${pages}`,
  );
async function decide(action, project, kind, label) {
  const { id } = (await engine.run('adjustments', { project })).find(
    (one) => one.kind === kind && (!label || one.label === label),
  );
  return engine.run(action, { project, ids: [id] });
}

describe('the first import', () => {
  test('is version 1, with nothing to review however the pages vary', async () => {
    const project = await projectOf([...FIRST, boat('Puffin', 'Heater | diesel') + crew('Puffin')]);
    expect(await engine.run('status', { project })).toMatchObject({ pages: 4, version: 1, pending: 0, waiting: 0 });
    expect(column(await exported(project), 'Heater')).toEqual([null, null, null, 'diesel']);
  });

  test('folds in what only pages outside its sample show', async () => {
    const many = Array.from(
      { length: 150 },
      (_, n) => boat(`Boat ${n}`, n % 30 === 0 && `Extra ${n} | yes`) + (n % 50 === 1 ? crew(`Boat ${n}`) : ''),
    );
    const project = await projectOf(many);
    const datasets = await exported(project);
    expect(await adjustments(project)).toEqual([]);
    expect([0, 30, 60, 90, 120].map((n) => column(datasets, `Extra ${n}`).indexOf('yes'))).toEqual([
      0, 30, 60, 90, 120,
    ]);
    expect(column(datasets, 'Role')).toHaveLength(6);
  });

  test('puts columns that are hardly ever filled after the others', async () => {
    const many = Array.from({ length: 30 }, (_, n) => boat(`Boat ${n}`, n === 7 && 'Heater | diesel'));
    expect(Object.keys((await datasetsOf(many)).Records[0])).toEqual(['Page', 'Boat', 'Hull', 'Berths', 'Heater']);
  });

  test('with --learn-from, the other pages are a later batch', async () => {
    const project = await projectOf(
      ['a', 'b', 'c', 'd', 'e'].map((name) => boat(name, `Only ${name} | yes`)),
      { learnFrom: 2 },
    );
    expect((await adjustments(project)).filter((line) => line.startsWith('label-added'))).toHaveLength(3);
  });

  test('sorts pages into kinds, each with its own datasets', async () => {
    const listing = (n) => table('#Boat | #Harbour', `Tern ${n} | Holm ${n}`, `Skua ${n} | Ness ${n}`);
    const datasets = await datasetsOf([...FIRST, boat('Gull'), listing(1), listing(2), '<h1>Not found</h1>']);
    expect(
      Object.values(datasets)
        .map((rows) => rows.map(({ Page }) => Page[0]).join(''))
        .sort(),
    ).toEqual(['1234', '5566']);
  });
});

describe('a later batch', () => {
  test('proposes a new label once, and holds back its values and no others', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': boat('Gull', 'Heater | diesel'), '5.html': boat('Loon', 'Heater | coal') });
    await add(project, { '6.html': boat('Shag', 'Heater | gas') });
    expect(await adjustments(project)).toEqual(['label-added Heater pending 3']);
    const waiting = await exported(project);
    expect([column(waiting, 'Heater'), column(waiting, 'Berths')]).toEqual([undefined, [4, 4, 3, 4, 4, 4]]);
    expect((await engine.run('export', { project })).waiting).toBe(3);
    expect(column(await exported(project, { includePending: true }), 'Heater')).toEqual([
      null,
      null,
      null,
      'diesel',
      'coal',
      'gas',
    ]);

    await engine.run('approve', { project, ids: 'all' });
    expect(Object.keys((await exported(project)).Records[0])).toEqual(['Page', 'Boat', 'Hull', 'Berths', 'Heater']);
  });

  test('proposes that a missing label is optional, and shifts nothing', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': table('Boat | Gull', 'Berths | 9') });
    expect(await adjustments(project)).toEqual(['label-optional Hull pending 1']);
    expect((await exported(project)).Records[3]).toEqual({ Page: '4.html', Boat: 'Gull', Hull: null, Berths: 9 });
  });

  test('proposes a new path for a table that has moved, even on a redesigned page', async () => {
    const dressed = (html, prefix) =>
      Array.from({ length: 30 }, (_, n) => `<i class="${prefix}${'x'.repeat(n)}"></i>`).join('') + html;
    const project = await projectOf(FIRST.map((html) => dressed(html, 'old')));
    await add(project, { '4.html': dressed(`<main>${boat('Gull')}</main>`, 'new') });
    expect(await adjustments(project)).toEqual(['new-path Boat, Hull pending 1']);
    expect(column(await exported(project), 'Boat')).toEqual(['Tern', 'Skua', 'Auk', null]);
    await engine.run('approve', { project, ids: 'all' });
    expect(column(await exported(project), 'Boat')).toEqual(['Tern', 'Skua', 'Auk', 'Gull']);
    expect((await engine.run('patterns', { project })).patterns[0].paths).toEqual([
      '/html/body/table[1]',
      '/html/body/main[1]/table[1]',
    ]);
  });

  test('holds a new label in a new table until both are approved', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': boat('Gull') + crew('Gull') });
    await add(project, { '5.html': boat('Loon') + crew('Loon', 'Paid') });
    expect(await adjustments(project)).toEqual(['new-table Role, Hands pending 2', 'label-added Paid pending 1']);
    await decide('approve', project, 'label-added');
    expect(column(await exported(project), 'Paid')).toBeUndefined();
    await decide('approve', project, 'new-table');
    expect(column(await exported(project), 'Paid')).toEqual([null, null, 'yes', 'yes']);
  });

  test('pairs a table saved earlier with its first sibling, and reads the earlier page again', async () => {
    const tides = (high, low) => table('High water | Low water', `${high} | ${low}`);
    const project = await projectOf(FIRST.map((html) => html + tides('06:10', '12:20')));
    expect((await engine.run('patterns', { project })).setAside).toEqual([
      expect.objectContaining({ pages: 3, reason: expect.stringMatching(/same text/) }),
    ]);
    await add(project, { '4.html': boat('Gull') + tides('07:00', '13:10') });
    expect(await adjustments(project)).toEqual(['new-table High water, Low water pending 4']);
    await engine.run('approve', { project, ids: 'all' });
    expect(column(await exported(project), 'High water')).toEqual(['06:10', '06:10', '06:10', '07:00']);
  });

  test('never gives a column a new name, even when a later label is the same', async () => {
    const page = (name, ...more) => table('#2>Hull', `#Boat | ${name}`, `#Length | ${name.length}`, more);
    const project = await projectOf([page('Tern'), page('Auk')], { automatic: true });
    await add(project, { '3.html': page('Puffin', '#2>Mast', '#Length | 20') });
    expect(Object.keys(Object.values(await exported(project))[0][0])).toEqual([
      'Page',
      'Boat',
      'Length',
      'Mast: Length',
    ]);
  });

  test('does not put a second record into the row of a page', async () => {
    const engineOf = (...rows) => table('#Engine | #Power', rows);
    const project = await projectOf(FIRST.map((html, n) => html + engineOf(`E${n} | ${n}`)));
    await add(project, { '4.html': boat('Gull') + engineOf('port | 7', 'starboard | 8') });
    expect(await adjustments(project)).toEqual(['rows-repeat Engine, Power pending 1']);
    expect(column(await exported(project), 'Power')).toEqual([0, 1, 2, null]);
    await engine.run('approve', { project, ids: 'all' });
    expect((await exported(project))['Engine, Power'].map(({ Power }) => Power)).toEqual([0, 1, 2, 7, 8]);
  });
});

describe('a renamed label', () => {
  const renamed = (name) => table(`Boat | ${name}`, `Planking | ${name} pine`, 'Berths | 2');

  test('is never approved automatically, and is two columns until a person approves it', async () => {
    const project = await projectOf(FIRST, { automatic: true });
    await add(project, { '4.html': renamed('Gull') });
    expect(await adjustments(project)).toEqual([
      'label-added Planking approved 1',
      'label-optional Hull approved 1',
      'label-renamed Planking pending 1',
    ]);
    expect((await exported(project, { includePending: true })).Records[3]).toMatchObject({
      Hull: null,
      Planking: 'Gull pine',
    });
    await decide('approve', project, 'label-renamed');
    expect((await exported(project)).Records[3]).toEqual({
      Page: '4.html',
      Boat: 'Gull',
      Hull: 'Gull pine',
      Berths: 2,
    });
  });

  test('settles its added and its missing label, and loses nothing if a page later has both', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': renamed('Gull') });
    expect((await decide('approve', project, 'label-renamed')).pending).toBe(0);
    await add(project, { '5.html': boat('Loon', 'Planking | larch') });
    expect((await exported(project)).Records[4]).toMatchObject({ Hull: 'Loon oak', Planking: 'larch' });
    expect((await engine.run('export', { project })).warnings).toEqual([
      expect.stringMatching(/rows that have both: "Planking"/),
    ]);
  });

  test('is not proposed when a page of the batch has both labels', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': renamed('Gull'), '5.html': boat('Loon', 'Planking | larch') });
    expect((await adjustments(project)).sort()).toEqual([
      'label-added Planking pending 2',
      'label-optional Hull pending 1',
    ]);
  });
});

describe('decisions', () => {
  test('a rejected proposal does not come back, and its values wait for nothing', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': boat('Gull', 'Heater | diesel') + crew('Gull') });
    await engine.run('reject', { project, ids: 'all' });
    await add(project, { '5.html': boat('Loon', 'Heater | coal') + crew('Loon') });
    expect(await adjustments(project)).toEqual(['new-table Role, Hands rejected 2', 'label-added Heater rejected 2']);
    expect(await engine.run('status', { project })).toMatchObject({ pending: 0, waiting: 0 });
    expect(Object.values(await exported(project, { includePending: true })).map(([row]) => Object.keys(row))).toEqual([
      ['Page', 'Boat', 'Hull', 'Berths'],
    ]);
  });

  test('a revert is exact, puts adjustments back to pending, adds to the history, and can itself be reverted', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': boat('Gull', 'Heater | diesel') + crew('Gull') });
    const before = await exported(project);
    await decide('approve', project, 'label-added');
    await decide('reject', project, 'new-table');
    const after = await exported(project);
    expect(after).not.toEqual(before);

    expect(await engine.run('revert', { project, version: 1 })).toMatchObject({ version: 4, pending: 2 });
    expect(await exported(project)).toEqual(before);
    await engine.run('revert', { project, version: 3 });
    expect(await exported(project)).toEqual(after);
    expect((await engine.run('history', { project })).map(({ version }) => version)).toEqual([1, 2, 3, 4, 5]);
  });

  test('an unknown id or version changes nothing', async () => {
    const project = await projectOf(FIRST);
    await add(project, { '4.html': boat('Gull', 'Heater | diesel') });
    await expect(engine.run('approve', { project, ids: [1, 7] })).rejects.toThrow('There is no adjustment 7');
    await expect(engine.run('revert', { project, version: 2 })).rejects.toThrow('There is no version 2');
    expect(await engine.run('status', { project })).toMatchObject({ version: 1, pending: 1 });
  });
});

describe('page identity', () => {
  const at = (url, html) => `<link rel="canonical" href="https://example.org/${url}">${html}`;

  test('a page that comes again is a new capture: results show the latest, and none is lost', async () => {
    const source = folder(FIRST);
    const project = fresh('boats.tisp');
    await engine.run('new', { project, sources: [source] });
    writeFileSync(join(source, '2.html'), boat('Skua II'));
    const reads = [];
    const { imported } = await engine.run(
      'add',
      { project, sources: [source] },
      { onProgress: ({ stage, total }) => stage === 'reading' && reads.push(total) },
    );
    expect(imported).toMatchObject({ added: 0, changed: 1, unchanged: 2 });
    expect(new Set(reads)).toEqual(new Set([1]));
    expect(column(await exported(project), 'Boat')).toEqual(['Tern', 'Skua II', 'Auk']);
    expect(
      await query(project, 'SELECT (SELECT count(*) FROM captures) AS captures, count(*) AS contents FROM contents'),
    ).toEqual([{ captures: 6, contents: 4 }]);
  });

  test('two folders that each hold 1.html hold two pages, named by their folders', async () => {
    const [north, south] = [
      folder([boat('Tern'), boat('Auk')], fresh('north')),
      folder([boat('Skua')], fresh('south')),
    ];
    const project = fresh('boats.tisp');
    await engine.run('new', { project, sources: [north] });
    await engine.run('add', { project, sources: [south] });
    expect(column(await exported(project), 'Page')).toEqual(['2.html', 'north/1.html', 'south/1.html']);
  });

  test('a URL identifies a page under any file name', async () => {
    const project = await projectOf([
      at('tern', boat('Tern')),
      `<!-- saved from url=(0024)https://example.org/skua -->${boat('Skua')}`,
    ]);
    const { imported } = await add(project, {
      'a.html': at('tern', boat('Tern II')),
      'b.html': at('skua', boat('Skua II')),
    });
    expect(imported.replaced).toEqual([
      { earlier: '1.html', later: 'a.html' },
      { earlier: '2.html', later: 'b.html' },
    ]);
    expect(column(await exported(project), 'Boat')).toEqual(['Tern II', 'Skua II']);
  });

  test('a URL that pages share identifies none of them, in one batch or one at a time', async () => {
    const together = await projectOf(FIRST.map((html) => at('boats', html)));
    await add(together, { '4.html': at('boats', boat('Gull')) });
    expect(column(await exported(together), 'Boat')).toHaveLength(4);

    const based = (name) =>
      `<base href="https://example.org/"><title>${name}</title>${table(`#Boat | ${name}`, '#Berths | 2')}`;
    const apart = await projectOf({ 'tern.html': based('Tern') });
    await add(apart, { 'skua.html': based('Skua') });
    await add(apart, { 'auk.html': based('Auk') });
    expect(column(await exported(apart), 'Boat')).toEqual(['Auk', 'Skua', 'Tern']);
  });

  test('a capture that cannot be read does not replace one that could', async () => {
    const source = folder(FIRST);
    const project = fresh('boats.tisp');
    await engine.run('new', { project, sources: [source] });
    writeFileSync(join(source, '1.html'), '<div>'.repeat(5000));
    expect((await engine.run('add', { project, sources: [source] })).imported.skipped).toHaveLength(1);
    expect(column(await exported(project), 'Boat')).toEqual(['Tern', 'Skua', 'Auk']);
  });
});

describe('the project file', () => {
  test('is one file that works without its sources, wherever it is moved', async () => {
    const source = folder(FIRST);
    const project = fresh('boats.tisp');
    await engine.run('new', { project, sources: [source] });
    rmSync(source, { recursive: true });
    expect(readdirSync(dirname(project))).toEqual(['boats.tisp']);
    const moved = fresh('moved.tisp');
    copyFileSync(project, moved);
    expect(column(await exported(moved), 'Boat')).toEqual(['Tern', 'Skua', 'Auk']);
    expect(await query(moved, 'SELECT * FROM pragma_application_id, pragma_user_version')).toEqual([
      { application_id: 0x54495350, user_version: 9 },
    ]);
    expect(await query(moved, 'PRAGMA foreign_key_check')).toEqual([]);
  });

  test('can start empty', async () => {
    const project = fresh('boats.tisp');
    await engine.run('new', { project });
    expect(await engine.run('status', { project })).toMatchObject({ pages: 0, version: 0 });
    expect(await add(project, FIRST)).toMatchObject({ version: 1, pending: 0 });
  });

  test('is as it was after a cancelled import, and is not left behind by a cancelled start', async () => {
    const project = await projectOf(FIRST);
    const before = readFileSync(project);
    const cancelling = () => {
      const controller = new AbortController();
      return { signal: controller.signal, onProgress: ({ stage }) => stage === 'reading' && controller.abort() };
    };
    await expect(engine.run('add', { project, sources: [SAMPLE] }, cancelling())).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(readFileSync(project).equals(before)).toBe(true);
    const other = fresh('other.tisp');
    await expect(engine.run('new', { project: other, sources: [SAMPLE] }, cancelling())).rejects.toMatchObject({
      code: 'cancelled',
    });
    expect(existsSync(other)).toBe(false);
  });
});

describe('a patterns file', () => {
  test('reads a lone page as its siblings were read, with the decisions made on them', async () => {
    const rightLabelled = (name, ...more) => table(`${name} | Boat`, `${name} oak | Hull`, more);
    const project = await projectOf(['Tern', 'Skua'].map((name) => rightLabelled(name)));
    await add(project, { '3.html': rightLabelled('Auk', 'diesel | Heater') });
    await engine.run('reject', { project, ids: 'all' });
    const patterns = fresh('patterns.json');
    await engine.run('exportPatterns', { project, output: patterns });
    expect(await datasetsOf([rightLabelled('Gull', 'coal | Heater', 'red | Sail')], { patterns })).toEqual({
      Records: [{ Page: '1.html', Boat: 'Gull', Hull: 'Gull oak', Sail: 'red' }],
    });
  });

  test.each([
    ['{', /is not a patterns file/],
    ['{"name":"tisp"}', /is not a patterns file/],
    ['{"format":"tisp-patterns","version":4}', /newer version/],
    ['{"format":"tisp-patterns","version":1,"model":{}}', /damaged at model.thresholds/],
  ])('%s is refused', async (content, message) => {
    const patterns = fresh('patterns.json');
    writeFileSync(patterns, content);
    await expect(datasetsOf(FIRST, { patterns })).rejects.toThrow(message);
  });
});

describe('the sample site', () => {
  test('gives the facts of its pages', async () => {
    const { text } = await streamed('extract', { sources: [SAMPLE], format: 'jsonl' });
    const rows = text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ Page }) => Page === 'gannet-rock.html');
    expect(rows[0]).toMatchObject({
      ...{
        _dataset: 'Northmere Light Register',
        Subject: 'Gannet Rock',
        'Register number': '0042',
        Longitude: -0.8123,
        'First lit': '1871-06-14',
      },
      ...{
        'Tower height (m)': 37.7,
        Daymark: 'White tower, red band\nCopper dome',
        'Access: Nearest harbour': 'Tangwater Quay',
      },
      ...{
        'Intensity (cd)': 1250000,
        'Lens type': 'Revolving dioptric',
        _links: { Chart: ['https://lights.example.org/charts/111'] },
      },
    });
    expect(rows.slice(1).map(({ _dataset }) => _dataset)).toEqual([
      ...Array(3).fill('Sectors'),
      ...Array(4).fill('Inspections'),
      ...Array(3).fill('Visitors'),
    ]);
    expect(rows[4]).toMatchObject({ Date: '2018-04-17', 'Cost (£)': 6310 });
    expect(rows[7]).toMatchObject({ 'Row kind': 'total', 'Cost (£)': 11435 });
  });

  test('has a later batch that causes each kind of adjustment', async () => {
    const project = fresh('lights.tisp');
    await engine.run('new', { project, sources: [SAMPLE] });
    expect((await engine.run('add', { project, sources: [SAMPLE_LATER] })).imported).toMatchObject({
      added: 11,
      changed: 1,
    });
    expect((await adjustments(project)).map((line) => line.replace(' pending', '')).sort()).toEqual([
      'label-added Contractor 1',
      'label-added Heritage listing 1',
      'label-added Light pattern 2',
      'label-optional Character 2',
      'label-optional Construction approved 1',
      'label-renamed Light pattern 2',
      expect.stringMatching(/^new-page-kind .* 2$/),
      'new-path Inspections 1',
      'new-path Visitors 1',
      'new-table Radio aids 1',
      'rows-repeat Optic 1',
    ]);
  });
});
