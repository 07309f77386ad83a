/** Sums and averages without the noise of binary fractions: 0.1 + 0.2 is 0.3. */

import type { Measure } from './saved.ts';

const EXACT_DIGITS = 15;

export const tidy = (value: number): number =>
  Number.isSafeInteger(value) ? value : Number(value.toPrecision(EXACT_DIGITS));

export function decimalsOf(value: number): number {
  if (Number.isInteger(value)) return 0;
  const [digits = '', exponent = '0'] = String(value).split('e');
  return (digits.split('.')[1]?.length ?? 0) - Number(exponent);
}

/** Neumaier's sum, to as many decimals as the values have. */
export function addUp(values: readonly number[]): number {
  let [total, lost, decimals, scale] = [0, 0, 0, 1];
  for (const value of values) {
    const next = total + value;
    lost += Math.abs(total) >= Math.abs(value) ? total - next + value : value - next + total;
    total = next;
    // Writing a number out is slow, and most have no more decimals than those before.
    if (decimals > EXACT_DIGITS || Math.round(value * scale) / scale === value) continue;
    decimals = Math.max(decimals, decimalsOf(value));
    scale = 10 ** decimals;
  }
  return tidy(decimals > EXACT_DIGITS ? total + lost : Number((total + lost).toFixed(decimals))) + 0;
}

function median(values: readonly number[]): number {
  const sorted = new Float64Array(values).sort();
  const [lower = 0, upper = 0] = [sorted[(sorted.length - 1) >> 1], sorted[sorted.length >> 1]];
  return lower === upper ? lower : tidy(addUp([lower, upper]) / 2);
}

/** Of numbers, or for the least and the greatest of dates too. Only counts have a result for no values. */
export function measure<Value extends string | number>(
  take: Measure,
  values: readonly Value[],
): Value | number | undefined {
  if (take === 'count') return values.length;
  if (take === 'distinct') return new Set(values).size;
  if (values.length === 0) return undefined;
  if (take === 'min' || take === 'max')
    return values.reduce((best, one) => (one < best === (take === 'min') ? one : best));
  const numbers = values as readonly number[];
  return take === 'median' ? median(numbers) : tidy(addUp(numbers) / (take === 'mean' ? numbers.length : 1));
}

export const MEASURE_WORDS: Record<Measure, string> = {
  count: 'Count',
  distinct: 'Different values',
  sum: 'Sum',
  mean: 'Average',
  median: 'Median',
  min: 'Least',
  max: 'Greatest',
};
