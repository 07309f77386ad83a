/** A table as a person sees it while correcting it: the role that each cell has, and the rows that come out. */

import { clipped } from '../../messages/clipped.ts';
import { getOrInsert, unique } from '../../base/collections.ts';
import { isFilled, isLine, type Cell, type Grid } from '../grid.ts';
import { labelOf, type Field } from '../read/field.ts';
import { ownName } from '../../model/model.ts';

export interface CellView {
  path: string;
  text: string;
  rowSpan: number;
  columnSpan: number;
  role: 'label' | 'value' | 'unread' | 'empty';
}

export interface Extract {
  columns: string[];
  rows: { page: string; cells: string[] }[];
  /** In all of the tables given, of which `columns` and `rows` show the first. */
  columnCount: number;
}

const [SHOWN_ROWS, SHOWN_COLUMNS, SHOWN_LENGTH] = [200, 30, 90];
const [EXTRACT_ROWS, EXTRACT_ROWS_PER_PAGE] = [8, 3];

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

export function extractOf(tables: readonly { page: string; fields: readonly Field[] }[]): Extract {
  const rows = tables.flatMap(({ page, fields }) => {
    const records = new Map<Field['record'], Map<string, string>>();
    for (const { labels, role, content, record } of fields) {
      const text = content.flatMap((part) => (isLine(part) ? part.text : '(a table)')).join(' / ');
      const name = ownName({ path: labels, role });
      if (text !== '') getOrInsert(records, record, () => new Map()).set(name, shorten(text));
    }
    return [...records.values()].slice(0, EXTRACT_ROWS_PER_PAGE).map((values) => ({ page, values }));
  });
  const all = unique(rows.flatMap(({ values }) => [...values.keys()]));
  const columns = all.slice(0, SHOWN_COLUMNS);
  return {
    columns,
    columnCount: all.length,
    rows: rows
      .slice(0, EXTRACT_ROWS)
      .map(({ page, values }) => ({ page, cells: columns.map((name) => values.get(name) ?? '') })),
  };
}
