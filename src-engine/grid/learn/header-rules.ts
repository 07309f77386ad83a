/** From the blocks of records found in each sibling to the rules that find them on any page. */

import { commonest, groupBy, maxBy, mean, share, sum, tally, unique } from '../../base/collections.ts';
import { hasYear } from '../../values/find-values.ts';
import { filledCells, isFilled, ownCells, type Row } from '../grid.ts';
import { holdsOwnLabels, isEmphasised, isMultiCell, isNumeric, rowText, shapeOf } from '../cell-looks.ts';
import type { HeaderRule } from '../../model/model.ts';
import { PROBABLY, type Marks } from './label-marks.ts';
import { learnEntries } from './learn-entries.ts';
import { findRecordBlocks, type RecordBlock } from './record-blocks.ts';

type Table = readonly Row[];

/** The share of its labels that a header has in common with its like; less will do in the same row of the table. */
const ALIKE = 0.6;
const ALIKE_IN_PLACE = 0.3;
/** Rows without any label are kept as records from this many a table, or one fewer with a column of numbers. */
const LEAST_HEADLESS_ROWS = 3;
/** They must mostly be of one shape and of plain text, or they are a frame. */
const MOSTLY = 0.75;
const PLAIN_RECORDS = {
  name: '',
  dependents: [],
  stubs: 0,
  repeats: true,
  overPairs: false,
  variedGroups: false,
  interleaved: false,
};

const headerKeys = (block: RecordBlock): string[] => filledCells(block.header).map(({ key }) => key);

/** Blocks of different pages that share most of their header are one block. */
function alikeBlocks(blocks: readonly RecordBlock[]): RecordBlock[][] {
  const groups: { keys: Set<string>; blocks: RecordBlock[]; first: RecordBlock }[] = [];
  for (const block of blocks) {
    const keys = headerKeys(block);
    const atSameRow = (other: RecordBlock): boolean => other.header[0]?.index === block.header[0]?.index;
    let group = groups.find(
      (known) => share(keys, (key) => known.keys.has(key)) >= (atSameRow(known.first) ? ALIKE_IN_PLACE : ALIKE),
    );
    if (!group) groups.push((group = { keys: new Set(), blocks: [], first: block }));
    group.blocks.push(block);
    for (const key of keys) group.keys.add(key);
  }
  return groups.map((group) => group.blocks);
}

/** What sorts of text a row has, column by column. */
const looksOf = (row: Row): string =>
  ownCells(row)
    .map(({ text }) => text.replace(/\p{L}[\p{L} ]*/gu, 'a').replace(/[\d.,]+/g, '0'))
    .join('|');

/** Header rows that group nothing, over rows that take turns in their looks: each record has a row for each. */
function isInterleaved({ header, records }: RecordBlock): boolean {
  const period = header.length;
  const flat = header.every((row) => row.cells.length === header[0]?.cells.length && row.cells.every(isFilled));
  if (period < 2 || !flat || records.length % period !== 0) return false;
  const opening = records.filter((_, at) => at % period === 0);
  const others = new Set(records.filter((_, at) => at % period !== 0).map(looksOf));
  return opening.every((row) => row.cells.some((cell) => cell.rowSpan === period) || !others.has(looksOf(row)));
}

/** Its corner is a title with a year or a `Label: value` line in it, and no label of the columns under it alone. */
function isTitled({ header: [top] }: RecordBlock): boolean {
  const [corner, ...others] = top ? ownCells(top) : [];
  return (
    corner !== undefined &&
    (hasYear(corner.text) || holdsOwnLabels(corner)) &&
    /\p{L}{3}/u.test(corner.text) &&
    !others.some(({ text }) => hasYear(text))
  );
}

