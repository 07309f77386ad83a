/** Yang's simple tree matching, on the trees of section 2 and Figure 4. */

import { sum } from '../../base/collections.ts';
import { isFilled, type Grid } from '../grid.ts';

export interface Tree {
  name: string;
  children: Tree[];
}

/** Matching is quadratic, and the opening rows and columns of a table tell as much as all of it. */
const COMPARED_ROWS = 16;
const COMPARED_CELLS = 12;

/** Table, rows, cells, and a leaf for each cell's content. An empty cell has no leaf, so it is no match (section 4). */
export function tableTree(grid: Grid): Tree {
  const rows = grid.rows.slice(0, COMPARED_ROWS).map((row): Tree => {
    const cells = row.cells.filter((cell) => cell.row === row.index).slice(0, COMPARED_CELLS);
    const children = cells.map((cell): Tree => {
      const name = cell.key + cell.nested.map((nested) => nested.fingerprint).join();
      return { name: 'td', children: isFilled(cell) ? [{ name, children: [] }] : [] };
    });
    return { name: 'tr', children };
  });
  return { name: 'table', children: rows };
}

export function treeSize(tree: Tree): number {
  return 1 + sum(tree.children, treeSize);
}

/** The match score: the most nodes that a mapping which keeps order and levels can pair. */
export function simpleTreeMatch(a: Tree, b: Tree): number {
  if (a.name !== b.name) return 0;
  if (a.children.length === 0 || b.children.length === 0) return 1;
  const [leafOfA, leafOfB] = [a.children[0], b.children[0]];
  if (a.children.length === 1 && b.children.length === 1 && leafOfA && leafOfB)
    return 1 + simpleTreeMatch(leafOfA, leafOfB);
  const best = new Array<number>(b.children.length + 1).fill(0);
  for (const childOfA of a.children) {
    let diagonal = 0;
    for (let j = 0; j < b.children.length; j++) {
      const above = best[j + 1] ?? 0;
      best[j + 1] = Math.max(above, best[j] ?? 0, diagonal + simpleTreeMatch(childOfA, b.children[j] as Tree));
      diagonal = above;
    }
  }
  return 1 + (best.at(-1) ?? 0);
}

/** The sibling table match percentage: the match score over the size of the smaller tree. */
export function matchPercentage(a: Tree, b: Tree): number {
  return (100 * simpleTreeMatch(a, b)) / Math.min(treeSize(a), treeSize(b));
}
