/** Finds the table in a file: below any title, above any footnotes, and without its empty rows and columns. */

import { MAX_TABLE } from '../messages/limits.ts';
import { plural } from '../messages/plural.ts';
import { figuresIn, findHeader } from './find-header.ts';
import { refuse, saying, type RawTable, type TableReading } from './raw-table.ts';
import { isFigure, quoted, SAMPLED_ROWS, type Row } from './rows.ts';

export interface FoundTable {
  /** A name is empty where the header has none. `at` is the column's place in the rows. */
  columns: { name: string; at: number }[];
  body: Row[];
  /** What was left out as not being data, and what should be checked. */
  remarks: string[];
  warnings: string[];
}

/** How many rows at the end are lone remarks, set apart from the table. */
function footLength(body: readonly Row[], width: number): number {
  const start = body.findLastIndex(({ filled }) => filled > 1) + 1;
  if (width < 2 || start === 0) return 0;
  const at = body
    .slice(start)
    .findIndex(
      ({ number, cells }, place) =>
        !isFigure(cells[0] ?? '') &&
        (number > (body[start + place - 1]?.number ?? 0) + 1 ||
          /^(sources?|notes?)\s*:|^[*#`]/i.test(String(cells[0]))),
    );
  return at < 0 ? 0 : body.length - start - at;
}

/** A separator inside a value that has no quotes moves the rest of its row into the wrong columns. */
function checkLengths(body: readonly Row[], width: number, { separator }: RawTable, reading: TableReading): string[] {
  if (!separator) return [];
  const long = body.find(({ cells }) => cells.length > width && cells.slice(width).some((cell) => cell !== ''));
  if (long)
    refuse(
      `row ${long.number} has ${long.cells.length} cells, and the header has ${width}: ${quoted(long)}. A value with a ${separator} in it needs quotation marks. If that is not the cause: ${saying(reading, 'separator or the header row', '--separator or --header-row').replace(/^./, (first) => first.toLowerCase())}.`,
    );
  const short = body.filter(({ cells }) => cells.length < width);
  return short[0]
    ? [
        `${plural(short.length, 'row')} had fewer cells than the header, first row ${short[0].number}; the last columns are empty there.`,
      ]
    : [];
}

/** A row after a gap that has only labels where the rows before it have figures. */
function secondHeader(body: readonly Row[]): Row | undefined {
  const sample = body.slice(0, SAMPLED_ROWS);
  const isLabelled = (row: Row, at: number): boolean => {
    const figures = figuresIn(row, sample.slice(0, at));
    return (
      figures.length > 0 && !figures.some(Boolean) && row.cells.every((cell) => !/^(n\/?a|-)$/i.test(String(cell)))
    );
  };
  const afterGap = (at: number): boolean => {
    const before = body[at - 1];
    return before !== undefined && (before.filled === 1 || before.number + 1 < (body[at]?.number ?? 0));
  };
  const starts = [...body.keys()].filter((at) => afterGap(at) && (body[at]?.filled ?? 0) > 1).slice(0, SAMPLED_ROWS);
  return body[starts.find((at) => isLabelled(body[at] as Row, at)) ?? -1];
}

/** Nothing if the sheet is empty. */
export function findTable(raw: RawTable, reading: TableReading): FoundTable | undefined {
  const rows = raw.rows.flatMap((cells, at): Row[] => {
    const filled = cells.reduce<number>((count, cell) => count + Number(cell !== ''), 0);
    return filled > 0 ? [{ number: at + 1, cells, filled }] : [];
  });
  if (rows.length === 0) return undefined;
  const { headerRow } = reading;
  const { start, end, names, units } = findHeader(rows, headerRow);
  const [first, header, headed] = [rows[start] as Row, rows.slice(start, end), end > start];
  const isHeader = ({ cells, filled }: Row): boolean =>
    filled > 1 &&
    header.some((own) => filled === own.filled && cells.every((cell, at) => cell === (own.cells[at] ?? '')));
  const body = rows.slice(end).filter((row) => !isHeader(row));
  const repeats = rows.length - end - body.length;
  const foot = body.splice(body.length - footLength(body, Math.max(first.filled, names.filter(Boolean).length)));
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), names.length);
  const named = (headed ? names : first.cells).findLastIndex(
    (cell, at) => cell !== '' || body[0]?.cells[at] !== undefined,
  );
  const warnings = headerRow === 0 ? [] : checkLengths(body, named + 1, raw, reading);
  const columns = [...Array(width).keys()].flatMap((at) =>
    names[at] || body.some(({ cells }) => (cells[at] ?? '') !== '') ? { name: names[at] ?? '', at } : [],
  );
  if (columns.length > MAX_TABLE.columns)
    refuse(`it has ${plural(columns.length, 'column')}; the limit is ${MAX_TABLE.columns.toLocaleString('en-US')}.`);

  const title = rows.slice(0, start);
  const advice = saying(reading, 'header row', '--header-row');
  const leftOut = (some: readonly Row[], where: string): string[] =>
    some[0]
      ? [`Left out ${plural(some.length, 'row')} ${where}: ${quoted(some[0])}${some.length > 1 ? ' and more' : ''}.`]
      : [];
  const above = leftOut(title, `above ${headed ? 'the header, ' : ''}row ${first.number}`);
  // One cell by itself is a title. More may have been data.
  const doubtful = headerRow === undefined && title.some(({ filled }) => filled > 2);
  if (doubtful) warnings.push(`${above.join()} If that is wrong: ${advice.toLowerCase()}.`);
  if (units)
    warnings.push(`Row ${units.number} is taken for units, and added to the columns' names: ${quoted(units)}.`);
  if (!headed && headerRow === undefined)
    warnings.push(
      `Row ${first.number} looks like data, so the columns are numbered. If it is the header: ${advice.toLowerCase()}.`,
    );
  const second = secondHeader(body);
  if (second)
    warnings.push(
      `Row ${second.number} looks like the header of another table, and is read as part of this one: ${quoted(second)}. Put each table on a sheet of its own.`,
    );
  const remarks = [
    ...(doubtful ? [] : above),
    ...(repeats > 0 ? [`Left out ${plural(repeats, 'repeat')} of the header.`] : []),
    ...leftOut(foot, 'below the table'),
  ];
  return { columns, body, remarks, warnings };
}
