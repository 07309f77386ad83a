/** A cell that holds one whole date, and more: `July 20, 1975 (age 35)`, or a date over a place. */

import { parseDate } from '../../values/dates.ts';
import { asciiDigits } from '../../values/digits.ts';
import { changesMeaning, joinNotes, splitQualifiers } from './qualifiers.ts';

export interface Dated {
  /** As written, since only its column shows the order of day and month. */
  date: string;
  note: string;
}

const [LONGEST, MOST_WORDS] = [400, 7];
const ANY_YEAR = /\b(?:1\d|2[0-6])\d\d\b|[\d元]年/;
const TIME = /^(?:at )?\d\d?:\d\d(?::\d\d(?:\.\d+)?)? ?(?:[ap]\.?m\.?)? ?(?:[A-Z]{1,4}|[-+]\d\d:?\d\d)?$/i;
const WORD_FOR_YEAR = /(?<=\d{4}) ?(?:г|года|р|року|r|roku|م)\.?(?=$|[ ,])/;
const RANGE = /^(?:[-–—/~〜]|から|まで|至|по |(?:to|until|till|or|and|bis|onwards?|bce?)\b)/i;

function readDateLine(line: string, locale: string | undefined): Dated | undefined {
  const { value, qualifiers } = splitQualifiers(line.replace(/(?<=^\d{4}-\d\d-\d\d)T/, ' ').replace(WORD_FOR_YEAR, ''));
  if (qualifiers.some(changesMeaning)) return undefined;
  const words = value.split(' ');
  for (let count = Math.min(MOST_WORDS, words.length); count > 0; count--) {
    const date = words
      .slice(0, count)
      .join(' ')
      .replace(/[,;.]$/, '');
    if (!ANY_YEAR.test(date) || !(parseDate(date, 'dmy', locale) ?? parseDate(date, 'mdy', locale))) continue;
    const rest = words.slice(count).join(' ');
    return RANGE.test(rest) || (/\d/.test(rest) && !TIME.test(rest))
      ? undefined
      : { date, note: joinNotes([rest, ...qualifiers]) };
  }
  return undefined;
}

/** Nothing where another line has a year too. */
export function readDated(written: string, locale: string | undefined): Dated | undefined {
  const text = written.length > LONGEST ? '' : asciiDigits(written);
  if (!ANY_YEAR.test(text)) return undefined;
  const lines = text.split('\n');
  const [line, ...rivals] = lines.filter((one) => ANY_YEAR.test(one));
  const dated = line !== undefined && rivals.length === 0 ? readDateLine(line, locale) : undefined;
  return dated && { ...dated, note: joinNotes(lines.map((one) => (one === line ? dated.note : one))) };
}
