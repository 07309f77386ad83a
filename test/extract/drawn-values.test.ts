/** Values that a page draws, strikes out, or keeps in an attribute. */

import { describe, expect, test } from 'vitest';
import { column, datasetsOf, table } from '../harness.ts';

const NAMES = ['Trowel', 'Seed tray', 'Watering can', 'Twine', 'Dibber'];
const framed = (name, body) =>
  `<html lang=en><title>${name} | Holm</title><link rel=stylesheet href=/lost.css><nav><a href=/>Holm</a></nav><h1>${name}</h1>${body}`;

/** The same value in a table, in a list of terms, and on the cards of a listing. */
const LAYOUTS = {
  table: (cells) => cells.map((cell, at) => framed(NAMES[at], table(`#Code | c${at}x`, `#Fact | ${cell}`))),
  terms: (cells) => cells.map((cell, at) => framed(NAMES[at], `<dl><dt>Code<dd>c${at}x<dt>Fact<dd>${cell}</dl>`)),
  records: (cells) =>
    [cells.slice(0, 2), cells.slice(2)].map((some, page) =>
      framed(
        `Page ${page + 1}`,
        table(
          '#Item | #Fact',
          some.map((cell, at) => `${NAMES[2 * page + at]} | ${cell}`),
        ),
      ),
    ),
};

describe.each(Object.entries(LAYOUTS))('in %s', (_, pagesOf) => {
  const read = (cells) => datasetsOf(pagesOf(cells), { plain: true });

  test.each([
    ['a tag', (old) => `<del>${old}</del>`],
    ['a style', (old) => `<span style="text-decoration: line-through">${old}</span>`],
  ])('a price that %s strikes out has its own column', async (_, strike) => {
    const datasets = await read(['$12', `${strike('$5')} $4`, '$27', `$3 ${strike('$6')}`]);
    expect(column(datasets, 'Fact')).toEqual(['$12', '$4', '$27', '$3']);
    expect(column(datasets, 'Fact: struck out')).toEqual([null, '$5', null, '$6']);
  });

  test('a relative time has its date beside it', async () => {
    const days = ['2031-03-11', '2031-03-09', '2031-03-02', '2031-02-27'];
    const datasets = await read(days.map((day, at) => `<time datetime=${day}>${at + 2} days ago</time>`));
    expect(column(datasets, 'Fact')).toEqual(['2 days ago', '3 days ago', '4 days ago', '5 days ago']);
    expect(column(datasets, 'Fact: in full')).toEqual(days);
  });

  test('a rounded count has its exact one beside it', async () => {
    const counts = [1204, 3391, 5620, 7777];
    const datasets = await read(counts.map((count) => `<span title=${count}>${(count / 1000).toFixed(1)}k</span>`));
    expect(column(datasets, 'Fact: in full')).toEqual(counts);
  });

  test('a text that was cut is whole', async () => {
    const texts = ['Forged in one piece', 'Holds forty cells', 'With a brass rose', 'Spun from jute'];
    const datasets = await read(texts.map((text) => `<a href=# title="${text}">${text.slice(0, 8)}…</a>`));
    expect(column(datasets, 'Fact')).toEqual(texts);
  });

  test.each([
    ['a class', '<i class="fa fa-check"></i>', '<i class="fa fa-times"></i>'],
    ['a ligature', '<i class=material-icons>check</i>', '<i class=material-icons>close</i>'],
    ['a label', '<svg aria-label=yes><path/></svg>', '<span role=img aria-label=no></span>'],
  ])('%s tells a tick from a cross', async (_, tick, cross) => {
    expect(column(await read([tick, cross, cross, tick]), 'Fact')).toEqual(['yes', 'no', 'no', 'yes']);
  });

  test.each([
    ['a number in a class', (stars) => `<span class="stars stars-${stars}"></span>`],
    [
      'a word in a class',
      (stars) =>
        `<p class="star-rating ${['One', 'Two', 'Three', 'Four'][stars - 1]}">${'<i class=icon-star></i>'.repeat(5)}</p>`,
    ],
    [
      'full and empty stars',
      (stars) =>
        `<span class=rating>${'<i class="fa fa-star"></i>'.repeat(stars)}${'<i class="fa fa-star-o"></i>'.repeat(5 - stars)}</span>`,
    ],
  ])('%s gives a rating', async (_, draw) => {
    expect(column(await read([4, 1, 3, 2].map(draw)), 'Fact')).toEqual([4, 1, 3, 2]);
  });
});

