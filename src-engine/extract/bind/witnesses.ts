/** What a pattern used to read on some pages, with the nodes that each value came from. */

import { has, nodeAt, STAND_IN, textOf, textsOf, type FlatTree } from '../../html/flat-tree.ts';
import type { DataRecord } from '../../model/records.ts';

export interface FormerValue {
  text: string;
  /** None where the tree does not have its text, as with a page's `title`. */
  nodes: readonly number[];
}

export interface FormerRecord {
  section?: string | undefined;
  /** By column. */
  values: Map<string, FormerValue>;
}

/** The records of one page, by record set. */
export type Former = Map<string, FormerRecord[]>;

/** Readers may differ in the spaces and breaks between two texts. */
export const squeezed = (text: string): string => text.replace(/\s/g, '');

/** The element at a path, or else the nearest around it that the tree has. */
function elementAt(tree: FlatTree, path: string): number {
  return nodeAt(tree, path) ?? elementAt(tree, path.slice(0, path.lastIndexOf('/')));
}

/** A value may pass over some of its element's texts, such as help and links. */
function scattered(tree: FlatTree, texts: readonly number[], wanted: string): number[] {
  let reached = 0;
  const nodes = texts.filter((node) => {
    const text = squeezed(textOf(tree, node));
    const goesOn = text !== '' && wanted.startsWith(text, reached);
    if (goesOn) reached += text.length;
    return goesOn;
  });
  return 2 * reached >= wanted.length ? nodes : [];
}

/** The texts that a stored value was made of. */
export function locate(tree: FlatTree, path: string, text: string): number[] {
  if (path.startsWith('/html/head')) return [];
  const [all, wanted] = [textsOf(tree, elementAt(tree, path)), squeezed(text)];
  const whole = all.find((node) => squeezed(textOf(tree, node)) === wanted);
  if (whole !== undefined) return [whole];
  const written = all.filter((node) => !has(tree, node, STAND_IN));
  const parts = written.map((node) => squeezed(textOf(tree, node)));
  const start = parts.join('').indexOf(wanted);
  if (start < 0) return scattered(tree, all, wanted);
  let end = 0;
  return written.filter((_, at) => {
    const from = end;
    end += parts[at]?.length ?? 0;
    return from < start + wanted.length && end > start;
  });
}

/** `records` are those that are stored for the page, with the values of one pattern alone. */
export function formerOf(tree: FlatTree, records: readonly [string, DataRecord[]][]): Former {
  const located = ({ section, values }: DataRecord): FormerRecord => ({
    section,
    values: new Map(values.map(({ column, path, text }) => [column, { text, nodes: locate(tree, path, text) }])),
  });
  return new Map(records.map(([set, some]) => [set, some.map(located)]));
}
