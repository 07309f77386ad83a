/** What the formats and formulas of a workbook mean on the way in, and how text is kept on the way out. */

import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parse } from 'csv-parse/sync';
import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { isoCellText } from '../../src-engine/files/xlsx/times.ts';
import { commandsOf, engine, exported, fileOf, fresh, fromCsv, projectOf, table } from '../harness.ts';

async function importedFile(file) {
  const project = fresh('files.tisp');
  const { warnings } = await engine.run('import', { project, files: [file] });
  const datasets = await exported(project);
  return { project, warnings, datasets, rows: Object.values(datasets)[0] };
}

async function imported(fill, date1904 = false) {
  const book = new ExcelJS.Workbook();
  book.properties.date1904 = date1904;
  fill(book.addWorksheet('Boats'));
  return importedFile(fileOf('boats.xlsx', Buffer.from(await book.xlsx.writeBuffer())));
}

async function shown(numFmt, values, date1904) {
  const { rows, warnings } = await imported((sheet) => {
    sheet.addRows([['Boat', 'Value'], ...values.map((value, at) => [`Boat ${'ABCDE'[at]}`, value])]);
    sheet.getColumn(2).numFmt = numFmt;
  }, date1904);
  expect(warnings).toEqual([]);
  return rows.map(({ Value }) => Value);
}

const [SECOND, HOUR] = [1 / 86_400, 1 / 24];

describe.each([false, true])('times (1904: %s)', (date1904) => {
  const day = 47921 - (date1904 ? 1462 : 0);

  test.each([
    ['mm:ss.00', [58.61 * SECOND, 59.04 * SECOND, 60 * SECOND], ['00:00:58.61', '00:00:59.04', '00:01:00.00']],
    ['mmss.0', [58.61 * SECOND, 59.9996 * SECOND], ['00:00:58.61', '00:01:00.0']],
    ['[ss].000', [3661.005 * SECOND], ['01:01:01.005']],
    ['mm:ss', [58.61 * SECOND, (100 / 7) * SECOND, 0.33333], ['00:00:58.61', '00:00:14', '08:00:00']],
    ['h:mm', [8 * HOUR, 1, 26 * HOUR, 0.9999999999, 0], ['08:00:00', '24:00:00', '26:00:00', '24:00:00', '00:00:00']],
    ['h:mm', [day + 0.75, -HOUR], ['2031-03-14 18:00:00', '-01:00:00']],
    ['[h]:mm', [1.5 * HOUR, -1.5 * HOUR, -26 * HOUR, 5000], ['01:30:00', '-01:30:00', '-26:00:00', '120000:00:00']],
    ['[h]:mm;[Red]\\-[h]:mm;"-"', [HOUR, -HOUR, 0], ['01:00:00', '-01:00:00', '00:00:00']],
    ['d "days" h:mm', [1.5], ['36:00:00']],
    ['[$-F400]h:mm:ss\\ AM/PM', [0.75], ['18:00:00']],
    ['yyyy-mm-dd hh:mm:ss.000', [day + 1.25 * SECOND], ['2031-03-14 00:00:01.250']],
    ['dd.mm.yyyy;;', [day, 0], ['2031-03-14', null]],
    ['[$-411]ggge"年"m"月"d"日"', [day], ['2031-03-14']],
    ['mmm', [day], ['2031-03-14']],
    ['[<1]h:mm;0.0', [0.5, 12.5], ['12:00:00', '12.5']],
  ])('%s of %j', async (format, values, expected) => {
    expect(await shown(format, values, date1904)).toEqual(expected);
  });
});

test('the first days of each calendar', async () => {
  expect(await shown('yyyy-mm-dd', [1, 59, 60, 61, -1])).toEqual([
    '1900-01-01',
    '1900-02-28',
    '1900-02-29',
    '1900-03-01',
    '1899-12-29',
  ]);
  expect(await shown('yyyy-mm-dd', [0, 60, -1], true)).toEqual(['1904-01-01', '1904-03-01', '1903-12-31']);
});

test.each([
  ['2031-03-14T00:00:00Z', 'date', '2031-03-14'],
  ['2031-03-14T08:00:01.250', 'date', '2031-03-14 08:00:01.25'],
  ['00:00:58.610', 'clock', '00:00:58.61'],
  ['1899-12-31T08:00:00', 'clock', '08:00:00'],
  ['1900-01-01T02:00:00', 'elapsed', '26:00:00'],
])('in a strict workbook, %s as a %s', (written, kind, expected) => {
  expect(isoCellText(written, { kind, decimals: 0 }, false)).toBe(expected);
});