test('an old price with no label is never in the column of the current one', async () => {
  const prices = ['<span class=p>$12</span>', '<span class="p x">$5</span> <span class=p>$4</span>'];
  const pages = NAMES.map((name, at) =>
    framed(
      name,
      `<style>.x{text-decoration:line-through}</style><div>${prices[at % 2].replaceAll('$', `$${at + 1}`)}</div><p>Code: c${at}x</p>`,
    ),
  );
  const datasets = await datasetsOf(pages, { plain: true });
  expect(column(datasets, 'Price')).toEqual(['$112', '$24', '$312', '$44', '$512']);
  expect(column(datasets, 'Former price')).toEqual([null, '$25', null, '$45', null]);
});

test('a dialog that asks for consent gives no column, however small the page', async () => {
  const dialog = (at) =>
    `<div role=dialog><h2>Cookies</h2>${table('#Name | #Kept', 'sid | a day', 'pref | a year')}<p>Visitor: v${at}-81</p></div>`;
  const pages = NAMES.map((name, at) => framed(name, `<dl><dt>Code<dd>c${at}x</dl>${at % 2 ? '' : dialog(at)}`));
  expect(Object.values(await datasetsOf(pages)).map(([row]) => Object.keys(row))).toEqual([
    ['Subject', 'Page', 'Code'],
  ]);
});

test('facts that every tab of a page repeats stay in its row', async () => {
  const facts = (at) =>
    `<ul>${['Maker', 'Code', 'Steel', 'Grip'].map((label) => `<li><b>${label}:</b> ${label[0]}${at}q</li>`).join('')}</ul>`;
  const tab = (at, nth) =>
    `<div class=tab><h4 class=by>Writer ${at}${nth}</h4><p class=copy>Words on it, number ${nth} of ${at}.</p>${facts(at)}</div>`;
  const pages = NAMES.map((name, at) =>
    framed(
      name,
      [0, 1, 2]
        .slice(0, 2 + (at % 2))
        .map((nth) => tab(at, nth))
        .join(''),
    ),
  );
  const [first] = Object.values(await datasetsOf(pages));
  expect(first.map((row) => row.Maker)).toEqual(['M0q', 'M1q', 'M2q', 'M3q', 'M4q']);
});

describe('records in preformatted text', () => {
  const ROWS = [
    ['Mill Loop', 'Ashby', 6],
    ['Heron Path', '', 11],
    ['Quarry', 'Colne End', 8],
    ['Beacon', 'Dent', 14],
    ['Weir', 'Eyam', 3],
    ['Dune Line', 'Frome', 9],
  ];
  const spaced = ([name, start, km]) => `${name.padEnd(13)}${start.padEnd(11)}${String(km).padStart(3)}`;
  const barred = ([name, start, km]) => `| ${name.padEnd(11)}| ${start.padEnd(10)}| ${String(km).padStart(3)} |`;

  test.each([
    ['spaces', spaced, ''],
    ['a rule', spaced, '-----------  ---------  ---\n'],
    ['bars', barred, '+------------+-----------+-----+\n'],
  ])('set out with %s', async (_, line, rule) => {
    const pages = [ROWS.slice(0, 3), ROWS.slice(3)].map((rows, at) =>
      framed(`Page ${at + 1}`, `<pre>${line(['Walk', 'Start', 'Km'])}\n${rule}${rows.map(line).join('\n')}\n</pre>`),
    );
    const datasets = await datasetsOf(pages);
    expect(['Walk', 'Start', 'Km'].map((name) => column(datasets, name))).toEqual(
      [0, 1, 2].map((at) => ROWS.map((row) => row[at] || null)),
    );
  });
});

