import { readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { buildBinary } from 'plist';
import { describe, expect, test } from 'vitest';
import { readSources, resolveSources } from '../../src-engine/sources/read-sources.ts';
import { column, commandsOf, engine, exported, fileOf, folder, fresh, query } from '../harness.ts';
import {
  bytes,
  chunked,
  harEntry,
  harOf,
  http,
  mhtmlOf,
  page,
  record,
  response,
  SITE,
  tarOf,
  zipOf,
} from './containers.ts';

async function read(...sources) {
  const project = fresh('wells.tisp');
  const { imported } = await engine.run('new', { project, sources });
  const [rows = []] = Object.values(await exported(project));
  const skipped = imported.skipped.map(({ file, reason }) => `${file.split('/').at(-1)}: ${reason}`);
  return { ...commandsOf(project), imported, rows, skipped, wells: rows.map(({ Well }) => Well) };
}

const NAME = 'Brünnlé';
const [UTF8, LATIN] = [Buffer.from(page(NAME)), Buffer.from(page(NAME), 'latin1')];
const IN_LATIN = { 'Content-Type': 'TEXT/HTML; Charset="ISO-8859-1"' };
const CRAWL = response('/a', LATIN, IN_LATIN);
const MAIN = { WebResourceData: LATIN, WebResourceURL: `${SITE}/a`, WebResourceTextEncodingName: 'iso-8859-1' };

describe('every format gives the same page, with its address and time', () => {
  const [url, at] = [`${SITE}/a`, '2031-03-01T10:00:00.000Z'];
  const stamp = `<!--\n Page saved with SingleFile \n url: ${url} \n saved date: Sat Mar 01 2031 11:00:00 GMT+0100 (heure normale)\n-->`;
  const mirrored = `<!-- Mirrored from wells.example/a by HTTrack Website Copier/3.x [XR&CO'2014], Sat, 01 Mar 2031 10:00:00 GMT -->`;
  const printable = page('Br=FCnn=\r\nl=E9', 7).replace('href=', 'href=3D');

  test.each([
    ['c.warc', () => CRAWL, { page: url }],
    ['c.WARC.GZ', () => bytes(gzipSync(record('warcinfo', '', 'software: test')), gzipSync(CRAWL)), { page: url }],
    ['unpacked-by-a-browser.warc.gz', () => CRAWL, { page: url }],
    ['no-ending', () => gzipSync(CRAWL), { page: url }],
    ['interim.warc', () => record('response', '/a', bytes('HTTP/1.1 100 Continue\r\n\r\n', http(UTF8))), { page: url }],
    ['download', () => zipOf({ 'c.warc': CRAWL }), { page: url }],
    ['resource.warc', () => record('resource', '/a#top', LATIN, IN_LATIN), { page: url }],
    [
      'c.wacz',
      () => zipOf({ 'datapackage.json': '{}', 'pages/notes.txt': 'x', 'archive/c.warc.gz': gzipSync(CRAWL) }),
      { page: url },
    ],
    [
      'c.tar.gz',
      async () => gzipSync(await tarOf({ 'in/c.wacz': await zipOf({ 'archive/c.warc.gz': gzipSync(CRAWL) }) })),
      { page: url },
    ],
    ['text.har', () => `\ufeff${harOf(harEntry('/a', { text: `<meta charset=koi8-r>${UTF8}` }))}`, { page: url }],
    [
      'base64.har',
      () =>
        harOf(
          harEntry('/a', { text: LATIN.toString('base64'), encoding: 'base64', mimeType: IN_LATIN['Content-Type'] }),
        ),
      { page: url },
    ],
    ['a.mhtml', () => mhtmlOf(printable, { ...IN_LATIN, 'Content-Transfer-Encoding': 'quoted-printable' }), {}],
    [
      'a.mht',
      () =>
        mhtmlOf(bytes('<meta charset=latin1>', LATIN).toString('base64'), {
          'Content-Type': 'text/html',
          'Content-Transfer-Encoding': 'base64',
        }),
      {},
    ],
    ['a.webarchive', () => buildBinary({ WebMainResource: MAIN }), { captured_at: expect.stringMatching(/^20/) }],
    ['single.html.gz', () => gzipSync(stamp + UTF8), {}],
    ['httrack.html', () => mirrored + UTF8, { url: 'http://wells.example/a' }],
  ])('%s', async (name, make, differences) => {
    const { run, rows, skipped, imported } = await read(fileOf(name, await make()));
    const output = fresh('wells.sqlite');
    await run('export', { output });
    const expected = { page: name, url, captured_at: at, ...differences };
    expect(await query(output, 'SELECT page, url, captured_at FROM pages')).toEqual([expected]);
    expect(rows).toMatchObject([{ Well: NAME, Depth: 7, _links: { Map: [new URL('map', expected.url).href] } }]);
    expect([skipped, imported.undecodable]).toEqual([[], []]);
  });
});

describe('a body in a crawl', () => {
  const [CHUNKS, GZIP] = [{ 'Transfer-Encoding': 'chunked' }, { 'Content-Encoding': 'gzip' }];

  test.each([
    ['in chunks', chunked(UTF8), CHUNKS],
    ['in gzip, in chunks', chunked(gzipSync(UTF8)), { ...CHUNKS, ...GZIP }],
    ['in brotli', brotliCompressSync(UTF8), { 'Content-Encoding': 'br' }],
    ['deflated', deflateSync(UTF8), { 'Content-Encoding': 'deflate' }],
    ['deflated with no header', deflateRawSync(UTF8), { 'Content-Encoding': 'deflate' }],
    ['in gzip that is not declared', gzipSync(UTF8), {}],
    ['falsely said to be in chunks and gzip', UTF8, { ...CHUNKS, ...GZIP }],
    ['falsely said to be in brotli', UTF8, { 'Content-Encoding': 'br' }],
    ['with no type', UTF8, { 'Content-Type': undefined }],
    ['said to be plain text', UTF8, { 'Content-Type': 'text/plain' }],
    ['whole, but shorter than it is said to be', UTF8, { 'Content-Length': 9000 }],
  ])('is read %s', async (_, body, headers) => {
    expect(await read(fileOf('c.warc', response('/a', body, headers)))).toMatchObject({ wells: [NAME], skipped: [] });
  });

  test.each([
    [http(chunked(UTF8).subarray(0, 90), CHUNKS), {}, 'cut short'],
    [http(gzipSync(UTF8).subarray(0, 90), GZIP), {}, 'damaged or cut short'],
    [http(UTF8.subarray(0, 90), { 'Content-Length': UTF8.length }), {}, 'cut short'],
    [http(Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 1]), { 'Content-Encoding': 'zstd' }), {}, 'zstd'],
    [http(UTF8.subarray(0, 90), { ...CHUNKS, 'Content-Length': UTF8.length }), {}, 'cut short'],
    [http(UTF8), { 'WARC-Truncated': 'length' }, 'only part'],
    [http(UTF8, {}, 206), {}, 'only part'],
    [http(UTF8, {}, 503), {}, 'error 503'],
  ])('is left out with its reason, and the rest go on (%#)', async (block, fields, why) => {
    const { wells, skipped } = await read(fileOf('c.warc', bytes(record('response', '/b', block, fields), CRAWL)));
    expect([wells, skipped]).toEqual([[NAME], [expect.stringMatching(new RegExp(`^b: .*${why}`))]]);
  });

  test.each([
    'text/html; charset=latin1\r\nContent-Type: text/html',
    'text/plain\r\nContent-Type: text/html; charset=latin1\r\nContent-Type: */*',
    'text/html; note="a,b"; charset=latin1',
  ])('is read with the Content-Type %j', async (type) => {
    expect((await read(fileOf('c.warc', response('/a', LATIN, { 'Content-Type': type })))).wells).toEqual([NAME]);
  });

  test('keeps the bytes of an address that is not escaped', async () => {
    const paths = [bytes('/лодка'), bytes('/voilà'), Buffer.from('/s?q=ä', 'latin1'), Buffer.from('/s?q=ö', 'latin1')];
    const records = paths.map((path, at) =>
      Buffer.from(
        response('/@', page(`Well ${at}`))
          .toString('latin1')
          .replace('/@', path.toString('latin1')),
        'latin1',
      ),
    );
    const { project } = await read(fileOf('c.warc', bytes(records)));
    expect((await query(project, 'SELECT url FROM pages ORDER BY id')).map(({ url }) => url)).toEqual(
      ['/%D0%BB%D0%BE%D0%B4%D0%BA%D0%B0', '/voil%C3%A0', '/s?q=%E4', '/s?q=%F6'].map((path) => SITE + path),
    );
  });

  test('that is a redirect, a picture or a name look-up is passed over', async () => {
    const others = [
      record('response', '/old', http(page('Moved'), { Location: '/a' }, 301)),
      response('/logo', page('Logo'), { 'Content-Type': 'image/svg+xml' }),
      record('response', '', '20310301 wells.example. A', { 'WARC-Target-URI': 'dns:wells.example' }),
    ];
    expect(await read(fileOf('c.warc', bytes(others, CRAWL)))).toMatchObject({ wells: [NAME], skipped: [] });
    await expect(read(fileOf('c.warc', bytes(others)))).rejects.toThrow(
      /c.warc: it holds only pictures, scripts, redirects/,
    );
  });
});

