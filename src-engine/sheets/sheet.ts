/** One dataset as the grid shows it: the same cells as an export has, in any order. */

import { columnOf, dataCell, type Column, type DataCell, type DataRow, type Dataset } from '../dataset/dataset.ts';
import type { SheetStore, StoredCell } from './sheet-store.ts';

const sourceOf = ({ source }: Column): string => (typeof source === 'string' ? source : source.column);

function cellOf(column: Column, stored: StoredCell, total: boolean): DataCell | undefined {
  if (stored === null) return undefined;
  if (typeof stored === 'number') return { value: stored, text: String(stored), links: [] };
  return typeof stored === 'string'
    ? dataCell(column, stored, undefined, total)
    : dataCell(column, stored[0], stored.slice(1), total);
}

export class Sheet {
  private totals: Set<number> | undefined;

  constructor(
    readonly dataset: Dataset,
    private readonly store: SheetStore,
  ) {}

  column(id: string): Column {
    return columnOf(this.dataset, id);
  }

  /** `mayHold` is given the stored JSON of a run of cells, and can rule it out unread. */
  async each(
    column: Column,
    visit: (cell: DataCell, row: number) => void,
    mayHold?: (json: string) => boolean,
  ): Promise<void> {
    const totals = await this.totalRows();
    const onStored = (stored: StoredCell, row: number): void => {
      const cell = cellOf(column, stored, totals.has(row));
      if (cell) visit(cell, row);
    };
    await this.store.each(this.dataset.plan.id, sourceOf(column), onStored, mayHold);
  }

  async rows(rows: readonly number[], columns: readonly Column[]): Promise<DataRow[]> {
    const totals = await this.totalRows();
    const stored: StoredCell[][] = [];
    for (const column of columns) stored.push(await this.store.cells(this.dataset.plan.id, sourceOf(column), rows));
    return rows.map((row, at) =>
      columns.map((column, place) => cellOf(column, stored[place]?.[at] ?? null, totals.has(row))),
    );
  }

  /** How many rows have different texts in two columns. */
  async clashes(first: string, second: string): Promise<number> {
    const texts = new Map<number, string>();
    let count = 0;
    await this.each(this.column(first), ({ text }, row) => texts.set(row, text));
    await this.each(this.column(second), ({ text }, row) => (count += Number((texts.get(row) ?? text) !== text)));
    return count;
  }

  /** The page and the record number of each row. */
  async origins(rows: readonly number[]): Promise<{ page: string; record: number }[]> {
    const pages = await this.store.cells(this.dataset.plan.id, 'page', rows);
    const records = await this.store.cells(this.dataset.plan.id, 'row', rows);
    return rows.map((_, at) => ({ page: String(pages[at]), record: Number(records[at]) }));
  }

  async totalRows(): Promise<Set<number>> {
    if (this.totals) return this.totals;
    const totals = new Set<number>();
    const note = (kind: StoredCell, row: number): unknown => kind === 'total' && totals.add(row);
    await this.store.each(this.dataset.plan.id, 'kind', note, (json) => json.includes('total'));
    return (this.totals = totals);
  }
}
