/** The product's tokenizer must give the tree that parse5's own gives. `bench/parser.js` checks real pages too. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { parseHtml } from '../../src-engine/html/parse-html.ts';
import { SAMPLE } from '../harness.ts';

const asText = (tree) => JSON.stringify(tree, (key, value) => (key === 'parentNode' ? undefined : value));
const expectSameTree = (html) =>
  expect(asText(parseHtml(html)), JSON.stringify(html)).toBe(asText(parse(html, { scriptingEnabled: false })));

const PIECES = [
  ...'table tr TD th caption colgroup col select option p pre b a li svg math title textarea style script SCRIPT xmp noscript template head body frameset plaintext foreignObject'
    .split(' ')
    .flatMap((name) => [`<${name}>`, `</${name}>`, `<${name} `, `</${name}`]),
  ...'< </ <! <? > /> / = " \' - -- ! <!-- --> --!> <![CDATA[ ]]> ] & &amp; &amp &notit; &#32; &#x0; &#13; &copy= x Y é İ 😀 class a=1 a="2" B=\'&lt;\''.split(
    ' ',
  ),
  ...[
    ' ',
    '\n',
    '\r\n',
    '\r',
    '\t',
    '\f',
    '\0',
    '<!DOCTYPE html>',
    '<!doctype HTML PUBLIC "-//W3C//DTD HTML 3.2//EN">',
  ],
];

test('any run of pieces of markup gives the same tree', () => {
  const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 30, size: 'max' });
  fc.assert(
    fc.property(soup, (pieces) => void expectSameTree(pieces.join(''))),
    { seed: 13, numRuns: 100 * Number(process.env.TISP_RUNS ?? 50) },
  );
});

test.each([
  '<script><!-- write("<script>a</script>") --></script><p>after',
  '<script><!--><script></script><p>after',
  `<p ${Array.from({ length: 40 }, (_, at) => `a${at % 30}=${at}`).join(' ')} __proto__=x>`,
  '<table> a <tr> <td>b</table>',
])('%s', expectSameTree);

test('the sample pages', () => {
  for (const name of readdirSync(SAMPLE).filter((one) => one.endsWith('.html')))
    expectSameTree(readFileSync(join(SAMPLE, name), 'utf8'));
});
