/**
 * Section 3.2 takes the cells that the tree mapping of two siblings matches for labels, and the others for values. With
 * many siblings, each table is mapped to several, and a cell has the share of those mappings in which it is matched.
 */

import { tally } from '../../base/collections.ts';
import { isWordy } from '../cell-looks.ts';
import { filledCells, ownCells, type Cell, type Row } from '../grid.ts';
import { matchedCells, treeOfRows, type Tree } from '../siblings/simple-tree-match.ts';

interface Sibling {
  tree: Tree;
  cells: Cell[];
  /** The index of each cell. */
  places: Map<Cell, number>;
  /** Whether a cell is matched by its text wherever that stands, and the texts that such cells have. */
  movable: boolean[];
  movableKeys: Set<string>;
  /** For each cell, in how many of the mappings it was matched. */
  matches: Uint8Array;
  mappings: number;
}

/** Each table is mapped to this many of those after it, and as many before. More would only repeat what these say. */
const NEIGHBOURS = 6;
/** Mapping is quadratic. */
const MAPPED_ROWS = 48;

/**
 * A mapping keeps order and pairs a cell once, but a site may reorder its fields or repeat them. So a text that opens a
 * row, or words that a table has just once, may have moved. The same goes for cells that were left out of the tree.
 */
function siblingOf(rows: readonly Row[]): Sibling {
  const [tree, cells] = [treeOfRows(rows.slice(0, MAPPED_ROWS)), filledCells(rows)];
  const mapped = new Set(tree.flatMap((row) => row.cells));
  const openers = new Set(rows.map((row) => ownCells(row)[0]));
  const counts = tally(cells.map(({ key }) => key));
  const movable = cells.map(
    (cell) =>
      cell.key !== '' && (openers.has(cell) || !mapped.has(cell) || (counts.get(cell.key) === 1 && isWordy(cell))),
  );
  return {
    tree,
    cells,
    places: new Map(cells.map((cell, at) => [cell, at])),
    movable,
    movableKeys: new Set(cells.flatMap(({ key }, at) => (movable[at] ? key : []))),
    matches: new Uint8Array(cells.length),
    mappings: 0,
  };
}

function addMapping(own: Sibling, matched: readonly Cell[], other: Sibling): void {
  const hits = own.cells.map(({ key }, at) => own.movable[at] === true && other.movableKeys.has(key));
  for (const cell of matched) hits[own.places.get(cell) as number] = true;
  hits.forEach((hit, at) => (own.matches[at] = (own.matches[at] as number) + Number(hit)));
  own.mappings++;
}

/** From 0 to 1 for each filled cell. Empty for a table with no sibling. */
export function matchedShares(tables: readonly (readonly Row[])[]): Map<Cell, number> {
  const siblings = tables.length > 1 ? tables.map(siblingOf) : [];
  for (const [at, first] of siblings.entries()) {
    for (const [later, second] of siblings.entries()) {
      // They stand in a ring, so that the first and last have as many neighbours as the others.
      if (later <= at || Math.min(later - at, siblings.length + at - later) > NEIGHBOURS) continue;
      const pairs = matchedCells(first.tree, second.tree);
      addMapping(
        first,
        pairs.map(([cell]) => cell),
        second,
      );
      addMapping(
        second,
        pairs.map(([, cell]) => cell),
        first,
      );
    }
  }
  const shares = new Map<Cell, number>();
  for (const { cells, matches, mappings } of siblings)
    cells.forEach((cell, at) => shares.set(cell, (matches[at] as number) / mappings));
  return shares;
}
