/**
 * The column-wise search of section 3.4: among rows of one shape, columns of labels divide the row into groups, and
 * each group is template 2, with its label on the left or on the right.
 */

import { groupBy, maxBy, mean, share, sum, unique } from '../../base/collections.ts';
import { isFilled, type Cell, type Row } from '../grid.ts';
import {
  hasColon,
  isAction,
  isMarkedLabel,
  isMultiCell,
  isNumeric,
  isTotalRow,
  isWordy,
  isYear,
} from '../cell-looks.ts';
import type { Marks } from './label-marks.ts';

interface Column {
  index: number;
  cells: Cell[];
  mark: number;
}

/** What a label beside another label costs, for each cell: a value that never varies is the likelier reading. */
const ADJACENT_LABELS = 0.6;
/** Labels on the right are rare, and must fit better by this much for each row. */
const RIGHT_SIDE_MARGIN = 0.3;
/** Where labels vary much between pages, two columns are still a pair if the first recurs this much more. */
const LEAST_CONTRAST = 0.15;
/** An icon beside a label is no value when at least this share of such rows have their value in the row below. */
const MOSTLY_BELOW = 0.7;
/** A column with a lower mark has other text on every page, however bold. */
const VARIES = 0.2;
const UNIT_LENGTH = 12;

function gain({ cells, mark }: Column): number {
  return cells.length * (2 * mark - 1);
}

/** The best roles that start with a label and end with a value. */
function bestRoles(columns: readonly Column[]): { roles: string; gain: number } {
  const [first, ...rest] = columns;
  let label = { roles: 'L', gain: first ? gain(first) : 0 };
  let value = { roles: '', gain: -Infinity };
  rest.forEach((column, index) => {
    const spansDown = share(columns[index]?.cells ?? [], (cell) => cell.rowSpan > 1) >= 0.5;
    const cost = spansDown ? 0 : ADJACENT_LABELS * column.cells.length;
    const beforeLabel = label.gain - cost > value.gain ? { ...label, gain: label.gain - cost } : value;
    const beforeValue = label.gain >= value.gain ? label : value;
    label = { roles: `${beforeLabel.roles}L`, gain: beforeLabel.gain + gain(column) };
    value = { roles: `${beforeValue.roles}V`, gain: beforeValue.gain };
  });
  return value;
}

function isNoLabel({ cells }: Column): boolean {
  return !cells.some(isWordy) || cells.every((cell) => cell.image || cell.rowSpan > 1);
}

function labelRoles(columns: readonly Column[], rows: number): string | undefined {
  const [first, second] = columns;
  if (!first || !second) return undefined;
  const mirrored = bestRoles(columns.toReversed());
  // Columns before the first label, such as a picture, a bullet or a title, are left out.
  const skips = columns
    .slice(0, -1)
    .filter((_, at) =>
      columns
        .slice(0, at)
        .every((column) => isNoLabel(column) || (column.mark < VARIES && columns[at]?.cells.every(hasColon))),
    );
  const options = skips.map((_, at) => {
    const best = bestRoles(columns.slice(at));
    const lost = sum(columns.slice(0, at), ({ cells }) => cells.filter(isNumeric).length);
    return { roles: '-'.repeat(at) + best.roles, gain: best.gain - lost };
  });
  // A link on the right of something is an action on it, and not its label. And a colon points to the right.
  const pointsRight = columns.slice(0, -1).some(({ cells }) => cells.every(hasColon));
  if (!pointsRight && !columns.at(-1)?.cells.some((cell) => cell.clickable || cell.image)) {
    options.push({
      roles: mirrored.roles.split('').reverse().join(''),
      gain: mirrored.gain - RIGHT_SIDE_MARGIN * rows,
    });
  }
  const best = maxBy(options, (option) => option.gain);
  // Numbers that recur down a column count the rows, and do not name them.
  const counts = ({ cells }: Column): boolean =>
    cells.every((cell) => isNumeric(cell) && !isYear(cell) && !isMarkedLabel(cell));
  if (best && best.gain > 0 && !columns.some((column, at) => best.roles[at] === 'L' && counts(column)))
    return best.roles;
  const contrasts = first.mark - second.mark >= LEAST_CONTRAST && share(first.cells, isWordy) >= 0.9;
  return columns.length === 2 && contrasts ? 'LV' : undefined;
}

/** Beside another value, a column may hold only an action ("Read reviews") or a unit, fixed for each label. */
function sideRole(column: Column, rows: readonly Row[], marks: Marks): string {
  const byLabel = [...groupBy(rows, (row) => row.cells.find(isFilled)?.key).values()].filter(
    ({ length }) => length > 1,
  );
  const fixed = (same: Row[]): boolean => unique(same.map((row) => row.cells[column.index]?.key)).length === 1;
  const controls = column.cells.every((cell) => (cell.clickable || cell.image) && !isNumeric(cell));
  // Linked names recur too, but beside one label they take turns.
  const names =
    share(column.cells, (cell) => !cell.image && !isAction(cell.text)) > 0.5 &&
    share(byLabel, (same) => unique(same.flatMap((row) => row.cells[column.index]?.key || [])).length > 1) > 0.5;
  if (controls && !names && share(column.cells, (cell) => marks.recurrence(cell) > 0) >= 0.7) return '-';
  if (!column.cells.every((cell) => cell.text.length <= UNIT_LENGTH && cell.text !== '' && !/\d\d/.test(cell.text)))
    return 'V';
  return byLabel.length > 0 && byLabel.every(fixed) && !column.cells.some(isNumeric) ? 'U' : 'V';
}

/**
 * The role of each cell in rows of one shape, or nothing if they hold no labels.
 * `below` gives the row that follows one of them.
 */
export function learnRoles(
  rows: readonly Row[],
  below: (row: Row) => Row | undefined,
  marks: Marks,
): string | undefined {
  // A total has its label under records too, so it tells nothing of the other rows.
  const telling = rows.filter((row) => isMultiCell(row) && !isTotalRow(row));
  const multi = telling.length > 0 ? telling : rows.filter(isMultiCell);
  const width = rows[0]?.cells.length ?? 0;
  const columns = Array.from({ length: width }, (_, index): Column => {
    const cells = multi.flatMap((row) => row.cells[index] ?? []).filter(isFilled);
    return { index, cells, mark: mean(cells, marks.label) };
  }).filter(({ cells }) => cells.length > 0);
  const found = labelRoles(columns, multi.length);
  if (!found) return undefined;

  const roles = new Array<string>(width).fill('-');
  columns.forEach((column, at) => {
    const role = found[at] ?? '-';
    const follows = role === 'V' && roles[columns[at - 1]?.index ?? -1] === 'V';
    const leads = role === 'V' && found[at + 1] === 'V' && column.cells.every((cell) => cell.text.length === 1);
    roles[column.index] = follows || leads ? sideRole(column, multi, marks) : role;
  });

  const hasValueBelow = (row: Row): boolean => {
    const next = below(row)?.cells.filter(isFilled) ?? [];
    return next.length === 1 && !next.some(isMarkedLabel);
  };
  const last = columns.at(-1);
  const iconsOnly =
    last?.cells.every((cell) => cell.image || cell.clickable) && mean(last.cells, marks.recurrence) > 0.5;
  if (found === 'LV' && last && iconsOnly && share(multi, hasValueBelow) >= MOSTLY_BELOW) roles[last.index] = '-';
  return roles.join('');
}