test.each([
  ['00000\\-0000', [21341234, 902101234], ['02134-1234', '90210-1234']],
  ['000-00-0000', [21341234], ['021-34-1234']],
  ['00000;;', [2134], ['02134']],
  ['[Blue]00000_);@', [2134], ['02134']],
  ['[<=99999]00000;00000\\-0000', [2134, 21341234], ['02134', '02134-1234']],
  ['[<=9999999]###\\-####;\\(###\\)\\ ###\\-####', [5551234, 2125551234], ['555-1234', '(212) 555-1234']],
  ['0#" "##" "##" "##" "##', [612345678], ['06 12 34 56 78']],
  ['000\\.000', [123450, 223400], ['123.450', '223.400']],
  ['000\\ 000', [123450], ['123 450']],
  ['"INV-"0000', [12], ['INV-0012']],
  ['"0"#', [612345678], ['0612345678']],
  ['#\\ ###\\ ##0', [1234567, 5], [1234567, 5]],
  ['[>=100000]##\\,##\\,##0;##,##0', [1234567, 5], [1234567, 5]],
  ['00" kg"', [5], [5]],
  ['"CHF "00', [5], [5]],
  ['#,##0.00 USD', [5.5], [5.5]],
  ['0.00E+00', [1500], [1500]],
  ['# ??/??', [2, 2.5], [2, 2.5]],
  ['00%', [1, 0.25], [1, 0.25]],
  ['#,##0,"k";(#,##0,"k");"-"', [12345, -12345, 0], [12345, -12345, 0]],
  [';;;', [7], [7]],
])('the code or number %s of %j', async (format, values, expected) => {
  expect(await shown(format, values)).toEqual(expected);
});

describe('a formula that sums its own column', () => {
  const kinds = ({ rows }) => rows.map((row) => row['Row kind'] ?? 'data').join(' ');
  const DATA = [
    ['Sea', 'Crew'],
    ['Auk', 2],
    ['Tern', 5],
  ];

  test.each(['SUM(B2:B3)', 'SUBTOTAL(1,B$2:B$3)', 'SUBTOTAL(109,Boats[Crew])'])(
    'marks a total, whatever its label: %s',
    async (formula) => {
      const result = await imported((sheet) => sheet.addRows([...DATA, ['Heild', { formula, result: 3.5 }]]));
      expect(kinds(result)).toBe('data data total');
    },
  );

  test('does not where it stands beside the data, or sums another column', async () => {
    const result = await imported((sheet) =>
      sheet.addRows([
        ['Sea', 'Crew', 'Aside'],
        ['Auk', 2, 1],
        ['Tern', 5, 3],
        ['Skua', 4, { formula: 'SUM(C2:C3)', result: 4 }],
        ['Gull', { formula: '1+2', result: 3 }, { formula: 'SUM(B$2:B5)', result: 14 }],
      ]),
    );
    expect(kinds(result)).toBe('data data data data');
  });
});

describe('text that looks like an escape', () => {
  const ODD = ['Port_x0020_A', '_x005F_x0041_', 'a_x41_b'];
  const LABEL = 'Home_x0020_port';
  async function workbookOf() {
    const pages = ODD.map((text, at) =>
      table(`#${LABEL} | <a href="http://boats.test/${at}">${text}</a>`, `#Note | ${text} too`, `#Crew | ${at + 2}`),
    );
    const { project, run, ids } = commandsOf(await projectOf(pages));
    await run('renameDataset', { dataset: (await ids('Note')).dataset, name: 'B_x0041_' });
    const output = fresh('boats.xlsx');
    await run('export', { output });
    return { output, rows: (await exported(project)).B_x0041_ };
  }

  test('comes back from cells, links, headers, the names of sheets and the Summary', async () => {
    const { output, rows } = await workbookOf();
    const { datasets } = await importedFile(output);
    expect(rows.map((row) => row[LABEL])).toEqual(ODD);
    expect(rows).toMatchObject(datasets.B_x0041_);
    expect(datasets['Links (2)'].map(({ Column, Text }) => [Column, Text])).toEqual(ODD.map((text) => [LABEL, text]));
    expect(datasets['Summary (2)'].flatMap(Object.values)).toEqual(expect.arrayContaining([LABEL, 'B_x0041_']));
  });

  test('and the characters that XML cannot hold come back too', async () => {
    const text = 'bell\x07 del\x7f \uffff _x0041\x01 end';
    const [{ run }, output] = [await fromCsv(`Note,Crew\n${text},2\n`), fresh('notes.xlsx')];
    await run('export', { output });
    expect((await importedFile(output)).rows).toEqual([{ Note: text, Crew: 2 }]);
  });

  test.skipIf(!process.env.CI && spawnSync('soffice', ['--version']).error)('is shown so by LibreOffice', async () => {
    const { output } = await workbookOf();
    const profile = `-env:UserInstallation=${pathToFileURL(fresh('profile'))}`;
    const everySheet = 'csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,false,false,false,-1';
    spawnSync('soffice', [profile, '--headless', '--convert-to', everySheet, '--outdir', dirname(output), output]);
    const sheet = (name) => parse(readFileSync(output.replace('.xlsx', `-${name}.csv`)));
    expect(sheet('B_x0041_').flat()).toEqual(expect.arrayContaining([LABEL, ...ODD, `${ODD[0]} too`]));
    expect(sheet('Summary').flat()).toContain(LABEL);
  });
});
