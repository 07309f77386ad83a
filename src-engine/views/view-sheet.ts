/** A sheet whose cells come from other sheets, or are worked out. It copies no column that it only shows. */

import { groupBy } from '../base/collections.ts';
import type { Column, DataCell, DataRow, Dataset } from '../dataset/dataset.ts';
import type { Values } from '../dataset/own-columns.ts';
import { Sheet, type Origin, type Place } from '../sheets/sheet.ts';
import { plainCell } from '../dataset/data-rows.ts';

type Visit = (cell: DataCell, row: number) => void;

/** For each row of a view, the row of another sheet, or -1. */
export type RowMap = ArrayLike<number>;

/** Gives the cells of one column. */
export interface Feed {
  each: (visit: Visit, words?: string) => Promise<void> | void;
  cells: (rows: readonly number[]) => Promise<DataRow> | DataRow;
  trace?: (row: number) => Place | undefined;
}

/** A sheet that a view is made from. With no `rowOf`, all its rows go into all of the view's. */
export interface Input {
  sheet: Sheet;
  rowOf?: (row: number) => number;
  /** It only adds columns to the rows of another. */
  joined?: true;
}

export interface FedColumn {
  column: Column;
  feed: Feed;
}

export function drawn(sheet: Sheet, column: Column, map?: RowMap): Feed {
  if (!map)
    return {
      each: (visit, words) => sheet.each(column, visit, words),
      cells: (rows) => sheet.cells(column, rows),
      trace: (row) => sheet.trace(row, column),
    };
  const theirs = (row: number): number => map[row] ?? -1;
  return {
    async each(visit, words) {
      const cells = new Array<DataCell | undefined>(sheet.dataset.rows);
      await sheet.each(column, (cell, row) => (cells[row] = cell), words);
      for (let row = 0; row < map.length; row++) {
        const cell = cells[theirs(row)];
        if (cell) visit(cell, row);
      }
    },
    async cells(rows) {
      const found = (
        await sheet.cells(
          column,
          rows.map(theirs).filter((row) => row >= 0),
        )
      ).values();
      return rows.map((row) => (theirs(row) < 0 ? undefined : found.next().value));
    },
    trace: (row) => (theirs(row) < 0 ? undefined : sheet.trace(theirs(row), column)),
  };
}

export function computed(values: Values): Feed {
  return {
    each: (visit) =>
      values.forEach((value, row) => {
        const cell = plainCell(value);
        if (cell) visit(cell, row);
      }),
    cells: (rows) => rows.map((row) => plainCell(values[row])),
  };
}

/** The column as it is in only some rows. */
export async function counted({ column, feed }: FedColumn): Promise<FedColumn> {
  let filled = 0;
  await feed.each(() => filled++);
  return { column: { ...column, filled }, feed };
}

export class ViewSheet extends Sheet {
  private readonly feeds: Map<string, Feed>;

  constructor(
    dataset: Omit<Dataset, 'columns'>,
    readonly fed: readonly FedColumn[],
    readonly inputs: readonly Input[],
    private readonly totals = new Set<number>(),
  ) {
    super({ ...dataset, columns: fed.map(({ column }) => column) });
    this.feeds = new Map(fed.map(({ column, feed }) => [column.id, feed]));
  }

  /** With more columns, which go after one and those that stand beside it. */
  adding(added: readonly FedColumn[], after: string | undefined, inputs: readonly Input[] = []): ViewSheet {
    const at = this.fed.findLastIndex(({ column }) => column.id === after || (after && column.addedTo === after));
    const fed = this.fed.toSpliced(at < 0 ? this.fed.length : at + 1, 0, ...added);
    return new ViewSheet(this.dataset, fed, [...this.inputs, ...inputs], this.totals);
  }

  /** With other facts about its dataset, or other names and order for its columns. */
  shownAs(dataset: Partial<Dataset>): ViewSheet {
    const fed = dataset.columns?.map((column) => ({ column, feed: this.feedOf(column) })) ?? this.fed;
    return new ViewSheet({ ...this.dataset, ...dataset }, fed, this.inputs, this.totals);
  }

  private feedOf({ id }: Column): Feed {
    return this.feeds.get(this.column(id).id) as Feed;
  }

  async each(column: Column, visit: Visit, words?: string): Promise<void> {
    await this.feedOf(column).each(visit, words);
  }

  async cells(column: Column, rows: readonly number[]): Promise<DataRow> {
    return this.feedOf(column).cells(rows);
  }

  totalRows(): Promise<Set<number>> {
    return Promise.resolve(this.totals);
  }

  trace(row: number, column?: Column): Place | undefined {
    const own = column && this.feedOf(column).trace?.(row);
    const lead = this.inputs.find(({ rowOf, joined }) => !joined && (rowOf?.(row) ?? -1) >= 0);
    return own ?? lead?.sheet.trace(lead.rowOf?.(row) ?? -1);
  }

  async origins(rows: readonly number[]): Promise<Origin[]> {
    const origins = rows.map((row): Origin => ({ page: '', record: row + 1 }));
    const places = rows.map((row) => this.trace(row));
    for (const [sheet, some] of groupBy(places.keys(), (at) => places[at]?.sheet)) {
      const theirs = (await sheet?.origins(some.map((at) => places[at]?.row ?? 0))) ?? [];
      theirs.forEach((origin, place) => (origins[some[place] ?? 0] = origin));
    }
    return origins;
  }
}

/** The stored sheets that some rows of a sheet are made from, with their rows. */
export function suppliersOf(
  sheet: Sheet,
  rows: readonly number[],
  found = new Map<Sheet, Set<number>>(),
): Map<Sheet, Set<number>> {
  if (!(sheet instanceof ViewSheet)) return found.set(sheet, new Set([...(found.get(sheet) ?? []), ...rows]));
  for (const { sheet: input, rowOf } of sheet.inputs)
    suppliersOf(input, rowOf ? rows.map(rowOf).filter((row) => row >= 0) : input.allRows(), found);
  return found;
}
