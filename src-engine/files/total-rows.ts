/** The rows of a file that sum up others. A label alone does not decide, since Total is also a company. */

import { parseNumber } from '../dataset/numbers.ts';
import { naming } from '../naming.ts';
import { plural } from '../plural.ts';
import { hasTotalWord, isBareTotal } from '../tisp/cell-looks.ts';
import type { FoundTable } from './find-table.ts';
import { holdsFigures, isFigure, quoted, SAMPLED_ROWS, type Cell, type Row } from './rows.ts';

export interface Totals {
  /** Their places in the body. */
  rows: Set<number>;
  remarks: string[];
  warnings: string[];
}

const [LABEL_COLUMNS, LABEL_LENGTH, SUMMED_COLUMNS, LAST_ROWS] = [4, 60, 4, 4];
/** Rounded figures miss their total by up to this share. */
const ROUNDING = 0.001;
const [OF_ALL, AVERAGE] = [/^(all|overall)\b/i, /^(average|mean|median):?$/i];

const isBare = (label: string): boolean => isBareTotal(label.replace(/^(grand|sub)[- ]?/i, ''));

const numberOf = (cell: Cell | undefined, mark: 'point' | 'comma'): number =>
  typeof cell === 'number' ? cell : (parseNumber((cell ?? '').replace(/\p{Sc}|%/gu, '').trim(), mark)?.value ?? NaN);

/** Those of the `called` rows that sum the others back to the last such row, or all the others so far. */
function* summing(values: readonly number[], order: readonly number[], called: ReadonlySet<number>): Generator<number> {
  const [run, all] = [
    { sum: 0, rows: 0 },
    { sum: 0, rows: 0 },
  ];
  for (const row of order) {
    const value = values[row] ?? NaN;
    if (called.has(row)) {
      const fits = ({ sum, rows }: typeof run): boolean =>
        rows > 1 && Math.abs(sum - value) < ROUNDING * Math.abs(value);
      if (fits(run) || fits(all)) yield row;
      [run.sum, run.rows] = [0, 0];
    } else if (!Number.isNaN(value))
      for (const one of [run, all]) [one.sum, one.rows] = [one.sum + value, one.rows + 1];
  }
}

export function totalRows({ columns, body }: FoundTable): Totals {
  const places = columns.map(({ at }) => at);
  const labelsOf = (row: number): string[] =>
    places
      .slice(0, LABEL_COLUMNS)
      .map((at) => body[row]?.cells[at] ?? '')
      .filter((cell): cell is string => typeof cell === 'string' && cell.length <= LABEL_LENGTH && /\p{L}/u.test(cell));
  const figuresOf = (row: number): Cell[] => body[row]?.cells.filter(isFigure) ?? [];
  const [order, sample, last] = [[...body.keys()], body.slice(0, SAMPLED_ROWS), body.length - 1];
  const called = new Set(
    order.filter(
      (row) => labelsOf(row).some((label) => hasTotalWord(label) || OF_ALL.test(label)) && figuresOf(row).length > 0,
    ),
  );
  const atEnd = order.slice(Math.max(1, body.length - LAST_ROWS));
  const rows = new Set(atEnd.filter((row) => labelsOf(row).some((label) => AVERAGE.test(label))));
  const summed = places.filter((at) => holdsFigures(at, sample)).slice(-SUMMED_COLUMNS);
  let lastSums = false;
  for (const mark of ['point', 'comma'] as const)
    for (const at of summed) {
      const own = numberOf(body[last]?.cells[at], mark);
      const mayBeSum = called.size === 0 && last > 2 && sample.every(({ cells }) => !(numberOf(cells[at], mark) > own));
      if (!mayBeSum && [...called].every((row) => rows.has(row))) continue;
      const values = body.map(({ cells }, row) =>
        rows.has(row) && !called.has(row) ? NaN : numberOf(cells[at], mark),
      );
      if (mayBeSum) lastSums ||= [...summing(values, order, new Set([last]))].length > 0;
      for (const way of [order, order.toReversed()]) for (const row of summing(values, way, called)) rows.add(row);
      // A plain "Total" at the end needs only to be the largest: the file may hold some of its rows.
      for (const row of atEnd.filter((one) => labelsOf(one).some(isBare) && !Number.isNaN(values[one])))
        if (values.every((value, other) => other >= row || called.has(other) || !(value >= (values[row] ?? 0))))
          rows.add(row);
    }
  // The subtotal of one row repeats it.
  for (const row of rows.size > 0 ? called : []) if (figuresOf(row).join() === figuresOf(row - 1).join()) rows.add(row);
  if (lastSums && labelsOf(last).length === 0 && labelsOf(last - 1).length > 0) rows.add(last);
  const doubted = [...called].filter((row) => labelsOf(row).some(hasTotalWord)).concat(lastSums ? last : []);
  const shown = (row: number): string => `row ${body[row]?.number}, ${quoted(body[row] as Row)}`;
  return {
    rows,
    remarks: naming(
      [...rows].sort((a, b) => a - b).map(shown),
      (count) => `Marked ${plural(count, 'row')} as totals, which sums leave out`,
    ),
    warnings: naming(
      doubted.filter((row) => !rows.has(row)).map(shown),
      (count) => `Counted as data, ${plural(count, 'row')} that may be totals`,
    ),
  };
}
