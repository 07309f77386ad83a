/** Crawls of sites on loopback: what is found, and at what cost. */

import { describe, expect, test } from 'vitest';
import { boatyard, catalogue, nursery } from '../../bench/surfacing/designs.js';
import { box, menu } from '../../bench/surfacing/form-site.js';
import { boats, crawl, optionsOf } from '../sites/crawls.ts';
import { commandsOf, engine, exported, fresh, projectOf, table } from '../harness.ts';

describe('menus', () => {
  test('are combined only where a list is cut short, and their values become columns', async () => {
    const { site, rows, roles, coverage, report, project } = await crawl({ ...nursery(500), cap: 20 });
    expect(coverage).toBeGreaterThan(0.95);
    expect(site.submissions().length).toBeLessThan(250);
    expect(report).toMatchObject({ cap: 20, stopped: null, missed: [] });
    expect(roles).toMatchObject({ Soil: 'options', 'Sort by': 'presentation', 'Per page': 'presentation' });
    expect(
      site.submissions().filter((query) => query.get('sort') !== 'Newest' || query.get('n') !== '10').length,
    ).toBeLessThan(7);

    const soils = new Map(site.records.map(({ code, soil }) => [code, soil]));
    const told = rows.filter((row) => row['Form: Soil']);
    expect(told.length).toBeGreaterThan(100);
    expect(told.filter((row) => row['Form: Soil'] !== soils.get(row.Code))).toEqual([]);
    expect(Object.keys(rows[0])).not.toContain('Form: Sort by');
    expect(site.log.filter(({ url }) => /basket|logout/.test(url))).toEqual([]);

    const { run, ids, grid } = commandsOf(project);
    await run('renameColumn', { ...(await ids('Form: Soil')), name: 'Ground' });
    const [shown, written] = [await grid(), await exported(project)].map((all) =>
      Object.values(all)
        .find(([row]) => 'Ground' in row)
        .slice(0, 400)
        .map((row) => row.Ground ?? null),
    );
    expect(shown).toEqual(written);
  });

  test('with no "any" are gone through together', async () => {
    const design = boats(
      menu('Type', 'type', optionsOf('type'), null) +
        menu('Decade', 'decade', [195, 196, 197, 198, 199, 200, 201, 202], null),
      ({ type, decade }) => [
        ['type = ?', type],
        ['year / 10 = ?', Number(decade)],
      ],
      { cap: 60 },
    );
    const { coverage, rows } = await crawl(design);
    expect(coverage).toBeGreaterThan(0.9);
    expect(rows.every((row) => row['Form: Type'] && row['Form: Decade'])).toBe(true);
  });

  test('that give nothing alone are tried in pairs', async () => {
    const design = boats(
      menu('Type', 'type', optionsOf('type').slice(0, 6)) + menu('Age', 'age', ['old', 'new']),
      ({ type, age }) =>
        type && age
          ? [
              ['type = ?', type],
              ['(year < 1990) = ?', Number(age === 'old')],
            ]
          : undefined,
      { cap: 200 },
    );
    const { rows, site } = await crawl(design);
    expect(rows).toHaveLength(site.records.filter(({ type }) => optionsOf('type').indexOf(type) < 6).length);
  });

  test('are known by what they do, whatever they are called', async () => {
    const design = boats(
      menu('Order', 'order', optionsOf('type')) +
        menu('Builder', 'builder', optionsOf('builder')) +
        menu('Way', 'way', ['up', 'down', 'across'], null),
      ({ order, builder }) => [order && ['type = ?', order], builder && ['builder = ?', builder]],
      { order: ({ way }) => ({ up: 'price', down: 'price DESC' })[way] ?? 'name' },
    );
    expect((await crawl(design)).roles).toEqual({ Order: 'options', Builder: 'options', Way: 'presentation' });
  });

  test('cost little where the blank form lists everything', async () => {
    const { coverage, site, report } = await crawl({ ...nursery(300), cap: 1000 });
    expect([coverage, report.cap]).toEqual([1, null]);
    expect(site.submissions().length).toBeLessThan(100);
  });
});

