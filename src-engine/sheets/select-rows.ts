/** Sorting, filtering and searching a sheet. */

import { z } from 'zod';
import type { Column, DataCell } from '../dataset/dataset.ts';
import { naturalOrder } from '../natural-order.ts';
import type { Sheet } from './sheet.ts';

const bound = z.union([z.number(), z.iso.date()]);

const filter = z.object({
  column: z.string(),
  contains: z.string().optional(),
  from: bound.optional(),
  to: bound.optional(),
  /** Values as text. An empty one stands for an empty cell. */
  only: z.array(z.string()).optional(),
  except: z.array(z.string()).optional(),
});

export const rowView = z.object({
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
  filters: z.array(filter).default([]),
  search: z.string().default(''),
});

export type RowView = z.output<typeof rowView>;
export type Filter = z.output<typeof filter>;

/** In lower case and without accents, so that `ile` finds `Île`. */
const plain = (text: string): string =>
  (/[^ -~]/.test(text) ? text.normalize('NFD').replace(/[\u0300-\u036f]/g, '') : text).toLowerCase();

/** The page's spelling and the converted value both count: `113,000` is found as `113000` too. */
const holds = ({ text, value }: DataCell, words: string): boolean =>
  plain(text).includes(words) || (value !== text && String(value).includes(words));

function cellTest({ contains = '', from, to, only, except }: Filter): (cell: DataCell | undefined) => boolean {
  const words = plain(contains.trim());
  const [wanted, unwanted] = [only && new Set(only), new Set(except)];
  return (cell) => {
    const key = String(cell?.value ?? '');
    if (unwanted.has(key) || wanted?.has(key) === false) return false;
    if (words !== '' && !(cell && holds(cell, words))) return false;
    if (from === undefined && to === undefined) return true;
    return cell !== undefined && !cell.misfit && cell.value >= (from ?? cell.value) && cell.value <= (to ?? cell.value);
  };
}

async function passing(sheet: Sheet, one: Filter): Promise<Uint8Array> {
  const test = cellTest(one);
  const passes = new Uint8Array(sheet.dataset.rows).fill(Number(test(undefined)));
  await sheet.each(sheet.column(one.column), (cell, row) => (passes[row] = Number(test(cell))));
  return passes;
}

async function found(sheet: Sheet, words: string): Promise<Uint8Array> {
  const passes = new Uint8Array(sheet.dataset.rows);
  const asJson = JSON.stringify(words).slice(1, -1);
  for (const column of sheet.dataset.columns.filter(({ hidden }) => !hidden)) {
    const mayBeConverted =
      column.derivation !== undefined || (column.typing.type !== 'text' && /^[\d.-]+$/.test(words));
    await sheet.each(
      column,
      (cell, row) => (passes[row] ||= Number(holds(cell, words))),
      (json) => mayBeConverted || plain(json).includes(asJson),
    );
  }
  return passes;
}

/** As in a spreadsheet: empty cells come last whichever way it is sorted, and equal ones keep their order. */
async function sorted(sheet: Sheet, rows: number[], column: Column, descending: boolean): Promise<number[]> {
  const values = new Array<DataCell['value'] | undefined>(sheet.dataset.rows);
  const ranks = new Uint8Array(sheet.dataset.rows).fill(2);
  await sheet.each(column, ({ value, misfit }, row) => ([values[row], ranks[row]] = [value, misfit ? 1 : 0]));
  return rows.sort((a, b) => {
    const [left = '', right = ''] = [values[a], values[b]];
    const order =
      typeof left === 'number' && typeof right === 'number'
        ? left - right
        : naturalOrder.compare(`${left}`, `${right}`);
    return (ranks[a] ?? 0) - (ranks[b] ?? 0) || (descending ? -order : order);
  });
}

/** The numbers of the rows that a view shows, in its order. */
export async function selectRows(sheet: Sheet, { sort, filters, search }: RowView): Promise<number[]> {
  const tests: Uint8Array[] = [];
  for (const one of filters) tests.push(await passing(sheet, one));
  if (search.trim() !== '') tests.push(await found(sheet, plain(search.trim())));
  const rows = Array.from({ length: sheet.dataset.rows }, (_, row) => row).filter((row) =>
    tests.every((passes) => passes[row]),
  );
  return sort ? sorted(sheet, rows, sheet.column(sort.column), sort.descending) : rows;
}

/** A column's commonest values with their counts, in the order of the values. An empty one counts the empty cells. */
export async function commonValues(
  sheet: Sheet,
  column: Column,
  most: number,
): Promise<{ values: [string, number][]; distinct: number }> {
  const counts = new Map<DataCell['value'], number>();
  let empty = sheet.dataset.rows;
  await sheet.each(column, ({ value }) => {
    counts.set(value, (counts.get(value) ?? 0) + 1);
    empty--;
  });
  const common = [...counts].sort(([, a], [, b]) => b - a).slice(0, most);
  common.sort(([a], [b]) =>
    typeof a === 'number' && typeof b === 'number' ? a - b : naturalOrder.compare(`${a}`, `${b}`),
  );
  const values = common.map(([value, count]): [string, number] => [String(value), count]);
  return { values: empty > 0 ? [['', empty], ...values] : values, distinct: counts.size + Number(empty > 0) };
}

/** Of the numbers in some rows and columns. Rows of totals are left out, and counted. */
export async function sumOf(
  sheet: Sheet,
  rows: readonly number[],
  columns: readonly Column[],
): Promise<{ sum: number; count: number; totals: number }> {
  const [chosen, totalRows] = [new Set(rows), await sheet.totalRows()];
  const left = new Set<number>();
  let [sum, count] = [0, 0];
  for (const column of columns.filter(({ source, typing }) => typeof source !== 'string' && 'decimals' in typing)) {
    await sheet.each(column, ({ value }, row) => {
      if (typeof value !== 'number' || !chosen.has(row)) return;
      if (totalRows.has(row)) left.add(row);
      else [sum, count] = [sum + value, count + 1];
    });
  }
  return { sum: Number(sum.toPrecision(15)), count, totals: left.size };
}
