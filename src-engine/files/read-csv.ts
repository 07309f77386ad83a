/** A CSV file as people save it: with any of the usual separators, quoted or not. */

import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js';
import { CsvError, parse } from 'csv-parse/sync';
import { maxBy, tally } from '../base/collections.ts';
import {
  cleanText,
  refuse,
  saying,
  SEPARATORS,
  type RawTable,
  type Separator,
  type TableReading,
} from './raw-table.ts';

const [SAMPLED_CHARACTERS, SAMPLED_ROWS] = [500_000, 200];
const LINE_FEED = 0x0a;
/** Excel's own first line, and its way of keeping `007` text. */
const [DECLARATION, KEPT_AS_TEXT] = [/^"?sep=([\t;|,])"?[\t;|,]*(?=[\r\n])/i, /^="([^"]*)"$/];

function split(text: string, separator: Separator, sample?: 'strict' | 'relaxed'): string[][] {
  return parse(text, {
    delimiter: SEPARATORS[separator],
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: sample !== 'strict',
    ltrim: separator !== 'tab',
    ...(sample && { to: SAMPLED_ROWS, skip_empty_lines: true, skip_records_with_error: true }),
  });
}

/** The one that cuts most rows into the same number of cells. A comma comes last, as it stands inside values too. */
function separatorOf(text: string): Separator {
  const sample = text.slice(0, SAMPLED_CHARACTERS);
  const scored = (Object.keys(SEPARATORS) as Separator[]).map((separator) => {
    const rows = split(sample, separator, 'relaxed');
    const lengths = [...tally(rows.map(({ length }) => length))].filter(([length]) => length > 1);
    const [length = 0, count = 0] = maxBy(lengths, ([, own]) => own) ?? [];
    // In a file of one column, some values have a comma, or all but the header do: `1,5`, `Smith, Ann`.
    const cut = rows.filter((row) => row.length > 1);
    const inValues =
      cut.every((row) => /^-?[\d.]+,\d+$/.test(row.join())) || (separator === 'comma' && !/,\S|\d/.test(sample));
    const lone = rows[0]?.length === 1 && (cut.length < rows.length / 3 || inValues);
    // The wrong one leaves quotation marks in the middle of cells.
    const clean = split(sample, separator, 'strict').filter((row) => row.length === length).length;
    return { separator, score: lone && length === 2 ? -1 : count + clean };
  });
  const best = maxBy(scored, ({ score }) => score);
  return best && best.score > 0 ? best.separator : scored.at(-1)?.score === 0 ? 'comma' : 'tab';
}

/** The line of the first bytes that are not text in the encoding. A U+FFFD that the file itself holds is text. */
function flawedLine(bytes: Uint8Array, encoding: string): number | undefined {
  const decoder = new TextDecoder(encoding, { fatal: true });
  let line = 1;
  try {
    for (let from = 0, to; from < bytes.length; from = to) {
      to = bytes.indexOf(LINE_FEED, from) + 1 || bytes.length;
      line += decoder.decode(bytes.subarray(from, to), { stream: to < bytes.length }).split('\n').length - 1;
    }
    return undefined;
  } catch {
    return line;
  }
}

/** Bytes that do not decode are refused, or where the user has named the encoding, warned of. */
function decode(bytes: Uint8Array, reading: TableReading): { text: string; warnings: string[] } {
  const marked = getBOMEncoding(bytes);
  const encoding = marked ?? reading.encoding ?? 'utf-8';
  const text = new TextDecoder(encoding).decode(bytes);
  const notText = `not text in the encoding ${encoding.replace('utf', 'UTF')}`;
  const advice = (example: string): string =>
    reading.final
      ? 'Save it as xlsx, or as "CSV UTF-8".'
      : `${saying(reading, 'encoding', '--encoding')}, such as ${example}.`;
  if (text.includes('\0') && marked !== 'utf-8') {
    const line = text.slice(0, text.indexOf('\0')).split('\n').length;
    refuse(`line ${line} has a NUL character, and so is ${notText}. ${advice('utf-16le')}`);
  }
  const line = text.includes('\ufffd') ? flawedLine(bytes, encoding) : undefined;
  if (line === undefined) return { text, warnings: [] };
  if (!reading.encoding) refuse(`line ${line} is ${notText}. ${advice('windows-1252')}`);
  return { text, warnings: [`Some bytes, first in line ${line}, are ${notText}, and are read as "\ufffd".`] };
}

export function readCsv(bytes: Uint8Array, reading: TableReading): RawTable {
  const { text: whole, warnings } = decode(bytes, reading);
  if (/^\s*<(!doctype|html|\?xml|table)/i.test(whole)) refuse('it is a web page or XML, not a CSV file.');
  const [declaration = '', declared] = DECLARATION.exec(whole) ?? [];
  const text = whole.slice(declaration.length);
  const named = (Object.keys(SEPARATORS) as Separator[]).find((name) => SEPARATORS[name] === declared);
  const separator = reading.separator ?? named ?? separatorOf(text);
  try {
    const rows = split(text, separator);
    for (const row of rows)
      row.forEach((cell, at) => (row[at] = cleanText(cell.startsWith('="') ? cell.replace(KEPT_AS_TEXT, '$1') : cell)));
    return { rows, separator, warnings };
  } catch (error) {
    if (!(error instanceof CsvError) || error.code !== 'CSV_QUOTE_NOT_CLOSED') throw error;
    return refuse(`a quotation mark in row ${Number(error.records) + 1} is never closed. The file may be cut short.`);
  }
}
