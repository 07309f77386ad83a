/** The rows of a file that sum up others. A label alone does not decide, since Total is also a company. */

import { share, unique } from '../base/collections.ts';
import { parseNumber, type DecimalMark } from '../values/numbers.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import type { FoundTable } from './find-table.ts';
import { isFigure, quoted, SAMPLED_ROWS, type Cell, type Row } from './rows.ts';
import { closingSeries, isNear, namedSubtotals, unnamedSubtotals, type Closing, type Figures } from './subtotals.ts';
import { maySayTotal, saysAverage, saysOnlyTotal, saysResult, saysTotal } from './total-words.ts';

export interface Totals {
  /** Their places in the body. */
  rows: Set<number>;
  remarks: string[];
  warnings: string[];
}

/** A full row is labelled in its first columns. One with gaps, as a subtotal has, may be labelled in any. */
const LABEL_COLUMNS = 4;
const [LABEL_LENGTH, SUMMED_COLUMNS, LAST_ROWS] = [60, 4, 4];
/** With no label to go by, a sum of fewer numbers than this is too often chance. */
const TERMS_OF_A_SUM = 3;
/** How many subtotals a total of the next level may span. It bounds the work on a file that has thousands. */
const MOST_INNER_TOTALS = 500;

function numberOf(cell: Cell | undefined, mark: DecimalMark): number {
  if (typeof cell !== 'string') return cell ?? NaN;
  const bare = cell.replace(/\p{Sc}|%|(?<=\d) \p{L}{1,3}\.?$|^[A-Z]{3} /gu, '').trim();
  return parseNumber(bare.replace(/^\((.+)\)$/, '-$1'), mark)?.value ?? NaN;
}

const isAmount = (cell: Cell | undefined): boolean =>
  !Number.isNaN(numberOf(cell, 'point')) || !Number.isNaN(numberOf(cell, 'comma'));
const isLabel = (cell: Cell): cell is string =>
  typeof cell === 'string' && cell.length <= LABEL_LENGTH && /\p{L}/u.test(cell);

/** Those of the `called` rows that sum the other rows back to an earlier such row, or to the start. */
function* summing(figures: Figures, order: readonly number[], called: ReadonlySet<number>): Generator<number> {
  const soFar = { sum: 0, rows: 0 };
  const starts = [{ ...soFar }];
  for (const row of order) {
    const value = figures[row] ?? NaN;
    if (called.has(row)) {
      if (value !== 0 && starts.some(({ sum, rows }) => soFar.rows - rows > 1 && isNear(soFar.sum - sum, value)))
        yield row;
      if (starts.push({ ...soFar }) > MOST_INNER_TOTALS) starts.splice(1, 1);
    } else if (!Number.isNaN(value)) [soFar.sum, soFar.rows] = [soFar.sum + value, soFar.rows + 1];
  }
}

class TotalFinder {
  readonly rows = new Set<number>();
  /** Those whose labels may call them totals. */
  readonly called: Set<number>;
  /** The last row is the sum of the rest, and no label says so. */
  lastSums = false;
  private readonly body: Row[];
  private readonly places: number[];
  private readonly order: number[];
  private readonly last: number;
  private readonly full: number;

  constructor({ columns, body }: FoundTable) {
    [this.body, this.order, this.last] = [body, [...body.keys()], body.length - 1];
    this.places = columns.map(({ at }) => at);
    this.full = Math.max(...body.slice(0, SAMPLED_ROWS).map(({ filled }) => filled));
    const hasFigure = (row: number): boolean => this.cellsOf(row).some((cell) => isFigure(cell) || isAmount(cell));
    this.called = new Set(this.order.filter((row) => this.labelsOf(row).some(maySayTotal) && hasFigure(row)));
  }

  labelsOf(row: number, columns = this.hasGaps(row) ? Infinity : LABEL_COLUMNS): string[] {
    const cells = this.cellsOf(row);
    return this.places
      .slice(0, columns)
      .map((at) => cells[at] ?? '')
      .filter(isLabel);
  }

  /** `summed` are the numbers of the rows whose formulas sum their own columns. */
  find(summed: ReadonlySet<number>): void {
    const { body, order, rows, called, last } = this;
    const atEnd = order.slice(Math.max(1, body.length - LAST_ROWS));
    for (const row of atEnd) if (this.labelsOf(row).some(saysAverage)) rows.add(row);
    for (const row of summed.size > 0 ? order : []) if (summed.has(body[row]?.number ?? 0)) rows.add(row);
    const series = this.series();
    const columns = this.figureColumns([...called, ...rows, ...series.flat().map(({ row }) => row)]);
    for (const row of namedSubtotals(series, columns)) rows.add(row);
    for (const figures of columns) this.checkSums(figures, atEnd);
    for (const row of rows.size > 0 ? called : []) if (this.repeatsNeighbour(row)) rows.add(row);
    if (this.lastSums && this.labelsOf(last).length === 0 && this.labelsOf(last - 1).length > 0) rows.add(last);
  }

  private cellsOf(row: number): Cell[] {
    return this.body[row]?.cells ?? [];
  }

  private hasGaps(row: number): boolean {
    return (this.body[row]?.filled ?? 0) < this.full;
  }

