/** The text that a page shows, with its style sheets and without them. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { shownText } from '../../bench/agreement/shown-text.js';
import { pageOf } from '../harness.ts';

const shown = (html) => shownText(pageOf(html).tree);
const MISSING = '<link rel=stylesheet href=/lost.css>';

describe('a style sheet', () => {
  test.each([
    ['hides by a child selector', 'p > .k { display: none }', '310'],
    ['hides by an attribute', '[data-x="1"] { display: none }', '310'],
    ['hides by position', 'p span:first-child { visibility: hidden }', '310'],
    ['hides by a sibling', 'h2 + p .k { display: none }', '310'],
    ['hides by a nested rule', 'p { & .k { display: none } }', '310'],
    ['hides on wide screens', '@media (min-width: 768px) { .k { display: none } }', '310'],
    ['hides by a range of widths', '@media screen and (width >= 60em) { .k { display: none } }', '310'],
    [
      'hides inside a layer and a feature query',
      '@layer a { @supports (display: grid) { .k { display: none } } }',
      '310',
    ],
    ['hides from all but screen readers', '.k { position: absolute; left: -9999px }', '310'],
    ['hides by an important rule', '.k { display: none !important } p span.k { display: inline }', '310'],
    ['hides after a broken rule', '.a { color: ; {} } @nonsense; .k { DISPLAY: None }', '310'],
    ['sets apart', '.k { display: block }', '7\n310'],
    ['sets apart by a margin', '.k { margin-right: 1em }', '7\n310'],
    ['hides only on phones', '@media (max-width: 600px) { .k { display: none } }', '7310'],
    ['hides only in print', '@media print { .k { display: none } }', '7310'],
    ['hides only under the pointer', '.k:hover { display: none }', '7310'],
    ['is overruled by a more specific rule', 'p .k { display: inline } .k { display: none }', '7310'],
    ['is overruled by a rule outside all layers', '.k { display: inline } @layer a { p .k { display: none } }', '7310'],
  ])('%s', (_, css, text) => {
    expect(shown(`<style>${css}</style><h2>Mass</h2><p><span class=k data-x=1>7</span>310</p>`)).toBe(`Mass\n${text}`);
  });

  test('that hides a closed tab, or the whole page until scripts run, loses nothing', () => {
    const css = '<style>body, .tab-pane { display: none }</style>';
    expect(shown(`${css}<h1>Tern</h1><div class=tab-pane><p>Sloop</p></div>`)).toBe('Tern\nSloop');
  });

  test('of any text never fails a page', () => {
    const piece = fc.constantFrom(
      ...'.k|p|>|+|{|}|(|)|[|]|:|;|,|&|*|"|\\|@media|@layer|@import|:not(|:has(|color:red| '.split('|'),
    );
    const holds = (pieces) => shown(`<style>${pieces.join('')}</style><p class=k>kept</p>`) === 'kept';
    fc.assert(fc.property(fc.array(piece, { maxLength: 30 }), holds), { seed: 17, numRuns: 400 });
  });
});

describe('where the style sheets are missing', () => {
  test.each([
    ['two numbers stay two', '<span class=a>7</span><span class=b>310</span>', '7\n310'],
    ['two words stay two', '<span class=a>Mill</span><span class=b>Loop</span>', 'Mill Loop'],
    ['tags stay apart', '<a class=t href=a>oak</a><a class=t href=b>ash</a>', 'oak\nash'],
    ['a sign stays with its amount', '<span class=a>$</span><span class=b>12</span><span class=c>.50</span>', '$12.50'],
    ['an initial stays with its word', '<span class=a>T</span>ern', 'Tern'],
    ['a word that a search marked stays whole', 'Light<mark>house</mark>s', 'Lighthouses'],
    [
      'a copy for phones is left out',
      '<span class="d-none d-md-inline">Ashby</span><span class=d-md-none>ASH</span>',
      'Ashby',
    ],
    ['a copy under unknown classes is left out', '<span class=w>Ashby</span><span class=n>Ashby</span>', 'Ashby'],
    [
      'a copy for the eye is left out',
      '<span class=sr-only>$12.50</span><span aria-hidden=true>$12<sup>50</sup></span>',
      '$12.50',
    ],
    ['a hint for screen readers is left out', 'Ashby<span class=visually-hidden> (opens a map)</span>', 'Ashby'],
    ['an icon ligature is left out', '<i class=material-icons>place</i>Ashby', 'Ashby'],
    ['a reading aid is left out', '<ruby>東<rp>(</rp><rt>ひがし</rt><rp>)</rp></ruby>口', '東口'],
    ['direction marks are left out', '&rlm;120&lrm;&#x2067;', '120'],
  ])('%s', (_, html, text) => {
    expect(shown(`${MISSING}<h2>Walk</h2><p>${html}</p>`)).toBe(`Walk\n${text}`);
  });

  test('a header that each cell repeats is left out', () => {
    const row = (name, km) => `<tr><td><b class=l>Walk</b> ${name}</td><td><b class=l>Km:</b> ${km}</td></tr>`;
    const html = `${MISSING}<table><tr><th>Walk</th><th>Km</th></tr>${row('Mill', 6)}${row('Heron', 11)}</table>`;
    expect(shown(html)).toBe('Walk\nKm\nMill\n6\nHeron\n11');
  });
});

describe('what a browser puts together', () => {
  test.each(['shadowrootmode', 'shadowroot', 'shadowmode'])('a shadow root marked by %s', (name) => {
    const root = `<style>p { display: none }</style><p>no</p><div>Rig: <slot name=rig></slot></div><div><slot>none</slot></div>`;
    const html = `<x-boat><template ${name}=open>${root}</template><b slot=rig>Sloop</b></x-boat><p>after</p>`;
    expect(shown(html)).toBe('Rig: Sloop\nnone\nafter');
  });

  test('a plain template shows nothing', () => {
    expect(shown('<p>a</p><template><p>{{name}}</p></template>')).toBe('a');
  });

  test('a frame that is written into the page', () => {
    expect(shown('<p>a</p><iframe srcdoc="<p>b &amp;amp; c</p>">no frames</iframe><p>d</p>')).toBe('a\nb & c\nd');
  });

  test('content that is streamed takes the place of its fallback', () => {
    const awaited = '<!--$?--><template id="B:0"></template><p>Loading…</p><!--/$-->';
    const sent = '<div hidden id="S:0"><p>Sloop</p></div><script>$RC("B:0","S:0")</script>';
    expect(shown(`<h1>Tern</h1>${awaited}<p>End</p>${sent}`)).toBe('Tern\nSloop\nEnd');
  });
});
