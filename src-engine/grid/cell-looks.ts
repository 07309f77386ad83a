/** What a cell or a row looks like, before anything is known of its siblings. */

import { share } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import { isDayText, isImageFile, isNumericText, isYearText } from '../values/text-type.ts';
import { filledCells, isFilled, isLine, ownCells, type Cell, type Grid, type Line, type Row } from './grid.ts';

const LABEL_LENGTH = 120;
const SUB_LABEL_WORDS = 10;
/** A table is navigation when at least this share of its cells are links, controls or images. */
const NAVIGATION_SHARE = 0.8;

const TOTAL_WORD =
  '(?:totals?|totale[ns]?|totaux|totaal|totalt|sum|summe|summa|gesamt|insgesamt|razem|celkem|yhteensä|итого|всего|合计|合計|总计)';
const TOTAL = new RegExp(
  String.raw`^(?:(?:grand|sub|overall|running)[- ]?)?${TOTAL_WORD}(?:$|\s*[:(]|\s+(?:for|of|all|due|amount|cost|price)\b)`,
  'iu',
);
const BARE_TOTAL = new RegExp(`^${TOTAL_WORD}:?$`, 'iu');

const WITH_TOTAL = new RegExp(String.raw`(?:^|\s|sub-?)${TOTAL_WORD}(?!\p{L})`, 'iu');

export const hasTotalWord = (text: string): boolean => WITH_TOTAL.test(text);

/** The text says "Total" and no more. */
export function isBareTotal(text: string): boolean {
  return BARE_TOTAL.test(text);
}

