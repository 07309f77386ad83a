/** Teaching, checking and putting right, in the real Electron window. Each test goes on from the last. */

import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { folder, fresh, projectOf, table } from '../harness.ts';
import { NEW_LAYOUT, OLD_LAYOUT, STOVES, unmarked } from '../sites/redesign.ts';
import { framed } from '../sites/text-site.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, columnMenu, drop, frameOf, goTo, header, textsOf } from './window.ts';

let [desktop, page] = [];

const dialog = () => page.getByRole('dialog');
const expectColumn = async (name, texts) => textsOf(await cellsUnder(page, name)).toEqual(texts);
const cell = async (name, row) => (await cellsUnder(page, name)).nth(row);
const expectRows = (text) => textsOf(page.locator('footer [role=status]').first()).toEqual([text]);

async function open(project, home = fresh('home')) {
  await desktop?.app.close();
  ({ page } = desktop = await launch(home, [project]));
  await page.getByRole('grid').waitFor();
}

async function add(pages) {
  await drop(page, [folder(pages)]);
  await button(page, 'Choose').click();
}

/** Drags over some words of a page, as a mouse does. */
async function select(frame, within, words) {
  const holder = frame.getByText(within);
  const { x, y } = await holder.boundingBox();
  const [from, to, middle] = await holder.evaluate((element, wanted) => {
    const [range, box] = [element.ownerDocument.createRange(), element.getBoundingClientRect()];
    const at = element.firstChild.data.indexOf(wanted);
    range.setStart(element.firstChild, at);
    range.setEnd(element.firstChild, at + wanted.length);
    const { left, right, top, height } = range.getBoundingClientRect();
    return [left - box.left, right - box.left, top - box.top + height / 2];
  }, words);
  // The driver's own drag waits for a timer in every frame, and this frame runs none.
  const session = await page.context().newCDPSession(page);
  for (const [type, offset] of [
    ['mousePressed', from + 1],
    ['mouseMoved', (from + to) / 2],
    ['mouseMoved', to - 1],
    ['mouseReleased', to - 1],
  ])
    await session.send('Input.dispatchMouseEvent', {
      type,
      x: x + offset,
      y: y + middle,
      button: 'left',
      buttons: 1,
      clickCount: 1,
    });
  await session.detach();
}

afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

