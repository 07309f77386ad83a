/** Subtotals that are known by their shape and their arithmetic, in any language. */

import { groupBy, sum } from '../base/collections.ts';

/** A column's numbers by row, with `NaN` where it has none. */
export type Figures = readonly number[];

/** A row that is named after the rows beside it, as `North Total` is after those of `North`. */
export interface Closing {
  row: number;
  /** Its label without the group's name. */
  wording: string;
  group: number[];
}

type Summary = (values: number[]) => number;

/** Rounded figures miss their total by up to this share. */
const ROUNDING = 0.001;
/** An average is often shown with one decimal. */
const ROUNDED_AVERAGE = 0.05;
/** Subtotals of one wording, with their groups, take up at least this share of a table. The rest may be other subtotals. */
const LEAST_COVERED = 0.5;
const SUM: Summary = (values) => sum(values, (value) => value);
const AVERAGE: Summary = (values) => SUM(values) / values.length;
/** What else a spreadsheet's subtotals may be. Data meets these by chance more easily than it meets a sum. */
const OTHER_SUMMARIES: Summary[] = [
  AVERAGE,
  (values) => values.length,
  (values) => values.reduce((a, b) => Math.max(a, b), -Infinity),
  (values) => values.reduce((a, b) => Math.min(a, b), Infinity),
];

export const isNear = (worked: number, stated: number): boolean =>
  Math.abs(worked - stated) <= Math.max(1e-9, ROUNDING * Math.abs(stated));

function wordingOf(label: string, name: string): string | undefined {
  if (name === '' || label.length <= name.length) return undefined;
  const rest = label.startsWith(name)
    ? `…${label.slice(name.length)}`
    : label.endsWith(name)
      ? `${label.slice(0, -name.length)}…`
      : '';
  return /^…[\s:-].*\p{L}|\p{L}.*[\s:-]…$/u.test(rest) ? rest : undefined;
}

/** `labels` are those of one column. A pivot table names a group in its first row only, so an empty label goes on with it. */
function closingsIn(labels: readonly string[], order: readonly number[]): Closing[] {
  const closings: Closing[] = [];
  let [name, start] = ['', 0];
  // A group may have several, such as its sum and its average.
  let closed: number[] | undefined;
  order.forEach((row, at) => {
    const label = labels[row] ?? '';
    if (label === '' || (label === name && !closed)) return;
    const wording = wordingOf(label, name);
    if (wording) closings.push({ row, wording, group: (closed ??= order.slice(start, at)) });
    else [name, start, closed] = [label, at, undefined];
  });
  return closings;
}

/** The closings of each wording that runs through the table. "Apple juice" after "Apple" does not. */
export function closingSeries(labels: readonly string[], order: readonly number[]): Closing[][] {
  return [...groupBy(closingsIn(labels, order), ({ wording }) => wording).values()].filter(
    (alike) => alike.length > 1 && sum(alike, ({ group }) => group.length + 1) >= LEAST_COVERED * labels.length,
  );
}

function fits({ row, group }: Omit<Closing, 'wording'>, figures: Figures, summary: Summary): boolean {
  const values = group.map((one) => figures[one] ?? NaN).filter((value) => !Number.isNaN(value));
  const [worked, stated] = [summary(values), figures[row] ?? NaN];
  return (
    isNear(worked, stated) || (summary === AVERAGE && stated % 1 !== 0 && Math.abs(worked - stated) <= ROUNDED_AVERAGE)
  );
}

/** The series whose rows all sum up their groups in one way, and a row at either end that does so for all the groups. */
export function namedSubtotals(series: readonly Closing[][], columns: readonly Figures[]): number[] {
  const found = new Set<number>();
  // Inner groups come first, so that an outer one does not count their subtotals.
  for (const alike of series.toSorted((a, b) => b.length - a.length)) {
    const groups = alike.map(({ row, group }) => ({ row, group: group.filter((one) => !found.has(one)) }));
    const all = groups.flatMap(({ group }) => group);
    for (const figures of columns) {
      const varied = groups.filter(({ group }) => new Set(group.map((row) => figures[row])).size > 1).length;
      const several = groups.some(({ row, group }) => group.length > 1 && figures[row] !== 0);
      const summaries = [...(several ? [SUM] : []), ...(varied > 1 ? OTHER_SUMMARIES : [])];
      const summary = summaries.find((one) => groups.every((group) => fits(group, figures, one)));
      if (!summary) continue;
      const ends = [0, 1, figures.length - 2, figures.length - 1].filter((row) => !all.includes(row));
      for (const { row } of groups) found.add(row);
      for (const row of ends) if (fits({ row, group: all }, figures, summary)) found.add(row);
    }
  }
  return [...found];
}

/**
 * Where the rows come to twice their grand total, half of it is in subtotals that no word marks, as in a compact pivot
 * table. They are found if all of `order` falls into heads, each with the rows that it sums.
 */
export function unnamedSubtotals(figures: Figures, order: readonly number[], grandTotal: number): number[] {
  const rows = order.filter((row) => !Number.isNaN(figures[row]));
  const valueOf = (row: number): number => figures[row] ?? 0;
  if (grandTotal === 0 || !isNear(sum(rows, valueOf), 2 * grandTotal)) return [];
  const heads: number[] = [];
  let open: { stated: number; worked: number } | undefined;
  for (const row of rows) {
    if (open) open.worked += valueOf(row);
    else if (valueOf(row) !== 0) heads.push(row);
    if (open && isNear(open.worked, open.stated)) open = undefined;
    else if (heads.at(-1) === row) open = { stated: valueOf(row), worked: 0 };
  }
  // Pairs of equal rows would do as well.
  return open || 2 * heads.length >= rows.length ? [] : heads;
}