describe('a page that is captured several times', () => {
  const on = (day, digest) => ({ 'WARC-Date': `2031-03-0${day}T10:00:00Z`, 'WARC-Payload-Digest': digest });
  const capture = (day, depth) => response('/a', page('North', depth), {}, on(day, `sha1:${depth}`));
  const revisit = (path, day, depth) => record('revisit', path, http(''), on(day, `sha1:${depth}`));
  const crawl = (...records) => fileOf('c.warc', bytes(records));

  test('shows its latest capture, in whatever order they come', async () => {
    const { project, run, rows, imported } = await read(crawl(capture(2, 20), capture(3, 30), capture(1, 10)));
    expect([rows.map(({ Depth }) => Depth), imported]).toMatchObject([[30], { added: 1, changed: 0, older: 2 }]);
    expect((await run('add', { sources: [crawl(capture(2, 25))] })).imported).toMatchObject({ changed: 0, older: 1 });
    await run('add', { sources: [crawl(record('response', '/a', http('Gone', {}, 404), on(9)), capture(4, 40))] });
    expect(column(await exported(project), 'Depth')).toEqual([40]);
    expect((await run('rescan')).imports.map(({ added, changed, unchanged }) => added + changed + unchanged)).toEqual([
      0, 0, 0,
    ]);
  });

  test('is not taken back to an older crawl by way of a copy with no time', async () => {
    const { project, run } = await read(crawl(capture(5, 50)));
    await run('add', { sources: [fileOf('a.html', `<!-- saved from url=(0023)${SITE}/a -->${page('North', 60)}`)] });
    await run('add', { sources: [crawl(capture(1, 10))] });
    expect(column(await exported(project), 'Depth')).toEqual([60]);
  });

  test('keeps the encoding that a person named when it is revisited', async () => {
    const project = fresh('wells.tisp');
    await engine.run('new', {
      project,
      sources: [crawl(response('/a', LATIN, {}, on(1, 'sha1:7')))],
      encoding: 'latin1',
    });
    await engine.run('add', { project, sources: [crawl(revisit('/a', 2, 7))] });
    expect(column(await exported(project), 'Well')).toEqual([NAME]);
  });

  test('follows revisits, to the same address or another, within a crawl or from a later one', async () => {
    const { project, run, rows } = await read(crawl(revisit('/a', 3, 10), capture(1, 10), capture(2, 20)));
    expect(rows.map(({ Depth }) => Depth)).toEqual([10]);
    const { imported } = await run('add', { sources: [crawl(revisit('/twin/b', 4, 20), revisit('/c', 4, 99))] });
    expect(imported.skipped).toEqual([
      { file: expect.stringMatching(/\/c$/), reason: expect.stringContaining('earlier crawl') },
    ]);
    expect(Object.values(await exported(project))[0][1]).toMatchObject({
      Page: `${SITE}/twin/b`,
      Depth: 20,
      _links: { Map: [`${SITE}/twin/map`] },
    });
  });
});

