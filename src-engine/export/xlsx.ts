/** A workbook: a sheet for each dataset, one of link addresses, and a summary. */

import { createWriteStream } from 'node:fs';
import { finished } from 'node:stream/promises';

import WorkbookWriter from 'exceljs/lib/stream/xlsx/workbook-writer.js';
import { chunks, sum, unique } from '../base/collections.ts';
import type { Column, DataRow, Dataset } from '../dataset/dataset.ts';
import { plural } from '../messages/plural.ts';
import type { Report } from './report.ts';
import { writeSummary } from './xlsx-summary.ts';
import {
  Book,
  EXCEL_LIMITS,
  type ExcelLimits,
  type SheetColumn,
  type SheetRow,
  type WrittenSheet,
} from './xlsx-sheets.ts';

const text = (name: string, width: number): SheetColumn => ({ name, width, typing: { type: 'text' } });
const LINK_COLUMNS: SheetColumn[] = [
  text('Dataset', 20),
  text('Page', 20),
  { name: 'Row', width: 0, typing: { type: 'integer', mark: 'point', decimals: 0, grouped: false } },
  text('Column', 24),
  text('Text', 30),
  text('Address', 80),
];

/** With room for all that a piece compresses to, it goes to the compressing thread only once. */
const ZIP = { zlib: { level: 1, chunkSize: 64 * 1024 } };

const isBuiltIn = ({ source }: Column): boolean => typeof source === 'string';

const hasLinks = (row: DataRow): boolean => row.some((cell) => cell?.links.length);

async function* mapRows(
  batches: AsyncIterable<DataRow[]> | Iterable<DataRow[]>,
  change: (rows: DataRow[]) => SheetRow[],
): AsyncGenerator<SheetRow[]> {
  for await (const rows of batches) yield change(rows);
}

async function* linkRows(report: Report, datasets: Iterable<Dataset>): AsyncGenerator<SheetRow[]> {
  for (const dataset of datasets) {
    const [page = 0, number = 0] = ['page', 'row'].map((key) =>
      dataset.columns.findIndex(({ source }) => source === key),
    );
    const linksOf = (row: DataRow): SheetRow[] =>
      row.flatMap((cell, at) =>
        (cell?.links ?? []).map((link) => {
          const values = [
            dataset.name,
            row[page]?.value,
            row[number]?.value,
            dataset.columns[at]?.name,
            cell?.text.slice(0, 200).toWellFormed(),
            link,
          ];
          return values.map((value) => (value === undefined ? undefined : { value, links: [] }));
        }),
      );
    yield* mapRows(report.rows(dataset), (rows) => rows.filter(hasLinks).flatMap(linksOf));
  }
}

function limitWarnings(name: string, sheets: readonly WrittenSheet[], limits: ExcelLimits): string[] {
  const cut = sheets.flatMap((sheet) => sheet.cut);
  const linksOver = sum(sheets, (sheet) => sheet.linksOver);
  const number = (count: number): string => count.toLocaleString('en-US');
  return [
    sheets.length > 1 && `"${name}" is too large for one Excel sheet, and is split over ${sheets.length}.`,
    cut.length > 0 &&
      `"${name}": ${plural(cut.length, 'cell')} in ${unique(cut).join(', ')} had to be cut to Excel's ${number(limits.characters)} characters. The other formats hold the whole text.`,
    linksOver > 0 &&
      `"${name}": Excel allows ${number(limits.linksPerSheet)} links on a sheet, so ${plural(linksOver, 'cell')} cannot be clicked. The Links sheet has every address.`,
  ].filter((warning) => warning !== false);
}

async function writeSheets(book: Book, report: Report): Promise<string[]> {
  const { limits } = book;
  const warnings: string[] = [];
  const sheetNames = new Map<Dataset, string[]>();
  const linked = new Set<Dataset>();
  for (const dataset of report.datasets) {
    const all = [...dataset.columns.entries()];
    const own = all.flatMap(([index, column]) => (isBuiltIn(column) ? index : []));
    const extracted = all.flatMap(([index, column]) => (isBuiltIn(column) ? [] : index));
    const sheets: WrittenSheet[] = [];
    // Too many columns go on in another sheet, which repeats those that name the row.
    for (const part of extracted.length > 0 ? chunks(extracted, limits.columns - own.length) : [[]]) {
      const indexes = [...own, ...part].sort((a, b) => a - b);
      const pick = <Item>(items: readonly Item[]): Item[] => indexes.map((index) => items[index] as Item);
      const rows = mapRows(report.rows(dataset), (some) => {
        if (some.some(hasLinks)) linked.add(dataset);
        return indexes.length === all.length ? some : some.map(pick);
      });
      sheets.push(...(await book.writeTable(dataset.name, pick(dataset.columns), rows)));
    }
    sheetNames.set(
      dataset,
      sheets.map(({ name }) => name),
    );
    warnings.push(...limitWarnings(dataset.name, sheets, limits));
  }
  if (linked.size > 0 && report.ownSheets.includes('Links'))
    warnings.push(
      ...limitWarnings('Links', await book.writeTable('Links', LINK_COLUMNS, linkRows(report, linked)), limits),
    );
  // A workbook must have a sheet.
  if (report.ownSheets.includes('Summary') || report.datasets.length === 0)
    writeSummary(book, { ...report, warnings: [...report.warnings, ...warnings] }, sheetNames);
  return warnings;
}

/** Gives a warning for each of Excel's limits that the data met. */
export async function writeXlsx(file: string, report: Report, limits: ExcelLimits = EXCEL_LIMITS): Promise<string[]> {
  const stream = createWriteStream(file);
  const workbook = new WorkbookWriter({ stream, useStyles: true, useSharedStrings: false, zip: ZIP });
  workbook.creator = workbook.lastModifiedBy = 'TISP';
  const write = async (): Promise<string[]> => {
    const book = new Book(workbook, limits);
    const warnings = await writeSheets(book, report);
    await book.commit();
    return warnings;
  };
  try {
    const [warnings] = await Promise.all([write(), finished(stream)]);
    return warnings;
  } finally {
    stream.destroy();
  }
}
