/** One sheet's cells as Excel shows them, with the values that its formulas last gave. */

import { getOrInsert } from '../../base/collections.ts';
import { MAX_TABLE } from '../../messages/limits.ts';
import { naming } from '../../messages/naming.ts';
import { plural } from '../../messages/plural.ts';
import { cleanText, refuse, type RawTable } from '../raw-table.ts';
import { formatted, meaningFor, type Format } from './formats.ts';
import { unescaped, type Attributes, type Parts, type Visitor } from './parts.ts';
import { isoCellText } from './times.ts';

export interface Shared {
  strings: string[];
  formats: Format[];
  from1904: boolean;
  /** How many cells the sheets have had so far, with the gaps between them. */
  cells: number;
}

type Rows = RawTable['rows'];

const LAST_ROW = 2 ** 20;
/** A file has its formulas in English, whatever the language of the program that wrote it. */
const SUMMING = /^\+?(?:SUM\(|SUBTOTAL\(\d+,|(?:_xlfn\.)?AGGREGATE\(\d+,\d,)([^()]+)\)$/;

/** Gathers the runs of each text in an element `whole`, without the guides to their pronunciation. */
function textGatherer(whole: string, take: (text: string) => void): Required<Visitor> {
  let [text, phonetic] = ['', false];
  return {
    open: (name) => (phonetic ||= name === 'rPh'),
    close(name, own) {
      if (name === 't' && !phonetic) text += unescaped(own);
      phonetic &&= name !== 'rPh';
      if (name !== whole) return;
      take(cleanText(text));
      text = '';
    },
  };
}

export async function readStrings(parts: Parts, path: string): Promise<string[]> {
  const strings: string[] = [];
  await parts.read(
    path,
    textGatherer('si', (text) => strings.push(text)),
  );
  return strings;
}

/** The row and the column of `B7`, from 0. */
function placeOf(address: string): [row: number, column: number] {
  let [at, column] = [0, 0];
  while (address.charCodeAt(at) >= 65) column = 26 * column + (address.charCodeAt(at++) % 32);
  return [Number(address.slice(at)) - 1, column - 1];
}

/** Nothing for an error, or a number that is none. */
function valueOf(text: string, { t: type, s: style }: Attributes, shared: Shared): string | number | undefined {
  if (type === 's') return shared.strings[Number(text)];
  if (type === 'str') return cleanText(unescaped(text));
  if (type === 'b') return text === '1' || text === 'true' ? 'TRUE' : 'FALSE';
  const format = shared.formats[Number(style ?? 0)];
  if (type === 'd') {
    const meaning = meaningFor(1, format);
    return isoCellText(text, 'decimals' in meaning ? meaning : { kind: 'date', decimals: 0 }, shared.from1904);
  }
  const number = Number(text);
  return Number.isFinite(number) ? formatted(number, meaningFor(number, format), shared.from1904) : undefined;
}

/** The formula does nothing but sum, or make a subtotal of, other rows of the column that it stands in. A table's is named, as in `Boats[Crew]`. */
function sumsOwnColumn(formula: string, column: number): boolean {
  const [, inside] = SUMMING.exec(formula) ?? [];
  if (formula.startsWith('SUBTOTAL') && /^[^,[]*\[[^@[]+\]$/.test(inside ?? '')) return true;
  if (inside === undefined || !/[:,]/.test(inside)) return false;
  const addresses = inside.replaceAll('$', '').split(/[:,]/);
  return addresses.every((address) => /^[A-Z]+\d+$/.test(address) && placeOf(address)[1] === column);
}

function put(rows: Rows, row: number, column: number, value: string | number, shared: Shared): void {
  if (!(row >= 0 && row < LAST_ROW && column >= 0)) throw new Error('a cell has no place on its sheet');
  const cells = (rows[row] ??= []);
  if ((shared.cells += Math.max(1, column + 1 - cells.length)) > MAX_TABLE.cells)
    refuse(`it has over ${plural(MAX_TABLE.cells, 'cell')}, with the empty ones between them.`);
  while (cells.length < column) cells.push('');
  cells[column] = value;
}

/** Gives a merged cell's value to each of its rows, and says whether that repeats a number. */
function fillDown(rows: Rows, range: string, shared: Shared): boolean {
  const [first = '', last = first] = range.split(':');
  const [[top, column], [bottom]] = [placeOf(first), placeOf(last)];
  const value = rows[top]?.[column] ?? '';
  for (let row = top + 1; value !== '' && row <= Math.min(bottom, rows.length - 1); row++)
    put(rows, row, column, value, shared);
  return typeof value === 'number' && bottom > top;
}

export async function readSheet(parts: Parts, path: string, shared: Shared): Promise<Omit<RawTable, 'sheet'>> {
  const [rows, valueless, merged] = [[] as Rows, [] as string[], [] as string[]];
  let [row, column, cell, expected] = [-1, -1, {} as Attributes, false];
  let value: string | number | undefined;
  /** By column, a cell that has each. */
  const currencies = new Map<number, Map<string, string>>();
  const [summed, codes] = [new Set<number>(), new Set<number>()];
  /** The last row with a number that was typed. A sum in such a row stands beside the table, and is no part of it. */
  let typedRow = -1;
  const inline = textGatherer('is', (text) => (value = text));
  function noteFormat(number: number): void {
    const meaning = meaningFor(number, shared.formats[Number(cell.s ?? 0)]);
    if (meaning.kind === 'code' && /\D/.test(String(value)) && typeof value === 'string') codes.add(column);
    if (meaning.kind === 'number' && meaning.currency)
      getOrInsert(currencies, column, () => new Map<string, string>()).set(meaning.currency, cell.r ?? '');
  }
  await parts.read(path, {
    open(name, attributes) {
      if (name === 'c') {
        [row, column] = attributes.r ? placeOf(attributes.r) : [row, column + 1];
        [cell, value, expected] = [attributes, undefined, false];
      } else if (name === 'row') [row, column] = [Number(attributes.r ?? row + 2) - 1, -1];
      else if (name === 'mergeCell') merged.push(attributes.ref ?? '');
      else inline.open(name, attributes);
    },
    close(name, text) {
      if (name === 'f') {
        expected = cell.t !== 'str';
        if (sumsOwnColumn(text, column)) summed.add(row + 1);
      } else if (name === 'v' && text !== '') {
        const isNumber = (cell.t ?? 'n') === 'n';
        if (isNumber && !expected) typedRow = row;
        [value, expected] = [valueOf(text, cell, shared), true];
        if (isNumber) noteFormat(Number(text));
      } else if (name === 'row' && typedRow === row) summed.delete(row + 1);
      else if (name !== 'c') inline.close(name, text);
      else if (value === undefined && expected) valueless.push(cell.r ?? `row ${row + 1}`);
      else if (value !== undefined && value !== '') put(rows, row, column, value, shared);
    },
  });
  const warnings = [
    ...naming(
      valueless,
      (count) => `Read as empty, ${plural(count, 'cell')} with an error or a formula that was never worked out`,
    ),
    ...naming(
      merged.filter((range) => fillDown(rows, range, shared)),
      () => 'A number in merged cells is repeated in each of their rows, which a sum would count again',
    ),
    ...[...currencies.values()].flatMap((own) =>
      naming(
        own.size > 1 ? [...own].map(([currency, address]) => `${currency} in ${address}`) : [],
        () => 'A column is shown in several currencies, and only its numbers are read',
      ),
    ),
  ];
  return { rows, warnings, summed, codes };
}