describe('answers to a form that share an address stay different pages', () => {
  const names = ['North', 'South', 'East'];
  const request = (name, fields) =>
    record('request', '/find', `POST /find HTTP/1.1\r\n\r\nstate=${'x'.repeat(3e5)}&well=${name}`, fields);
  const answer = (name, fields) => response('/find', page(name), {}, fields);
  const [own, other] = [
    (id) => ({ 'WARC-Record-ID': `<urn:${id}>` }),
    (id) => ({ 'WARC-Concurrent-To': `<urn:${id}>` }),
  ];
  const posted = (name) => ({ request: { method: 'POST', postData: { text: name } } });

  test.each([
    [
      'requests first',
      { 'c.warc': bytes(names.flatMap((name) => [request(name, own(name)), answer(name, other(name))])) },
    ],
    [
      'requests last',
      { 'c.warc': bytes(names.flatMap((name) => [answer(name, own(name)), request(name, other(name))])) },
    ],
    [
      'after a request that got no answer',
      {
        'c.warc': bytes(
          request('West', own('West')),
          names.flatMap((name) => [answer(name, own(name)), request(name, other(name))]),
        ),
      },
    ],
    [
      'in a HAR file',
      { 'c.har': harOf(...names.map((name) => harEntry('/find', { text: page(name) }, posted(name)))) },
    ],
    [
      'saved as MHTML',
      Object.fromEntries(
        names.map((name) => [`${name}.mhtml`, mhtmlOf(page(name), { 'Content-Type': 'text/html' }, '/find')]),
      ),
    ],
  ])('%s', async (_, files) => expect((await read(folder(files))).wells.sort()).toEqual(names.toSorted()));

  test.each([
    ['posts', (name) => fileOf('c.warc', bytes(request(name), answer(name)))],
    ['routes of a scripted site', (name) => fileOf('a.mhtml', mhtmlOf(page(name), IN_LATIN, `/app#/${name}`))],
  ])('%s that come one an import', async (_, make) => {
    const { project, run } = await read(make('North'));
    await run('add', { sources: [make('South')] });
    expect(column(await exported(project), 'Well').sort()).toEqual(['North', 'South']);
  });
});

