/** Archives that hold several kinds of page, or several sites. */

import { describe, expect, test } from 'vitest';
import { commandsOf, datasetsOf, engine, exported, folder, fresh, projectOf, query, table, tisp } from '../harness.ts';
import { card, framed, listing, organPage, ORGANS, others, site, specs } from '../sites/text-site.ts';

const many = (count) =>
  Array.from({ length: count }, (_, at) => ({
    ...ORGANS[at % 6],
    name: `${ORGANS[at % 6].name} ${at}`,
    price: 100 + at,
    at,
  }));
const missing = (at) =>
  framed('Page not found', `<h1 class="oops">Page not found</h1><p class="why">No organ is numbered ${at}.</p>`);
const ferry = (
  at,
) => `<title>Ferry ${at} - Sound Crossings</title><div id="top" class="bar wide"><div class="brand-x">Sound Crossings</div></div>
  <div class="sheet"><div class="sheet-head"><h1 class="vessel">Ferry ${at}</h1></div><ul class="particulars">
  <li class="particular">Maker: Yard ${at % 7}</li><li class="particular">Built: ${1950 + at}</li></ul></div><div class="base">Fares</div>`;
const shape = (datasets) => Object.fromEntries(Object.entries(datasets).map(([name, { length }]) => [name, length]));

describe('kinds of page', () => {
  test.each([
    ['a few', 6, 2],
    ['more than the first sample', 130, 3],
  ])('details, listings and errors of one site, among %s', async (_, details, lists) => {
    const organs = many(details);
    const pages = [
      ...site(specs, organs),
      ...Array.from({ length: lists }, (__, at) => listing(at + 1, organs.slice(3 * at, 3 * at + 3))),
      ...[1, 2].map(missing),
    ];
    const datasets = await datasetsOf(pages);
    expect(shape(datasets)).toEqual({ 'Reed Room': details, 'Search results': 3 * lists, 'Error pages': 2 });
    expect(Object.keys(datasets['Reed Room'][0])).toEqual(['Subject', 'Page', 'Maker', 'Built', 'Case']);
  });

  test.each([1, 3])('details with less markup than the cards of %i listing pages', async (lists) => {
    const organs = many(12);
    const fact = (label, value) =>
      `<div class="fact"><span class="key">${label}:</span> <span class="is">${value}</span></div>`;
    const details = organs.map(
      ({ name, price, at }) =>
        `<h1>${name}</h1><div class="facts">${fact('Stock', `R-${at}0`)}${fact('Price', `£${price}`)}</div>`,
    );
    const offers = organs.map(
      ({
        name,
        price,
        at,
      }) => `<div class="offer"><h3><a href="${at}.html">${name}</a></h3><span class="price">£${price}</span>
        <span class="town">Town ${at * 7}</span> <span class="seller">Dealer ${at * 3}</span></div>`,
    );
    const listings = Array.from(
      { length: lists },
      (_, at) =>
        `<h1>Organs, page ${at + 1}</h1><div class="offers">${offers.slice(4 * at, 4 * at + 4).join('')}</div>`,
    );
    const datasets = Object.values(
      await datasetsOf(
        [...details, ...listings].map((body) => `<title>Reed Room</title><nav><a href="/">Home</a></nav>${body}`),
      ),
    );
    expect(datasets.find(([first]) => first.Stock)).toHaveLength(12);
    expect(datasets.find(([first]) => first.Town)).toHaveLength(4 * lists);
  });

  test('sites in one heap give what each gives alone, though they share labels', async () => {
    const locks = [1, 2, 3, 4].map((at) => table(`#Lock | Number ${at}`, `#Built | ${1800 + at}`));
    const sites = [site(specs, many(70)), Array.from({ length: 9 }, (_, at) => ferry(at)), locks];
    const values = (datasets) => Object.values(datasets).map((rows) => rows.map((row) => ({ ...row, Page: '' })));
    const alone = [];
    for (const pages of sites) alone.push(...values(await datasetsOf(pages)));
    const heap = await datasetsOf(sites.flat());
    expect(values(heap).sort((a, b) => b.length - a.length)).toEqual(alone);
    expect(Object.keys(heap).sort()).toEqual(['Records', 'Reed Room', 'Sound Crossings']);
  });
});

test('a site that shares a few labels with the tables of another is a kind of its own', async () => {
  const labels = ['Maker', 'Built', 'Case', 'Stops', 'Reeds', 'Pedals', 'Swell', 'Stool', 'Height', 'Width'];
  const rows = (some, at) => table(some.map((label, n) => `#${label} | ${label.length * at + n}`));
  const register = Array.from({ length: 70 }, (_, at) => rows(labels, at));
  const shop = [1, 2, 3].map((at) => ferry(at).replace('</ul>', `</ul>${rows(labels.slice(0, 3), 100 + at)}`));
  expect(Object.values(shape(await datasetsOf([...register, ...shop])))).toEqual([70, 3]);
});

