/** The part of a table that is judged, so that a long or wide one costs no more than a short one. */

import { groupBy } from '../../base/collections.ts';
import { isFilled, ownCells, type Cell, type Grid, type Row } from '../grid.ts';
import { textType, type TextType } from '../../values/text-type.ts';

const [SAMPLED_ROWS, SAMPLED_COLUMNS] = [30, 24];

export type Table = { rows: readonly Row[] } & Pick<Grid, 'fields'>;

export interface Sample {
  rows: Row[];
  /** Those with several filled cells. The others are titles, sections and notes. */
  full: Row[];
}

export function sampleOf(grid: Table): Sample {
  const rows = grid.rows.slice(0, SAMPLED_ROWS).map((row) => ({ ...row, cells: row.cells.slice(0, SAMPLED_COLUMNS) }));
  return { rows, full: rows.filter(({ cells }) => cells.filter(isFilled).length > 1) };
}

/** The filled cells of each column, left to right. */
export function columnsOf(rows: readonly Row[]): Cell[][] {
  return [...groupBy(rows.flatMap(ownCells), ({ column }) => column)]
    .sort(([a], [b]) => a - b)
    .map(([, cells]) => cells);
}

export type CellType = TextType | 'image' | 'table';

const types = new WeakMap<Cell, CellType>();

export function typeOf(cell: Cell): CellType {
  let type = types.get(cell);
  if (!type) types.set(cell, (type = cell.nested.length > 0 ? 'table' : cell.image ? 'image' : textType(cell.text)));
  return type;
}

export const hasLink = ({ content }: Cell): boolean =>
  content.some((part) => 'links' in part && (part.clickable || part.links.length > 0));

export const endsInColon = ({ text }: Cell): boolean => /[:：][\s*]*$/.test(text);
