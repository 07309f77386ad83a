/** The templates of Figure 5, and how well marked cells agree with a template (section 3.2). */

import { maxBy, mean } from '../../base/collections.ts';
import { filledCells, type Cell, type Row } from '../grid.ts';
import type { Marks } from './label-marks.ts';

export type Template = 1 | 2 | 3;

/** The share of cells whose mark agrees with the role given to them. Empty cells are neither labels nor values. */
export function agreement(cells: readonly Cell[], isLabel: (cell: Cell) => boolean, marks: Marks): number {
  const mark = (cell: Cell): number => Math.min(1, marks.label(cell));
  return 100 * mean(cells, (cell) => (isLabel(cell) ? mark(cell) : 1 - mark(cell)));
}

/** The template match percentage. The first `headerRows` rows count as the row of labels. */
export function templateMatch(rows: readonly Row[], template: Template, marks: Marks, headerRows = 1): number {
  const onTop = (cell: Cell): boolean => cell.row <= (rows[headerRows - 1]?.index ?? 0);
  const onLeft = (cell: Cell): boolean => cell.column === rows[0]?.cells[0]?.column;
  const isLabel = (cell: Cell): boolean => (template !== 2 && onTop(cell)) || (template !== 1 && onLeft(cell));
  return agreement(filledCells(rows), isLabel, marks);
}

/** The template with the highest percentage; the first of equals. */
export function bestTemplate(
  rows: readonly Row[],
  among: Template[],
  marks: Marks,
  headerRows = 1,
): Template | undefined {
  return maxBy(among, (template) => templateMatch(rows, template, marks, headerRows));
}