describe('one template gives one dataset', () => {
  const details = (organ) =>
    `<p class="price">£${organ.price}</p><p class="stock">${organ.at} in stock</p><div class="facts">${specs(organ)}</div>`;
  const rebuilt = (html, build) =>
    html.replace(/<(header|main|footer|ul|li|div|p|a|dl)\b( class="[^"]*")?/g, (_, tag, name = '') => {
      return `<${tag} class="${build}${tag}${name.replace(/\W|class/g, '')}"`;
    });
  const kindsOf = async (pages) => {
    const rows = await query(await projectOf(pages), 'SELECT count(*) AS pages FROM readings GROUP BY kind');
    return rows.map((row) => row.pages).sort((a, b) => b - a);
  };

  test('whatever each build calls its classes', async () => {
    const pages = site(details, many(12)).map((html, at) => rebuilt(html, ['gyng', 'ishp', 'wvok'][at % 3]));
    expect(await kindsOf(pages)).toEqual([12]);
  });

  test('when a later build has other classes', async () => {
    const pages = site(details, many(9));
    const { run, add } = commandsOf(await projectOf(pages.slice(0, 6).map((html) => rebuilt(html, 'gyng'))));
    await add(pages.slice(6).map((html) => rebuilt(html, 'ishp')));
    expect((await run('adjustments')).map(({ kind }) => kind)).not.toContain('new-page-kind');
  });

  test('with an optional block that is larger than the rest', async () => {
    const report = ({ at }) =>
      [...'abcdefghijklmnopqrstuvwxyz'].map((part) => `<p class="report-${part}">${part} ${at}</p>`).join('');
    expect(await kindsOf(site((organ) => details(organ) + (organ.at % 2 ? report(organ) : ''), many(12)))).toEqual([
      12,
    ]);
  });

  test('with lists that are empty', async () => {
    const organs = many(12);
    const lists = [0, 1, 2, 3].map((at) => listing(at, organs.slice(3 * at, 3 * at + 3)));
    const empty = [4, 5].map((at) =>
      listing(at, []).replace('</ul></main>', '</ul><p class="none">Nothing.</p></main>'),
    );
    expect(await kindsOf([...lists, ...empty])).toEqual([6]);
    expect(await kindsOf([...lists, ...empty, ...site(details, organs)])).toEqual([12, 6]);
  });

  test('but a listing is not a page of details that suggests others', async () => {
    const organs = many(12);
    const suggesting = (organ) => `${details(organ)}<ul class="hits">${others(organ).map(card).join('')}</ul>`;
    const lists = [0, 1, 2, 3].map((at) => listing(at, organs.slice(3 * at, 3 * at + 3)));
    expect(await kindsOf([...lists, ...site(suggesting, organs)])).toEqual([12, 4]);
  });
});

describe('the first sheet', () => {
  const fixtures = (at, count) =>
    table(
      '#Date | #Opponent',
      Array.from({ length: count }, (_, row) => `${row + 1} May 203${at} | Side ${at}${row}`),
    );

  test('of a listing is its records, under the name of the site', async () => {
    const pages = [1, 2, 3].map((at) => framed(`Page ${at}`, `<p><b>Updated:</b> ${at} June</p>${fixtures(at, 9)}`));
    expect(Object.entries(shape(await datasetsOf(pages)))).toEqual([
      ['Reed Room', 27],
      ['Reed Room pages', 3],
    ]);
  });

  test('of pages of details has a row for each, however long their tables', async () => {
    const pages = site((organ) => `${specs(organ)}<p>Matches</p>${fixtures(organ.at, 12)}`);
    expect(Object.entries(shape(await datasetsOf(pages)))).toEqual([
      ['Reed Room', 6],
      ['Matches', 72],
    ]);
  });
});

describe('names', () => {
  const pages = site(specs, many(22));
  const renamed = (html) => html.replaceAll('Reed Room', 'Pipe Loft');

  test('two sites that run the same software have one each', async () => {
    const datasets = await datasetsOf([...pages.slice(0, 19), ...pages.slice(19).map(renamed)]);
    expect(shape(datasets)).toEqual({ 'Reed Room': 19, 'Pipe Loft': 3 });
  });

  test('the second of them is proposed when it comes later', async () => {
    const { run, add } = commandsOf(await projectOf(pages.slice(0, 6)));
    await add(pages.slice(19).map(renamed));
    expect((await run('adjustments')).map(({ kind }) => kind)).toEqual(['new-page-kind']);
  });

  test('a word in most titles, which may be a category, neither splits nor names a dataset', async () => {
    const titled = pages.map((html, at) => html.replace('| Reed Room', at < 19 ? '| Leeds' : '| Hull'));
    expect(shape(await datasetsOf(titled))).toEqual({ Records: 22 });
  });

  test('the folder serves where the pages offer none', async () => {
    const locks = [1, 2, 3].map((at) => table(`#Lock | Number ${at}`, `#Built | ${1800 + at}`));
    for (const path of ['canal_locks', 'canal_locks/pages'])
      expect(shape(await datasetsOf([], { sources: [folder(locks, fresh(path))] }))).toEqual({ 'canal locks': 3 });
  });
});

