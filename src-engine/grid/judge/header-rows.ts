/** Whether a table's first full row labels the rows under it, and how many rows such a header has. */

import { commonest, distinctness, mean, share } from '../../base/collections.ts';
import { isFilled, ownCells, type Cell, type Row } from '../grid.ts';
import type { Features } from '../../webtables/classifier.ts';
import { columnsOf, endsInColon, hasLink, typeOf, type Sample } from './sample.ts';
import { HEADING_WORD } from '../../webtables/heading-words.ts';
import { textShape } from '../../values/text-type.ts';

const MOST_HEADER_ROWS = 4;

const isNumber = (cell: Cell): boolean => typeOf(cell) === 'number';
const hasDigit = ({ text }: Cell): boolean => /\d/.test(text);
const wordsIn = ({ text }: Cell): string[] => text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];

/** The first full row, and those under it that divide its groups of columns. */
export function stackedRows(full: readonly Row[]): Row[] {
  const stack = full.slice(0, 1);
  for (const row of full.slice(1, Math.min(MOST_HEADER_ROWS, full.length - 1))) {
    const [upper, own] = [stack.at(-1) as Row, ownCells(row)];
    const spannedInto = row.cells.some((cell) => cell.row < row.index);
    const divided = upper.cells.filter(
      ({ column, columnSpan }) =>
        own.filter((cell) => cell.column >= column && cell.column < column + columnSpan).length > 1,
    );
    // A label over a flag and a name spans two columns of every record, and groups no labels.
    const labels = own.every((cell) => cell.header || !['number', 'prose', 'image'].includes(typeOf(cell)));
    const groups = divided.length > 0 && (spannedInto || own.every(({ header }) => header) || readsAsLabels(row, full));
    if (!groups || !(labels || spannedInto)) break;
    stack.push(row);
  }
  return stack;
}

function readsAsLabels(row: Row, full: readonly Row[]): boolean {
  const below = columnsOf(full.filter(({ index }) => index > row.index));
  return (
    share(ownCells(row), (cell) => {
      const column = below.find(([first]) => first?.column === cell.column) ?? [];
      return commonest(column.map(typeOf)) !== typeOf(cell) || HEADING_WORD.test(cell.text);
    }) > 0.5
  );
}

/** How the first full row differs from the cells under it. */
export function headerFeatures({ rows, full }: Sample): Features {
  const stack = stackedRows(full);
  const top = stack[0] ? ownCells(stack[0]) : [];
  const columns = columnsOf(full.slice(stack.length));
  const body = columns.flat();
  const pairs = top.flatMap((cell) => {
    const below = columns.find(([first]) => first?.column === cell.column);
    return below ? { cell, below } : [];
  });
  const likeness = (trait: (cell: Cell) => unknown): number[] =>
    pairs.map(({ cell, below }) => share(below, (other) => trait(other) === trait(cell)));
  const usually = (values: readonly number[]): number => mean(values, (value) => value);
  const [types, shapes, styles] = [
    likeness(typeOf),
    likeness(({ text }) => textShape(text)),
    likeness(({ style }) => style),
  ];
  const longer = pairs.map(({ cell, below }) =>
    Math.log2((1 + cell.text.length) / (1 + mean(below, ({ text }) => text.length))),
  );
  const overDigits = pairs.filter(({ below }) => share(below, hasDigit) > 0.7);
  return {
    columns: top.length,
    records: full.length - stack.length,
    stacked: stack.length,
    rowsAbove: rows.findIndex((row) => row === full[0]),
    openCorner: Number(stack[0]?.cells[0] !== undefined && !isFilled(stack[0].cells[0])),
    filled: top.length / Math.max(1, columns.length),
    th: share(top, ({ header }) => header),
    secondTh: Number(top[1]?.header ?? false),
    bodyTh: share(body, ({ header }) => header),
    bold: share(top, ({ bold }) => bold),
    bodyBold: share(body, ({ bold }) => bold),
    firstColon: Number(top[0] !== undefined && endsInColon(top[0])),
    lastColon: Number(top.length > 0 && endsInColon(top.at(-1) as Cell)),
    bodyColons: share(columns[0] ?? [], endsInColon),
    words: share(top, (cell) => typeOf(cell) === 'words'),
    numbers: share(top, isNumber),
    years: share(top, (cell) => typeOf(cell) === 'year'),
    digits: share(top, hasDigit),
    images: share(top, ({ image }) => image),
    linked: share(top, hasLink),
    bodyLinked: share(body, hasLink),
    distinct: distinctness(top.map(({ key }) => key)),
    length: mean(top, ({ text }) => Math.log2(1 + text.length)),
    longest: Math.max(0, ...top.map(({ text }) => text.length)),
    longer: usually(longer),
    lengthGap: mean(longer, Math.abs),
    headingWords: share(top, ({ text }) => text.length < 40 && HEADING_WORD.test(text)),
    laterHeadingWords: share(top.slice(1), ({ text }) => text.length < 40 && HEADING_WORD.test(text)),
    sameType: usually(types),
    leastSameType: Math.min(1, ...types),
    firstSameType: types[0] ?? 0,
    sameShape: usually(shapes),
    leastSameShape: Math.min(1, ...shapes),
    sameStyle: usually(styles),
    sameLinking: usually(likeness(hasLink)),
    recurs: share(pairs, ({ cell, below }) => below.some(({ key }) => key === cell.key)),
    wordsRecur: share(pairs, ({ cell, below }) => {
      const own = new Set(wordsIn(cell));
      return below.some((other) => wordsIn(other).some((word) => own.has(word)));
    }),
    digitColumns: overDigits.length,
    wordsOverDigits: overDigits.length === 0 ? -1 : share(overDigits, ({ cell }) => !hasDigit(cell)),
    typedBody: mean(columns, (column) => share(column, (cell) => typeOf(cell) === commonest(column.map(typeOf)))),
  };
}
