/** The short cuts for long columns count as a plain map does. */

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { tally } from '../../src-engine/base/collections.ts';
import { cellsOf, runsOf } from '../../src-engine/dataset/runs.ts';
import { countEach, countNumbers, middleOf } from '../../src-engine/explore/value-counts.ts';

const many = Array.from({ length: 30_000 }, (_, at) => (at * 7919) % 30_011);
const entriesOf = ({ values, counts }) => values.map((value, at) => [value, counts[at]]);

test.each([
  ['that all differ', many],
  ['of which only the last comes twice', [...many, many[25_000]]],
  ['that are few', many.map((number) => number % 7)],
])('values %s', (_, numbers) => {
  const texts = numbers.map((number) => `T${number}`);
  const sorted = numbers.toSorted((a, b) => a - b);
  expect(entriesOf(countEach(texts))).toEqual([...tally(texts)]);
  expect(entriesOf(countNumbers(numbers))).toEqual([...tally(sorted)]);
  expect(middleOf(countNumbers(numbers), numbers.length)).toEqual([
    sorted[(sorted.length - 1) >> 1],
    sorted[sorted.length >> 1],
  ]);
});

test('a run gives back its cells, whatever signs of JSON they have in them', () => {
  const text = fc.string({ unit: fc.constantFrom(...'",\\[]a\n') });
  const cell = fc.oneof({ arbitrary: text, weight: 8 }, fc.constant(null), fc.nat(), fc.tuple(text, text));
  fc.assert(
    fc.property(fc.array(cell), (cells) => void expect(runsOf(cells).flatMap(cellsOf)).toEqual(cells)),
    { numRuns: 1000 },
  );
});
