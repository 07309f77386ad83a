/** The address that TISP builds for a form, beside the one that Chromium asks for. */

import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { submissionUrl, typed } from '../../src-engine/forms/form.ts';
import { readForms } from '../../src-engine/forms/read-forms.ts';
import { launchChromium } from './window.ts';

let [browser, server, served] = [];
beforeAll(async () => {
  browser = await launchChromium();
  server = createServer((_, response) =>
    response.writeHead(200, { 'content-type': `text/html;charset=${served.charset}` }).end(served.bytes),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
});
afterAll(() => Promise.all([browser.close(), server.close()]));

const BOX = '<input name="q" id="q">';
const GO = '<button id="go">Search</button>';

test.each([
  ['an action with a query', `<base href="/a/b/"><form action="../find?old=1#top">${BOX}${GO}</form>`],
  ['no action', `<base href="/other/"><form>${BOX}${GO}</form>`],
  [
    'hidden and named buttons',
    `<form><input type="hidden" name="a b" value="1&#10;2"><input type="hidden" name="_charset_">${BOX}<input type="reset" name="r"><button name="other" value="x">More</button><button id="go" name="do" value="it" formaction="/else">Search</button></form>`,
  ],
  [
    'disabled controls',
    `<form>${BOX}<input name="a" value="1" disabled><fieldset disabled><input name="b" value="2"></fieldset><input value="3"><input name="c" value="4" readonly>${GO}</form>`,
  ],
  [
    'menus and ticks',
    `<form><select name="a"><option> Oak  tree <option>Elm</select><select name="m" multiple><option>1<option>2</select><input type="checkbox" name="c" checked>${BOX}<input type="checkbox" name="c" value="2" checked><input type="radio" name="r" value="1"><input type="radio" name="r" value="2" checked>${GO}</form>`,
  ],
  [
    'controls outside it',
    `<input form="f" name="a" value="1"><form id="f">${BOX}<input form="none" name="b" value="2">${GO}</form>`,
  ],
  [
    'a place between the rows of a table',
    `<table><form action="/find"><tr><td>${BOX}<td><input name="n" value="5">${GO}</form></table>`,
  ],
  [
    'controls named as its properties',
    `<form action="/find">${BOX}<input type="hidden" name="action" value="a"><input type="hidden" name="method" value="m">${GO}</form>`,
  ],
  ['a page in windows-1252', `<form>${BOX}${GO}</form>`, 'windows-1252'],
  ['an accepted encoding', `<form accept-charset="Shift_JIS">${BOX}${GO}</form>`],
])('a form with %s', async (_, html, charset = 'utf-8') => {
  const words = "Grå 灯台 &+=%~*'é";
  served = { bytes: Buffer.from(html), charset, url: `http://127.0.0.1:${server.address().port}/start?from=here` };
  const page = await browser.newPage();
  await page.goto(served.url);
  await page.fill('#q', words);
  const [request] = await Promise.all([page.waitForRequest(/q=/), page.click('#go')]);
  await page.close();
  const [form] = readForms(served);
  expect(submissionUrl(form, new Map([[form.inputs.findIndex(({ name }) => name === 'q'), typed(words)]]))).toBe(
    request.url(),
  );
});
