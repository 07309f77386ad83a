/** Chromium shows pages and saves them. TISP must see in the saved files the text that Chromium showed. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { DESKTOP, launchChromium } from '../../bench/agreement/chromium.js';
import { shownText, wordsIn } from '../../bench/agreement/shown-text.js';
import { loadPage } from '../../src-engine/extract/load-page.ts';
import { openHtml } from '../../src-engine/html/open-html.ts';
import { readSources, resolveSources } from '../../src-engine/sources/read-sources.ts';
import { column, datasetsOf, folder } from '../harness.ts';

const SHEETS = {
  '/site.css': `@import url(more.css) screen;
    @layer base { .draft { display: none } h1 .draft { display: inline } }
    .narrow { display: none }
    @media (max-width: 700px) { .narrow { display: inline } .wide { display: none } }
    @media print { table { display: none } }
    td > .key:first-child, [data-state=closed] + p, li:nth-child(2n) b { display: none }
    .row { display: flex } .tags a { display: block } .ghost { visibility: hidden }`,
  '/more.css': '.facts dd small { display: none !important } .facts div { display: grid }',
};
const BOATS = [
  ['Tern', 'Zürich', 12],
  ['Auk', 'Málaga', 17],
  ['Skua', 'Tromsø', 23],
];

const BODIES = {
  'linked and imported sheets': ([name, port, length]) => `
    <h1>${name} <span class=draft>draft</span></h1><p class=draft>unchecked</p>
    <table><tr><th>Port<td><span class=wide>${port}</span><span class=narrow>${port.slice(0, 3)}</span>
    <tr><th>Length<td><span class=key>00</span>${length}</table>
    <dl class=facts><dt>Rig<dd>Sloop<small style="display: inline">99</small></dl>`,
  'inline sheets, boxes and siblings': ([name, port, length]) => `
    <style>.price i { display: none } .unit { display: inline }</style>
    <h1>${name}</h1><div class=row><span>${length}</span><span>4</span></div><p class=tags><a>oak</a><a>ash</a></p>
    <p class=price>£${length}<i>7</i>0</p><h2 data-state=closed>Notes</h2><p>closed</p><p>Near ${port}<span class=ghost>ghost</span></p>
    <ul><li><b>one</b> a<li><b>two</b> b</ul><div><span>Light</span><div class=unit>house</div></div><p hidden>no</p>`,
  'what scripts wrote': ([name, port]) => `
    <h1>${name}</h1><div id=app>Loading</div>
    <script>app.innerHTML = '<p>Port: ${port}</p><p>old</p>'; app.lastChild.style.display = 'none'</script>`,
};

const COMPOSED = ([name, , length]) => `<h1>${name}</h1><boat-facts><b slot=length>${length}</b></boat-facts>
  <iframe src="/frame?${length}"></iframe>
  <script>document.querySelector('boat-facts').attachShadow({ mode: 'open', serializable: true }).innerHTML =
    '<style>i { display: none }</style><dl><dt>Length<dd><i>9</i><slot name=length></slot></dl>'</script>`;

let browser, tab, server, served;

beforeAll(async () => {
  server = createServer(({ url }, response) => {
    const frame = url.startsWith('/frame') && `<dl><dt>Berth<dd>B${url.split('?')[1]}</dl>`;
    response.setHeader('Content-Type', url in SHEETS ? 'text/css' : 'text/html; charset=utf-8');
    response.end(SHEETS[url] ?? (frame || served));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  browser = await launchChromium();
  tab = await browser.newPage({ viewport: DESKTOP });
});
afterAll(async () => {
  await browser?.close();
  server?.close();
});

async function visit(body, path) {
  served = `<!doctype html><html lang=en><meta charset=utf-8><link rel=stylesheet href=/site.css><body>${body}`;
  await tab.goto(`http://127.0.0.1:${server.address().port}/${path}`);
}

const SAVERS = {
  MHTML: async (name) => {
    const { data } = await (await tab.context().newCDPSession(tab)).send('Page.captureSnapshot');
    return { [`${name}.mhtml`]: data };
  },
  'serialised HTML': async (name) => ({
    [`${name}.html`]: await tab.evaluate(() => document.documentElement.getHTML({ serializableShadowRoots: true })),
    ...Object.fromEntries(Object.entries(SHEETS).map(([path, text]) => [path.slice(1), text])),
  }),
};

const partsOf = (saved = new Map()) =>
  new Map(
    [...saved].map(([address, { hash, bytes, charset, parts }]) => [
      address,
      { id: hash, bytes: () => bytes, charset, parts: partsOf(parts) },
    ]),
  );

async function textIn(files) {
  for await (const item of readSources(await resolveSources([folder(files)])))
    if (item.type === 'page')
      return shownText(loadPage(openHtml(item.bytes, undefined, item.charset), partsOf(item.parts)).tree);
}

describe.each(Object.entries(SAVERS))('saved as %s', (format, save) => {
  test.each(Object.entries(BODIES))("%s give the words of Chromium's innerText", async (_, bodyOf) => {
    await visit(bodyOf(BOATS[0]), 'boat');
    const theirs = await tab.evaluate(() => document.body.innerText);
    expect(wordsIn(await textIn(await save('boat')))).toEqual(wordsIn(theirs));
  });

  test('a shadow root gives its values, and so does a frame that was saved', async () => {
    const files = {};
    for (const [at, boat] of BOATS.entries()) {
      await visit(COMPOSED(boat), at);
      Object.assign(files, await save(at));
    }
    const datasets = await datasetsOf(files);
    // Chromium's MHTML may lack a root's styles. What they hid then shows, on a line of its own.
    expect(column(datasets, 'Length').map((length) => String(length).replace(/^9\n/, ''))).toEqual(['12', '17', '23']);
    expect(column(datasets, 'Berth')).toEqual(format === 'MHTML' ? ['B12', 'B17', 'B23'] : undefined);
  });
});