describe('what icons say', () => {
  const fact = async (cellOf) =>
    column(await datasetsOf(LAYOUTS.table(NAMES.map((_, at) => cellOf(at))), { plain: true }), 'Fact');
  const stars = (write) => (at) => NAMES.map((_, star) => write(star <= at)).join('');

  test.each([
    ['solid and hollow stars', stars((full) => `<i class="${full ? 'fas' : 'far'} fa-star"></i>`), [1, 2, 3, 4, 5]],
    [
      'stars that differ in colour',
      stars((full) => `<span class="text-${full ? 'yellow-400' : 'gray-300'}">★</span>`),
      [1, 2, 3, 4, 5],
    ],
    [
      'icons that their library names',
      (at) => `<svg data-testid="${at % 2 ? 'Check' : 'Close'}Icon"><path d="M0 0"/></svg>`,
      ['no', 'yes', 'no', 'yes', 'no'],
    ],
    ['a progress bar', (at) => `<div role="progressbar" aria-valuenow="${10 + at}"></div>`, [10, 11, 12, 13, 14]],
    [
      'a fall is no rise',
      (at) => `<i class="fa fa-caret-${at % 2 ? 'down' : 'up'}"></i> ${at}.5%`,
      ['▲ 0.5%', '▼ 1.5%', '▲ 2.5%', '▼ 3.5%', '▲ 4.5%'],
    ],
  ])('%s', async (_, cellOf, expected) => expect(await fact(cellOf)).toEqual(expected));

  test.each([
    ['a cross', (item, has) => `<i class="fa fa-${has ? 'check' : 'times'}"></i> ${item}`],
    ['an x', (item, has) => `<i class="bi bi-${has ? 'check' : 'x'}"></i> ${item}`],
    ['a line through it', (item, has) => (has ? item : `<del>${item}</del>`)],
  ])('an item that all pages list, and some with %s', async (_, write) => {
    const [items, has] = [['Handle', 'Strap', 'Case', 'Manual'], (page, at) => (page + at) % 3 > 0];
    const pages = NAMES.map((name, page) =>
      framed(
        name,
        `<dl><dt>Code<dd>c${page}x</dl><h2>Comes with</h2><ul>${items.map((item, at) => `<li>${write(item, has(page, at))}</li>`).join('')}</ul>`,
      ),
    );
    expect(column(await datasetsOf(pages), 'Comes with')).toEqual(
      NAMES.map((_, page) => items.map((item, at) => (has(page, at) ? item : `✗ ${item}`)).join('\n')),
    );
  });
});

describe('the same labels in several panels are told apart', () => {
  const sizes = (at) => table(`#Weight | ${at} g`, `#Height | ${at + 1} cm`, `#Width | ${at + 2} cm`);
  const terms = (at) =>
    `<dl>${['Weight', 'Height', 'Width'].map((term, more) => `<div class="line"><dt class="key">${term}</dt><dd class="is">${at + more} ${more ? 'cm' : 'g'}</dd></div>`).join('')}</dl>`;
  const each = (write) => (panels) => panels.map(write).join('');

  test.each([
    ['details', each(([name, at]) => `<details><summary>${name}</summary>${sizes(at)}</details>`)],
    ['cards', each(([name, at]) => `<div class="card"><div class="card-header">${name}</div>${sizes(at)}</div>`)],
    ['cards of terms', each(([name, at]) => `<div class="card"><h2>${name}</h2>${terms(at)}</div>`)],
    [
      'tabs',
      (panels) =>
        each(([name]) => `<button role="tab">${name}</button>`)(panels) +
        each(([, at]) => `<div role="tabpanel">${sizes(at)}</div>`)(panels),
    ],
  ])('%s', async (_, write) => {
    const all = [...NAMES, ...NAMES.map((name) => `${name}, large`)];
    const pages = all.map((name, at) =>
      framed(name, write([['Item', 100 + at], ...(at % 3 === 1 ? [] : [['Box', 200 + at]]), ['Crate', 300 + at]])),
    );
    const weights = column(await datasetsOf(pages, { plain: true }), 'Crate: Weight');
    expect(weights.sort()).toEqual(all.map((_, at) => `${300 + at} g`));
  });
});
