/** From marked sibling tables to the layouts that read them: one template, or a combination (sections 3.2 and 3.4). */

import { groupBy, maxBy, mean, share, unique } from '../../base/collections.ts';
import { filledCells, isFilled, ownCells, type Cell, type Row } from '../grid.ts';
import { blockAt } from '../read/find-blocks.ts';
import { headersFirst, sliceColumns } from '../read/row-roles.ts';
import { isMultiCell, isNumeric, isYear, shapeOf } from '../cell-looks.ts';
import type { Layout } from '../../model/model.ts';
import { agreedBlocks, headlessRule, listRule } from './header-rules.ts';
import { PERHAPS, PROBABLY, type Marks } from './label-marks.ts';
import { learnLoneCells } from './lone-cells.ts';
import { learnRoles } from './pair-roles.ts';
import { agreement } from './pattern-templates.ts';
import { isLabelRow } from './record-blocks.ts';

export interface LearnedLayouts {
  layouts: Layout[];
  /** The template match percentage of the whole combination. */
  templateMatch: number;
}

type Table = readonly Row[];

/** A side-by-side combination must fit this many points better than the table read whole. */
const CUT_MARGIN = 5;
const WIDEST_CUT_TABLE = 12;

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
  if (ownCells(last).some((cell) => isNumeric(cell) && !isYear(cell))) return false;
  const ownHeader = ownCells(last).every((cell) => cell.header);
  return ownHeader || (edgeMark((row) => row.cells[0]) < PERHAPS && edgeMark((row) => row.cells.at(-1)) < PROBABLY);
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
