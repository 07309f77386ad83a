/** The short cuts that keep a large project quick. None may change a result. */

import { copyFileSync } from 'node:fs';
import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { boatPage } from '../../bench/site.js';
import { Engine } from '../../src-engine/index.ts';
import { LARGE } from '../../src-engine/sheets/saved-scan.ts';
import { column, commandsOf, engine, exported, folder, fresh, projectOf, query, table } from '../harness.ts';

const PAGES = 12;
/** Long links make the records large, and leave little to read. */
const photo = (n) => `<a href="/${'x'.repeat(Math.ceil(LARGE / PAGES))}">Photo ${n}</a>`;
const kiln = (n, ...rows) =>
  `<h1>Kiln ${n}</h1>${table(`Fuel: | Wood ${n}`, `${n % 4 ? 'Heat' : 'Stack'}: | ${900 + n} kg`, `View: | ${n < PAGES ? photo(n) : `None ${n}`}`, ...rows)}`;
const LATER = [
  ...[20, 21, 22].map((n) => kiln(n, `Flue: | ${n} m`, `Door: | Iron ${n}`)),
  ...[23, 24].map((n) => kiln(n, `Output: | ${n} t (2019)<br>${n + 1} t (2020)`)),
];
const withoutLinks = (datasets) =>
  JSON.parse(JSON.stringify(datasets, (key, value) => (key === '_links' ? undefined : value)));

/** What a new engine shows, and whether it had to go over the pages for it. */
async function opened(project) {
  const own = new Engine({ jobs: 1 });
  let wentOver = false;
  const onProgress = () => (wentOver = true);
  const overview = await own.run('overview', { project }, { onProgress }).finally(() => own.close());
  return { overview, wentOver };
}

function copyOf(project) {
  const copy = fresh('kilns.tisp');
  copyFileSync(project, copy);
  return copy;
}

describe('a large project', () => {
  let original;
  beforeAll(async () => {
    original = await projectOf(Array.from({ length: PAGES }, (_, n) => kiln(n)));
    await commandsOf(original).add(Object.fromEntries(LATER.map((html, at) => [`later-${at}.html`, html])));
  }, 120_000);

  test('opens, and takes a new label, without going over its pages', async () => {
    const { project, run, grid } = commandsOf(copyOf(original));
    expect((await opened(project)).wentOver).toBe(false);
    const { id } = (await run('adjustments')).find(({ label }) => label === 'Flue');
    await run('approve', { ids: [id] });
    expect((await opened(project)).wentOver).toBe(false);
    expect(column(await grid(), 'Flue').filter(Boolean)).toEqual(['20 m', '21 m', '22 m']);
  });

  test('takes a merge and a type without going over its pages', async () => {
    const { project, run, ids, grid } = commandsOf(copyOf(original));
    const [heat, stack] = await Promise.all(['Heat', 'Stack'].map(ids));
    await run('mergeColumns', { columns: [stack.column], into: heat.column });
    await run('retypeColumn', { ...heat, readAs: 'number-point' });
    expect((await opened(project)).wentOver).toBe(false);
    expect(column(await grid(), 'Heat').slice(0, 3)).toEqual([900, 901, 902]);
  });

  test.each([
    ['another engine saved', "UPDATE sheet_scan SET stamp = 'other'"],
    ['cannot be read', "UPDATE sheet_scan SET scan = x'00'"],
  ])('makes anew what %s', async (_, change) => {
    const project = copyOf(original);
    const { overview } = await opened(project);
    await query(project, change);
    expect(await opened(project)).toEqual({ overview, wentOver: true });
    expect(await opened(project)).toEqual({ overview, wentOver: false });
  });

  test('shows, after any run of decisions, what it would with nothing saved', async () => {
    const step = fc.record({ act: fc.nat(7), pick: fc.nat(20) });
    const agrees = async (steps) => {
      const { project, run, ids, grid } = commandsOf(copyOf(original));
      const [heat, fuel, stack] = await Promise.all(['Heat', 'Fuel', 'Stack'].map(ids));
      const { length } = await run('adjustments');
      for (const { act, pick } of steps) {
        const { version } = await run('overview');
        await run(
          ...[
            ['approve', { ids: [1 + (pick % length)] }],
            ['approve', { ids: [1 + (pick % length)] }],
            ['reject', { ids: [1 + (pick % length)] }],
            ['revert', { version: 1 + (pick % version) }],
            ['renameColumn', { ...heat, name: `Heat ${version}` }],
            ['retypeColumn', { ...heat, readAs: pick % 2 ? 'text' : 'number-point' }],
            ['mergeColumns', { columns: [pick % 2 ? fuel.column : stack.column], into: heat.column }],
            ['splitColumn', heat],
          ][act],
        ).catch((error) => expect(error.code).toBe('usage'));
        const bare = copyOf(project);
        await query(bare, 'DELETE FROM sheet_scan');
        const expected = await exported(bare);
        expect(await grid()).toEqual(withoutLinks(expected));
        expect(await exported(project)).toEqual(expected);
        expect(await run('status')).toEqual(await engine.run('status', { project: bare }));
      }
    };
    await fc.assert(fc.asyncProperty(fc.array(step, { minLength: 3, maxLength: 5 }), agrees), {
      seed: 6,
      numRuns: Number(process.env.TISP_RUNS ?? 4),
    });
  });
});

test('a window is given rows of the first few files, and the result is the same', async () => {
  const sources = [folder(Array.from({ length: 80 }, (_, n) => boatPage(n)))];
  const [windowed, plain] = [fresh('boats.tisp'), fresh('boats.tisp')];
  const shown = [];
  const onProgress = ({ rows }) => rows?.length && shown.push(rows);
  await engine.run('new', { project: windowed, sources }, { windowed: true, onProgress });
  await engine.run('new', { project: plain, sources });
  const numbers = shown[0].map(({ values }) => values.find(([label]) => label === 'Register number')[1]);
  expect(numbers).toEqual(['B-0', 'B-9', 'B-10', 'B-11', 'B-12', 'B-13']);
  expect(await exported(windowed)).toEqual(await exported(plain));
});

test('a long entry of the log is deflated, and is read back', async () => {
  const labels = Array.from({ length: 2500 }, (_, n) => `Reading ${n} of the gauge at the upper sluice`);
  const project = await projectOf([1, 2].map((page) => table(...labels.map((label, n) => `#${label} | ${page * n}x`))));
  expect(await query(project, 'SELECT typeof(entry) AS type FROM log')).toEqual([{ type: 'blob' }]);
  expect(column(await exported(project), labels[7])).toEqual(['7x', '14x']);
});