function headerRule(blocks: readonly RecordBlock[], repeatsInTable: boolean): HeaderRule {
  // A corner that differs over the same labels is a title, such as the season of a table of results.
  const corners = blocks.flatMap(({ header }) => {
    const corner = header.length > 1 ? header[0]?.cells[0] : undefined;
    return corner?.rowSpan === 1 && isFilled(corner) ? corner.key : [];
  });
  const varied = new Set(unique(corners).length > 1 || blocks.every(isTitled) ? corners : []);
  const twice = blocks.flatMap(({ header }) =>
    header.length > 1 ? [] : [...tally(filledCells(header).map(({ text }) => text))].filter(([, count]) => count > 1),
  );
  const keyOf = (text: string): string =>
    blocks.flatMap(({ header }) => filledCells(header)).find((cell) => cell.text === text)?.key ?? '';
  const overPairs = share(blocks, (block) => block.overPairs) > 0.5;
  const stubs = commonest(blocks.filter(({ records }) => records.length > 0).map((block) => block.stubs)) ?? 0;
  const interleaved = blocks.every(isInterleaved) && blocks.some(({ records }) => records.length > 0);
  return {
    name: '',
    keys: unique(blocks.flatMap(headerKeys)).filter((key) => !varied.has(key)),
    dependents: unique(twice.map(([text]) => text)).map(keyOf),
    width: commonest(blocks.map(({ header }) => header.at(-1)?.cells.length ?? 0)) ?? 0,
    stubs,
    repeats: repeatsInTable || stubs > 0 || blocks.some(({ records }) => records.length > 1),
    overPairs,
    variedGroups: varied.size > 0,
    interleaved,
    entries: interleaved || overPairs ? undefined : learnEntries(blocks),
  };
}

/** Keeps the blocks that most of the tables with the same row agree on. */
export function agreedBlocks(tables: readonly Table[], marks: Marks): { rules: HeaderRule[]; blocks: RecordBlock[] } {
  const found = tables.map((rows) => findRecordBlocks(rows, marks));
  const holders = tally(tables.flatMap((rows) => unique(rows.length > 1 ? rows.map(rowText) : [])));
  const agreed = alikeBlocks(found.flat()).filter((blocks) => {
    const texts = unique(blocks.map(({ header }) => rowText(header[0])));
    return blocks.length >= 0.5 * sum(texts, (text) => holders.get(text) ?? 0);
  });
  const rules = agreed.map((blocks) => {
    const twiceInTable = found.some((ofTable) => ofTable.filter((block) => blocks.includes(block)).length > 1);
    return headerRule(blocks, twiceInTable);
  });
  return { rules, blocks: agreed.flat() };
}

export function headlessRule(tables: readonly Table[]): HeaderRule | undefined {
  const multi = tables.flat().filter(isMultiCell);
  const regular = maxBy(groupBy(multi, shapeOf).values(), (rows) => rows.length) ?? [];
  const cells = filledCells(regular);
  const plain = share(cells, (cell) => cell.nested.length === 0 && !cell.image && cell.content.length <= 2) >= MOSTLY;
  const hasNumbers = (regular[0]?.cells ?? []).some((_, at) =>
    regular.every((row) => row.cells[at] && isNumeric(row.cells[at])),
  );
  const enough =
    regular.length >= (LEAST_HEADLESS_ROWS - Number(hasNumbers)) * tables.length &&
    regular.length >= MOSTLY * tables.flat().length;
  if (!plain || !enough) return undefined;
  const width = regular[0]?.cells.length ?? 0;
  return { ...PLAIN_RECORDS, keys: [], width };
}

/** A table one cell wide with a label on top and several values under it is template 1 with n = 1. */
export function listRule(tables: readonly Table[], marks: Marks): HeaderRule | undefined {
  const isLabel = (row: Row): boolean => mean(row.cells, marks.label) >= PROBABLY;
  const below = tables.flatMap((rows) => rows.slice(1));
  const topped = tables.every((rows) => rows.every((row) => row.cells.length === 1) && rows.slice(0, 1).every(isLabel));
  const items = filledCells(below).every(
    (cell) => cell.content.length === 1 && !cell.header && !cell.text.includes(':'),
  );
  const standsOut =
    filledCells(tables.flatMap((rows) => rows.slice(0, 1))).every(isEmphasised) &&
    !filledCells(below).some(isEmphasised);
  if (!topped || !items || (!standsOut && below.some(isLabel)) || below.length < 2 * tables.length) return undefined;
  const keys = unique(tables.flatMap((rows) => filledCells(rows.slice(0, 1))).map(({ key }) => key));
  return { ...PLAIN_RECORDS, keys, width: 1 };
}

export function headerOver(rows: readonly Row[], repeats: boolean, stubs = 0): HeaderRule {
  const keys = unique(filledCells(rows).map(({ key }) => key));
  return { ...PLAIN_RECORDS, keys, width: commonest(rows.map(({ cells }) => cells.length)) ?? 0, stubs, repeats };
}

export function noHeader(tables: readonly Table[]): HeaderRule {
  const tops = tables.flatMap((rows) => rows.find(isMultiCell) ?? []);
  return { ...headerOver(tops, true), keys: [] };
}
