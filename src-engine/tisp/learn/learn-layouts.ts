/** From marked sibling tables to the layouts that read them: one template, or a combination (sections 3.2 and 3.4). */

import { commonest, groupBy, maxBy, mean, share, sum, tally, unique } from '../../collections.ts';
import { filledCells, isFilled, ownCells, type Cell, type Row } from '../../page/page.ts';
import { blockAt } from '../apply/find-blocks.ts';
import { headersFirst, sliceColumns } from '../apply/row-roles.ts';
import { isEmphasised, isMultiCell, isNumeric, isTotalRow, shapeOf } from '../cell-looks.ts';
import type { HeaderRule, Layout } from '../model.ts';
import type { Marks } from './label-marks.ts';
import { learnLoneCells } from './lone-cells.ts';
import { learnRoles } from './pair-roles.ts';
import { agreement } from './pattern-templates.ts';
import { findRecordBlocks, isLabelRow, type RecordBlock } from './record-blocks.ts';

export interface LearnedLayouts {
  layouts: Layout[];
  /** The template match percentage of the whole combination. */
  templateMatch: number;
}

type Table = readonly Row[];

/** Rows without any label are kept as records from this many a table, or one fewer with a column of numbers. */
const LEAST_HEADLESS_ROWS = 3;
/** A side-by-side combination must fit this many points better than the table read whole. */
const CUT_MARGIN = 5;
const WIDEST_CUT_TABLE = 12;

const headerKeys = (block: RecordBlock): string[] => filledCells(block.header).map(({ key }) => key);

