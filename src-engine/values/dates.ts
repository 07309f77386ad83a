/** Whole dates as pages write them, to ISO text. No time zone is involved at any point. */

import { remembering } from '../base/remember.ts';
import { toGregorian, yearOfEra, type Day } from './calendars.ts';
import { dateWordsOf, tokensOf } from './date-words.ts';
import { asciiDigits } from './digits.ts';

export type DateOrder = 'dmy' | 'mdy';

const LONGEST = 56;
/** Every date has two numbers, unless it has signs of another script. */
const MAY_BE_DATE = /\d\D+\d|[\u0660-\uffff]/;
const YEAR_FIRST = /^(\d{4})([-/]|\. ?)(\d\d?)\2(\d\d?)\.?$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4})\.?$/;
const EAST_ASIAN =
  /^(?:(\d{4})|(?:中[華华])?(\p{sc=Han}{2}) ?(\d{1,3}|元)) ?[年년] ?(\d\d?) ?[月월] ?(\d\d?) ?[日일](?: ?\(?(?:[月火水木金土日](?:曜日?)?|(?:星期|周).|[월화수목금토일](?:요일)?)\)?)?$/u;
/** `R6.3.14`. Codes look like that too, so it is a date on Japanese pages only. */
const ERA_INITIAL = /^([A-Z])(\d\d?)([./])(\d\d?)\3(\d\d?)$/;
const IN_WORDS = /^[\p{L}\d][\p{L}\p{M}\d .,،'’/-]*(?<![ ,/-])$/u;
/** The orders in which languages write a day, a named month and a year. */
const ORDER_OF_PARTS = /^(?:dmy|mdy|ymd)$/;

/** Languages whose month names are known without the page saying so, by their script. No name means two months among them. */
const COMMON_LANGUAGES: [RegExp, string[]][] = [
  [/[a-z]/i, ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl']],
  [/\p{sc=Cyrillic}/u, ['ru', 'uk']],
  [/\p{sc=Greek}/u, ['el']],
  [/\p{sc=Thai}/u, ['th']],
  [/\p{sc=Arabic}/u, ['ar', 'fa']],
  [/\p{sc=Hebrew}/u, ['he']],
  [/\p{sc=Devanagari}/u, ['hi']],
];

function isoDate(parts: (string | number | undefined)[], locale: string | undefined): string | undefined {
  const [year = 0, month = 0, day = 0] = toGregorian(parts.map(Number) as Day, locale) ?? [];
  const real =
    year >= 1000 && month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month);
  return real ? `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}` : undefined;
}

/** Every word must be one that the language has in its dates. */
function readWords(tokens: readonly string[], language: string): string | undefined {
  const { months, ownMonths, weekdays, fillers } = dateWordsOf(language);
  const monthAt = tokens.findLastIndex((token) => months.has(token) || ownMonths.has(token));
  const parts = tokens.filter(
    (token, at) => at === monthAt || /^\d/.test(token) || !(fillers.has(token) || weekdays.has(token)),
  );
  const name = tokens[monthAt] ?? '';
  const roles = parts.map((part) =>
    part === name ? 'm' : /^\d{4}$/.test(part) ? 'y' : /^\d\d?$/.test(part) ? 'd' : '?',
  );
  // Vietnamese numbers its months, after the word for one.
  if (roles.join('') === 'ddy' && tokens.includes('tháng')) return isoDate(parts.toReversed(), language);
  if (!ORDER_OF_PARTS.test(roles.join(''))) return undefined;
  // `readDated` takes a date that has words after it, such as `г.`, and leaves the page's text beside it.
  if (roles.at(-1) === 'y' && tokens.at(-1) !== parts.at(-1)) return undefined;
  const [year, day] = [parts[roles.indexOf('y')], parts[roles.indexOf('d')]];
  // The months of one calendar and the years of another make no date.
  if (ownMonths.size > 0 && ownMonths.has(name) !== Number(year) < 1700) return undefined;
  return isoDate([year, ownMonths.get(name) ?? months.get(name), day], language);
}

function parseInWords(text: string, locale: string | undefined): string | undefined {
  if (!/(?<!\d)\d{4}(?!\d)/.test(text) || !/(?<!\d)\d\d?(?!\d)/.test(text) || !IN_WORDS.test(text)) return undefined;
  const [tokens, common] = [tokensOf(text), COMMON_LANGUAGES.find(([script]) => script.test(text))?.[1] ?? []];
  for (const language of /\p{L}/u.test(text) ? [...(locale ? [locale] : []), ...common] : []) {
    const date = readWords(tokens, language);
    if (date) return date;
  }
  return undefined;
}

function readDate(written: string, order: DateOrder, locale: string | undefined): string | undefined {
  const text = asciiDigits(written);
  const first = YEAR_FIRST.exec(text);
  if (first) return isoDate([first[1], first[3], first[4]], locale);
  const last = YEAR_LAST.exec(text);
  if (last) return isoDate(order === 'dmy' ? [last[4], last[3], last[1]] : [last[4], last[1], last[3]], locale);
  const [signed, year, era = '', ofEra = '', ...rest] = EAST_ASIAN.exec(text) ?? [];
  if (signed) return isoDate([year ?? yearOfEra(era, ofEra), ...rest], locale);
  const initial = locale?.startsWith('ja') ? ERA_INITIAL.exec(text) : null;
  if (initial) return isoDate([yearOfEra(initial[1] ?? '', initial[2] ?? ''), initial[4], initial[5]], locale);
  return parseInWords(text, locale);
}

/** A date is read in both orders to type its column, and again to be written. Many come more than once. */
const readers = remembering((locale) => ({
  dmy: remembering((text) => readDate(text, 'dmy', locale || undefined)),
  mdy: remembering((text) => readDate(text, 'mdy', locale || undefined)),
}));

export function parseDate(written: string, order: DateOrder, locale = ''): string | undefined {
  return written.length > LONGEST || !MAY_BE_DATE.test(written) ? undefined : readers(locale)[order](written);
}

/** English alone decides nothing: its countries differ. Nor does a language that puts the year first. */
export function dateOrderOf(locale: string): DateOrder | undefined {
  if (locale === 'en') return undefined;
  const [first] = new Intl.DateTimeFormat(locale).formatToParts(0).filter(({ type }) => type !== 'literal');
  return first?.type === 'day' ? 'dmy' : first?.type === 'month' ? 'mdy' : undefined;
}
