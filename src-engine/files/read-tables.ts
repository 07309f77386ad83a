/** A CSV file or a workbook, as tables that are ready to be stored. */

import { clipped } from '../messages/clipped.ts';
import type { Column } from '../dataset/dataset.ts';
import type { TableContents } from '../dataset/runs.ts';
import { plural } from '../messages/plural.ts';
import { findTable } from './find-table.ts';
import { refuse, type RawTable, type TableReading } from './raw-table.ts';
import { readCsv } from './read-csv.ts';
import { totalRows } from './total-rows.ts';
import { typeTable } from './type-table.ts';
import { readXlsx } from './xlsx/read-xlsx.ts';

export interface FileTable extends TableContents {
  sheet: string | undefined;
  remarks: string[];
  warnings: string[];
}

function unread({ name, addedTo, unconverted }: Column): string[] {
  const first = addedTo && unconverted?.samples.find(({ text }) => /\d/.test(text));
  const count = plural(unconverted?.count ?? 0, 'value');
  return first ? [`"${name}" is empty for ${count} that could not be read, such as "${clipped(first.text, 40)}".`] : [];
}

/** It goes by what the file holds, whatever it is called. */
export async function rawTables(bytes: Buffer, reading: TableReading): Promise<RawTable[]> {
  const opening = bytes.toString('latin1', 0, 4);
  if (opening === '\xd0\xcf\x11\xe0')
    refuse('it is an xls workbook, or has a password. Save it as xlsx without one, or as CSV.');
  return opening === 'PK\x03\x04' ? readXlsx(bytes) : [readCsv(bytes, reading)];
}

export async function readTables(bytes: Buffer, file: string, reading: TableReading): Promise<FileTable[]> {
  const raws = await rawTables(bytes, reading);
  const rowless: string[] = [];
  const tables = raws.flatMap((raw): FileTable[] => {
    const found = findTable(raw, reading);
    if (found?.body.length === 0)
      rowless.push(`The sheet "${raw.sheet}" has no rows below its header, and was left out.`);
    if (!found?.body.length) return [];
    const totals = totalRows(found, raw.summed);
    const table = typeTable(found, totals.rows, raw, file, reading);
    const remarks = [...found.remarks, ...totals.remarks, ...table.columns.flatMap(unread)];
    return [
      {
        ...table,
        sheet: raw.sheet,
        remarks,
        warnings: [...(raw.warnings ?? []), ...found.warnings, ...totals.warnings],
      },
    ];
  });
  const [first] = tables;
  if (!first) return refuse(rowless.length > 0 ? 'it has a header, and no rows below it.' : 'it is empty.');
  first.remarks.push(...rowless);
  return tables;
}
