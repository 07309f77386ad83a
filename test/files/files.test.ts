/** CSV and xlsx files, as people save them. */

import { existsSync, readFileSync, truncateSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import ExcelJS from 'exceljs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readTables } from '../../src-engine/files/read-tables.ts';
import { NOW, register } from '../sites/harbours.ts';
import { commandsOf, engine, exported, fileOf, fresh, projectOf, SAMPLE, tisp } from '../harness.ts';

const CLEAN = 'Boat,Length,Launched,Berth\nÅland,12.5,2031-03-14,007\n"Tern, II",1204.25,2030-11-02,012\n';
const ROWS = [
  { Boat: 'Åland', Length: 12.5, Launched: '2031-03-14', Berth: '007' },
  { Boat: 'Tern, II', Length: 1204.25, Launched: '2030-11-02', Berth: '012' },
];

async function imported(content, options = {}, name = 'boats.csv') {
  const project = fresh('files.tisp');
  const result = await engine.run('import', { project, files: [fileOf(name, content)], ...options });
  const datasets = await exported(project);
  return { ...result, project, datasets, rows: Object.values(datasets)[0] };
}

async function workbook(fill) {
  const book = new ExcelJS.Workbook();
  fill(book.addWorksheet('Boats'), book);
  return Buffer.from(await book.xlsx.writeBuffer());
}

test.each(
  Object.entries({
    clean: CLEAN,
    'with a byte order mark and CRLF': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'with semicolons and decimal commas':
      'Boat;Length;Launched;Berth\nÅland;12,5;14.03.2031;007\nTern, II;1.204,25;02.11.2030;012\n',
    'as Unicode text': Buffer.from(
      '\ufeffBoat\tLength\tLaunched\tBerth\nÅland\t12.5\t14 March 2031\t007\nTern, II\t1,204.25\t2 November 2030\t012',
      'utf16le',
    ),
    'with a declared separator':
      'sep=|\nBoat|Length|Launched|Berth\nÅland|12.5|2031-03-14|007\nTern, II|1204.25|2030-11-02|012',
    'under a title': `Boats of the harbour\n\n${CLEAN}`,
    'under a padded title': `Boats of the harbour,,,\n,,,\n${CLEAN}`,
    'with empty rows': `\n${CLEAN.replaceAll('\n', '\n\n,,,\n')}`,
    'with an empty column': CLEAN.replace(/^(?=.)/gm, ','),
    'with a footnote': `${CLEAN}\nSource: the harbour office\n`,
    'with its header twice': CLEAN.replace('"Tern', 'Boat,Length,Launched,Berth\n"Tern'),
    'with codes kept as text': CLEAN.replace(/,(0\d\d)/g, ',="$1"'),
  }),
)('a CSV file %s gives the same rows', async (_, content) => {
  const { rows, warnings } = await imported(content);
  expect([rows, warnings]).toEqual([ROWS, []]);
});

test('what is left out is said', async () => {
  const { remarks } = await imported(`Boats of the harbour\n\n${CLEAN}\nSource: the harbour office\n`);
  expect(remarks).toEqual([
    'boats.csv: Left out 1 row above the header, row 3: "Boats of the harbour".',
    'boats.csv: Left out 1 row below the table: "Source: the harbour office".',
  ]);
});

test.each([
  ['another encoding', Buffer.from(CLEAN, 'latin1'), /line 2 is not text in the encoding UTF-8.*--encoding/],
  ['a separator without quotes', CLEAN.replaceAll('"', ''), /row 3 has 5 cells, and the header has 4/],
  ['an open quotation mark', CLEAN.replace('II"', 'II'), /quotation mark in row 3 is never closed/],
  ['nothing', '\n\n', /it is empty/],
  ['only a header', 'Boat,Length\n', /no rows below it/],
  ['a web page', '<!doctype html><table>', /web page or XML/],
  ['an xls workbook', Buffer.from('d0cf11e0a1b11ae1', 'hex'), /xls workbook.*Save it as xlsx/],
  ['a damaged workbook', 'PK\x03\x04 and no more', /damaged/],
])('a file with %s is refused by name and cause, and makes no project', async (_, content, cause) => {
  const project = fresh('files.tisp');
  const failure = await engine
    .run('import', { project, files: [fileOf('boats.csv', content)] })
    .catch((error) => error);
  expect(failure.message).toMatch(cause);
  expect([failure.code, failure.message.includes('boats.csv'), existsSync(project)]).toEqual([
    'bad-table',
    true,
    false,
  ]);
});

test('a named encoding gives the clean result', async () => {
  expect((await imported(Buffer.from(CLEAN, 'latin1'), { encoding: 'windows-1252' })).rows).toEqual(ROWS);
});

test.each(['utf8', 'utf16le'])('a U+FFFD that a file in %s holds is text, as in an export', async (encoding) => {
  const first = await imported(Buffer.from(`\ufeff${CLEAN.replace('Å', '\ufffd')}`, encoding));
  const output = fresh('boats.csv');
  await engine.run('export', { project: first.project, output });
  const again = await imported(readFileSync(output));
  expect([again.rows[0].Boat, again.rows, first.warnings, again.warnings]).toEqual(['\ufffdland', first.rows, [], []]);
});

test('bytes that do not decode are found beside a U+FFFD, and warned of under a named encoding', async () => {
  const content = Buffer.concat([Buffer.from('Boat,Crew\n\ufffdland,2\n'), Buffer.from('Sète,3\n', 'latin1')]);
  await expect(imported(content)).rejects.toThrow(/line 3 is not text/);
  expect((await imported(content, { encoding: 'utf-8' })).warnings).toEqual([expect.stringMatching(/line 3/)]);
});

test('dates and numbers that can be read in two ways get a warning, until the way is named', async () => {
  const content = 'Boat;Launched;Weight\nAuk;03/04/2031;1.200\nTern;05/06/2031;3.400\n';
  const doubted = await imported(content);
  expect(doubted.rows[0].Launched).toBe('03/04/2031');
  expect(doubted.warnings).toEqual([
    expect.stringMatching(/Launched.*--date-order/),
    expect.stringMatching(/Weight.*--decimal/),
  ]);
  const told = await imported(content, { dateOrder: 'mdy', decimal: 'point' });
  expect([told.rows[0], told.warnings]).toEqual([{ Boat: 'Auk', Launched: '2031-03-04', Weight: 1.2 }, []]);
});

test('a file with no header keeps its first row, and years in a header are labels', async () => {
  const bare = await imported('Auk,12\nTern,14\nSkua,9\n');
  expect(bare.rows[0]).toEqual({ 'Column 1': 'Auk', 'Column 2': 12 });
  expect(bare.warnings).toEqual([expect.stringMatching(/looks like data.*--header-row/)]);
  expect((await imported('Boat,2030,2031\nAuk,12,13\nTern,14,15\n')).rows[0]).toEqual({
    Boat: 'Auk',
    2030: 12,
    2031: 13,
  });
});

test('a row of units joins the header, and odd ways to write a number are read', async () => {
  const { rows, warnings } = await imported('Boat,Length,Balance\n,[m],EUR\nAuk,１２．５,250.75-\nTern,8,10.50\n');
  expect(rows[0]).toEqual({ Boat: 'Auk', 'Length (m)': 12.5, 'Balance (EUR)': -250.75 });
  expect(warnings).toEqual([expect.stringMatching(/Row 2 is taken for units/)]);
});

test('numbers among dashes and words get a column of their own, and what is not read is named', async () => {
  const { rows, remarks } = await imported('Boat,Crew,Length\nAuk,2,about 9\nTern,-,8\nSkua,4,7\nGull,5,6\n');
  expect(rows.map((row) => row['Crew (number)'])).toEqual([2, null, 4, 5]);
  expect(remarks).toEqual([expect.stringMatching(/"Length \(number\)" is empty.*about 9/)]);
});

test("dates that were saved as Excel's day numbers get a warning", async () => {
  const { warnings } = await imported('Boat,Launch date,Price\nAuk,47921,45000\nTern,47809,39000\n');
  expect(warnings).toEqual([expect.stringMatching(/Launch date.*day numbers/)]);
});

const lines = (text) => text.replaceAll(' / ', '\n');

test.each([
  ['Boat,Crew / Auk,2 / Tern,3 / Skua,4 / Total,9', [3]],
  ['Sea,Port,N / North,A,10 / North,B,20 / North Total,,30 / South,C,5 / South Total,,5 / Grand Total,,35', [2, 4, 5]],
  ['Sea;N / Total;1.200,5 / North;1.000 / South;200,5', [0]],
  ['Sea,N / North,10 / South,20 / East,30 / Total,60 / Average,20', [3, 4]],
  ['Sea,N / North,10 / South,20 / All seas,30', [2]],
  ['Sea,N / North,10 / South,20 / East,30 / ,60', [3]],
  ['Year,Sea,N / 2030,A,1 / 2030,B,2 / 2030,Total,3 / 2031,A,4 / 2031,B,5 / 2031,Total,9', [2, 5]],
  ['Sea,N / North,10 / South,20 / Total,95', [2]],
  ['Item,N / Fee,10 / Test result,7 / Auk,20 / Tern,4', []],
  ['Fruit,N / Apple,1 / Apple,2 / Apple juice,3 / Pear,4 / Plum,9 / Fig,7', []],
  ['Town,N / York,5 / York,6 / York North,2 / Leeds,4 / Leeds,9 / Leeds North,7', []],
  ['See;N / Nord;1.000,50 € / Nord;20,00 € / Nord Ergebnis;1.020,50 € / Gesamtergebnis;1.020,50 €', [2, 3]],
  ['Sea,N / North,10 / South,20 / Total général,95', [2]],
  ['Sea,N / North,10 / South,20 / 総計,30', [2]],
  ['Sea,Id,N / Nord,71,10 / Nord,72,20 / Nord Ergebnis,,30 / Süd,73,5 / Süd Ergebnis,,5', [2, 4]],
  ['Sea,N / Nord,10 / Nord,21 / Nord Mittelwert,15.5 / Süd,5 / Süd,9 / Süd Mittelwert,7 / Alles,11.25', [2, 5, 6]],
  ['Sea,N / Gesamtergebnis,44 / Nord Ergebnis,30 / Nord,10 / Nord,20 / Süd Ergebnis,14 / Süd,5 / Süd,9', [0, 1, 4]],
  ['Sea,Port,N / Nord,A,10 / ,B,20 / Nord Heild,,30 / Süd,C,5 / ,D,9 / Süd Heild,,14', [2, 5]],
  ['Sea,N / Nord,30 / A,10 / B,20 / Süd,14 / C,5 / D,9 / Gesamtergebnis,44', [0, 3, 6]],
  ['A,B,C,D,Sea,N / a,b,c,d,Nord,10 / e,f,g,h,Nord,20 / ,,,,Nord Ergebnis,30 / ,,,,Gesamtergebnis,30', [2, 3]],
  [
    'Sea,Port,N / N,A,1 / N,A,2 / ,A Ergebnis,3 / N Ergebnis,,3 / S,B,4 / S,B,6 / ,B Ergebnis,10 / S,C,7 / S,C,8 / ,C Ergebnis,15 / S Ergebnis,,25 / Gesamtergebnis,,28',
    [2, 3, 6, 9, 10, 11],
  ],
  ['Item,N / Fee,7 / Test result,7 / Auk,20 / Total,34', [3]],
  ['Year,Game,With / 2001,A,Ann / 2002,B, / 2002,C,Ann and Bo / 2003,D,Ann / 2004,E, / 2004,F,Ann and Bo', []],
  ['Sea,N,a,b,c,d / North,10,1,2,3,4 / South,20,1,2,3,4 / Sea Total,30,1,2,3,4 / Land,99,1,2,3,4', [2]],
  ['Church,N / Abbey,10 / All Saints,7 / Chapel,20', []],
])('in %s, the totals are the rows %j', async (text, totals) => {
  const { rows, warnings } = await imported(lines(text));
  expect([[...rows.keys()].filter((at) => rows[at]['Row kind'] === 'total'), warnings]).toEqual([totals, []]);
});

test.each([
  ['… Ergebnis', 'Gesamtergebnis'],
  ['… Result', 'Grand Total'],
  ['Total …', 'Total général'],
  ['… Totale', 'Totale complessivo'],
  ['Totaal …', 'Eindtotaal'],
  ['… Suma', 'Suma końcowa'],
  ['… Итог', 'Общий итог'],
  ['Toplam …', 'Genel Toplam'],
  ['… 集計', '総計'],
  ['… 요약', '총합계'],
  ['Samtals …', 'Heild'],
])('subtotals called "%s", and "%s", are left out of sums', async (subtotal, total) => {
  const [north, south] = ['Nord', 'Süd'].map((sea) => subtotal.replace('…', sea));
  const text = `Sea;Port;N / Nord;A;1,5 / Nord;B;20 / ${north};;21,5 / Süd;C;5 / ${south};;5 / ${total};;26,5`;
  const { rows, warnings } = await imported(lines(text));
  expect([rows.filter((row) => row['Row kind'] === 'data').map(({ N }) => N), warnings]).toEqual([[1.5, 20, 5], []]);
});

test.each([
  ['Sea,N / North,10 / South,20 / Ergebnis,25', /Counted as data.*row 4/],
  ['Company,Sales / Auk,380 / Tern,410 / Total,200', /Counted as data.*row 4/],
  ['Sea,N / North,10 / South,20 / East,30 / Britain,60', /Counted as data.*row 5/],
  [
    'Sea,Boats / North,1 / South,2 /  / Sea,Wrecks / North,10 / South,20',
    /Row 5 looks like the header of another table/,
  ],
  ['Boat,Hull / Auk,1.23457E+15 / Tern,4.56789E+15', /cut long numbers or codes short/],
  ['Port,People / A,1.234 / B,12.500 / C,980', /People.*--decimal/],
])('%s gets a warning', async (text, warning) => {
  expect((await imported(lines(text))).warnings).toEqual([expect.stringMatching(warning)]);
});

test.each([
  [
    'Sea,Men,,Women,,Sum / ,2030,2031,2030,2031, / North,1,2,3,4,10',
    ['Sea', 'Men: 2030', 'Men: 2031', 'Women: 2030', 'Women: 2031', 'Sum'],
  ],
  ['Sea,Men,Men / Sea,2030,2031 / North,1,2', ['Sea', 'Men: 2030', 'Men: 2031']],
  [
    ',Town,,,,Land,,, / ,2030,,2031,,2030,,2031, / Sea,M,F,M,F,M,F,M,F / North,1,2,3,4,5,6,7,8',
    ['Sea', ...['Town', 'Land'].flatMap((a) => [2030, 2031].flatMap((b) => [`${a}: ${b}: M`, `${a}: ${b}: F`]))],
  ],
  ['Name / Smith, Ann', ['Name']],
])('the header of %s names each column', async (text, names) => {
  const { rows } = await imported(lines(`${text} / ${text.split(' / ').at(-1).replace('North', 'South')}`));
  expect([Object.keys(rows[0]), rows.length]).toEqual([names, 2]);
});

test('months written as decimals stay as they are, and mixed currencies get a warning', async () => {
  expect((await imported(lines('Month,N / 2030.01,4 / 2030.10,5'))).rows[1].Month).toBe('2030.10');
  const content = await workbook((sheet) => {
    sheet.addRows([
      ['Boat', 'Price'],
      ['Auk', 5],
      ['Tern', 6],
    ]);
    [sheet.getCell('B2').numFmt, sheet.getCell('B3').numFmt] = ['"$"#,##0', '#,##0 [$€-407]'];
  });
  expect((await imported(content, {}, 'prices.xlsx')).warnings).toEqual([expect.stringMatching(/\$ in B2.*€ in B3/)]);
});

test('any words come back as they were written, under each separator', async () => {
  const word = fc.string({ unit: fc.constantFrom(...'ab é,;|\t"\n'), maxLength: 8 }).map((text) => `x${text}y`);
  const rows = fc.array(fc.tuple(word, word, word), { minLength: 2, maxLength: 6 });
  const property = fc.asyncProperty(rows, fc.constantFrom(...',;|\t'), async (body, delimiter) => {
    const text = stringify([['One', 'Two', 'Three'], ...body], { delimiter });
    const [{ runs }] = await readTables(Buffer.from(text), 'words.csv', {});
    expect(runs.slice(1).map(([, [cells]]) => JSON.parse(cells))).toEqual(
      [0, 1, 2].map((at) => body.map((row) => row[at])),
    );
  });
  await fc.assert(property, { seed: 9, numRuns: 300 });
});

test('a workbook gives a dataset for each sheet, with its dates and the values of its formulas', async () => {
  const content = await workbook((sheet, book) => {
    sheet.addRows([['Boats of the harbour'], [], Object.keys(ROWS[0])]);
    sheet.addRow(['Åland', { formula: '25/2', result: 12.5 }, new Date('2031-03-14'), '007']);
    sheet.addRow(['Tern, II', 1204.25, new Date('2030-11-02'), '012']);
    book.addWorksheet('Empty');
    book.addWorksheet('Fees').addRows([
      ['Berth', 'Fee'],
      ['North', 1.234],
      ['South', 0.1 + 0.2],
    ]);
  });
  const { datasets, warnings } = await imported(content, {}, 'harbour.xlsx');
  expect(datasets).toEqual({
    Boats: ROWS,
    Fees: [
      { Berth: 'North', Fee: 1.234 },
      { Berth: 'South', Fee: 0.3 },
    ],
  });
  expect(warnings).toEqual([]);
});

test.each([false, true])('dates, times and texts of a workbook come as they are shown (1904: %s)', async (date1904) => {
  const shift = date1904 ? 1462 : 0;
  const cells = [
    [47921 - shift, 'd-mmm-yy', '2031-03-14'],
    [47921.75 - shift, 'm/d/yy "h":mm', '2031-03-14 18:00:00'],
    [0.5, 'h:mm AM/PM', '12:00:00'],
    [1.5, '[h]:mm', '36:00:00'],
    [12.5, '0.0 "days";[Red]0.0\\m', 12.5],
    [{ richText: [{ text: 'Å ' }, { text: '& ω', font: { bold: true } }] }, '@', 'Å & ω'],
    [true, 'General', 'TRUE'],
  ];
  const content = await workbook((sheet, book) => {
    book.properties.date1904 = date1904;
    sheet.addRow(cells.map((_, at) => `Field ${'ABCDEFG'[at]}`));
    cells.forEach(([value, numFmt], at) => Object.assign(sheet.getCell(2, at + 1), { value, numFmt }));
  });
  const [row] = (await imported(content, {}, 'kinds.xlsx')).rows;
  expect([...'ABCDEFG'].map((letter) => row[`Field ${letter}`])).toEqual(cells.map(([, , shown]) => shown));
});

test("TISP's own workbook comes back as it was exported", async () => {
  const [project, output] = [await projectOf(register(NOW)), fresh('fleets.xlsx')];
  await engine.run('export', { project, output });
  expect((await imported(readFileSync(output), {}, 'fleets.xlsx')).rows).toEqual((await exported(project)).Fleets);
});

test('cells of a workbook that hold no value of their own are not passed over in silence', async () => {
  const content = await workbook((sheet) => {
    sheet.addRows([
      ['Port', 'Boat', 'Speed'],
      ['Skarvoy', 'Auk', { formula: '1/0', result: { error: '#DIV/0!' } }],
    ]);
    sheet.addRows([
      [null, 'Tern', { formula: '2+2' }],
      ['Merewick', 'Skua', 7],
    ]);
    sheet.mergeCells('A2:A3');
  });
  const { rows, warnings } = await imported(content, {}, 'harbour.xlsx');
  expect(rows.map(Object.values)).toEqual([
    ['Skarvoy', 'Auk', null],
    ['Skarvoy', 'Tern', null],
    ['Merewick', 'Skua', 7],
  ]);
  expect(warnings).toEqual([expect.stringMatching(/2 cells.*error.*C2, C3/)]);
});

test('a workbook keeps the zeros that it shows in front of codes, and a header of two rows', async () => {
  const content = await workbook((sheet) => {
    sheet.addRows([
      ['Postcode', 'North', null, 'South', null],
      [null, 'In', 'Out', 'In', 'Out'],
      [2134, 1, 2, 3, 4],
      [90210, 5, 6, 7, 8],
    ]);
    for (const range of ['A1:A2', 'B1:C1', 'D1:E1']) sheet.mergeCells(range);
    sheet.getColumn(1).numFmt = '00000';
  });
  const { rows, warnings } = await imported(content, {}, 'traffic.xlsx');
  expect([rows[0], warnings]).toEqual([
    { Postcode: '02134', 'North: In': 1, 'North: Out': 2, 'South: In': 3, 'South: Out': 4 },
    [],
  ]);
});

test('a file past the limit is refused unread, and stops no other', () => {
  const [project, large] = [fresh('files.tisp'), fileOf('large.csv', CLEAN)];
  truncateSync(large, 101 * 2 ** 20);
  const { status, stdout, stderr } = tisp(['import', project, large, fileOf('boats.csv', CLEAN)]);
  expect(stderr).toMatch(/large\.csv: it is 101 MB; the limit is 100 MB/);
  expect([status, stdout]).toEqual([1, expect.stringMatching(/boats.*2 rows/)]);
});

test('a project of files takes pages later, and an import can be undone', async () => {
  const { project } = await imported(CLEAN);
  const { run, grid } = commandsOf(project);
  expect(tisp(['status', project]).stdout).toMatch(/^No pages\./);
  await run('add', { sources: [SAMPLE] });
  const both = await exported(project);
  expect([both.boats, Object.values(both)[0].length]).toEqual([ROWS, 40]);
  await run('import', { files: [fileOf('boats.csv', CLEAN)] });
  expect(Object.keys(await grid()).slice(-2)).toEqual(['boats', 'boats (2)']);
  await run('undo');
  expect(await exported(project)).toEqual(both);
});

test("a file's columns are renamed and typed like any other, and a cell names its row in the file", async () => {
  const { run, ids, project } = commandsOf((await imported(`Boats\n\n${CLEAN}`)).project);
  const berth = await ids('Berth');
  await run('retypeColumn', { ...berth, readAs: 'number-point' });
  await run('renameColumn', { ...berth, name: 'Place' });
  expect((await exported(project)).boats.map(({ Place }) => Place)).toEqual([7, 12]);
  expect((await run('cell', { ...berth, row: 1 })).elsewhere.says).toBe('Row 5 of boats.csv.');
});

test('a file that is not a project is left as it is', () => {
  const [first, second] = [fileOf('a.csv', CLEAN), fileOf('b.csv', CLEAN)];
  expect(tisp(['import', first, second]).stderr).toMatch(/not a TISP project/);
  expect(readFileSync(first, 'utf8')).toBe(CLEAN);
});

test('a workbook with one changed digit is refused', async () => {
  const book = new ExcelJS.Workbook();
  book.addWorksheet('Boats').addRows([
    ['Boat', 'Crew'],
    ['Tern', 70411],
  ]);
  const content = Buffer.from(await book.xlsx.writeBuffer({ zip: { compression: 'STORE' } }));
  content.write('3', content.indexOf('70411'));
  await expect(imported(content, {}, 'boats.xlsx')).rejects.toThrow('does not match its checksum');
});
