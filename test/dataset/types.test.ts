import { describe, expect, test } from 'vitest';
import { column, datasetsOf, engine, folder, table } from '../harness.ts';

/** A page with these columns of values, each under a header. */
function pageOf(columns, lang) {
  const names = Object.keys(columns);
  const rows = columns[names[0]].map((_, at) => [`item ${at}`, ...names.map((name) => columns[name][at])].join('|'));
  return `<html lang="${lang ?? ''}">${table(['Item', ...names].map((name) => `#${name}`).join('|'), rows)}`;
}

const typed = async (values, lang, options) => column(await datasetsOf([pageOf({ X: values }, lang)], options), 'X');

describe('a column becomes numbers', () => {
  test.each([
    [
      ['7', '-12', '−3', '0'],
      [7, -12, -3, 0],
    ],
    [
      ['1,234,567', '12'],
      [1234567, 12],
    ],
    [
      ['1,204.25', '.5', '3'],
      [1204.25, 0.5, 3],
    ],
    [
      ['1.204,25', '7,5'],
      [1204.25, 7.5],
    ],
    [
      ['1&nbsp;204,25', '12 000'],
      [1204.25, 12000],
    ],
    [
      ["1'204.50", '12'],
      [1204.5, 12],
    ],
    [
      ['12,34,567', '900'],
      [1234567, 900],
    ],
    [
      ['0,125', '0,500'],
      [0.125, 0.5],
    ],
    [
      ['+3', '-2'],
      [3, -2],
    ],
    [
      ['4.5', '4.50', '12.1'],
      [4.5, 4.5, 12.1],
    ],
    [
      ['5', ''],
      [5, null],
    ],
  ])('%j', async (values, expected) => expect(await typed(values)).toEqual(expected));
});

describe('a column stays text', () => {
  test.each([
    [['0042', '1180']],
    [['481516234200000017', '4']],
    [['12E3', '1']],
    [['7', 'N/A']],
    [['1,3', '2,4,6']],
    [['1,5', '1.5']],
    [['+44', '+1']],
    [['1.2', '1.9', '1.10']],
    [['192.168.100.200', '10.100.100.100']],
    [['555 123 456', '555 987 654']],
    [['12%', '7%']],
    [['31/02/2031', '13/01/2031']],
    [['03/04/31', '13/04/31']],
    [['May 2031', 'June 2031']],
    [['13/01/2031', '01/13/2031']],
  ])('%j', async (values) => expect(await typed(values)).toEqual(values));
});

test('dates in any spelling become ISO dates', async () => {
  const spellings = [
    '2031-03-14',
    '2031/3/14',
    '14 March 2031',
    'March 14, 2031',
    '14th MAR. 2031',
    'Fri, 14 Mar 2031',
    '14-Mar-2031',
    '14. März 2031',
    '14 de marzo de 2031',
    '14.03.2031',
    '2031年3月14日',
  ];
  expect(new Set(await typed(spellings))).toEqual(new Set(['2031-03-14']));
  expect(await typed(['14 marca 2031', '2 maja 2031'], 'pl')).toEqual(['2031-03-14', '2031-05-02']);
});

describe('a column that fits two readings', () => {
  const DATES = ['03/04/2031', '05/06/2031'];

  test("follows the site's other columns before the page's language", async () => {
    const datasets = await datasetsOf([
      pageOf({ X: ['1,200', '3,400'], Y: ['1.007,5', '1'], D: DATES, E: ['25/12/2031', '01/01/2031'] }, 'en-US'),
    ]);
    expect([column(datasets, 'X'), column(datasets, 'D')]).toEqual([
      [1.2, 3.4],
      ['2031-04-03', '2031-06-05'],
    ]);
  });

  test("follows the page's language", async () => {
    expect(await typed(['1.200', '3.400'], 'de')).toEqual([1200, 3400]);
    expect(await typed(['1.200', '3.400'], 'en')).toEqual([1.2, 3.4]);
    expect(await typed(DATES, 'en-US')).toEqual(['2031-03-04', '2031-05-06']);
    expect(await typed(DATES, 'en_GB')).toEqual(['2031-04-03', '2031-06-05']);
  });

  test('stays text, with a warning, where what may be a list disagrees with the language, or languages disagree', async () => {
    const lists = [pageOf({ X: ['51.500', '48.850'], Y: ['1,2', '10,12'] }, 'en')];
    expect(column(await datasetsOf(lists), 'X')).toEqual(['51.500', '48.850']);
    expect((await engine.run('extract', { sources: [folder(lists)] })).warnings).toEqual([
      expect.stringMatching(/"X".*stays text/),
      expect.stringMatching(/"Y \(number\)".*lists/),
    ]);
    const mixed = await datasetsOf([
      pageOf({ X: ['1.200'], D: [DATES[0]] }, 'de'),
      pageOf({ X: ['1.250'], D: [DATES[1]] }, 'en-US'),
    ]);
    expect([column(mixed, 'X'), column(mixed, 'D')]).toEqual([['1.200', '1.250'], DATES]);
  });

  test('follows the user before either', async () => {
    expect(await typed(['1,200', '3,400'], 'en', { decimal: 'comma' })).toEqual([1.2, 3.4]);
    expect(await typed(DATES, 'en-US', { dateOrder: 'dmy' })).toEqual(['2031-04-03', '2031-06-05']);
  });

  test('is warned of when nothing decides, and a date then stays text', async () => {
    expect(await typed(DATES, 'en')).toEqual(DATES);
    const { warnings } = await engine.run('extract', {
      sources: [folder([pageOf({ X: ['1,200', '3,400'], D: DATES })])],
    });
    expect(warnings).toEqual([
      expect.stringMatching(/"1,200" is read as 1200.*--decimal comma/),
      expect.stringMatching(/"03\/04\/2031".*stays text.*--date-order/),
    ]);
  });
});
