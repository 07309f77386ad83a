/** Where a taught column looks for its value: in a page, or in one of its records. */

import { getOrInsert, tally } from '../base/collections.ts';
import { commonAncestor, endOf, holds, nodeAt, parentOf, tagOf, type FlatTree } from '../html/flat-tree.ts';
import type { LinkBase } from '../html/resolve-url.ts';
import { PAGE_SET } from '../model/model.ts';
import type { DataRecord, TableRead, Value } from '../model/records.ts';
import { Landmarks } from './landmarks.ts';

/** A page with all that the other patterns have read from it. */
export interface ReadPage {
  tree: FlatTree;
  base: LinkBase;
  title: string;
  tables: TableRead[];
  records: Map<string, DataRecord[]>;
  /** From the record sets of a new layout to those that they stand for. */
  sameSets: ReadonlyMap<string, string>;
  /** Known only while a column is being taught. */
  name?: string;
  address?: string | null;
}

export interface Scope {
  page: ReadPage;
  marks: Landmarks;
  record: DataRecord;
  /** Its items are those from `from` up to, and without, `to`. */
  from: number;
  to: number;
}

/** What a lone record is taken to be, where no neighbour shows where it ends. */
const RECORD_TAG = /^(tr|li|article)$/;
const LEVELS_OF_A_LONE_RECORD = 3;

const known = new WeakMap<FlatTree, Landmarks>();

function marksOf(tree: FlatTree): Landmarks {
  const marks = known.get(tree) ?? new Landmarks(tree);
  known.set(tree, marks);
  return marks;
}

export const pathOfValue = ({ tables }: ReadPage, { table, path }: Value): string => (tables[table]?.path ?? '') + path;

/** Records of one list lie side by side, so each path is looked up from that of its parent. */
function nodeFinder(tree: FlatTree): (path: string) => number | undefined {
  const children = new Map<number, Map<string | undefined, number>>();
  const childrenOf = (parent: number): Map<string | undefined, number> => {
    const bySteps = new Map<string | undefined, number>();
    for (let child = parent + 1; child < endOf(tree, parent); child = endOf(tree, child))
      bySteps.set(tree.steps[child], child);
    return bySteps;
  };
  return (path) =>
    (path.match(/\/[^/]+/g) ?? []).reduce<number | undefined>(
      (parent, step) =>
        parent === undefined ? undefined : getOrInsert(children, parent, () => childrenOf(parent)).get(step),
      0,
    );
}

/** The nodes of each record's values, in order. A value that several records have, as a heading may be, is of none. */
function nodesOf(page: ReadPage, records: readonly DataRecord[]): number[][] {
  const find = nodeFinder(page.tree);
  const all = records.map(({ values }) => [
    ...new Set(values.flatMap((value) => find(pathOfValue(page, value)) ?? [])),
  ]);
  const counts = tally(all.flat());
  return all.map((nodes) => nodes.filter((node) => node > 0 && counts.get(node) === 1).sort((a, b) => a - b));
}

/** The largest element around a node that does not hold another. */
function apartFrom(tree: FlatTree, node: number, other: number): number {
  let top = node;
  while (top > 0 && !holds(tree, parentOf(tree, top), other)) top = parentOf(tree, top);
  return top;
}

function loneRecord(tree: FlatTree, first: number, last: number): number {
  const own = commonAncestor(tree, first, last);
  for (let [at, level] = [own, 0]; at > 0 && level <= LEVELS_OF_A_LONE_RECORD; at = parentOf(tree, at), level++)
    if (RECORD_TAG.test(tagOf(tree, at))) return at;
  return first === last ? Math.max(0, parentOf(tree, own)) : own;
}

/** A record reaches as far as the elements that hold its values, and in a run of siblings up to the next record. */
function rangesOf(tree: FlatTree, nodes: readonly number[][]): ([number, number] | undefined)[] {
  const placed = nodes.filter(({ length }) => length > 0);
  const tops = placed.map((own, at): [number, number] => {
    const [first, last] = [own[0], own.at(-1)] as [number, number];
    const others = [placed[at - 1]?.at(-1), placed[at + 1]?.[0]].filter((node) => node !== undefined);
    const topOf = (node: number): number =>
      others.length > 0
        ? Math.max(...others.map((other) => apartFrom(tree, node, other)))
        : loneRecord(tree, first, last);
    return [topOf(first), topOf(last)];
  });
  const ranges = tops.map(([first, last], at): [number, number] => {
    const [next] = tops[at + 1] ?? [];
    if (next !== undefined && next > last && parentOf(tree, next) === parentOf(tree, last)) return [first, next];
    const [before] = tops[at - 1] ?? [];
    const isRun =
      before !== undefined && parentOf(tree, before) === parentOf(tree, first) && endOf(tree, before) < first;
    // The last of a run has no more nodes than the one before it had.
    return [
      first,
      Math.max(endOf(tree, last), isRun ? Math.min(endOf(tree, parentOf(tree, first)), 2 * first - before) : 0),
    ];
  });
  const byNodes = new Map(placed.map((own, at) => [own, ranges[at]]));
  return nodes.map((own) => byNodes.get(own));
}

export function scopesOf(page: ReadPage, set: string): Scope[] {
  const own = [...page.records.keys()].find((one) => (page.sameSets.get(one) ?? one) === set);
  const [marks, records] = [marksOf(page.tree), page.records.get(own ?? set) ?? []];
  if (set === PAGE_SET)
    return records.slice(0, 1).map((record) => ({ page, marks, record, from: 0, to: marks.items.length }));
  const ranges = rangesOf(page.tree, nodesOf(page, records));
  return records.map((record, at) => {
    const [from, to] = (ranges[at] ?? [0, 0]).map((node) => marks.indexAt(node)) as [number, number];
    return { page, marks, record, from, to };
  });
}

/** The items of a scope that are inside the element at an XPath. Nothing if the page has none there. */
export function itemsAt({ marks }: Scope, path: string): [from: number, to: number] | undefined {
  const node = nodeAt(marks.tree, path);
  return node === undefined ? undefined : [marks.indexAt(node), marks.indexAt(endOf(marks.tree, node))];
}
