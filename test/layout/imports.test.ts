/** No file or folder of the engine imports, through any others, from itself. Imports of types count. */

import { readdirSync, readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { expect, test } from 'vitest';

const ENGINE = join(import.meta.dirname, '../../src-engine');
/** The reader that is being replaced. */
const PASSED_OVER = /^(tisp|page)\//;

const files = readdirSync(ENGINE, { recursive: true })
  .map((file) => file.replaceAll('\\', '/'))
  .filter((file) => file.endsWith('.ts') && !PASSED_OVER.test(file));

const imports = files.flatMap((file) =>
  [...readFileSync(join(ENGINE, file), 'utf8').matchAll(/(?:from |import\()'(\.[^']+\.ts)'/g)].map(([, target]) => [
    file,
    posix.join(posix.dirname(file), target),
  ]),
);

function firstCircle(edges) {
  const cleared = new Set();
  function visit(node, way) {
    if (way.includes(node)) return [...way.slice(way.indexOf(node)), node];
    if (cleared.has(node)) return undefined;
    for (const [from, to] of edges) {
      const circle = from === node && to !== node && visit(to, [...way, node]);
      if (circle) return circle;
    }
    cleared.add(node);
  }
  return edges.map(([from]) => visit(from, [])).find(Boolean);
}

test('a circle is found', () => {
  const edges = ['ab', 'bc', 'cd', 'db'].map((edge) => [...edge]);
  expect(firstCircle(edges)).toEqual([...'bcdb']);
});

test('files import in one direction', () => {
  expect(firstCircle(imports)).toBeUndefined();
});

test('folders import in one direction', () => {
  expect(firstCircle(imports.map((edge) => edge.map((file) => file.split('/')[0])))).toBeUndefined();
});
