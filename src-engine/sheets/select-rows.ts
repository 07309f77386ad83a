/** Sorting, filtering and searching a sheet. */

import { chunks, maxBy } from '../base/collections.ts';
import { addUp } from '../dataset/arithmetic.ts';
import type { Column, DataCell } from '../dataset/dataset.ts';
import type { Filter, RowView } from '../model/row-view.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { searchForm } from '../values/search-form.ts';
import { oddValues } from './odd-values.ts';
import type { Sheet } from './sheet.ts';

/** SQLite looks through one column while the cells of another are tested. */
const COLUMNS_AT_ONCE = 4;

/** The page's spelling and the converted value both count: `113,000` is found as `113000` too. */
const holds = ({ text, value }: DataCell, words: string): boolean =>
  searchForm(text).includes(words) || (value !== text && String(value).includes(words));

function cellTest({ contains = '', from, to, only, except }: Filter): (cell: DataCell | undefined) => boolean {
  const words = searchForm(contains.trim());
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
  const column = sheet.column(one.column);
  await sheet.each(column, (cell, row) => (passes[row] = Number(test(cell))));
  if (!one.odd) return passes;
  const odd = await oddValues(sheet, column);
  return passes.map((passed, row) => Number(passed && odd?.texts.has(row) === true));
}

/** Whether the words could be in a cell's converted value, and not in the text that it was made from. */
function mayBeConverted({ derivation, typing }: Column, words: string): boolean {
  return derivation?.part === 'item' || (typing.type !== 'text' && /^[\d.e+-]+$/.test(words));
}

async function found(sheet: Sheet, words: string): Promise<Uint8Array> {
  const passes = new Uint8Array(sheet.dataset.rows);
  // A note is made of parts of a text, which may have had other signs between them.
  const longest = maxBy(words.split(/[\s;]+/), ({ length }) => length) ?? '';
  const columns = sheet.dataset.columns.filter(({ hidden }) => !hidden);
  for (const some of chunks(columns, COLUMNS_AT_ONCE))
    await Promise.all(
      some.map((column) => {
        const needed = column.derivation?.part === 'note' ? longest : words;
        const sieve = mayBeConverted(column, words) ? undefined : needed;
        return sheet.each(column, (cell, row) => (passes[row] ||= Number(holds(cell, words))), sieve);
      }),
    );
  return passes;
}

/** Numbers by size, texts as people sort them, and nothing last. */
export function compareValues(a: DataCell['value'] | undefined, b: DataCell['value'] | undefined): number {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  return typeof a === 'number' && typeof b === 'number' ? a - b : naturalOrder.compare(`${a}`, `${b}`);
}

/** As in a spreadsheet: empty cells come last whichever way it is sorted, and equal ones keep their order. */
async function sortBy(sheet: Sheet, rows: number[], column: Column, descending: boolean): Promise<void> {
  const values = new Array<DataCell['value'] | undefined>(sheet.dataset.rows);
  const ranks = new Uint8Array(sheet.dataset.rows).fill(2);
  await sheet.each(column, ({ value, misfit }, row) => ([values[row], ranks[row]] = [value, misfit ? 1 : 0]));
  rows.sort((a, b) => {
    const order = compareValues(values[a], values[b]);
    return (ranks[a] ?? 0) - (ranks[b] ?? 0) || (descending ? -order : order);
  });
}

/** The numbers of the rows that a view shows, in its order. */
export async function selectRows(sheet: Sheet, { sort, filters, search }: RowView): Promise<number[]> {
  const tests: Uint8Array[] = [];
  for (const one of filters) tests.push(await passing(sheet, one));
  if (search.trim() !== '') tests.push(await found(sheet, searchForm(search.trim())));
  const rows = sheet.allRows().filter((row) => tests.every((passes) => passes[row]));
  for (const { column, descending } of sort ? [sort, ...(sort.thenBy ?? [])].reverse() : [])
    await sortBy(sheet, rows, sheet.column(column), descending);
  return rows;
}

/** The rows of a view that figures are worked out from: those of totals are left out, and counted. */
export async function dataRows(sheet: Sheet, view: RowView): Promise<{ rows: number[]; totals: number }> {
  const [all, totals] = [await selectRows(sheet, { ...view, sort: undefined }), await sheet.totalRows()];
  const rows = all.filter((row) => !totals.has(row));
  return { rows, totals: all.length - rows.length };
}

/** A column's commonest values with their counts, in the order of the values. An empty one counts the empty cells. */
export async function commonValues(
  sheet: Sheet,
  column: Column,
  most: number,
  search = '',
): Promise<{ values: [string, number][]; distinct: number }> {
  const counts = new Map<DataCell['value'], number>();
  const words = searchForm(search.trim());
  let empty = words === '' ? sheet.dataset.rows : 0;
  await sheet.each(column, (cell) => {
    if (words !== '' && !holds(cell, words)) return;
    counts.set(cell.value, (counts.get(cell.value) ?? 0) + 1);
    empty--;
  });
  const common = [...counts].sort(([, a], [, b]) => b - a).slice(0, most);
  common.sort(([a], [b]) => compareValues(a, b));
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
  const values: number[] = [];
  for (const column of columns.filter(({ source, typing }) => typeof source !== 'string' && 'decimals' in typing)) {
    await sheet.each(column, ({ value }, row) => {
      if (typeof value !== 'number' || !chosen.has(row)) return;
      if (totalRows.has(row)) left.add(row);
      else values.push(value);
    });
  }
  return { sum: addUp(values), count: values.length, totals: left.size };
}
