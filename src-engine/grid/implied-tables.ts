/** Tables that are made of other elements: by ARIA roles, or as a CSS grid under a row of bold headers. */

import { chunks } from '../base/collections.ts';
import { childElements, signatureOf, type FlatTree, type Signature } from '../html/flat-tree.ts';
import { BOLD_CLASS } from '../html/style/conventions.ts';

export interface ImpliedRow {
  node: number;
  cells: { node: number; header: boolean }[];
}

const TABLE_ROLES = new Set(['table', 'grid', 'treegrid']);

export const mayImplyTable = ({ role, columns }: Signature): boolean =>
  columns > 1 || (role !== '' && TABLE_ROLES.has(role));

function withRole(tree: FlatTree, parent: number, wanted: RegExp): number[] {
  return childElements(tree, parent).flatMap((child) => {
    const { role, tag } = signatureOf(tree, child);
    if (wanted.test(role)) return child;
    return TABLE_ROLES.has(role) || tag === 'table' ? [] : withRole(tree, child, wanted);
  });
}

function gridRows(tree: FlatTree, node: number): ImpliedRow[] {
  const width = signatureOf(tree, node).columns;
  const items = childElements(tree, node);
  const isBold = (item: number): boolean => {
    const { tag, classes } = signatureOf(tree, item);
    return tag === 'b' || tag === 'strong' || classes.split(/\s+/).some((name) => BOLD_CLASS.test(name));
  };
  const headed =
    items.length > width &&
    items.length % width === 0 &&
    items.slice(0, width).every(isBold) &&
    !items.slice(width, 2 * width).every(isBold);
  return [...chunks(headed ? items : [], width)].map((some, at) => ({
    node,
    cells: some.map((item) => ({ node: item, header: at === 0 })),
  }));
}

/** For an element that `mayImplyTable`. None if it is no table after all. */
export function impliedRows(tree: FlatTree, node: number): ImpliedRow[] {
  if (!TABLE_ROLES.has(signatureOf(tree, node).role)) return gridRows(tree, node);
  const rows = withRole(tree, node, /^row$/).map((row) => ({
    node: row,
    cells: withRole(tree, row, /^(cell|gridcell|columnheader|rowheader)$/).map((cell) => ({
      node: cell,
      header: signatureOf(tree, cell).role.endsWith('header'),
    })),
  }));
  return rows.some(({ cells }) => cells.length > 1) ? rows : [];
}
