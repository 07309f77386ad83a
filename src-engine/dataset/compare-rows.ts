/** What differs between two captures of one subject. */

import { groupBy, unique } from '../base/collections.ts';
import { PAGE_SET } from '../model/model.ts';
import type { PageRows } from './page-rows.ts';
import type { DatasetPlan } from './plan.ts';
import type { PlacedRow } from './placed-row.ts';

export interface Difference {
  change: 'added' | 'gone' | 'changed';
  dataset: string;
  /** The key of a row of a child dataset. */
  row: string | null;
  column: string | null;
  old: string | null;
  new: string | null;
}

export interface RowDifference extends Difference {
  /** The row that was added or has gone. */
  whole?: { plan: DatasetPlan; row: PlacedRow };
}

type Compared = DatasetPlan['columns'][number];

const MOST_KEY_COLUMNS = 3;

const textIn = (row: PlacedRow | undefined, { label }: Compared): string | null =>
  row?.values.get(label.column)?.text ?? null;

/** `1, 2, 3` only counts the rows, and moves when one is put in. */
const onlyCounts = (column: Compared, rows: readonly PlacedRow[]): boolean =>
  rows.every((row, at) => row.record.total || /^#?(\d+)\.?$/.exec(textIn(row, column) ?? '')?.[1] === String(at + 1));

/** The columns that tell rows apart: the one that a person chose, else as few of the first as will do, else all. */
function keyColumnsOf(
  plan: DatasetPlan,
  columns: readonly Compared[],
  areUnique: (key: Compared[]) => boolean,
  sides: PlacedRow[][],
): Compared[] {
  const chosen = plan.columns.find(({ id }) => id === plan.choices[plan.id]?.key);
  if (chosen) return [chosen];
  const telling = columns.filter(
    (column) =>
      sides.flat().some((row) => textIn(row, column) !== null) && !sides.every((rows) => onlyCounts(column, rows)),
  );
  for (let count = 1; count <= MOST_KEY_COLUMNS; count++)
    if (areUnique(telling.slice(0, count))) return telling.slice(0, count);
  return telling;
}

/** Rows that share a key: equal ones go together first, and the rest in their order. */
function pairUp(
  olds: readonly PlacedRow[],
  news: readonly PlacedRow[],
  whole: (row: PlacedRow) => string,
): (PlacedRow | undefined)[][] {
  const spare = groupBy(olds, whole);
  const unmatched = news.filter((row) => !spare.get(whole(row))?.pop());
  const left = [...spare.values()].flat();
  return Array.from({ length: Math.max(left.length, unmatched.length) }, (_, at) => [left[at], unmatched[at]]);
}

const comparedIn = (plan: DatasetPlan): Compared[] =>
  plan.columns.filter(({ id, hidden }) => !hidden && !plan.choices[id]?.ignored);

/** `row` is the key of both. */
export function compareCells(plan: DatasetPlan, was: PlacedRow, is: PlacedRow, row: string | null): Difference[] {
  const cells = [
    { column: plan.builtIns.section.name, old: was.record.section ?? null, new: is.record.section ?? null },
    ...comparedIn(plan).map((column) => ({ column: column.name, old: textIn(was, column), new: textIn(is, column) })),
  ];
  return cells.flatMap((cell) =>
    cell.old === cell.new ? [] : { change: 'changed' as const, dataset: plan.name, row, ...cell },
  );
}

/** `keys` has the key of each row of the datasets compared so far, for those that are nested in them. */
function compareDataset(
  plan: DatasetPlan,
  olds: PlacedRow[],
  news: PlacedRow[],
  keys: Map<PlacedRow, string>,
): RowDifference[] {
  const columns = comparedIn(plan);
  const sectioned = [olds, news].some((rows) => unique(rows.map(({ record }) => record.section)).length > 1);
  const keyOf = (row: PlacedRow, key: readonly Compared[]): string =>
    [row.parent && keys.get(row.parent), sectioned && row.record.section, ...key.map((column) => textIn(row, column))]
      .filter(Boolean)
      .join(' › ');
  const areUnique = (key: Compared[]): boolean =>
    [olds, news].every((rows) => new Set(rows.map((row) => keyOf(row, key))).size === rows.length);
  const key = plan.set === PAGE_SET ? [] : keyColumnsOf(plan, columns, areUnique, [olds, news]);
  for (const row of [...olds, ...news]) keys.set(row, keyOf(row, key));
  if (plan.hidden) return [];

  const [before, after] = [olds, news].map((rows) => groupBy(rows, (row) => keys.get(row) ?? '')) as [
    Map<string, PlacedRow[]>,
    Map<string, PlacedRow[]>,
  ];
  const whole = (row: PlacedRow): string =>
    JSON.stringify([row.record.section, columns.map((column) => textIn(row, column))]);
  const inWords = (row: PlacedRow | undefined): string | null =>
    row
      ? columns
          .flatMap((column) => (textIn(row, column) === null ? [] : `${column.name}: ${textIn(row, column)}`))
          .join('\n')
      : null;
  return unique([...after.keys(), ...before.keys()]).flatMap((name) =>
    pairUp(before.get(name) ?? [], after.get(name) ?? [], whole).flatMap(([was, is]): RowDifference[] => {
      const row = plan.set === PAGE_SET ? null : name;
      if (was && is) return compareCells(plan, was, is, row);
      const texts = { column: null, old: inWords(was), new: inWords(is) };
      return [
        {
          change: is ? 'added' : 'gone',
          dataset: plan.name,
          row,
          ...texts,
          whole: { plan, row: (is ?? was) as PlacedRow },
        },
      ];
    }),
  );
}

/** `plans` are those of the kind that both are of, each parent before its children. */
export function compareRows(
  plans: readonly DatasetPlan[],
  before: PageRows['rows'],
  after: PageRows['rows'],
): RowDifference[] {
  const keys = new Map<PlacedRow, string>();
  return plans.flatMap((plan) =>
    plan.reshaping ? [] : compareDataset(plan, before.get(plan) ?? [], after.get(plan) ?? [], keys),
  );
}
