/** Addresses as columns, and a listing joined with the pages that it links to. */

import { expect, test } from 'vitest';
import { byDataset, commandsOf, exported, fileOf, folder, projectOf, streamed, tisp } from '../harness.ts';
import { bytes, response, SITE } from '../import/containers.ts';
import { boat, boatList, northYard, numbers } from '../sites/boatyards.ts';

const ALL = numbers(0, 12);
const JOINED = ALL.map((n) =>
  expect.objectContaining({ Boat: boat(n).name, Cost: boat(n).price, 'Home port': boat(n).port }),
);
const renamed = (pages, name) =>
  Object.fromEntries(Object.entries(pages).map(([own, html]) => [name(/\d+/.exec(own)[0]), html]));
const crawl = fileOf(
  'yard.warc',
  bytes(
    Object.entries({
      ...renamed(
        boatList(ALL, (n) => `../boat?id=${n}#top`),
        (n) => `/sale/page-${n}`,
      ),
      ...renamed(northYard(ALL), (n) => `/boat?id=${n}`),
    }).map(([path, html]) => response(path, html)),
  ),
);
const mirror = (link, name) =>
  folder({
    ...renamed(boatList(ALL, link), (n) => `yard.example/sale/${n}.html`),
    ...renamed(northYard(ALL), (n) => `yard.example/${name(n)}`),
  });
const extracted = async (source, options) =>
  Object.values(byDataset((await streamed('extract', { sources: [source], format: 'jsonl', ...options })).text));

test.each([
  ['a folder', folder({ ...boatList(ALL), ...northYard(ALL) })],
  ['a WARC file', crawl],
  [
    'a mirror with links from the root',
    mirror(
      (n) => `/boats/${n}/`,
      (n) => `boats/${n}/index.html`,
    ),
  ],
  [
    'a mirror with whole addresses',
    mirror(
      (n) => `https://yard.example/boat?id=${n}`,
      (n) => `boat?id=${n}.html`,
    ),
  ],
  [
    'a mirror made on Windows',
    mirror(
      (n) => `../boat?id=${n}`,
      (n) => `boat@id=${n}.html`,
    ),
  ],
  [
    'a mirror whose links were converted',
    mirror(
      (n) => `../boat%3Fid=${n}.html`,
      (n) => `boat?id=${n}.html`,
    ),
  ],
])('--join gives one table first, from %s', async (_, source) => {
  expect((await extracted(source, { join: true }))[0]).toEqual(JOINED);
});

test('the join is offered, and refused where no link leads to a saved page', () => {
  expect(tisp(['extract', crawl]).stderr).toContain('--join gives one table of both');
  expect(tisp(['extract', folder(boatList(ALL)), '--join']).stderr).toContain("No listing's links lead to other pages");
});

test('in a project, a row whose page is missing stays, with a warning, until the page comes', async () => {
  const { project, run, ids, add } = commandsOf(await projectOf({ ...boatList(ALL), ...northYard(ALL.slice(0, -1)) }));
  const { dataset } = await ids('Cost');
  expect(await run('detailOffer', { dataset })).toMatchObject({ column: { name: 'Boat' }, pages: 11 });
  expect(tisp(['join', project]).status).toBe(0);
  expect(await run('detailOffer', { dataset })).toBeNull();
  const { stdout, stderr } = tisp(['export', project, '--format', 'jsonl']);
  expect(Object.values(byDataset(stdout)).at(-1).at(-1)).toMatchObject({ Boat: boat(11).name, 'Home port': null });
  expect(stderr).toContain('1 row links to no saved page');
  await add(northYard([11]));
  expect(Object.values(await exported(project)).at(-1)).toEqual(JOINED);
});

test("a cell's link and a page's address are columns by a flag", async () => {
  const { stdout } = tisp(['extract', crawl, '--format', 'jsonl', '--link', 'Boat', '--address']);
  expect(Object.values(byDataset(stdout)).find(([row]) => 'Cost' in row)[5]).toMatchObject({
    'Page address': `${SITE}/sale/page-2`,
    'Boat (link)': `${SITE}/boat?id=5#top`,
  });
});

test('a list of related pages, which every page has, is not offered', async () => {
  const related = (n) =>
    `<h2>See also</h2><ul>${[1, 2, 3].map((step) => `<li><a href="boat-${(n + step) % 12}.html">${boat((n + step) % 12).name}</a> <b>${n + step} miles</b></li>`).join('')}</ul>`;
  const pages = Object.entries(northYard(ALL)).map(([name, html], n) => [
    name,
    html.replace('</main>', `${related(n)}</main>`),
  ]);
  expect(tisp(['extract', folder(Object.fromEntries(pages)), '--join']).stderr).toContain("No listing's links lead");
});
