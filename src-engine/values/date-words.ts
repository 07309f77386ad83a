/** The words that a language writes in a date, as `Intl` has them. */

import { remembering } from '../base/remember.ts';

export interface DateWords {
  months: Map<string, number>;
  /** Those of the language's own calendar, where that has other months than the Gregorian one. */
  ownMonths: Map<string, number>;
  weekdays: Set<string>;
  /** What stands between the parts: `de`, `г.`, `พ.ศ.`. */
  fillers: Set<string>;
}

/** People write these, and `Intl` does not. */
const OTHER_FILLERS: Record<string, string> = {
  en: 'st nd rd th of the',
  fr: 'er le',
  de: 'den',
  it: 'º',
  es: 'º del',
  pt: 'º',
  vi: 'ngày tháng năm',
  th: 'วันที่ ที่',
};
const OTHER_MONTHS: Record<string, [string, number][]> = { en: [['sept', 9]], es: [['sep', 9]], de: [['mrz', 3]] };
const DAY_LENGTH = 86_400_000;

/** Its numbers and its words, in lower case. The points of an abbreviation such as `มี.ค.` part nothing. */
export function tokensOf(text: string): string[] {
  return (
    text
      .toLowerCase()
      .replace(/(?<=[\u0e00-\u0e7f])\./g, '')
      .match(/\d+|[\p{L}\p{M}]+/gu) ?? []
  );
}

function partOf(format: Intl.DateTimeFormat, time: number, type: string): string[] {
  return format.formatToParts(time).flatMap((part) => (part.type === type ? tokensOf(part.value) : []));
}

const formatter = (language: string, options: Intl.DateTimeFormatOptions): Intl.DateTimeFormat =>
  new Intl.DateTimeFormat(language, { timeZone: 'UTC', calendar: 'gregory', numberingSystem: 'latn', ...options });

/** Beside a day, a month may have another ending than alone, or a prefix. */
function monthNames(language: string, calendar: string): Map<string, number> {
  const names = new Map<string, number>();
  const numbered = formatter('en', { month: 'numeric', calendar });
  const formats = (['long', 'short'] as const).flatMap((month) =>
    [undefined, 'numeric' as const].map((day) => formatter(language, { month, day, calendar })),
  );
  for (let index = 0; index < 12; index++) {
    const time = Date.UTC(2001, index, 5);
    for (const format of formats) {
      const name = partOf(format, time, 'month').at(-1) ?? '';
      const written = tokensOf(format.format(time)).find((token) => token.includes(name)) ?? name;
      if (/^\D{2,}$/.test(name))
        for (const form of [name, written]) names.set(form, Number(partOf(numbered, time, 'month')[0]));
    }
  }
  return names;
}

export const dateWordsOf = remembering((locale): DateWords => {
  const [language = ''] = locale.split('-');
  const styles = (['full', 'medium'] as const).map((dateStyle) =>
    formatter(locale, { dateStyle, calendar: undefined }),
  );
  const weekdays = (['long', 'short'] as const).flatMap((weekday) => {
    const format = formatter(locale, { weekday });
    return Array.from({ length: 7 }, (_, day) => partOf(format, day * DAY_LENGTH, 'weekday')).flat();
  });
  const fillers = styles.flatMap((format) => [
    ...['literal', 'era'].flatMap((type) => partOf(format, 0, type)),
    ...[0, 90].flatMap((day) => partOf(format, day * DAY_LENGTH, 'month').slice(0, -1)),
  ]);
  const hasOwnMonths = styles[0]?.resolvedOptions().calendar === 'persian';
  return {
    months: new Map([...(OTHER_MONTHS[language] ?? []), ...monthNames(locale, 'gregory')]),
    ownMonths: hasOwnMonths ? monthNames(locale, 'persian') : new Map<string, number>(),
    weekdays: new Set(language === 'en' ? [...weekdays, 'tues', 'thur', 'thurs'] : weekdays),
    fillers: new Set([...fillers, ...(OTHER_FILLERS[language]?.split(' ') ?? [])]),
  };
});
