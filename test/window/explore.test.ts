/** Exploring, combining and publishing, in the real Electron window. Each test goes on from the last. */

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test } from 'vitest';
import { BEFORE, NOW, register } from '../sites/harbours.ts';
import { fileOf, folder, fresh, SAMPLE } from '../harness.ts';
import { launch } from './desktop.ts';
import {
  button,
  cellsUnder,
  columnMenu,
  combine,
  drop,
  frameOf,
  goTo,
  header,
  launchChromium,
  textsOf,
} from './window.ts';

let [desktop, page] = [];

beforeAll(async () => ({ page } = desktop = await launch(fresh('home'))));
afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

const dialog = () => page.getByRole('dialog');
const marks = () => page.locator('[data-mark]');
const choose = (label, option) => page.getByLabel(label, { exact: true }).selectOption({ label: option });
const expectColumn = async (name, texts) => textsOf(await cellsUnder(page, name)).toEqual(texts);

async function newProject(source, column) {
  await desktop.menu('projects');
  await button(page, 'Search the library').waitFor();
  await drop(page, [source]);
  await header(page, column).waitFor();
  await button(page, 'Combine').waitFor();
}

async function saved(name, press) {
  const file = fresh(name);
  await desktop.answerDialog(file);
  await press.click();
  await page.getByText(`to ${name}`).waitFor();
  return file;
}

test('two years of a register are joined by country', async () => {
  await newProject(folder(register(BEFORE), fresh('before')), 'Boats');
  await newProject(folder(register(NOW), fresh('now')), 'Boats');
  await columnMenu(page, 'Subject', 'Extend by this column…');
  await dialog().getByText('4 of 6 rows').waitFor();
  await button(page, 'Next').click();
  await dialog().getByText('Czechia = Czech Republic').first().waitFor();
  await dialog().getByText('Malta; Tuvalu').first().waitFor();
  await button(page, 'None').click();
  await dialog().getByRole('checkbox', { name: 'Boats' }).check();
  await button(page, 'Add 1 column').click();
  await expectColumn('Boats, ', ['20', '1,500', '', '8,000', '0', '']);
});

test('the change is calculated and charted, and a bar leads to its page', async () => {
  await combine(page, 'Calculate…');
  await choose('Operation', 'as a change in percent from');
  await button(page, 'Add the column').click();
  await expectColumn('Change', ['50', '10', '', '-25', '', '']);
  await button(page, 'Chart').click();
  await expect.poll(() => marks().count()).toBe(3);
  await marks().filter({ hasText: 'Norway' }).click();
  await textsOf(frameOf(page).locator('[data-tisp=value]')).toEqual(['6,000']);
  await button(page, 'Keep this chart').click();
  await button(page, 'Bar of Change (%)').waitFor();
});

test('it is mapped, and the map is saved as SVG and PNG', async () => {
  await button(page, 'Map').click();
  await page.getByText('Natural Earth').waitFor();
  expect((await marks().allTextContents()).sort()).toEqual([
    'Czechia\nChange (%): 50',
    'Iceland\nChange (%): 10',
    'Norway\nChange (%): -25',
  ]);
  expect(readFileSync(await saved('map.svg', button(page, 'Save as SVG…')), 'utf8')).toMatch(/^<svg.*Norway/s);
  const png = readFileSync(await saved('map.png', button(page, 'Save as PNG…')));
  expect([png.toString('latin1', 1, 4), png.readUInt32BE(16)]).toEqual(['PNG', 1720]);
});

