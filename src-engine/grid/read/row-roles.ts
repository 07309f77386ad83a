/** Ways of looking at a table's rows that learning and applying must share. */

import { isFilled, ownCells, type Cell, type Row } from '../grid.ts';
import { isMultiCell, shapeOf } from '../cell-looks.ts';
import type { Layout } from '../../model/model.ts';

/** The part of a table from one column up to another. */
export function sliceColumns(rows: readonly Row[], from: number, to: number): Row[] {
  return rows
    .map((row) => ({ ...row, cells: row.cells.filter((cell) => cell.column >= from && cell.column < to) }))
    .filter((row) => ownCells(row).length > 0);
}

/** Moves each header that stands below its records to above them. */
export function headersFirst(rows: readonly Row[], isHeader: (row: Row) => boolean): Row[] {
  const moved: Row[][] = [];
  let waiting: Row[] = [];
  for (const row of rows) {
    if (isHeader(row)) {
      moved.push([{ ...row, foot: false }], waiting);
      waiting = [];
    } else if (waiting.length === 0 && !isMultiCell(row)) moved.push([row]);
    else waiting.push(row);
  }
  return [...moved, waiting].flat();
}

/** The one cell of a row that holds no pair of label and value. A label whose value is empty is not such a cell. */
export function loneCellOf(row: Row, shapes: Layout['shapes']): Cell | undefined {
  const roles = shapes[shapeOf(row)];
  if (roles?.includes('V')) return undefined;
  const cells = row.cells.filter((cell, index) => isFilled(cell) && roles?.[index] !== '-');
  return cells.length === 1 ? cells[0] : undefined;
}
