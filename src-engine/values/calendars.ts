/** Years that are not counted as the Gregorian calendar counts them. */

import { remembering } from '../base/remember.ts';

export type Day = [year: number, month: number, day: number];

const BUDDHIST_OFFSET = 543;
/** Taiwan's first year is 1912. */
const REPUBLIC_OFFSET = 1911;
/** A year in one of these spans is no Gregorian one on a page whose language has that calendar. */
const [BUDDHIST_YEARS, HIJRI_YEARS] = [
  [2300, 2800],
  [1250, 1500],
] as const;
/** Nobody's date is between these Gregorian years. 9999 stands for "never". */
const FAR_FUTURE = [2300, 9998] as const;
const FIRST_JAPANESE_ERA = 1869;
const DAY_LENGTH = 86_400_000;

const isIn = (year: number, [from, to]: readonly [number, number]): boolean => from <= year && year <= to;

const calendarOf = remembering((locale): string => {
  const { calendar } = new Intl.DateTimeFormat(locale).resolvedOptions();
  return /^(ar|ur)\b/.test(locale) ? 'islamic' : calendar;
});

let eras: Map<string, number> | undefined;

/** What to add to a year of each era, by the era's name and its initial. */
function eraOffsets(): Map<string, number> {
  const offsets = new Map([...['民國', '民国'].map((name): [string, number] => [name, REPUBLIC_OFFSET])]);
  const format = new Intl.DateTimeFormat('ja-u-ca-japanese', { era: 'long', year: 'numeric', timeZone: 'UTC' });
  const initials = new Intl.DateTimeFormat('en-u-ca-japanese', { era: 'narrow', year: 'numeric', timeZone: 'UTC' });
  for (let year = FIRST_JAPANESE_ERA; year < 2100; year += 5)
    for (const parts of [format, initials].map((one) => one.formatToParts(Date.UTC(year, 11, 31)))) {
      const [era = '', own] = ['era', 'year'].map((type) => parts.find((part) => part.type === type)?.value);
      offsets.set(era, year - (Number(own) || 1));
    }
  return offsets;
}

/** `令和6` is 2024. `元` is an era's first year. */
export function yearOfEra(era: string, year: string): number | undefined {
  const offset = (eras ??= eraOffsets()).get(era);
  return offset === undefined ? undefined : offset + (year === '元' ? 1 : Number(year));
}

let persian: Intl.DateTimeFormat | undefined;

/** The year starts near 21 March, with six months of 31 days. The days around that guess are tried. */
function fromPersian([year, month, day]: Day): Day | undefined {
  persian ??= new Intl.DateTimeFormat('en-US-u-ca-persian', { timeZone: 'UTC' });
  const guess = Date.UTC(year + 621, 2, 20 + 30 * (month - 1) + Math.min(6, month - 1) + day);
  const found = [0, -1, 1, -2, 2]
    .map((off) => new Date(guess + off * DAY_LENGTH))
    .find((date) => persian?.format(date).match(/\d+/g)?.join() === `${month},${day},${year}`);
  return found && [found.getUTCFullYear(), found.getUTCMonth() + 1, found.getUTCDate()];
}

/** Nothing where the calendar is in doubt. The Islamic ones differ by a day from country to country. */
export function toGregorian(written: Day, locale: string | undefined): Day | undefined {
  const [year, month, day] = written;
  if (!isIn(year, HIJRI_YEARS) && !isIn(year, FAR_FUTURE)) return written;
  const calendar = locale && calendarOf(locale);
  if (calendar === 'buddhist' && isIn(year, BUDDHIST_YEARS)) return [year - BUDDHIST_OFFSET, month, day];
  if (isIn(year, FAR_FUTURE) || calendar === 'islamic') return undefined;
  return calendar === 'persian' ? fromPersian(written) : written;
}
