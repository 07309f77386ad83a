/** Records that take more rows than one, or that leave out a first value which the record above has. */

import { foldText } from '../../html/fold-text.ts';
import type { Entries } from '../../model/model.ts';
import { isQuantity, textType } from '../../values/text-type.ts';
import { isNumeric, splitLine } from '../cell-looks.ts';
import { isLine, type Cell } from '../grid.ts';

/** The filled cells of a row under each column of its header. */
export type Columns = Cell[][];

export const filledCount = (columns: Columns): number => columns.filter(({ length }) => length > 0).length;

/** What a first cell is known by: its label, if it is a `Label: value` line, and else its text. */
export function openingKey({ content: [first], key }: Cell): string {
  const label = first && isLine(first) ? splitLine(first)?.label : undefined;
  return label === undefined ? key : foldText(label);
}

/** A number or a date is whole. What stands under one is another amount, or a heading. */
export function mayGoOn(entry: Columns, row: Columns): boolean {
  return !row.some((cells, at) => cells.length > 0 && entry[at]?.some(isNumeric));
}

/** With no siblings to say so, only plain text goes on, and only under text. A bold word in mid-table is a heading. */
function isMoreText(entry: Columns, row: Columns): boolean {
  return row.every(([cell], at) => {
    const [above] = entry[at] ?? [];
    return (
      !cell || (above !== undefined && !isQuantity(textType(above.text)) && cell.bold === above.bold && !cell.header)
    );
  });
}

/** `first` is the first column that has a label. */
export function goesOn(entry: Columns, row: Columns, first: number, { blank, keys }: Entries): boolean {
  const [opening] = row[first] ?? [];
  if (!entry[first]?.length || !mayGoOn(entry, row)) return false;
  if (opening) return keys.includes(openingKey(opening));
  return blank === 'runs-on' || (filledCount(row) === 1 && filledCount(entry) > 2 && isMoreText(entry, row));
}
