/** The fields of a page's text by their records, each under the key by which a binding knows it. */

import { getOrInsert, groupBy } from '../../base/collections.ts';
import type { Field, LocalRecord } from '../../grid/read/field.ts';
import { commonAncestor, parentOf, sizeOf, type FlatTree } from '../../html/flat-tree.ts';
import { foldText } from '../../html/fold-text.ts';

/** The first node of a page or a record, and the first after it. */
export type Range = [from: number, to: number];

export const labelsKey = (labels: readonly string[]): string => labels.map(foldText).join('\n');

export const nodesOf = ({ nodes }: Field): readonly number[] => nodes?.value ?? [];

/** `fields` are those of one record. A label that stands several times in it is counted. */
export function keyedFields(fields: readonly Field[]): Map<string, Field> {
  const keyed = new Map<string, Field>();
  const counts = new Map<string, { count: number }>();
  for (const field of fields) {
    const key = [field.record?.block ?? '', field.role === 'title' ? 'title' : '', labelsKey(field.labels)].join('\n');
    const seen = ++getOrInsert(counts, key, () => ({ count: 0 })).count;
    keyed.set(seen === 1 ? key : `${key}\n#${seen}`, field);
  }
  return keyed;
}

export const isSecond = (key: string): boolean => /\n#\d+$/.test(key);

/** The fields of the page itself are under `undefined`. */
export const byRecord = (fields: readonly Field[]): Map<LocalRecord | undefined, Field[]> =>
  groupBy(fields, ({ record }) => record);

/** The outermost element that holds `node` and not `other`. */
export function apartFrom(tree: FlatTree, node: number, other: number): number {
  const shared = commonAncestor(tree, node, other);
  while (node > shared && parentOf(tree, node) !== shared) node = parentOf(tree, node);
  return node;
}

/** Divides a page among the records of one list, from the nodes of each. A heading that several share is the first's. */
export function rangesOf(tree: FlatTree, records: readonly (readonly number[])[]): Range[] {
  let [reached, start] = [-1, 0];
  const starts = records.map((nodes) => {
    const own = nodes.filter((node) => node > reached).sort((a, b) => a - b);
    if (reached >= 0 && own[0] !== undefined) start = apartFrom(tree, own[0], reached);
    reached = own.at(-1) ?? reached;
    return start;
  });
  return starts.map((from, at) => [from, starts[at + 1] ?? sizeOf(tree)]);
}
