/** Whole dates as pages write them, to ISO text. No time zone is involved at any point. */

import { getOrInsert } from '../base/collections.ts';
import { SHORT_WEEKDAYS } from './vocabulary.ts';

export type DateOrder = 'dmy' | 'mdy';

const YEAR_FIRST = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$|^(\d{4})\s?[年년]\s?(\d\d?)\s?[月월]\s?(\d\d?)\s?[日일]$/;
const YEAR_LAST = /^(\d\d?)([-/]|\. ?)(\d\d?)\2(\d{4})$/;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th|er|\.)?`;
const MONTH = String.raw`(?<month>\p{L}{3,})\.?`;
const WEEKDAY = String.raw`(?:(?:${SHORT_WEEKDAYS})[a-z]*\.?,? )?`;
const DAY_FIRST = new RegExp(String.raw`^${WEEKDAY}${DAY}[ -](?:de |of )?${MONTH},?[ -](?:de )?(?<year>\d{4})$`, 'iu');
const MONTH_FIRST = new RegExp(String.raw`^${WEEKDAY}${MONTH} ${DAY},? (?<year>\d{4})$`, 'iu');

/** Languages whose month names are known without the page saying so. No name means two months among them. */
const COMMON_LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];

const monthsByLanguage = new Map<string, Map<string, number>>();

function monthNames(language: string): Map<string, number> {
  const names = new Map<string, number>(language === 'en' ? [['sept', 9]] : []);
  for (const month of ['long', 'short'] as const) {
    const format = new Intl.DateTimeFormat(language, { day: 'numeric', month, timeZone: 'UTC', calendar: 'gregory' });
    for (let index = 0; index < 12; index++) {
      const name = format.formatToParts(Date.UTC(2001, index, 1)).find(({ type }) => type === 'month')?.value ?? '';
      names.set(name.toLowerCase().replace('.', ''), index + 1);
    }
  }
  return names;
}

function monthNumber(name: string, locale: string | undefined): number {
  for (const language of [...(locale ? [locale] : []), ...COMMON_LANGUAGES]) {
    const month = getOrInsert(monthsByLanguage, language, () => monthNames(language)).get(name.toLowerCase());
    if (month) return month;
  }
  return 0;
}

function isoDate(...parts: (string | number | undefined)[]): string | undefined {
  const [year = 0, month = 0, day = 0] = parts.map(Number);
  const real =
    year >= 1000 && month >= 1 && month <= 12 && day >= 1 && Date.UTC(year, month - 1, day) < Date.UTC(year, month);
  return real ? `${year}-${String(month).padStart(2, '0')}-${String(day).padStart(2, '0')}` : undefined;
}

export function parseDate(text: string, order: DateOrder, locale?: string): string | undefined {
  const first = YEAR_FIRST.exec(text);
  if (first) return first[1] ? isoDate(first[1], first[3], first[4]) : isoDate(first[5], first[6], first[7]);
  const last = YEAR_LAST.exec(text);
  if (last) return order === 'dmy' ? isoDate(last[4], last[3], last[1]) : isoDate(last[4], last[1], last[3]);
  const named = (DAY_FIRST.exec(text) ?? MONTH_FIRST.exec(text))?.groups;
  return named && isoDate(named.year, monthNumber(named.month ?? '', locale), named.day);
}

/** English alone decides nothing: its countries differ. Nor does a language that puts the year first. */
export function dateOrderOf(locale: string): DateOrder | undefined {
  if (locale === 'en') return undefined;
  const [first] = new Intl.DateTimeFormat(locale).formatToParts(0).filter(({ type }) => type !== 'literal');
  return first?.type === 'day' ? 'dmy' : first?.type === 'month' ? 'mdy' : undefined;
}
