/** Pages in encodings other than UTF-8: what they declare, and the addresses that their links and forms ask for. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { submissionUrl, typed } from '../../src-engine/forms/form.ts';
import { resolveUrl } from '../../src-engine/html/resolve-url.ts';
import { forms } from '../../src-engine/pool/form-tasks.ts';
import { without } from '../../src-engine/surfacing/detail-links.ts';
import { column, datasetsOf, engine, exported, folder, fresh, table } from '../harness.ts';

const portPage = (head, port, name = 'Ada') =>
  `<html><head>${head}<title>${name}</title></head><h1>${name}</h1>${table(`#Port | ${port}`, `#Owner | ${name} Ltd`)}`;
const padding = (size) => `<style>${'/* */'.repeat(size / 5)}</style>`;

describe('the declared encoding', () => {
  const written = (charset) => `<script>w.document.write('<meta charset="${charset}">')</script>`;
  const LATIN = '<meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1">';

  test.each([
    ['follows one in a script', `${written('iso-8859-1')}<meta charset=utf-8>`, 'utf8'],
    ['follows one in a script, late', `${padding(2000)}${written('iso-8859-1')}<meta charset=utf-8>`, 'utf8'],
    ['is a legacy one, after UTF-8 in a script', written('utf-8') + LATIN, 'latin1'],
    ['is missing, but for one in a script', written('koi8-r'), 'utf8'],
    ['follows one in a style sheet', `<style>/* <meta charset=koi8-r> */</style>${LATIN}`, 'latin1'],
    ['is far down a long head', padding(100_000) + LATIN, 'latin1'],
    ['follows markup that ends the head', `${written('koi8-r')}<div></div>${LATIN}`, 'latin1'],
    ['follows one that is unknown', `<meta charset=klingon>${LATIN}<meta charset=koi8-r>`, 'latin1'],
  ])('%s', async (_, head, encoding) => {
    expect(column(await datasetsOf([Buffer.from(portPage(head, 'Zürich'), encoding)]), 'Port')).toEqual(['Zürich']);
  });

  test('is that of an XML declaration, where only a script has another', async () => {
    const page = `<?xml version="1.0" encoding="iso-8859-1"?>${portPage(written('koi8-r'), 'Zürich')}`;
    expect(column(await datasetsOf([Buffer.from(page, 'latin1')]), 'Port')).toEqual(['Zürich']);
  });

  test('gives way to one that is named', async () => {
    const pages = [portPage(LATIN, 'Zürich')];
    expect(column(await datasetsOf(pages, { encoding: 'utf-8' }), 'Port')).toEqual(['Zürich']);
  });
});

test.each([
  ['windows-1251', '', 'Омск', '%CE%EC%F1%EA'],
  ['Shift_JIS', '', '東京', '%93%8C%8B%9E'],
  ['windows-1252', '', 'Łódź', '%26%23321%3B%F3d%26%23378%3B'],
  ['windows-1252', 'utf-8', 'ü', '%C3%BC'],
  ['utf-8', 'klingon latin1', 'ü', '%FC'],
])('a form on a page in %s that accepts "%s" sends %s so', async (charset, accepted, word, expected) => {
  const bytes = Buffer.from(`<form action="/s" accept-charset="${accepted}"><input name=q></form>`);
  const [form] = await forms({ bytes, url: 'http://boats.test/', charset });
  expect(submissionUrl(form, new Map([[0, typed(word)]]))).toBe(`http://boats.test/s?q=${expected}`);
});

