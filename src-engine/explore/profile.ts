/** What a column holds, in some rows: its distribution, commonest values and gaps, and the values that break its type. */

import { sum, unique } from '../base/collections.ts';
import { measure } from '../dataset/arithmetic.ts';
import { isNumeric, type Column, type DataCell } from '../dataset/dataset.ts';
import { oddValues } from '../sheets/odd-values.ts';
import { compareValues } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { binsOf, type Bin } from './bins.ts';
import { Counter, countEach, countNumbers, middleOf } from './value-counts.ts';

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
  const isTyped = column.typing.type !== 'text';
  const isNumber = isNumeric(column);
  // Numbers are gathered, since most columns of them need no map. Other values are counted as they come.
  const [gathered, counter, fitted] = [[] as Value[], new Counter(), new Counter()];
  const misfits = new Set<number>();
  let filled = 0;
  const odd = await oddValues(sheet, column, ({ value, misfit }, row) => {
    if (!wanted[row]) return;
    if (misfit) misfits.add(filled);
    filled++;
    if (isNumber) gathered.push(value);
    else counter.add(value);
    if (isTyped && !isNumber && !misfit) fitted.add(value);
  });
  const numbers = (misfits.size > 0 ? gathered.filter((_, at) => !misfits.has(at)) : gathered) as number[];
  // Each value is put in its bin once, however many rows have it.
  const fitting = isNumber ? countNumbers(numbers) : fitted.result();
  const { values, counts } = !isNumber ? counter.result() : misfits.size > 0 ? countEach(gathered) : fitting;
  const leading = commonestOf(counts).map((at): [Value, number] => [values[at] as Value, counts[at] as number]);
  const texts = [...(odd?.texts ?? [])].flatMap(([row, text]) => (wanted[row] ? text : []));
  const [min, max] = [measure('min', fitting.values), measure('max', fitting.values)];
  return {
    column: column.id,
    gaps: rows.length - filled,
    distinct: values.length,
    commonest: leading
      .sort(([a, some], [b, more]) => more - some || compareValues(a, b))
      .map(([value, count]) => ({ value: String(value), rows: count })),
    bins: binsOf(fitting.values, BINS).map(({ members, ...bin }) => ({
      ...bin,
      rows: sum(members, (at) => fitting.counts[at] as number),
    })),
    figures: isNumber
      ? { min, median: measure('median', middleOf(fitting, numbers.length)), mean: measure('mean', numbers), max }
      : { min, max },
    odd:
      odd && texts.length > 0
        ? { expected: odd.expected, rows: texts.length, examples: unique(texts).slice(0, EXAMPLES) }
        : undefined,
  };
}
