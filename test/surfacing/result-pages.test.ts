/** Result pages that could mislead a crawl. */

import { expect, test } from 'vitest';
import { boatyard, nursery } from '../../bench/surfacing/designs.js';
import { box, menu } from '../../bench/surfacing/form-site.js';
import { boats, crawl, optionsOf, plainList } from '../sites/crawls.ts';
import { table } from '../harness.ts';

const byBuilder = (more = {}) =>
  boats(
    menu('Builder', 'builder', optionsOf('builder')),
    ({ builder }) => (builder && [['builder = ?', builder]]) || undefined,
    { cap: 400, ...more },
  );
const builderOf = new Map(boatyard(400).records.map(({ code, builder }) => [code, builder]));
const mislabelled = (rows) =>
  rows.filter((row) => row['Form: Builder'] && row['Form: Builder'] !== builderOf.get(row.Code));

test('figures that are equal by chance are all kept, and twelve months are no cap', async () => {
  const regions = Array.from({ length: 20 }, (_, at) => `Region ${String.fromCharCode(65 + at)}`);
  const months = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');
  const records = regions.flatMap((region, one) =>
    months.map((month, other) => ({ id: 12 * one + other + 1, region, month, storms: (one * (other + 1)) % 13 })),
  );
  const { datasets, report } = await crawl({
    name: 'Weather',
    records,
    inputs: menu('Region', 'region', regions, null),
    where: ({ region }) => [['region = ?', region]],
    cap: 100,
    pageSize: () => 12,
    list: (some) => table('#Month | #Storms', ...some.map(({ month, storms }) => `${month} | ${storms}`)),
  });
  const rows = Object.values(datasets).find(([row]) => 'Storms' in row);
  expect(rows.map((row) => `${row['Form: Region']} ${row.Month} ${row.Storms}`).sort()).toEqual(
    records.map(({ region, month, storms }) => `${region} ${month} ${storms}`).sort(),
  );
  expect(report).toMatchObject({ records: 240, cap: null, notes: { doubt: expect.stringContaining('Form columns') } });
});

test('suggestions on a page that found nothing get no form values', async () => {
  let turn = 0;
  const { records } = boatyard(400);
  const { rows, coverage } = await crawl(
    byBuilder({
      inputs: menu('Builder', 'builder', [...optionsOf('builder'), 'Gone', 'Lost', 'Sold', 'Sunk'].sort()),
      nothing: () => `<p>No results. You might like these:</p>${plainList(records.slice((turn += 4), turn + 4))}`,
    }),
  );
  expect([coverage, mislabelled(rows)]).toEqual([1, []]);
});

test('a notice that is on every page says nothing', async () => {
  const { rows } = await crawl(
    byBuilder({ list: (some) => `<p class="later">No results found</p>${plainList(some)}` }),
  );
  expect(rows.filter((row) => row['Form: Builder'])).toHaveLength(400);
});

test('a link in other words that moves the search on is followed', async () => {
  expect((await crawl(byBuilder({ nextText: 'Weitere Treffer laden' }))).coverage).toBe(1);
});

test.each([
  ['a result page', byBuilder(), '&page=2', 'Something went wrong.'],
  ["a record's page", { ...nursery(60), cap: 100 }, '/record/7', 'The server is busy. Please try again later.'],
])('an error that comes as %s is asked for again, and reported if it stays', async (_, design, part, words) => {
  const failing = (times) => (request, response) =>
    request.url.endsWith(part) &&
    times-- > 0 &&
    response.writeHead(200, { 'content-type': 'text/html' }).end(`<p>${words}</p>`);
  const once = await crawl(design, { intercept: failing(1) });
  expect([once.coverage, once.report.missed]).toEqual([1, []]);
  const always = await crawl(design, { intercept: failing(Infinity) });
  expect(always.report.missed[0].url).toContain(part);
});

test('the distance from the place that was asked for does not make a record new', async () => {
  const list = (some, { zip }) =>
    table(
      '#Code | #Name | #Distance (mi)',
      ...some.map(({ id, code, name }) => `${code} | ${name} | ${Math.abs(10001 + (id % 30) - zip) + (id % 10) / 10}`),
    );
  const design = boats(box('ZIP code', 'zip'), ({ zip }) => [['abs(10001 + id % 30 - ?) < 2', Number(zip) || 0]], {
    list,
    cap: 200,
  });
  const { rows, report } = await crawl(design);
  expect([rows.length, report.records]).toEqual([400, 400]);
});

test('the rows of a sidebar are not taken for results', async () => {
  let turn = 0;
  const { records } = boatyard(400);
  const featured = () =>
    table(
      '#Pick | #Asking',
      ...records
        .slice((turn += 3) % 390)
        .slice(0, 3)
        .map(({ name, price }) => `${name} | ${price}`),
    );
  const { datasets, coverage, report } = await crawl(
    byBuilder({ list: (some) => `${plainList(some)}<div class="featured">${featured()}</div>` }),
  );
  expect(coverage).toBe(1);
  expect(Object.values(datasets).filter(([row]) => 'Pick' in row)).toEqual([]);
  expect(report.besides).toBeGreaterThan(0);
});

test('a shortfall from the count that the site gives is reported', async () => {
  const { report } = await crawl(
    byBuilder({ cap: 5, list: (some) => `<p>Results 1–5 of 1,400</p>${plainList(some)}` }),
  );
  expect(report.notes.coverage).toContain('1,400 records');
});

test("the form in the page's body is chosen over the one in its header", async () => {
  const intercept = (request, response) =>
    request.url === '/' &&
    response.writeHead(200, { 'content-type': 'text/html' })
      .end(`<header><form action="/find" role="search"><input type="search" name="q"><button>Search</button></form></header>
      <form action="/search">${byBuilder().inputs}<button>Show</button></form>`);
  expect((await crawl(byBuilder(), { intercept })).coverage).toBe(1);
});