/** Blocks of different pages that share most of their header are one block. */
function alikeBlocks(blocks: readonly RecordBlock[]): RecordBlock[][] {
  const groups: { keys: Set<string>; blocks: RecordBlock[]; first: RecordBlock }[] = [];
  for (const block of blocks) {
    const keys = headerKeys(block);
    const atSameRow = (other: RecordBlock): boolean => other.header[0]?.index === block.header[0]?.index;
    let group = groups.find(
      (known) => share(keys, (key) => known.keys.has(key)) >= (atSameRow(known.first) ? 0.3 : 0.6),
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

function headerRule(blocks: readonly RecordBlock[], repeatsInTable: boolean): HeaderRule {
  // A corner that differs over the same labels is a title, such as the season of a table of results.
  const corners = blocks.flatMap(({ header }) => {
    const corner = header.length > 1 ? header[0]?.cells[0] : undefined;
    return corner?.rowSpan === 1 && isFilled(corner) ? corner.key : [];
  });
  const varied = new Set(unique(corners).length > 1 ? corners : []);
  const twice = blocks.flatMap(({ header }) =>
    header.length > 1 ? [] : [...tally(filledCells(header).map(({ text }) => text))].filter(([, count]) => count > 1),
  );
  const keyOf = (text: string): string =>
    blocks.flatMap(({ header }) => filledCells(header)).find((cell) => cell.text === text)?.key ?? '';
  const overPairs = share(blocks, (block) => block.overPairs) > 0.5;
  const stubs = commonest(blocks.filter(({ records }) => records.length > 0).map((block) => block.stubs)) ?? 0;
  return {
    name: '',
    keys: unique(blocks.flatMap(headerKeys)).filter((key) => !varied.has(key)),
    dependents: unique(twice.map(([text]) => text)).map(keyOf),
    width: commonest(blocks.map(({ header }) => header.at(-1)?.cells.length ?? 0)) ?? 0,
    stubs,
    repeats: repeatsInTable || stubs > 0 || blocks.some(({ records }) => records.length > 1),
    overPairs,
    variedGroups: varied.size > 0,
    interleaved: blocks.every(isInterleaved) && blocks.some(({ records }) => records.length > 0),
  };
}

/** Keeps the blocks that most of the tables with the same row agree on. */
function agreedBlocks(tables: readonly Table[], marks: Marks): { rules: HeaderRule[]; blocks: RecordBlock[] } {
  const found = tables.map((rows) => findRecordBlocks(rows, marks));
  const textOf = (row: Row | undefined): string => row?.cells.map(({ key }) => key).join('|') ?? '';
  const holders = tally(
    tables.flatMap((rows) => unique(rows.filter((row) => rows.at(-1) !== row || rows[0] !== row).map(textOf))),
  );
  const agreed = alikeBlocks(found.flat()).filter((blocks) => {
    const texts = unique(blocks.map(({ header }) => textOf(header[0])));
    return blocks.length >= 0.5 * sum(texts, (text) => holders.get(text) ?? 0);
  });
  const rules = agreed.map((blocks) => {
    const twiceInTable = found.some((ofTable) => ofTable.filter((block) => blocks.includes(block)).length > 1);
    return headerRule(blocks, twiceInTable);
  });
  return { rules, blocks: agreed.flat() };
}

function hasHeadersBelow(rows: Table, marks: Marks): boolean {
  const multi = rows.filter(isMultiCell);
  const [first, last] = [multi[0], multi.at(-1)];
  if (!first || !last || !isLabelRow(last, marks) || isLabelRow(first, marks) || shapeOf(first) !== shapeOf(last))
    return false;
  const above = multi.filter((row) => !isLabelRow(row, marks));
  const edgeMark = (pick: (row: Row) => Cell | undefined): number =>
    mean(
      above.flatMap((row) => pick(row) ?? []),
      marks.label,
    );
  const ownHeader = ownCells(last).every((cell) => cell.header) && (!isTotalRow(last) || last.foot);
  return ownHeader || (edgeMark((row) => row.cells[0]) < 0.4 && edgeMark((row) => row.cells.at(-1)) < 0.6);
}

function headlessRule(tables: readonly Table[]): HeaderRule | undefined {
  const multi = tables.flat().filter(isMultiCell);
  const regular = maxBy(groupBy(multi, shapeOf).values(), (rows) => rows.length) ?? [];
  const cells = filledCells(regular);
  const plain = share(cells, (cell) => cell.nested.length === 0 && !cell.image && cell.content.length <= 2) >= 0.8;
  const hasNumbers = (regular[0]?.cells ?? []).some((_, at) =>
    regular.every((row) => row.cells[at] && isNumeric(row.cells[at])),
  );
  const enough =
    regular.length >= (LEAST_HEADLESS_ROWS - Number(hasNumbers)) * tables.length &&
    regular.length >= 0.7 * tables.flat().length;
  if (!plain || !enough) return undefined;
  const width = regular[0]?.cells.length ?? 0;
  return {
    name: '',
    keys: [],
    dependents: [],
    width,
    stubs: 0,
    repeats: true,
    overPairs: false,
    variedGroups: false,
    interleaved: false,
  };
}

/** A table one cell wide with a label on top and several values under it is template 1 with n = 1. */
function listRule(tables: readonly Table[], marks: Marks): HeaderRule | undefined {
  const isLabel = (row: Row): boolean => mean(row.cells, marks.label) >= 0.6;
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
  return {
    name: '',
    keys,
    dependents: [],
    width: 1,
    stubs: 0,
    repeats: true,
    overPairs: false,
    variedGroups: false,
    interleaved: false,
  };
}

function learnWhole(given: readonly Table[], fromColumn: number, marks: Marks): LearnedLayouts {
  const headersBelow = share(given, (rows) => hasHeadersBelow(rows, marks)) > 0.5;
  const tables = headersBelow ? given.map((rows) => headersFirst(rows, (row) => isLabelRow(row, marks))) : given;
  const { rules, blocks } = agreedBlocks(tables, marks);
  const taken = new Set(blocks.flatMap((block) => block.rows));
  // A header with labels that its siblings lack is known by the others, as it will be when the pattern is applied.
  for (const rows of tables.filter((some) => !some.some((row) => taken.has(row)))) {
    const at = rows.findIndex(isMultiCell);
    const found = blockAt(rows, at, { headers: rules, shapes: {}, rowLabels: [] }, true);
    for (const row of rows.slice(at, found?.end ?? at)) taken.add(row);
  }
  const rest = tables.map((rows) => rows.filter((row) => !taken.has(row)));

  const next = new Map(tables.flatMap((rows) => rows.map((row, index) => [row, rows[index + 1]] as const)));
  const shapes: Layout['shapes'] = {};
  for (const [shape, rows] of groupBy(rest.flat(), shapeOf)) {
    const roles = learnRoles(rows, (row) => next.get(row), marks);
    if (roles) shapes[shape] = roles;
  }
  const pairRows = rest.flat().filter((row) => isMultiCell(row) && shapes[shapeOf(row)]);
  const labelCells = pairRows.flatMap((row) => row.cells.filter((_, index) => shapes[shapeOf(row)]?.[index] === 'L'));
  const tops = new Set(tables.map((rows) => rows[0]));
  const lone = learnLoneCells(rest, (row) => tops.has(row), shapes, marks);
  const unlabelled = rules.length === 0 && pairRows.length === 0 && (listRule(tables, marks) ?? headlessRule(tables));

  const layout: Layout = {
    fromColumn,
    headers: unlabelled ? [unlabelled] : rules,
    headersBelow,
    shapes,
    rowLabels: rules.length > 0 ? unique(labelCells.filter(isFilled).map(({ key }) => key)) : [],
    wide:
      share(pairRows, (row) => /^[-L]*L-*V[-U]*V[-UV]*$/.test(shapes[shapeOf(row)] ?? '')) > 0.5 &&
      pairRows.length >= 2 * tables.length,
    ...lone,
  };
  const labels = new Set([
    ...labelCells,
    ...blocks.flatMap(({ header, records, stubs }) => [
      ...filledCells(header),
      ...records.flatMap((row) => row.cells.slice(0, stubs)),
    ]),
  ]);
  const loneLabels = new Set(lone.loneLabels);
  const isLabel = (cell: Cell): boolean => labels.has(cell) || loneLabels.has(cell.key);
  return { layouts: [layout], templateMatch: agreement(tables.flatMap(filledCells), isLabel, marks) };
}

/**
 * Reads the tables whole. If that leaves cells unexplained, it tries each cut between two columns and reads the sides
 * apart, each in the same way, so that templates of different kinds can stand side by side.
 */
export function learnLayouts(
  tables: readonly Table[],
  marks: Marks,
  threshold: number,
  fromColumn = 0,
): LearnedLayouts {
  const whole = learnWhole(tables, fromColumn, marks);
  const cells = tables.flatMap((rows) => filledCells(rows.filter(isMultiCell)));
  const columns = unique(cells.map(({ column }) => column)).sort((a, b) => a - b);
  if (whole.templateMatch > 100 - CUT_MARGIN || columns.length > WIDEST_CUT_TABLE) return whole;

  const cuts = columns
    .slice(2, -1)
    .filter((cut) => cells.every((cell) => cell.column >= cut || cell.column + cell.columnSpan <= cut));
  const sidesOf = (cut: number): [Table[], Table[]] => [
    tables.map((rows) => sliceColumns(rows, fromColumn, cut)),
    tables.map((rows) => sliceColumns(rows, cut, Infinity)),
  ];
  const combine = (cut: number, left: LearnedLayouts, right: LearnedLayouts): LearnedLayouts => {
    const leftShare = share(cells, (cell) => cell.column < cut);
    const templateMatch = leftShare * left.templateMatch + (1 - leftShare) * right.templateMatch;
    return { layouts: [...left.layouts, ...right.layouts], templateMatch };
  };
  const labelled = ({ headers, shapes }: Layout): boolean =>
    headers.some(({ keys }) => keys.length > 0) || Object.keys(shapes).length > 0;
  const trials = cuts.map((cut) => {
    const [left, right] = sidesOf(cut);
    return { cut, ...combine(cut, learnWhole(left, fromColumn, marks), learnWhole(right, cut, marks)) };
  });
  // Only a header on one side and rows of labels on the other need a cut; one layout reads the rest.
  const mixed = trials.filter(
    ({ layouts }) => layouts.every(labelled) && layouts.filter(({ headers }) => headers.length > 0).length === 1,
  );
  const best = maxBy(mixed, (trial) => trial.templateMatch);
  if (!best || best.templateMatch < Math.max(threshold, whole.templateMatch + CUT_MARGIN)) return whole;
  if (whole.layouts.some(({ headers }) => headers.length > 0) && whole.templateMatch >= threshold) return whole;
  const [left, right] = sidesOf(best.cut);
  return combine(
    best.cut,
    learnLayouts(left, marks, threshold, fromColumn),
    learnLayouts(right, marks, threshold, best.cut),
  );
}
