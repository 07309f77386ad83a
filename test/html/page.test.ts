import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { JSDOM } from 'jsdom';
import { describe, expect, test } from 'vitest';
import { allGrids, filledCells } from '../../src-engine/grid/grid.ts';
import { SAMPLE, pageOf, pairsOf, table } from '../harness.ts';

const cellOf = (html, head = '') =>
  pageOf(`${head}<table><tr><td>x</td><td>${html}</td></tr></table>`).grids[0].rows[0].cells[1];

/** Each row as the texts of the cells that cover it, with the column at which each starts. */
const layoutOf = (html) =>
  pageOf(html).grids[0].rows.map(({ cells }) => cells.map(({ column, text }) => `${column}${text}`).join(' '));

describe('the text of a cell', () => {
  test.each([
    ['spaces collapse', ' a \n\t b&nbsp;&nbsp;c ', 'a b c'],
    ['inline elements join', '<b>un</b>broken <i>word</i>s', 'unbroken words'],
    ['breaks, paragraphs and items are lines', 'a<br><br>b<p>c</p><ul><li>d<li>e</ul>', 'a\nb\nc\nd\ne'],
    [
      'a block styled inline is no line',
      '<div style="display:inline">a</div>, <span style="display:block">b</span>',
      'a,\nb',
    ],
    ['preformatted text keeps its lines', '<pre>a\nb</pre>', 'a\nb'],
    ['scripts and styles are not text', 'a<script>b()</script><style>c{}</style><!-- d -->', 'a'],
    ['invisible characters go', 'soft&shy;ware&#8203;', 'software'],
    ['the hidden attribute hides', '<span hidden>9</span>a', 'a'],
    [
      'an inline style hides',
      '<span style="color:red; DISPLAY: none">9</span>a<i style="visibility:hidden">0</i>',
      'a',
    ],
    ['aria-hidden hides nothing', '<span aria-hidden="true">a</span>', 'a'],
    ['a hidden sort key alone is nothing', '<span hidden>9</span>', ''],
    ['a closed panel is read', '<div style="display:none">a</div>', 'a'],
    [
      'footnote marks go',
      'a<sup>[1]</sup> b<sup>†</sup> 7<sup><a href="#n">2</a></sup> 8<a href="#n"><sup>3</sup></a> c<a href="#n">[4]</a>',
      'a b 7 8 c',
    ],
    ['a number raised after a word is a mark', 'Bergen<sup>1</sup>', 'Bergen'],
    ['exponents stay', '10<sup>5</sup> m<sup>2</sup> 10<sup>−3</sup>', '10^5 m^2 10^−3'],
    [
      'marks that cannot be powers go',
      '890<sup>1</sup> 15<sup>1,2</sup> 1234<sup>a</sup> Holm<sup>b</sup>',
      '890 15 1234 Holm',
    ],
    ['so does one that opens a note', '316<sup>4</sup> 10<sup>4</sup><p><sup>4</sup></p>', '316 10^4\n4'],
    ['fractions and cents keep their meaning', '1<sup>1</sup>/<sub>2</sub> $19<sup>99</sup>', '1 1/2 $19.99'],
    ['a struck price does not run into the new one', '<del>100</del><ins>80</ins>', '100\n80'],
    ['an icon alone is its name', '<i class="tick" title="Yes"></i><svg><title>Open</title></svg>', 'Yes\nOpen'],
    ['ordinals and subscripts join', '1<sup>st</sup> H<sub>2</sub>O', '1st H2O'],
    ['an image beside text is nothing', '<img src="flag.png" alt="Flag"> Norway', 'Norway'],
    ['an image alone is its alt text', '<img src="t.png" alt="Yes" title="Tick">', 'Yes'],
    ['or its title', '<img src="t.png" alt="" title="Tick">', 'Tick'],
    ['or its file name', '<img src="/icons/tick.png?v=2">', 'tick.png'],
    ['unless it is a spacer', '<img src="img/spacer.gif"><img src="a.gif" width="1">', ''],
    ['a form field alone is its value', '<input value="Heron" readonly>', 'Heron'],
    ['a menu that can be changed is nothing', '<select><option selected>Go to</select>', ''],
    ['a table of one cell is a frame', 'a<table><tr><td>b</td></tr></table>c', 'a\nb\nc'],
  ])('%s', (_, html, text) => expect(cellOf(html).text).toBe(text));

  test.each([
    ['.key { display: none }', 'a'],
    ['td > span.key, .other { display:none !important }', 'a'],
    ['table .key { visibility: hidden }', 'a'],
    ['@media screen { .key { display: none } }', 'a'],
    ['@import url(x.css); /* { */ #k { display: none }', 'a'],
    ['ul .key { display: none }', '9a'],
    ['.key:hover { display: none }', '9a'],
    ['@media print { .key { display: none } }', '9a'],
    ['@media (max-width: 600px) { .key { display: none } }', '9a'],
    ['span.key { display: inline } .key { display: none }', '9a'],
    ['#k { display: inline } .key { display: none ! important }', 'a'],
    ['#k { display: inline !important } .key { display: none !important }', '9a'],
  ])('under the rule %s it is %s', (rule, text) => {
    expect(cellOf('<span class="key" id="k">9</span>a', `<style>${rule}</style>`).text).toBe(text);
  });

  test.each([
    ['td > .box .old', '1'],
    ['td > .box > .box > .old', '1'],
    ['td > .box > .old', '91'],
    ['tr > .box .old', '91'],
  ])('a selector may pass over a nearer ancestor: %s', (selector, text) => {
    const nested = '<span class="box"><span class="box"><span class="old">9</span>1</span></span>';
    expect(cellOf(nested, `<style>${selector} { display: none }</style>`).text).toBe(text);
  });

  test('a table in a hidden tab is read, at the top and inside a cell', () => {
    const tab = `<div hidden>${table('a | b')}</div>`;
    expect(pageOf(tab).grids).toHaveLength(1);
    expect(cellOf(`text${tab}`).nested).toHaveLength(1);
  });

  test('links are resolved, and those that lead nowhere are dropped', () => {
    const html = '<a href="7.pdf">a</a> <a href="javascript:go()">b</a> <a href="#x">c</a>';
    expect(cellOf(html, '<base href="https://example.org/deeds/">').content[0].links).toEqual([
      'https://example.org/deeds/7.pdf',
    ]);
    expect(cellOf(html, '<!-- saved from url=(0026)https://example.org/a/page -->').content[0].links).toEqual([
      'https://example.org/a/7.pdf',
    ]);
    expect(cellOf(html).content[0].links).toEqual(['7.pdf']);
  });
});

