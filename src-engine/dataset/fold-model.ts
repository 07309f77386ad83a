/** A model as its datasets see it: with each new layout folded into its kind, and without the taught columns that were deleted. */

import { idFor } from '../model/choices.ts';
import { homeKind, sameSets, type Model, type Pattern } from '../model/model.ts';

function isDeleted({ kind, labels: [label] }: Pattern, { choices }: Model): boolean {
  return label?.taught === true && choices[idFor.column(kind, label.column)]?.removed === true;
}

export function foldModel(model: Model): Model {
  const patterns = model.patterns.filter((pattern) => !isDeleted(pattern, model));
  if (model.sameKinds.length === 0) return { ...model, patterns };
  const sets = sameSets(model);
  const setOf = (set: string): string => sets.get(set) ?? set;
  const folded = (pattern: Pattern): Pattern => ({
    ...pattern,
    kind: homeKind(model, pattern.kind),
    labels: pattern.labels.map((label) => ({ ...label, set: setOf(label.set) })),
    recordSets: pattern.recordSets.flatMap((set) => (sets.has(set.id) ? [] : { ...set, parent: setOf(set.parent) })),
  });
  return {
    ...model,
    kinds: model.kinds.filter(({ id }) => homeKind(model, id) === id),
    patterns: patterns.map(folded),
    merges: [
      ...model.merges,
      ...model.sameKinds.flatMap(({ columns }) => columns.map(([from, into]) => ({ from, into }))),
    ],
  };
}
