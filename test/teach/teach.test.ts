/** Columns that are taught by example. */

import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  column,
  commandsOf,
  datasetsOf,
  exported,
  folder,
  fresh,
  projectOf,
  streamed,
  table,
  tisp,
} from '../harness.ts';
import { framed, organPage, ORGANS, site, specs } from '../sites/text-site.ts';

const TOWNS = ['Oban', 'Thurso', 'Kelso', 'Wick', 'Fort William', 'Ayr'];
const lot = ({ at, year }) => `${16 + at}-${year - 870}`;
const day = ({ at }) => `${['Jul', 'May', 'Oct'][at % 3]} ${at + 8}, 19${75 + at}`;
const postcode = ({ at }) => `PA${34 + at} ${at + 1}QR`;
const content = (organ) => `<img class="photo" src="/img/${organ.name}-front.jpg" alt="">${specs(organ)}
  <p class="lot">No. ${lot(organ)}</p><p class="sold">${day(organ)} - ${TOWNS[organ.at]}</p>
  <p class="where">${organ.at + 2} Quay Street, ${TOWNS[organ.at]} ${postcode(organ)}, Scotland</p>
  <p><a class="sheet" href="/files/sheet-${organ.stops}.pdf">Data sheet</a></p>
  <span style="display:none">key-${organ.price}</span>`;
const address = ({ at }) => `<link rel="canonical" href="https://reed.example/organ/${700 + 3 * at}/view">`;
const pageOf = (organ, own = content) => organPage(organ, own(organ), address(organ));

async function opened(pages = ORGANS.map((organ) => pageOf(organ))) {
  const commands = commandsOf(await projectOf(pages));
  const teach = (name, page, value, { row, ...more } = {}) =>
    commands.run('teach', { column: name, examples: [{ page, value, row }], ...more });
  return {
    ...commands,
    teach,
    values: async (name) => column(await exported(commands.project, { plain: true }), name),
  };
}

test.each([
  ['part of a text', lot],
  ['a postcode inside an address', postcode],
  ['a town of one word or two', ({ at }) => TOWNS[at]],
  ['hidden text', ({ price }) => `key-${price}`],
  ['text that another column has', ({ maker }) => maker],
  ['a link', ({ stops }) => `https://reed.example/files/sheet-${stops}.pdf`],
  ["a picture's address", ({ name }) => `https://reed.example/img/${name}-front.jpg`],
  ["a part of the page's address", ({ at }) => 700 + 3 * at],
])('one example teaches %s', async (_, valueOf) => {
  const { teach, values } = await opened();
  await teach('Mine', '2.html', String(valueOf(ORGANS[1])));
  expect(await values('Mine')).toEqual(ORGANS.map(valueOf));
});

test('a date is taken out of its line, and typed as a date', async () => {
  const { teach, values } = await opened();
  await teach('Day', '1.html', day(ORGANS[0]));
  expect((await values('Day')).slice(0, 2)).toEqual(['1975-07-08', '1976-05-09']);
});

test('an example may be typed in another case, with other spaces, and its page named by its subject', async () => {
  const { teach, values } = await opened();
  await teach('Mine', 'aster', '  holm &  SONS');
  expect(await values('Mine')).toEqual(ORGANS.map(({ maker }) => maker));
});

test('a page that lacks the line does not get the value of the label above it', async () => {
  const list = ({ at, wood, stops }) =>
    `<ul class="facts"><li>Case: ${wood}</li>${at % 2 ? `<li>Made in ${TOWNS[at]}</li>` : ''}<li>Stops: ${stops}</li></ul>`;
  const { teach, values } = await opened(ORGANS.map((organ) => pageOf(organ, list)));
  await teach('Town', ORGANS[1].name, TOWNS[1]);
  expect(await values('Town')).toEqual(TOWNS.map((town, at) => (at % 2 ? town : null)));
});

test('part of a sentence is not taken from another sentence that a later page has in its place', async () => {
  const tuned = (organ) => `<p>Last tuned on ${day(organ)} in ${TOWNS[organ.at % 6]}.</p>`;
  const sold = '<p>Put up for sale on Mar 3, 2001 in Leith.</p>';
  const { teach, values, run } = await opened(ORGANS.map((organ) => pageOf(organ, (one) => specs(one) + tuned(one))));
  await teach('Day', ORGANS[0].name, day(ORGANS[0]));
  const later = [6, 7].map((at) => ({ ...ORGANS[0], name: `Zephyr ${at}`, at }));
  const pages = later.map((organ) => pageOf(organ, (one) => specs(one) + sold + (one.at === 7 ? tuned(one) : '')));
  await run('add', { sources: [folder({ 'z6.html': pages[0], 'z7.html': pages[1] })] });
  expect((await values('Day')).slice(6)).toEqual([null, '1982-05-15']);
});

test('a second example teaches a second layout, and an empty one that a page has no value', async () => {
  const weight = ({ price }) => `${price} kg`;
  const layouts = (organ) =>
    specs(organ) +
    (organ.at % 2 ? `<p>It weighs <i>${weight(organ)}</i></p>` : `<div class="mass"><b>${weight(organ)}</b></div>`);
  const { teach, values } = await opened(site(layouts));
  await teach('Weight', '1.html', weight(ORGANS[0]));
  await teach('Weight', '2.html', weight(ORGANS[1]));
  expect(await values('Weight')).toEqual(ORGANS.map(weight));
  await teach('Weight', '2.html', '');
  expect(await values('Weight')).toEqual(ORGANS.map((organ) => (organ.at % 2 ? null : weight(organ))));
});