describe('a register of boats', () => {
  const TOWNS = ['Oban', 'Wick', 'Fort William', 'Ayr'];
  const numbers = Array.from({ length: 10 }, (_, n) => n);
  const boat = (n, crew = (n % 3) + 2) =>
    framed(
      `Boat ${n}`,
      `<h1>Boat ${n}</h1>${table(`#Crew | ${crew}`, `#Size | ${n + 10} m / ${n + 3} t`, `#State | ${n % 2}.gif`)}
       <p class="entry">No. ${16 + n}-${1014 + n}</p><p class="seen">Seen at ${TOWNS[n % 4]} in ${1975 + n}</p>`,
    );
  const [home, files] = [fresh('home'), Object.fromEntries(numbers.map((n) => [`${n}.html`, boat(n)]))];
  let project;

  beforeAll(async () => open((project = await projectOf({ ...files, 'broken.zip': 'PK\x03\x04 no more' })), home));

  test('a column is taught by a typed example, and shown before it is kept', async () => {
    await button(page, 'Add column').click();
    await page.getByLabel('Name', { exact: true }).fill('Docket');
    await page.getByLabel('Example', { exact: true }).fill('nowhere');
    await page.keyboard.press('Enter');
    await dialog().getByText('"nowhere" was not found on 0.html').waitFor();
    await page.getByLabel('Example', { exact: true }).fill('16-1014');
    await page.keyboard.press('Enter');
    await dialog().getByText('10 of 10 rows').waitFor();
    expect(await dialog().getByLabel('Boat 3').inputValue()).toBe('19-1017');
    await button(page, 'Add the column').click();
    await expectColumn(
      'Docket',
      numbers.map((n) => `${16 + n}-${1014 + n}`),
    );
  });

  test('words that are selected on the page teach one too, and typing over a wrong cell is a further example', async () => {
    await (await cell('Crew', 0)).click();
    await select(frameOf(page), 'Seen at Oban', 'Oban');
    await button(page, 'Make a column of this').click();
    await dialog().getByText('10 of 10 rows').waitFor();
    await page.getByLabel('Name', { exact: true }).fill('Town');
    await button(page, 'Add the column').click();
    await expectColumn(
      'Town',
      numbers.map((n) => TOWNS[n % 4]),
    );

    await (await cell('Docket', 0)).click();
    await page.keyboard.type('1014');
    await page.keyboard.press('Enter');
    await expect.poll(() => dialog().getByLabel('Boat 3').inputValue()).toBe('1017');
    await button(page, 'Keep for all pages').click();
    await expectColumn(
      'Docket',
      numbers.map((n) => `${1014 + n}`),
    );
    await columnMenu(page, 'Docket', 'Delete the column');
    await header(page, 'Docket').waitFor({ state: 'detached' });
  });

  test('a cell is edited by typing or with F2, is marked, and Escape leaves it', async () => {
    await (await cell('Crew', 0)).click();
    await page.keyboard.type('12');
    await page.keyboard.press('Enter');
    await page.keyboard.press('F2');
    await page.getByLabel('Edit Crew').waitFor();
    await page.keyboard.type('0');
    await page.keyboard.press('Enter');
    await page.keyboard.type('99');
    await page.keyboard.press('Escape');
    await expect
      .poll(async () => (await (await cellsUnder(page, 'Crew')).allInnerTexts()).slice(0, 3))
      .toEqual(['12', '30', '4']);
    await textsOf(page.getByTitle('Edited by a person')).toEqual(['12', '30']);
    await (await cell('Crew', 0)).click();
    await page.getByText('Edited. The page says "2".').waitFor();
    await page.getByLabel('Shade what was taken').check();
    await frameOf(page).locator('[data-tisp=taken]').getByText('Oban').waitFor();
  });

  test('Check lists what is wrong, worst first, and each remedy takes one click', async () => {
    await add({ '0.html': boat(0, 7) });
    await page.getByText('Read 1 page').waitFor();
    await goTo(page, 'Check');
    await textsOf(page.getByRole('list', { name: 'Findings' }).getByRole('heading')).toEqual([
      'A later capture differs in an edited cell of "Crew"',
      '1 file could not be read',
      expect.stringContaining('"State" holds the names of picture files'),
    ]);
    for (const remedy of ['Keep my text', 'Clear it', 'Hide the column']) await button(page, remedy).click();
    await page.getByText('Nothing to check').waitFor();
  });

  test('an import is a step in History, and is undone there', async () => {
    await add({ '10.html': boat(10) });
    await page.getByText('Read 1 page').waitFor();
    await goTo(page, 'History');
    await page
      .getByRole('option', { name: /Added 1 page/ })
      .first()
      .click();
    await button(page, 'Undo this import').click();
    await page.getByText('It has been undone.').waitFor();
    await goTo(page, 'Data');
    await expectRows('10 rows');
  });

  test('a page is removed, and put back', async () => {
    await goTo(page, 'Pages');
    await page.getByRole('option', { name: /Boat 3/ }).click();
    await button(page, 'Remove').click();
    await goTo(page, 'Data');
    await expectRows('9 rows');
    await goTo(page, 'Pages');
    await button(page, /^Removed/).click();
    await button(page, 'Put it back').waitFor();
    await button(page, 'Put it back').click();
    await goTo(page, 'Data');
    await expectRows('10 rows');
  });

  test('a column is split, only some are kept, and a sort by two of them lasts across a restart', async () => {
    await columnMenu(page, 'Size', 'Split at a separator…');
    await dialog().getByRole('cell', { name: '10 m' }).waitFor();
    await button(page, 'Split').click();
    await header(page, 'Size 1').waitFor();
    await button(page, 'Columns').click();
    await button(page, 'Keep only…').click();
    for (const name of ['Size 1', 'Town']) await dialog().getByRole('checkbox', { name, exact: true }).check();
    await button(page, 'Keep only these').click();
    await header(page, 'Crew').waitFor({ state: 'detached' });
    await columnMenu(page, 'Town', 'Sort ascending');
    await page.getByText('Sorted by Town').waitFor();
    await columnMenu(page, 'Size 1', 'Then by this, descending');
    await page.getByText('then by Size 1').waitFor();

    await open(project, home);
    await textsOf(page.getByRole('columnheader').locator('.name')).toEqual(['Size 1', 'Town']);
    await expectColumn(
      'Size 1',
      [17, 13, 16, 12, 18, 14, 10, 19, 15, 11].map((metres) => `${metres} m`),
    );
  });
});

test('a project begun from one page learns again', async () => {
  await open(await projectOf({ '1.html': unmarked(1) }));
  await add(Object.fromEntries([2, 3, 4, 5, 6, 7].map((at) => [`${at}.html`, unmarked(at)])));
  await button(page, 'Review them').click();
  await page
    .getByRole('region', { name: 'After learning again', exact: true })
    .getByRole('columnheader', { name: 'Shelves' })
    .waitFor();
  await button(page, 'Approve').click();
  await page.getByRole('heading', { name: 'Nothing to review' }).waitFor();
  await goTo(page, 'Data');
  await expectColumn('Shelves', ['4', '5', '6', '7', '8', '9', '10']);
});

test('a redesign is approved as a new layout, and leaves one dataset', async () => {
  await open(await projectOf(OLD_LAYOUT));
  await add(NEW_LAYOUT);
  await button(page, 'Review them').click();
  await page.getByRole('row', { name: /^Mass Weight Its values/ }).waitFor();
  await button(page, 'Approve').click();
  await page.getByRole('heading', { name: 'Nothing to review' }).waitFor();
  await goTo(page, 'Data');
  await expectColumn(
    'Weight Text',
    STOVES.map(({ weight }) => weight),
  );
  await expectRows('8 rows');
});
