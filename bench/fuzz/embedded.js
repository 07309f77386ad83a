/** JSON in a script is found whole, however it is quoted, and no damage to it makes a page fail. */

import { isDeepStrictEqual } from 'node:util';
import { loadPage } from '../../dist/src-engine/extract/load-page.js';
import { readScriptData } from '../../dist/src-engine/html/embedded/script-statements.js';
import { openHtml } from '../../dist/src-engine/html/open-html.js';
import { damage, oneOf } from './damage.js';

const PIECES =
  String.raw`" ' \ \\ \" \x \x41 \u { } [ ] = ={" , : null 1e999 -0 12345678901234567890 &amp; <b> é 😀 __proto__ constructor toString @graph @id @type @value @list name JSON.parse(`
    .split(' ')
    .concat(' ', '\n', '\u2028', '');

function valueFrom(random, depth = 0) {
  const text = () => Array.from({ length: random(3) + 1 }, () => oneOf(PIECES, random)).join('');
  const some = (make) => Array.from({ length: Number(depth === 0) + random(5) }, make);
  const object = () => Object.fromEntries(some(() => [text(), valueFrom(random, depth + 1)]));
  const plain = [text, () => JSON.stringify({ inner: text() }), () => random(2000) / 8, () => null, () => true];
  const nested = [object, object, () => some(() => valueFrom(random, depth + 1))];
  return depth === 0 ? object() : oneOf(depth > 3 ? plain : [...plain, ...nested], random)();
}

const hex = (sign) => `\\x${sign.charCodeAt(0).toString(16)}`;
const SCRIPTS = [
  (json) => `<script type="application/json">${json}`,
  (json) => `<script>window.state = ${json}; start()`,
  (json) => `<script>var state = JSON.parse(${JSON.stringify(json)})`,
  (json) => `<script>var state = JSON.parse('${json.replace(/['\\]/g, '\\$&')}')`,
  (json) => `<script>var state = JSON.parse('${json.replace(/['"\\]/g, hex)}')`,
];

export const embedded = () => ({
  make(random) {
    const value = valueFrom(random);
    const json = JSON.stringify(value, null, random(2));
    if (random(2)) return { value, input: `${oneOf(SCRIPTS, random)(json)}</script>` };
    const script = oneOf([...SCRIPTS, (own) => `<script type="application/ld+json">${own}`], random);
    return { input: `${random(2) ? script(json) : damage(script(json), PIECES, random)}</script>` };
  },
  check({ input, value }) {
    const { scriptData, statements } = loadPage(openHtml(Buffer.from(input)));
    const read = [...statements, ...scriptData.flatMap(readScriptData)];
    if (
      read.some(({ text, labels }) =>
        [text, ...labels].some((one) => typeof one !== 'string' || /\[object |Infinity|native code/.test(one)),
      )
    )
      throw new Error('A statement is no text of the page.');
    if (value && !(scriptData.length === 1 && isDeepStrictEqual(JSON.parse(scriptData[0].json), value)))
      throw new Error('The JSON was not found whole.');
  },
});
