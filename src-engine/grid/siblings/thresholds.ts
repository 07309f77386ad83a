/** The three thresholds move to the middle of the widest gap that the percentages of a batch leave near them. */

import { maxBy } from '../../base/collections.ts';
import type { Thresholds } from '../../model/model.ts';

/** How far each may go. Outside these a gap is one between kinds of data table, and not the boundary that is meant. */
const RANGES: Record<keyof Thresholds, [number, number]> = { exact: [80, 99], sibling: [10, 35], template: [70, 90] };
/** Fewer percentages than this leave gaps by chance. */
const LEAST_OBSERVATIONS = 6;
const LEAST_GAP = 5;

export function adjustThreshold(thresholds: Thresholds, name: keyof Thresholds, seen: readonly number[]): Thresholds {
  if (seen.length < LEAST_OBSERVATIONS) return thresholds;
  const [lowest, highest] = RANGES[name];
  const sorted = seen.toSorted((a, b) => a - b);
  const gaps = sorted.slice(1).map((upper, index) => ({
    from: Math.max(sorted[index] ?? upper, lowest),
    to: Math.min(upper, highest),
  }));
  const widest = maxBy(gaps, ({ from, to }) => to - from);
  if (!widest || widest.to - widest.from < LEAST_GAP) return thresholds;
  return { ...thresholds, [name]: Math.round(5 * (widest.from + widest.to)) / 10 };
}

export type Match = 'exact' | 'sibling' | 'false';

export function classifyMatch(percentage: number, thresholds: Thresholds): Match {
  if (percentage >= thresholds.exact) return 'exact';
  return percentage >= thresholds.sibling ? 'sibling' : 'false';
}