test('an example that is not on its page, or contradicts the others, is refused and changes nothing', async () => {
  const { project, teach } = await opened();
  await teach('Mine', '1.html', lot(ORGANS[0]));
  await teach('Mine', '2.html', lot(ORGANS[1]));
  const bytes = readFileSync(project);
  await expect(teach('Mine', '3.html', '99-1')).rejects.toThrow('"99-1" was not found on 3.html');
  await expect(teach('Mine', '3.html', 'Kelso')).rejects.toThrow('contradicts');
  await expect(teach('Mine', '9.html', 'Kelso')).rejects.toThrow('no page "9.html"');
  expect(readFileSync(project).equals(bytes)).toBe(true);
});

test('a column goes on in later pages and in a patterns file, which holds no example, and can be deleted', async () => {
  const { run, add, teach, values } = await opened();
  await teach('Lot number', '1.html', lot(ORGANS[0]));
  const later = { ...ORGANS[0], name: 'Gamut', at: 9, year: 1950 };
  await add({ '7.html': pageOf(later) });
  expect((await values('Lot number')).at(-1)).toBe(lot(later));

  const patterns = fresh('patterns.json');
  await run('exportPatterns', { output: patterns });
  expect(readFileSync(patterns, 'utf8')).not.toContain(lot(ORGANS[0]));
  expect(column(await datasetsOf([pageOf(later)], { patterns }), 'Lot number')).toEqual([lot(later)]);

  await expect(run('deleteColumn', { column: 'Maker' })).rejects.toThrow('Only a taught column');
  await run('deleteColumn', { column: 'Lot number' });
  expect(await values('Lot number')).toBeUndefined();
  await run('undo');
  expect(await values('Lot number')).toHaveLength(7);
});

test('undoing an example gives back what the earlier ones found', async () => {
  const { run, teach, values } = await opened();
  await teach('Mine', '1.html', lot(ORGANS[0]));
  await teach('Mine', '1.html', postcode(ORGANS[0]));
  expect(await values('Mine')).toEqual(ORGANS.map(postcode));
  await run('undo');
  expect(await values('Mine')).toEqual(ORGANS.map(lot));
});

test("under the name of one of the reader's columns, it takes that column's place", async () => {
  const { project, teach } = await opened();
  const names = async () => Object.keys(Object.values(await exported(project))[0][0]);
  const before = await names();
  await teach('Maker', '2.html', 'Quill');
  expect(await names()).toEqual(before);
  expect(column(await exported(project), 'Maker').slice(0, 2)).toEqual(['Holm', 'Quill']);
});

describe('in records', () => {
  const hit = (organ, page) =>
    `<li class="hit"><h3><a href="/organs/${organ.name}">${organ.name} ${page}</a></h3><p class="facts">Made by ${organ.maker} in ${organ.year + page}</p></li>`;
  const results = [0, 1, 2].map((page) =>
    framed(`Results ${page}`, `<ul>${ORGANS.map((organ) => hit(organ, page)).join('')}</ul>`),
  );

  test('an example is of the record that has it, and every record gets its own value', async () => {
    const { teach, values } = await opened(results);
    await teach('Year made', '1.html', '1901');
    expect(await values('Year made')).toEqual([0, 1, 2].flatMap((page) => ORGANS.map(({ year }) => year + page)));
    await teach('Address', '2.html', '/organs/Cantor', { row: 3 });
    expect((await values('Address')).slice(0, 2)).toEqual(['/organs/Aster', '/organs/Bellwether']);
  });

  test('a list that the reader missed becomes a dataset, takes further columns, and is deleted as a whole', async () => {
    const owners = ({ at }) => TOWNS.slice(at % 3, (at % 3) + 2 + (at % 2));
    const story = (organ) =>
      `${specs(organ)}<p>It stood ${owners(organ)
        .map((town, n) => `<span><em>${town}</em> (${1900 + 7 * n + organ.at})</span>`)
        .join(', then ')}.</p>`;
    const { project, run, teach } = await opened(site(story));
    await teach('Town', '1.html', 'Oban', { list: 'Homes' });
    await teach('From', '1.html', '1907', { dataset: 'Homes' });
    expect((await exported(project)).Homes.map(({ Town, From }) => [Town, From])).toEqual(
      ORGANS.flatMap((organ) => owners(organ).map((town, n) => [town, 1900 + 7 * n + organ.at])),
    );
    await run('deleteColumn', { column: 'Town' });
    expect((await exported(project)).Homes).toBeUndefined();
    expect((await run('status')).waiting).toBe(0);
  });

  test('a part of a cell of a table is found in every row', async () => {
    const rows = (page) => [1, 2, 3].map((n) => `Pipe ${page}${n} | ${n * page} ft, rank ${n + page}`);
    const { teach, values } = await opened(
      [1, 2, 3].map((page) => `<h1>Organ ${page}</h1>${table('#Pipe | #Size', rows(page))}`),
    );
    await teach('Rank', '3.html', '5', { row: 2 });
    expect(await values('Rank')).toEqual([2, 3, 4, 3, 4, 5, 4, 5, 6]);
  });
});

test('`tisp teach` adds one example, shows what it finds, and its pairs end in the name of the column', async () => {
  const { project } = await opened();
  const teach = (value, ...more) => tisp(['teach', project, 'Docket', '--page', '1.html', '--value', value, ...more]);
  expect(teach(lot(ORGANS[0]), '--try').stdout).toContain('It fills 6 of 6 rows');
  expect(teach('nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('was not found') });
  expect(teach(lot(ORGANS[0])).stdout).toContain('Pattern version 2.');
  const pairs = (await streamed('export', { project, format: 'pairs' })).text.trim().split('\n').map(JSON.parse);
  expect(pairs.filter(({ label }) => label.at(-1) === 'Docket').map(({ value }) => value)).toEqual(ORGANS.map(lot));
});
