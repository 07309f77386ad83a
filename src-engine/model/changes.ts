/** The ways in which a model can change (section 3.5), and what each does to it. */

import { addIfNew, groupBy } from '../base/collections.ts';
import { stableId } from '../html/fold-text.ts';
import type { Binding, Differences } from './binding.ts';
import type { Label, Model, PageKind, Pattern, RecordSet, SameKind, TextRules } from './model.ts';

/** The text of a kind, learned again. Approving it reads the kind's pages again, as a correction does. */
export interface Relearned {
  kind: 'text-relearned';
  pattern: string;
  pageKind: string;
  text: TextRules;
  binding: Binding;
  /** Those that the pattern did not have. */
  labels: Label[];
  recordSets: RecordSet[];
  differences: Differences;
}

/** The first rows of a dataset, to be looked at. */
export interface Glance {
  name: string;
  rows: number;
  columns: string[];
  first: string[][];
}

/** All of a project, learned again from the pages that it has by now. Approving it reads them all again. */
export interface LearnedAgain {
  kind: 'learned-again';
  model: Model;
  /** How many pages it was learned from, and how many the patterns before it were. */
  pages: number;
  formerPages: number;
  /** From the id of each kind, record set and column of those patterns to the id that it has now. */
  ids: [string, string][];
  before: Glance[];
  after: Glance[];
}

export interface NewLayout extends SameKind {
  kind: 'new-layout';
  /** The name of each column of the new layout, beside that of the column that it goes into, if any. */
  pairs: { name: string; into: string | null; by: 'label' | 'values' | null }[];
  /** How many pages were seen in both layouts. */
  pagesInBoth: number;
}

export type Change =
  | { kind: 'new-page-kind'; pageKind: PageKind; patterns: Pattern[] }
  | { kind: 'new-table'; pattern: Pattern }
  | { kind: 'new-path'; pattern: string; path: string }
  /** `after` is the column that stood before it on the page. `recordSet` is its set, in case that is new too. */
  | { kind: 'label-added'; pattern: string; label: Label; after: string | null; recordSet?: RecordSet }
  | { kind: 'label-optional'; pattern: string; column: string }
  | { kind: 'label-renamed'; pattern: string; from: string; into: string }
  | { kind: 'rows-repeat'; pattern: string; set: string }
  | Relearned
  | LearnedAgain
  | NewLayout;

type SinceOf = (change: Change) => number;

export type PatternChange = Exclude<Change, { kind: 'new-page-kind' | 'new-table' | 'learned-again' | 'new-layout' }>;

/** It stands for every page of a project, where a sighting would. */
export const EVERY_PAGE = '*';

/** Equal proposals have equal keys. A value can be traced to the changes that it hangs on by these alone. */
export const keyFor = {
  kind: (id: string): string => `new-page-kind ${id}`,
  table: (pattern: string): string => `new-table ${pattern}`,
  path: (pattern: string, path: string): string => `new-path ${pattern} ${path}`,
  label: (pattern: string, column: string): string => `label-added ${pattern} ${column}`,
  optional: (pattern: string, column: string): string => `label-optional ${pattern} ${column}`,
  repeat: (set: string): string => `rows-repeat ${set}`,
};

export function keyOf(change: Change): string {
  switch (change.kind) {
    case 'new-page-kind':
      return keyFor.kind(change.pageKind.id);
    case 'new-table':
      return keyFor.table(change.pattern.id);
    case 'new-path':
      return keyFor.path(change.pattern, change.path);
    case 'label-added':
      return keyFor.label(change.pattern, change.label.column);
    case 'label-optional':
      return keyFor.optional(change.pattern, change.column);
    case 'label-renamed':
      return `label-renamed ${change.from} ${change.into}`;
    case 'rows-repeat':
      return keyFor.repeat(change.set);
    case 'learned-again':
      return `learned-again ${change.pages}`;
    case 'new-layout':
      return `new-layout ${change.from} ${change.into}`;
    case 'text-relearned':
      return `text-relearned ${change.pattern} ${stableId(...change.labels.map(({ column }) => column).sort())}`;
  }
}

/** The sighting by which to find the pages that a change is about. New rules of text are about all of their kind. */
export function evidenceOf(change: Change): string {
  if (change.kind === 'learned-again') return EVERY_PAGE;
  if (change.kind === 'new-layout') return keyFor.kind(change.from);
  return change.kind === 'text-relearned' ? keyFor.kind(change.pageKind) : keyOf(change);
}

