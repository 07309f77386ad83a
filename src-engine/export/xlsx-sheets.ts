/** Sheets of a streamed workbook, kept within Excel's limits. */

import type { Writable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type ExcelJS from 'exceljs';
import type { Typing } from '../dataset/column-types.ts';
import type { DataCell } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { commitRow, escaped } from './xlsx-text.ts';

export const EXCEL_LIMITS = {
  rows: 1_048_576,
  columns: 16_384,
  characters: 32_767,
  linksPerSheet: 65_530,
  sheetName: 31,
  linkLength: 2079,
};

export type ExcelLimits = typeof EXCEL_LIMITS;

export interface SheetColumn {
  name: string;
  typing: Typing;
  width: number;
}

export type SheetRow = readonly (Pick<DataCell, 'value' | 'links' | 'misfit'> | undefined)[];

export interface WrittenSheet {
  name: string;
  /** Its filtered cells, as a formula names them. */
  range: string;
  /** The columns that had a text too long for a cell, once for each such cell. */
  cut: string[];
  /** Links that could not be made clickable, for the limit on a sheet. */
  linksOver: number;
}

const [NARROWEST, WIDEST, WIDEST_FOR_HEADER] = [9, 48, 26];
/** A row shows this many lines of its tallest cell; the rest are there when it is made taller. */
const LINES_SHOWN = 3;
const LINE_HEIGHT = 15;
/** Excel has no dates before 1900, and other programs count its first two months differently. */
const FIRST_DATE = '1900-03-01';
/** The library compresses 64 kB at each turn of the event loop, and keeps in memory whatever is written faster. */
const [CELLS_PER_TURN, TURNS_AHEAD] = [500, 64];
const CLICKABLE = /^(https?:\/\/|mailto:)/i;
const HEADER_STYLE: Partial<ExcelJS.Style> = {
  font: { bold: true, name: 'Calibri', size: 11 },
  fill: { type: 'pattern', pattern: 'solid', fgColor: { argb: 'FFE8EDF2' } },
  alignment: { vertical: 'top', wrapText: true },
};
/** The library works out each style object once, and would give every row a new one. */
const ROW_STYLE: Partial<ExcelJS.Style> = {};
const LINK_FONT: Partial<ExcelJS.Font> = { name: 'Calibri', size: 11, color: { argb: 'FF0B57A4' } };

function numberFormat(typing: Typing): string {
  if (typing.type === 'text') return '@';
  if (typing.type === 'date') return 'yyyy-mm-dd';
  if (typing.decimals === undefined) return 'General';
  return (typing.grouped ? '#,##0' : '0') + (typing.decimals > 0 ? `.${'0'.repeat(typing.decimals)}` : '');
}

function widthOf({ name, width, typing }: SheetColumn): number {
  const content = typing.type === 'date' ? 11 : Math.ceil(width * 1.15) + 3;
  // The filter button takes the place of three characters.
  return Math.min(WIDEST, Math.max(NARROWEST, content, Math.min(name.length + 4, WIDEST_FOR_HEADER)));
}

export class Sheet {
  readonly written: WrittenSheet;
  rows = 1;
  private links = 0;
  private readonly sheet: ExcelJS.Worksheet;
  private readonly styles: {
    plain: Partial<ExcelJS.Style>;
    long: Partial<ExcelJS.Style>;
    link: Partial<ExcelJS.Style>;
  }[];
  private readonly widths: number[];

  constructor(
    book: Book,
    wanted: string,
    private readonly columns: readonly SheetColumn[],
    private readonly limits: ExcelLimits,
  ) {
    const name = book.claimName(wanted);
    this.written = { name, range: '', cut: [], linksOver: 0 };
    this.widths = columns.map(widthOf);
    this.styles = columns.map(({ typing }) => {
      const long: Partial<ExcelJS.Style> = { alignment: { vertical: 'top', wrapText: typing.type === 'text' } };
      return { plain: { ...long, numFmt: numberFormat(typing) }, long, link: { ...long, font: LINK_FONT } };
    });
    this.sheet = book.workbook.addWorksheet(escaped(name), { views: [{ state: 'frozen', xSplit: 1, ySplit: 1 }] });
    this.sheet.columns = this.widths.map((width) => ({ width }));
    const header = this.sheet.addRow(columns.map((column) => column.name.slice(0, limits.characters)));
    header.eachCell((cell) => (cell.style = HEADER_STYLE));
    header.height =
      LINE_HEIGHT * columns.reduce((most, column, at) => Math.max(most, this.linesOf(`${column.name}    `, at)), 1);
    commitRow(header);
  }

  add(cells: SheetRow): void {
    const row = this.sheet.getRow(++this.rows);
    Object.assign(row, { style: ROW_STYLE });
    let lines = 1;
    cells.forEach((data, at) => {
      const [column, styles] = [this.columns[at], this.styles[at]];
      if (!data || !column || !styles) return;
      const cell = row.getCell(at + 1);
      const { value } = data;
      cell.style = styles.plain;
      if (typeof value === 'number') cell.value = value;
      else if (column.typing.type === 'date' && !data.misfit && value >= FIRST_DATE)
        cell.value = new Date(`${value}T00:00:00Z`);
      else {
        const text = this.fit(value, column);
        const link = text && this.clickable(data.links);
        cell.value = link ? { text, hyperlink: link } : text;
        // Older Excels show text of more than 255 characters as #### under the text format.
        cell.style = link ? styles.link : text.length > 255 ? styles.long : styles.plain;
        lines = Math.max(lines, this.linesOf(text, at));
      }
    });
    if (lines > 1) row.height = LINE_HEIGHT * lines;
    commitRow(row);
  }

  /** Settles when the compressor has taken all rows so far. The library's own stream says that it has at once. */
  compressed(): Promise<unknown> {
    const { pipes } = (this.sheet as unknown as { stream: { pipes: Writable[] } }).stream;
    return Promise.all(pipes.map((pipe) => new Promise((resolve) => pipe.write(Buffer.alloc(0), resolve))));
  }

  close(): WrittenSheet {
    this.sheet.autoFilter = { from: { row: 1, column: 1 }, to: { row: this.rows, column: this.columns.length } };
    const last = this.sheet.getColumn(this.columns.length).letter;
    this.written.range = `'${escaped(this.written.name).replaceAll("'", "''")}'!$A$1:$${last}$${this.rows}`;
    this.sheet.commit();
    return this.written;
  }

  private linesOf(text: string, column: number): number {
    const width = this.widths[column] ?? WIDEST;
    if (!text.includes('\n')) return Math.min(LINES_SHOWN, Math.ceil(text.length / width));
    const lines = text.split('\n', LINES_SHOWN).reduce((count, line) => count + Math.ceil(line.length / width), 0);
    return Math.min(LINES_SHOWN, lines);
  }

  private fit(text: string, column: SheetColumn): string {
    if (text.length <= this.limits.characters) return text;
    this.written.cut.push(column.name);
    return `${text.slice(0, this.limits.characters - 1).toWellFormed()}…`;
  }

  /** A cell opens its link only if it has just one, and that one leads to the web and not to a file or a program. */
  private clickable(links: readonly string[]): string | undefined {
    const [link] = links;
    if (
      links.length !== 1 ||
      !link ||
      !CLICKABLE.test(link) ||
      !URL.canParse(link) ||
      link.length > this.limits.linkLength
    )
      return undefined;
    if (++this.links <= this.limits.linksPerSheet) return link;
    this.written.linksOver++;
    return undefined;
  }
}

export class Book {
  private readonly names = new NameRegister(['History']);
  /** The sheets written by `writeTable`, which come before any other. */
  private readonly tables: WrittenSheet[] = [];
  private cellsSinceTurn = 0;
  private turns = 0;
  private backlog: Promise<unknown> | undefined;

  constructor(
    readonly workbook: ExcelJS.stream.xlsx.WorkbookWriter,
    readonly limits: ExcelLimits,
  ) {}

  /** LibreOffice shows a filter only if its range has this name, which the library has no way to give. */
  commit(): Promise<void> {
    const value = this.tables.map(({ range }, localSheetId) => ({
      name: '_xlnm._FilterDatabase',
      localSheetId,
      ranges: [range],
    }));
    Object.defineProperty(this.workbook.definedNames, 'model', { value });
    return this.workbook.commit();
  }

  claimName(wanted: string): string {
    const allowed = wanted
      .replace(/[\\/:]/g, '-')
      .replace(/[?*]/g, '')
      .replace(/\p{Cc}/gu, ' ')
      .replaceAll('[', '(')
      .replaceAll(']', ')');
    return this.names.claim(allowed.replace(/^[\s']+/, '') || 'Sheet', this.limits.sheetName);
  }

  /** Writes the rows to a sheet, and on to further sheets when it is full. */
  async writeTable(
    name: string,
    columns: readonly SheetColumn[],
    batches: AsyncIterable<SheetRow[]> | Iterable<SheetRow[]>,
  ): Promise<WrittenSheet[]> {
    const first = this.tables.length;
    let sheet = new Sheet(this, name, columns, this.limits);
    for await (const rows of batches) {
      for (const row of rows) {
        if (sheet.rows === this.limits.rows) {
          this.tables.push(sheet.close());
          sheet = new Sheet(this, name, columns, this.limits);
        }
        sheet.add(row);
        if ((this.cellsSinceTurn += row.length) >= CELLS_PER_TURN) await this.letCompress(sheet);
      }
    }
    this.tables.push(sheet.close());
    return this.tables.slice(first);
  }

  private async letCompress(sheet: Sheet): Promise<void> {
    this.cellsSinceTurn = 0;
    await setImmediate();
    if (++this.turns % TURNS_AHEAD > 0) return;
    await this.backlog;
    this.backlog = sheet.compressed();
  }
}
