/** Text as a search compares it: without case, accents or width, and with the digits of any script as ASCII. */

import { asciiDigits } from './digits.ts';

/** Letters that Unicode does not take apart, as people type them who lack the key. */
const LETTERS: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ħ: 'h',
  ı: 'i',
  ŧ: 't',
  ς: 'σ',
};
const SPECIAL_LETTER = new RegExp(`[${Object.keys(LETTERS).join('')}]`, 'g');
/** Accents, and the vowel signs that Hebrew and Arabic mostly leave out. */
// eslint-disable-next-line no-misleading-character-class
const OPTIONAL_MARK = /[\u0300-\u036f\u05b0-\u05bd\u0640\u064b-\u0655]/g;

export function searchForm(text: string): string {
  if (!/[^ -~\n]/.test(text)) return text.toLowerCase();
  return asciiDigits(text)
    .normalize('NFKD')
    .toLowerCase()
    .replace(OPTIONAL_MARK, '')
    .replace(SPECIAL_LETTER, (letter) => LETTERS[letter] ?? letter)
    .normalize('NFC');
}
