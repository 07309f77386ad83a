/** Numbers and dates that stand beside text. */

import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { amountOf, readQuantity } from '../../src-engine/dataset/quantities/read-quantity.ts';
import {
  column,
  commandsOf,
  datasetsOf,
  engine,
  exported,
  folder,
  fresh,
  projectOf,
  query,
  table,
} from '../harness.ts';

const pagesOf = (values, label = 'Size', head = '<html lang="en">') =>
  values.map((value, at) => head + table(`#Holding | Croft ${at}`, `#${label} | ${value.replaceAll('\n', '<br>')}`));
/** The columns that are put beside the one with these values. */
async function beside(values, { label = 'Size', head, ...options } = {}) {
  const [rows] = Object.values(await datasetsOf(pagesOf(values, label, head), options));
  expect(rows.map((row) => row[label])).toEqual(values);
  const names = Object.keys(rows[0]).filter((name) => name.startsWith(`${label} (`));
  return Object.fromEntries(names.map((name) => [name.slice(label.length + 2, -1), rows.map((row) => row[name])]));
}

describe('a column of quantities', () => {
  test.each([
    ['currencies', ['$1,250.50', '$ 19', '-$4'], { $: [1250.5, 19, -4] }],
    ['a currency by sign or by code', ['€5', '7 EUR', 'EUR 9.5'], { '€': [5, 7, 9.5] }],
    ['percentages', ['17.4%', '3 %', '−0.5 percent'], { '%': [17.4, 3, -0.5] }],
    [
      'scale words',
      ['$658 million', '$4.107 billion', '$1.64 trillion', '$3.2m', '$90k'],
      { $: [658e6, 4107e6, 164e10, 32e5, 9e4] },
    ],
    ['a scale word before a unit', ['873.3 million kWh', '12 kWh', '2 MWh'], { kWh: [8733e5, 12, 2000] }],
    ['storage', ['32 MB', '35.70MB', '2 GB'], { MB: [32, 35.7, 2048] }],
    ['mass, in any case', ['6.70 oz', '8 Ounces', '1.5 LBS.'], { oz: [6.7, 8, 24] }],
    ['two units in one value', ['6 ft 5 in', `5'11"`, '254 cm'], { in: [77, 71, 100] }],
    ['durations', ['1 hr. 59 min.', '2h 05min', '90 minutes'], { minutes: [119, 125, 90] }],
    [
      'a unit that is not known',
      ['8.4 birth(s)/1,000 people', '12 births/1,000 people'],
      { 'births/1,000 people': [8.4, 12] },
    ],
    ['losses in brackets', ['$1,200.00', '($300.25)', '$(40)'], { $: [1200, -300.25, -40] }],
    ['plain numbers among blanks', ['12', 'N/A', '–', 'n/a', '7'], { number: [12, null, null, null, 7] }],
    [
      'qualifiers',
      ['42,972,878 (July 2020 est.)', '77,000'],
      { number: [42972878, 77000], note: ['July 2020 est.', null] },
    ],
    [
      'a remark on a line of its own',
      ['$9.06\n(Save 35%)', '$7\nMembers only'],
      { $: [9.06, 7], note: ['Save 35%', 'Members only'] },
    ],
    [
      'dates with an age',
      ['July 20, 1975 (age 35)', '3 May 1990'],
      { date: ['1975-07-20', '1990-05-03'], note: ['age 35', null] },
    ],
    [
      'dates among other lines',
      ['Ada Voe\n1 June 1901\nSkarvoy', '2031-03-04 10:22'],
      { date: ['1901-06-01', '2031-03-04'], note: ['Ada Voe; Skarvoy', '10:22'] },
    ],
  ])('%s', async (_, values, expected) => {
    expect(await beside(values)).toEqual(expected);
  });

  test('a range, a bound, another currency or any other doubt stays empty', async () => {
    const doubtful = [
      '$39–50 million',
      '$5 to $7',
      '$50+',
      'under $20',
      'about $8',
      '£12',
      'US$4',
      '$2 bil',
      '$50\n$40',
      '$12 (thousands)',
      '$21\nor less',
      '$3 or more',
      '$3 million (loss)',
      '$400 (000s)',
      '$8 (AUD)',
      '$20 (up to)',
      '$5 (or $6)',
    ];
    const sure = Array.from({ length: 30 }, (_, at) => `$${at + 1}`);
    expect((await beside([...doubtful, ...sure])).$).toEqual([
      ...doubtful.map(() => null),
      ...sure.map((_, at) => at + 1),
    ]);
  });

  test.each([
    ['ranges', ['6.2 mm to 18.6 mm', '5 mm - 25 mm', '4000 x 3000']],
    ['codes', ['0042', '1234', '5678', '9012']],
    ['addresses', ['12 Mill Lane', '3 Quay Road', '7 Mill Lane']],
    ['counts in brackets', ['(204)', '(71)', '(18)']],
    ['fractions', ['1/1500 second', '1/1500 second', '3/1500 second']],
    ['ranks', ['3rd place', '23rd place', '33rd place']],
    ['spans of dates', ['1 May 1990 – 3 June 1991', '4 May 1990 to date']],
    ['mostly words', ['5 kg', 'heavy', 'light', '7 kg', 'varies']],
  ])('is not made of %s', async (_, values) => {
    expect(await beside(values)).toEqual({});
  });

  test.each([
    ['a year in brackets', ['1990', '(2001)', '2003', '2004'], 'number', [1990, null, 2003, 2004]],
    ['a date BC', ['1 May 1200 (BC)', '2 May 1990 (age 3)', '3 May 1990'], 'date', [null, '1990-05-02', '1990-05-03']],
    ['a German billion', ['1 Billion €', '2 Milliarden €', '3 Millionen €'], '€', [null, 2e9, 3e6], '<html lang="de">'],
  ])('leaves out %s', async (_, values, unit, expected, head = undefined) => {
    expect((await beside(values, { head }))[unit]).toEqual(expected);
  });

  test('bits are not bytes', async () => {
    expect(await beside(['8 MB', '16 mb', '64 Mb'])).toEqual({ MB: [8, 16, null] });
  });

  test('takes its decimal mark from its values, the language or the flag, and warns when nothing decides', async () => {
    const values = ['1.200 kg', '3.450 kg'];
    expect(await beside([...values, '2,5 kg'])).toEqual({ kg: [1200, 3450, 2.5] });
    expect(await beside(values, { head: '<html lang="de">' })).toEqual({ kg: [1200, 3450] });
    expect(await beside(values, { decimal: 'comma' })).toEqual({ kg: [1200, 3450] });
    const { warnings } = await engine.run('extract', { sources: [folder(pagesOf(values, 'Size', ''))] });
    expect(warnings).toEqual([expect.stringMatching(/"Size \(kg\)": "1.200" is read as 1.2, .* --decimal comma/)]);
  });

  test('gives no date whose day and month nothing decides', async () => {
    const values = ['03/04/2031 (late)', '05/06/2031'];
    expect(await beside(values)).toEqual({});
    expect((await beside(values, { dateOrder: 'mdy' })).date).toEqual(['2031-03-04', '2031-05-06']);
  });

  test('is left out with --plain', async () => {
    expect(await beside(['5 kg', '7 kg'], { plain: true })).toEqual({});
  });

  test('is a number in a workbook, whose summary lists what did not convert, and in SQLite', async () => {
    const [sources, book, database] = [
      [folder(pagesOf(['5 kg', '700 g', '9 kg', '2–3 kg']))],
      fresh('a.xlsx'),
      fresh('a.sqlite'),
    ];
    for (const output of [book, database]) await engine.run('extract', { sources, output });
    const [first, summary] = (await new ExcelJS.Workbook().xlsx.readFile(book)).worksheets;
    expect(first.getColumn(4).values.slice(1)).toEqual(['Size (kg)', 5, 0.7, 9]);
    expect(summary.getSheetValues().map((row) => row.filter(Boolean))).toContainEqual([
      'Size (kg)',
      '4.html',
      '2–3 kg',
    ]);
    expect(await query(database, 'SELECT sum("Size (kg)") AS kg FROM Records')).toEqual([{ kg: 14.7 }]);
  });

  test('any amount comes back as it was written', () => {
    const scales = { '': 1, ' thousand': 1e3, ' million': 1e6, ' billion': 1e9 };
    fc.assert(
      fc.property(
        fc.integer({ min: -1e8, max: 1e8 }),
        fc.constantFrom('en', 'de', 'fr'),
        fc.constantFrom(...Object.keys(scales)),
        (cents, locale, scale) => {
          const digits = (cents / 100).toLocaleString(locale).replace(/\s/g, ' ');
          const amount = amountOf(readQuantity(`${digits}${scale} € (2031)`), locale === 'en' ? 'point' : 'comma', 1);
          expect(amount).toBe((cents * scales[scale]) / 100);
        },
      ),
      { seed: 5, numRuns: 300 },
    );
  });
});

