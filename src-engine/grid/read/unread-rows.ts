/** Finds the text of a table that its pattern left out, so that the user can be told. */

import { plainRows } from '../decoration.ts';
import { ownCells, type Cell, type Grid } from '../grid.ts';
import { holdsOwnLabels, isEmphasised, isMultiCell } from '../cell-looks.ts';
import { PAIR_ROWS } from '../../model/model.ts';
import type { Field } from './field.ts';
import { setOf } from '../../base/known-sets.ts';
import type { TableRules } from './read-table.ts';

/** The cells of each row that has text in several, gave no value, and is no header. */
export function unreadRows(grid: Grid, { layouts, decoration }: TableRules, fields: readonly Field[]): Cell[][] {
  const starts = new Set(fields.map(({ cell }) => cell.row));
  const headers = layouts.flatMap((layout) => layout.headers);
  const others = plainRows(grid.rows, decoration)
    .filter(({ index }) => !starts.has(index))
    .map((row) => ownCells(row).filter((cell) => cell.text !== '' && !cell.image && !cell.clickable))
    .filter(
      (cells) => cells.length >= 2 && !headers.some(({ keys }) => cells.every(({ key }) => setOf(keys).has(key))),
    );
  if (others.length === 0) return [];
  const texts = new Set(fields.flatMap(({ content }) => content));
  const labels = new Set(fields.flatMap(({ header, labelCells = [] }) => (header === PAIR_ROWS ? [] : labelCells)));
  return others.filter(
    (cells) => !cells.some((cell) => labels.has(cell) || cell.content.some((part) => texts.has(part))),
  );
}

/** The rows of one cell that gave no value, and are no label or section: captions and remarks that vary. */
export function unreadRemarks(grid: Grid, { layouts, decoration }: TableRules, fields: readonly Field[]): Cell[][] {
  if (grid.width <= 1 || grid.rows.every(isMultiCell)) return [];
  const texts = new Set(fields.flatMap(({ content }) => content));
  const sections = new Set(fields.map(({ record }) => record?.section));
  const remarks = plainRows(grid.rows, decoration).filter((row) => {
    const [cell] = ownCells(row);
    if (!cell || isMultiCell(row) || cell.nested.length > 0 || cell.image || cell.clickable) return false;
    const isLabel =
      isEmphasised(cell) ||
      sections.has(cell.text) ||
      layouts.some(
        ({ loneLabels, labelStyles }) => setOf(loneLabels).has(cell.key) || setOf(labelStyles).has(cell.style),
      );
    return (
      !isLabel &&
      !holdsOwnLabels(cell) &&
      (row.cells.length === 1 || cell.columnSpan > 1) &&
      !cell.content.some((part) => texts.has(part))
    );
  });
  return remarks.map((row) => [...ownCells(row)]);
}
