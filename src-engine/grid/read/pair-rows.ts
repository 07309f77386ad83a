/** A row of template 2, divided into its labels and their values. */

import { commonest } from '../../base/collections.ts';
import { isFilled, type Cell, type Content, type Row } from '../grid.ts';
import { isMarkedLabel } from '../cell-looks.ts';
import { type Layout, labelsOnRight } from '../../model/model.ts';
import { joinAcross } from './field.ts';

export interface Pair {
  labels: Cell[];
  values: { cell: Cell; unit: boolean }[];
}

export function pairsOf(row: Row, roles: string): Pair[] {
  const onRight = labelsOnRight(roles);
  const cells = row.cells.map((cell, index) => ({ cell, role: roles[index] }));
  const pairs: Pair[] = [];
  for (const { cell, role } of onRight ? cells.reverse() : cells) {
    if (role === '-') continue;
    if (pairs.length === 0 || (role === 'L' && pairs.at(-1)?.values.length)) pairs.push({ labels: [], values: [] });
    const pair = pairs.at(-1) as Pair;
    if (role !== 'L') pair.values[onRight ? 'unshift' : 'push']({ cell, unit: role === 'U' });
    else if (isFilled(cell)) pair.labels.push(cell);
  }
  return onRight ? pairs.reverse() : pairs;
}

/** A unit joins its value on one line, and is nothing without one. Other values each keep their own lines. */
export function contentOf({ values }: Pair): Content {
  const filled = values.filter(({ cell }) => isFilled(cell));
  if (!values.some(({ unit }) => unit)) return filled.flatMap(({ cell }) => cell.content);
  return filled.some(({ unit }) => !unit) ? [...joinAcross(filled.map(({ cell }) => cell))] : [];
}

/** For a shape that the siblings did not have: known and marked labels, else the way the other rows go. */
export function guessRoles(row: Row, shapes: Layout['shapes'], isKnown: (key: string) => boolean): string | undefined {
  const usual = commonest(Object.values(shapes).map(labelsOnRight));
  const filled = row.cells.filter(isFilled);
  if (usual === undefined || filled.every((cell) => cell.header)) return undefined;
  const ordered = usual ? filled.toReversed() : filled;
  const isLabel = (cell: Cell): boolean => isMarkedLabel(cell) || isKnown(cell.key);
  const labels = new Set(
    ordered.filter((cell, at) => at < ordered.length - 1 && isLabel(cell) && (at % 2 === 0 || isMarkedLabel(cell))),
  );
  if (ordered[0] && (labels.size > 0 || ordered.length === 2)) labels.add(ordered[0]);
  if (labels.size === 0) return undefined;
  return row.cells.map((cell) => (labels.has(cell) ? 'L' : isFilled(cell) ? 'V' : '-')).join('');
}
