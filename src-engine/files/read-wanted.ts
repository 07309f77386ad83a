/** The table in which a person lists the columns that they want. */

import { maxBy } from '../base/collections.ts';
import { WANTED_TYPES, type WantedColumn } from '../dataset/saved.ts';
import { refuse, type RawTable } from './raw-table.ts';
import { readCsv } from './read-csv.ts';
import { rawTables } from './read-tables.ts';

/** The headers as people write them, without case, spaces or a plural. */
const HEADERS = {
  name: /^(column|columnname|name|field)$/,
  labels: /^(label|otherlabel|othername)$/,
  type: /^type$/,
  example: /^example$/,
  page: /^(page|examplepage)$/,
};
const TYPE_WORDS = {
  text: /^(text|string|general)$/,
  number: /^(number|numeric|integer|decimal|price|currency|amount)$/,
  date: /^date$/,
};
const MOST_COLUMNS = 500;

const plain = (cell: string | number | undefined): string =>
  String(cell ?? '')
    .replace(/\s+/g, ' ')
    .trim();
const folded = (cell: string | number | undefined): string =>
  plain(cell)
    .toLowerCase()
    .replace(/\(.*\)|[^a-z]/g, '')
    .replace(/s$/, '');

function typeOf(written: string, row: number): WantedColumn['type'] {
  const type = WANTED_TYPES.find((one) => TYPE_WORDS[one].test(folded(written)));
  return (
    type ??
    (written === ''
      ? undefined
      : refuse(`row ${row} has the type "${written}". Write text, number or date, or leave it empty.`))
  );
}

/** The row with the most headers, in any of the tables. A title above it may be the word "Columns" too. */
function headerIn(tables: readonly RawTable[]): { rows: RawTable['rows']; top: number } | undefined {
  const found = tables.flatMap(({ rows }) =>
    rows.flatMap((row, top) => {
      const has = Object.values(HEADERS).map((header) => row.some((cell) => header.test(folded(cell))));
      return has[0] ? { rows, top, headers: has.filter(Boolean).length } : [];
    }),
  );
  return maxBy(found, ({ headers }) => headers);
}

/** Labels are parted by bars, and rows may stop short, so only the header tells the separator of a CSV file. */
async function readings(bytes: Buffer): Promise<RawTable[]> {
  const tables = await rawTables(bytes, { final: true, separator: 'tab' });
  if (tables[0]?.sheet !== undefined) return tables;
  for (const separator of ['comma', 'semicolon'] as const) tables.unshift(readCsv(bytes, { final: true, separator }));
  return tables;
}

export async function wantedIn(bytes: Buffer): Promise<WantedColumn[]> {
  const { rows, top } =
    headerIn(await readings(bytes)) ??
    refuse(
      'it has no header "Column". Its first row should be: Column, Labels, Type, Example, Page. All but the first are optional.',
    );
  const placeOf = (header: RegExp): number => rows[top]?.findIndex((cell) => header.test(folded(cell))) ?? -1;

  const wanted = new Map<string, WantedColumn>();
  for (let at = top + 1; at < rows.length; at++) {
    const [name = '', labels = '', type = '', example = '', page = ''] = Object.values(HEADERS).map((header) =>
      plain(rows[at]?.[placeOf(header)]),
    );
    if (name === '' && labels + example !== '') refuse(`row ${at + 1} has no name under "Column".`);
    if (wanted.has(name.toLowerCase())) refuse(`row ${at + 1} has the column "${name}" a second time.`);
    if (/^(site|page)$/i.test(name)) continue;
    const others = labels.split('|').map(plain).filter(Boolean);
    if (name !== '')
      wanted.set(name.toLowerCase(), {
        name,
        labels: others,
        type: typeOf(type, at + 1),
        example: example || undefined,
        page: page || undefined,
      });
  }
  if (wanted.size === 0) refuse('it names no column below its header.');
  return wanted.size > MOST_COLUMNS
    ? refuse(`it names ${wanted.size} columns; the limit is ${MOST_COLUMNS}.`)
    : [...wanted.values()];
}
