/** How like the examples a value is, by its form alone. */

import { remembering } from '../base/remember.ts';
import { textShape } from '../values/text-type.ts';

interface Look {
  length: number;
  digits: number;
  lines: number;
  /** The pairs of neighbouring signs in its shape, with its two ends. */
  pairs: Set<string>;
}

/** What each counts for. They add up to 1. */
const WEIGHT = { length: 0.25, digits: 0.3, lines: 0.1, pairs: 0.35 };
/** A value this many times as long or as short has nothing of an example's length. */
const LENGTH_RATIO = 8;

function lookOf(text: string): Look {
  const shape = `^${textShape(text.slice(0, 24))}…${textShape(text.slice(-12))}$`.replaceAll('Aa', 'A');
  const pairs = new Set(
    Array.from(shape.slice(1), (_, at) => shape.slice(at, at + 2)).filter((pair) => !pair.includes('…')),
  );
  const digits = text.slice(0, 200).replace(/\D/g, '').length / Math.min(200, text.length);
  return { length: Math.log(text.length + 1), digits, lines: Number(text.includes('\n')), pairs };
}

function likenessOf(one: Look, other: Look): number {
  const shared = [...one.pairs].filter((pair) => other.pairs.has(pair)).length;
  return (
    WEIGHT.length * Math.max(0, 1 - Math.abs(one.length - other.length) / Math.log(LENGTH_RATIO)) +
    WEIGHT.digits * Math.max(0, 1 - 1.5 * Math.abs(one.digits - other.digits)) +
    WEIGHT.lines * Number(one.lines === other.lines) +
    (WEIGHT.pairs * shared) / (one.pairs.size + other.pairs.size - shared)
  );
}

/** From 0 to 1, for the example that a value is most like. */
export function likenessTo(examples: readonly string[]): (text: string) => number {
  const looks = examples.map(lookOf);
  return remembering((text) => Math.max(0, ...looks.map((look) => likenessOf(look, lookOf(text)))), { longest: 2000 });
}