describe('the grid of a table', () => {
  test('spans are expanded, also over a short row', () => {
    expect(layoutOf(table('2>a | 3v b', 'c', '2v d | e', 'f | g'))).toEqual(['0a 2b', '0c 2b', '0d 1e 2b', '0d 1f 2g']);
  });

  test('span attributes are read as a browser reads them, and end with their row group', () => {
    const html =
      '<table><tbody><tr><td rowspan="0">a<td colspan=" 2px">b<td colspan="0" rowspan="-1">c<tr><td>d<tbody><tr><td>e</table>';
    expect(layoutOf(html)).toEqual(['0a 1b 3c', '0a 1d', '0e']);
  });

  test('the foot is last, wherever it is written', () => {
    expect(layoutOf('<table><tfoot><tr><td>c</tfoot><tbody><tr><td>b</tbody><thead><tr><td>a</thead></table>')).toEqual(
      ['0a', '0b', '0c'],
    );
  });

  test('a hidden column takes no place, and a hidden row is still read', () => {
    expect(
      layoutOf('<table><tr><td>a<td hidden>key<td>b<tr style="display:none"><td>c<td hidden>key<td>d</table>'),
    ).toEqual(['0a 1b', '0c 1d']);
  });

  test("a hidden row that is a script's blank form, or the spare of a row that shows, is left out", () => {
    const html = '<table><tr hidden><td>{{name}}<td>{{qty}}<tr hidden><th>Price<td>0.00<tr><th>Price<td>12.50';
    expect(layoutOf(html)).toEqual(['0Price 112.50']);
  });

  test('broken markup is repaired as a browser repairs it', () => {
    expect(layoutOf('<TABLE><TD>a<TD><B>b<TR>stray<TD>c</B><form><TD>d')).toEqual(['0a 1b', '0c 1d']);
  });

  test('past the limits, a page is refused with the limit named', () => {
    expect(() => pageOf('<div>'.repeat(5000))).toThrow(/nested deeper than the limit of 1024/);
    expect(() => pageOf(`<table><tr>${'<td colspan=1000 rowspan=0>x'.repeat(10)}${'<tr>'.repeat(600)}`)).toThrow(
      /5,000,000 cells/,
    );
    expect(allGrids(pageOf('<table><tr><td>a<td>'.repeat(250)).grids)).toHaveLength(250);
  });
});

test('the path of every value leads a real DOM to its cell', async () => {
  const odd = `<o:p><div></div><div><noscript></noscript>${table('#Kiln | North', `#Shelves | ${table('#Size', 'wide')}`)}</div></o:p>`;
  const files = Object.fromEntries(
    readdirSync(SAMPLE)
      .slice(0, 4)
      .map((name) => [name, readFileSync(join(SAMPLE, name), 'utf8')]),
  );
  const pairs = await pairsOf({ ...files, 'odd.html': odd });
  const documents = new Map(
    Object.entries({ ...files, 'odd.html': odd }).map(([name, html]) => [name, new JSDOM(html).window.document]),
  );
  expect(new Set(pairs.map(({ page }) => page)).size).toBe(5);
  for (const { page, path, value } of pairs) {
    const document = documents.get(page);
    const cell = document.evaluate(path, document, null, 9, null).singleNodeValue;
    expect(cell.textContent.replace(/\s/g, ''), path).toContain(value.replace(/\s/g, ''));
    expect(cell.tagName).toMatch(/^(TD|TH|H1|P)$/);
  }
});

test('every cell of a grid is listed once', () => {
  expect(filledCells(pageOf(table('2v a | b', 'c')).grids[0].rows).map(({ text }) => text)).toEqual(['a', 'b', 'c']);
});