describe('later pages', () => {
  const later = (content) =>
    many(9)
      .slice(6)
      .map((organ) => organPage(organ, content(organ)));

  test('that are like the first propose nothing', async () => {
    const { run, add, project } = commandsOf(await projectOf(site(specs)));
    await add(later(specs));
    expect(await run('adjustments')).toEqual([]);
    expect((await exported(project))['Reed Room']).toHaveLength(9);
  });

  test('propose new, missing and renamed labels, whose values wait', async () => {
    const { run, add, project } = commandsOf(await projectOf(site(specs)));
    await add(later((organ) => `${specs(organ).replace('Built', 'Made in')}<p><b>Pedals:</b> ${organ.at}</p>`));
    expect((await run('adjustments')).map(({ summary }) => summary).sort()).toEqual([
      '"Made in" may be a new name for "Built"',
      'Column "Built" is missing',
      'New column "Made in"',
      'New column "Pedals"',
    ]);
    expect(Object.keys((await exported(project))['Reed Room'][0])).not.toContain('Pedals');
    await run('approve', { ids: 'all' });
    const rows = (await exported(project))['Reed Room'];
    expect(rows.find(({ Subject }) => Subject === 'Aster 6')).toMatchObject({ Built: 1893, Pedals: 6 });
  });

  test('propose a value with no label in a new place, and one that used never to change', async () => {
    const content = (dress, state) => (organ) =>
      `<p class="${dress}">£${organ.price}</p><p class="state">${state}</p>${specs(organ)}`;
    const { run, add, project } = commandsOf(await projectOf(site(content('price', 'In stock'))));
    await add(site(content('cost', 'Sold out'), many(8).slice(6)));
    await run('approve', { ids: 'all' });
    const rows = (await exported(project))['Reed Room'].filter((row) => row['Unlabelled availability'] === 'Sold out');
    expect(rows.map((row) => row.Price ?? row['Unlabelled price'])).toEqual(['£106', '£107']);
  });

  test('of another kind are proposed as one', async () => {
    const { run, add } = commandsOf(await projectOf(site(specs)));
    await add([listing(1, ORGANS.slice(0, 3)), listing(2, ORGANS.slice(3))]);
    expect((await run('adjustments')).map(({ kind, pages }) => [kind, pages])).toEqual([['new-page-kind', 2]]);
  });

  test('are read with saved patterns as they are in the project', async () => {
    const pages = site((organ) => `<p class="price">£${organ.price}</p>${specs(organ)}`);
    const project = await projectOf(pages);
    const patterns = `${project}.json`;
    await engine.run('exportPatterns', { project, output: patterns });
    expect((await datasetsOf(pages.slice(0, 1), { patterns }))['Reed Room']).toEqual(
      (await exported(project))['Reed Room'].slice(0, 1),
    );
  });
});

describe('several hosts', () => {
  const from = (host) => (html, at) => `<!-- saved from url=(0030)https://${host}/page/${at} -->${html}`;
  const pages = [
    ...site(specs).map(from('www.reeds.example')),
    ...[0, 1, 2].map(ferry).map(from('ferries.example')),
    ferry(9),
  ];

  test('are offered a project each, with every capture of their pages', async () => {
    const { project, run, add } = commandsOf(await projectOf(pages));
    const { hosts } = await add({ '7.html': from('ferries.example')(ferry(0).replace('1950', '1949'), 0) });
    expect(hosts).toEqual([
      { host: 'reeds.example', pages: 6 },
      { host: 'ferries.example', pages: 3 },
    ]);
    const before = await exported(project);
    const { projects, left } = await run('split');
    expect(left).toBe(1);
    expect(await exported(projects[0].project)).toEqual({ 'Reed Room': before['Reed Room'] });
    const ferries = commandsOf(projects[1].project);
    expect((await ferries.run('status')).snapshots.map((snapshot) => snapshot.pages)).toEqual([3, 1]);
    expect((await exported(ferries.project))['Sound Crossings'].map(({ Built }) => Built).sort()).toEqual([
      1949, 1951, 1952,
    ]);
    expect(await exported(project)).toEqual(before);
  });

  test('on the command line, where no file is written over', async () => {
    const project = await projectOf(pages);
    expect(tisp(['split', project]).stdout).toMatch(/site reeds\.example\.tisp: 6 pages/);
    expect(tisp(['split', project]).stdout).toMatch(/site reeds\.example 2\.tisp: 6 pages/);
    expect(tisp(['split', await projectOf(site(specs))])).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/do not show several hosts/),
    });
  });
});
