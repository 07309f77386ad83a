/** Flat trees, and the templates that are induced from them. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { boatPage } from '../../bench/site.js';
import { groupBy } from '../../src-engine/base/collections.ts';
import { endOf, has, hashOf, HIDDEN, isText, MARKED, textOf } from '../../src-engine/html/flat-tree.ts';
import { fitTemplate } from '../../src-engine/template/fit.ts';
import { induceTemplate } from '../../src-engine/template/induce.ts';
import { scopeOf } from '../../src-engine/template/scope.ts';
import { loadTemplate, storeTemplate } from '../../src-engine/template/stored-template.ts';
import { pageOf } from '../harness.ts';

const treeOf = (html) => pageOf(html).tree;
const textsIn = (tree) => [...tree.signatures.keys()].filter((node) => isText(tree, node));
const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));
const RUNS = { seed: 16, numRuns: Number(process.env.TISP_RUNS ?? 25) };

const templateOf = (trees) => induceTemplate(trees.map((tree) => scopeOf(tree)));

/** A page's fit, with the roots of the subtrees that are the template's own, and the texts that fill slots. */
function fitPage(tree, template) {
  const { nodes, unknown } = fitTemplate(scopeOf(tree), template);
  const fixed = [...nodes.keys()].filter((node) => nodes.get(node).fixed === hashOf(tree, node));
  const filling = [...nodes.keys()].filter((node) => isText(tree, node) && !fixed.includes(node));
  return { ids: new Map([...nodes].map(([node, { id }]) => [node, id])), unknown, fixed, filling };
}

/** The texts of each slot over all the pages, under a template of the first `sampled`. */
function slotsOf(pages, sampled = pages.length) {
  const trees = pages.map(treeOf);
  const template = templateOf(trees.slice(0, sampled));
  const fills = trees.flatMap((tree) => {
    const { filling, ids } = fitPage(tree, template);
    return filling.map((node) => ({ slot: ids.get(node), text: textOf(tree, node) }));
  });
  return [...groupBy(fills, ({ slot }) => slot).values()].map((own) => own.map(({ text }) => text));
}

describe('a flat tree', () => {
  test('has the text on the lines that a browser shows, and nothing of scripts', () => {
    const tree = treeOf(
      '<title>T</title><p>One <b>bo</b>ld\n word<br>two</p><script>x</script><table><td>3<td>4</table>',
    );
    expect(tree.text).toBe('One bold word\ntwo\n3\n4');
  });

  test('marks what looks like a label, and keeps what is hidden', () => {
    const tree = treeOf(
      '<style>.off { display: none }</style><p>Port: Wick <i class="off">old</i><p><a>Crew</a>: 3 at 10:30',
    );
    const flagged = (flag) => textsIn(tree).flatMap((node) => (has(tree, node, flag) ? textOf(tree, node) : []));
    expect([flagged(MARKED), flagged(HIDDEN)]).toEqual([['Port:', 'Crew', ':'], ['old']]);
  });

  test('gives equal subtrees one hash, whatever the numbers in their ids', () => {
    const hashed = (html) => hashOf(treeOf(html), 0);
    expect(hashed('<p id="r1041">a <b>b</b>')).toBe(hashed('<p id="r77ef3">a  <b>b</b>'));
    expect(hashed('<p>a <b>b</b>')).not.toBe(hashed('<p>b <b>a</b>'));
  });
});

