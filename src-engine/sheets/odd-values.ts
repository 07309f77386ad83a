/** The values that break a column's type. */

import type { Column } from '../dataset/dataset.ts';
import { parseDate } from '../values/dates.ts';
import { parseNumber } from '../values/numbers.ts';
import type { Sheet } from './sheet.ts';

export interface OddValues {
  /** What the others are. */
  expected: 'number' | 'date';
  /** By row. */
  texts: Map<number, string>;
}

/** A column of text in which this share is numbers, or dates, is kept from that type by the rest. */
const MOST = 0.6;

const FITS = {
  number: (text: string): boolean => Boolean(parseNumber(text, 'point') ?? parseNumber(text, 'comma')),
  date: (text: string): boolean => Boolean(parseDate(text, 'dmy') ?? parseDate(text, 'mdy')),
};

export async function oddValues(sheet: Sheet, column: Column): Promise<OddValues | undefined> {
  const texts = new Map<number, string>();
  const beside = sheet.dataset.columns.find(
    ({ addedTo, derivation }) => addedTo === column.id && derivation?.part === 'value',
  );
  const { type } = (beside ?? column).typing;
  await sheet.each(
    column,
    ({ text, misfit }, row) => (column.typing.type === 'text' || misfit) && texts.set(row, text),
  );
  if (beside) await sheet.each(beside, (_, row) => texts.delete(row));
  if (type !== 'text') return { expected: type === 'date' ? 'date' : 'number', texts };
  for (const expected of ['number', 'date'] as const) {
    const others = [...texts].filter(([, text]) => !FITS[expected](text));
    if (others.length <= (1 - MOST) * texts.size) return { expected, texts: new Map(others) };
  }
  return undefined;
}
