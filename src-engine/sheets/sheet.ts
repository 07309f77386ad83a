/** One dataset as the grid shows it: the same cells as an export has, in any order. */

import { chunks } from '../base/collections.ts';
import { columnOf, type Column, type DataCell, type DataRow, type Dataset } from '../dataset/dataset.ts';

/** Where a row, or a cell, is stored. */
export interface Place {
  sheet: Sheet;
  row: number;
  column?: Column | undefined;
}

/** The page, or the file, and the number of the record in it. */
export interface Origin {
  page: string;
  record: number;
}

const CELLS_PER_BATCH = 500_000;

export abstract class Sheet {
  constructor(readonly dataset: Dataset) {}

  /** Goes over the filled cells in the order of their rows. With `words`, in their search form, it may pass over cells whose text lacks them. */
  abstract each(column: Column, visit: (cell: DataCell, row: number) => void, words?: string): Promise<void>;

  abstract cells(column: Column, rows: readonly number[]): Promise<DataRow>;

  abstract origins(rows: readonly number[]): Promise<Origin[]>;

  abstract totalRows(): Promise<Set<number>>;

  /** Nothing for what is worked out from several rows. */
  abstract trace(row: number, column?: Column): Place | undefined;

  column(id: string): Column {
    return columnOf(this.dataset, id);
  }

  allRows(): number[] {
    return new Array<number>(this.dataset.rows).fill(0).map((_, row) => row);
  }

  async rows(rows: readonly number[], columns: readonly Column[]): Promise<DataRow[]> {
    const cells: DataRow[] = [];
    for (const column of columns) cells.push(await this.cells(column, rows));
    return rows.map((_, at) => cells.map((own) => own[at]));
  }

  async *batches(rows: readonly number[], columns: readonly Column[]): AsyncGenerator<DataRow[]> {
    for (const some of chunks(rows, Math.ceil(CELLS_PER_BATCH / columns.length))) yield await this.rows(some, columns);
  }

  /** A column's values by row, without those that are not of its type. */
  async values(column: Column): Promise<(DataCell['value'] | undefined)[]> {
    const values = new Array<DataCell['value'] | undefined>(this.dataset.rows).fill(undefined);
    await this.each(column, ({ value, misfit }, row) => misfit ?? (values[row] = value));
    return values;
  }

  /** How many rows have different texts in two columns. */
  async clashes(first: string, second: string): Promise<number> {
    const texts = new Map<number, string>();
    let count = 0;
    await this.each(this.column(first), ({ text }, row) => texts.set(row, text));
    await this.each(this.column(second), ({ text }, row) => (count += Number((texts.get(row) ?? text) !== text)));
    return count;
  }
}
