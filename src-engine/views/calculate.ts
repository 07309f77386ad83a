/** A column that is worked out from two others in each row. */

import { addUp, tidy } from '../dataset/arithmetic.ts';
import { isNumeric, statedUnit, unitOf } from '../dataset/dataset.ts';
import { columnFor, typingOfResults } from '../dataset/own-columns.ts';
import type { Calculation, Step } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import type { Place } from '../sheets/sheet.ts';
import { namesIn, type Made, type Making } from './making.ts';
import { unreadValues } from './unread-values.ts';
import { computed, type ViewSheet } from './view-sheet.ts';

/** Quotients are given to this many digits. */
const DIGITS = 10;

const rounded = (value: number): number => Number(value.toPrecision(DIGITS));

const OPERATIONS: Record<Calculation['operation'], [words: string, work: (a: number, b: number) => number]> = {
  minus: ['minus', (a, b) => addUp([a, -b])],
  plus: ['plus', (a, b) => addUp([a, b])],
  times: ['times', (a, b) => tidy(a * b)],
  over: ['divided by', (a, b) => rounded(a / b)],
  change: ['as a change in percent from', (a, b) => rounded((100 * addUp([a, -b])) / Math.abs(b))],
};

/** A row that lacks either number, or divides by zero, stays empty. */
export async function calculate(sheet: ViewSheet, step: Step & { as: 'calculate' }, { id }: Making): Promise<Made> {
  const [left, right] = [sheet.column(step.left), sheet.column(step.right)];
  const other = [left, right].find((column) => !isNumeric(column));
  if (other) throw new TispError('usage', `"${other.name}" is not a column of numbers.`);
  const [words, work] = OPERATIONS[step.operation];
  const [lefts, rights] = [await sheet.values(left), await sheet.values(right)];
  const values = lefts.map((a, row) => {
    const b = rights[row];
    const result = typeof a === 'number' && typeof b === 'number' ? work(a, b) : NaN;
    return Number.isFinite(result) ? result + 0 : undefined;
  });
  const note = `"${left.name}" ${words} "${right.name}"`;
  const [unit, otherUnit] = [statedUnit(left), statedUnit(right)];
  const likeForLike = step.operation !== 'times' && step.operation !== 'over';
  const doubt =
    likeForLike && unit && otherUnit && unit !== otherUnit
      ? `One is in ${unit}, and the other in ${otherUnit}.`
      : [left, right].find(({ doubtful }) => doubtful)?.note;
  const column = columnFor(id, namesIn(sheet).claim(step.name), values, typingOfResults(values));
  if (column.filled === 0) column.typing = left.typing;
  const own = {
    operands: [left.id, right.id],
    note: `${note}. ${doubt ?? ''}`.trim(),
    doubtful: doubt !== undefined,
    unit: step.operation === 'change' ? '%' : likeForLike ? unitOf(left) : undefined,
  };
  const [first] = sheet.dataset.columns.filter((one) => one === left || one === right);
  // A result leads to whichever of its two numbers stands on one of this project's pages.
  const trace = (row: number): Place | undefined =>
    [left, right].map((operand) => sheet.trace(row, operand)).find((place) => place && !place.sheet.dataset.view);
  return {
    sheet: sheet.adding(
      [{ column: { ...column, ...own }, feed: { ...computed(values), trace } }],
      first?.addedTo ?? first?.id,
    ),
    about: `"${column.name}" is ${note}.`,
    warnings: [...(await unreadValues(sheet, left)), ...(await unreadValues(sheet, right))],
  };
}
