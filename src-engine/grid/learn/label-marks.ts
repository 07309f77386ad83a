/**
 * How much each cell looks like a label. The paper's marks are matched (1) and mismatched (0). With more than two
 * siblings they become shares, and markup adds to them, so that it breaks ties.
 */

import { groupBy, share, tally, unique } from '../../base/collections.ts';
import { filledCells, isFilled, ownCells, type Cell, type Row } from '../grid.ts';
import { judgeTable, type Verdict } from '../judge/judge-table.ts';
import {
  canLabel,
  hasColon,
  isDay,
  isMarkedLabel,
  isMultiCell,
  isWordy,
  isYear,
  holdsOwnLabels,
  rowText,
} from '../cell-looks.ts';
import type { Evidence } from '../../model/model.ts';
import { matchedShares } from './matched-shares.ts';
import { telling, unaidedLabels } from './unaided-labels.ts';

export interface Marks {
  source: Evidence['source'];
  /** 0 for a sure value, 1 or more for a sure label. */
  label: (cell: Cell) => number;
  /** The share of the other siblings that hold the cell's text. */
  recurrence: (cell: Cell) => number;
  /** Some text that opens a row is followed by different texts in different siblings, as a label is. */
  rowsVary: boolean;
  /** How many tables were compared. */
  siblings: number;
}

type Table = readonly Row[];

/** Mean marks at which a row or column holds labels: beyond doubt, probably, and perhaps. */
export const SURELY = 0.85;
export const PROBABLY = 0.6;
export const PERHAPS = 0.4;

/** A cell matched in this share of the siblings is as good a label as one matched in all: fields are often optional. */
const SURE_RECURRENCE = 0.6;
const HEADER_WEIGHT = 0.5;
const COLON_WEIGHT = 0.6;
const BOLD_WEIGHT = 0.15;
/** Numbers, dates, and text that stands many times in a column (`Yes`), recur without being labels. */
const WEAK_RECURRENCE = 0.3;
/** When more cells than this match, as in a table whose values rarely vary, matching says little. */
const NEARLY_ALL_MATCH = 0.85;

/** Cells whose text comes again in their column while their neighbours' does not come again with it. */
function repeatedValues(rows: Table): Set<Cell> {
  const multi = rows.filter(isMultiCell);
  const rowTexts = tally(multi.map(rowText));
  const inDistinctRows = multi.filter((row) => rowTexts.get(rowText(row)) === 1);
  const later = inDistinctRows.flatMap((row) => ownCells(row).filter((cell) => cell !== row.cells.find(isFilled)));
  const repeats = [...groupBy(later, (cell) => `${cell.column} ${cell.key}`).values()];
  return new Set(repeats.filter((cells) => cells.length > 1).flat());
}

/** `tables` are siblings that differ in their text. One alone is marked by its markup and its `verdict`. */
export function markLabels(tables: readonly Table[], verdict?: Verdict): Marks {
  const holders = tally(tables.flatMap((rows) => unique(filledCells(rows).map(({ key }) => key))));
  const recurrence = (cell: Cell): number =>
    tables.length < 2 || cell.key === '' ? 0 : ((holders.get(cell.key) ?? 1) - 1) / (tables.length - 1);
  const rowTexts = unique(tables.flat().filter(isMultiCell).map(rowText));
  const rowsVary = unique(rowTexts.map((text) => text.split('\n')[0])).length < rowTexts.length;
  const marks = new Map<Cell, number>();
  const label = (cell: Cell): number => marks.get(cell) ?? 0;

  const sure = (cell: Cell): boolean => recurrence(cell) >= SURE_RECURRENCE && cell.nested.length === 0;
  if (tables.length < 2 || share(tables.flatMap(filledCells), sure) > NEARLY_ALL_MATCH) {
    const readings = tables.map((rows) => unaidedLabels(rows, verdict ?? judgeTable({ rows })));
    for (const cell of readings.flatMap(({ labels }) => labels)) {
      if (tables.length < 2 || recurrence(cell) > 0 || isMarkedLabel(cell)) marks.set(cell, 1);
    }
    const alone = readings[0]?.guessed ? 'guess' : 'markup';
    if (tables.length < 2 || marks.size > 0)
      return { source: tables.length < 2 ? alone : 'siblings', label, recurrence, rowsVary, siblings: tables.length };
  }

  const shares = matchedShares(tables);
  const matched = (cell: Cell): number => Math.min(1, (shares.get(cell) ?? 0) / SURE_RECURRENCE);
  for (const rows of tables) {
    const cells = filledCells(rows);
    const isHeader = telling(cells, (cell) => cell.header);
    const isBold = telling(cells, (cell) => cell.bold);
    const repeated = repeatedValues(rows);
    const top = rows.find(isMultiCell)?.index;
    for (const cell of cells.filter(canLabel)) {
      const plain = !cell.header && !hasColon(cell);
      const number = (!isWordy(cell) || isDay(cell)) && !isYear(cell) && cell.row !== top;
      const weak = plain && (number || cell.image || repeated.has(cell) || holdsOwnLabels(cell));
      const markup = Number(isHeader(cell)) * HEADER_WEIGHT + Number(hasColon(cell)) * COLON_WEIGHT;
      marks.set(cell, matched(cell) * (weak ? WEAK_RECURRENCE : 1) + markup + Number(isBold(cell)) * BOLD_WEIGHT);
    }
  }
  return { source: 'siblings', label, recurrence, rowsVary, siblings: tables.length };
}
