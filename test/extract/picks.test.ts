/** A click on the text of a page. */

import { JSDOM } from 'jsdom';
import { expect, test } from 'vitest';
import { column, commandsOf, exported, projectOf, table } from '../harness.ts';
import { organPage, ORGANS, site, specs } from '../sites/text-site.ts';

const content = (organ) => `<nav><a href="/w">${organ.wood} organs</a></nav>${specs(organ)}
  <p class="stock">In stock</p><h3>Sizes</h3><p>Height ${organ.year - 1770} cm<br>Weight ${organ.price} kg</p>
  ${table(`#Stops | ${organ.stops}`, `#Lot | ${organ.at}`)}`;

const opened = async (pages = site(content)) => commandsOf(await projectOf(pages));

test('makes a column for all the siblings, later ones too, and going back follows it', async () => {
  const { project, run, click, add } = await opened();
  const before = await exported(project);
  const { page, value, at } = await run('pointAt', await click('Weight'));
  const lesson = { column: 'Weight', examples: [{ page, value, at }] };
  expect((await run('tryTeaching', lesson)).values.map(({ text }) => text).sort()).toEqual(
    ORGANS.map(({ price }) => `Weight ${price} kg`).sort(),
  );
  expect(await run('teach', lesson)).toMatchObject({ filled: 6, summary: 'Taught the column "Weight" by example' });
  const after = await exported(project);
  expect(after['Reed Room']).toEqual(
    before['Reed Room'].map((row, at) => ({ ...row, Weight: `Weight ${ORGANS[at].price} kg` })),
  );
  await run('undo');
  expect(await exported(project)).toEqual(before);

  const organ = { ...ORGANS[0], name: 'Gamut', price: 55 };
  await add({ '7.html': organPage(organ, content(organ)) });
  await run('revert', { version: 2 });
  expect(column(await exported(project), 'Weight').at(-1)).toBe('Weight 55 kg');
  expect(await run('adjustments')).toEqual([]);
});

test('takes text that every page has, and then shows where it differs', async () => {
  const { project, pick, add } = await opened();
  await pick('In stock', 'Stock');
  await add({ '7.html': organPage({ name: 'Gamut' }, content(ORGANS[0]).replace('In stock', 'Sold')) });
  expect(column(await exported(project), 'Stock').slice(-2)).toEqual(['In stock', 'Sold']);
});

test.each([
  ['a labelled value', 'Holm', 'Maker'],
  ['a cell of a table', '9', 'Stops'],
])('on %s leads to its column', async (_, words, name) => {
  const { run, click, ids } = await opened(site((organ) => content({ ...organ, year: 1800 + organ.at })));
  expect((await run('pointAt', await click(words))).existing).toEqual(await ids(name));
});

test('on hidden text leads to its column', async () => {
  const { run, click, ids } = await opened();
  const hidden = (await run('overview')).datasets[0].columns.filter((one) => one.hidden);
  expect(hidden).toHaveLength(1);
  expect((await run('pointAt', await click('walnut organs'))).existing).toEqual(await ids(hidden[0].name));
});

test('a selection is an example of a part of its text, and a link is offered beside the words', async () => {
  const { run, click } = await opened();
  const selected = await run('pointAt', { ...(await click('Weight')), selected: `${ORGANS[0].price}` });
  expect(selected).toMatchObject({ page: '1.html', value: `${ORGANS[0].price}`, existing: undefined });
  expect((await run('pointAt', await click('walnut organs'))).link).toBe('/w');
});

test('is refused with its reason, and changes nothing', async () => {
  const { run, click } = await opened([...site(content), '<p>Quite alone</p>']);
  expect(await run('pointAt', { ...(await click('Weight')), element: 9999 })).toBeNull();
  await expect(run('pointAt', await click('Quite', 0, 6))).rejects.toThrow('no siblings');
  expect(await run('history')).toHaveLength(1);
});

test("a cell's label and value are marked in the text of its page", async () => {
  const { run, ids } = await opened(site(({ maker, year }) => `<p>Maker: ${maker} | Built: ${year}</p>`));
  const { document } = new JSDOM((await run('cell', { ...(await ids('Built')), row: 0 })).preview.html).window;
  expect([...document.querySelectorAll('[data-tisp]')].map((mark) => [mark.dataset.tisp, mark.textContent])).toEqual([
    ['label', 'Built:'],
    ['value', '1893'],
  ]);
});
