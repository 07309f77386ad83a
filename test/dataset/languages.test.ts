/** Numbers, dates and searches in other languages and scripts. */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { amountOf, readQuantity } from '../../src-engine/dataset/quantities/read-quantity.ts';
import { parseDate } from '../../src-engine/values/dates.ts';
import { decimalMarkOf, parseNumber } from '../../src-engine/values/numbers.ts';
import { column, commandsOf, datasetsOf, engine, folder, fresh, projectOf, table } from '../harness.ts';

const pageOf = (language, values) =>
  `<html lang="${language}">${table(
    '#Item | #X',
    values.map((value, at) => `item ${'abcdefgh'[at]} | ${value}`),
  )}</html>`;

describe('a date', () => {
  test.each([
    ['２０２４年３月１４日（木）', undefined],
    ['令和6年3月14日', undefined],
    ['R6.3.14', 'ja'],
    ['民國113年3月14日', 'zh-TW'],
    ['2024. 3. 14.', 'ko'],
    ['14/03/2567', 'th'],
    ['14/03/2024', 'th'],
    ['14 มี.ค. 2567', undefined],
    ['๑๔ มีนาคม พ.ศ. ๒๕๖๗', 'th'],
    ['١٤ مارس ٢٠٢٤', 'ar'],
    ['۱۴۰۲/۱۲/۲۴', 'fa'],
    ['۲۴ اسفند ۱۴۰۲', 'fa'],
    ['14 марта 2024', undefined],
    ['14 март 2024', 'ru'],
    ['ngày 14 tháng 3 năm 2024', 'vi'],
    ['Donnerstag, den 14. März 2024', undefined],
    ['Thursday 14th of March, 2024', undefined],
  ])('%s is 14 March 2024', (text, locale) => expect(parseDate(text, 'dmy', locale)).toBe('2024-03-14'));

  test('may be in the first year of an era', () => expect(parseDate('平成元年5月2日', 'dmy')).toBe('1989-05-02'));

  test.each([
    ['14/03/2567', undefined],
    ['1445/09/04', 'ar'],
    ['R6.3.14', 'en'],
    ['14-15 March 2024', 'en'],
    ['Top 5 March 2024', 'en'],
    ['14 March 2024 -', 'en'],
    ['March 2024', 'en'],
    ['昨年6年3月14日', 'ja'],
  ])('%s is none', (text, locale) => expect(parseDate(text, 'dmy', locale)).toBeUndefined());

  test('is read back as any language writes it', () => {
    const languages =
      'ar bn ca cs da de el en es fa fi fr he hi hu id it ja ko lt nb nl pl pt ro sk sv ta th tr vi zh'.split(' ');
    const days = fc.integer({ min: 0, max: 30_000 }).map((day) => new Date(day * 86_400_000));
    const readsBack = (date, language, dateStyle) => {
      const text = new Intl.DateTimeFormat(language, { dateStyle, timeZone: 'UTC' }).format(date);
      expect(parseDate(text, 'dmy', language), text).toBe(date.toISOString().slice(0, 10));
    };
    fc.assert(fc.property(days, fc.constantFrom(...languages), fc.constant('long'), readsBack), {
      seed: 3,
      numRuns: 600,
    });
  });
});

test('a number is read back in the digits of any script', () => {
  const readsBack = (cents, numberingSystem) => {
    const text = new Intl.NumberFormat('en', { numberingSystem }).format(cents / 100).replace(/\p{Cf}/gu, '');
    expect(parseNumber(text, 'point')?.value, text).toBe(cents / 100);
  };
  const scripts = fc.constantFrom(
    'arab',
    'arabext',
    'beng',
    'deva',
    'fullwide',
    'khmr',
    'mathmono',
    'mymr',
    'thai',
    'tibt',
  );
  fc.assert(fc.property(fc.integer({ min: -1e9, max: 1e9 }), scripts, readsBack), { seed: 5, numRuns: 300 });
});

