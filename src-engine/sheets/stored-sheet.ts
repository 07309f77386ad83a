/** A sheet whose cells are in a store. */

import type { Column, DataCell, DataRow, Dataset } from '../dataset/dataset.ts';
import { sourceOf, type StoredCell } from '../dataset/runs.ts';
import type { SheetStore } from './sheet-store.ts';
import { Sheet, type Origin, type Place } from './sheet.ts';
import { plainCell, dataCell } from '../dataset/data-rows.ts';

const REMEMBERED = 20_000;

function cellOf(column: Column, stored: StoredCell, total: boolean): DataCell | undefined {
  if (stored === null || typeof stored === 'number') return plainCell(stored);
  return typeof stored === 'string'
    ? dataCell(column, stored, undefined, total)
    : dataCell(column, stored[0], stored.slice(1), total);
}

export class StoredSheet extends Sheet {
  private totals: Set<number> | undefined;

  constructor(
    dataset: Dataset,
    private readonly store: SheetStore,
  ) {
    super(dataset);
  }

  async each(column: Column, visit: (cell: DataCell, row: number) => void, words?: string): Promise<void> {
    const totals = await this.totalRows();
    // Dates and quantities are slow to read, and often come again. Where the first rows show that they do not, none is looked up.
    let known = column.typing.type === 'text' && !column.derivation ? undefined : new Map<StoredCell, DataCell>();
    const onStored = (stored: StoredCell, row: number): void => {
      const isTotal = totals.size > 0 && totals.has(row);
      const seen = isTotal ? undefined : known?.get(stored);
      const cell = seen ?? cellOf(column, stored, isTotal);
      if (cell && !seen && !isTotal && known && known.size < REMEMBERED) known.set(stored, cell);
      if (known?.size === REMEMBERED && row < 2 * REMEMBERED) known = undefined;
      if (cell) visit(cell, row);
    };
    await this.store.each(this.dataset.plan.id, sourceOf(column), onStored, words);
  }

  async cells(column: Column, rows: readonly number[]): Promise<DataRow> {
    const totals = await this.totalRows();
    const stored = await this.stored(sourceOf(column), rows);
    return rows.map((row, at) => cellOf(column, stored[at] ?? null, totals.has(row)));
  }

  stored(source: string, rows: readonly number[]): Promise<StoredCell[]> {
    return this.store.cells(this.dataset.plan.id, source, rows);
  }

  async origins(rows: readonly number[]): Promise<Origin[]> {
    const [pages, records] = [await this.stored('page', rows), await this.stored('row', rows)];
    return rows.map((_, at) => ({ page: String(pages[at] ?? ''), record: Number(records[at]) }));
  }

  async totalRows(): Promise<Set<number>> {
    if (this.totals) return this.totals;
    const totals = new Set<number>();
    const note = (kind: StoredCell, row: number): unknown => kind === 'total' && totals.add(row);
    await this.store.each(this.dataset.plan.id, 'kind', note, 'total');
    return (this.totals = totals);
  }

  trace(row: number, column?: Column): Place {
    return { sheet: this, row, column };
  }
}
