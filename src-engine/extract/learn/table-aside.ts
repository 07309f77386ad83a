import { commonest, share } from '../../base/collections.ts';
import { isCommented, isLine, type Grid } from '../../grid/grid.ts';
import type { FlatTree } from '../../html/flat-tree.ts';
import { furnitureAround } from '../../html/furniture.ts';
import type { Aside } from '../../model/model.ts';
import { SUGGESTING } from '../../roles/words.ts';

/** This many tables, and this many rows of each, show what the others are like. */
const WITNESSES = 12;

/**
 * Why a table is hidden, by its own pages alone. Where a new kind has sibling pages, the classifier of roles decides
 * instead.
 */
export function asideOf(placed: readonly { tree: FlatTree; grid: Grid }[]): Aside | undefined {
  const grids = placed.map(({ grid }) => grid);
  if (grids.some(isCommented)) return 'commented';
  const called = commonest(placed.map(({ tree, grid }) => furnitureAround(tree, grid.node)?.part));
  const suggests = share(grids, ({ heading }) => SUGGESTING.test(heading)) > 0.5;
  return isLinked(grids) ? (called ?? (suggests ? 'suggestions' : undefined)) : undefined;
}

function isLinked(grids: readonly Grid[]): boolean {
  const rows = grids.slice(0, WITNESSES).flatMap((grid) => grid.rows.slice(0, WITNESSES));
  return (
    share(rows, ({ cells }) =>
      cells.some(({ content }) => content.some((part) => isLine(part) && part.links.length > 0)),
    ) > 0.5
  );
}
