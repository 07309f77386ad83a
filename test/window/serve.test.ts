/** `tisp serve` in Chromium. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import axe from 'axe-core';
import ExcelJS from 'exceljs';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { nursery } from '../../bench/surfacing/designs.js';
import { startSite } from '../../bench/surfacing/form-site.js';
import { CLI, fileOf, folder, fresh, projectOf, ROOT, SAMPLE, SAMPLE_LATER, table } from '../harness.ts';
import {
  button,
  columnMenu,
  combine,
  drop,
  expectHarmless,
  goTo,
  header,
  hostilePage,
  launchChromium,
  startListener,
} from './window.ts';

let browser;

beforeAll(async () => void (browser = await launchChromium()));
afterAll(() => browser?.close());

async function serve(args = [CLI, 'serve'], env = {}) {
  const server = spawn(process.execPath, args, { env: { ...process.env, TISP_HOME: fresh('home'), ...env } });
  let said = '';
  server.stderr.on('data', (text) => (said += text));
  onTestFinished(async () => {
    server.kill('SIGINT');
    expect(await once(server, 'exit')).toEqual([0, null]);
  });
  const [url] = await once(createInterface(server.stdout), 'line');
  return { url, said: () => said };
}

async function open(url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(() => page.close().then(() => expect(errors).toEqual([])));
  await page.goto(url);
  return page;
}

/** In both themes. The frames hold other people's pages, and run no script, so they are left out. */
async function expectAccessible(page) {
  await expect.poll(() => page.locator('[aria-busy=true]').count()).toBe(0);
  await page.evaluate(axe.source);
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => window.axe.run({ iframes: false }));
    expect(
      violations.flatMap(({ id, nodes }) =>
        nodes.map(({ target, failureSummary }) => `${id} ${target} ${failureSummary}`),
      ),
    ).toEqual([]);
    expect(passes.map(({ id }) => id)).toContain('color-contrast');
  }
}

test('sources are chosen and uploaded, an export is downloaded, and axe finds nothing in any view', async () => {
  const page = await open((await serve()).url);
  await button(page, 'Try the sample site').waitFor();
  await expectAccessible(page);
  await button(page, 'Choose a folder…').click();
  await page.getByLabel('Path on the server').fill(join(ROOT, 'resources'));
  await page.keyboard.press('Enter');
  await button(page, 'sample-site').click();
  await expect.poll(() => page.getByLabel('Path on the server').inputValue()).toBe(SAMPLE);
  await expectAccessible(page);
  await button(page, 'Use this folder').click();
  await header(page, 'District').click();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await columnMenu(page, 'District', 'Filter…');
  await page.getByLabel('Mere Sound').waitFor();
  await expectAccessible(page);
  await page.keyboard.press('Escape');

  await button(page, 'Add pages').click();
  await page.getByRole('menuitem', { name: 'Add a folder…' }).click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    button(page, 'Upload from this computer…').click(),
  ]);
  await chooser.setFiles(SAMPLE_LATER);
  await button(page, 'Review them').click();
  await button(page, 'Approve all but renames').click();
  await button(page, /^Adjustment log/).click();
  await page.getByText('Approved 7 adjustments').waitFor();
  await expectAccessible(page);
  for (const [view, ready] of [
    ['History', 'Patterns that differ'],
    ['Pages', 'What is read is marked'],
    ['Patterns', 'On a page'],
  ]) {
    await goTo(page, view);
    await page.getByText(ready).last().waitFor();
    await expectAccessible(page);
  }
  await button(page, 'Correct this table…').click();
  await page.getByRole('region', { name: 'After' }).waitFor();
  await expectAccessible(page);

  await goTo(page, 'Library');
  await page.getByLabel('Search all projects').fill('amber shoal district');
  await page.getByRole('region', { name: 'Answers' }).waitFor();
  await expectAccessible(page);
  for (const tab of ['Columns', 'Projects']) {
    await page.getByRole('main').getByRole('button', { name: tab, exact: true }).click();
    await expectAccessible(page);
  }

  await goTo(page, 'Export');
  await page.getByRole('checkbox', { name: 'Radio aids' }).check();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, /^Export \d/).click()]);
  await expectAccessible(page);
  expect(download.suggestedFilename()).toBe('Lighthouses.xlsx');
  const book = await new ExcelJS.Workbook().xlsx.readFile(await download.path());
  expect(book.worksheets[0].rowCount).toBe(50);
  expect(book.worksheets.map(({ name }) => name)).toContain('Radio aids');
});

