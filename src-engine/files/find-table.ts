/** Finds the table in a file: below any title, above any footnotes, and without its empty rows and columns. */

import { clipped } from '../clipped.ts';
import { share, tally, unique } from '../collections.ts';
import { MAX_TABLE } from '../limits.ts';
import { plural } from '../plural.ts';
import { refuse, saying, type RawTable, type TableReading } from './raw-table.ts';

type Cell = string | number;

/** `number` is the one that a spreadsheet gives it. */
interface Row {
  number: number;
  cells: Cell[];
  filled: number;
}

export interface FoundTable {
  /** A name is empty where the header has none. `at` is the column's place in the rows. */
  columns: { name: string; at: number }[];
  body: Row[];
  /** What was left out as not being data, and what should be checked. */
  remarks: string[];
  warnings: string[];
}

const SAMPLED_ROWS = 100;
const [QUOTED_LENGTH, UNIT_LENGTH] = [60, 12];
/** A column with this share of figures is one of figures. */
const OF_FIGURES = 0.8;

const isFigure = (cell: Cell): boolean => typeof cell === 'number' || /^[-+(]?\p{Sc}?\d[\d.,:/ '-]*%?\)?$/u.test(cell);
const isYear = (cell: Cell): boolean => /^(1[89]|2[01])\d\d$/.test(String(cell));

const filledUnder = (at: number, rows: readonly Row[]): Cell[] =>
  rows.map(({ cells }) => cells[at] ?? '').filter((cell) => cell !== '');

const quoted = ({ cells }: Row): string => `"${clipped(cells.filter((cell) => cell !== '').join(' '), QUOTED_LENGTH)}"`;

/** It has gaps, over a row in which several words each come again: `North` and `South` over `In`, `Out`, `In`, `Out`. */
function spansOver(row: Row, next: Row | undefined): boolean {
  const repeated = [...tally(next?.cells ?? [])].filter(
    ([cell, count]) => count > 1 && (isYear(cell) || (cell !== '' && !isFigure(cell))),
  );
  return next?.number === row.number + 1 && next.filled > row.filled && repeated.length > 1;
}

/** The place of the first row that is about as full as the table's. */
function firstFull(rows: readonly Row[]): number {
  const counts = rows.slice(0, SAMPLED_ROWS).map(({ filled }) => filled);
  const usual = counts.toSorted((a, b) => b - a)[Math.floor(counts.length / 10)] ?? 0;
  const at = rows.findIndex((row, place) => {
    const { cells, filled } = row;
    const [first = '', second = ''] = cells.filter((cell) => cell !== '').map(String);
    const remark = /^# ./.test(first) && !/^# of /i.test(first);
    const stated =
      filled === 2 && cells[0] !== '' && (first.endsWith(':') ? !second.endsWith(':') : usual > 2 && /\d/.test(second));
    const detached = rows[place + 1]?.number !== row.number + 1;
    const nearlyFull = filled > usual / 2 && (!detached || cells[0] === '') && !spansOver(row, rows[place + 1]);
    return !remark && !stated && (filled >= usual || nearlyFull);
  });
  return Math.max(0, at);
}

/** It has a figure over every column of figures. Years are labels, unless they stand over years. */
function looksLikeData({ cells }: Row, below: readonly Row[]): boolean {
  const verdicts = cells.flatMap((cell, at) => {
    const under = filledUnder(at, below);
    if (cell === '' || share(under, isFigure) < OF_FIGURES) return [];
    const dated = /^\d{4}-\d\d|\d[/.]\d+[/.]\d/;
    const label =
      (isYear(cell) && share(under, isYear) < 0.5) || (dated.test(String(cell)) && !dated.test(String(under[0])));
    return isFigure(cell) && !label;
  });
  return verdicts.length > 0 && verdicts.every(Boolean);
}

/** Where names repeat, a row just above tells them apart: `2030` over `Spring` and `Autumn`. */
function namesOf(header: Row, above: Row | undefined): { names: string[]; stacked: boolean } {
  const names = header.cells.map((cell) => String(cell).replace(/\s+/g, ' '));
  const stacked =
    above?.number === header.number - 1 && above.filled > 1 && new Set(names.filter(Boolean)).size < header.filled;
  let over = '';
  const both = (name: string, at: number): string =>
    unique([(over = String(above?.cells[at] ?? '') || over), name])
      .filter(Boolean)
      .join(': ');
  return { names: stacked ? names.map(both) : names, stacked };
}

/** It has short words that are not all alike, and only over columns of figures: `m`, `kg`. */
function isUnits({ cells }: Row, below: readonly Row[]): boolean {
  const filled = [...cells.entries()].filter(([, cell]) => cell !== '');
  const isUnit = ([at, cell]: [number, Cell]): boolean =>
    String(cell).length <= UNIT_LENGTH && !isFigure(cell) && share(filledUnder(at, below), isFigure) >= OF_FIGURES;
  return below.length > 1 && unique(filled.map(([, cell]) => cell)).length > 1 && filled.every(isUnit);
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

/** Nothing if the sheet is empty. */
export function findTable(raw: RawTable, reading: TableReading): FoundTable | undefined {
  const rows = raw.rows.flatMap((cells, at): Row[] => {
    const filled = cells.reduce<number>((count, cell) => count + Number(cell !== ''), 0);
    return filled > 0 ? [{ number: at + 1, cells, filled }] : [];
  });
  if (rows.length === 0) return undefined;
  const { headerRow } = reading;
  const start = headerRow
    ? rows.findIndex(({ number }) => number === headerRow)
    : headerRow === 0
      ? 0
      : firstFull(rows);
  const first = rows[start] ?? refuse(`row ${headerRow} is empty, and cannot be the header.`);
  const headed =
    headerRow === undefined ? !looksLikeData(first, rows.slice(start + 1, start + SAMPLED_ROWS)) : headerRow > 0;
  const { names, stacked } = headed ? namesOf(first, rows[start - 1]) : { names: [] as string[], stacked: false };
  const isHeader = ({ cells, filled }: Row): boolean =>
    headed && filled > 1 && filled === first.filled && cells.every((cell, at) => cell === (first.cells[at] ?? ''));
  const below = rows.slice(start + Number(headed));
  const body = below.filter((row) => !isHeader(row));
  const repeats = below.length - body.length;
  const foot = body.splice(body.length - footLength(body, first.filled));
  const units = headed && body[0] && isUnits(body[0], body.slice(1, SAMPLED_ROWS)) ? body.shift() : undefined;
  units?.cells.forEach((cell, at) => {
    const unit = String(cell).replace(/^[-–]$|^[[(]|[\])]$/g, '');
    if (unit) names[at] = `${names[at] ?? ''} (${unit})`.trim();
  });
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), names.length);
  const warnings =
    headerRow === 0
      ? []
      : checkLengths(
          body,
          first.cells.findLastIndex((cell, at) => cell !== '' || body[0]?.cells[at] !== undefined) + 1,
          raw,
          reading,
        );
  const columns = [...Array(width).keys()].flatMap((at) =>
    names[at] || body.some(({ cells }) => (cells[at] ?? '') !== '') ? { name: names[at] ?? '', at } : [],
  );
  if (columns.length > MAX_TABLE.columns)
    refuse(`it has ${plural(columns.length, 'column')}; the limit is ${MAX_TABLE.columns.toLocaleString('en-US')}.`);

  const title = rows.slice(0, start - Number(stacked));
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
  const remarks = [
    ...(doubtful ? [] : above),
    ...(repeats > 0 ? [`Left out ${plural(repeats, 'repeat')} of the header.`] : []),
    ...leftOut(foot, 'below the table'),
  ];
  return { columns, body, remarks, warnings };
}