test.each([
  [
    'with no label of their own',
    ['#Item | # | #Result | #', 'Wool | $ | 1,200.5 | ', 'Feed | | (300 | )', 'Rent | | 45 | '],
  ],
  [
    'where the label is over the sign',
    ['#Item | #Result | # | #', 'Wool | $ | 1,200.5 | ', 'Feed | $ | (300 | )', 'Rent | $ | 45 | '],
  ],
  ['under one label', ['#Item | #3>Result', 'Wool | $ | 1,200.5 | ', 'Feed | $ | (300 | )', 'Rent | $ | 45 | ']],
])('a number is put together from cells %s', async (_, rows) => {
  const datasets = await datasetsOf([1, 2].map((at) => table(rows, `Sundry ${at} | $ | ${at} | `)));
  expect(column(datasets, 'Result ($)').slice(0, 4)).toEqual([1200.5, -300, 45, 1]);
  expect(Object.keys(Object.values(datasets)[0][0]).slice(-3)).toEqual(['Item', 'Result', 'Result ($)']);
});

test('one bare number among sums of money is not taken for one', async () => {
  const pages = [1, 2].map((n) => table('#Item | #Figure', `Sales | $${n}00`, `Profit | $${n}0`, `Crew | ${n}`));
  expect(column(await datasetsOf(pages), 'Figure ($)').slice(0, 3)).toEqual([100, 10, null]);
});