test('a note is added, and the published page stands by itself in a browser', async () => {
  await button(page, 'Table').click();
  await (await cellsUnder(page, 'Change')).nth(3).click();
  await page.keyboard.press('Shift+F2');
  await page.getByLabel('Note', { exact: true }).fill('<b>Laid up</b> for the winter');
  await button(page, 'Save').click();
  await page.locator('.noted').waitFor();
  await button(page, /^Notes/).click();
  await dialog().getByText('Norway › Change (%)').waitFor();
  await page.keyboard.press('Escape');
  await button(page, 'Publish…').click();
  await page.getByLabel('Title').fill('Fleets of the world');
  const file = pathToFileURL(await saved('fleets.html', dialog().getByRole('button', { name: 'Publish…' }))).href;

  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const [reader, requests] = [await browser.newPage(), []];
  reader.on('request', (request) => requests.push(request.url()));
  await reader.goto(file);
  await reader.locator('figure').last().locator('[data-mark]').filter({ hasText: 'Iceland' }).click();
  await textsOf(reader.locator('tr:target td').first()).toEqual(['Iceland']);
  await textsOf(reader.locator('h1, .note')).toEqual(['Fleets of the world', '<b>Laid up</b> for the winter']);
  expect([await reader.locator('figure svg').count(), await reader.locator('.sources a').count(), requests]).toEqual([
    2,
    10,
    [file],
  ]);
});

test('a file that needs its encoding says so, is imported with it, and is stacked', async () => {
  await drop(page, [
    fileOf(
      'more.csv',
      Buffer.from('More fleets\n\nCountry;Boats;Sea\nCuraçao;40;Caribbean\nFiji;75;Pacific\n', 'latin1'),
    ),
  ]);
  await button(page, 'Import').click();
  await dialog().getByRole('alert').getByText('Choose the encoding').waitFor();
  await choose('Encoding', 'windows-1252');
  await button(page, 'Import').click();
  await expectColumn('Country', ['Curaçao', 'Fiji']);
  await combine(page, 'Stack…');
  await dialog()
    .getByRole('radio', { name: /6 rows/ })
    .first()
    .check();
  await button(page, 'Next').click();
  await textsOf(page.getByLabel('Subject goes into').locator(':checked')).toEqual(['Country']);
  await choose('Page goes into', 'Leave it out');
  await button(page, 'Stack 6 rows').click();
  await header(page, 'Source').waitFor();
  await expectColumn('Country', ['Curaçao', 'Fiji', ...NOW.map(([name]) => name)]);
});

test('a click in the summary filters, and the rows left are grouped', async () => {
  await newProject(SAMPLE, 'District');
  await button(page, 'Summary').click();
  await page
    .getByRole('article', { name: 'Status' })
    .getByRole('button', { name: /^Seasonal/ })
    .click();
  const [, seasonal] = /^(\d+) of 40/.exec(await page.getByText(/\d of 40 rows/).innerText());
  await combine(page, 'Group…');
  await choose('Group by', 'Status');
  await button(page, 'Another figure…').click();
  await page.getByLabel('Figure', { exact: true }).last().selectOption('Average');
  await page.getByLabel('Of the column').last().selectOption('Tower height (m)');
  await dialog().getByText('Average of Tower height').waitFor();
  await button(page, 'Save as a view').click();
  await dialog().waitFor({ state: 'detached' });
  await expectColumn('Average of', ['24.97']);
  await expectColumn('Rows', [seasonal]);
});

test('context is added, and taken back', async () => {
  await goTo(page, 'Sectors');
  await combine(page, 'Add context…');
  await page.getByRole('option', { name: /^Address part 2/ }).dblclick();
  await textsOf((await cellsUnder(page, 'Address part 2')).first()).toEqual(['amber-shoal']);
  await button(page, 'How it is made').click();
  await button(page, 'Remove the last step').click();
  await header(page, 'Address part 2').waitFor({ state: 'detached' });
});

test('a query names its fault, runs, and is saved as a view that can be charted', async () => {
  const run = async (text) => (await page.getByLabel('Query').fill(text), button(page, 'Run').click());
  await button(page, 'SQL').click();
  await run('DELETE FROM Sectors');
  await page.getByRole('alert').getByText('A query can only read').waitFor();
  await run(
    `SELECT CAST(substr(Date, 1, 4) AS integer) AS Year, sum("Cost (£)") AS Cost FROM Inspections WHERE "Row kind" = 'data' GROUP BY 1`,
  );
  await page.getByRole('cell', { name: '2018', exact: true }).waitFor();
  await button(page, 'Save as a view…').click();
  await button(page, 'Save').click();
  await columnMenu(page, 'Year', 'Chart it');
  await page.getByRole('group', { name: 'Cost by Year' }).waitFor();
  expect(await button(page, 'Line').getAttribute('aria-pressed')).toBe('true');
});
