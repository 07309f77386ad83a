/** Finds the rows that sum up others, where no markup says so: by their words, their place and their numbers. */

import { groupBy, mean, sum } from '../base/collections.ts';
import { hasYear } from '../values/find-values.ts';
import { parseNumber, type DecimalMark } from '../values/numbers.ts';
import type { PlacedRow } from './placed-row.ts';

const SUM_WORD = /^(?:career|lifetime|overall|all[- ]time|all|combined|cumulative)$|\b(?:sub)?totals?:?$|^totals?\b/i;
const MEAN_WORD = /\b(?:averages?|avg\.?|mean|median|durchschnitt|moyenne|promedio)(?::|$| \()/i;
/** `3 seasons`, under rows that are each of a year. */
const SPAN_OF_YEARS = /^\d+ (?:seasons?|years?|yrs?)$/i;
/** Only so many rows at the end of a table are looked at, so that a long one costs no more than a pass or two. */
const LAST_ROWS = 4;
/** Averages are rounded. */
const TOLERANCE = 0.02;

const stubOf = ({ values }: PlacedRow): string => values.values().next().value?.text ?? '';

function numberIn(row: PlacedRow, column: string, mark: DecimalMark): number | undefined {
  const text = row.values.get(column)?.text.replace(/^\p{Sc} ?| ?[%\p{Sc}]$/u, '');
  return text === undefined ? undefined : parseNumber(text, mark)?.value;
}

/** Each of the row's numbers, with those above it. */
function numbersOf(row: PlacedRow, above: readonly PlacedRow[]): { own: number; others: number[] }[] {
  const numbers: ReturnType<typeof numbersOf> = [];
  for (const column of [...row.values.keys()].slice(1)) {
    const withPoint = numberIn(row, column, 'point');
    const mark = withPoint === undefined ? 'comma' : 'point';
    const own = withPoint ?? numberIn(row, column, mark);
    if (own === undefined) continue;
    const others = above.map((one) => numberIn(one, column, mark)).filter((other) => other !== undefined);
    if (others.length > 0) numbers.push({ own, others });
  }
  return numbers;
}

const isLeast = ({ own, others }: ReturnType<typeof numbersOf>[number]): boolean =>
  own >= 0 && others.every((other) => other > own);

function sumsUp(row: PlacedRow, above: readonly PlacedRow[]): boolean {
  const stub = stubOf(row);
  if (!/\p{L}/u.test(stub) || above.length === 0) return false;
  if (SPAN_OF_YEARS.test(stub)) return above.every((one) => hasYear(stubOf(one)));
  const numbers = numbersOf(row, above);
  const self = (value: number): number => value;
  // "Average" is also a grade, and "Career" a heading, so the numbers must bear the word out.
  if (MEAN_WORD.test(stub)) {
    const isMiddle = ({ own, others }: (typeof numbers)[number]): boolean =>
      [mean(others, self), others.toSorted((a, b) => a - b)[others.length >> 1] ?? NaN].some(
        (middle) => Math.abs(own - middle) <= Math.max(TOLERANCE * Math.abs(own), Number.isInteger(own) ? 0.5 : 0.05),
      );
    return above.length > 1 && numbers.some(isMiddle);
  }
  if (SUM_WORD.test(stub)) return numbers.some(({ own, others }) => others.every((other) => other <= own));
  const [first, second] = row.values.values();
  const spans =
    first?.path === second?.path && above.every(({ values: [one, two] }) => one?.[1].path !== two?.[1].path);
  // Neither a sum nor an average is below all that it is made of.
  if (spans) return above.length > 1 && numbers.length > 1 && !numbers.some(isLeast);
  // With no word for it, only sums that can hardly be chance will do.
  const exact = numbers.filter(
    ({ own, others }) => others.filter(Boolean).length > 2 && own > 20 && Math.abs(own - sum(others, self)) < 1e-6,
  );
  return exact.length >= 2 || (exact.length === 1 && numbers.length === 1 && (exact[0]?.own ?? 0) > 1000);
}

/** A row under the total that is built like it, and unlike the records, is no record either. */
function isLike(row: PlacedRow, total: PlacedRow, records: readonly PlacedRow[]): boolean {
  const lacked = [...(records[0]?.values.keys() ?? [])].filter(
    (column) => !total.values.has(column) && records.every(({ values }) => values.has(column)),
  );
  const [first, second] = row.values.values();
  const numbered = records.every((record) => /\d/.test(stubOf(record))) && !/\d/.test(stubOf(row));
  return (
    numbered || first?.path === second?.path || (lacked.length > 0 && lacked.every((column) => !row.values.has(column)))
  );
}

/** A word that spans several columns is not a value of each. */
function mark(row: PlacedRow): void {
  const [first, ...rest] = row.values;
  for (const [column, { path }] of rest) if (path === first?.[1].path) row.values.delete(column);
  row.record = { ...row.record, total: true };
}

/** `All regions`, above the rows that it is the exact sum of. */
function leads([first, ...rest]: readonly PlacedRow[]): boolean {
  if (!first || rest.length < 2 || !/^(?:all|overall|world|national|combined)\b/i.test(stubOf(first))) return false;
  const records = rest.filter(({ record }) => !record.total);
  return numbersOf(first, records).some(({ own, others }) => own > 0 && Math.abs(own - sum(others, Number)) < 1e-6);
}

/** "Total" is a name like any other where records follow it, and its numbers are smaller than those before it. */
function isOnlyNamedSo(table: readonly PlacedRow[], at: number): boolean {
  const [before, row, after] = [table[at - 1], table[at] as PlacedRow, table[at + 1]];
  if (!before || before.record.total || !after || after.record.total || !/^total\b/i.test(stubOf(row))) return false;
  const numbers = numbersOf(row, [before]);
  return numbers.length > 0 && numbers.every(isLeast) && !/\baverage|\bmean|%|\bper\b/i.test(stubOf(row));
}

const tableOf = ({ values }: PlacedRow): number | undefined => values.values().next().value?.table;

/** The rows under each parent and section of each table. Mostly there is one such group. */
function tablesOf(rows: readonly PlacedRow[]): Iterable<readonly PlacedRow[]> {
  const [first] = rows as [PlacedRow];
  const isWithFirst = (row: PlacedRow): boolean =>
    row.record.parent === first.record.parent &&
    row.record.section === first.record.section &&
    tableOf(row) === tableOf(first);
  if (rows.every(isWithFirst)) return [rows];
  return groupBy(rows, (row) => `${row.record.parent} ${row.record.section} ${tableOf(row)}`).values();
}

/** `rows` are those of one dataset on one page. */
export function markTotals(rows: readonly PlacedRow[]): void {
  for (const table of tablesOf(rows)) {
    if (leads(table)) mark(table[0] as PlacedRow);
    table.forEach((row, at) => {
      if (row.record.total && isOnlyNamedSo(table, at)) row.record = { ...row.record, total: undefined };
    });
    for (let at = Math.max(1, table.length - LAST_ROWS); at < table.length; at++) {
      const row = table[at] as PlacedRow;
      if (!row.record.total && !/\p{L}/u.test(stubOf(row))) continue;
      const records = table.slice(0, at).filter(({ record }) => !record.total);
      if (!row.record.total && !sumsUp(row, records)) continue;
      const after = table.slice(at + 1);
      const closes = after.every((one) => one.record.total || sumsUp(one, records) || isLike(one, row, records));
      if (closes) for (const one of [row, ...after]) if (!one.record.total) mark(one);
    }
  }
}
