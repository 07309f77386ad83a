/** Numbers or dates in ranges of a round width. */

import { tidy } from '../dataset/arithmetic.ts';

type Value = string | number;

export interface Bin {
  /** It starts at `from`, and ends before `to`. */
  from: Value;
  to: Value;
  /** The least and the greatest value in it, by which a filter finds exactly these. */
  least: Value | undefined;
  most: Value | undefined;
  /** The places of its values among those given. */
  members: number[];
}

interface Scale {
  placeOf: (value: Value) => number;
  valueAt: (place: number) => Value;
}

const DAY = 86_400_000;
const iso = (time: number): string => new Date(time).toISOString().slice(0, 10);
const yearOf = (date: Value): number => Number(String(date).slice(0, 4));

const NUMBERS: Scale = { placeOf: Number, valueAt: tidy };
const YEARS: Scale = { placeOf: yearOf, valueAt: (year) => `${String(Math.min(9999, year)).padStart(4, '0')}-01-01` };
/** From the finest to the coarsest. */
const CALENDAR: Scale[] = [
  { placeOf: (date) => Date.parse(String(date)) / DAY, valueAt: (day) => iso(day * DAY) },
  {
    placeOf: (date) => 12 * yearOf(date) + Number(String(date).slice(5, 7)) - 1,
    valueAt: (month) =>
      `${String(Math.floor(month / 12)).padStart(4, '0')}-${String((month % 12) + 1).padStart(2, '0')}-01`,
  },
  YEARS,
];

/** There are about `wanted` of them, empty ones included. */
export function binsOf(values: readonly Value[], wanted: number): Bin[] {
  const [first] = values;
  if (first === undefined) return [];
  const least = values.reduce((a, b) => (b < a ? b : a));
  const most = values.reduce((a, b) => (b > a ? b : a));
  const spanOn = ({ placeOf }: Scale): number => placeOf(most) - placeOf(least);
  const scale = typeof first === 'number' ? NUMBERS : (CALENDAR.find((one) => spanOn(one) <= 2 * wanted) ?? YEARS);
  const rough = spanOn(scale) / wanted || 1;
  const power = 10 ** Math.floor(Math.log10(rough));
  const round = ([1, 2, 5].find((times) => times * power >= rough) ?? 10) * power;
  const step = scale !== NUMBERS || values.every(Number.isInteger) ? Math.max(1, round) : round;
  function indexOf(value: Value): number {
    const steps = scale.placeOf(value) / step;
    // Only at the edge of a bin does the noise of binary fractions matter.
    return Math.floor(Math.ceil(steps) - steps < 1e-9 * Math.abs(steps) ? tidy(steps) : steps);
  }
  const start = indexOf(least);
  const bins = Array.from({ length: indexOf(most) - start + 1 }, (_, at): Bin => {
    const [from, to] = [scale.valueAt((start + at) * step), scale.valueAt((start + at + 1) * step)];
    return { from, to, least: undefined, most: undefined, members: [] };
  });
  values.forEach((value, at) => {
    const bin = bins[indexOf(value) - start] as Bin;
    bin.members.push(at);
    if (value <= (bin.least ?? value)) bin.least = value;
    if (value >= (bin.most ?? value)) bin.most = value;
  });
  return bins;
}
