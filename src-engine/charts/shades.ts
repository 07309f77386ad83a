/** Colours for the numbers on a map: classes with about as many places in each, blue above zero and red below. */

import { unique } from '../base/collections.ts';

export interface Shade {
  colour: string;
  least: number;
  most: number;
  label: string;
}

const BLUES = ['#b5d4fa', '#86b4ee', '#5690dd', '#2f6fd0', '#173f82'];
const REDS = ['#f6c6b6', '#e4836a', '#b3321e'];

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });
/** From 1,000 to 9,999 it may be a year. */
const brief = (value: number): string =>
  Math.abs(value) >= 999.5 && Math.abs(value) < 10_000 ? String(Math.round(value)) : compact.format(value);

/** `sorted` runs away from zero. Equal values are never in different classes. */
function classes(sorted: readonly number[], colours: readonly string[]): Shade[] {
  const starts = unique(
    colours.map((_, at) => sorted.indexOf(sorted[Math.floor((at * sorted.length) / colours.length)] ?? NaN)),
  );
  return (sorted.length > 0 ? starts : []).map((start, at) => {
    const ends = [sorted[start] ?? 0, sorted[(starts[at + 1] ?? sorted.length) - 1] ?? 0];
    const [least, most] = [Math.min(...ends), Math.max(...ends)];
    const place =
      starts.length === 1 ? colours.length - 2 : Math.round((at * (colours.length - 1)) / (starts.length - 1));
    return { colour: colours[place] ?? '', least, most, label: unique([least, most].map(brief)).join(' to ') };
  });
}

export function shadesOf(values: readonly number[]): Shade[] {
  const sorted = values.toSorted((a, b) => a - b);
  const [below, above] = [sorted.filter((value) => value < 0).reverse(), sorted.filter((value) => value >= 0)];
  return [...classes(below, REDS).reverse(), ...classes(above, BLUES)];
}
