/** How often each value of a column comes, for columns of a million rows. */

import type { DataCell } from '../dataset/dataset.ts';

type Value = DataCell['value'];

export interface Counted {
  values: Value[];
  counts: number[];
}

/** Past so many different values, sorting them or their hashes is quicker than a map of them. */
const MANY_VALUES = 20_000;

/** Of 52 bits, so that a million different texts hardly ever have the same one. */
function hashOf(text: string): number {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let at = 0; at < text.length; at++) {
    low = Math.imul(low ^ text.charCodeAt(at), 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ text.charCodeAt(at), 0x85ebca6b);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

function areSurelyDistinct(values: readonly Value[]): boolean {
  const hashes = new Float64Array(values.length);
  values.forEach((value, at) => (hashes[at] = hashOf(String(value))));
  return hashes.sort().every((hash, at) => at === 0 || hash !== hashes[at - 1]);
}

/** The values are in the order in which they first came. */
export class Counter {
  private readonly values: Value[] = [];
  private readonly counts: number[] = [];
  private readonly places = new Map<Value, number>();
  /** Where none of the first values has come twice, as in a column of keys, the others wait here. */
  private waiting: Value[] | undefined;
  private added = 0;

  get distinct(): number {
    return this.values.length;
  }

  add(value: Value): void {
    if (this.waiting) this.waiting.push(value);
    else this.count(value);
    if (++this.added === MANY_VALUES && this.distinct === MANY_VALUES) this.waiting = [];
  }

  result(): Counted {
    const { values, counts, waiting = [] } = this;
    const all = values.concat(waiting);
    if (waiting.length > 0 && areSurelyDistinct(all)) return { values: all, counts: all.map(() => 1) };
    for (const value of waiting.splice(0)) this.count(value);
    return { values, counts };
  }

  private count(value: Value): void {
    const place = this.places.get(value);
    if (place !== undefined) this.counts[place] = (this.counts[place] as number) + 1;
    else {
      this.places.set(value, this.values.push(value) - 1);
      this.counts.push(1);
    }
  }
}

export function countEach(values: readonly Value[]): Counted {
  const counter = new Counter();
  for (const value of values) counter.add(value);
  return counter.result();
}

function countBySorting(numbers: readonly number[]): Counted {
  const { values, counts }: Counted = { values: [], counts: [] };
  for (const number of new Float64Array(numbers).sort()) {
    const last = values.length - 1;
    if (last >= 0 && values[last] === number) counts[last] = (counts[last] as number) + 1;
    else counts[values.push(number) - 1] = 1;
  }
  return { values, counts };
}

/** The values are in rising order. */
export function countNumbers(numbers: readonly number[]): Counted {
  const counter = new Counter();
  for (const number of numbers) {
    counter.add(number);
    if (counter.distinct === MANY_VALUES) return countBySorting(numbers);
  }
  const { values, counts } = counter.result();
  const order = [...values.keys()].sort((a, b) => (values[a] as number) - (values[b] as number));
  return { values: order.map((at) => values[at] as number), counts: order.map((at) => counts[at] as number) };
}

/** The one or two in the middle, of so many numbers in rising order. */
export function middleOf({ values, counts }: Counted, length: number): Value[] {
  return (length === 0 ? [] : [(length - 1) >> 1, length >> 1]).map((rank) => {
    let seen = 0;
    return values[counts.findIndex((count) => (seen += count) > rank)] as Value;
  });
}
