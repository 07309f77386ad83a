/** The filled rows of a file, and how their cells look. */

import { clipped } from '../messages/clipped.ts';
import { share } from '../base/collections.ts';

export type Cell = string | number;

/** `number` is the one that a spreadsheet gives it. */
export interface Row {
  number: number;
  cells: Cell[];
  filled: number;
}

export const SAMPLED_ROWS = 100;
const QUOTED_LENGTH = 60;
/** A column with this share of figures is one of figures. */
const OF_FIGURES = 0.8;

export const isFigure = (cell: Cell): boolean =>
  typeof cell === 'number' || /^[-+(]?\p{Sc}?\d[\d.,:/ '-]*%?\)?$/u.test(cell);
export const isYear = (cell: Cell): boolean => /^(1[89]|2[01])\d\d$/.test(String(cell));

export const filledUnder = (at: number, rows: readonly Row[]): Cell[] =>
  rows.map(({ cells }) => cells[at] ?? '').filter((cell) => cell !== '');

export const quoted = ({ cells }: Row): string =>
  `"${clipped(cells.filter((cell) => cell !== '').join(' '), QUOTED_LENGTH)}"`;

export const holdsFigures = (at: number, rows: readonly Row[]): boolean =>
  share(filledUnder(at, rows), isFigure) >= OF_FIGURES;
