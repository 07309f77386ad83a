/** Compares the product's parser with plain parse5 on every page below a folder: the same trees, and the CPU time of each. */

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'parse5';
import { openHtml } from '../dist/src-engine/html/open-html.js';
import { parseHtml } from '../dist/src-engine/html/parse-html.js';

const asText = (tree) => JSON.stringify(tree, (key, value) => (key === 'parentNode' ? undefined : value));
const parsers = { product: parseHtml, parse5: (html) => parse(html, { scriptingEnabled: false }) };

const files = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name)))
  .filter((file) => /\.html?$/i.test(file));
if (files.length === 0) throw new Error('Name a folder that has pages in it.');

const seconds = { product: 0, parse5: 0 };
let [bytes, differing] = [0, 0];
for (const file of files) {
  const saved = readFileSync(file);
  const { html } = openHtml(saved);
  const [own, plain] = Object.entries(parsers).map(([name, run]) => {
    const start = process.cpuUsage();
    const tree = run(html);
    const { user, system } = process.cpuUsage(start);
    seconds[name] += (user + system) / 1e6;
    return asText(tree);
  });
  bytes += saved.length;
  if (own === plain) continue;
  differing++;
  console.log(`Differs: ${file}`);
}
console.log(`${files.length} pages, ${Math.round(bytes / 1e6)} MB, ${differing} with different trees.`);
for (const [name, spent] of Object.entries(seconds)) console.log(`${name}: ${spent.toFixed(1)} s of CPU time`);
process.exitCode = Number(differing > 0);
