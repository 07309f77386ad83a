/** A pattern in WebTables' words. */

import { PAIR_ROWS, type Pattern } from './model.ts';

export function kindOf({ layouts, labels }: Pattern): TableKind {
  const values = labels.filter(({ role }) => role !== 'title');
  if (values.filter(({ header }) => header === PAIR_ROWS).length > values.length / 2) return 'entity';
  return layouts.some(({ headers }) => headers.some(({ stubs }) => stubs > 0)) ? 'matrix' : 'relational';
}

export function headerRowsOf({ layouts, labels }: Pattern): number {
  if (!layouts.some(({ headers }) => headers.some(({ keys }) => keys.length > 0))) return 0;
  const paths = labels.flatMap(({ header, role, path }) => (header !== PAIR_ROWS && role === 'field' ? [path] : []));
  const whole = new Set(paths.map((path) => path.join('\n')));
  // A label that stands twice is put under the one before it, which makes no second row.
  return paths.reduce(
    (most, path) => (whole.has(path.slice(0, -1).join('\n')) ? most : Math.max(most, path.length)),
    1,
  );
}

export const TABLE_KINDS = ['relational', 'entity', 'matrix', 'layout'] as const;

export type TableKind = (typeof TABLE_KINDS)[number];
