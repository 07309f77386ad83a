/** The one recogniser of value types, and the vocabulary that it shares with the parsers. */

import { expect, test } from 'vitest';
import { parseDate } from '../../src-engine/values/dates.ts';
import { hasYear, IN_TEXT } from '../../src-engine/values/find-values.ts';
import { isDayText, isNumericText, isYearText, textType } from '../../src-engine/values/text-type.ts';
import { valueType } from '../../src-engine/values/value-type.ts';

test.each([
  ['£12.50', 'Price'],
  ['1 200 Kč', 'Price'],
  ['980円', 'Price'],
  ['12 May 2031 at 10:30', 'Date'],
  ['(1987)', 'Year'],
  ['ada@quay.example', 'Email'],
  ['4.5 out of 5', 'Rating'],
  ['12 knots 2031', undefined],
  ['Merewick', undefined],
])('%s is of the type %s', (text, type) => expect(valueType(text)).toBe(type));

test.each(['12 janvier 2031', '3. März 2030', '7 de octubre de 2029', '2031年5月12日', 'Mon, 3 June 2030'])(
  '%s, which a column converts to a date, is also known as one on its page',
  (text) => {
    expect(parseDate(text, 'dmy')).toMatch(/^20\d\d-\d\d-\d\d$/);
    expect(valueType(text)).toBe('Date');
  },
);

test('a text has a sort in any language', () => {
  const texts = ['', '—', '1642', '2030 – 31', '3,5', '12 kg', 'Quai no 7', 'Пристань', 'word '.repeat(20)];
  expect(texts.map(textType).join()).toBe('empty,sign,year,year,number,measure,mixed,words,prose');
});

test('by its form alone, a year is from 1800 on', () => {
  expect(['1600', '1875', '2030-31', '2130'].filter(isYearText)).toEqual(['1875', '2030-31']);
  expect(['Census of 1875', 'Hull 120315', '1600 cc'].filter(hasYear)).toEqual(['Census of 1875']);
});

test('numbers have no letters, and days have one word', () => {
  expect(['$1,200', '(3)', '3 m', '–'].filter(isNumericText)).toEqual(['$1,200', '(3)']);
  expect(['3 maja 2031', 'May 3, 31', '3 of 2031'].filter(isDayText)).toEqual(['3 maja 2031', 'May 3, 31']);
});

test('values are found within a sentence, and a price is no postcode', () => {
  const sentence = 'Built 1688, sold on 2031-05-12 for $12500 in 10115 Berlin';
  const found = Object.entries(IN_TEXT).map(([type, pattern]) => [type, sentence.match(pattern)]);
  expect(Object.fromEntries(found)).toEqual({
    postcode: ['10115'],
    year: ['1688', '2031'],
    date: ['2031-05-12'],
    price: ['12500'],
  });
});

test.each([
  ['docs.example.de', 'Website'],
  ['почта.пример.рф', 'Website'],
  ['report.final.pdf', undefined],
  ['e.g.', undefined],
  ['Reston, VA 20191', 'Address'],
  ['20 of 26346', undefined],
])('the form of %s is %s', (text, type) => expect(valueType(text)).toBe(type));