/** The patterns that a change brings with it. */
export function patternsOf(change: Change): Pattern[] {
  return change.kind === 'new-page-kind' ? change.patterns : change.kind === 'new-table' ? [change.pattern] : [];
}

export function isPatternChange(change: Change): change is PatternChange {
  return change.kind !== 'new-table' && 'pattern' in change;
}

/** It could put different things together, and so never approves itself, nor counts before a person has approved it. */
export const needsAPerson = ({ kind }: Change): boolean =>
  kind === 'label-renamed' || kind === 'new-layout' || kind === 'learned-again';

/** A new pattern with the changes made. `sinceOf` gives the version that approved each. */
export function adjustPattern(
  pattern: Pattern,
  changes: readonly PatternChange[],
  sinceOf: SinceOf = () => 0,
): Pattern {
  const paths = new Set(pattern.paths);
  const labels = [...pattern.labels];
  const columns = new Set(labels.map(({ column }) => column));
  const recordSets = new Map(pattern.recordSets.map((set) => [set.id, set]));
  const optional = new Set<string>();
  const repeating = new Set<string>();
  let { text, binding, evidence } = pattern;
  for (const change of changes) {
    if (change.kind === 'text-relearned') {
      ({ text, binding } = change);
      const { pages } = change.differences;
      evidence = { ...evidence, source: pages > 1 ? 'siblings' : evidence.source, tables: pages };
      const added = change.labels.filter(({ column }) => addIfNew(columns, column));
      labels.push(...added.map((label) => ({ ...label, since: sinceOf(change) })));
      for (const set of change.recordSets) if (!recordSets.has(set.id)) recordSets.set(set.id, set);
    }
    if (change.kind === 'new-path') paths.add(change.path);
    if (change.kind === 'label-optional') optional.add(change.column);
    if (change.kind === 'rows-repeat') repeating.add(change.set);
    if (change.kind !== 'label-added' || columns.has(change.label.column)) continue;
    const { label, after, recordSet } = change;
    const at = after === null ? 0 : labels.findLastIndex(({ column }) => column === after) + 1 || labels.length;
    labels.splice(at, 0, { ...label, since: sinceOf(change) });
    columns.add(label.column);
    if (recordSet && !recordSets.has(recordSet.id)) recordSets.set(recordSet.id, recordSet);
  }
  return {
    ...pattern,
    ...(binding && { text, binding, evidence }),
    paths: [...paths],
    labels: labels.map((label) => (optional.has(label.column) ? { ...label, optional: true } : label)),
    recordSets: [...recordSets.values()].map((set) => (repeating.has(set.id) ? { ...set, repeats: true } : set)),
  };
}

/** A new model with the changes made. One to a table or a kind that is not in the model does nothing. */
export function applyChanges(model: Model, changes: readonly Change[], sinceOf: SinceOf = () => 0): Model {
  const added = changes.flatMap((change) => {
    const since = sinceOf(change);
    return patternsOf(change).map((pattern) => ({
      ...pattern,
      labels: pattern.labels.map((label) => ({ ...label, since })),
    }));
  });
  const kinds = [
    ...model.kinds,
    ...changes.flatMap((change) => (change.kind === 'new-page-kind' ? change.pageKind : [])),
  ];
  const kindIds = new Set(kinds.map(({ id }) => id));
  const byPattern = groupBy(changes.filter(isPatternChange), ({ pattern }) => pattern);
  const patterns = [...model.patterns, ...added].flatMap((pattern) => {
    const own = byPattern.get(pattern.id);
    return kindIds.has(pattern.kind) ? (own ? adjustPattern(pattern, own, sinceOf) : pattern) : [];
  });
  const replaced = new Set(added.flatMap(({ replaces }) => replaces));
  const merges = changes.flatMap((change) =>
    change.kind === 'label-renamed' ? { from: change.from, into: change.into } : [],
  );
  const setAside = model.setAside.filter(({ id }) => !replaced.has(id));
  const layouts = changes.flatMap((change) =>
    change.kind === 'new-layout' && kindIds.has(change.from) && kindIds.has(change.into) ? change : [],
  );
  const sameKinds = [
    ...model.sameKinds,
    ...layouts.map(({ from, into, sets, columns }) => ({ from, into, sets, columns })),
  ];
  return { ...model, kinds, patterns, setAside, merges: [...model.merges, ...merges], sameKinds };
}
