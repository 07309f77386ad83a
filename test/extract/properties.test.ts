import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Engine } from '../../src-engine/index.ts';
import { engine, exported, folder, fresh, pairsOf, projectOf, query, table } from '../harness.ts';

const SEED = 20070521;
const RUNS = Number(process.env.TISP_RUNS ?? 40);
const LABELS =
  'Alder Birch Cedar Damson Elder Fir Gorse Hazel Ivy Juniper Larch Maple Oak Pine Rowan Spruce Teak Willow'.split(' ');

const tableSpec = fc.record({
  template: fc.constantFrom('left', 'right', 'side by side', 'below', 'records', 'matrix'),
  markup: fc.constantFrom('plain', 'th', 'bold', 'colon'),
  size: fc.integer({ min: 3, max: 6 }),
  nested: fc.boolean(),
  /** The last label is optional, and the one before it has a value that never varies. */
  optional: fc.boolean(),
  constant: fc.boolean(),
  numbers: fc.boolean(),
});
const siteSpec = fc.record({
  tables: fc.array(tableSpec, { minLength: 1, maxLength: 3 }),
  pages: fc.array(fc.record({ lacks: fc.boolean(), records: fc.integer({ min: 2, max: 4 }) }), {
    minLength: 3,
    maxLength: 7,
  }),
});

/** One table of one page, and the facts that it states as `label/row=value`. */
function render(spec, index, page, pageNumber) {
  const all = LABELS.slice(index * 6, index * 6 + spec.size);
  const labels = spec.optional && page.lacks && pageNumber > 1 ? all.filter((_, at) => at !== 1) : all;
  const mark = (label) => ({ plain: label, th: `#${label}`, bold: `<b>${label}</b>`, colon: `${label}:` })[spec.markup];
  const facts = [];
  const value = (label, row = '') => {
    const unique = spec.numbers
      ? `${pageNumber + 1}${index}${facts.length}`
      : `${label.toLowerCase()} of ${pageNumber}${row}`;
    const text = spec.constant && label === all[2] ? 'always' : unique;
    facts.push(`${label}/${row}=${text}`);
    return text;
  };
  const numbers = Array.from({ length: page.records }, (_, at) => at + 1);
  const pairs = () => labels.map((label) => [mark(label), value(label)]);
  const rows = {
    left: () => pairs(),
    right: () => pairs().map((pair) => pair.reverse()),
    'side by side': () =>
      pairs().flatMap((pair, at, list) => (at % 2 ? [] : [[...pair, ...(list[at + 1] ?? ['', ''])]])),
    below: () => pairs().flatMap(([label, text]) => [[label], [text]]),
    records: () => [labels.map(mark), ...numbers.map((row) => labels.map((label) => value(label, row)))],
    matrix: () => [
      ['', ...labels.map(mark)],
      ...['North', 'South'].map((row) => [mark(row), ...labels.map((label) => value(label, row))]),
    ],
  }[spec.template]();
  const html = table(rows.map((cells) => cells.join('|')));
  return { facts, html: spec.nested ? `<table><tr><th>Part ${index}</th><td>${html}</td></tr></table>` : html };
}

function generate({ tables, pages }) {
  return pages.map((page, number) => {
    const parts = tables.map((spec, index) => render(spec, index, page, number));
    return { html: parts.map(({ html }) => html).join(''), facts: parts.flatMap(({ facts }) => facts).sort() };
  });
}

test('generated sites give back their facts exactly', async () => {
  const givesBack = async (spec) => {
    const site = generate(spec);
    const pairs = await pairsOf(site.map(({ html }) => html));
    const factsOn = (name) =>
      pairs
        .filter(({ page }) => page === name)
        .map(({ label, row = [], value }) => `${label.at(-1)}/${row.join()}=${value}`);
    expect(site.map((_, at) => factsOn(`${at + 1}.html`).sort())).toEqual(site.map(({ facts }) => facts));
  };
  await fc.assert(fc.asyncProperty(siteSpec, givesBack), { seed: SEED, numRuns: RUNS });
});

