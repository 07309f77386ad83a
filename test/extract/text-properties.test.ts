/** What holds for the text of any site. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Engine } from '../../src-engine/index.ts';
import { engine, exported, folder, fresh, pairsOf, projectOf, query, streamed } from '../harness.ts';
import { generate, siteSpec } from '../sites/generated-site.ts';

const RUNS = Number(process.env.TISP_RUNS ?? 24);
const holds = (check, runs = RUNS) =>
  fc.assert(
    fc.asyncProperty(siteSpec, (spec) => check(generate(spec))),
    { seed: 20070521, numRuns: runs },
  );

const htmlOf = (site) => site.map(({ html }) => html);
const on = (pairs, at) => pairs.filter(({ page }) => page === `${at + 1}.html`);
const written = ({ page, label, row = [], value }) => `${page} ${label.join(' > ')} [${row}] = ${value}`;

test('each page gives its subject and facts, and its records whole', () =>
  holds(async (site) => {
    const pairs = await pairsOf(htmlOf(site));
    site.forEach(({ subject, price, facts, records }, at) => {
      const own = on(pairs, at).flatMap(({ label, row, value }) => (row ? [] : [[label.at(-1), value]]));
      expect(own).toEqual(expect.arrayContaining([['Title', subject], ['Price', price], ...facts]));
      const rowOf = (number) => on(pairs, at).flatMap(({ row, value }) => (row?.at(-1) === `${number}` ? value : []));
      expect(records.map((_, card) => rowOf(card + 1).filter((value) => value !== 'Full'))).toEqual(
        records.map(Object.values),
      );
    });
  }));

test('all the text of a page is in some value, shown or hidden', () =>
  holds(async (site) => {
    const pairs = await pairsOf(htmlOf(site), { includeDoubtful: true });
    site.forEach(({ words }, at) => {
      const kept = on(pairs, at).flatMap(({ value }) => value.split(/\W+/));
      expect(words.filter((word) => !kept.includes(word))).toEqual([]);
    });
  }));

test('more pages take no value away, and rename none that has a name of its own', () =>
  holds(async (site) => {
    const [few, all] = await Promise.all([site.slice(0, 4), site].map((some) => pairsOf(htmlOf(some))));
    const isStated = ({ page, value }) => {
      const { subject, price, facts, records } = site[parseInt(page) - 1];
      return [subject, price, ...facts.flat(), ...records.flatMap(({ title, date }) => [title, date])].includes(value);
    };
    expect(all.map(written)).toEqual(expect.arrayContaining(few.filter(isStated).map(written)));
  }));

test('pages that are added to a project change nothing of those that it has', () =>
  holds(async (site) => {
    const project = await projectOf(htmlOf(site.slice(0, 4)));
    const lines = async () => (await streamed('export', { project, format: 'pairs' })).text.split('\n');
    const before = await lines();
    const later = Object.fromEntries(site.slice(4).map(({ html }, at) => [`later-${at}.html`, html]));
    await engine.run('add', { project, sources: [folder(later)] });
    expect(await lines()).toEqual(expect.arrayContaining(before));
  }, RUNS / 3));

test('the order of the pages and the number of threads change nothing', async () => {
  const single = new Engine({ jobs: 1 });
  async function outcome(runner, pages) {
    const project = fresh('site.tisp');
    await runner.run('new', { project, sources: [folder(pages)] });
    const rows = Object.entries(await exported(project, { includeDoubtful: true }));
    return {
      log: await query(project, 'SELECT entry FROM log'),
      rows: rows.map(([name, some]) => [name, some.map((row) => JSON.stringify({ ...row, Page: '' })).sort()]),
    };
  }
  await holds(async (site) => {
    expect(await outcome(single, htmlOf(site).toReversed())).toEqual(await outcome(engine, htmlOf(site)));
  }, RUNS / 3).finally(() => single.close());
});
