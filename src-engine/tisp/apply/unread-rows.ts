/** Counts the text of a table that its pattern left out, so that the user can be told. */

import { ownCells, type Grid } from '../../page/page.ts';
import { holdsOwnLabels, isEmphasised, isMultiCell } from '../cell-looks.ts';
import type { Field } from './field.ts';
import { setOf } from './known-sets.ts';
import type { TableRules } from './read-table.ts';

/** How many rows with text in several cells gave no value. Under a header every row gives some. */
export function unreadRows(grid: Grid, rules: TableRules, fields: readonly Field[]): number {
  if (rules.layouts.some(({ headers }) => headers.length > 0)) return 0;
  const texts = new Set(fields.flatMap(({ content }) => content));
  const starts = new Set(fields.map(({ cell }) => cell.row));
  return grid.rows.filter((row) => {
    const cells = ownCells(row).filter((cell) => cell.text !== '' && !cell.image && !cell.clickable);
    return (
      cells.length >= 2 && !starts.has(row.index) && !cells.some((cell) => cell.content.some((part) => texts.has(part)))
    );
  }).length;
}

/** How many rows of one cell gave no value, and are no label or section: captions and remarks that vary. */
export function unreadRemarks(grid: Grid, { layouts }: TableRules, fields: readonly Field[]): number {
  const texts = new Set(fields.flatMap(({ content }) => content));
  const sections = new Set(fields.map(({ record }) => record?.section));
  return grid.rows.filter((row) => {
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
      !cell.content.some((part) => texts.has(part)) &&
      grid.width > 1
    );
  }).length;
}
