/** The text that a value has, from the place where it starts. */

import { AFTER_BREAK, AFTER_SPACE, endOf, has, HIDDEN, linkOf, MARKED, parentOf, STAND_IN } from '../html/flat-tree.ts';
import { tagOf, TEXT, textOf, type FlatTree } from '../html/flat-tree.ts';
import { resolveLink, type LinkBase } from '../html/resolve-url.ts';
import type { Extent } from '../model/taught.ts';
import type { Landmarks } from './landmarks.ts';

export interface Stretch {
  text: string;
  /** Its first and last nodes. */
  first: number;
  last: number;
}

/** No value has more texts than this. */
const MOST_TEXTS = 400;

/** It is read along with a text: both are hidden, or neither is. */
const goesWith = (tree: FlatTree, node: number, other: number): boolean =>
  tagOf(tree, node) === TEXT && !has(tree, node, STAND_IN) && has(tree, node, HIDDEN) === has(tree, other, HIDDEN);

function joined(tree: FlatTree, nodes: readonly number[]): Stretch | undefined {
  const [first, last] = [nodes[0], nodes.at(-1)];
  if (first === undefined || last === undefined || nodes.length > MOST_TEXTS) return undefined;
  const jointOf = (node: number): string =>
    has(tree, node, AFTER_BREAK) ? '\n' : has(tree, node, AFTER_SPACE) ? ' ' : '';
  return { text: nodes.map((node, at) => (at > 0 ? jointOf(node) : '') + textOf(tree, node)).join(''), first, last };
}

/** The texts from an item on, until `stops` says so. It is told how many lines have ended. */
function runFrom({ tree, items }: Landmarks, index: number, stops: (node: number, lines: number) => boolean): number[] {
  const nodes = [items[index] as number];
  for (let [at, lines] = [index + 1, 0]; at < items.length && nodes.length <= MOST_TEXTS; at++) {
    const node = items[at] as number;
    if (!goesWith(tree, node, nodes[0] as number)) continue;
    lines += Number(has(tree, node, AFTER_BREAK));
    if (stops(node, lines)) break;
    nodes.push(node);
  }
  return nodes;
}

function lineStart({ tree, items }: Landmarks, index: number): number {
  let start = index;
  for (let at = index - 1; at >= 0 && index - at < MOST_TEXTS && !has(tree, items[start] as number, AFTER_BREAK); at--)
    if (goesWith(tree, items[at] as number, items[index] as number)) start = at;
  return start;
}

function wholeElement(marks: Landmarks, item: number, levels: number): number[] {
  const { tree, items } = marks;
  let element = item;
  for (let level = 0; level < levels && element > 0; level++) element = parentOf(tree, element);
  const [from, to] = [marks.indexAt(element), marks.indexAt(endOf(tree, element))];
  return to - from > 2 * MOST_TEXTS ? [] : items.slice(from, to).filter((node) => goesWith(tree, node, item));
}

export function stretchOf(marks: Landmarks, index: number, extent: Extent, base: LinkBase): Stretch | undefined {
  const { tree, items } = marks;
  const item = items[index] as number;
  if (extent === 'link' || extent === 'image') {
    const written = extent === 'link' ? linkOf(tree, item) : tree.images.get(item);
    const text = written === undefined ? undefined : (resolveLink(written, base) ?? '');
    return text ? { text, first: item, last: item } : undefined;
  }
  if (tagOf(tree, item) !== TEXT || (has(tree, item, STAND_IN) && extent !== 'text')) return undefined;
  const [sort, number = 1] = extent.split(/ (?=\d)/);
  if (sort === 'text') return joined(tree, [item]);
  if (sort === 'up') return joined(tree, wholeElement(marks, item, Number(number)));
  if (sort === 'to label')
    return joined(
      tree,
      runFrom(marks, index, (node) => has(tree, node, MARKED)),
    );
  const start = sort === 'line' ? lineStart(marks, index) : index;
  return joined(
    tree,
    runFrom(marks, start, (_, lines) => lines >= Number(number)),
  );
}
