/** Ways of working the window that are the same in Electron and in a browser. */

import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { expect } from 'vitest';
import { table } from '../harness.ts';

export const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });
export const header = (page, name) => page.getByRole('columnheader', { name: new RegExp(`^${name}`) });
export const frameOf = (page, title = 'The saved page') => page.frameLocator(`iframe[title^="${title}"]`);
export const textsOf = (locator) => expect.poll(async () => (await locator.allInnerTexts()).map((text) => text.trim()));

export { launchChromium } from '../../bench/agreement/chromium.js';

/** `npm run docs:pictures` takes the manual's pictures anew. */
export async function picture(page, name) {
  if (!process.env.TISP_PICTURES) return;
  await page.mouse.move(0, 0);
  await page.waitForTimeout(1000);
  await page.screenshot({ path: join(import.meta.dirname, `../../docs/pictures/${name}.png`) });
}

export async function goTo(page, view) {
  await page
    .getByRole('navigation')
    .getByRole('button', { name: new RegExp(`^${view}`) })
    .first()
    .click();
}

/** The cells of a column that are on screen, top to bottom. */
export async function cellsUnder(page, name) {
  const place = await header(page, name).getAttribute('aria-colindex');
  return page.locator(`[role=gridcell][aria-colindex="${place}"]`);
}

export async function columnMenu(page, name, item) {
  await header(page, name).click();
  await page.getByRole('menu').getByText(item, { exact: true }).first().click();
}

export async function combine(page, item) {
  await button(page, 'Combine').click();
  await page.getByRole('menu').getByText(item, { exact: true }).click();
}

/** A real drag from outside the window, as the system's file manager makes one. */
export async function drop(page, files) {
  const session = await page.context().newCDPSession(page);
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', {
      type,
      x: 500,
      y: 300,
      data: { items: [], files, dragOperationsMask: 1 },
    });
  await session.detach();
}

/** Counts every connection, whether or not a request follows. */
export async function startListener() {
  const listener = { connections: 0 };
  const server = createServer((socket) => {
    listener.connections++;
    socket.on('error', () => {}).end('HTTP/1.1 204 No Content\r\n\r\n');
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return Object.assign(listener, { url: `http://127.0.0.1:${server.address().port}`, close: () => server.close() });
}

export function hostilePage(url, n) {
  const run = `top.ran = true; fetch('${url}/script')`;
  return `<!doctype html><html><head><title>Boat ${n}</title><base href="${url}/">
    <meta http-equiv="refresh" content="0; url=${url}/refresh">
    <link rel="stylesheet" href="${url}/style"><link rel="preconnect" href="${url}"><link rel="prefetch" href="${url}/next">
    <script>${run}</script><script src="${url}/remote.js"></script>
    <style>@import url("${url}/import"); @font-face { font-family: F; src: url("${url}/font") }
      td { font-family: F; background-image: url("${url}/cell"); color: rgb(1, 2, 3) }</style></head>
    <body onload="${run}" background="${url}/body"><h1 onmouseover="${run}" style="background: url(${url}/inline)">Boat ${n}</h1>
    ${table(`Port: | <a href="${url}/link" ping="${url}/ping" onclick="${run}">Quay ${n}</a>`, `Note: | &lt;img src=x onerror="${run}"&gt;`, `Crew: | ${n}`)}
    <img src="${url}/image" srcset="${url}/set 2x" onerror="${run}"><iframe src="${url}/frame"></iframe>
    <object data="${url}/object"></object><video poster="${url}/poster" src="${url}/video" autoplay></video>
    <svg onload="${run}"><image href="${url}/svg"/></svg><form action="${url}/form"><input autofocus onfocus="${run}"></form>
    <noscript><img src="${url}/noscript"></noscript></body></html>`;
}

/** The window must be showing the first of the hostile pages, in its Data view. */
export async function expectHarmless(page, listener) {
  const [address, frame] = [page.url(), frameOf(page)];
  await textsOf(frame.locator('[data-tisp=value]')).toEqual(['Quay 1']);
  await frame.getByText('Quay 1').click();
  await frame.getByRole('heading').hover();
  // Its own style sheet is in force, so the addresses in it were there to be fetched.
  expect(await frame.getByText('Crew:').evaluate((cell) => getComputedStyle(cell).color)).toBe('rgb(1, 2, 3)');
  await textsOf((await cellsUnder(page, 'Note')).first()).toEqual([expect.stringMatching(/^<img src=x/)]);

  // The frame holds by itself, should anything ever get past both cleanings.
  await page.evaluate((url) => {
    const { contentDocument: inner } = document.querySelector('iframe');
    inner.body.insertAdjacentHTML(
      'beforeend',
      `<img src="${url}/raw" onerror="top.ran = true"><link rel="stylesheet" href="${url}/raw">`,
    );
    inner.body.append(Object.assign(inner.createElement('script'), { textContent: 'top.ran = true' }));
  }, listener.url);
  await page.waitForTimeout(1500);
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(page.url()).toBe(address);
  expect(listener.connections).toBe(0);

  // The listener would have noticed.
  await fetch(listener.url);
  expect(listener.connections).toBeGreaterThan(0);
}
