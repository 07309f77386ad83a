/** A table as a person sees it while correcting it: the role that each cell has. */

import { clipped } from '../../messages/clipped.ts';
import { isFilled, type Cell, type Grid } from '../grid.ts';
import { labelOf, type Field } from '../read/field.ts';

export interface CellView {
  path: string;
  text: string;
  rowSpan: number;
  columnSpan: number;
  role: 'label' | 'value' | 'unread' | 'empty';
}

const [SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_LENGTH] = [200, 30, 90];

const shorten = (text: string): string => clipped(text, SHOWN_LENGTH);

export function cellViews(grid: Grid, fields: readonly Field[]): CellView[][] {
  // A label without its padding is a copy of its cell, with the same content.
  const labels = new Set(
    fields
      .flatMap(({ role, cell, labelCells = [] }) => (role === 'row-label' ? [cell, ...labelCells] : labelCells))
      .map(({ content }) => content),
  );
  const values = new Set(fields.map(({ cell }) => cell));
  const parts = new Set(fields.flatMap(({ content }) => content));
  const sections = new Set(fields.flatMap((field) => [...field.labels.slice(0, -1), field.record?.section]));
  const roleOf = (cell: Cell): CellView['role'] => {
    if (!isFilled(cell)) return 'empty';
    if (labels.has(cell.content)) return 'label';
    if (values.has(cell) || cell.content.some((part) => parts.has(part))) return 'value';
    return sections.has(labelOf(cell)) ? 'label' : 'unread';
  };
  const rows = grid.rows.slice(0, SHOWN_ROWS);
  const started = new Set<Cell>();
  return rows.map((row) =>
    row.cells.slice(0, SHOWN_COLUMNS).flatMap((cell) => {
      if (started.has(cell)) return [];
      started.add(cell);
      // Rows in which nothing starts are not drawn, and so are not spanned.
      const rowSpan = cell.rowSpan > 1 ? rows.filter(({ cells }) => cells.includes(cell)).length : 1;
      const text = shorten(cell.text || (cell.nested.length > 0 ? '(a table)' : ''));
      return { path: cell.path, text, rowSpan, columnSpan: cell.columnSpan, role: roleOf(cell) };
    }),
  );
}
