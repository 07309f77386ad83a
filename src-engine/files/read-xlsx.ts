/** The sheets of a workbook, with the values that its formulas last gave. */

import readWorkbook from 'read-excel-file/node';
import yauzl from 'yauzl';
import { causeOf } from '../errors.ts';
import { MAX_TABLE } from '../limits.ts';
import { cleanText, refuse, type RawTable } from './raw-table.ts';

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

async function unpackedSize(bytes: Buffer): Promise<number> {
  let size = 0;
  for await (const { uncompressedSize } of (await yauzl.fromBufferPromise(bytes)).eachEntry()) size += uncompressedSize;
  return size;
}

export async function readXlsx(bytes: Buffer): Promise<RawTable[]> {
  const damaged = (error: unknown): never => refuse(`it is damaged, or is not an xlsx workbook (${causeOf(error)}).`);
  const size = await unpackedSize(bytes).catch(damaged);
  if (size > MAX_TABLE.unpacked)
    refuse(
      `it unpacks to ${Math.ceil(size / 2 ** 20)} MB; the limit is ${MAX_TABLE.unpacked / 2 ** 20} MB. Save it as CSV.`,
    );
  return (await readWorkbook(bytes).catch(damaged)).map(({ sheet, data }) => {
    const rows = data as unknown[][];
    for (const row of rows) row.forEach((value, at) => (row[at] = cellOf(value)));
    return { sheet, rows: rows as RawTable['rows'] };
  });
}
