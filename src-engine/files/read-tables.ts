/** A CSV file or a workbook, as tables that are ready to be stored. */

import type { TableContents } from '../dataset/runs.ts';
import { findTable } from './find-table.ts';
import { refuse, type TableReading } from './raw-table.ts';
import { readCsv } from './read-csv.ts';
import { readXlsx } from './read-xlsx.ts';
import { typeTable } from './type-table.ts';

export interface FileTable extends TableContents {
  sheet: string | undefined;
  remarks: string[];
  warnings: string[];
}

/** It goes by what the file holds, whatever it is called. */
export async function readTables(bytes: Buffer, file: string, reading: TableReading): Promise<FileTable[]> {
  const opening = bytes.toString('latin1', 0, 4);
  if (opening === '\xd0\xcf\x11\xe0')
    refuse('it is an xls workbook, or has a password. Save it as xlsx without one, or as CSV.');
  const raws = opening === 'PK\x03\x04' ? await readXlsx(bytes) : [readCsv(bytes, reading)];
  const rowless: string[] = [];
  const tables = raws.flatMap((raw): FileTable[] => {
    const found = findTable(raw, reading);
    if (found?.body.length === 0)
      rowless.push(`The sheet "${raw.sheet}" has no rows below its header, and was left out.`);
    if (!found?.body.length) return [];
    const [{ remarks }, warnings] = [found, [...(raw.warnings ?? []), ...found.warnings]];
    return [{ ...typeTable(found, raw, file, reading), sheet: raw.sheet, remarks, warnings }];
  });
  const [first] = tables;
  if (!first) return refuse(rowless.length > 0 ? 'it has a header, and no rows below it.' : 'it is empty.');
  first.remarks.push(...rowless);
  return tables;
}
