/** Filters, saved queries and repeated gestures, in the real Electron window. Each test goes on from the last. */

import { dirname, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { commandsOf, engine, fresh, projectOf } from '../harness.ts';
import { quay, QUAYS } from '../sites/quays.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, columnMenu, goTo, textsOf } from './window.ts';

let [desktop, page, site] = [];

beforeAll(async () => {
  site = commandsOf(await projectOf(QUAYS));
  await site.run('renameDataset', { ...(await site.ids('Coast')), name: 'Quays' });
  const query = 'SELECT Subject FROM Quays WHERE Subject IN (SELECT Subject FROM Visits WHERE Days > 12)';
  await site.run('saveQuery', { name: 'Busy', query });
  ({ page } = desktop = await launch(fresh('home'), [site.project]));
});
afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

const dialog = () => page.getByRole('dialog');
const box = (name) => dialog().getByRole('checkbox', { name });
const expectRows = (text) => textsOf(page.locator('footer [role=status]').first()).toEqual([text]);
const expectColumn = async (name, texts) => textsOf(await cellsUnder(page, name)).toEqual(texts);

/** The decisions that some gestures make. The window takes its work in turn, so a query of its own comes after them. */
async function madeBy(gestures) {
  const before = (await site.run('history')).length;
  await gestures();
  await goTo(page, 'Data');
  await button(page, 'SQL').click();
  await button(page, 'Run').click();
  await page.getByRole('region', { name: 'Result' }).waitFor();
  await button(page, 'Table').click();
  return (await site.run('history')).slice(before).map(({ summary }) => summary);
}

test('values that are ticked under two searches all stay ticked', async () => {
  await goTo(page, 'Visits');
  await columnMenu(page, 'Subject', 'Filter…');
  await box('All values').uncheck();
  await page.getByLabel('Contains').fill('quay 2');
  await box('Quay 2').check();
  await page.getByLabel('Contains').fill('5');
  await box('Quay 2').waitFor({ state: 'detached' });
  await box('All values found').check();
  await dialog().getByText('It leaves 6 rows').waitFor();
  await button(page, 'Filter').click();
  await expectRows('6 of 18 rows');
  await button(page, /^Clear: Subject/).click();
});

test('a search alone is a filter, and values that are unticked under two searches are all that goes', async () => {
  await columnMenu(page, 'Subject', 'Filter…');
  await page.getByLabel('Contains').fill('3');
  await dialog().getByText('It leaves 3 rows').waitFor();
  await box('Quay 3').uncheck();
  await page.getByLabel('Contains').fill('4');
  await box('Quay 4').uncheck();
  await button(page, 'Filter').click();
  await expectRows('12 of 18 rows');
  await button(page, /^Clear: Subject/).click();
});

test('a filter that a new type puts off says so, and an undo puts it on again', async () => {
  await columnMenu(page, 'Days', 'Filter…');
  await page.getByLabel('From').fill('13');
  await button(page, 'Filter').click();
  await expectRows('4 of 18 rows');
  await columnMenu(page, 'Days', 'Text');
  await page.getByText('The filter on "Days" is now off').waitFor();
  await columnMenu(page, 'Boat', 'Sort ascending');
  await textsOf(page.getByRole('alert')).toEqual(['Filter off, as its type has changed: Days from 13']);
  await goTo(page, 'Busy');
  await page.getByText('"Days" is text, so SQL does not').waitFor();
  await goTo(page, 'Visits');
  await desktop.menu('undo');
  await page.getByText('Undid: Sorted').waitFor();
  await desktop.menu('undo');
  await expectRows('4 of 18 rows');
  await button(page, /^Clear: Days/).click();
});

test('Export counts the rows that a filter on the pages leaves in the sheets under them', async () => {
  await goTo(page, 'Quays');
  await page.getByLabel('Search rows').fill('North');
  await goTo(page, 'Export');
  await page.getByRole('checkbox', { name: /^Visits.*Filtered 9 of 18 rows/ }).waitFor();
});

test("a saved query is shown in today's names, and is tried and changed", async () => {
  await goTo(page, 'Visits');
  await columnMenu(page, 'Subject', 'Rename…');
  await page.getByLabel('Name', { exact: true }).fill('Quay');
  await button(page, 'Rename').click();
  await goTo(page, 'Busy');
  await expectColumn('Subject', ['Quay 5', 'Quay 6']);
  await button(page, 'Edit the query…').click();
  const text = await page.getByLabel('Query', { exact: true }).inputValue();
  expect(text).toContain('(SELECT "Quay" FROM Visits');
  await page.getByLabel('Query', { exact: true }).fill(text.replace('12', '14'));
  await button(page, 'Run').click();
  await textsOf(dialog().getByRole('cell')).toEqual(['Quay 6']);
  await button(page, 'Save').click();
  await dialog().waitFor({ state: 'detached' });
  await expectColumn('Subject', ['Quay 6']);
});

test('a query that can no longer be run is read and mended', async () => {
  await goTo(page, 'Visits');
  await button(page, 'Shape').click();
  await page.getByRole('menu').getByText('Long form').click();
  await page.getByLabel('It cannot be made').waitFor();
  await goTo(page, 'Busy');
  await button(page, 'Edit the query…').click();
  await dialog().getByText('no longer has in that form').waitFor();
  await page.getByLabel('Query', { exact: true }).fill('SELECT Subject FROM Quays WHERE Depth = 4');
  await button(page, 'Save').click();
  await dialog().waitFor({ state: 'detached' });
  await expectColumn('Subject', ['Quay 1']);
});

test('a double click, a held key and a quick second press each make one decision', async () => {
  await goTo(page, 'Lamps');
  const keep = async () => (await button(page, 'Chart').click(), button(page, 'Keep this chart').dblclick());
  expect(await madeBy(keep)).toEqual([expect.stringMatching(/^Kept/)]);
  const undo = page.getByRole('navigation').getByRole('button', { name: 'Undo' });
  expect(await madeBy(() => undo.dblclick())).toEqual([expect.stringMatching(/^Undid: Kept/)]);
  async function holdUndo() {
    for (const key of ['Control', 'z', 'z', 'z']) await page.keyboard.down(key);
    for (const key of ['z', 'Control']) await page.keyboard.up(key);
  }
  expect(await madeBy(holdUndo)).toHaveLength(1);
  async function revertTwice() {
    await goTo(page, 'History');
    await page.locator('#version-3').click();
    await button(page, 'Revert to version 3').evaluate((own) => (own.click(), own.click()));
  }
  expect(await madeBy(revertTwice)).toEqual(['Reverted to version 3']);
});

test('a view of another project follows this one when it is renamed', async () => {
  const holder = commandsOf(await projectOf([quay(7), quay(1), quay(2)]));
  const other = { project: site.project, ...(await site.ids('Subject')) };
  await holder.run('extend', { ...(await holder.ids('Subject')), other, columns: [(await site.ids('Depth')).column] });
  await desktop.menu('rename');
  await page.getByLabel('Name', { exact: true }).fill('Harbours');
  await button(page, 'Rename').click();
  await dialog().waitFor({ state: 'detached' });
  await commandsOf(join(dirname(site.project), 'Harbours.tisp')).add({ '7.html': quay(7) });
  const { datasets, warnings } = await engine.run('overview', { project: holder.project });
  expect([datasets.at(-1).view.about.at(-1), warnings]).toEqual([
    expect.stringMatching(/of Harbours.*3 of 3 rows/),
    [],
  ]);
});
