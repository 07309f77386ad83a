import { appendFileSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { Engine } from '../../src-engine/index.ts';
import {
  column,
  commandsOf,
  engine,
  exported,
  folder,
  fresh,
  projectOf,
  SAMPLE,
  SAMPLE_LATER,
  table,
} from '../harness.ts';

const boat = (n, ...rows) => `<h1>Boat ${n}</h1>${table(`Port: | Quay ${n}`, ...rows, `Crew: | ${n}`)}`;
const BOATS = [1, 2, 3, 4].map((n) => boat(n, `Hull: | Oak ${n}`, `Rig: | Gaff ${n}`));

async function boats(later) {
  const commands = commandsOf(await projectOf(BOATS));
  await commands.add(later);
  const idOf = async (words) => (await commands.run('adjustments')).find(({ summary }) => summary.includes(words)).id;
  return { ...commands, idOf };
}

test('the queue groups adjustments by the pages that show them, most pages first', async () => {
  const usual = ['Hull: | Elm', 'Rig: | Lug'];
  const { run } = await boats({
    'a.html': boat(5, ...usual, 'Mast: | 1', 'Keel: | 2', 'Sail: | 3'),
    'b.html': boat(6, 'Rig: | Lug', 'Flag: | Red'),
    'c.html': boat(7, 'Rig: | Lug', 'Flag: | Blue'),
  });
  expect((await run('queue')).map(({ title, adjustments }) => [title, adjustments.length])).toEqual([
    ['2 pages add a field and lack a field', 2],
    ['One page adds 3 fields', 3],
  ]);
});

test('an adjustment has its pattern before and after, its values, and a page of each sort', async () => {
  const { run, idOf } = await boats({ 'a.html': boat(5, 'Hull: | Elm', 'Rig: | Lug', 'Mast: | Pine') });
  const { patterns, samples, fits, differs } = await run('adjustment', { id: await idOf('Mast') });
  const names = ({ blocks }) => blocks[0].labels.map(({ name }) => name).join();
  expect([names(patterns[0].before), names(patterns[0].after)]).toEqual([
    'Port,Hull,Rig,Crew',
    'Port,Hull,Rig,Mast,Crew',
  ]);
  expect(samples).toEqual([{ page: 'a.html', label: 'Mast', value: 'Pine' }]);
  expect([fits.name, differs.name]).toEqual(['1.html', 'a.html']);
  expect((await run('page', differs)).html).toContain('data-tisp="value">Pine');
});

describe('"same as column"', () => {
  test('is one decision that fills the column, on later pages too', async () => {
    const { project, run, add, idOf } = await boats({ 'a.html': boat(5, 'Rig: | Lug', 'Planking: | Elm') });
    const id = await idOf('Planking');
    const [likeliest] = (await run('adjustment', { id })).sameAs;
    expect(likeliest).toMatchObject({ name: 'Hull', missingHere: true });
    expect(await run('sameAs', { id, column: likeliest.column })).toMatchObject({ version: 2, pending: 0 });
    expect((await add({ 'b.html': boat(6, 'Rig: | Lug', 'Planking: | Ash') })).pending).toBe(0);
    expect(column(await exported(project), 'Hull').slice(4)).toEqual(['Elm', 'Ash']);
    expect(column(await exported(project), 'Planking')).toBeUndefined();
    expect(await run('revert', { version: 1 })).toMatchObject({ pending: 2 });
  });

  test('rejects a rename that was proposed to another column', async () => {
    const { run, idOf } = await boats({ 'a.html': boat(5, 'Sails: | Lug', 'Rig: | Lug') });
    const id = await idOf('may be a new name');
    const { column: rig } = (await run('adjustment', { id })).sameAs.find(({ name }) => name === 'Rig');
    expect((await run('sameAs', { id, column: rig })).changed).toContainEqual(
      expect.objectContaining({ id, status: 'rejected' }),
    );
    await expect(run('sameAs', { id: await idOf('is missing'), column: rig })).rejects.toThrow(/Only a new column/);
  });

  describe('and the verdicts that follow it', () => {
    async function renamed(same) {
      const site = await boats({ 'a.html': boat(5, 'Planking: | Elm', 'Rig: | Lug') });
      const [rename, label] = [await site.idOf('may be a new name'), await site.idOf('New column')];
      const { column: id } = (await site.run('adjustment', { id: label })).sameAs.find(({ name }) => name === same);
      await site.run('sameAs', { id: label, column: id });
      /** The column that has the value, and what the log says of the rename and the label. */
      async function state() {
        const row = Object.values(await exported(site.project))[0].at(-1);
        const log = await site.run('adjustments');
        const statuses = [rename, label].map((own) => log.find((one) => one.id === own).status);
        return [Object.keys(row).find((name) => row[name] === 'Elm'), ...statuses];
      }
      return { ...site, rename, label, state };
    }

    test('rejecting the rename parts the columns, and approving it joins them again', async () => {
      const { run, rename, state } = await renamed('Hull');
      await run('reject', { ids: [rename] });
      expect(await state()).toEqual(['Planking', 'rejected', 'approved']);
      await run('approve', { ids: [rename] });
      expect(await state()).toEqual(['Hull', 'approved', 'approved']);
      await run('undo');
      expect(await state()).toEqual(['Planking', 'rejected', 'approved']);
    });

    test('approving the rename that it had rejected moves the values there', async () => {
      const { run, rename, state } = await renamed('Port');
      await run('approve', { ids: [rename] });
      expect(await state()).toEqual(['Hull', 'approved', 'approved']);
    });

    test('a label that is rejected and then approved is the new column that the log calls it', async () => {
      const { run, label, state } = await renamed('Hull');
      await run('reject', { ids: [label] });
      expect(await state()).toEqual([undefined, 'rejected', 'rejected']);
      await run('approve', { ids: [label] });
      expect(await state()).toEqual(['Planking', 'rejected', 'approved']);
    });

    test('a split and a merge in the grid settle the rename', async () => {
      const { run, ids, state } = await renamed('Hull');
      await run('splitColumn', await ids('Hull'));
      expect(await state()).toEqual(['Planking', 'rejected', 'approved']);
      await run('mergeColumns', { columns: [(await ids('Planking')).column], into: (await ids('Hull')).column });
      expect(await state()).toEqual(['Hull', 'approved', 'approved']);
    });
  });
});

test.each([
  ['a person', false, []],
  ['itself', true, ['Refits']],
])('a rare table that is approved by %s is minor only if nobody chose it', async (_, automatic, minor) => {
  const pages = Array.from({ length: 30 }, (__, n) => boat(n, `Hull: | Oak ${n}`));
  const { run, add } = commandsOf(await projectOf(pages, { automatic }));
  await add({
    'a.html': `${boat(31, 'Hull: | Elm')}<h2>Refits</h2>${table('#Yard | #Year', 'Maw | 2030', 'Skar | 2031')}`,
  });
  await run('approve', { ids: 'all' });
  const written = await run('export', { output: fresh('out.xlsx') });
  expect([written.minor, written.datasets.length]).toEqual([minor, 2 - minor.length]);
});

test('a label that another table has already is not called a new column', async () => {
  const page = (n, ...more) => BOATS[n] + table(`Maker: | Yard ${n}`, `Built: | 190${n}`, more);
  const { run, add } = commandsOf(await projectOf([0, 1, 2].map((n) => page(n))));
  await add({ 'a.html': page(3, 'Rig: | Lug').replace(/<tr><td>Rig:.*?<\/tr>/, '') });
  expect((await run('adjustments')).map(({ summary }) => summary)).toContainEqual(
    expect.stringMatching(/^Column "Rig" is now in the table .* too/),
  );
});

test('the log says who decided, and its text stays text in a spreadsheet', async () => {
  const { run, add } = await boats({ '=a.html': boat(5, 'Hull: | Elm', 'Rig: | Lug', 'Mast: | Pine') });
  await run('setAutomatic', { automatic: true });
  await add({ 'b.html': boat(6, 'Hull: | Elm', 'Rig: | Lug', 'Keel: | Iron') });
  await run('reject', { ids: 'all' });
  const output = fresh('log.csv');
  await run('exportLog', { output });
  expect(parse(readFileSync(output), { columns: true, bom: true })).toMatchObject([
    {
      Adjustment: 'New column "Mast"',
      Example: "'=a.html",
      Status: 'rejected',
      By: 'person',
      Decided: expect.stringMatching(/^20/),
    },
    { Adjustment: 'New column "Keel"', Status: 'approved', By: 'automatic' },
  ]);
});

test('any two versions can be compared, in either order', async () => {
  const { run, ids } = await boats({ 'a.html': boat(5, 'Hull: | Elm', 'Rig: | Lug', 'Mast: | Pine') });
  await run('approve', { ids: 'all' });
  await run('renameColumn', { ...(await ids('Rig')), name: 'Sails' });
  await run('revert', { version: 1 });
  const compare = async (from, to) => {
    const { made, takenBack, patterns } = await run('compare', { from, to });
    const sizes = patterns.map(({ before, after }) => [before, after].map(({ blocks }) => blocks[0].labels.length));
    return [made.map(({ version }) => version), takenBack.map(({ version }) => version), sizes];
  };
  expect(await compare(1, 3)).toEqual([[2, 3], [], [[4, 5]]]);
  expect(await compare(3, 4)).toEqual([[], [2, 3], [[5, 4]]]);
  expect(await compare(4, 1)).toEqual([[], [], []]);
});

test('pages are listed with their states and reasons, files that gave none among them', async () => {
  const { run, add } = await boats({
    'a.html': boat(5, 'Hull: | Elm', 'Rig: | Lug', 'Mast: | Pine'),
    'b.html': '<p>Gone</p>',
    'c.html': '',
  });
  await add({ 'd.html': boat(6, 'Hull: | Elm', 'Rig: | Lug') });
  const { counts, pages } = await run('pages', { state: 'failed', from: 0, count: 9 });
  expect(counts.map(({ state, pages: count }) => `${count} ${state}`)).toEqual([
    '5 read',
    '1 waiting',
    '1 nothing found',
    '1 failed',
    '0 removed',
  ]);
  expect(pages).toMatchObject([{ name: expect.stringContaining('c.html'), reason: 'it is empty' }]);
  await run('reject', { ids: 'all' });
  expect((await run('pages', { search: 'a.html', from: 0, count: 1 })).pages).toMatchObject([
    { state: 'read', reason: '1 value left out by a rejection' },
  ]);
});

describe('a rescan', () => {
  const totals = ({ imports }) =>
    ['added', 'changed', 'unchanged'].map((key) => imports.reduce((sum, one) => sum + one[key], 0));

  test('takes in only what is new or changed, and leaves later sources the last word', async () => {
    const [first, project] = [fresh('site'), fresh('lights.tisp')];
    cpSync(SAMPLE, first, { recursive: true });
    await engine.run('new', { project, sources: [first] });
    const { run } = commandsOf(project);
    await run('add', { sources: [SAMPLE_LATER] });
    const before = await exported(project);
    expect(totals(await run('rescan'))).toEqual([0, 0, 0]);
    expect(await exported(project)).toEqual(before);

    const page = join(first, 'amber-shoal.html');
    writeFileSync(page, readFileSync(page, 'utf8').replace('Seasonal', 'Dark'));
    appendFileSync(join(first, 'gannet-rock.html'), '\n');
    const rescanned = await run('rescan');
    expect(totals(rescanned)).toEqual([0, 1, 1]);
    expect(rescanned.imports[0].outranked).toEqual([expect.stringContaining('gannet-rock.html')]);
    rmSync(first, { recursive: true });
    expect((await run('rescan')).missing).toEqual([expect.stringContaining('no such file or folder')]);
    expect(column(await exported(project), 'Status')).toEqual(column(before, 'Status').with(0, 'Dark'));
  });

  test('can name an encoding for the pages that did not decode, which later rescans keep', async () => {
    const pages = [1, 2, 3].map((n) => Buffer.from(boat(n, `Hull: | Chêne ${n}`), n === 2 ? 'utf8' : 'latin1'));
    const { project, run } = commandsOf(await projectOf(pages));
    expect((await run('overview')).warnings).toEqual([expect.stringMatching(/did not decode.*1.html, 3.html/)]);
    await run('rescan', { encoding: 'windows-1251' });
    expect(totals(await run('rescan', { encoding: 'windows-1252' }))).toEqual([0, 2, 0]);
    expect(totals(await run('rescan'))).toEqual([0, 0, 0]);
    expect(column(await exported(project), 'Hull')).toEqual(['Chêne 1', 'Chêne 2', 'Chêne 3']);
    expect(totals(await run('rescan', { encoding: 'windows-1252', everyPage: true }))).toEqual([0, 1, 0]);
  });
});

test('an import gives rows as it goes', async () => {
  const rows = [];
  const onProgress = (progress) => rows.push(...(progress.rows ?? []));
  await engine.run('new', { project: fresh('b.tisp'), sources: [folder(BOATS)] }, { onProgress });
  expect(rows).toHaveLength(4);
  expect(rows).toContainEqual({
    subject: 'Boat 2',
    values: [
      ['Port', 'Quay 2'],
      ['Hull', 'Oak 2'],
      ['Rig', 'Gaff 2'],
      ['Crew', '2'],
    ],
  });
});

test('a reading thread that dies costs no page', async () => {
  const threads = [];
  const note = (thread) => threads.push(thread);
  process.on('worker', note);
  const [own, project] = [new Engine({ jobs: 1 }), fresh('b.tisp')];
  const pages = Array.from({ length: 200 }, (_, n) => boat(n, `Hull: | Oak ${n}`));
  const onProgress = ({ stage, done }) => stage === 'reading' && done === 0 && threads[0].terminate();
  const { imported } = await own
    .run('new', { project, sources: [folder(pages)] }, { onProgress })
    .finally(() => own.close());
  process.off('worker', note);
  expect(imported).toMatchObject({ added: 200, skipped: [], restarts: 1 });
  expect(column(await exported(project), 'Crew')).toEqual(pages.map((_, n) => n));
});

test('decisions sent all at once are made one after another', async () => {
  const { project, run, ids } = commandsOf(await projectOf(BOATS));
  const targets = await Promise.all(['Port', 'Hull', 'Rig'].map(ids));
  const work = targets.flatMap((target, at) => [run('renameColumn', { ...target, name: `C${at}` }), run('overview')]);
  expect((await Promise.all(work)).map(({ version }) => version)).toEqual([2, 2, 3, 3, 4, 4]);
  expect(Object.keys(Object.values(await exported(project))[0][0])).toEqual([
    'Subject',
    'Page',
    'C0',
    'C1',
    'C2',
    'Crew',
  ]);
});
