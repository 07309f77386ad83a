/** One cell of labels, a line each, beside one cell of their values. */

import { labelText } from '../../html/fold-text.ts';
import { isLine, type Cell } from '../grid.ts';
import { PAIR_ROWS } from '../../model/model.ts';
import type { Field } from './field.ts';

/** Fewer lines with no colons are more often one label that wraps. */
const LEAST_PLAIN_LINES = 3;

/** Unless both cells have as many lines, nothing says which value is whose, and they stay whole. */
export function runsInParallel(labels: Cell, values: Cell): boolean {
  const lines = labels.content.filter(isLine);
  if (lines.length < 2 || lines.length !== values.content.length) return false;
  return (
    lines.every(({ text }) => text.endsWith(':')) ||
    (lines.length >= LEAST_PLAIN_LINES && lines.every(({ text }) => /^\p{Lu}/u.test(text)))
  );
}

export function parallelFields(labels: Cell, values: Cell, sections: readonly string[]): Field[] {
  return labels.content.filter(isLine).map(({ text }, at) => ({
    labels: [...sections, labelText(text)],
    role: 'field',
    content: values.content.slice(at, at + 1),
    cell: values,
    labelCells: [labels],
    header: PAIR_ROWS,
  }));
}
