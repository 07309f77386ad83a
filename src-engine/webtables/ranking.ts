/** How well a table answers a query: a weighted sum over where the query's terms stand in it. */

import { sum } from '../base/collections.ts';
import { WEIGHTS, type Features } from './classifier.ts';

export const FIELDS = ['page', 'title', 'context', 'header', 'subject', 'body'] as const;

export type Field = (typeof FIELDS)[number];

/** Each field as `termLines` gives it. `subject` and `body` have a line for each row. */
export interface RankedTable extends Record<Field, string> {
  rows: number;
  columns: number;
  /** The share of its cells that hold something. */
  filled: number;
}

/** In the order typed. `rarity` is a term's inverse document frequency. */
export type Query = readonly { term: string; rarity: number }[];

/** More rows or columns than these make a table no better. */
const [MANY_ROWS, MANY_COLUMNS] = [100, 12];

export const rarityOf = (holders: number, tables: number): number =>
  Math.log(1 + (tables - holders + 0.5) / (holders + 0.5));

function occurrences(lines: string, term: string): number {
  let count = 0;
  for (let at = lines.indexOf(` ${term} `); at >= 0; at = lines.indexOf(` ${term} `, at + term.length + 1)) count++;
  return count;
}

const termCount = (lines: string): number => lines.match(/\S+/g)?.length ?? 0;

export function matchFeatures(query: Query, table: RankedTable): Features {
  const counts = query.map(({ term, rarity }) => ({
    rarity,
    ...(Object.fromEntries(FIELDS.map((field) => [field, occurrences(table[field], term)])) as Record<Field, number>),
  }));
  type Count = (typeof counts)[number];
  const whole = sum(counts, ({ rarity }) => rarity);
  const weighed = (value: (count: Count) => number): number =>
    sum(counts, (count) => count.rarity * value(count)) / whole;
  const cover = (...fields: Field[]): number => weighed((count) => Number(fields.some((field) => count[field] > 0)));
  const density = (field: Field): number => sum(counts, (count) => count[field]) / (1 + termCount(table[field]));
  const pairs = query.slice(1).map(({ term }, at) => ` ${query[at]?.term} ${term} `);
  const phrases = (...fields: Field[]): number =>
    pairs.filter((pair) => fields.some((field) => table[field].includes(pair))).length / Math.max(1, pairs.length);
  const named = cover('page', 'title', 'context', 'header');
  const anywhere = cover(...FIELDS);
  return {
    page: cover('page'),
    title: cover('title', 'context'),
    header: cover('header'),
    subject: cover('subject'),
    named,
    anywhere,
    pageDensity: density('page'),
    headerDensity: density('header'),
    phrase: phrases(...FIELDS),
    rows: Math.log(Math.min(MANY_ROWS, Math.max(1, table.rows))),
    columns: Math.log(Math.min(MANY_COLUMNS, Math.max(1, table.columns))),
    filled: table.filled,
  };
}

export function relevance(features: Features, weights: Features = WEIGHTS.ranking): number {
  return sum(Object.entries(features), ([name, value]) => (weights[name] ?? 0) * value);
}
