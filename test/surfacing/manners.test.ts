/** What a crawl asks of a site and what it does not; stopping, and going on. Every server is the test's own, on loopback. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { gzipSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { nursery } from '../../bench/surfacing/designs.js';
import { startSite } from '../../bench/surfacing/form-site.js';
import { Robots } from '../../src-engine/surfacing/robots.ts';
import { CLI, engine, exported, fresh } from '../harness.ts';

const PLANTS = 60;

async function siteWith(intercept, design = {}) {
  const site = await startSite({ ...nursery(PLANTS), cap: 20, ...design }, intercept);
  onTestFinished(site.close);
  const project = fresh('site.tisp');
  return {
    ...site,
    project,
    surface: (input = {}, hooks = {}) => engine.run('surface', { url: site.url, project, delay: 0, ...input }, hooks),
    plants: async () => Object.values(await exported(project)).find(([row]) => 'Code' in row) ?? [],
    asked: (pattern) => site.log.filter(({ url }) => pattern.test(url)),
    /** The addresses that were asked for twice, but for those that open every run. */
    twice: () =>
      site.log.map(({ url }) => url).filter((url, at, all) => !/^\/(robots.txt)?$/.test(url) && all.indexOf(url) < at),
  };
}

const answering =
  (pattern, status, headers = {}, body = '') =>
  (request, response) =>
    pattern.test(request.url) && response.writeHead(status, headers).end(body);
const gapsIn = (log) => log.slice(1).map(({ at }, before) => at - log[before].at);