const ACTION =
  /^\W*(see|view|more|map|show|hide|edit|what's|learn|read|click|get|details|write|add|compare|change|help|why|check|find|directions|print|share|save|buy|report|watch|create|search|browse|shop|visit)\b/i;

/** What a link says that does something. */
export function isAction(text: string): boolean {
  return ACTION.test(text);
}

export const isNumeric = ({ text }: Cell): boolean => isNumericText(text);
export const isYear = ({ text }: Cell): boolean => isYearText(text);
export const isDay = ({ text }: Cell): boolean => isDayText(text);

export function hasColon(cell: Cell): boolean {
  return /[:：]$/.test(cell.text);
}

/** Whether a cell is of a size and sort that a label can be. */
export function canLabel(cell: Cell): boolean {
  if (cell.key === '' || cell.text.length > LABEL_LENGTH || cell.nested.length > 0) return false;
  return !cell.image || !(isImageFile(cell.text) || (cell.clickable && !cell.header));
}

export function isWordy(cell: Cell): boolean {
  return canLabel(cell) && /\p{L}/u.test(cell.text);
}

/** Marked as a label in so many words. Bold is weaker: values are often bold too. */
export function isMarkedLabel(cell: Cell): boolean {
  return canLabel(cell) && (cell.header || hasColon(cell));
}

export function isEmphasised(cell: Cell): boolean {
  return isMarkedLabel(cell) || (canLabel(cell) && cell.bold);
}

/** All of the cells are `th`, or all are bold. */
export function allStandOut(cells: readonly Cell[]): boolean {
  return cells.every((cell) => cell.header) || cells.every((cell) => cell.bold);
}

/** By the number of cells. A shape is used as a key, which a text that was just joined is slow to be. */
const UNSPANNED_SHAPES = Array.from({ length: 64 }, (_, cells) => [...new Array<unknown>(cells).keys()].join());

/** The columns at which a row's cells start. An empty value leaves it unchanged. */
export function shapeOf(row: Row): string {
  const { cells } = row;
  const isUnspanned = cells.at(-1)?.column === cells.length - 1 && cells.every(({ column }, at) => column === at);
  if (isUnspanned && cells.length < UNSPANNED_SHAPES.length) return UNSPANNED_SHAPES[cells.length] as string;
  return cells.map(({ column }) => column).join();
}

/** Equal for rows with the same folded texts. */
export function rowText(row: Row | undefined): string {
  return row?.cells.map((cell) => cell.key).join('\n') ?? '';
}

export function haveSameText({ cells }: Row, other: Row): boolean {
  return cells.length === other.cells.length && cells.every(({ key }, at) => key === other.cells[at]?.key);
}

export function isMultiCell({ cells }: Row): boolean {
  for (let at = 0, filled = 0; at < cells.length; at++) if (isFilled(cells[at] as Cell) && ++filled > 1) return true;
  return false;
}

/** One cell across a table that has more: a title, a section or a note. */
export function isSpanning(row: Row): boolean {
  const [first] = row.cells;
  if (!first || isMultiCell(row) || !isFilled(first)) return false;
  return first.columnSpan > 1 || (row.cells.length === 1 && (first.header || first.bold));
}

/** Words over as many numbers, which no row of labels and values looks like. */
export function standsOverNumbers(row: Row, next: Row | undefined): boolean {
  if (!next || shapeOf(row) !== shapeOf(next) || row.cells.length < 2) return false;
  return row.cells.every(isWordy) && next.cells.every((cell) => isNumeric(cell) && !hasColon(cell));
}

export function isTotalRow(row: Row): boolean {
  const first = ownCells(row)[0];
  return row.foot || (first !== undefined && TOTAL.test(first.text));
}

export interface LabelledLine {
  label: string;
  value: string;
  /** The label is bold and the value is not. */
  marked: boolean;
}

/** The words before a colon, unless they are too many, are none, or leave a bracket open. */
const asSubLabel = remembering((opening): string | undefined => {
  const label = opening.trim();
  const balanced = label.split('(').length === label.split(')').length;
  return balanced && /\p{L}/u.test(label) && label.split(' ').length <= SUB_LABEL_WORDS ? label : undefined;
});

/** A `Label: value` line, split. Times, ratios and addresses (`10:30`, `http://`) are not such lines. */
export function splitLine({ text, boldLength }: Line, tight = false): LabelledLine | undefined {
  const colon = text.search(/[:：]/);
  const label = colon < 1 || colon >= LABEL_LENGTH ? undefined : asSubLabel(text.slice(0, colon));
  if (label === undefined) return undefined;
  const next = text.charAt(colon + 1);
  const marked = boldLength >= label.length && boldLength <= colon + 1;
  const apart =
    marked || next === '' || next === ' ' || text[colon] === '：' || (tight && next !== '/' && /\p{L}$/u.test(label));
  return apart ? { label, value: text.slice(colon + 1).trim(), marked } : undefined;
}

/** Each line of a cell, split. Where all have different labels, those need no space after their colons. */
export function splitLines(lines: readonly Line[]): (LabelledLine | undefined)[] {
  const splits = lines.map((line) => splitLine(line));
  if (lines.length < 2 || !splits.includes(undefined)) return splits;
  const tight = lines.map((line, at) => splits[at] ?? splitLine(line, true));
  const allDiffer = !tight.includes(undefined) && new Set(tight.map((split) => split?.label)).size === lines.length;
  return allDiffer ? tight : splits;
}

export const hasAnyColon = (part: Line | Grid): boolean =>
  isLine(part) && (part.text.includes(':') || part.text.includes('：'));

/** The cell opens with a label and goes on to its value, or has several such lines. */
export function holdsOwnLabels(cell: Cell): boolean {
  if (!cell.content.some(hasAnyColon)) return false;
  const splits = splitLines(cell.content.filter(isLine));
  const [first] = splits;
  return (
    (first !== undefined && (first.value !== '' || cell.content.length > 1)) ||
    splits.filter((split) => split?.value).length > 1
  );
}

/** It could be a title or a section, and does not say that it is a label. */
export function mayHead(cell: Cell): boolean {
  return canLabel(cell) && !cell.image && !hasColon(cell) && !holdsOwnLabels(cell);
}

function isNavigation(grid: Grid): boolean {
  const cells = filledCells(grid.rows).filter((cell) => cell.text !== '');
  const isControl = (cell: Cell): boolean => cell.clickable || cell.image;
  const isText = (cell: Cell): boolean => !isControl(cell) || isMarkedLabel(cell);
  return share(cells, isControl) >= NAVIGATION_SHARE && cells.filter(isText).length < 2;
}

/** Whether a table has enough in it to hold a label and a value. Frames and menus do not. */
export function mayHoldData(grid: Grid): boolean {
  const cells = filledCells(grid.rows);
  if (!cells.some((cell) => cell.text !== '') || isNavigation(grid)) return false;
  return cells.length >= 2 || cells.some(holdsOwnLabels) || (grid.rows[0]?.cells.length ?? 0) >= 2;
}

/** Under a header, a row with no first cell of its own whose words divide the header's groups, or are the units of numbers. */
export function isSubHeader(upper: Row, row: Row | undefined, next: Row | undefined): boolean {
  const [corner, own] = [row?.cells[0], row ? ownCells(row) : []];
  if (!corner || own.length < 2 || own.includes(corner) || own.some((cell) => isNumeric(cell) || !canLabel(cell)))
    return false;
  const over = ({ cells }: Row, { column }: Cell): Cell | undefined => cells.findLast((cell) => cell.column <= column);
  const divides = own.every((cell) => (over(upper, cell)?.columnSpan ?? 1) > cell.columnSpan);
  return (
    next !== undefined && (divides || own.every((cell) => !/\d/.test(cell.text) && isNumeric(over(next, cell) ?? cell)))
  );
}
