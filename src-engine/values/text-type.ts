/** What sort of text a value is, whatever its topic or language. The trained classifiers of tables take these as inputs. */

import { ANY_YEAR, SEASON, YEAR } from './vocabulary.ts';

export type TextType = 'empty' | 'sign' | 'year' | 'number' | 'measure' | 'mixed' | 'words' | 'prose';

/** Longer than a name or a label. */
const PROSE_LENGTH = 80;
const YEARS = new RegExp(String.raw`^${ANY_YEAR}(?: ?[-–/] ?\d{2,4})?$`);
const YEAR_OR_SEASON = new RegExp(`^${YEAR}${SEASON}$`);
const DAY = /^(?:\d\d?\W{1,2}\p{L}{3,10}|\p{L}{3,10}\W{1,2}\d\d?)\W{1,2}(?:\d\d){1,2}$/u;

/** Digits, with any signs and no letters. */
export const isNumericText = (text: string): boolean => /^[^\p{L}\d]*\d\P{L}*$/u.test(text);

export const isYearText = (text: string): boolean => YEAR_OR_SEASON.test(text);

/** A date with its month as a word, in any language. */
export const isDayText = (text: string): boolean => DAY.test(text);

export const isImageFile = (text: string): boolean => /\.(?:gif|png|jpe?g|svg|webp|ico|bmp)$/i.test(text);

export function textType(text: string): TextType {
  if (text === '') return 'empty';
  if (text.length > PROSE_LENGTH) return 'prose';
  const [digits, letters] = [text.match(/\d/g)?.length ?? 0, text.match(/\p{L}/gu)?.length ?? 0];
  if (digits === 0) return letters === 0 ? 'sign' : 'words';
  if (letters === 0) return YEARS.test(text) ? 'year' : 'number';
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
