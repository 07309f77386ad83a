/** Finds an example in a text, however a person has typed its case, spaces and signs. */

import { decodeHTMLStrict } from 'entities/decode';
import { remembering } from '../base/remember.ts';
import { collapseSpace } from '../html/white-space.ts';
import { searchForm } from '../values/search-form.ts';

export type Span = [from: number, to: number];

const MOST_SPANS = 4;

export const tidy = (typed: string): string => collapseSpace(decodeHTMLStrict(typed)).trim();

const foldSign = remembering((sign): string => searchForm(sign).replace(/[^\p{L}\p{N}]/gu, ''));

/** Its letters and digits. */
export const folded = (text: string): string => searchForm(text).replace(/[^\p{L}\p{N}]+/gu, '');

/** The signs that change a number: `4.5` is not `45`, nor `-3` `3`. */
const numberSigns = (text: string): string =>
  text
    .replace('−', '-')
    .match(/^-(?=\D?\d)|(?<=\d)[.,](?=\d\d?(?!\d))/g)
    ?.join('') ?? '';

const PLAIN_NUMBER = /^(?:0|[1-9]\d{0,8})(?:\.\d\d?)?$/;

/** `9` is `9.0`. An example of nothing but signs must be typed as it is. */
export function isSame(text: string, example: string): boolean {
  if (text === example || (PLAIN_NUMBER.test(text) && PLAIN_NUMBER.test(example) && Number(text) === Number(example)))
    return true;
  const key = folded(example);
  return (
    key !== '' &&
    text.length < 2 * example.length + 20 &&
    folded(text) === key &&
    numberSigns(text) === numberSigns(example)
  );
}

const SPACED = /(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Hangul}])\p{L}/u;

/** It does not end in the middle of a word or a number. */
function isEdge(text: string, at: number): boolean {
  const [before = '', after = ''] = [text[at - 1], text[at]];
  if (/^\d[.,]\d/.test(text.slice(Math.max(0, at - 1), at + 2)) && /\d/.test(before)) return false;
  return (
    !(/\d/.test(before) && /\d/.test(after)) &&
    !(SPACED.test(before) && SPACED.test(after) && after === after.toLowerCase())
  );
}

function literalSpans(text: string, example: string): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(example); at >= 0; at = text.indexOf(example, at + 1))
    spans.push([at, at + example.length]);
  return spans;
}

function foldedSpans(text: string, example: string): Span[] {
  const [key, places] = [folded(example), [] as number[]];
  if (key === '' || !folded(text).includes(key)) return [];
  let letters = '';
  for (let at = 0; at < text.length; at++) {
    letters += foldSign(text.charAt(at));
    while (places.length < letters.length) places.push(at);
  }
  const [opening, closing] = [/^[^\p{L}\p{N}]*/u, /[^\p{L}\p{N}]*$/u].map(
    (signs) => signs.exec(example)?.[0] ?? '',
  ) as [string, string];
  return literalSpans(letters, key).map(([start, end]) => {
    let [from, to] = [places[start] as number, (places[end - 1] as number) + 1];
    while (from > 0 && text.charAt(from - 1) !== ' ' && opening.includes(text.charAt(from - 1))) from--;
    while (to < text.length && text.charAt(to) !== ' ' && closing.includes(text.charAt(to))) to++;
    return [from, to];
  });
}

export function spansOf(text: string, example: string): Span[] {
  if (PLAIN_NUMBER.test(text) && isSame(text, example)) return [[0, text.length]];
  const fits = ([from, to]: Span): boolean =>
    isEdge(text, from) && isEdge(text, to) && isSame(text.slice(from, to), example);
  const literal = literalSpans(text, example).filter(fits);
  return (literal.length > 0 ? literal : foldedSpans(text, example).filter(fits)).slice(0, MOST_SPANS);
}