describe("a link's query", () => {
  test.each([
    ['windows-1252', '/ü?q=Zürich €#ü', '/%C3%BC?q=Z%FCrich%20%80#%C3%BC'],
    ['windows-1252', '?q=%E9é&r=Ω ', '/s?q=%E9%E9&r=%26%23937%3B'],
    ['windows-1252', '#ü?ü', '/s?a=%FC#%C3%BC?%C3%BC'],
    ['windows-1251', '?q=Омск', '/s?q=%CE%EC%F1%EA'],
    ['Shift_JIS', '?q=東京', '/s?q=%93%8C%8B%9E'],
    ['GBK', '?q=北京', '/s?q=%B1%B1%BE%A9'],
    ['UTF-16LE', '?q=ü', '/s?q=%C3%BC'],
    ['UTF-8', '?q=ü', '/s?q=%C3%BC'],
  ])('in %s, %s', (encoding, href, expected) => {
    expect(resolveUrl(href, 'http://boats.test/s?a=%FC', encoding)).toBe(`http://boats.test${expected}`);
  });

  test('keeps its bytes when a parameter is dropped', () => {
    expect(without('http://boats.test/b?n=Z%FCrich+See&rank=3', ['rank'])).toBe('http://boats.test/b?n=Z%FCrich+See');
  });

  test('is exported in the encoding of its saved page', async () => {
    const head = '<meta charset=windows-1252><base href="http://boats.test/">';
    const pages = ['Zürich', 'Sète'].map((port, at) =>
      Buffer.from(portPage(head, `<a href="s?q=${port}">${port}</a>`, `Boat ${at}`), 'latin1'),
    );
    const project = fresh('boats.tisp');
    await engine.run('new', { project, sources: [folder(pages)] });
    expect(column(await exported(project), '_links').map(({ Port }) => Port[0])).toEqual([
      'http://boats.test/s?q=Z%FCrich',
      'http://boats.test/s?q=S%E8te',
    ]);
  });

  test.each([
    ['a link', (port, page) => `<a href="/s?port=${port}&amp;page=${page}">Next</a>`],
    [
      'a button',
      (port, page) =>
        `<form action="/s"><input type=hidden name=port value="${port}"><button name=page value=${page}>Next</button></form>`,
    ],
  ])('is followed so in a crawl, by %s to the next page and by the links to records', async (_, next) => {
    const ports = ['Zürich', 'Sète', 'Tromsø'];
    // Only a letter outside ASCII tells the addresses of two boats apart.
    const boats = Array.from({ length: 60 }, (_, at) => ({
      name: `Bj${'äö'[at % 2]}rn${Math.floor(at / 2)}`,
      port: ports[Math.floor(at / 2) % 3],
      length: 100 + at,
    }));
    const options = ports.map((port) => `<option>${port}`).join('');
    const form = `<form action="/s"><label>Port <select name=port>${options}</select></label><button>Search</button></form>`;
    function bodyOf(url) {
      const asked = Object.fromEntries([...unescape(url).matchAll(/[?&](\w+)=([^&]*)/g)].map((one) => one.slice(1)));
      const boat = boats.find(({ name }) => name === asked.name);
      if (boat) return `<h1>${boat.name}</h1>${table(`#Berth | ${boat.port}`, `#Length | ${boat.length}`)}`;
      if (!url.startsWith('/s')) return url === '/' && form;
      const [found, page] = [boats.filter(({ port }) => port === asked.port), Number(asked.page ?? 1)];
      const rows = found
        .slice(7 * (page - 1), 7 * page)
        .map(({ name, length }, at) => `<a href="/boat?name=${name}&amp;rank=${at}">${name}</a> | ${length * 3}`);
      return form + table('#Boat | #Price', ...rows) + (found.length > 7 * page ? next(asked.port, page + 1) : '');
    }
    const server = createServer(({ url }, response) => {
      const body = bodyOf(url);
      response.writeHead(body ? 200 : 404, { 'content-type': 'text/html' });
      response.end(Buffer.from(`<meta charset=windows-1252><title>Boats</title>${body}`, 'latin1'));
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => server.close().closeAllConnections());
    const project = fresh('boats.tisp');
    await engine.run('surface', { url: `http://127.0.0.1:${server.address().port}/`, project, delay: 0 });
    const datasets = await exported(project);
    expect(column(datasets, 'Boat').sort()).toEqual(boats.map(({ name }) => name).sort());
    expect(column(datasets, 'Length').sort()).toEqual(boats.map(({ length }) => length));
  });
});
