/** Pages without tables, in the real Electron window. Each test goes on from the last. */

import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { folder, fresh } from '../harness.ts';
import { card, ORGANS, others, site, specs } from '../sites/text-site.ts';
import { launch } from './desktop.ts';
import { button, cellsUnder, drop, frameOf, goTo, header, textsOf } from './window.ts';

const content = (organ) => `<nav><a href="/w">${organ.wood} organs</a></nav>${specs(organ)}
  <h3>Sizes</h3><p>Height ${organ.year - 1770} cm<br>Weight ${organ.price} kg</p>
  <h2>You may also like</h2><ul>${others(organ).map(card).join('')}</ul>`;
const from = (host) => (html, at) => `<!-- saved from url=(0030)https://${host}/${at} -->${html}`;
const ferries = [1, 2, 3].map((at) => `<h1>Ferry ${at}</h1><p><b>Yard:</b> No. ${at}</p><p><b>Berths:</b> ${at}0</p>`);
let [desktop, page] = [];

beforeAll(async () => {
  ({ page } = desktop = await launch(fresh('home')));
  await button(page, 'Try the sample site').waitFor();
  await drop(page, [folder([...site(content).map(from('reeds.example')), ...ferries.map(from('ferries.example'))])]);
  await page.getByText('Read 9 pages.').waitFor();
});
afterEach(() => expect(desktop.errors).toEqual([]));
afterAll(() => desktop.app.close());

test('a selected cell shows its label and value in the text of its page', async () => {
  await (await cellsUnder(page, 'Built')).first().click();
  await textsOf(frameOf(page).locator('[data-tisp]')).toEqual(['Built', '1893']);
});

test('a click on any text makes it a column', async () => {
  const paragraph = frameOf(page).getByText('Weight 410 kg');
  const { height } = await paragraph.boundingBox();
  await paragraph.click({ position: { x: 20, y: 0.75 * height } });
  await expect.poll(() => page.getByRole('dialog').getByLabel('Bellwether').inputValue()).toBe('Weight 1250 kg');
  await page.getByLabel('Name', { exact: true }).fill('Weight');
  await button(page, 'Add the column').click();
  await header(page, 'Weight').waitFor();
  await textsOf(await cellsUnder(page, 'Weight')).toEqual(ORGANS.map(({ price }) => `Weight ${price} kg`));
  await textsOf(frameOf(page).locator('[data-tisp=value]')).toEqual(['Weight 410 kg']);
});

test('a doubtful column says why it is hidden, and one click brings it back', async () => {
  await button(page, '1 more hidden').click();
  await page.getByLabel(/It is in the site's navigation/).check();
  await button(page, 'Done').click();
  await expect.poll(() => page.getByText('more hidden').count()).toBe(0);
});

test('so does a doubtful dataset', async () => {
  await goTo(page, 'You may also like');
  await page.getByText('Hidden, and left out of exports: it suggests other pages.').waitFor();
  await button(page, 'Show it').click();
  await expect.poll(() => page.getByRole('navigation').getByLabel('Hidden').count()).toBe(0);
});

test('pages from several hosts are offered a project each', async () => {
  await button(page, /^From 2 hosts/).click();
  await button(page, 'Make 2 projects').click();
  await page.getByText('Made 2 projects.').waitFor();
  await button(page, /^\S+ ferries\.example \d/).click();
  await textsOf(await cellsUnder(page, 'Berths')).toEqual(['10', '20', '30']);
});
