/** Reads one table by its pattern, into fields whose labels are unique in their record. */

import { foldText } from '../../html/fold-text.ts';
import { hasAnyColon } from '../cell-looks.ts';
import { plainRows } from '../decoration.ts';
import type { Grid } from '../grid.ts';
import type { Pattern } from '../../model/model.ts';
import type { Field } from './field.ts';
import { setOf } from '../../base/known-sets.ts';
import { readLayout } from './read-layout.ts';
import { intoCycles, intoRounds } from './rounds.ts';
import { sliceColumns } from './row-roles.ts';
import { splitSubFields } from './sub-fields.ts';

export type TableRules = Pick<
  Pattern,
  'layouts' | 'decoration' | 'cycles' | 'rounds' | 'subLabels' | 'openEnded' | 'dependents' | 'labels'
>;

const vocabularies = new WeakMap<Pattern['labels'], ReadonlySet<string>>();

/** The folded texts of a pattern's own labels, without the sections and groups that they stand under. */
export function vocabularyOf({ labels }: TableRules): ReadonlySet<string> {
  let known = vocabularies.get(labels);
  if (!known) {
    known = new Set(labels.flatMap(({ path, role }) => (role === 'title' ? [] : foldText(path.at(-1) ?? ''))));
    vocabularies.set(labels, known);
  }
  return known;
}

/** The fields of each cell as the layouts give them, before `Label: value` lines are split. */
export function readCells(grid: Grid, rules: TableRules): Field[] {
  const known = vocabularyOf(rules);
  const plain = plainRows(grid.rows, rules.decoration);
  let headerOffset = 0;
  const parts = rules.layouts.map((layout, index) => {
    const to = rules.layouts[index + 1]?.fromColumn ?? Infinity;
    const rows = rules.layouts.length > 1 ? sliceColumns(plain, layout.fromColumn, to) : plain;
    const fields = readLayout(rows, { layout, headerOffset, cycles: rules.cycles, isKnown: (key) => known.has(key) });
    headerOffset += layout.headers.length;
    return fields;
  });
  return parts.length === 1 ? (parts[0] as Field[]) : parts.flat();
}

/** A label in two rows running has two lines of value. One that the pattern has in several places goes under the label before it. */
function settleRepeats(fields: readonly Field[], rules: TableRules): Field[] {
  const settled: Field[] = [];
  let before: string[] = [];
  for (const field of fields) {
    const previous = settled.at(-1);
    if (field.record || field.role === 'title' || field.labels.length === 0) settled.push(field);
    else if (before.length > 0 && setOf(rules.dependents).has(foldText(field.labels.at(-1) ?? ''))) {
      settled.push({ ...field, labels: [...before, ...field.labels.slice(-1)], role: 'sub-field' });
    } else if (
      previous &&
      !previous.record &&
      !rules.cycles &&
      previous.labels.length === field.labels.length &&
      previous.labels.every((label, at) => label === field.labels[at])
    ) {
      for (const part of field.content) previous.content.push(part);
    } else {
      settled.push(field);
      before = field.labels;
    }
  }
  return settled;
}

export function readTable(grid: Grid, rules: TableRules): Field[] {
  const cells = readCells(grid, rules);
  const fields: Field[] = [];
  for (const field of settleRepeats(rules.rounds ? intoRounds(cells, rules.rounds) : cells, rules))
    if (field.labels.length > 0 && !field.content.some(hasAnyColon)) fields.push(field);
    else for (const part of splitSubFields(field, rules)) fields.push(part);
  return rules.cycles ? intoCycles(fields) : fields;
}
