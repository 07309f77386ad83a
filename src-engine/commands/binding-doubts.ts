/** Warnings about the shown columns that rules which were learned anew do not fill as they used to be filled. */

import { planDatasets } from '../dataset/plan-datasets.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import type { Binding } from '../model/binding.ts';
import type { Model } from '../model/model.ts';

const SAVE_AGAIN = 'save the file again from its project';

/** Which columns each warning names, and what it says of them. */
const WARNINGS: [(binding: Binding) => string[], (columns: string) => string][] = [
  [
    ({ lost, fromFile }) => (fromFile ? [] : lost),
    (columns) =>
      `The new template has no place for ${columns}, which pages read by it leave empty; click such a value on a page to make a column of it, or hide`,
  ],
  [
    ({ unsure, fromFile }) => (fromFile ? [] : unsure),
    (columns) => `The new template reads ${columns} otherwise than before, so later pages may differ in`,
  ],
  [
    ({ lost, fromFile }) => (fromFile ? lost : []),
    (columns) => `The patterns file is of an earlier version, and ${columns} of it could not be found; ${SAVE_AGAIN}`,
  ],
  [
    ({ unsure, fromFile }) => (fromFile ? unsure : []),
    (columns) => `The patterns file is of an earlier version, and ${columns} of it may be misread; ${SAVE_AGAIN}`,
  ],
];

export function doubtsAboutBindings(model: Model): string[] {
  const bound = model.patterns.flatMap(({ kind, binding }) => (binding ? { kind, binding } : []));
  if (bound.every(({ binding }) => binding.lost.length + binding.unsure.length === 0)) return [];
  const plans = planDatasets(model);
  const namesOf = (kind: string, ids: readonly string[]): string[] =>
    (plans.get(kind)?.datasets ?? []).flatMap(({ name, columns, hidden, reshaping }) => {
      const own = hidden || reshaping ? [] : columns.filter((one) => !one.hidden && ids.includes(one.label.column));
      return own.map((column) => `"${column.name}" in "${name}"`);
    });
  return WARNINGS.flatMap(([columnsOf, words]) =>
    naming(
      bound.flatMap(({ kind, binding }) => namesOf(kind, columnsOf(binding))),
      (count) => words(plural(count, 'column')),
      Infinity,
    ),
  );
}
