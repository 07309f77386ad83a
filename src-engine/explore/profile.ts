/** What a column holds, in some rows: its distribution, commonest values and gaps, and the values that break its type. */

import { tally, unique } from '../base/collections.ts';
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

export async function profileOf(sheet: Sheet, column: Column, rows: readonly number[]): Promise<Profile> {
  const wanted = new Uint8Array(sheet.dataset.rows);
  for (const row of rows) wanted[row] = 1;
  const [all, typed] = [[] as Value[], [] as Value[]];
  await sheet.each(column, ({ value, misfit }, row) => {
    if (wanted[row] && all.push(value) && !misfit && column.typing.type !== 'text') typed.push(value);
  });
  const counts = tally(all);
  const least = Float64Array.from(counts.values()).sort().at(-Math.min(LISTED, counts.size)) ?? 0;
  // Of a million values that each come once, any few will do.
  const leading = [...counts]
    .filter(([, count]) => count >= least)
    .sort(([, a], [, b]) => b - a)
    .slice(0, LISTED);
  const odd = await oddValues(sheet, column);
  const texts = [...(odd?.texts ?? [])].flatMap(([row, text]) => (wanted[row] ? text : []));
  const takes = isNumeric(column) ? (['min', 'median', 'mean', 'max'] as const) : (['min', 'max'] as const);
  return {
    column: column.id,
    gaps: rows.length - all.length,
    distinct: counts.size,
    commonest: leading
      .sort(([a, some], [b, more]) => more - some || compareValues(a, b))
      .map(([value, count]) => ({ value: String(value), rows: count })),
    bins: binsOf(typed, BINS).map(({ members, ...bin }) => ({ ...bin, rows: members.length })),
    figures: Object.fromEntries(takes.map((take) => [take, measure(take, typed)])),
    odd:
      odd && texts.length > 0
        ? { expected: odd.expected, rows: texts.length, examples: unique(texts).slice(0, EXAMPLES) }
        : undefined,
  };
}