async function tispSurface(site, flags, { input = '', onStart } = {}) {
  const child = spawn(process.execPath, [CLI, 'surface', site.url, site.project, ...flags], {
    env: { ...process.env, TISP_HOME: fresh('home') },
  });
  child.stdin.end(input);
  onStart?.(child);
  const [stdout, stderr, [status]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { stdout, stderr, status };
}

describe('a crawl', () => {
  test('reads robots.txt first, keeps to it, and says who it is', async () => {
    const site = await siteWith(
      answering(/robots/, 200, {}, 'User-agent: *\nDisallow: /\n\nUser-agent: tisp\nDisallow: /record/1'),
    );
    const { missed } = await site.surface();
    expect(site.log[0].url).toBe('/robots.txt');
    expect([site.asked(/^\/record\/1/).length, site.asked(/^\/record\/2$/).length]).toEqual([0, 1]);
    expect(missed).toContainEqual({ url: `${site.url}record/1`, reason: expect.stringContaining('robots.txt') });
    expect(new Set(site.log.map(({ method, headers }) => `${method} ${headers['user-agent'].split('/')[0]}`))).toEqual(
      new Set(['GET TISP']),
    );
  });

  test.each([
    [
      'forbids the form in another spelling',
      answering(/robots/, 200, {}, 'User-agent: *\nDisallow: /%73earch'),
      /robots.txt/,
    ],
    [
      'forbids the form',
      answering(/robots/, 200, {}, 'User-agent: *\nDisallow: /search'),
      /passed over: the site's robots.txt/,
    ],
    ['cannot be read', answering(/robots/, 500), /robots.txt could not be read/],
  ])('submits nothing where robots.txt %s', async (_, intercept, message) => {
    const site = await siteWith(intercept);
    await expect(site.surface()).rejects.toThrow(message);
    expect([site.submissions(), existsSync(site.project)]).toEqual([[], false]);
  });

  test('follows no link or redirect to another origin', async () => {
    const other = await siteWith();
    const list = (some) =>
      `<ul>${some.map(({ id, name }) => `<li><a href="${id === 2 ? other.url : '/'}record/${id}">${name}</a> <img src="${other.url}">`).join('')}</ul>`;
    const site = await siteWith(answering(/^\/record\/3$/, 302, { location: other.url }), { list });
    expect((await site.surface()).missed).toEqual([
      { url: `${site.url}record/3`, reason: `it leads to another site, ${other.url}` },
    ]);
    expect(other.log).toEqual([]);
    expect(await site.plants()).toHaveLength(PLANTS - 2);
  });

  test.each([
    ['a second by default', undefined, undefined, 1000],
    [
      'what robots.txt asks, if that is longer',
      0,
      answering(/robots/, 200, {}, 'User-agent: *\nCrawl-delay: 0.3'),
      300,
    ],
  ])('waits %s', async (_, delay, intercept, least) => {
    const site = await siteWith(intercept);
    await site.surface({ delay, budget: 3 });
    expect(gapsIn(site.log).map((gap) => gap >= least)).toEqual([true, true]);
  });

  test('waits as Retry-After says, backs off otherwise, and loses no page by it', async () => {
    const site = await siteWith((_, response, count) => {
      if (count === 20) return response.writeHead(429, { 'retry-after': '1' }).end();
      return count === 30 || count === 31 ? response.writeHead(503).end() : count === 40 && response.destroy();
    });
    expect((await site.surface()).missed).toEqual([]);
    const gaps = gapsIn(site.log);
    expect([gaps[19] >= 1000, gaps[29] >= 250, gaps[30] >= 500]).toEqual([true, true, true]);
    expect(await site.plants()).toHaveLength(PLANTS);
  });

  test('stops when the site asks for a long pause', async () => {
    const site = await siteWith(answering(/record\/9$/, 429, { 'retry-after': '7200' }));
    expect((await site.surface()).stopped).toEqual({ why: 'site', message: expect.stringContaining('120 minutes') });
    expect(site.log.at(-1).url).toBe('/record/9');
  });

  test('gives up on an answer that is too large, too slow, endless or broken, and reads the rest', async () => {
    const bomb = answering(/record\/1$/, 200, { 'content-encoding': 'gzip' }, gzipSync(Buffer.alloc(20 * 2 ** 20)));
    const [loop, broken] = [answering(/record\/3$/, 302, { location: '/record/3' }), answering(/record\/4$/, 500)];
    const site = await siteWith(
      (...all) =>
        bomb(...all) || loop(...all) || broken(...all) || (/record\/20$/.test(all[0].url) && all[1].write('<p>')),
    );
    const { missed } = await site.surface({ timeout: 0.5 });
    expect(missed.map(({ reason }) => reason).sort()).toEqual([
      'it is larger than the limit of 10 MB',
      'it is redirected more than 5 times',
      'it took longer than the limit of 0.5 seconds',
      'the site answered with status 500',
    ]);
    expect(await site.plants()).toHaveLength(PLANTS - 4);
  });

  test.each([
    ['UTF-8', 'utf8', '/r%C3%A9cord/3?q=%C3%A0'],
    ['a legacy encoding', 'latin1', '/r%E9cord/3?q=%E0'],
  ])('follows a redirect that is written in raw %s', async (_, encoding, expected) => {
    const location = Buffer.from('/récord/3?q=à', encoding).toString('latin1');
    const site = await siteWith(answering(/^\/record\/3$/, 302, { location }));
    await site.surface();
    expect(site.asked(/cord\/3\?/).map(({ url }) => url)).toEqual([expected]);
  });

  test('reads pages whose Content-Type is sent twice, with the charset of either', async () => {
    const site = await siteWith(
      (_, response) => {
        const [writeHead, end] = [response.writeHead.bind(response), response.end.bind(response)];
        response.writeHead = (status) =>
          writeHead(status, { 'content-type': ['text/html; charset=latin1', 'text/html'] });
        response.end = (html = '') => end(Buffer.from(html.replace('<h1>', '<h1>Ü'), 'latin1'));
      },
      { nextText: 'Next' },
    );
    expect(await site.surface()).toMatchObject({ records: PLANTS, missed: [], imported: { undecodable: [] } });
  });

  test('sends back the cookies that the site sets', async () => {
    const site = await siteWith((request, response) => {
      if (request.url === '/') response.setHeader('set-cookie', 'visit=7');
      return request.url.startsWith('/search') && request.headers.cookie !== 'visit=7' && response.writeHead(403).end();
    });
    expect((await site.surface()).records).toBe(PLANTS);
  });
});

test.each([
  ['/%7Eboats', '/~boats/1', true],
  ['/~boats', '/%7eboats', true],
  ['/%62%6Fats', '/boats', true],
  ['/boats', '/b%6Fats', true],
  ['/bäte', '/b%c3%a4te', true],
  ['/voilà', '/voilà', true],
  ['/a%2Fb', '/a/b', false],
  ['/a/b', '/a%2Fb', false],
  ['/s?to=https://a.test', '/s?to=https%3A%2F%2Fa.test', true],
  ['/*to=/admin', '/s?to=%2Fadmin', true],
  ['/*?f[0]=', '/s?f%5B0%5D=1', true],
  ['/*?f[0]=', '/s?f[0]=1', true],
  ['/s?a=1%26b', '/s?a=1&b', false],
  ['/a-%2A.html', '/a-*.html', true],
  ['/a-%2A.html', '/a-b.html', false],
  ['/a-%24', '/a-$', true],
  ['/*.pdf$', '/a%2Epdf', true],
  ['/*.pdf$', '/a.pdf?x', false],
  ['/%257E', '/~', false],
  ['/%7E%7E%7E\nAllow: /~~~/a # the longer rule', '/~~~/a', false],
  ['', '/boats', false],
])('in robots.txt, "Disallow: %s" for %s is %s', (rule, path, forbidden) => {
  const robots = new Robots(
    'http://a.test/robots.txt',
    Buffer.from(`\ufeffUser-agent: *\r\nDisallow: ${rule}`),
    'TISP',
  );
  expect(robots.forbids(`http://a.test${path}`)).toBe(forbidden);
});

describe('going on', () => {
  test('after the budget, with nothing asked twice and nothing left to review', async () => {
    const site = await siteWith();
    for (const runs of [1, 2]) {
      expect((await site.surface({ budget: 25 })).stopped.why).toBe('budget');
      expect(site.log).toHaveLength(25 * runs);
    }
    expect((await site.plants()).length).toBeGreaterThan(0);
    expect(await site.surface()).toMatchObject({ stopped: null, pending: 0 });
    expect([site.twice(), (await site.plants()).length, existsSync(`${site.project}-crawl`)]).toEqual([
      [],
      PLANTS,
      false,
    ]);
  });

  test('after a cancel, whose pages can be read without a request', async () => {
    const stop = new AbortController();
    const site = await siteWith((_, __, count) => void (count === 50 && stop.abort()));
    await expect(site.surface({}, { signal: stop.signal })).rejects.toThrow('What was fetched is kept');
    await site.surface({ budget: 0 });
    expect([site.log.length, (await site.plants()).length > 10]).toEqual([50, true]);
    await expect(site.surface({ url: `${site.url}about` })).rejects.toThrow('unfinished crawl');
    await site.surface();
    expect([site.twice(), (await site.plants()).length]).toEqual([[site.log[49].url], PLANTS]);
  });

  test('after the connection has dropped', async () => {
    let down = true;
    const site = await siteWith((_, response, count) => down && count > 45 && response.destroy());
    expect((await site.surface()).stopped.why).toBe('site');
    down = false;
    expect(await site.surface()).toMatchObject({ stopped: null, missed: [] });
    expect(await site.plants()).toHaveLength(PLANTS);
    expect(site.twice().filter((url) => site.log.slice(0, 45).some((one) => one.url === url))).toEqual([]);
  });

  const sizes = async ({ project }) =>
    Object.fromEntries(Object.entries(await exported(project)).map(([name, rows]) => [name, rows.length]));

  test.each([30, 60])('after an outage from request %i, with the rows of a crawl that had none', async (from) => {
    let down = true;
    const design = nursery(67);
    const [calm, site] = [
      await siteWith(undefined, design),
      await siteWith((_, response, count) => down && count >= from && response.writeHead(500).end(), design),
    ];
    expect((await site.surface()).stopped.why).toBe('site');
    expect((await site.plants()).length).toBeGreaterThan(0);
    down = false;
    await Promise.all([calm.surface(), site.surface()]);
    expect(await sizes(site)).toEqual({ ...(await sizes(calm)), Results: 67 });
  });

  test('by crawling again where pages failed, with each record listed once', async () => {
    let failing = true;
    const site = await siteWith(
      ({ url }, response) => failing && url.endsWith('&page=2') && response.writeHead(500).end(),
      nursery(67),
    );
    expect((await site.surface()).stopped).toBe(null);
    failing = false;
    const { resultPages } = await site.surface();
    expect([resultPages > 0, await sizes(site)]).toMatchObject([true, { Results: 67, Nursery: 67 }]);
  });

  test('at the pace that was last chosen', async () => {
    const site = await siteWith();
    const delays = [];
    const confirm = async ({ delay }) => delays.push(delay) > 0;
    for (const delay of [0.02, undefined, 0.01, undefined]) await site.surface({ delay, budget: 4 }, { confirm });
    expect(delays).toEqual([0.02, 0.02, 0.01, 0.01]);
  });

  test('after the program was killed', async () => {
    let child;
    const site = await siteWith((_, __, count) => void (count === 45 && child.kill('SIGKILL')));
    await tispSurface(site, ['--yes', '--delay', '0'], { onStart: (started) => (child = started) });
    await site.surface();
    expect([site.twice(), (await site.plants()).length]).toEqual([[site.log[44].url], PLANTS]);
  });

  test('a finished crawl that is run again is a later copy of the site', async () => {
    const site = await siteWith();
    await site.surface();
    expect((await site.surface()).imported.added).toBe(0);
    expect(await site.plants()).toHaveLength(PLANTS);
  });
});

describe('tisp surface', () => {
  test.each(['n\n', ''])('shows its plan, and submits nothing on the answer %j', async (input) => {
    const site = await siteWith();
    const { status, stderr } = await tispSurface(site, [], { input });
    expect(stderr).toMatch(/Colour: 12 options.*Up to 20,000 requests.*Go ahead\?.*Nothing was submitted/s);
    expect([status, site.submissions(), existsSync(site.project)]).toEqual([1, [], false]);
  });

  test('runs on a yes', async () => {
    const { status, stdout } = await tispSurface(await siteWith(), ['--delay', '0', '--json'], { input: 'y\n' });
    expect([status, JSON.parse(stdout).records]).toEqual([0, PLANTS]);
  });

  test.each(['file:///etc/hosts', 'http://name:secret@127.0.0.1/', 'not an address'])('refuses %s', async (url) => {
    await expect(engine.run('surfacePlan', { url })).rejects.toMatchObject({ code: 'usage' });
  });
});
