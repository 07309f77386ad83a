/** Data in scripts, microdata and OpenGraph. */

import { describe, expect, test } from 'vitest';
import { column, commandsOf, datasetsOf, engine, exported, folder, pairsOf, projectOf } from '../harness.ts';

const TOOLS = [
  { name: 'Garden trowel', material: 'steel', weight: 310 },
  { name: 'Seed tray', material: 'bamboo', weight: 140 },
  { name: 'Watering can', material: 'zinc', weight: 920 },
  { name: 'Twine spool', material: 'jute', weight: 205 },
];
const [MATERIALS, WEIGHTS] = ['material', 'weight'].map((key) => TOOLS.map((tool) => tool[key]));
const json = JSON.stringify;
const page = (title, body, head = '') =>
  `<html lang=en><head><title>${title}</title>${head}</head><body><nav><a href=/>Holm</a></nav><main>${body}</main><footer>Holm</footer></body></html>`;
const shell = (title, script) => page(title, `<div id=app></div>${script}`);
const nextData = (pageProps, at) =>
  `<script id=__NEXT_DATA__ type=application/json>${json({ props: { pageProps }, page: '/[id]', query: { id: `q${at}` }, buildId: 'k3x9' })}</script>`;
const namesOf = (datasets) => Object.values(datasets).map(([row]) => Object.keys(row));

describe('a page that is empty until scripts run gives the record of', () => {
  test.each([
    [
      'a script of JSON',
      (item, at) => nextData({ item, csrfToken: `t${at}`, menu: [{ label: 'Home' }, { label: 'All' }] }, at),
    ],
    [
      'an assignment',
      (item, at) =>
        `<script>var a = 1; window.__INITIAL_STATE__ = ${json({ item, session: { at } })}; start("}")</script>`,
    ],
    [
      'a string that is parsed',
      (item) => `<script>window["state"] = JSON.parse('${json({ item }).replaceAll('"', '\\x22')}')</script>`,
    ],
    [
      'a cache by id',
      (item, at) =>
        `<script>window.__APOLLO_STATE__=${json({ [`Tool:${at + 7}`]: { __typename: 'Tool', ...item } })}</script>`,
    ],
    [
      'a cache of queries',
      (item, at) =>
        nextData(
          {
            dehydratedState: {
              queries: [
                { queryKey: ['menu'], state: { data: { open: true } } },
                { queryKey: ['tool', at], state: { data: item } },
              ],
            },
          },
          at,
        ),
    ],
    [
      'an answer kept as a string',
      (item) => `<script type=application/json>${json({ status: 200, body: json(item) })}</script>`,
    ],
    [
      'a flattened array',
      ({ name, material, weight }) =>
        `<script id=__NUXT_DATA__ type=application/json>${json([['ShallowReactive', 1], { data: 2, self: 1 }, { name: 3, material: 4, weight: 5 }, name, material, weight])}</script>`,
    ],
    [
      'pairs of name and value',
      ({ name, material, weight }, at) =>
        nextData(
          {
            name,
            specs: [
              { name: 'Material', value: material },
              { name: 'Weight', value: weight },
            ],
          },
          at,
        ),
    ],
  ])('%s', async (_, scriptOf) => {
    const pages = TOOLS.map((tool, at) => shell(`${tool.name} | Holm`, scriptOf(tool, at)));
    const [rows, ...others] = Object.values(await datasetsOf(pages));
    expect(rows.map((row) => Object.values(row))).toEqual(
      TOOLS.map(({ name, material, weight }, at) => [name, `${at + 1}.html`, material, weight]),
    );
    expect(others).toEqual([]);
  });

  test('its scripts, where all pages have one title', async () => {
    const datasets = await datasetsOf(TOOLS.map((item, at) => shell('Holm', nextData({ item }, at))));
    expect(['Name', 'Material', 'Weight'].map((name) => column(datasets, name))).toEqual([
      TOOLS.map(({ name }) => name),
      MATERIALS,
      WEIGHTS,
    ]);
  });

  test('a list, as its first dataset', async () => {
    const pages = [0, 1].map((at) =>
      shell(`Tools ${at + 1}`, nextData({ current: at + 1, tools: TOOLS.slice(2 * at, 2 * at + 2) }, at)),
    );
    const [first] = Object.values(await datasetsOf(pages));
    expect(first.map(({ Name, Weight }) => [Name, Weight])).toEqual(TOOLS.map(({ name, weight }) => [name, weight]));
  });

  test('a lone page, where that names its subject', async () => {
    expect(column(await datasetsOf([shell('Garden trowel', nextData({ item: TOOLS[0] }, 0))]), 'Material')).toEqual([
      'steel',
    ]);
  });
});

test('a shell whose scripts hold only settings still gets its warning', async () => {
  const pages = TOOLS.map((_, at) =>
    shell('Holm', `<script>window.env = ${json({ api: '/v2', region: 'north', nonce: `n${at}` })}</script>`),
  );
  for (const some of [pages, pages.slice(0, 1)]) {
    const { warnings } = await engine.run('extract', { sources: [folder(some)] });
    expect(warnings).toContainEqual(expect.stringContaining('nothing shows until scripts run'));
  }
});

