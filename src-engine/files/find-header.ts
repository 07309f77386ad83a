/** Which rows of a file name its columns. */

import { share, unique } from '../base/collections.ts';
import { refuse } from './raw-table.ts';
import { filledUnder, holdsFigures, isFigure, isYear, SAMPLED_ROWS, type Cell, type Row } from './rows.ts';

export interface Header {
  /** The places among the filled rows where it starts, and where the data does. They are equal if there is none. */
  start: number;
  end: number;
  names: string[];
  units?: Row | undefined;
}

const [MOST_ROWS, UNIT_LENGTH] = [4, 12];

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
    const nearlyFull = filled > usual / 2 && (!detached || cells[0] === '');
    return !remark && !stated && (filled >= usual || nearlyFull);
  });
  return Math.max(0, at);
}

/** For each of its cells over a column of figures, whether it is one too. Years are labels, unless they stand over years. */
export function figuresIn({ cells }: Row, below: readonly Row[]): boolean[] {
  return cells.flatMap((cell, at) => {
    if (cell === '' || !holdsFigures(at, below)) return [];
    const [under, dated] = [filledUnder(at, below), /^\d{4}-\d\d|\d[/.]\d+[/.]\d/];
    const label =
      (isYear(cell) && share(under, isYear) < 0.5) || (dated.test(String(cell)) && !dated.test(String(under[0])));
    return isFigure(cell) && !label;
  });
}

/** A name in an upper row stands over the columns up to the next one: `2030` over `Spring` and `Autumn`. */
function namesOf(header: readonly Row[]): string[] {
  let over: string[] = [];
  return Array.from({ length: Math.max(...header.map(({ cells }) => cells.length)) }, (_, at) => {
    const own = header.map(({ cells }) => String(cells[at] ?? '').replace(/\s+/g, ' '));
    const first = own.findIndex(Boolean);
    over = first < 0 ? [] : [...over.slice(0, first), ...own.slice(first)];
    return unique(over.filter(Boolean)).join(': ');
  });
}

/** Some columns that `row` fills have the same name, or none. The first may go without. */
function leavesOpen(names: readonly string[], { cells }: Row): boolean {
  const own = cells.flatMap((cell, at) => (cell === '' || (at === 0 && !names[at]) ? [] : (names[at] ?? '')));
  return own.includes('') || unique(own).length < own.length;
}

/** It has short words that are not all alike, and only over columns of figures: `m`, `kg`. */
function isUnits({ cells }: Row, below: readonly Row[]): boolean {
  const filled = [...cells.entries()].filter(([, cell]) => cell !== '');
  const isUnit = ([at, cell]: [number, Cell]): boolean =>
    String(cell).length <= UNIT_LENGTH && !isFigure(cell) && holdsFigures(at, below);
  return below.length > 1 && unique(filled.map(([, cell]) => cell)).length > 1 && filled.every(isUnit);
}

/** `told` is the number of the row that the user has named, or 0 for none. */
export function findHeader(rows: readonly Row[], told: number | undefined): Header {
  const below = (place: number): Row[] => rows.slice(place + 1, place + SAMPLED_ROWS);
  const touches = (place: number): boolean => rows[place]?.number === (rows[place + 1]?.number ?? 0) - 1;
  let start = told ? rows.findIndex(({ number }) => number === told) : told === 0 ? 0 : firstFull(rows);
  const first = rows[start] ?? refuse(`row ${told} is empty, and cannot be the header.`);
  const figures = figuresIn(first, below(start));
  if (told === 0 || (!told && figures.length > 0 && figures.every(Boolean))) return { start, end: start, names: [] };

  let end = start + 1;
  const names = (): string[] => namesOf(rows.slice(start, end));
  for (; !told && end - start < MOST_ROWS && touches(end - 1); end++) {
    const next = rows[end] as Row;
    const labels = figuresIn(next, below(end));
    const varied = unique(next.cells.filter((cell, at) => cell !== '' && holdsFigures(at, below(end)))).length > 1;
    if (!varied || labels.some(Boolean) || !leavesOpen(names(), next)) break;
  }
  const repeat = (): boolean => unique(names().filter(Boolean)).length < names().filter(Boolean).length;
  while (end - start < MOST_ROWS && touches(start - 1) && (rows[start - 1]?.filled ?? 0) > 1 && repeat()) start--;

  const units = rows[end] && isUnits(rows[end] as Row, below(end)) ? rows[end] : undefined;
  const withUnit = (name: string, at: number): string => {
    const unit = String(units?.cells[at] ?? '').replace(/^[-–]$|^[[(]|[\])]$/g, '');
    return unit ? `${name} (${unit})`.trim() : name;
  };
  return { start, end: end + Number(Boolean(units)), names: names().map(withUnit), units };
}
