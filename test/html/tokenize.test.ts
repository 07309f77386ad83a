/** The product's tokenizer must give the tree that parse5's own gives. `bench/parser.js` checks real pages too. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { parse } from 'parse5';
import { expect, test } from 'vitest';
import { parseHtml } from '../../src-engine/html/parse-html.ts';
import { SAMPLE } from '../harness.ts';
import { PIECES } from './markup-pieces.js';

const asText = (tree) => JSON.stringify(tree, (key, value) => (key === 'parentNode' ? undefined : value));
const expectSameTree = (html) =>
  expect(asText(parseHtml(html)), JSON.stringify(html)).toBe(asText(parse(html, { scriptingEnabled: false })));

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
