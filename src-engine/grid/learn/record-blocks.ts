/**
 * The row-wise search of section 3.4: rows of labels divide a table into blocks, and each block is matched against
 * templates 1 and 3. Rows that no block takes are left to template 2.
 */

import { mean, share, unique } from '../../base/collections.ts';
import { isFilled, isLine, ownCells, type Cell, type Row } from '../grid.ts';
import {
  allStandOut,
  hasColon,
  isEmphasised,
  isMarkedLabel,
  isMultiCell,
  isNumeric,
  isSpanning,
  isSubHeader,
  isTotalRow,
  isWordy,
  haveSameText,
  shapeOf,
  standsOverNumbers,
} from '../cell-looks.ts';
import { PERHAPS, PROBABLY, SURELY, type Marks } from './label-marks.ts';
import { bestTemplate } from './pattern-templates.ts';

export interface RecordBlock {
  header: Row[];
  records: Row[];
  /** All its rows, with the sections, notes and repeated headers among the records. */
  rows: Row[];
  stubs: number;
  overPairs: boolean;
}

/** The mean recurrence of a first column that holds the same row labels on every page. */
const FIXED_LABELS = 0.9;
/** Text that recurs less than this is a value, whatever stands beside it. */
const VARIED = 0.3;
const MOSTLY_ALIKE = 0.75;
/** Words that head a column of values of any sort. */
const ANY_VALUE = /^(values?|details?|data|info(rmation)?|spec(ification)?s?|wert|valeur|valor|valore|waarde)$/;

const markOf = (cells: readonly Cell[], marks: Marks): number => mean(cells, (cell) => Math.min(1, marks.label(cell)));

/** The cells of a header row, without a label on the left that spans the header and its records alike. */
function headerCells(row: Row): Cell[] {
  return ownCells(row).filter((cell, index) => index > 0 || cell.rowSpan === 1 || !isMultiCell(row));
}

function isMarkedRow(row: Row): boolean {
  const cells = headerCells(row);
  return allStandOut(cells) || cells.every(hasColon);
}

export function isLabelRow(row: Row, marks: Marks): boolean {
  const cells = ownCells(row);
  const grouping = row.cells.length >= 2 && cells.length > 0 && cells.every((cell) => cell.columnSpan > 1);
  const groupsOnly = grouping && !isFilled(row.cells[0] as Cell);
  if ((cells.length < 2 && !groupsOnly) || cells.some((cell) => cell.nested.length > 0)) return false;
  // A first cell that is marked where the second is not is a label beside its value.
  const [first, second] = headerCells(row);
  const outranks = (has: (cell: Cell) => boolean): boolean => !!first && !!second && has(first) && !has(second);
  if (outranks((cell) => cell.header) || outranks(hasColon)) return false;
  if (cells.some((cell, at) => hasColon(cell) && cells.slice(at + 1, at + 2).some((next) => !isEmphasised(next))))
    return false;
  if (cells.length === 2 && first && second && isMarkedLabel(second) && !isEmphasised(first) && first.columnSpan === 1)
    return false;
  if (outranks((cell) => cell.bold) && cells.length % 2 === 0 && !second?.header && cells.length <= 4) return false;
  if (first && !second && first.columnSpan === 1) return false;
  return markOf(headerCells(row), marks) >= (cells.every((cell) => cell.header) ? PERHAPS : PROBABLY);
}

function stacksOn(upper: Row, lower: Row | undefined, marks: Marks, next?: Row): boolean {
  if (!lower || !isLabelRow(lower, marks) || haveSameText(upper, lower)) return false;
  if (isSubHeader(upper, lower, next)) return true;
  const allHeaders = (row: Row): boolean => ownCells(row).every((cell) => cell.header);
  if (allHeaders(upper)) return allHeaders(lower) || (lower.cells.length > upper.cells.length && isMarkedRow(lower));
  const labelAndValue = upper.cells.length === 2 && upper.cells.every((cell) => isFilled(cell) && cell.rowSpan === 1);
  if (labelAndValue && upper.cells[0]?.columnSpan === 1) return false;
  const units =
    !isFilled(lower.cells[0] as Cell) &&
    ownCells(lower).every((cell) => !isNumeric(cell) && marks.recurrence(cell) >= FIXED_LABELS);
  return units || lower.cells.length > upper.cells.length;
}

/** Whether a row of labels among the records starts another block, and is not a record that every page shares. */
function startsBlock(rows: readonly Row[], at: number, block: RecordBlock, marks: Marks): boolean {
  const [before, row, next, afterNext] = [-1, 0, 1, 2].map((step) => rows[at + step]);
  const lowest = block.header.at(-1);
  if (!row || !next || !lowest || !isLabelRow(row, marks) || isTotalRow(row)) return false;
  if (isMarkedRow(row) && !ownCells(row).some(isNumeric)) return !block.records.some(isMarkedRow);
  if (isMarkedRow(lowest) || isLabelRow(next, marks) || !ownCells(row).every(isWordy)) return false;
  const takesTurns =
    block.records.length === 1 && (!afterNext || !isMultiCell(afterNext) || isLabelRow(afterNext, marks));
  const overNumbers = row.cells.some(
    (_, index) =>
      next.cells[index] && [next, ...block.records].every(({ cells }) => cells[index] && isNumeric(cells[index])),
  );
  const setApart = overNumbers || shapeOf(row) !== shapeOf(lowest) || (before !== undefined && isSpanning(before));
  return block.records.length > 0 && markOf(ownCells(row), marks) >= SURELY && (takesTurns || setApart);
}

