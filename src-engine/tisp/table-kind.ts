/** A pattern in WebTables' words. */

import type { TableKind } from '../webtables/judge-table.ts';
import { PAIR_ROWS, type Pattern } from './model.ts';

export function kindOf({ layouts, labels }: Pattern): TableKind {
  const values = labels.filter(({ role }) => role !== 'title');
  if (values.filter(({ header }) => header === PAIR_ROWS).length > values.length / 2) return 'entity';
  return layouts.some(({ headers }) => headers.some(({ stubs }) => stubs > 0)) ? 'matrix' : 'relational';
}

export function headerRowsOf({ layouts, labels }: Pattern): number {
  const headers = layouts.flatMap((layout) => layout.headers);
  if (headers.every(({ keys }) => keys.length === 0)) return 0;
  // A label that stands twice has a longer path, in a header of one row.
  const stacked = labels.filter(({ header, role }) => role === 'field' && headers[header]?.dependents.length === 0);
  return stacked.reduce((most, { path }) => Math.max(most, path.length), 1);
}
