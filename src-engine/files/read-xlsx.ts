/** The sheets of a workbook, with the values that its formulas last gave. */

import { Readable } from 'node:stream';
import readWorkbook from 'read-excel-file/node';
import yauzl, { type Entry } from 'yauzl';
import { causeOf } from '../errors.ts';
import { MAX_TABLE } from '../limits.ts';
import { naming } from '../naming.ts';
import { plural } from '../plural.ts';
import { cleanText, refuse, type RawTable } from './raw-table.ts';
import { marksOf, type SheetMarks } from './xlsx-marks.ts';

/** A time with no date counts from here. */
const FIRST_DAY = '1899-12-30';

function dateText(date: Date): string {
  const [day = '', time = ''] = new Date(Math.round(date.getTime() / 1000) * 1000)
    .toISOString()
    .slice(0, 19)
    .split('T');
  return day === FIRST_DAY ? time : time === '00:00:00' ? day : `${day} ${time}`;
}

function cellOf(value: unknown): string | number {
  // Excel itself shows 15 digits, and past them there is only the noise of its arithmetic.
  if (typeof value === 'number') return Number.isInteger(value) ? value : Number(value.toPrecision(15));
  if (typeof value === 'boolean') return value ? 'TRUE' : 'FALSE';
  return value instanceof Date ? dateText(value) : typeof value === 'string' ? cleanText(value) : '';
}

/** The row and the column of `B7`, from 0. */
function placeOf(address: string): [row: number, column: number] {
  const letters = [...address.replace(/\d/g, '')];
  return [
    Number(address.replace(/\D/g, '')) - 1,
    letters.reduce((sum, one) => 26 * sum + parseInt(one, 36) - 9, 0) - 1,
  ];
}

/** Makes the rows read as Excel shows them, and gives the warnings. */
function applyMarks(rows: RawTable['rows'], { valueless, merged, padded }: SheetMarks): string[] {
  for (const [cell, digits] of padded) {
    const [row, column] = placeOf(cell);
    const [cells = [], value] = [rows[row], rows[row]?.[column]];
    if (Number.isInteger(value) && Number(value) >= 0) cells[column] = String(value).padStart(digits, '0');
  }
  const repeated = merged.filter(([first, last]) => {
    const [[top, column], [bottom]] = [placeOf(first), placeOf(last)];
    const [value = '', below] = [rows[top]?.[column], rows.slice(top + 1, bottom + 1)];
    for (const cells of below) cells[column] = value;
    return typeof value === 'number' && below.length > 0;
  });
  return [
    ...naming(
      valueless,
      (count) => `Read as empty, ${plural(count, 'cell')} with an error or a formula that was never worked out`,
    ),
    ...naming(
      repeated.map((range) => range.join(':')),
      () => 'A number in merged cells is repeated in each of their rows, which a sum would count again',
    ),
  ];
}

export async function readXlsx(bytes: Buffer): Promise<RawTable[]> {
  const damaged = (error: unknown): never => refuse(`it is damaged, or is not an xlsx workbook (${causeOf(error)}).`);
  const zip = await yauzl.fromBufferPromise(bytes).catch(damaged);
  const entries = (await Readable.from(zip.eachEntry()).toArray().catch(damaged)) as Entry[];
  const size = entries.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0);
  if (size > MAX_TABLE.unpacked)
    refuse(
      `it unpacks to ${Math.ceil(size / 2 ** 20)} MB; the limit is ${MAX_TABLE.unpacked / 2 ** 20} MB. Save it as CSV.`,
    );
  const marks = await marksOf(zip, entries).catch(damaged);
  return (await readWorkbook(bytes).catch(damaged)).map(({ sheet, data }, place) => {
    const rows = data as unknown[][];
    for (const row of rows) row.forEach((value, at) => (row[at] = cellOf(value)));
    const [cells, own] = [rows as RawTable['rows'], marks[place]];
    return { sheet, rows: cells, warnings: own && applyMarks(cells, own) };
  });
}
