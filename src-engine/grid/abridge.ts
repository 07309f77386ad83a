/** Which tables are so long that a grid holds only their ends. `read/long-table.ts` reads the rest. */

import { hash } from 'node:crypto';
import { childElements, endOf, has, hashOf, HIDES, signatureOf, tagOf, TEXT } from '../html/flat-tree.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';

/** A table with more rows than `long` keeps only its `opening` and `closing` ones, and gives the others a `part` at a time. */
export type Abridging = Record<'long' | 'opening' | 'closing' | 'part', number>;

/** The ends hold all that the learner and the matcher look at. The cells of a part take a few megabytes. */
export const ABRIDGING: Abridging = { long: 10_000, opening: 350, closing: 20, part: 2000 };

/** It is taken from the tree, and so is the same whether or not the table is abridged. */
export function fingerprintOfLong(tree: FlatTree, table: number): string {
  const marks = new Int32Array(endOf(tree, table) - table);
  let count = 0;
  for (let node = table; node < endOf(tree, table); node++) {
    const { tag, tagHash } = signatureOf(tree, node);
    if (tag === TEXT) marks[count++] = hashOf(tree, node);
    else if (tag === 'tr' || tag === 'td') marks[count++] = tagHash;
  }
  return stableId(hash('sha1', marks.subarray(0, count)));
}

/** None of the rows, from the first `tr` to the last, has a `th`, a span or a nested table. */
function areSimple(tree: FlatTree, rows: readonly number[]): boolean {
  for (let node = rows[0] ?? 0, end = endOf(tree, rows.at(-1) ?? 0); node < end; node++) {
    const tag = tagOf(tree, node);
    if (tag === 'th' || tag === 'table' || (tag === 'td' && tree.spans.has(node))) return false;
  }
  return true;
}

/** The `rows` of the group are many, and those in the middle can be lifted without the others. */
export function canAbridge(
  tree: FlatTree,
  group: number,
  rows: readonly number[],
  { long, opening, closing }: Abridging,
): boolean {
  if (rows.length <= long || tagOf(tree, group) !== 'tbody' || rows.some((tr) => has(tree, tr, HIDES))) return false;
  const reachesMiddle = (tr: number, at: number): boolean =>
    childElements(tree, tr).some((cell) => at + ((tree.spans.get(cell)?.rows ?? 1) || Infinity) > opening);
  return !rows.slice(0, opening).some(reachesMiddle) && areSimple(tree, rows.slice(opening - 1, -closing));
}
