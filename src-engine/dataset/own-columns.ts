/** Columns and datasets whose values the product works out. */

import { decimalsOf, measure } from './arithmetic.ts';
import type { Typing } from './column-types.ts';
import type { Column, DataCell, Dataset } from './dataset.ts';
import { standalonePlan } from './plan.ts';

export type Values = readonly (DataCell['value'] | null | undefined)[];

const ISO_DATE = /^\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\d|3[01])$/;
/** Smaller whole numbers may be years, which take no separator. */
const GROUPED_FROM = 10_000;
/** Results with no more decimals than the first are shown whole. Excel shows no more than the second. */
const [EXACT_DECIMALS, MOST_DECIMALS] = [4, 30];

export function typingOf(values: Values): Typing {
  const filled = values.filter((value) => value !== undefined && value !== null && value !== '');
  if (filled.length === 0) return { type: 'text' };
  if (filled.every((value) => typeof value === 'number')) {
    const grouped = filled.some((value) => Math.abs(value) >= GROUPED_FROM);
    return filled.every(Number.isInteger)
      ? { type: 'integer', mark: 'point', decimals: 0, grouped }
      : { type: 'decimal', mark: 'point', decimals: undefined, grouped: false };
  }
  const dates = filled.every((value) => ISO_DATE.test(String(value)));
  return dates ? { type: 'date', order: 'dmy', locale: undefined } : { type: 'text' };
}

/** Quotients and averages are kept in full, and shown so that a middling one has three digits and the least has one. */
export function typingOfResults(values: Values): Typing {
  const typing = typingOf(values);
  if (typing.type !== 'decimal') return typing;
  const sizes = values.flatMap((value) => (value ? Math.abs(Number(value)) : []));
  const exact = sizes.reduce((most, size) => Math.max(most, decimalsOf(size)), 0);
  const firstDigit = (take: 'median' | 'min'): number => -Math.floor(Math.log10(measure(take, sizes) ?? 1));
  const enough = Math.max(2, firstDigit('median') + 2, firstDigit('min'));
  const decimals = exact <= EXACT_DECIMALS ? exact : Math.min(exact, enough, MOST_DECIMALS);
  return { ...typing, decimals, grouped: sizes.some((size) => size >= GROUPED_FROM) };
}

export function columnFor(id: string, name: string, values: Values, typing = typingOf(values)): Column {
  let [filled, length] = [0, 0];
  for (const value of values) {
    const own = String(value ?? '').length;
    [filled, length] = [filled + Number(own > 0), length + own];
  }
  const source = { column: id, labels: [name] };
  return { id, name, hidden: false, readAs: undefined, source, typing, filled, width: length / Math.max(1, filled) };
}

export function datasetFor(id: string, name: string, columns: Column[], rows: number): Dataset {
  const view = { as: 'rows' as const, about: [], warnings: [] };
  return { name, hidden: false, plan: standalonePlan(id, name), columns, rows, pages: 0, view };
}
