/** Many sites in one sheet, and a listing with its details, in the real Electron window. */

import { afterEach, expect, test } from 'vitest';
import { engine, folder, fresh } from '../harness.ts';
import { boat, boatList, northYard, numbers, southYard } from '../sites/boatyards.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, columnMenu, combine, picture, textsOf } from './window.ts';

let [desktop, page] = [];
const expectColumn = async (name, texts) => textsOf(await cellsUnder(page, name)).toEqual(texts);

async function open(...sources) {
  const project = fresh('boats.tisp');
  await engine.run('new', { project, sources });
  ({ page } = desktop = await launch(fresh('home'), [project]));
  await page.getByRole('grid').waitFor();
}

afterEach(async () => {
  expect(desktop.errors).toEqual([]);
  await desktop.app.close();
});

test('my columns are confirmed or taught site by site, and give one sheet', async () => {
  const all = numbers(0, 10);
  await open(folder(northYard(all.slice(0, 5)), fresh('north')), folder(southYard(all.slice(5)), fresh('south')));
  await combine(page, 'My columns…');
  for (const [name, labels] of [
    ['Port', 'Home port | Lying'],
    ['Price', ''],
    ['Mark', 'Register'],
  ]) {
    await page.getByLabel('Name of a column').fill(name);
    await page.getByLabel('Its other names').fill(labels);
    await page.keyboard.press('Enter');
    await page.getByLabel(`${name} on south`).waitFor();
  }
  await picture(page, 'my-columns');
  await button(page, /^Use "Asking price"/).click();
  await button(page, /^Use "Asking price"/).waitFor({ state: 'detached' });
  await page.getByLabel('Mark on south').selectOption({ label: 'Teach it by example…' });
  await page.getByLabel('Example', { exact: true }).fill(boat(5).mark);
  await page.keyboard.press('Enter');
  await button(page, 'Add the column').click();
  await page
    .getByRole('dialog')
    .getByText(`${boat(5).mark}; ${boat(6).mark}`)
    .waitFor();
  await button(page, 'Show the sheet').click();
  await expectColumn(
    'Port',
    all.map((n) => boat(n).port),
  );
  await expectColumn(
    'Mark',
    all.map((n) => `${n < 5 ? 'No. ' : ''}${boat(n).mark}`),
  );
  await expectColumn(
    'Price',
    all.map((n) => String(boat(n).price)),
  );
});

test("a listing's links become a column, and its details join it, in a click each", async () => {
  const all = numbers(0, 8);
  await open(folder({ ...boatList(all), ...northYard(all) }));
  await page
    .getByRole('navigation')
    .getByRole('button', { name: /^Boats for sale/ })
    .click();
  await columnMenu(page, 'Boat', 'Its links as a column');
  await expectColumn(
    'Boat \\(link\\)',
    all.map((n) => `boat-${n}.html`),
  );
  await button(page, 'Make one table of both').click();
  await page.getByText('8 of 8 rows found theirs').first().waitFor();
});
