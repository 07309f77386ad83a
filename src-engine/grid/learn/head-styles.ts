/** Cells that stand alone in their row as sections do, and yet are values: a label recurs, however bold a text is. */

import { groupBy, unique } from '../../base/collections.ts';
import type { Layout } from '../../model/model.ts';
import { hasColon, isEmphasised, isMultiCell, mayHead, shapeOf } from '../cell-looks.ts';
import { ownCells, type Cell, type Row } from '../grid.ts';
import type { Marks } from './label-marks.ts';

export interface Heads {
  headStyles: Layout['headStyles'];
  /** The folded texts in those styles: of the values, and of the labels that most pages have. */
  heads: Set<string>;
  usual: string[];
}

/** Among fewer siblings, a section that only some pages have looks the same. */
const LEAST_SIBLINGS = 3;
/** A style is that of values when this share of its different texts are on one page only. */
const MOSTLY = 0.75;
/** Text on this share of the pages is a label in any style. */
const USUAL = 0.5;

function varyingStyles(tables: readonly Cell[][], marks: Marks): string[] {
  const placed = tables.flatMap((cells, table) => cells.filter(mayHead).map((cell) => ({ cell, table })));
  return [...groupBy(placed, ({ cell }) => cell.style)].flatMap(([style, same]) => {
    const own = same.filter(({ cell }) => marks.recurrence(cell) === 0);
    const holders = unique(own.map(({ table }) => table)).length;
    const varies = own.length >= MOSTLY * unique(same.map(({ cell }) => cell.key)).length;
    return varies && holders >= Math.max(LEAST_SIBLINGS, tables.length / 2) ? style : [];
  });
}

const loneCells = (rows: readonly Row[]): Cell[] => rows.flatMap((row) => (isMultiCell(row) ? [] : ownCells(row)));

/** `tables` hold the rows that no block of records took. */
export function learnHeads(tables: readonly Row[][], shapes: Layout['shapes'], marks: Marks): Heads {
  // Among nothing but lone cells, those that vary are the values of the others.
  const paired = tables.filter((rows) => rows.some(isMultiCell));
  if (marks.siblings < LEAST_SIBLINGS || paired.length < USUAL * tables.length)
    return { headStyles: undefined, heads: new Set(), usual: [] };
  const isUsual = (cell: Cell): boolean => marks.recurrence(cell) >= USUAL;
  const parts = paired.map((rows) => {
    const at = rows.findIndex(isMultiCell);
    const [opening, pair] = [loneCells(rows.slice(0, at)), ownCells(rows[at] as Row)];
    // Under a lone label, a cell that varies is its value.
    const label = opening.findIndex((cell) => hasColon(cell) || isUsual(cell));
    const isLabelledRight = shapes[shapeOf(rows[at] as Row)]?.endsWith('L') === true;
    return {
      opening: label < 0 ? opening : opening.slice(0, label + 1),
      pair: pair.length === 2 && !isLabelledRight ? pair.slice(0, 1) : [],
      later: loneCells(rows.slice(at)).filter(isEmphasised),
    };
  });
  const labelStyles = new Set(
    paired.flat().flatMap((row) =>
      ownCells(row)
        .filter(isUsual)
        .map(({ style }) => style),
    ),
  );
  const headStyles = {
    anywhere: varyingStyles(
      parts.map(({ later }) => later),
      marks,
    ),
    opening: varyingStyles(
      parts.map(({ opening }) => opening),
      marks,
    ),
    pairs: varyingStyles(
      parts.map(({ pair }) => pair.filter(({ style }) => !labelStyles.has(style))),
      marks,
    ),
  };
  const styled = parts
    .flatMap(({ opening, later }) => [
      ...opening.filter(({ style }) => headStyles.opening.includes(style)),
      ...[...opening, ...later].filter(({ style }) => headStyles.anywhere.includes(style)),
    ])
    .filter(mayHead);
  return {
    headStyles: Object.values(headStyles).some(({ length }) => length > 0) ? headStyles : undefined,
    heads: new Set(styled.flatMap((cell) => (isUsual(cell) ? [] : cell.key))),
    usual: styled.flatMap((cell) => (isUsual(cell) && isEmphasised(cell) ? cell.key : [])),
  };
}