describe('a mirror', () => {
  const FILES = {
    'index.html': '<html><title>Local index - HTTrack Website Copier</title></html>',
    'hts-log.txt': 'mirror complete',
    'hts-cache/new.html': page('Cache'),
    'wells.example/a_files/frame.html': page('Frame'),
    'wells.example/a.html': page('A'),
    'wells.example/a.html.orig': page('Backup'),
    'wells.example/moved.html':
      '<html><!-- Created by HTTrack Website Copier/3.49 --><title>Page has moved</title></html>',
    'wells.example/Well.js': page('Script'),
    'wells.example/a-files/b.html': page('B').replace('<h1>', `${' '.repeat(244)}mustard<h1>`),
    'wells.example/real.js': 'write("<table>")',
    'wells.example/robots.txt': 'User-agent: *',
    'wells.example/show?id=7.pdf.html': page('Query'),
    'wells.example/style.css@v=2': 'td { color: red }',
  };

  test.each([
    ['a folder', () => folder(FILES)],
    ['a zip archive', async () => fileOf('m.zip', await zipOf(FILES))],
    ['a tar archive', async () => fileOf('m.tgz', gzipSync(await tarOf(FILES)))],
  ])('in %s gives its pages, and none of what the tool left beside them', async (_, make) => {
    const { wells, skipped, imported } = await read(await make());
    expect([wells.sort(), skipped, imported.added]).toEqual([['A', 'B', 'Query', 'Script'], [], 4]);
  });

  test('beside a crawl of the same pages gives each once', async () => {
    const { wells, skipped } = await read(
      folder({ 'c.warc': CRAWL, 'wells.example/a.html': UTF8, 'wells.example/b.html': page('B') }),
    );
    expect([wells, skipped]).toEqual([[NAME, 'B'], ['a.html: a crawl among the sources has the same page']]);
  });
});

