/** What a table has only for its looks: icons and bullets beside its labels, padding around them, and rules drawn in text. */

import { groupBy, unique } from '../base/collections.ts';
import { foldText } from '../html/fold-text.ts';
import type { Decoration } from '../model/model.ts';
import { filledCells, isFilled, ownCells, type Cell, type Row } from './grid.ts';

type Table = readonly Row[];

const LEADING_PAD = /^(?:~+|[=*_#-]{2,}) ?(?=\p{L})/u;
const TRAILING_PAD = / ?(?:~+|[=*_#-]{2,}|(?:\. ?){3,}|…+) ?(?=:?$)/;
/** Two signs at the end alone may be the label's own, as in `C--`. */
const OWN_SIGNS = /(?<![=*_#-])[=*_#-]{2} ?:?$/;
const MAY_BE_PADDED = /^[~=*_#-]|[~=*_#.…-] ?:?$/;
const RULE = /^(?:[~=*_-] ?){4,}$/;
const BULLET = /^[•·∙▪■◦‣►▸>*+–-]{1,2}$/;
/** No label is longer, with all its padding. */
const LONGEST_PADDED = 160;

const unpaddedCells = new WeakMap<Cell, Cell>();

/** `~~~Date~~~` and `Date......:` are the label `Date`. */
export function unpadded(text: string): string {
  if (text.length > LONGEST_PADDED || !MAY_BE_PADDED.test(text) || !/\p{L}/u.test(text)) return text;
  if (OWN_SIGNS.test(text) && !LEADING_PAD.test(text)) return text;
  return text.replace(LEADING_PAD, '').replace(TRAILING_PAD, '');
}

/** A cell's key, were it a label. */
export function labelKey(cell: Cell): string {
  const text = unpadded(cell.text);
  return text === cell.text ? cell.key : foldText(text);
}

/** Its lines stay as they are, so a value keeps every sign. */
function asLabel(cell: Cell): Cell {
  const text = unpadded(cell.text);
  if (text === cell.text) return cell;
  if (!unpaddedCells.has(cell)) unpaddedCells.set(cell, { ...cell, text, key: foldText(text) });
  return unpaddedCells.get(cell) as Cell;
}

const isRule = (row: Row): boolean => ownCells(row).every(({ text, nested }) => nested.length === 0 && RULE.test(text));
const isIcon = (cell: Cell): boolean => cell.image && cell.nested.length === 0;
const isOrnament = (cell: Cell): boolean => isIcon(cell) || (BULLET.test(cell.text) && cell.nested.length === 0);

/** The rows without a pattern's decoration. */
export function plainRows(rows: Table, decoration: Decoration | undefined): Table {
  if (!decoration) return rows;
  const { padded, ornaments } = decoration;
  const isIdle = (cell: Cell): boolean =>
    cell.columnSpan === 1 &&
    ornaments.some(
      ({ column, key }) =>
        column === cell.column && (!isFilled(cell) || (isOrnament(cell) && (key ?? cell.key) === cell.key)),
    );
  return rows
    .map((row) => {
      const cells = row.cells.filter((cell) => !isIdle(cell));
      return { ...row, cells: padded ? cells.map(asLabel) : cells };
    })
    .filter((row) => ownCells(row).length > 0 && !(padded && isRule(row)));
}

/** An empty first column only indents the others. */
function isIndented(tables: readonly Table[]): boolean {
  const firsts = tables
    .flat()
    .flatMap(({ cells: [first] }) => (first?.column === 0 && first.columnSpan === 1 ? first : []));
  return firsts.length >= 2 * tables.length && !firsts.some(isFilled);
}

/**
 * A column with no header that holds one icon throughout says nothing. Nor do bullets and icons before labels, if each
 * label keeps its own on every page. An icon that varies is a value, and one that is all the label of its row is a label.
 */
function ornamentsOf(tables: readonly Table[]): Decoration['ornaments'] {
  const placed = tables.flat().flatMap((row) => {
    const cells = ownCells(row);
    return cells.flatMap((cell, at) => (cell.columnSpan > 1 ? [] : { cell, first: at === 0, next: cells[at + 1] }));
  });
  return [...groupBy(placed, ({ cell }) => cell.column)].flatMap(([column, same]) => {
    if (same.length < 2 * tables.length || !same.every(({ cell }) => isOrnament(cell))) return [];
    const keys = unique(same.map(({ cell }) => cell.key));
    if (!same.every(({ first }) => first))
      return keys.length === 1 && same.every(({ cell }) => isIcon(cell)) ? { column, key: keys[0] } : [];
    const labels = [...groupBy(same, ({ next }) => next?.key).values()];
    const beforeLabels =
      tables.length > 1 &&
      labels.length <= same.length / 2 &&
      (labels.every((some) => unique(some.map(({ cell }) => cell.key)).length === 1) ||
        same.every(({ next }) => next?.bold));
    return keys.length === 1 || beforeLabels ? { column } : [];
  });
}

export function learnDecoration(tables: readonly Table[]): Decoration | undefined {
  const padded = tables.some(
    (rows) => rows.some(isRule) || filledCells(rows).some(({ text }) => unpadded(text) !== text),
  );
  const ornaments = [...(isIndented(tables) ? [{ column: 0, key: '' }] : []), ...ornamentsOf(tables)];
  return padded || ornaments.length > 0 ? { padded, ornaments } : undefined;
}