describe('beside what a page shows', () => {
  const shown = ({ name, weight }) => `<h1>${name}</h1><dl><dt>Weight<dd>${weight} g<dt>Price<dd>$${weight / 10}</dl>`;

  test('a script adds what is new, and its copies and its noise are kept hidden', async () => {
    const pages = TOOLS.map((tool, at) => {
      const item = { ...tool, price: tool.weight / 10, currency: 'USD', image: `/i/${at}.jpg`, etag: `e${at}` };
      return page(tool.name, shown(tool) + nextData({ item, visitor: { bucket: `b${at}` } }, at));
    });
    expect(namesOf(await datasetsOf(pages, { plain: true }))).toEqual([
      ['Subject', 'Page', 'Weight', 'Price', 'Material'],
    ]);
    const all = await pairsOf(pages, { includeDoubtful: true });
    expect(all.map(({ value }) => value)).toEqual(expect.arrayContaining(['USD', 'b2', '/i/1.jpg', '310']));
  });

  test('microdata and OpenGraph give each value once', async () => {
    const pages = TOOLS.map((tool, at) => {
      const metas = {
        'og:title': tool.name,
        'og:image': `https://holm.example/${at}.jpg`,
        'og:type': 'product',
        'product:material': tool.material,
      };
      const head = Object.entries(metas)
        .map(([property, content]) => `<meta property="${property}" content="${content}">`)
        .join('');
      const stated = `<meta itemprop=sku content=GT-${at}><meta itemprop=material content=${tool.material}>`;
      return page(tool.name, `<div itemscope itemtype=https://schema.org/Offer>${shown(tool)}${stated}</div>`, head);
    });
    const datasets = await datasetsOf(pages, { plain: true });
    expect(namesOf(datasets)).toEqual([['Subject', 'Page', 'Weight', 'Price', 'Material', 'Sku']]);
    expect(column(datasets, 'Sku')).toEqual(['GT-0', 'GT-1', 'GT-2', 'GT-3']);
  });

  test('the microdata of cards is a row for each, with its name', async () => {
    const card = ({ name, material, weight }) =>
      `<li itemscope itemtype=https://schema.org/Product><h3 itemprop=name>${name}</h3><p class=w>${weight} g</p><meta itemprop=material content=${material}></li>`;
    const pages = [0, 1].map((at) =>
      page(
        `Tools ${at + 1}`,
        `<ul>${TOOLS.slice(2 * at, 2 * at + 2)
          .map(card)
          .join('')}</ul>`,
      ),
    );
    const rows = Object.values(await datasetsOf(pages)).find(([row]) => 'Material' in row);
    expect(rows.map(({ Name, Material }) => [Name, Material])).toEqual(
      TOOLS.map(({ name, material }) => [name, material]),
    );
  });

  test('JSON-LD with entities, tags and a closing comma is read as plain text', async () => {
    const pages = TOOLS.map((tool) => {
      const script = `{"@type": "Product", "description": "<p>Digs &amp; lifts</p><p>${tool.material}</p>",}`;
      return page(tool.name, shown(tool), `<script type=application/ld+json>${script}</script>`);
    });
    expect(column(await datasetsOf(pages), 'Description')).toEqual(
      MATERIALS.map((material) => `Digs & lifts\n${material}`),
    );
  });

  test("a program's decimal point stays one on a German page", async () => {
    const pages = TOOLS.map((tool, at) =>
      page(tool.name, shown(tool) + nextData({ ...tool, north: 50.121 + at }, at)).replace('lang=en', 'lang=de'),
    );
    expect(column(await datasetsOf(pages), 'North')).toEqual([50.121, 51.121, 52.121, 53.121]);
  });
});

test('a property that later pages bring is proposed, and the rules travel in a patterns file', async () => {
  const pageOf = (item, at) => shell(`${item.name} | Holm`, nextData({ item }, at));
  const { project, run, add } = commandsOf(await projectOf(TOOLS.map(pageOf)));
  const later = { 'new.html': pageOf({ name: 'Dibber', material: 'ash', weight: 90, grip: 'turned' }, 9) };
  await add(later);
  expect(column(await exported(project), 'Grip')).toBeUndefined();
  await run('approve', { ids: 'all' });
  expect(column(await exported(project), 'Grip')).toEqual([null, null, null, null, 'turned']);
  const output = `${project}.json`;
  await run('exportPatterns', { output });
  expect(column(await datasetsOf(later, { patterns: output }), 'Material')).toEqual(['ash']);
});

test('hostile JSON fails no page and stays text', async () => {
  const deep = `${'{"a":'.repeat(5000)}1${'}'.repeat(5000)}`;
  const pages = TOOLS.map((tool) =>
    shell(
      tool.name,
      `<script>a = ${deep}; b = {"__proto__": {"x": 1}, "name": "${tool.name}", "constructor": "=${tool.material}()"}; c = {"open": "</script>`,
    ),
  );
  expect(column(await datasetsOf(pages), 'Constructor')).toEqual(MATERIALS.map((material) => `=${material}()`));
});