/** Whether a row below the records is a label with its value, as the first rows of Figure 8's first example are. */
function leavesBlock(row: Row, next: Row | undefined, block: RecordBlock, marks: Marks): boolean {
  const { header, records } = block;
  const [first, second] = row.cells;
  const side = header[0]?.cells[0];
  if (side && side.rowSpan > header.length && first !== side) return true;
  if (!first || first.row !== row.index || records.length === 0 || isTotalRow(row) || marks.label(first) < PROBABLY)
    return false;
  const cells = ownCells(row);
  if (cells.length !== 2 && !(cells.length === 4 && marks.label(cells[2] as Cell) >= SURELY)) return false;

  const stub = columnOf(records, 0);
  if (isMarkedLabel(first) && !stub.some(isMarkedLabel)) return true;
  const isFixed = (cell: Cell | undefined): boolean => cell !== undefined && marks.recurrence(cell) >= FIXED_LABELS;
  if (markOf(stub, marks) >= PERHAPS && (row.cells.length > 2 || !isFixed(first))) return false;
  if (row.cells.length < (header.at(-1)?.cells.length ?? 0)) return row.cells.some((cell) => cell.columnSpan > 1);
  // In the shape of the records it may be a record that every page has, so one sign is not enough.
  const unlikeValues = second !== undefined && !isNumeric(second) && columnOf(records, 1).every(isNumeric);
  return (
    markOf(stub, marks) < PERHAPS &&
    isFixed(first) &&
    !header.some(isMarkedRow) &&
    (unlikeValues || isFixed(next?.cells[0]))
  );
}

function gatherBlock(rows: readonly Row[], start: number, marks: Marks): RecordBlock {
  const header = rows.slice(start, start + 1);
  while (stacksOn(header.at(-1) as Row, rows[start + header.length], marks, rows[start + header.length + 1]))
    header.push(rows[start + header.length] as Row);
  const block: RecordBlock = { header, records: [], rows: header, stubs: 0, overPairs: false };

  let end = start + header.length;
  for (let at = end; at < rows.length; at++) {
    const row = rows[at] as Row;
    if (isSpanning(row) || header.some((above) => haveSameText(above, row))) {
      if (!isSpanning(row)) end = at + 1;
      continue;
    }
    if (startsBlock(rows, at, block, marks) || leavesBlock(row, rows[at + 1], block, marks)) break;
    block.records.push(row);
    end = at + 1;
  }
  return { ...block, rows: rows.slice(start, end) };
}

function columnOf(records: readonly Row[], index: number): Cell[] {
  return records.flatMap((row) => row.cells[index] ?? []).filter(isFilled);
}

/** A row whose values never vary looks like a header. Labels that go on down its columns show that it is none. */
function isPairRow(block: RecordBlock, before: Row | undefined, marks: Marks): boolean {
  const [row] = block.header;
  if (!row || block.header.length > 1) return false;
  // Empty cells at its end are the places of pictures or actions.
  const top = { ...row, cells: row.cells.slice(0, row.cells.findLastIndex(isFilled) + 1) };
  if (!top.cells.every(isFilled)) return false;
  const stubMark = markOf(columnOf(block.records, 0), marks);
  // Both cells of a table's first row are often `th`, to set off the name of its subject.
  const namesSubject =
    marks.source === 'siblings' && top.cells.length === 2 && marks.recurrence(top.cells[1] as Cell) < VARIED;
  if (namesSubject && stubMark >= PROBABLY) return true;
  if (isMarkedRow(top) && !block.records.every(isMarkedRow)) return false;
  const inRun = before !== undefined && isMultiCell(before) && shapeOf(before) === shapeOf(row);
  if (stubMark >= PROBABLY && markOf(top.cells.slice(1, 2), marks) < VARIED) return true;
  if (top.cells.length === 2) {
    const right = columnOf(block.records, 1);
    if (right.some(({ key }) => key === top.cells[1]?.key)) return true;
    // Lists that overlap share whole rows, where labels would have other values on other pages.
    if (
      marks.source === 'siblings' &&
      !marks.rowsVary &&
      !inRun &&
      mean(top.cells, marks.recurrence) === 1 &&
      mean(columnOf(block.records, 0), marks.recurrence) < FIXED_LABELS
    )
      return false;
    const labelsOnRight = markOf(right, marks) >= SURELY && unique(right.map(({ key }) => key)).length === right.length;
    if (labelsOnRight && right.every(isWordy) && (inRun || mean(right, marks.recurrence) >= FIXED_LABELS)) return true;
    const overNumbers = block.records.length >= 2 && columnOf(block.records, 1).every(isNumeric);
    const unlikeStubs = !top.cells.some(isMarkedLabel) && columnOf(block.records, 0).every(isMarkedLabel);
    if (overNumbers && unlikeStubs && !inRun && marks.source !== 'siblings') return false;
    return stubMark >= (overNumbers && !inRun ? SURELY : PERHAPS) || (inRun && block.records.length < 2);
  }
  const labelColumns = top.cells.flatMap((_, index) => (index % 2 === 0 ? [columnOf(block.records, index)] : []));
  const isLabels = (cells: Cell[]): boolean =>
    markOf(cells, marks) >= (inRun ? PERHAPS : SURELY) && cells.every(isWordy);
  return (top.cells.length % 2 === 0 && labelColumns.every(isLabels)) || (inRun && stubMark >= SURELY);
}

