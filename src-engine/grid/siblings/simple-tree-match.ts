/**
 * Yang's simple tree matching, on the trees of section 2 and Figure 4: a table, its rows, their cells, and a leaf for each
 * cell's content. All tables, rows and cells match, so only the leaves have names.
 */

import { crc32 } from 'node:zlib';
import { sum } from '../../base/collections.ts';
import { labelKey } from '../decoration.ts';
import { isFilled, type Cell, type Grid, type Row } from '../grid.ts';

interface RowTree {
  cells: Cell[];
  /** A hash of each cell's leaf. An empty cell has no leaf, so it is no match (section 4). */
  leaves: number[];
  /** A bit for each leaf. Rows with no bit in common share no leaf, as most rows do not. */
  bits: number;
}

export type Tree = RowTree[];

/** Matching is quadratic, and the opening rows and columns of a table tell as much as all of it. */
const COMPARED_ROWS = 16;
const COMPARED_CELLS = 12;
const NO_LEAF = -1;

function leafOf(cell: Cell): number {
  if (!isFilled(cell)) return NO_LEAF;
  return crc32(labelKey(cell) + cell.nested.map(({ fingerprint }) => fingerprint).join()) >>> 2;
}

export const tableTree = ({ rows }: Grid): Tree => treeOfRows(rows.slice(0, COMPARED_ROWS));

export function treeOfRows(rows: readonly Row[]): Tree {
  return rows.map((row) => {
    const cells = row.cells.filter((cell) => cell.row === row.index).slice(0, COMPARED_CELLS);
    const leaves = cells.map(leafOf);
    return {
      cells,
      leaves,
      bits: leaves.reduce((bits, leaf) => (leaf === NO_LEAF ? bits : bits | (1 << (leaf % 32))), 0),
    };
  });
}

export function treeSize(tree: Tree): number {
  return 1 + sum(tree, ({ leaves }) => 1 + sum(leaves, (leaf) => (leaf === NO_LEAF ? 1 : 2)));
}

/** Pairs two lists of children in their order, so that the pairs have the highest total score. */
class Alignment {
  /** The best total for the first `i` children of one list and the first `j` of the other, a row for each `i`. */
  private best = new Int32Array(0);
  private width = 0;

  score(n: number, m: number, scoreOf: (i: number, j: number) => number): number {
    const width = (this.width = m + 1);
    if (this.best.length < (n + 1) * width) this.best = new Int32Array((n + 1) * width);
    const { best } = this;
    for (let j = 0; j < width; j++) best[j] = 0;
    for (let i = 0; i < n; i++) {
      best[(i + 1) * width] = 0;
      for (let j = 0; j < m; j++) {
        const at = i * width + j;
        const skipping = Math.max(best[at + 1] as number, best[at + width] as number);
        best[at + width + 1] = Math.max(skipping, (best[at] as number) + scoreOf(i, j));
      }
    }
    return best[n * width + m] as number;
  }

  /** The traceback: the pairs that give that total. */
  pairs(n: number, m: number, scoreOf: (i: number, j: number) => number): [number, number][] {
    this.score(n, m, scoreOf);
    const { best, width } = this;
    const pairs: [number, number][] = [];
    for (let [i, j] = [n, m]; i > 0 && j > 0;) {
      const total = best[i * width + j];
      if (total === best[(i - 1) * width + j]) i--;
      else if (total === best[i * width + j - 1]) j--;
      else pairs.push([--i, --j]);
    }
    return pairs.reverse();
  }
}

const [ofRows, ofCells] = [new Alignment(), new Alignment()];

const sameLeaf = (a: RowTree, b: RowTree, i: number, j: number): boolean =>
  a.leaves[i] === b.leaves[j] && a.leaves[i] !== NO_LEAF;

const cellScores =
  (a: RowTree, b: RowTree) =>
  (i: number, j: number): number =>
    sameLeaf(a, b, i, j) ? 2 : 1;

const rowScores =
  (first: Tree, second: Tree) =>
  (i: number, j: number): number => {
    const a = first[i] as RowTree;
    const b = second[j] as RowTree;
    if ((a.bits & b.bits) === 0) return 1 + Math.min(a.cells.length, b.cells.length);
    return 1 + ofCells.score(a.cells.length, b.cells.length, cellScores(a, b));
  };

/** The match score: the most nodes that a mapping which keeps order and levels can pair. */
export function simpleTreeMatch(a: Tree, b: Tree): number {
  return 1 + ofRows.score(a.length, b.length, rowScores(a, b));
}

/** The cells whose leaves that mapping pairs: the highlighted nodes of Figure 4. */
export function matchedCells(first: Tree, second: Tree): [Cell, Cell][] {
  const matched: [Cell, Cell][] = [];
  for (const [upper, lower] of ofRows.pairs(first.length, second.length, rowScores(first, second))) {
    const [a, b] = [first[upper] as RowTree, second[lower] as RowTree];
    for (const [i, j] of ofCells.pairs(a.cells.length, b.cells.length, cellScores(a, b)))
      if (sameLeaf(a, b, i, j)) matched.push([a.cells[i] as Cell, b.cells[j] as Cell]);
  }
  return matched;
}

/** The sibling table match percentage: the match score over the size of the smaller tree. */
export function matchPercentage(a: Tree, b: Tree): number {
  return (100 * simpleTreeMatch(a, b)) / Math.min(treeSize(a), treeSize(b));
}