describe('a quantity', () => {
  const read = (text, locale) => {
    const quantity = readQuantity(text, locale);
    return quantity && [amountOf(quantity, decimalMarkOf(locale), quantity.unit.size), quantity.unit.name];
  };

  test.each([
    ['3,480万円', 'ja', 34_800_000, '円'],
    ['1億2,000万円', 'ja', 120_000_000, '円'],
    ['1億2千5百万', 'ja', 125_000_000, ''],
    ['1234億5678万9012円', 'ja', 123_456_789_012, '円'],
    ['1.2亿', 'zh', 120_000_000, ''],
    ['￥３.５万', 'zh', 35_000, '￥'],
    ['1억 2,000만 원', 'ko', 120_000_000, '원'],
    ['85.5㎡', 'ja', 85.5, 'sq m'],
    ['120席', 'ja', 120, '席'],
    ['2,5 млн руб.', 'ru', 2_500_000, 'руб.'],
    ['3 тыс.', 'en', 3000, ''],
    ['1,2 mil millones', 'es', 1_200_000_000, ''],
    ['4 milhões', 'pt', 4_000_000, ''],
    ['2 juta', 'id', 2_000_000, ''],
    ['5 mi', 'pt', 5, 'mi'],
    ['٢٥٪', 'en', 25, '%'],
  ])('%s', (text, locale, ...expected) => expect(read(text, locale)).toEqual(expected));

  test.each(['3万円~5万円', '3万円～', '100万以上', '3日前', '1万5', '5万2億', '3 дня назад'])('%s is none', (text) =>
    expect(read(text, 'ja')).toBeUndefined(),
  );
});

describe('a mark that fits two readings', () => {
  async function read(language, values, options = {}) {
    const pages = [pageOf(language, values)];
    const { warnings } = await engine.run('extract', { sources: [folder(pages)], ...options });
    const datasets = await datasetsOf(pages, options);
    return { own: column(datasets, 'X'), beside: column(datasets, 'X (number)'), warnings };
  }
  const LATITUDES = ['50.121', '48.137', '53.551'];

  test.each([
    ['de', ['50.121', '8.682', '940'], [50_121, 8682, 940]],
    ['de', ['50.121', '248.137', '53.551'], [50_121, 248_137, 53_551]],
    ['de', ['1.200', '12.500', '3.450'], [1200, 12_500, 3450]],
    ['en', LATITUDES, [50.121, 48.137, 53.551]],
    ['', ['1,200', '850', '3,417'], [1200, 850, 3417]],
  ])('is settled where the values bear it out: %s %j', async (language, values, own) => {
    expect(await read(language, values)).toEqual({ own, beside: undefined, warnings: [] });
  });

  test.each([
    ['de', LATITUDES, /decimal comma, but all its values have three digits after the point.*--decimal/],
    ['en', ['1.200', '850', '3.417'], /decimal point, but it stands among whole numbers.*--decimal/],
  ])('stays text where they speak against the language: %s %j', async (language, own, cause) => {
    expect(await read(language, own)).toEqual({ own, beside: undefined, warnings: [expect.stringMatching(cause)] });
  });

  test('is read as a person says', async () => {
    expect((await read('de', LATITUDES, { decimal: 'point' })).own).toEqual([50.121, 48.137, 53.551]);
  });

  test('keeps its spelling beside a guess', async () => {
    const own = ['1,200', '3,417', '5,600'];
    expect(await read('', own)).toEqual({
      own,
      beside: [1200, 3417, 5600],
      warnings: [expect.stringContaining('nothing on the pages decides')],
    });
    expect(await read('', own, { plain: true })).toEqual({
      own,
      beside: undefined,
      warnings: [expect.stringContaining('stays text')],
    });
  });
});

test.each(['windows-1252', 'shift_jis', 'gb2312'])(
  'UTF-8 that still declares %s gives the right text',
  async (charset) => {
    const names = ['Skarvøy', '東京都', 'Лейка'];
    expect(column(await datasetsOf([`<meta charset=${charset}>${pageOf('en', names)}`]), 'X')).toEqual(names);
  },
);

describe('a search', () => {
  const NAMES = ['Skarvøy', 'Łódź Straße', '東京都立図書館', 'ｶﾞｰﾃﾞﾝ ＡＢ１２', 'Æbeltoft'];

  test.each([
    ['skarvoy', 0],
    ['lodz strasse', 1],
    ['図書', 2],
    ['ガーデン', 3],
    ['ab12', 3],
    ['aebeltoft', 4],
  ])('for %s finds its row, in the grid and in the library', async (search, row) => {
    const { project, grid } = commandsOf(await projectOf([pageOf('en', NAMES)]));
    expect(column(await grid({ filters: [], search }), 'X')).toEqual([NAMES[row]]);
    const library = fresh('library.sqlite');
    await engine.run('libraryAdd', { library, projects: [project] });
    const { tables } = await engine.run('search', { library, words: search });
    expect(JSON.stringify(tables[0].preview)).toContain(NAMES[row]);
  });
});