describe('a damaged file says so, and keeps the pages before the damage', () => {
  const second = response('/b', page('Second'));
  const har = harOf(harEntry('/a', { text: page(NAME) }), harEntry('/b', { text: page('Second') }));

  test.each([
    ['cut.warc', () => bytes(CRAWL, second).subarray(0, -30)],
    [
      'cut-in-a-picture.warc',
      () => bytes(CRAWL, response('/p', 'x'.repeat(900), { 'Content-Type': 'image/png' })).subarray(0, -30),
    ],
    ['cut.warc.gz', () => bytes(gzipSync(CRAWL), gzipSync(second)).subarray(0, -30)],
    ['hole.warc.gz', () => bytes(gzipSync(CRAWL), Buffer.alloc(2e5), gzipSync(second))],
    ['cut-between-entries.tar', async () => (await tarOf({ 'a.html': UTF8, 'b.html': UTF8 })).subarray(0, 1024)],
    ['cut.har', () => har.slice(0, -90)],
    ['cut.tar', async () => (await tarOf({ 'a.html': UTF8, 'b.html': page('Second') })).subarray(0, 1600)],
  ])('%s', async (name, make) => {
    const { wells, skipped } = await read(fileOf(name, await make()));
    expect(wells).toEqual([NAME]);
    expect(skipped.at(-1)).toMatch(new RegExp(`^${name}: it is damaged or cut short .*pages before that were read`));
  });

  test.each([
    ['blank lines and padding', bytes('\n\n', Buffer.alloc(5e5), '\n'), []],
    ['noise', bytes(record('warcinfo', '', ''), 'noise\r\nmore\r\n'), [/^c.warc: part of it is damaged/]],
    [
      'a record longer than it says',
      response('/c', page('Cut'))
        .toString()
        .replace(/Length: \d+/, 'Length: 120'),
      [/^c: its record is damaged/],
    ],
  ])('a crawl is read on past %s', async (_, between, reasons) => {
    const { wells, skipped } = await read(fileOf('c.warc', bytes(CRAWL, between, second)));
    expect([wells, skipped]).toEqual([[NAME, 'Second'], reasons.map((reason) => expect.stringMatching(reason))]);
  });

  test.each([
    ['cut.html.gz', () => gzipSync(UTF8).subarray(0, -20), /cut short/],
    ['cut.mhtml', () => mhtmlOf(UTF8, { 'Content-Type': 'text/html' }).subarray(0, 330), /cut short/],
    ['cut.webarchive', () => Buffer.from(buildBinary({ WebMainResource: MAIN })).subarray(0, 200), /damaged/],
    ['empty.har', () => harOf(), /nothing in it/],
    ['bare.har', () => harOf(harEntry('/a', {})), /saved without its content/],
    ['self.html', () => '<!DOCTYPE html> <html data-sfz><script></script>', /unzip it/],
    ['pages.7z', () => '7z', /unpack it first/],
  ])('%s gives no page', async (name, make, why) => await expect(read(fileOf(name, make()))).rejects.toThrow(why));
});

describe('limits', () => {
  const zeros = (megabytes) => bytes(Array(megabytes).fill(gzipSync(Buffer.alloc(2 ** 20, ' '))));

  test.each([
    [
      'a page that unpacks past the limit',
      () => ({ 'big.html.gz': zeros(101) }),
      /big.html.gz: it is too large; the limit for a page is 100 MB/,
    ],
    ['such a body in a crawl', () => ({ 'c.warc': response('/big', zeros(101)) }), /big: it is too large/],
    [
      'archives nested too deep',
      () => ({ 'deep.gz': [1, 2, 3, 4, 5, 6].reduce((inner) => gzipSync(inner), UTF8) }),
      /inside more than 4 archives/,
    ],
    [
      'an archive that unpacks to far more than itself',
      async () => ({
        'bomb.tgz': gzipSync(await tarOf(Object.fromEntries([1, 2, 3, 4, 5].map((n) => [`${n}.gz`, zeros(90)])))),
      }),
      /bomb.tgz: it unpacks to more than the limit of 500 times its size/,
    ],
  ])('%s is refused, and the rest go on', async (_, make, why) => {
    const { wells, skipped } = await read(folder({ ...(await make()), 'z.html': UTF8 }));
    expect([wells, skipped.at(-1)]).toEqual([[NAME], expect.stringMatching(why)]);
  });
});

test('a mangled archive never makes the reading fail or hang, and always gives a page or a reason', async () => {
  const files = {
    'c.warc': bytes(CRAWL, response('/b', chunked(gzipSync(UTF8)), { 'Transfer-Encoding': 'chunked' })),
    'c.warc.gz': gzipSync(CRAWL),
    'c.tar': await tarOf({ 'a_files/b.html': UTF8, 'a.html.gz': gzipSync(UTF8) }),
    'c.wacz': await zipOf({ 'archive/c.warc': CRAWL }),
    'c.har': Buffer.from(harOf(harEntry('/a', { text: page(NAME) }))),
    'c.mhtml': mhtmlOf(UTF8, IN_LATIN),
    'c.webarchive': Buffer.from(buildBinary({ WebMainResource: MAIN })),
  };
  const edits = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 4 });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...Object.keys(files)), edits, fc.option(fc.nat()), async (name, changes, cut) => {
      const [content, file] = [Buffer.from(files[name]), fresh(name)];
      for (const [at, byte] of changes) content[at % content.length] = byte;
      writeFileSync(file, content.subarray(0, cut === null ? undefined : cut % content.length));
      const types = [];
      for await (const { type } of readSources(await resolveSources([file]))) types.push(type);
      expect(
        types.filter((type) => type !== 'other'),
        readFileSync(file, 'latin1'),
      ).not.toEqual([]);
    }),
    { seed: 4, numRuns: 10 * Number(process.env.TISP_RUNS ?? 40) },
  );
});
