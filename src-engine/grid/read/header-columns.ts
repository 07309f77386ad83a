/** The columns that a header makes, and the cells of a row under each. */

import { tally, unique } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import type { HeaderRule } from '../../model/model.ts';
import { canLabel, isNumeric } from '../cell-looks.ts';
import { isFilled, type Cell, type Row } from '../grid.ts';
import { labelOf } from './field.ts';

export interface HeaderColumn {
  from: number;
  to: number;
  labels: string[];
  unnamed: boolean;
  /** Its own label is alone under the one above, as a unit is, and means little without it. */
  qualifies?: boolean;
  cell: Cell;
  labelCells?: Cell[];
}

const covers = (cell: Cell, column: number): boolean => cell.column <= column && column < cell.column + cell.columnSpan;

export function unnamedColumn(cell: Cell): HeaderColumn {
  return { from: cell.column, to: cell.column + 1, labels: [`Column ${cell.column + 1}`], unnamed: true, cell };
}

/** Each column of the header, with the labels above it from the top down. */
export function headerColumns(header: readonly Row[], side: Cell | undefined, title: Cell | undefined): HeaderColumn[] {
  const lowest = header.at(-1)?.cells.filter((cell) => cell !== side) ?? [];

  // Cells run from left to right, so each row is gone over once.
  const reached = header.map(() => 0);
  function coverOf(cells: readonly Cell[], level: number, column: number): Cell | undefined {
    let at = reached[level] ?? 0;
    for (let cell = cells[at]; cell && cell.column + cell.columnSpan <= column;) cell = cells[++at];
    const found = cells[(reached[level] = at)];
    return found && covers(found, column) ? found : undefined;
  }

  return lowest.map((cell) => {
    const above = unique(header.flatMap(({ cells }, level) => coverOf(cells, level, cell.column) ?? []));

    const labels = above.filter((other) => other.text !== '' && other !== title && (canLabel(other) || other === cell));
    const named = isFilled(cell) || labels.some((other) => other.columnSpan === cell.columnSpan);
    const to = cell.column + cell.columnSpan;
    return named && labels.length > 0
      ? {
          from: cell.column,
          to,
          labels: labels.map(labelOf),
          unnamed: false,
          qualifies: labels.at(-2)?.columnSpan === cell.columnSpan,
          cell,
          labelCells: labels,
        }
      : { ...unnamedColumn(cell), to };
  });
}

/** A header that repeats across the page (`Name Score Name Score`) has several records in each row. */
export function sideBySide(columns: HeaderColumn[]): HeaderColumn[][] {
  const named = columns.filter(({ unnamed }) => !unnamed);
  const names = named.map(({ labels }) => labels.join('\n'));
  const period = names.indexOf(names[0] ?? '', 1);
  const periodic = period >= 2 && names.length % period === 0 && names.every((name, at) => name === names[at % period]);
  if (!periodic) return [columns];
  return Array.from({ length: names.length / period }, (_, at) => named.slice(at * period, (at + 1) * period));
}

/** A label that stands twice (`Height Rank Weight Rank`) goes under the label before it. */
export function tellApart(columns: HeaderColumn[], rule: HeaderRule): HeaderColumn[] {
  const counts = tally(columns.map(({ labels }) => labels.join('\n')));
  let before: string[] = [];
  return columns.map((column) => {
    const { labels } = column;
    const depends = (counts.get(labels.join('\n')) ?? 0) > 1 || rule.dependents.includes(foldText(labels.join(' ')));
    if (depends && before.length > 0) return { ...column, labels: [...before, ...labels.slice(-1)] };
    before = depends ? [] : labels;
    return column;
  });
}

/** The cells of a row under each column. Both lists run left to right. */
export function cellsUnder(columns: readonly HeaderColumn[], cells: readonly Cell[]): Cell[][] {
  let first = 0;
  return columns.map(({ from, to }) => {
    while (cells[first] && (cells[first] as Cell).column + (cells[first] as Cell).columnSpan <= from) first++;
    let end = first;
    while (end < cells.length && (cells[end] as Cell).column < to) end++;
    return cells.slice(first, end);
  });
}

const [BEFORE_NUMBER, AFTER_NUMBER] = [/^(?:[A-Z]{0,2}\p{Sc} ?\(?|\()$/u, /^(?:[)%\p{Sc}] ?){1,2}$/u];

/** In accounts, `$` and `)` have columns of their own, with no label. They go to the number beside them. */
export function joinSigns(columns: readonly HeaderColumn[], under: Cell[][]): void {
  under.forEach((cells, at) => {
    const [sign] = cells;
    if (!sign || cells.length > 1) return;
    const [before, after] = [under[at - 1], under[at + 1]];
    const [left, right] = [before?.at(-1), after?.[0]];
    const opens = BEFORE_NUMBER.test(sign.text) && right && isNumeric(right) && !/^\p{Sc}/u.test(right.text);
    if (opens && columns[at]?.unnamed) after?.unshift(...cells.splice(0));
    else if (opens && columns[at + 1]?.unnamed) cells.push(...(after?.splice(0) ?? []));
    else if (AFTER_NUMBER.test(sign.text) && columns[at]?.unnamed) {
      const number = left ? before : under[at - 2];
      if (number?.some(isNumeric)) number.push(...cells.splice(0));
    }
  });
}
