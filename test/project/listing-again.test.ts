/** A listing of several pages that is saved again. */

import { expect, test } from 'vitest';
import { commandsOf, exported, folder, projectOf } from '../harness.ts';
import { boat, numbers } from '../sites/boatyards.ts';

const TOWNS = ['Oban', 'Thurso', 'Kelso', 'Wick', 'Leith', 'Ayr', 'Nairn', 'Banff'];
const card = (n, { agent, price = boat(n).price } = {}) =>
  `<div class="card"><h3><a href="/boat/${n}">${boat(n).name}</a></h3><p class="town">${TOWNS[n % 8]}</p>
   ${agent ? `<p class="agent">${boat(n + 5).name} Agency</p>` : ''}<p class="price">£${price}</p></div>`;
const listing = (cards) =>
  numbers(0, Math.ceil(cards.length / 6)).map(
    (page) =>
      `<title>Boats</title><h1>Boats</h1><div class="grid">${cards.slice(6 * page, 6 * page + 6).join('')}</div>`,
  );
const FIRST = numbers(2, 42);
const LATER = [0, 1, ...FIRST.filter((n) => n !== 20)];

async function savedAgain(write) {
  const commands = commandsOf(await projectOf(listing(FIRST.map((n) => card(n)))));
  await commands.run('add', { sources: [folder(listing(LATER.map(write)))] });
  return commands;
}

test('records that move to the next page have neither gone nor come, and their changes show', async () => {
  const { run } = await savedAgain((n) => card(n, n === 7 ? { price: 5 } : {}));
  const { changes } = await run('changes');
  expect(
    changes.flatMap(({ change, row, new: now }) => (row ? [[change, row, change === 'changed' && now]] : [])),
  ).toEqual([
    ['added', boat(0).name, false],
    ['added', boat(1).name, false],
    ['changed', boat(7).name, '£5'],
    ['gone', boat(20).name, false],
  ]);
});

test('a field that all records gain is a column, and each record keeps its one row', async () => {
  const { run, project } = await savedAgain((n) => card(n, { agent: true }));
  await run('approve', { ids: 'all' });
  const [rows] = Object.values(await exported(project));
  expect(rows.map(({ Title, Agent }) => [Title, Agent]).sort()).toEqual(
    LATER.map((n) => [boat(n).name, `${boat(n + 5).name} Agency`]).sort(),
  );
});
