/** The values that break a column's type. */

import { share } from '../base/collections.ts';
import type { Column, DataCell } from '../dataset/dataset.ts';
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

/** So many texts of a long column show that it is far from that. */
const SAMPLE = 1009;

const FITS = {
  number: (text: string): boolean => Boolean(parseNumber(text, 'point') ?? parseNumber(text, 'comma')),
  date: (text: string): boolean => Boolean(parseDate(text, 'dmy') ?? parseDate(text, 'mdy')),
};

type Visit = (cell: DataCell, row: number) => void;

/** Most long columns of text are far from any type, and their texts need not be gathered. */
async function isFarFromTypes(sheet: Sheet, column: Column, visit: Visit | undefined): Promise<boolean> {
  const step = Math.ceil(column.filled / SAMPLE);
  const sample: string[] = [];
  let seen = 0;
  await sheet.each(column, (cell, row) => {
    visit?.(cell, row);
    if (seen++ % step === 0) sample.push(cell.text);
  });
  return Object.values(FITS).every((fits) => share(sample, fits) < MOST / 4);
}

/** `visit` is given each cell on the way. */
export async function oddValues(sheet: Sheet, column: Column, visit?: Visit): Promise<OddValues | undefined> {
  const beside = sheet.dataset.columns.find(
    ({ addedTo, derivation }) => addedTo === column.id && derivation?.part === 'value',
  );
  const { type } = (beside ?? column).typing;
  const isSampled = type === 'text' && !beside && column.filled > SAMPLE;
  if (isSampled && (await isFarFromTypes(sheet, column, visit))) return undefined;
  const converted = new Uint8Array(beside ? sheet.dataset.rows : 0);
  if (beside) await sheet.each(beside, (_, row) => (converted[row] = 1));
  const [rows, texts]: [number[], string[]] = [[], []];
  await sheet.each(column, (cell, row) => {
    if (!isSampled) visit?.(cell, row);
    if ((column.typing.type !== 'text' && !cell.misfit) || (beside && converted[row])) return;
    rows.push(row);
    texts.push(cell.text);
  });
  const those = (passes: (text: string) => boolean): OddValues['texts'] =>
    new Map(texts.flatMap((text, at) => (passes(text) ? [[rows[at] as number, text]] : [])));
  if (type !== 'text') return { expected: type === 'date' ? 'date' : 'number', texts: those(() => true) };
  const step = Math.ceil(texts.length / SAMPLE);
  const sample = texts.filter((_, at) => at % step === 0);
  for (const expected of ['number', 'date'] as const) {
    if (step > 1 && share(sample, FITS[expected]) < MOST / 4) continue;
    const others = those((text) => !FITS[expected](text));
    if (others.size <= (1 - MOST) * texts.length) return { expected, texts: others };
  }
  return undefined;
}