const linkedColumns = (row: Row): string =>
  ownCells(row)
    .flatMap(({ column, content: [first] }) => (first && isLine(first) && first.clickable ? column : []))
    .join();

/** Lists that overlap have records in common. One is told from a header by its neighbours, or by links where theirs are. */
function isSharedRecord({ header, records }: RecordBlock, before: Row | undefined, marks: Marks): boolean {
  const [[top], [next]] = [header, records];
  if (!top || !next || header.length > 1 || isMarkedRow(top)) return false;
  const inRun = before !== undefined && isMultiCell(before) && shapeOf(before) === shapeOf(top);
  if (inRun && markOf(ownCells(before), marks) < VARIED && isLabelRow(next, marks)) return true;
  const links = linkedColumns(top);
  const isAlike = (row: Row): boolean => linkedColumns(row) === links;
  if (links === '' || records.length < 2 || share(records, isAlike) < MOSTLY_ALIKE) return false;
  return (inRun && isAlike(before)) || mean(records.flatMap(ownCells), marks.recurrence) >= VARIED;
}

const continuesList = (row: Row, next: Row | undefined): boolean =>
  next !== undefined && isMultiCell(next) && shapeOf(next) === shapeOf(row) && !isMarkedRow(next);

function withStubs(block: RecordBlock, marks: Marks): RecordBlock {
  const { header, records } = block;
  const lowest = header.at(-1)?.cells ?? [];
  const [corner, second] = lowest;
  const stub = columnOf(records, 0);
  if (!corner || corner.rowSpan > header.length || stub.length === 0) return block;
  const openCorner = header.every((row) => !isFilled(row.cells[0] as Cell)) && share(stub, (cell) => !cell.image) > 0.5;
  const counted = [...header, ...records.filter((row) => !isTotalRow(row))];
  // Under a label of their own, texts that only often recur are values from a short list, such as colours.
  const fixed =
    marks.source !== 'siblings' ||
    stub.every(isEmphasised) ||
    (stub.length > 1 && mean(stub, marks.recurrence) >= FIXED_LABELS);
  if (!openCorner && (!fixed || bestTemplate(counted, [1, 3], marks, header.length) === 1)) return block;
  const mixed = share(columnOf(records, 1), isNumeric) < 1 || ANY_VALUE.test(second?.key ?? '');
  const names = marks.source === 'siblings' ? markOf(stub, marks) >= PROBABLY : ANY_VALUE.test(second?.key ?? '');
  if (lowest.length === 2 && header.length === 1 && mixed && names) return { ...block, rows: header, overPairs: true };
  const grouped = stub.some((cell) => cell.rowSpan > 1) && markOf(columnOf(records, 1), marks) >= SURELY;
  return { ...block, stubs: grouped && lowest.length > 2 ? 2 : 1 };
}

/** A row of labels, or one whose labels vary and which its shape gives away: words over numbers, groups over labels. */
function opensHeader(row: Row, next: Row | undefined, marks: Marks): boolean {
  if (isLabelRow(row, marks)) return true;
  const cells = ownCells(row);
  const groups = row.cells.length >= 2 && cells.every((cell) => cell.columnSpan > 1) && stacksOn(row, next, marks);
  return (groups || standsOverNumbers(row, next)) && markOf(cells, marks) > 0;
}

export function findRecordBlocks(rows: readonly Row[], marks: Marks): RecordBlock[] {
  const blocks: RecordBlock[] = [];
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at] as Row;
    if (!opensHeader(row, rows[at + 1], marks)) continue;
    const found = gatherBlock(rows, at, marks);
    const empty = found.records.length === 0 && !ownCells(row).every((cell) => cell.header);
    const before = blocks.at(-1)?.rows.at(-1) === rows[at - 1] ? undefined : rows[at - 1];
    const takesTurn =
      at > 0 && before === undefined && blocks.at(-1)?.records.length === 1 && found.records.length === 1;
    if (empty || (!takesTurn && isPairRow(found, before, marks))) continue;
    if (isSharedRecord(found, before, marks)) {
      while (continuesList(row, rows[at + 1])) at++;
      continue;
    }
    const block = withStubs(found, marks);
    blocks.push(block);
    at += block.rows.length - 1;
  }
  return blocks;
}