test('a file is dropped, a page is downloaded, and axe finds nothing in exploring and combining', async () => {
  const page = await open((await serve()).url);
  const visit = async (ready) => (await page.getByText(ready).last().waitFor(), expectAccessible(page));
  await button(page, 'Try the sample site').click();
  await button(page, 'Combine').waitFor();
  await drop(page, [fileOf('offices.csv', 'District,Office\nMere Sound,Merewick\nEastern Sands,Skarvoy\n')]);
  await visit('Header row');
  await button(page, 'Import').click();
  await header(page, 'Office').waitFor();
  await goTo(page, 'Northmere');
  await columnMenu(page, 'District', 'Extend by this column…');
  await visit('of 40 rows');
  await button(page, 'Next').click();
  await visit('Left empty');
  await page.keyboard.press('Escape');
  for (const [item, ready, next] of [
    ['Stack…', 'of the same name', 'Check where each'],
    ['Group…', /\d groups/],
  ]) {
    await combine(page, item);
    await visit(ready);
    if (next)
      await button(page, 'Next')
        .click()
        .then(() => visit(next));
    await page.keyboard.press('Escape');
  }
  for (const [tab, ready] of [
    ['Summary', 'Click a bar'],
    ['SQL', 'only reads'],
    ['Chart', 'Natural Earth'],
    ['Publish…', 'nothing is uploaded'],
  ]) {
    await button(page, tab).first().click();
    await visit(ready);
  }
  const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Enter')]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/<svg.*Amber Shoal/s);
});

test('axe finds nothing in the plan of a crawl, or in its unfinished project', async () => {
  const [page, site] = [await open((await serve()).url), await startSite(nursery(60))];
  onTestFinished(site.close);
  await button(page, 'Add from a search form…').click();
  await page.getByLabel('Address of the page').fill(site.url);
  await page.keyboard.press('Enter');
  await page.getByLabel(/^Wait/).fill('0');
  await page.getByLabel(/^Stop after/).fill('40');
  await expectAccessible(page);
  await button(page, 'Start').click();
  await button(page, 'Go on…').waitFor();
  await expectAccessible(page);
});

test('a folder dropped on the browser is uploaded, with the folders in it', async () => {
  const page = await open((await serve()).url);
  await button(page, 'Try the sample site').waitFor();
  const kiln = (n) => table(`Kiln: | North ${n}`, `Fuel: | Wood ${n}`);
  await drop(page, [folder({ 'a #1.html': kiln(1), 'deep/é%.html': kiln(2) })]);
  await page.getByRole('gridcell', { name: 'deep/é%.html' }).waitFor();
});

test('a saved page runs nothing and makes no request in a browser either', async () => {
  const listener = await startListener();
  onTestFinished(listener.close);
  const project = await projectOf([1, 2, 3].map((n) => hostilePage(listener.url, n)));
  await expectHarmless(await open((await serve([CLI, 'serve', project])).url), listener);
});

test('only the window is answered: by its token, its host and its origin', async () => {
  const { origin, pathname, port } = new URL((await serve()).url);
  const call = JSON.stringify({ id: '1', name: 'home', input: {} });
  const status = async (method, path, headers = {}, body = undefined) => {
    const [response] = await once(request({ host: '127.0.0.1', port, method, path, headers }).end(body), 'response');
    return response.resume().statusCode;
  };
  const outside = fresh('outside.txt');
  const secret = join(folder({ 'secret.txt': 'x' }), 'secret.txt');
  expect({
    window: await status('GET', pathname),
    call: await status('POST', `${pathname}call`, { origin }, call),
    tunnel: await status('GET', pathname, { host: 'localhost:9' }),
    noToken: await status('GET', '/'),
    wrongToken: await status('POST', `/${'x'.repeat(32)}/call`, { origin }, call),
    otherHost: await status('GET', pathname, { host: `tisp.example:${port}` }),
    otherOrigin: await status('POST', `${pathname}call`, { origin: 'http://127.0.0.1:9' }, call),
    noOrigin: await status('POST', `${pathname}call`, {}, call),
    notJson: await status('POST', `${pathname}call`, { origin }, '{'),
    upTheTree: await status('GET', `${pathname}..%2f..%2f..%2fpackage.json`),
    readOutside: await status('GET', `${pathname}file?path=${secret}`),
    writeOutside: await status('PUT', `${pathname}file?path=${outside}`, { origin }, 'x'),
  }).toEqual({
    ...{ window: 200, call: 200, tunnel: 200 },
    ...{ noToken: 403, wrongToken: 403, otherHost: 403, otherOrigin: 403, noOrigin: 403 },
    ...{ notJson: 400, upTheTree: 404, readOutside: 404, writeOutside: 404 },
  });
  expect(() => readFileSync(outside)).toThrow(/ENOENT/);
});

test.each([
  ...(process.platform === 'linux' ? [['There is no display', { DISPLAY: '' }]] : []),
  ['The Electron runtime is missing', { ELECTRON_OVERRIDE_DIST_PATH: fresh('nowhere') }],
])('npm start says "%s", and serves instead', async (why, env) => {
  const { url, said } = await serve([join(ROOT, 'dist/src-main/start.js')], env);
  await button(await open(url), 'Try the sample site').waitFor();
  expect(said()).toContain(why);
});
