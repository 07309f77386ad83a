/** The Library and a table's verdicts, in the real Electron window. Each test goes on from the last. */

import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { engine, folder, fresh, projectOf } from '../harness.ts';
import { BOAT_SITES, boatSite, CAFE } from '../sites/library-sites.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, columnMenu, drop, goTo, header, textsOf } from './window.ts';

const home = fresh('home');
let [desktop, page, cafe] = [];

beforeAll(async () => ({ page } = desktop = await launch(home)));
afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

test('an empty library says how to fill it', async () => {
  await button(page, 'Search the library').click();
  await page.getByText('The library is empty').waitFor();
  await desktop.answerDialog((cafe = await projectOf([CAFE])));
  await button(page, 'Add a project…').click();
  await page.getByText('in 1 project').waitFor();
});

test('a search gives a cell, which leads to its place in its project', async () => {
  await page.getByLabel('Search all projects').fill('mocha calories');
  const answers = page.getByRole('region', { name: 'Answers' });
  await answers.getByText('360').waitFor();
  await answers.getByRole('button').click();
  await textsOf(page.locator('[role=gridcell][aria-selected=true]')).toEqual(['360']);
  await header(page, 'Drink').getByText('subject').waitFor();
});

test('the subject column and the kind of a table can be overruled', async () => {
  await columnMenu(page, 'No.', 'Subject column');
  await header(page, 'No.').getByText('subject').waitFor();
  await goTo(page, 'Patterns');
  await page.getByText('Relational').waitFor();
  await button(page, 'It is only layout').click();
  await button(page, 'It holds data').click();
  await page.getByText('Relational').waitFor();
});

test('the names of other sites are offered when a column is renamed', async () => {
  const projects = await Promise.all(BOAT_SITES.map((pages) => projectOf(pages)));
  await engine.run('libraryAdd', { library: join(home, 'library.sqlite'), projects });
  await desktop.menu('projects');
  await button(page, 'Search the library').waitFor();
  await drop(page, [folder(boatSite('Eider', ['Hull', 'Rig', 'Harbour', 'Skipper']))]);
  await columnMenu(page, 'Harbour', 'Rename…');
  await button(page, /^Port/).click();
  await button(page, 'Rename').click();
  await textsOf((await cellsUnder(page, 'Port')).first()).toEqual(['Merewick']);
});

test('Review offers the column that other sites use a new label for', async () => {
  await desktop.answerDialog(folder({ 'new.html': boatSite('Gull', ['Captain', 'Hull', 'Rig', 'Harbour'])[0] }));
  await desktop.menu('addFolders');
  await button(page, /^Review (it|them)/).click();
  await button(page, 'Same as column "Skipper"').click();
  await goTo(page, 'Data');
  await textsOf(await cellsUnder(page, 'Skipper')).toContain('Gull captain 0x');
});

test('columns are completed, and synonyms and values listed', async () => {
  await goTo(page, 'Library');
  await button(page, 'Columns').click();
  await page.getByLabel('Names of columns').fill('hull, port');
  await page.getByRole('region', { name: 'Columns that go with them' }).getByText('rig').waitFor();
  await page.getByRole('region', { name: 'Names that may mean the same' }).getByText('captain').waitFor();
  await page.getByRole('region', { name: 'Values of "port"' }).getByText('Skarvoy').waitFor();
});

test('a project that has moved is marked, and can be removed', async () => {
  renameSync(cafe, `${cafe}.old`);
  await goTo(page, 'Data');
  await goTo(page, 'Library');
  await button(page, '1 out of date').click();
  await page
    .getByRole('row', { name: /File not found/ })
    .getByRole('button', { name: /^Remove/ })
    .click();
  await page.getByText('in 5 projects').waitFor();
});
