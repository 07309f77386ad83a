/** A chart as data: all that is needed to draw it, and to lead from a mark to its rows. */

import type { Filter } from '../model/row-view.ts';
import type { ChartSpec } from '../dataset/saved.ts';
import type { Point } from '../places/coordinates.ts';

export interface Mark {
  /** A category, a number, an ISO date, or the code of a country. */
  x: string | number;
  /** Where a bin ends. */
  until?: string | number;
  y?: number | undefined;
  point?: Point | undefined;
  /** The value that gives it its colour. */
  series?: string | undefined;
  /** What its row, or its rows, are called. */
  name: string;
  /** It in words. */
  tip: string;
  /** How many rows it stands for, the first of them, and for several the filters that leave just those. */
  rows: number;
  row: number;
  filters?: Filter[] | undefined;
  /** Where it links to, on a published page. */
  href?: string | undefined;
}

export interface Figure {
  kind: ChartSpec['kind'];
  title: string;
  xLabel: string;
  yLabel: string;
  /** What stands along x, where it is not a category. */
  along: 'numbers' | 'years' | 'dates';
  marks: Mark[];
  /** The rows that are not in it, and why. */
  remarks: string[];
}

/** A number to two decimals, or to three digits where it is small. Those that may be years have no separator. */
export function figureText(value: string | number | undefined): string {
  if (typeof value !== 'number') return value ?? '';
  const digits = Math.abs(value) < 1 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 2 };
  return value.toLocaleString('en-US', { ...digits, useGrouping: Math.abs(value) >= 10_000 });
}
