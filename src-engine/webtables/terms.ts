/** Text as the terms that a search matches: without case, accents, punctuation or English endings. */

import { stemmer } from 'stemmer';
import { unique } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import { searchForm } from '../values/search-form.ts';

/** In scripts that have no spaces, each character is a term. */
const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}ー`;
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{N}\p{M}])+`, 'gu');
const PLAIN = /^[ -~\n]*$/;
const IDLE_WORDS = new Set(
  'a an and at by for from how in is many much of on or s the to was what when who with'.split(' '),
);
const IDLE_IN_LABELS = new Set('a an at of on s the'.split(' '));

const stem = remembering((word) => (/^[a-z]+$/.test(word) ? stemmer(word) : word), { most: 200_000 });

function wordsOf(text: string): string[] {
  const folded = searchForm(text);
  return folded.match(PLAIN.test(folded) ? /[a-z\d]+/g : WORD) ?? [];
}

export function termsOf(text: string): string[] {
  return wordsOf(text).map(stem);
}

/** Each once, and without words like "of" unless there are no others. */
export function tellingTerms(text: string): string[] {
  const words = wordsOf(text);
  const telling = words.filter((word) => !IDLE_WORDS.has(word));
  return unique((telling.length > 0 ? telling : words).map(stem));
}

/** Equal for `Date of birth` and `Birth dates`, but not for `Valid from` and `Valid to`, or `Rate` and `Rating`. */
export function labelKey(label: string): string {
  const words = wordsOf(label);
  const telling = words.filter((word) => !IDLE_IN_LABELS.has(word));
  const singular = (word: string): string =>
    word.replace(/(?<=[a-z]{2})ies$/, 'y').replace(/(?<=[a-z](?:ss|x|ch|sh))es$|(?<=[a-z]{2}[a-rt-z])s$/, '');
  return unique((telling.length > 0 ? telling : words).map(singular))
    .sort()
    .join(' ');
}

/** A line for each text, with a space on both sides of every term, so that a term is found by looking for it. */
export function termLines(texts: readonly string[]): string {
  return texts.map((text) => ` ${termsOf(text).join(' ')} `).join('\n');
}

/** Equal for names that differ only in case, spacing or a closing colon. */
export function attributeOf(name: string): string {
  return name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_]+/g, ' ')
    .replace(/^ | ?:? ?$/g, '');
}

/** Words that end in a sign, which their terms lack: `B+` is not `B-`, nor `C++` `C`. */
export function signedWords(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replaceAll('−', '-')
      .match(/(?<![\p{L}\d])[\p{L}\d]{1,30}[+#-]+(?![^\s,;)])/gu) ?? []
  );
}

/** A value by which two columns can be told to be about the same things. Numbers are in columns of every kind. */
export const isTelling = (value: string): boolean =>
  /\p{L}{3}/u.test(value) && !/^(?:yes|none|unknown|true|false)$/i.test(value);
