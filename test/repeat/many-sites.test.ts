/** Many sites in one sheet, with the columns that a person has typed. */

import { join } from 'node:path';
import ExcelJS from 'exceljs';
import { describe, expect, test } from 'vitest';
import { byDataset, commandsOf, exported, fileOf, folder, fresh, query, streamed, table, tisp } from '../harness.ts';
import { bytes, record, http } from '../import/containers.ts';
import { boat, boatList, northYard, numbers, southYard } from '../sites/boatyards.ts';

const [north, south] = [
  folder(northYard(numbers(0, 6)), fresh('north')),
  folder(southYard(numbers(6, 6)), fresh('south')),
];
const WANTED = 'Column,Labels,Type\nName,,\nPort,Home port|Lying,\nPrice,Asking price|Cost,number\n';
const rowOf = (site) => (n) => ({
  Site: site,
  Page: `boat-${n}.html`,
  Name: boat(n).name,
  Port: boat(n).port,
  Price: boat(n).price,
});
const ROWS = [...numbers(0, 6).map(rowOf('north')), ...numbers(6, 6).map(rowOf('south'))];

async function gathered(wanted, sources = [north, south]) {
  const columns = wanted.file ?? fileOf('wanted.csv', wanted);
  const { text, ...result } = await streamed('extract', { sources, columns, format: 'jsonl' });
  return { ...result, rows: byDataset(text).Sites };
}

test('columns are matched by label, and the report says from where', async () => {
  const { rows, sites } = await gathered(WANTED);
  expect(rows).toEqual(ROWS);
  expect(sites[1].columns.map(({ from, because }) => [from[0].name, because])).toEqual([
    ['Subject', 'subject'],
    ['Lying', 'label'],
    ['Asking price', 'label'],
  ]);
});

test('a listing gives a row for each record', async () => {
  const { rows } = await gathered(`${WANTED}Boat,,\n`, [north, folder(boatList(numbers(20, 8)), fresh('list'))]);
  expect(rows.slice(6).map(({ Boat, Price }) => [Boat, Price])).toEqual(
    numbers(20, 8).map((n) => [boat(n).name, boat(n).price]),
  );
});

test('each host of an archive is a site', async () => {
  const responses = (host, pages) =>
    Object.entries(pages).map(([name, html]) =>
      record('response', '', http(html), { 'WARC-Target-URI': `https://${host}/${name}` }),
    );
  const crawl = bytes(
    responses('north.example', northYard(numbers(0, 6))),
    responses('south.example', southYard(numbers(6, 6))),
  );
  const { rows } = await gathered(WANTED, [fileOf('crawl.warc', crawl)]);
  expect(rows.map(({ Site, Port }) => [Site, Port])).toEqual(ROWS.map(({ Site, Port }) => [`${Site}.example`, Port]));
});

test('values that another site has too settle a match', async () => {
  const { rows, sites } = await gathered('Column\nBuilder\n');
  expect(rows.map(({ Builder }) => Builder)).toEqual(numbers(0, 12).map((n) => boat(n).builder));
  expect(sites[1].columns[0].because).toBe('values');
});

test('a doubtful match stays empty and is offered', async () => {
  const { rows, sites, warnings } = await gathered('Column\nPrice\n');
  expect(rows.slice(6).map(({ Price }) => Price)).toEqual(Array(6).fill(null));
  expect(sites[1].columns[0]).toMatchObject({ because: null, offers: [{ name: 'Asking price' }] });
  expect(warnings.join()).toContain('south: "Price" was not found, and is empty. It may be "Asking price"');
});

test.each([
  ['Valid from', 'Valid to', (n) => `${n + 1} May 2031`],
  ['Sold', 'Sold by', (n) => boat(n + 1).name],
  ['Rate', 'Rating', (n) => n],
  ['Fare', 'Delivery', (n) => `£${n + 1}.50`],
])('"%s" is not filled from "%s"', async (wanted, other, value) => {
  const yard = (label, from) =>
    folder(northYard(numbers(from, 6), (facts, n) => ({ Builder: facts.Builder, [label]: value(n) })));
  const { rows } = await gathered(`Column\nName\n${wanted}\n`, [yard(wanted, 0), yard(other, 12)]);
  expect(rows.map((row) => row[wanted] === null)).toEqual([...Array(6).fill(false), ...Array(6).fill(true)]);
});

