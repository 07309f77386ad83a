/** What a column holds, in some rows: its distribution, commonest values and gaps, and the values that break its type. */

import { sum, tally, unique } from '../base/collections.ts';
import { measure } from '../dataset/arithmetic.ts';
import { isNumeric, type Column, type DataCell } from '../dataset/dataset.ts';
import { oddValues } from '../sheets/odd-values.ts';
import { compareValues } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { binsOf, type Bin } from './bins.ts';

type Value = DataCell['value'];

export interface Profile {
  column: string;
  gaps: number;
  distinct: number;
  commonest: { value: string; rows: number }[];
  /** Of numbers and dates. */
  bins: (Omit<Bin, 'members'> & { rows: number })[];
  figures: Partial<Record<'min' | 'median' | 'mean' | 'max', Value>>;
  odd: { expected: 'number' | 'date'; rows: number; examples: string[] } | undefined;
}

const [BINS, LISTED, EXAMPLES] = [16, 5, 3];

interface Counted {
  values: Value[];
  counts: number[];
}

function countEach(all: readonly Value[]): Counted {
  const counts = tally(all);
  return { values: [...counts.keys()], counts: [...counts.values()] };
}

/** Sorting a million numbers is quicker than a map of them. */
function countSorted(numbers: readonly number[]): Counted {
  const { values, counts }: Counted = { values: [], counts: [] };
  for (const number of new Float64Array(numbers).sort()) {
    const last = values.length - 1;
    if (last >= 0 && values[last] === number) counts[last] = (counts[last] as number) + 1;
    else counts[values.push(number) - 1] = 1;
  }
  return { values, counts };
}

/** The places of the highest counts. Of equal ones, the first will do. */
function commonestOf(counts: readonly number[]): number[] {
  const best: number[] = [];
  const countAt = (at: number): number => counts[at] as number;
  for (let at = 0; at < counts.length; at++) {
    if (best.length === LISTED && countAt(at) <= countAt(best[LISTED - 1] as number)) continue;
    best.push(at);
    best.sort((a, b) => countAt(b) - countAt(a)).splice(LISTED);
  }
  return best;
}

export async function profileOf(sheet: Sheet, column: Column, rows: readonly number[]): Promise<Profile> {
  const wanted = new Uint8Array(sheet.dataset.rows);
  for (const row of rows) wanted[row] = 1;
  const [all, typed] = [[] as Value[], [] as Value[]];
  const isTyped = column.typing.type !== 'text';
  const odd = await oddValues(sheet, column, ({ value, misfit }, row) => {
    if (wanted[row] && all.push(value) && !misfit && isTyped) typed.push(value);
  });
  const { values, counts } =
    isNumeric(column) && typed.length === all.length ? countSorted(typed as number[]) : countEach(all);
  const leading = commonestOf(counts).map((at): [Value, number] => [values[at] as Value, counts[at] as number]);
  // Each value is put in its bin once, however many rows have it.
  const fitting = typed.length === all.length ? { values, counts } : countEach(typed);
  const texts = [...(odd?.texts ?? [])].flatMap(([row, text]) => (wanted[row] ? text : []));
  const takes = isNumeric(column) ? (['min', 'median', 'mean', 'max'] as const) : (['min', 'max'] as const);
  return {
    column: column.id,
    gaps: rows.length - all.length,
    distinct: values.length,
    commonest: leading
      .sort(([a, some], [b, more]) => more - some || compareValues(a, b))
      .map(([value, count]) => ({ value: String(value), rows: count })),
    bins: binsOf(fitting.values, BINS).map(({ members, ...bin }) => ({
      ...bin,
      rows: sum(members, (at) => fitting.counts[at] as number),
    })),
    figures: Object.fromEntries(
      takes.map((take) => [take, measure(take, take === 'min' || take === 'max' ? fitting.values : typed)]),
    ),
    odd:
      odd && texts.length > 0
        ? { expected: odd.expected, rows: texts.length, examples: unique(texts).slice(0, EXAMPLES) }
        : undefined,
  };
}
