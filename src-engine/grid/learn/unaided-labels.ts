/** The labels of a table on which siblings throw no light: by its markup where that speaks, and else by its verdict. */

import { share, unique } from '../../base/collections.ts';
import { filledCells, ownCells, type Cell, type Row } from '../grid.ts';
import type { Verdict } from '../judge/judge-table.ts';
import { canLabel, isMarkedLabel, isMultiCell, isNumeric, isSubHeader, isWordy, isYear } from '../cell-looks.ts';

export interface UnaidedLabels {
  labels: Cell[];
  /** Some of them have no markup that says so. */
  guessed: boolean;
}

/** Markup on more than this share of the cells is the table's font, and tells nothing. */
const MARKUP_EVERYWHERE = 0.85;
/** A header of plain cells over rows that have marked labels must be this likely. */
const SURELY_HEADED = 0.9;

export function telling(cells: readonly Cell[], has: (cell: Cell) => boolean): (cell: Cell) => boolean {
  return share(cells, has) > MARKUP_EVERYWHERE && cells.length > 4 && !cells.every((cell) => cell.row === cells[0]?.row)
    ? () => false
    : has;
}

/** Labels that take turns with their values, on whichever side reads as labels. */
function everyOtherCell(rows: readonly Row[]): Cell[] {
  const paired = rows.map(ownCells).filter(({ length }) => length % 2 === 0);
  const sides = [0, 1].map((side) => paired.flatMap((cells) => cells.filter((_, index) => index % 2 === side)));
  const readsAsLabels = (cells: Cell[]): boolean =>
    share(cells, isWordy) >= 0.8 && unique(cells.map(({ key }) => key)).length >= 0.8 * cells.length;
  return sides.find(readsAsLabels) ?? [];
}

function plainestLabels(rows: readonly Row[], verdict: Verdict): UnaidedLabels {
  const cells = filledCells(rows);
  const isMarked = telling(cells, isMarkedLabel);
  const isBold = telling(cells, (cell) => cell.bold && canLabel(cell));
  const multi = rows.filter(isMultiCell);
  const shown = [...cells.filter(isMarked), ...filledCells(rows.filter((row) => !isMultiCell(row))).filter(isBold)];
  const header = filledCells(multi.filter(({ index }) => verdict.header.includes(index))).filter(canLabel);
  const guessed = header.length > 0 && !header.every(isBold);
  if (filledCells(multi).some(isMarked)) {
    const top = filledCells(multi.slice(0, 1));
    // Plain words over rows that each have a marked label and numbers.
    const overNumbers =
      multi.length > 2 &&
      top.every((cell) => isWordy(cell) && !isMarked(cell)) &&
      multi.slice(1).every((row) => ownCells(row).every((cell, at) => (at === 0 ? isMarked(cell) : isNumeric(cell))));
    if (overNumbers) return { labels: [...shown, ...top], guessed: !top.every(isBold) };
    const adds = verdict.headed >= SURELY_HEADED && !header.some(isMarked);
    return { labels: adds ? [...shown, ...header] : shown, guessed: adds && guessed };
  }
  // A row that is bold throughout, and is no header, is a record that stands out.
  const bold = multi.map(ownCells).flatMap((own) => {
    const opensBold = own[0] !== undefined && isBold(own[0]) && !own.every(isBold);
    return opensBold ? own.filter((cell) => isBold(cell) && (isWordy(cell) || isYear(cell))) : [];
  });
  const opensBold = bold.length > 0 && bold[0]?.row === multi[0]?.index;
  if (opensBold && verdict.headed < SURELY_HEADED) return { labels: [...shown, ...bold], guessed: false };
  if (header.length > 0) return { labels: [...shown, ...header, ...bold], guessed };
  const paired = verdict.kind === 'entity' ? everyOtherCell(multi) : [];
  return { labels: [...shown, ...paired], guessed: paired.length > 0 };
}

export function unaidedLabels(rows: readonly Row[], verdict: Verdict): UnaidedLabels {
  const found = plainestLabels(rows, verdict);
  const [top, second, next] = rows.filter(isMultiCell);
  const labels = new Set(found.labels);
  const headed = top && ownCells(top).every((cell) => labels.has(cell)) && isSubHeader(top, second, next);
  const more = headed && second ? ownCells(second).filter((cell) => !labels.has(cell)) : [];
  return more.length > 0 ? { labels: [...found.labels, ...more], guessed: true } : found;
}
