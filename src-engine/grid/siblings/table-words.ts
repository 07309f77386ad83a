/**
 * The words of a table in the places where labels stand. Any two tables of one shape match well on tags alone, so
 * siblings must also share these.
 */

import { share, unique } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import { labelKey } from '../decoration.ts';
import { filledCells, isFilled, isLine, ownCells, type Cell, type Grid, type Row } from '../grid.ts';
import { allStandOut, hasAnyColon, isMultiCell, isWordy, isYear, splitLine } from '../cell-looks.ts';

export interface TableWords {
  all: string[];
  /** Of the rows that look like a header, if there are such. */
  header: string[];
  /** Those rows are marked as a header. */
  markedHeader: boolean;
  /** Of the first and last rows that have several cells. */
  edgeRows: string[][];
  firstColumn: string[];
  lastColumn: string[];
  /** A matrix: the corner above its row labels is empty. */
  openCorner: boolean;
}

/** Labels further down than this add nothing to telling tables apart. */
const ROWS_READ = 200;
const HEADER_ROWS = 3;

/** A cell's text, or the labels of its `Label: value` lines. */
function wordsOf(cell: Cell): string[] {
  if (cell.content.length <= 2 && !cell.content.some(hasAnyColon))
    return isWordy(cell) || isYear(cell) ? [labelKey(cell)] : [];
  const lines = cell.content.filter(isLine);
  const labels = lines.map((line) => splitLine(line)?.label).filter((label) => label !== undefined);
  const words = (isWordy(cell) || isYear(cell)) && labels.length === 0 ? [labelKey(cell)] : labels.map(foldText);
  // A cell of several short lines may be one label that wraps, or a label on each line.
  return cell.content.length > 2 && isWordy(cell) ? words.concat(lines.map(({ text }) => foldText(text))) : words;
}

function rowWords(row: Row | undefined): string[] {
  return row ? ownCells(row).flatMap(wordsOf) : [];
}

function looksLikeHeader(row: Row): boolean {
  const all = ownCells(row);
  // An icon before a label and its value is no third label.
  const cells = all.every((cell) => cell.image) ? all : all.filter((cell) => cell.header || !cell.image);
  const worded = cells.every((cell) => isWordy(cell) || isYear(cell) || cell.header);
  return (
    worded && cells.length >= 2 && (allStandOut(cells) || (cells.length >= 3 && !cells.some((cell) => cell.header)))
  );
}

/** All that may be a label, in the opening rows and in the last that has several cells. */
export function allWords(grid: Grid): string[] {
  const words = new Set<string>();
  const { rows } = grid;
  for (const cell of filledCells(rows.slice(0, ROWS_READ))) for (const word of wordsOf(cell)) words.add(word);
  if (rows.length > ROWS_READ) for (const word of rowWords(rows.findLast(isMultiCell))) words.add(word);
  return [...words];
}

export function tableWords(grid: Grid): TableWords {
  const rows = grid.rows.slice(0, ROWS_READ);
  const multi = rows.filter(isMultiCell);
  const headerRows: Row[] = [];
  for (const row of multi.slice(0, HEADER_ROWS)) {
    if (!looksLikeHeader(row)) break;
    headerRows.push(row);
    if (row.cells.every((cell) => cell.columnSpan === 1)) break;
  }
  const edgeRows = [rowWords(multi[0]), rowWords(grid.rows.findLast(isMultiCell))];
  // A title varies and sections come and go, so rows of one cell count only in a table that has little else.
  const labelRows = multi.length >= 2 ? multi : rows;
  const column = (pick: (cells: Cell[]) => Cell | undefined): string[] =>
    unique(labelRows.flatMap((row) => pick(ownCells(row).filter((cell) => !cell.image)) ?? []).flatMap(wordsOf));
  const corner = multi[0]?.cells[0];
  return {
    all: allWords(grid),
    header: unique(headerRows.flatMap(rowWords)),
    markedHeader: headerRows.some((row) => allStandOut(ownCells(row))),
    edgeRows,
    firstColumn: column((cells) => cells[0]),
    lastColumn: column((cells) => cells.at(-1)),
    openCorner: corner !== undefined && !isFilled(corner),
  };
}

/** From 0 to 1: how much of a table's likeliest row or column of labels is among `known`. */
export function labelOverlap(words: TableWords, known: ReadonlySet<string>, samePlace: boolean): number {
  const overlap = (keys: string[]): number => share(keys, (key) => known.has(key));
  // Two tables with different headers can list the same things, so under a header the columns say little.
  if (words.header.length > 0) {
    return Math.max(overlap(words.header), samePlace || words.openCorner ? 0.9 * overlap(words.firstColumn) : 0);
  }
  const rows = words.edgeRows.map((keys) =>
    keys.length >= 2 && (samePlace || overlap(keys) === 1) ? overlap(keys) : 0,
  );
  const rightLabelled = samePlace || words.firstColumn.length === 0;
  return Math.max(
    overlap(words.firstColumn),
    rightLabelled ? 0.9 * overlap(words.lastColumn) : 0,
    0.9 * Math.max(...rows),
  );
}