  /** A spreadsheet puts subtotals below their groups, or on request above them. */
  private series(): Closing[][] {
    const ways = [this.order, this.order.toReversed()];
    const sparse = this.order.filter((row) => this.hasGaps(row)).slice(0, SAMPLED_ROWS);
    return this.places.flatMap((at, place) => {
      if (place >= LABEL_COLUMNS && !sparse.some((row) => isLabel(this.cellsOf(row)[at] ?? ''))) return [];
      const labels = this.body.map(({ cells }) => String(cells[at] ?? ''));
      const series = ways.flatMap((way) => closingSeries(labels, way));
      return series.filter((alike) => alike.every((closing) => this.addsNoText(closing, at)));
    });
  }

  /** Beside its own label in the column `at`, a subtotal at most repeats those of its group. */
  private addsNoText({ row, group }: Closing, at: number): boolean {
    const repeats = (cell: Cell, place: number): boolean => group.some((one) => this.cellsOf(one)[place] === cell);
    return this.cellsOf(row).every(
      (cell, place) => place === at || !isLabel(cell) || isAmount(cell) || repeats(cell, place),
    );
  }

  /** A few columns in which the `suspects` have amounts, each in the ways that it can be read. The last may all be shares. */
  private figureColumns(suspects: readonly number[]): Figures[] {
    const sample = suspects.length > 0 ? suspects.slice(0, SAMPLED_ROWS) : [this.last];
    const filling = (at: number): number => share(sample, (row) => isAmount(this.cellsOf(row)[at]));
    const places = this.places.filter((at) => filling(at) > 0).sort((a, b) => filling(a) - filling(b));
    const fullest = places.filter((at) => filling(at) === filling(places.at(-1) ?? 0));
    return unique([...fullest.slice(0, 1), ...places.slice(-SUMMED_COLUMNS)]).flatMap((at) =>
      (['point', 'comma'] as const)
        .filter((mark) => suspects.length > 0 || this.mayBeSum((row) => numberOf(this.cellsOf(row)[at], mark)))
        .map((mark) => this.body.map(({ cells }) => numberOf(cells[at], mark))),
    );
  }

  /** A quick look at whether the last row is worth adding the others up for. */
  private mayBeSum(valueOf: (row: number) => number): boolean {
    const own = valueOf(this.last);
    const others = this.order.slice(0, Math.min(this.last, SAMPLED_ROWS)).map(valueOf).filter(Number.isFinite);
    return others.length >= TERMS_OF_A_SUM && others.every((value) => value <= own);
  }

  private checkSums(all: Figures, atEnd: readonly number[]): void {
    const { rows, called, order, last } = this;
    const figures = all.map((value, row) => (rows.has(row) && !called.has(row) ? NaN : value));
    const ways = [order, order.toReversed()];
    if (!called.has(last) && !rows.has(last) && this.mayBeSum((row) => figures[row] ?? NaN)) {
      const data = figures.map((value, row) => (called.has(row) && rows.has(row) ? NaN : value));
      this.lastSums ||= [...summing(data, order, new Set([last]))].length > 0;
    }
    for (const way of ways) for (const row of summing(figures, way, called)) rows.add(row);
    for (const row of atEnd.filter((one) => this.labelsOf(one).some(saysOnlyTotal) && !Number.isNaN(figures[one]))) {
      const total = figures[row] ?? 0;
      // A plain "Total" at the end needs only to be the largest: the file may hold some of its rows.
      const data = order.slice(0, row).filter((other) => !called.has(other));
      if (data.some((other) => (figures[other] ?? NaN) >= total)) continue;
      const unnamed = [data, data.toReversed()].map((way) => unnamedSubtotals(figures, way, total));
      for (const one of [row, ...(unnamed.find(({ length }) => length > 0) ?? [])]) rows.add(one);
    }
  }

  /** The subtotal of one row repeats it. */
  private repeatsNeighbour(row: number): boolean {
    const amounts = [...this.cellsOf(row).entries()].filter(([, cell]) => isFigure(cell) || isAmount(cell));
    const labels = this.labelsOf(row);
    const isNamedAfter = (other: number): boolean =>
      this.cellsOf(other).some((cell) => cell !== '' && labels.some((label) => label.includes(String(cell))));
    const repeats = (other: number): boolean =>
      !this.called.has(other) &&
      (labels.some(saysTotal) || isNamedAfter(other)) &&
      amounts.every(([at, cell]) => this.cellsOf(other)[at] === cell);
    return repeats(row - 1) || (this.rows.has(0) && repeats(row + 1));
  }
}

export function totalRows(table: FoundTable, summed: ReadonlySet<number> = new Set()): Totals {
  const finder = new TotalFinder(table);
  finder.find(summed);
  const { rows, called, lastSums } = finder;
  const last = table.body.length - 1;
  const doubted = [...called].filter((row) => {
    const labels = finder.labelsOf(row, LABEL_COLUMNS);
    return labels.some(saysTotal) || ((rows.size > 1 || row === last) && labels.some(saysResult));
  });
  if (lastSums) doubted.push(last);
  const shown = (row: number): string => `row ${table.body[row]?.number}, ${quoted(table.body[row] as Row)}`;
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