test('the order of the pages, their names and the number of threads change nothing', async () => {
  const single = new Engine({ jobs: 1 });
  async function outcome(runner, batches, nameOf) {
    const project = fresh('site.tisp');
    const [first, later] = batches.map((batch, round) => [
      folder(Object.fromEntries(batch.map((html, at) => [nameOf(round, at), html]))),
    ]);
    await runner.run('new', { project, sources: first });
    await runner.run('add', { project, sources: later });
    const rows = Object.entries(await exported(project, { includePending: true }));
    return {
      // A proposal may quote values, with the names of their pages, or the first rows in the order of those.
      log: (await query(project, 'SELECT entry FROM log')).map(({ entry }) =>
        entry.replace(/\d-\d\.html|"before":\[.*(?="setAside")/g, ''),
      ),
      rows: rows.map(([name, some]) => [name, some.map((row) => JSON.stringify({ ...row, Page: '' })).sort()]),
    };
  }
  const isStable = async (a, b) => {
    const batches = [a, b].map((spec) => generate(spec).map(({ html }) => html));
    const forwards = await outcome(engine, batches, (round, at) => `${round}-${at}.html`);
    expect(await outcome(single, batches, (round, at) => `${9 - round}-${9 - at}.html`)).toEqual(forwards);
  };
  await fc
    .assert(fc.asyncProperty(siteSpec, siteSpec, isStable), { seed: SEED, numRuns: RUNS / 4 })
    .finally(() => single.close());
});

test('any run of decisions, reverted, gives the earlier export', async () => {
  const step = fc.record({ action: fc.constantFrom('approve', 'reject'), pick: fc.nat() });
  const isUndone = async (a, b, steps) => {
    const project = await projectOf(generate(a).map(({ html }) => html));
    await engine.run('add', { project, sources: [folder(generate(b).map(({ html }) => html))] });
    const { length } = await engine.run('adjustments', { project });
    fc.pre(length > 0);
    const exports = new Map([[1, await exported(project)]]);
    for (const { action, pick } of steps) {
      const { version } = await engine.run(action, { project, ids: [(pick % length) + 1] });
      exports.set(version, await exported(project));
    }
    for (const [version, expected] of exports) {
      await engine.run('revert', { project, version });
      expect(await exported(project)).toEqual(expected);
    }
  };
  await fc.assert(fc.asyncProperty(siteSpec, siteSpec, fc.array(step, { minLength: 2, maxLength: 5 }), isUndone), {
    seed: SEED,
    numRuns: RUNS / 4,
  });
});

test('mangled pages never make the work fail', async () => {
  const pieces = [
    '<table>',
    '</table>',
    '<tr>',
    '<td>',
    '<th>',
    '</td>',
    '<td colspan=3>',
    '<td rowspan=0>',
    '<caption>',
    '<tfoot>',
    '<br>',
    'a: b',
    ':',
    '<h2>',
  ];
  const edits = fc.array(fc.record({ at: fc.nat(), cut: fc.nat(30), piece: fc.constantFrom(...pieces) }), {
    minLength: 8,
    maxLength: 40,
  });
  const survives = async (spec, changes) => {
    const pages = generate(spec).map(({ html }) => html);
    changes.forEach(({ at, cut, piece }, index) => {
      const html = pages[index % pages.length];
      pages[index % pages.length] = html.slice(0, at % html.length) + piece + html.slice((at % html.length) + cut);
    });
    const { imported } = await engine.run('extract', { sources: [folder(pages)], output: fresh('out.sqlite') });
    expect([imported.added, imported.skipped]).toEqual([pages.length, []]);
  };
  await fc.assert(fc.asyncProperty(siteSpec, edits, survives), { seed: SEED, numRuns: RUNS });
});