describe('boxes', () => {
  test('for keywords are probed with words from the site and then from its results', async () => {
    const { coverage, site, rows } = await crawl(catalogue(400));
    expect(coverage).toBeGreaterThan(0.9);
    expect(site.submissions().length).toBeLessThan(200);
    // The links to a record differ in their query and rank, and it is fetched once.
    expect(site.log.filter(({ url }) => url.startsWith('/record/'))).toHaveLength(rows.length);
  });

  test('of mixed types reach the records, each of which is exported once', async () => {
    const { coverage, rows, roles, project, report } = await crawl(boatyard(1000));
    expect(coverage).toBeGreaterThan(0.9);
    expect(rows).toHaveLength(report.records);
    expect(roles).toMatchObject({ Town: 'values from results', Year: 'year', 'Highest price': 'price' });
    const all = Object.values(await exported(project, { includeDoubtful: true })).find(([row]) => 'Code' in row);
    expect(all.length).toBeGreaterThan(rows.length);
  });

  test.each([
    ['year', 'year = ?', Number, 0.9],
    ['postcode', '10001 + id % 30 = ?', Number, 0.9],
    ['city', "? = CASE id % 3 WHEN 0 THEN 'London' WHEN 1 THEN 'Paris' ELSE 'Oslo' END", String, 0.6],
  ])('with no telling label are recognised as a %s', async (type, sql, read, least) => {
    const { roles, coverage } = await crawl(
      boats(box('Field', 'f'), ({ f }) => (f && [[sql, read(f) || -1]]) || undefined, { cap: 200 }),
    );
    expect(roles).toEqual({ Field: type });
    expect(coverage).toBeGreaterThan(least);
  });

  test.each([
    ['Year from', 'Year to', 'year'],
    ['Min price', 'Max price', 'price'],
  ])('%s and %s are a range, which is halved and never upside down', async (low, high, key) => {
    const design = boats(
      box(low, 'a') + box(high, 'b'),
      ({ a, b }) => [Number(a) && [`${key} >= ?`, Number(a)], Number(b) && [`${key} <= ?`, Number(b)]],
      { order: () => 'name' },
    );
    const { coverage, site } = await crawl(design);
    expect(coverage).toBeGreaterThan(0.97);
    expect(site.submissions().length).toBeLessThan(200);
    expect(site.submissions().filter((query) => Number(query.get('a')) > Number(query.get('b') || Infinity))).toEqual(
      [],
    );
  });

  test.each(['required', ''])('for two dates get them as the page spells them (%s)', async (required) => {
    const date = (label, name) => `<label>${label} <input name="${name}" placeholder="dd/mm/yyyy" ${required}></label>`;
    const iso = (text = '') => /^\d\d\/\d\d\/\d{4}$/.test(text) && text.split('/').reverse().join('-');
    const day = "date('2019-01-01', (id * 5) || ' days')";
    const design = boats(date('From', 'a') + date('To', 'b'), ({ a, b }) =>
      iso(a) && iso(b)
        ? [
            [`${day} >= ?`, iso(a)],
            [`${day} <= ?`, iso(b)],
          ]
        : undefined,
    );
    const { coverage, roles } = await crawl(design);
    expect([coverage, roles]).toEqual([1, { From: 'date', To: 'date' }]);
  });

  test('get the values that the library has for their label', async () => {
    const design = boats(box('Mooring', 'm'), ({ m }) => [['town = ?', m]], { cap: 200 });
    const library = fresh('library.sqlite');
    const known = table('#Mooring | #Berths', ...optionsOf('town').map((town, at) => `${town} | ${at}`));
    await engine.run('libraryAdd', { library, projects: [await projectOf([known])] });
    const { roles, coverage } = await crawl(design, { library });
    expect(roles).toEqual({ Mooring: 'known values' });
    expect(coverage).toBeGreaterThan(0.95);
  });

  test('do not credit their words with the stand-ins that a site shows for no results', async () => {
    const design = boats(menu('Builder', 'builder', optionsOf('builder')) + box('Name', 'q'), ({ builder, q }) =>
      [
        builder && ['builder = ?', builder],
        q && ['iif(EXISTS (SELECT 1 FROM records WHERE name LIKE ?1), name LIKE ?1, id > 395)', q],
      ]
        .filter(Boolean)
        .slice(-1),
    );
    const { rows } = await crawl(design);
    const named = rows.filter((row) => row['Form: Name']);
    expect(named.length).toBeGreaterThan(0);
    expect(named.filter((row) => row['Form: Name'].toLowerCase() !== row.Name.toLowerCase())).toEqual([]);
  });
});

test("a link to an author's page does not make two books one", async () => {
  const list = (books) =>
    table(
      '#Code | #Title | #Author',
      ...books.map(
        ({ id, code, name }) => `${code} | ${name} | <a href="/record/${1 + (id % 50)}">Author ${id % 50}</a>`,
      ),
    );
  const design = { ...catalogue(300), list, detail: ({ id }) => `<h1>Author ${id - 1}</h1>` };
  expect((await crawl(design)).coverage).toBeGreaterThan(0.9);
});

test.each([
  [
    'headings with paragraphs',
    (some) =>
      some
        .map(({ id, name, family }) => `<h3><a href="/record/${id}">${name}</a></h3><p>Of the family ${family}</p>`)
        .join(''),
  ],
  [
    'a grid of cards',
    (some) =>
      [0, 4, 8]
        .map(
          (from) =>
            `<div class="row">${some
              .slice(from, from + 4)
              .map(
                ({ id, name, price }) =>
                  `<div class="card"><h4>${name}</h4><p>${price}</p><a href="/record/${id}">Details</a></div>`,
              )
              .join('')}</div>`,
        )
        .join(''),
  ],
  ['bare links', (some) => some.map(({ id, name }) => `<a href="/record/${id}">${name}</a><br>`).join('')],
])('results are found in %s', async (_, list) => {
  expect((await crawl({ ...nursery(150), list: (some) => `<div id="found">${list(some)}</div>` })).coverage).toBe(1);
});
