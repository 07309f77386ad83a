/** What sort of text a cell has, whatever its topic or language. */

import { commonest, share } from '../base/collections.ts';

export type TextType = 'empty' | 'sign' | 'year' | 'number' | 'measure' | 'mixed' | 'words' | 'prose';

/** Longer than a name or a label. */
const PROSE_LENGTH = 80;

export function textType(text: string): TextType {
  if (text === '') return 'empty';
  if (text.length > PROSE_LENGTH) return 'prose';
  const [digits, letters] = [text.match(/\d/g)?.length ?? 0, text.match(/\p{L}/gu)?.length ?? 0];
  if (digits === 0) return letters === 0 ? 'sign' : 'words';
  if (letters === 0) return /^(?:1[5-9]|20)\d\d(?: ?[-–/] ?\d{2,4})?$/.test(text) ? 'year' : 'number';
  return letters <= 2 * digits ? 'measure' : 'mixed';
}

export const isQuantity = (type: TextType): boolean => type === 'number' || type === 'year' || type === 'measure';

/** `12 May 2031` and `3 June 2030` both give `0 Aa 0`. */
export function textShape(text: string): string {
  return text
    .slice(0, PROSE_LENGTH / 2)
    .replace(/\p{Lu}+/gu, 'A')
    .replace(/[\p{Ll}\p{Lo}\p{M}]+/gu, 'a')
    .replace(/\d[\d.,]*/g, '0');
}

/** The share of the items that are the commonest. */
export function uniformity<Item>(items: readonly Item[]): number {
  const usual = commonest(items);
  return share(items, (item) => item === usual);
}

export function distinctness(items: readonly unknown[]): number {
  return items.length === 0 ? 0 : new Set(items).size / items.length;
}

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words.split(' ').join('|')})s?(?!\\p{L})`, 'iu');

/** Words that head the names of things of any kind. */
export const NAMING_WORD = anyOf('name title item subject nom nombre nome naam nazwa titel titre título название имя');

/** Words that head columns in tables on any topic. */
export const HEADING_WORD = anyOf(
  'name title item subject description detail note comment remark type kind category class group status result ' +
    'date year month day time period start end from no nr number id code rank position total count amount ' +
    'quantity qty value price cost rate size length weight area unit average score point percent place location ' +
    'country city region address source reference ref author role language version model product event team ' +
    'nom nombre nome titel titre datum fecha jahr année año anno preis prix precio prezzo anzahl typ tipo ort',
);
