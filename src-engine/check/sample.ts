/** The cells of a dataset that Check looks at: all of a short one, and an even share of a long one. */

import type { Column, Dataset } from '../dataset/dataset.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Evidence } from './finding.ts';

export interface SampledCell extends Evidence {
  page: string;
  row: number;
  linked: boolean;
}

export interface SampledColumn {
  column: Column;
  /** The filled ones. */
  cells: SampledCell[];
}

export interface Sample {
  dataset: Dataset;
  sheet: Sheet;
  rows: number;
  /** Those that have a page's own text: the subject, and the columns that are read. */
  columns: SampledColumn[];
}

const MOST = { rows: 2000, cells: 200_000, leastRows: 50 };

export async function sampleOf(sheet: Sheet): Promise<Sample> {
  const { dataset } = sheet;
  const read = dataset.columns.filter(
    ({ source, derivation }) =>
      (typeof source === 'object' || source === 'subject' || source === 'section') && !derivation,
  );
  const count = Math.min(dataset.rows, MOST.rows, Math.max(MOST.leastRows, Math.floor(MOST.cells / read.length)));
  const totals = await sheet.totalRows();
  const rows = Array.from({ length: count }, (_, at) => Math.floor((at * dataset.rows) / count)).filter(
    (row) => !totals.has(row),
  );
  const origins = await sheet.origins(rows);
  const columns: SampledColumn[] = [];
  for (const column of read) {
    const cells = (await sheet.cells(column, rows)).flatMap((cell, at) =>
      cell
        ? { text: cell.text, linked: cell.links.length > 0, page: origins[at]?.page ?? '', row: rows[at] as number }
        : [],
    );
    columns.push({ column, cells });
  }
  return { dataset, sheet, rows: rows.length, columns };
}

export const isRead = ({ column }: SampledColumn): boolean => typeof column.source === 'object';

/** Each text once. */
export function quotesOf(cells: readonly SampledCell[]): Evidence[] {
  return [...new Map(cells.toReversed().map(({ text, page, row }) => [text, { text, page, row }])).values()].sort(
    (a, b) => a.row - b.row,
  );
}