test('a column of the right name that few rows have is only offered, unless it holds the example', async () => {
  const rare = folder(northYard(numbers(0, 24), (facts, n) => (n % 12 ? facts : { ...facts, Broker: `Agent ${n}` })));
  expect((await gathered('Column\nBroker\n', [rare])).sites[0].columns[0]).toMatchObject({
    because: null,
    offers: [{ name: 'Broker' }],
  });
  expect(
    (await gathered('Column,Example\nBroker,Agent 12\n', [rare])).rows.flatMap(({ Broker }) => Broker ?? []),
  ).toEqual(['Agent 0', 'Agent 12']);
});

test('an example teaches part of a text', async () => {
  const { rows } = await gathered(`Column,Example,Page\nMark,${boat(7).mark},boat-7.html\n`, [south]);
  expect(rows.map(({ Mark }) => Mark)).toEqual(numbers(6, 6).map((n) => boat(n).mark));
});

test('a source with no pages stops no other', async () => {
  const { rows, warnings } = await gathered(WANTED, [north, folder({}, fresh('bare')), south]);
  expect([rows, warnings.join()]).toEqual([ROWS, expect.stringContaining('bare')]);
});

test('the sheet goes to SQLite, and --strict stops for a column that a site lacks', async () => {
  const [output, columns] = [fresh('boats.sqlite'), fileOf('wanted.csv', `${WANTED}Berths,,\n`)];
  expect(tisp(['extract', north, south, '--columns', columns, '-o', output, '--strict']).status).toBe(3);
  expect(tisp(['extract', north, south, '--columns', columns, '-o', output]).stderr).toMatch(/Berths +not found/);
  expect(await query(output, 'SELECT Site, Page, Name, Port, Price FROM Sites')).toEqual(ROWS);
});

describe('the table of columns, as people save it', () => {
  test.each([
    [
      'with semicolons, other case and a title',
      'My columns;;\n;;\nCOLUMN;labels;TYPE\nName;;\nPort;home PORT | lying;\n;;\nPrice;asking price;Number\n',
    ],
    [
      'with more bars than commas',
      'Column,Labels\nName,Title|Called|Heading\nPort,Home port|Lying|Berth\nPrice,Asking price|Cost|Sum\n',
    ],
    ['with rows that stop short', 'Column,Labels,Type\nName\nPort,Home port|Lying\nPrice,Asking price|Cost,number\n'],
    ['with every cell quoted', WANTED.replace(/[^,\n]+/g, '"$&"')],
    ['as Unicode text', Buffer.from(`\ufeff${WANTED.replaceAll(',', '\t')}`, 'utf16le')],
  ])('%s', async (_, wanted) => expect((await gathered(wanted)).rows).toEqual(ROWS));

  test('as a workbook', async () => {
    const [workbook, file] = [new ExcelJS.Workbook(), fresh('wanted.xlsx')];
    workbook.addWorksheet('Wanted').addRows(WANTED.split('\n').map((line) => line.split(',')));
    await workbook.xlsx.writeFile(file);
    expect((await gathered({ file })).rows).toEqual(ROWS);
  });

  test.each([
    ['Port\nPrice\n', 'it has no header "Column"'],
    ['Column\nPort\nport\n', 'row 3 has the column "port" a second time'],
    ['Column,Type\nPort,place\n', 'row 2 has the type "place"'],
    [Buffer.from('Column\nGröße\n', 'latin1'), 'line 2 is not text in the encoding UTF-8. Save it as xlsx'],
  ])('%j is refused', (wanted, message) => expect(gathered(wanted)).rejects.toThrow(`wanted.csv: ${message}`));
});

test('in a project, matches are confirmed one by one, and the sheet follows new pages and sites', async () => {
  const { project, run } = commandsOf(fresh('boats.tisp'));
  await run('new', { project, sources: [north, south] });
  expect(
    tisp(['gather', project, fileOf('wanted.csv', 'Column,Labels\nName\nPort,Home port|Lying\nPrice\n')]).stdout,
  ).toContain('perhaps "Asking price"');
  const { name } = (await run('gathering')).sites[1].dataset;
  expect(tisp(['match', project, name, 'Price', 'Asking price']).status).toBe(0);
  expect((await exported(project))['My columns']).toEqual(ROWS);

  folder(southYard([12]), south);
  const west = numbers(30, 4).map(
    (n) => `<h2>${boat(n).name}</h2><div>${table('#Price | #Port', `${boat(n).price} | ${boat(n).port}`)}</div>`,
  );
  await run('add', { sources: [south, folder(west, join(fresh('west')))] });
  await run('approve', { ids: 'all' });
  const rows = (await exported(project))['My columns'];
  expect(rows).toContainEqual(rowOf('south')(12));
  expect(rows.filter(({ Site }) => Site === 'west').map(({ Price }) => Price)).toEqual(
    numbers(30, 4).map((n) => boat(n).price),
  );
});
