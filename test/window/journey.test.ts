/** One project from its first page to its reopening, in the real Electron window. Each test goes on from the last. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { folder, fresh, projectOf, query, SAMPLE, SAMPLE_LATER, table } from '../harness.ts';
import { launch, launchOptions } from './desktop.ts';
import { button, cellsUnder, columnMenu, drop, frameOf, goTo, header, textsOf } from './window.ts';

const home = fresh('home');
let [desktop, page] = [];

beforeAll(async () => void ({ page } = desktop = await launch(home)));
afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

const pending = () => page.getByRole('listbox', { name: 'Adjustments waiting' }).getByRole('option');

async function exportAs(format, name) {
  const file = fresh(name);
  await goTo(page, 'Export');
  await page.getByRole('radio', { name: format }).check();
  await desktop.answerDialog(file);
  await button(page, /^Export \d+ dataset/).click();
  await page.getByText(`Wrote ${name}`).waitFor();
  return file;
}

test('a dropped folder becomes a project', async () => {
  await button(page, 'Try the sample site').waitFor();
  const dropped = fresh('Lighthouses');
  cpSync(SAMPLE, dropped, { recursive: true });
  await drop(page, [dropped]);
  await page.getByText('Read 40 pages.').waitFor();
  await textsOf((await cellsUnder(page, 'Subject')).first()).toEqual(['Amber Shoal']);
  expect(await header(page, 'District').innerText()).toMatch(/Text\s+100%/);
  expect(existsSync(join(home, 'Lighthouses.tisp'))).toBe(true);
});

test('a selected cell shows its page, scrolled to its label and value', async () => {
  await page.getByRole('grid').focus();
  for (const key of ['ArrowDown', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await textsOf(frameOf(page).locator('[data-tisp]')).toEqual(['District', 'North Headlands']);
  await goTo(page, 'Inspections');
  await textsOf(frameOf(page).locator('[data-tisp]')).toEqual(['Date', '22 May 2017']);
  const isInView = (cell) =>
    cell.getBoundingClientRect().bottom < cell.ownerDocument.defaultView.innerHeight && scrollY > 0;
  expect(await frameOf(page).locator('[data-tisp=value]').evaluate(isInView)).toBe(true);
});

test('rows are sorted, filtered, searched and copied', async () => {
  await goTo(page, 'Northmere');
  await columnMenu(page, 'Register number', 'Sort descending');
  await columnMenu(page, 'District', 'Filter…');
  await page.getByLabel('All values').uncheck();
  await page.getByLabel('Mere Sound').check();
  await button(page, 'Filter').click();
  await expect
    .poll(async () => new Set(await (await cellsUnder(page, 'District')).allInnerTexts()))
    .toEqual(new Set(['Mere Sound']));
  const numbers = await (await cellsUnder(page, 'Register number')).allInnerTexts();
  expect(numbers).toEqual(numbers.toSorted().reverse());

  await (await cellsUnder(page, 'Register number')).first().click();
  for (const key of ['Shift+ArrowDown', 'Shift+ArrowRight', 'ControlOrMeta+c']) await page.keyboard.press(key);
  const copied = () => desktop.app.evaluate(({ clipboard }) => clipboard.readText());
  await expect.poll(copied).toBe(`${numbers[0]}\tMere Sound\n${numbers[1]}\tMere Sound`);
  await desktop.menu('selectAll');
  // The menu's message and the copy reach the window by different ways, in either order.
  const copy = () => desktop.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.copy());
  await expect.poll(() => copy().then(copied)).toMatch(/^Subject\tPage\t/);

  const rows = parse(readFileSync(await exportAs('CSV', 'sound.csv')), { columns: true, bom: true });
  expect(rows.map((row) => row['Register number'])).toEqual(numbers);
  await page.getByText(`${numbers.length} of 40 rows`).waitFor();
  const mine = join(folder({ 'mine-sectors.csv': 'Mine' }), 'mine-sectors.csv');
  await desktop.answerDialog(mine.replace('-sectors.csv', ''));
  await button(page, /^Export \d+ dataset/).click();
  await page.getByRole('dialog').getByText('mine-sectors.csv exists, and no export').waitFor();
  expect(readFileSync(mine, 'utf8')).toBe('Mine');
  await button(page, 'Replace').click();
  await page.getByText('Wrote mine.csv').waitFor();
  await goTo(page, 'Data');
  await page.getByRole('searchbox').fill('cinder');
  await textsOf(await cellsUnder(page, 'Subject')).toEqual(['Cinder Point']);
  await page.getByRole('searchbox').fill('');
  for (let left = 2; left > 0; left--)
    await button(page, /^Clear/)
      .first()
      .click();
});

test('columns are renamed, retyped, moved and hidden, and undo takes a change back', async () => {
  await columnMenu(page, 'District', 'Rename…');
  await page.getByRole('textbox', { name: 'Name' }).fill('status');
  await page.keyboard.press('Enter');
  await page.getByRole('alert').getByText('"Status" is taken').waitFor();
  await page.getByRole('textbox', { name: 'Name' }).fill('Coast');
  await page.keyboard.press('Enter');
  // Without the page beside the grid, both headers are on screen.
  await button(page, 'Page').click();
  await page.getByRole('grid').evaluate((grid) => grid.scrollTo({ left: 0 }));
  await header(page, 'Coast').dragTo(header(page, 'Register number'), { targetPosition: { x: 12, y: 20 } });
  await expect.poll(() => header(page, 'Coast').getAttribute('aria-colindex')).toBe('5');
  await button(page, 'Page').click();
  await columnMenu(page, 'Register number', 'Number');
  await textsOf((await cellsUnder(page, 'Register number')).first()).toEqual(['351']);
  await columnMenu(page, 'Coast', 'Hide');
  await header(page, 'Coast').waitFor({ state: 'detached' });
  await desktop.menu('undo');
  await header(page, 'Coast').waitFor();
});

test('a later batch is reviewed: one approved, one rejected, and the rejection reverted', async () => {
  await desktop.answerDialog(SAMPLE_LATER);
  await desktop.menu('addFolders');
  await button(page, 'Review them').click();
  await expect.poll(() => pending().count()).toBe(10);

  await pending().getByText('New column "Heritage listing"').click();
  await textsOf(frameOf(page, 'A page that differs').locator('[data-tisp=label]')).toEqual(['Heritage listing']);
  await page.keyboard.press('a');
  await pending().getByText('New table "Radio aids"').click();
  await button(page, 'Reject').dblclick();
  await page.getByText(/^Rejected no\./).waitFor();
  await expect.poll(() => pending().count()).toBe(8);
  await button(page, /^Adjustment log/).click();
  await page.getByLabel('Status').selectOption('rejected');
  await textsOf(page.getByRole('region', { name: 'Adjustment log' }).locator('tbody tr')).toEqual([
    expect.stringMatching(/Radio aids.*Rejected.*A person/s),
  ]);

  await goTo(page, 'History');
  await page.getByRole('option', { name: /Approved.*Heritage listing/ }).click();
  await page.getByRole('group', { name: 'Differences' }).getByText('Heritage listing', { exact: true }).waitFor();
  await button(page, /^Revert to version/).click();
  await goTo(page, 'Review');
  await expect.poll(() => pending().count()).toBe(9);
});

test('a new label is declared the same as a column, by keyboard', async () => {
  await pending().getByText('New column "Light pattern"').click();
  await button(page, 'Same as column…').click({ trial: true });
  await page.keyboard.press('s');
  await page.getByRole('option', { name: /^Character/, selected: true }).waitFor();
  await page.keyboard.press('Enter');
  await expect.poll(() => pending().count()).toBe(6);
});

test('a table set aside is brought back, after its effect is shown', async () => {
  await goTo(page, 'Patterns');
  await page.getByRole('group', { name: 'Set aside' }).getByRole('option').click();
  await button(page, 'Bring it back…').click();
  await page.getByText('Labels at the side').click();
  await page
    .getByRole('region', { name: 'After' })
    .getByRole('columnheader', { name: 'Northmere Light Register' })
    .waitFor();
  await button(page, 'Apply').click();
  await page.getByRole('dialog').getByText('It is now read on 49 pages. On 2 other pages').waitFor();
  await page.keyboard.press('Escape');
  await page.getByText('Your correction').waitFor();
});

test('the exports hold all of it', async () => {
  await goTo(page, 'Pages');
  await button(page, /^Waiting on review/).click();
  await page.getByRole('option', { name: /sleet-horn.html.*waiting for review/ }).waitFor();

  const book = await new ExcelJS.Workbook().xlsx.readFile(await exportAs('Excel', 'lights.xlsx'));
  const [names, ...rows] = book.worksheets[0].getSheetValues().filter(Boolean);
  const valueOf = (subject, name) => rows.find((row) => row[1] === subject)[names.indexOf(name)];
  expect(rows).toHaveLength(49);
  expect(names.slice(1, 5)).toEqual(['Subject', 'Page', 'Summary', 'Coast']);
  expect(valueOf('Amber Shoal', 'Register number')).toBe(351);
  expect(valueOf('Puffin Stair', 'Heritage listing')).toMatch(/\w/);
  expect(valueOf('Sanderling Hook', 'Character')).toMatch(/\d+s/);
  expect(valueOf('Teal Creek', 'Northmere Light Register')).toMatch(/^A fictional coast/);
  expect(book.worksheets.map(({ name }) => name)).not.toContain('Radio aids');

  await page.getByLabel(/Include the \d+ values/).check();
  await page.getByRole('checkbox', { name: 'Radio aids' }).waitFor();
  await page.getByRole('checkbox', { name: 'Visitors' }).uncheck();
  const sqlite = await exportAs('SQLite', 'lights.sqlite');
  const datasets = (await query(sqlite, 'SELECT DISTINCT dataset FROM columns')).map(({ dataset }) => dataset);
  expect(datasets).toContain('Radio aids');
  expect(datasets).not.toContain('Visitors');
  await desktop.app.evaluate(({ shell }) => (shell.showItemInFolder = (file) => (globalThis.revealed = file)));
  await button(page, 'Show in folder').click();
  await expect.poll(() => desktop.app.evaluate(() => globalThis.revealed)).toBe(sqlite);
});

test('after quitting, the project, its decisions, the window and the theme are all there', async () => {
  await desktop.menu('rename');
  await page.getByRole('textbox', { name: 'Name' }).fill('Lights');
  await page.keyboard.press('Enter');
  await expect.poll(() => page.title()).toBe('Lights – TISP');
  await desktop.menu('themeDark');
  await expect.poll(() => page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches)).toBe(true);
  await desktop.app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1180, 720));
  await expect.poll(() => page.evaluate(() => outerWidth)).toBe(1180);
  await desktop.app.close();

  ({ page } = desktop = await launch(home));
  expect(await page.evaluate(() => [outerWidth, getComputedStyle(document.documentElement).colorScheme])).toEqual([
    1180,
    'dark',
  ]);
  await button(page, /^Lights 6 to review/).click();
  await header(page, 'Coast').waitFor();
  await desktop.menu('undo');
  await page.getByText('Undid: Brought back').waitFor();
});

test('a second start hands its file to the first, and a file on the command line opens', async () => {
  const other = await projectOf([1, 2].map((n) => table(`Kiln: | North ${n}`, `Fuel: | Wood ${n}`)));
  const { executablePath, args, env } = launchOptions(home, [other]);
  expect(await once(spawn(executablePath, args, { env, stdio: 'ignore' }), 'exit')).toEqual([0, null]);
  await header(page, 'Kiln').waitFor();
  await desktop.app.close();

  ({ page } = desktop = await launch(home, [join(home, 'Lights.tisp')]));
  await header(page, 'Coast').waitFor();
  await desktop.menu('projects');
  await button(page, 'More for site').click();
  await page.getByRole('menuitem', { name: /Forget/ }).click();
  await button(page, 'More for site').waitFor({ state: 'detached' });
  expect(existsSync(other)).toBe(true);
});