describe('a slot has one field', () => {
  const LABELS = ['Port', 'Yard', 'Owner', 'Rig'];
  /** Each page lacks one label, and has the others in another order. */
  const some = (n) => times(3, (at) => LABELS[(n + at) % 4]);
  const expected = (label) => times(8, (n) => (some(n).includes(label) ? `${label} ${n}` : [])).flat();

  test.each([
    ['rows with header cells', (label, value) => `<tr><th>${label}<td>${value}`, 'table'],
    ['plain rows', (label, value) => `<tr><td>${label}<td>${value}`, 'table'],
    [
      'a row of its own below each label',
      (label, value) => `<tr class="l"><td><a>${label}</a>:<tr><td>${value}`,
      'table',
    ],
    ['a definition list', (label, value) => `<dt>${label}<dd>${value}`, 'dl'],
    ['lines of one paragraph', (label, value) => `<b>${label}</b> ${value}<br>`, 'p'],
    ['labels with colons', (label, value) => `${label}: ${value}<br>`, 'p'],
  ])('by its label, in %s', (_, row, tag) => {
    const pages = times(
      8,
      (n) =>
        `<${tag}>${some(n)
          .map((label) => row(label, `${label} ${n}`))
          .join('')}</${tag}>`,
    );
    expect(slotsOf(pages)).toEqual(expect.arrayContaining(LABELS.map(expected)));
  });

  test('in the records of a list, whatever their rows are called and whichever value opens them', () => {
    const card = (n) =>
      `<li class="${n % 2 ? 'odd' : 'even'}" id="b${9000 + n}"><h3>${['Yawl', 'Ketch', 'Punt'][n % 3]}</h3>
       <p class="name">Boat ${n}</p><p class="port">Port ${n}</p>${n % 4 ? '' : '<p class="sold">Sold</p>'}<p class="cost">${n}00</p>`;
    const slots = slotsOf(times(3, (page) => `<ul>${times(6, (at) => card(6 * page + at)).join('')}</ul>`));
    expect(slots).toEqual(expect.arrayContaining([times(18, (n) => `Boat ${n}`), times(18, (n) => `${n}00`)]));
  });

  test('where classes differ between builds, also on a build that the sample lacks', () => {
    const page = (n) => `<div class="${'qwerty'.slice(n % 6)}x"><h1>Boat ${n}</h1><p><b>Port</b> Quay ${n}</p></div>`;
    expect(slotsOf(times(6, page), 3)).toEqual([times(6, (n) => `Boat ${n}`), times(6, (n) => `Quay ${n}`)]);
  });

  test('where a block comes and goes before it', () => {
    const page = (n) =>
      `${n % 2 ? `<div><i>Ad ${n}</i><i>Now ${n}</i></div>` : ''}<div><h1>Boat ${n}</h1><p>Quay ${n}</p></div><div><em>Seen ${n}</em><u>By ${n}</u></div>`;
    expect(slotsOf(times(6, page))).toContainEqual(times(6, (n) => `Boat ${n}`));
  });

  test('in a block that opens with a heading which several pages share', () => {
    const page = (n) =>
      `<div><h2>Search</h2>the register</div><div><h2>${['North', 'South'][n % 2]}</h2>${LABELS.map((label) => `<p><b>${label}</b> ${label} ${n}`).join('')}</div>`;
    expect(slotsOf(times(6, page))).toContainEqual(times(6, (n) => `Port ${n}`));
  });
});

test('the frame, the labels and a unit that never varies are the template', () => {
  const pages = times(4, (n) => `<nav>Home</nav><table><tr><th>Length<td>${n} <abbr>m</abbr></table>`);
  expect(slotsOf(pages)).toEqual([['0', '1', '2', '3']]);
});

describe('for any pages', () => {
  const piece = fc.constantFrom(
    ...'<p> <div> </div> <b> </b> <table><tr><td> <tr><th> <td> </table> <li> <dt> <dd> <br> Port: Yard 12 x'.split(
      ' ',
    ),
  );
  const soup = fc.array(piece, { maxLength: 60 }).map((pieces) => pieces.join(' '));
  const pages = fc.array(fc.oneof(soup, fc.nat(50).map(boatPage)), { minLength: 2, maxLength: 7 });

  test('each text is the template or fills a slot, once, also on a page that the sample lacks', () => {
    fc.assert(
      fc.property(pages, (all) => {
        const trees = all.map(treeOf);
        const template = templateOf(trees.slice(1));
        for (const tree of trees) {
          const { fixed, filling } = fitPage(tree, template);
          const own = fixed.flatMap((root) => textsIn(tree).filter((node) => node >= root && node < endOf(tree, root)));
          expect([...own, ...filling].sort((a, b) => a - b)).toEqual(textsIn(tree));
        }
      }),
      RUNS,
    );
  });

  test('a template that was stored as JSON fits them as it did', () => {
    fc.assert(
      fc.property(pages, (all) => {
        const trees = all.map(treeOf);
        const template = templateOf(trees.slice(1));
        const loaded = loadTemplate(JSON.parse(JSON.stringify(storeTemplate(template))));
        for (const tree of trees) expect(fitPage(tree, loaded)).toEqual(fitPage(tree, template));
      }),
      RUNS,
    );
  });

  test('their order changes no slot, and no page of the sample has anything unknown', () => {
    fc.assert(
      fc.property(pages, (all) => {
        const trees = all.map(treeOf);
        const [one, other] = [trees, trees.toReversed()].map(templateOf);
        for (const tree of trees) {
          const [fit, again] = [one, other].map((template) => fitPage(tree, template));
          expect(fit.ids).toEqual(again.ids);
          expect(fit.unknown).toEqual([]);
        }
      }),
      RUNS,
    );
  });
});
