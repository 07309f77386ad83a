/** The last sheet of a workbook: what it holds, what was left out, and which choices were made. */

import { tally } from '../base/collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { Report } from './report.ts';
import type { Book } from './xlsx-sheets.ts';
import { commitRow } from './xlsx-text.ts';

type Line = (string | number)[];

/** Longer lists are in the SQLite export. */
const LISTED = 5000;
const WIDTHS = [44, 44, 12, 12, 90];

export function writeSummary(book: Book, report: Report, sheetNames: ReadonlyMap<Dataset, string[]>): void {
  const sheet = book.workbook.addWorksheet(book.claimName('Summary'), { views: [{ showGridLines: false }] });
  sheet.columns = WIDTHS.map((width) => ({ width, style: { alignment: { horizontal: 'left', vertical: 'top' } } }));

  function section(header: Line, lines: readonly Line[]): void {
    if (lines.length === 0) return;
    const top = sheet.addRow(header);
    top.font = { name: 'Calibri', size: 11, bold: true };
    top.eachCell((cell) => (cell.border = { bottom: { style: 'thin' } }));
    commitRow(top);
    const more = lines.length > LISTED ? [[`and ${lines.length - LISTED} more`]] : [];
    for (const line of [...lines.slice(0, LISTED), ...more, []]) {
      const values = line.map((value) =>
        typeof value === 'string' ? value.slice(0, book.limits.characters) || null : value,
      );
      commitRow(sheet.addRow(values));
    }
  }

  const { pages, datasets, skipped, adjustments } = report;
  const states = tally(pages.map(({ state }) => state));
  section(
    ['Extracted by TISP', ''],
    [
      ['Pages', pages.length],
      ['Pages with nothing found', states.get('nothing found') ?? 0],
      ['Pages and files that could not be read', (states.get('failed') ?? 0) + skipped.length],
      ['Values waiting for review, left out', report.waiting],
      ['Pattern version', report.version],
    ],
  );
  section(
    ['Dataset', 'Sheet', 'Rows', 'Columns'],
    datasets.map((dataset) => {
      return [dataset.name, sheetNames.get(dataset)?.join(', ') ?? '', dataset.rows, dataset.columns.length];
    }),
  );
  section(
    ['Minor dataset, exported on request', 'Why', 'Rows', 'Columns'],
    report.minor.map(({ name, minorBecause = '', rows, columns }) => [name, minorBecause, rows, columns.length]),
  );
  section(
    ['Warnings'],
    report.warnings.map((warning) => [warning]),
  );
  section(
    ['Site', 'Column', '', '', 'Taken from'],
    report.takenFrom?.map(({ site, column, from }) => [site, column, '', '', from]) ?? [],
  );
  section(
    ['Page or file', 'Why it is missing or incomplete'],
    [
      ...pages.filter(({ reason }) => reason !== '').map(({ name, reason }) => [name, reason]),
      ...skipped.map(({ file, reason }) => [file, reason]),
    ],
  );
  section(
    ['Table set aside', 'Why'],
    report.setAside.map(({ sample, reason }) => [sample, reason]),
  );
  section(
    ['Hidden in the project', 'Column', '', '', 'Why'],
    report.hidden.map(({ dataset, column, because }) => [
      dataset,
      column ?? 'all',
      '',
      '',
      because ?? 'a person hid it',
    ]),
  );
  section(
    ['Adjustment', 'Status', 'Pages'],
    adjustments.map(({ summary, status, pages: count }) => [summary, status, count]),
  );
  section(
    ['Dataset', 'Column', 'Type', 'Filled', 'Note'],
    datasets.flatMap(({ name, columns }) =>
      columns.flatMap((column) =>
        typeof column.source === 'string'
          ? []
          : [[name, column.name, column.typing.type, column.filled, column.note ?? '']],
      ),
    ),
  );
  section(
    ['Left empty in', 'Page', '', '', 'Text that did not convert'],
    datasets.flatMap(({ columns }) =>
      columns.flatMap(({ name, unconverted: { count = 0, samples = [] } = {} }) => [
        ...samples.map(({ page, text }) => [name, page, '', '', text.toWellFormed()]),
        ...(count > samples.length ? [[name, `and ${count - samples.length} more`]] : []),
      ]),
    ),
  );
  sheet.commit();
}
