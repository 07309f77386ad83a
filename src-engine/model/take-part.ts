/** Takes a part out of a text, as a taught column says. */

import { remembering } from '../base/remember.ts';
import { IN_TEXT } from '../values/find-values.ts';
import { CURRENCY, ISO_DATE, MONEY_WORD, MONTH } from '../values/vocabulary.ts';
import type { Bound, Form, Part } from './taught.ts';

const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const NAMED_DATE = String.raw`\d\d?(?:st|nd|rd|th|\.)? \p{L}{3,}\.?,? \d{4}|${MONTH} (?:\d\d?(?:st|nd|rd|th)?,? )?\d{4}`;

const FORM_PATTERNS: Record<Form, RegExp> = {
  date: new RegExp(
    String.raw`(?<![\p{L}\d])(?:${NAMED_DATE}|${ISO_DATE}|\d\d?[./]\d\d?[./]\d{2,4}|\d{4}[年/]\d\d?[月/]\d\d?日?)`,
    'giu',
  ),
  year: IN_TEXT.year,
  postcode: IN_TEXT.postcode,
  price: new RegExp(String.raw`(?:${CURRENCY}) ?${NUMBER}|(?<![\d.,])${NUMBER} ?(?:${CURRENCY}|${MONEY_WORD})`, 'gu'),
  phone: /(?<![\d(+])[+(]{0,2}\d[\d ()./-]{6,20}\d/g,
  number: new RegExp(String.raw`(?<![\d.,])(?:(?<![\p{L}\d])[-−])?${NUMBER}`, 'gu'),
};

/** Numbers become `0`, words `a`, and all else stays. */
export const shapeOf = (text: string): string =>
  text.replace(/[\p{L}\p{M}]+/gu, 'a').replace(new RegExp(NUMBER, 'g'), '0');

const SHAPE_PARTS: Record<string, string> = {
  0: String.raw`${NUMBER}(?!\d)`,
  a: String.raw`[\p{L}\p{M}]+(?![\p{L}\p{M}])`,
};

const patternOf = remembering((shape): RegExp => {
  const parts = [...shape].map((sign) => SHAPE_PARTS[sign] ?? `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  return new RegExp(String.raw`${shape.startsWith('a') ? '(?<![\\p{L}\\p{M}])' : '(?<!\\d)'}${parts.join('')}`, 'gu');
});

export function matchesOf(text: string, part: { form: Form } | { shape: string }): RegExpExecArray[] {
  return [...text.matchAll('form' in part ? FORM_PATTERNS[part.form] : patternOf(part.shape))];
}

/** Where a text stands in another, without overlapping itself. */
export function placesOf(text: string, sought: string): number[] {
  const places: number[] = [];
  for (let at = text.indexOf(sought); at >= 0; at = text.indexOf(sought, at + sought.length)) places.push(at);
  return places;
}

const placeOf = (text: string, bound: Bound): number | undefined => placesOf(text, bound.text).at(bound.nth);

/** Nothing where the text has no such part. */
export function takePart(text: string, part: Part | undefined): string | undefined {
  if (!part) return text;
  if ('form' in part || 'shape' in part) return matchesOf(text, part).at(part.nth)?.[0];
  const { after, before } = part;
  const start = after && placeOf(text, after);
  if (after && start === undefined && !after.optional) return undefined;
  const rest = after && start !== undefined ? text.slice(start + after.text.length) : text;
  const end = before && placeOf(rest, before);
  if (before && end === undefined && !before.optional) return undefined;
  return rest.slice(0, end).trim() || undefined;
}
