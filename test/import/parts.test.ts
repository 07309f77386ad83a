/** The style sheets and frames that were saved with a page. */

import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildBinary } from 'plist';
import { describe, expect, test } from 'vitest';
import { column, commandsOf, datasetsOf, engine, exported, folder, fresh, query, table } from '../harness.ts';
import { bytes, harEntry, harOf, response, SITE, tarOf, zipOf } from './containers.ts';

const DEPTHS = [310, 140, 920];
const CSS = 'td > .k { display: none }';
const page = (at, href) =>
  `<html><head><link rel="stylesheet" href="${href}"></head><body><h1>Well ${'ABC'[at]}</h1>${table(`#Rock | rock${at}`, `#Depth | <span class=k>7</span>${DEPTHS[at]}`)}</body></html>`;
const each = (make) => Object.fromEntries(DEPTHS.flatMap((_, at) => make(at)));
const SAVED = each((at) => [
  [`w ${at}.html`, page(at, `./w%20${at}_files/main.css`)],
  [`w ${at}_files/main.css`, CSS],
]);
const AS_CSS = { 'Content-Type': 'text/css' };
const crawled = DEPTHS.map((_, at) => response(`/wells/${at}`, page(at, '../main.css?v=2')));

function mhtml(...parts) {
  const part = ([type, header, body]) => `\r\n--cut\r\nContent-Type: ${type}\r\n${header}\r\n\r\n${body}`;
  return `From: <Saved>\r\nContent-Type: multipart/related; boundary="cut"\r\n${parts.map(part).join('')}\r\n--cut--\r\n`;
}

describe('a style sheet is found in', () => {
  test.each([
    ['a side folder', () => SAVED],
    [
      'a mirror',
      () => ({
        ...each((at) => [[`wells.example/wells/${at}.html`, page(at, '/css/main.css?v=2')]]),
        'wells.example/css/main.css?v=2': CSS,
      }),
    ],
    [
      'a sheet that imports it',
      () => ({
        ...each((at) => [[`${at}.html`, page(at, 'css/a.css')]]),
        'css/a.css': '@import "a.css"; @import url(b.css);',
        'css/b.css': CSS,
      }),
    ],
    ['a zip archive', async () => ({ 'wells.zip': await zipOf(SAVED) })],
    ['a tar archive', async () => ({ 'wells.tar': await tarOf(SAVED) })],
    ['a WARC file', () => ({ 'wells.warc': bytes(crawled, response('/main.css?v=2', CSS, AS_CSS)) })],
    [
      'a HAR file',
      () => ({
        'wells.har': harOf(
          ...DEPTHS.map((_, at) => harEntry(`/${at}`, { text: page(at, 'main.css') })),
          harEntry('/main.css', { text: CSS, mimeType: 'text/css' }),
        ),
      }),
    ],
    [
      'MHTML',
      () =>
        each((at) => [
          [
            `${at}.mhtml`,
            mhtml(
              ['text/html', `Content-Location: ${SITE}/${at}`, page(at, 'cid:css-1@x')],
              ['text/css', 'Content-Location: cid:css-1@x', CSS],
            ),
          ],
        ]),
    ],
    [
      'a Safari archive',
      () =>
        each((at) => {
          const resource = (path, text, WebResourceMIMEType) => ({
            WebResourceData: Buffer.from(text),
            WebResourceURL: SITE + path,
            WebResourceMIMEType,
          });
          const archive = {
            WebMainResource: resource(`/${at}`, page(at, 'main.css'), 'text/html'),
            WebSubresources: [resource('/main.css', CSS, 'text/css')],
          };
          return [[`${at}.webarchive`, buildBinary(archive)]];
        }),
    ],
  ])('%s', async (_, make) => {
    expect(column(await datasetsOf(await make()), 'Depth')).toEqual(DEPTHS);
  });
});

test('a file outside the source is never read, and the numbers then stay apart', async () => {
  const outer = folder({ 'main.css': CSS });
  const hrefs = ['../main.css', join(outer, 'main.css'), `file://${join(outer, 'main.css')}`];
  const project = fresh('wells.tisp');
  await engine.run('new', {
    project,
    sources: [
      folder(
        hrefs.map((href, at) => page(at, href)),
        join(outer, 'in'),
      ),
    ],
  });
  expect(await query(project, 'SELECT * FROM parts')).toEqual([]);
  expect(column(await exported(project), 'Depth')).toEqual(DEPTHS.map((depth) => `7\n${depth}`));
});

test('a project keeps each sheet once, and previews with it when the sources have gone', async () => {
  const [source, { project, run }] = [folder(SAVED), commandsOf(fresh('wells.tisp'))];
  await run('new', { sources: [source] });
  rmSync(source, { recursive: true });
  expect(await query(project, 'SELECT count(*) AS sheets FROM parts')).toEqual([{ sheets: 1 }]);
  const [{ content }] = (await run('pages', { from: 0, count: 1 })).pages;
  expect((await run('page', { content })).css).toMatch(/td\s*>\s*\.k/);
});

test('pages that come again with their sheets are read with them', async () => {
  const source = folder(Object.fromEntries(Object.entries(SAVED).filter(([name]) => name.endsWith('.html'))));
  const { project, run } = commandsOf(fresh('wells.tisp'));
  await run('new', { sources: [source] });
  await run('add', { sources: [folder(SAVED, source)] });
  expect(column(await exported(project), 'Depth')).toEqual(DEPTHS);
});

describe('a saved frame is part of its page, in', () => {
  const outer = (at, src) => `<html><body><h1>Well ${'ABC'[at]}</h1><iframe src="${src}"></iframe></body></html>`;
  const inner = (at) => `<html><body>${table(`#Rock | rock${at}`, `#Depth | ${DEPTHS[at]}`)}</body></html>`;

  test.each([
    [
      'a side folder',
      (at) => [
        [`${at}.html`, outer(at, `${at}_files/frame.html`)],
        [`${at}_files/frame.html`, inner(at)],
      ],
    ],
    [
      'MHTML',
      (at) => [
        [
          `${at}.mhtml`,
          mhtml(
            ['text/html', `Content-Location: ${SITE}/${at}`, outer(at, 'cid:f@x')],
            ['text/html', 'Content-ID: <f@x>', inner(at)],
          ),
        ],
      ],
    ],
  ])('%s', async (_, make) => {
    const [rows] = Object.values(await datasetsOf(each(make)));
    expect(rows.map(({ Subject, Depth }) => [Subject, Depth])).toEqual(
      DEPTHS.map((depth, at) => [`Well ${'ABC'[at]}`, depth]),
    );
  });
});