describe('series', () => {
  const values = [
    '$2 million (2029 est.)\n$1.5 billion (2031 est.)\nNA (2028)',
    '$630,000 (2030)\n$5 (2027; revised)',
    '$7 (2025)',
  ];

  test('give the latest value with its year, and a long dataset', async () => {
    expect(await beside(values)).toEqual({ $: [15e8, 63e4, 7], year: [2031, 2030, 2025] });
    const rows = (await datasetsOf(pagesOf(values)))['By year'];
    expect(
      rows.map(({ Page, Indicator, Year, Value, Unit, Note }) => [Page, Indicator, Year, Value, Unit, Note]),
    ).toEqual([
      ['1.html', 'Size', 2029, 2e6, '$', 'est.'],
      ['1.html', 'Size', 2031, 15e8, '$', 'est.'],
      ['2.html', 'Size', 2030, 63e4, '$', null],
      ['2.html', 'Size', 2027, 5, '$', 'revised'],
      ['3.html', 'Size', 2025, 7, '$', null],
    ]);
  });

  test('keep a line whose value or year is in doubt, without that part', async () => {
    const rows = (await datasetsOf(pagesOf([...values, '$4-5 billion (2028 est.)\n$5 (FY2026/27)'])))['By year'];
    expect(rows.slice(-2).map(({ Year, Value, Note }) => [Year, Value, Note])).toEqual([
      [2028, null, 'est.'],
      [null, 5, 'FY2026/27'],
    ]);
  });

  test('are not made of single values', async () => {
    expect(Object.keys(await datasetsOf(pagesOf(['$5 (2030)', '$6 (2031)'])))).toEqual(['Records']);
  });

  test("follow their column's name, and go when it is hidden", async () => {
    const { project, run, ids, grid } = commandsOf(await projectOf(pagesOf(values)));
    const target = await ids('Size');
    await run('renameColumn', { ...target, name: 'Takings' });
    expect(new Set(column(await grid(), 'Indicator'))).toEqual(new Set(['Takings']));
    expect(await grid()).toEqual(await exported(project));
    await run('hideColumns', { dataset: target.dataset, columns: [target.column], hidden: true });
    expect(JSON.stringify([await grid(), await exported(project)])).not.toContain('Takings');
  });
});

test('the unit, and having a number at all, are decisions that can be undone', async () => {
  const { project, run, ids, grid } = commandsOf(await projectOf(pagesOf(['512 MB', '256 MB', '2 GB'])));
  const [before, target] = [await exported(project), await ids('Size')];
  await run('convertColumn', { ...target, convert: true, unit: 'GB' });
  expect(column(await grid(), 'Size (GB)')).toEqual([0.5, 0.25, 2]);
  const sorted = await grid({ sort: { column: (await ids('Size (GB)')).column, descending: true } });
  expect(column(sorted, 'Size')).toEqual(['2 GB', '512 MB', '256 MB']);
  await expect(run('convertColumn', { ...target, convert: true, unit: 'kg' })).rejects.toThrow('cannot be given in kg');
  await run('convertColumn', { ...target, convert: false });
  expect(Object.keys((await exported(project)).Records[0])).toEqual(['Page', 'Holding', 'Size']);
  for (const _ of [1, 2]) await run('undo');
  expect(await exported(project)).toEqual(before);
});
