/** Compares what a page shows with a pattern as it stands, and says how the pattern would have to change. */

import { groupBy } from '../base/collections.ts';
import type { PatternChange } from './changes.ts';
import type { Label, Pattern, RecordSet } from './model.ts';

const outerKey = ({ outer }: Label): string => outer.join('\n').toLowerCase();

/** Labels by the gap that they stand in: after the same shared label, under the same parents. */
function byGap(
  labels: Iterable<Label>,
  isShared: (label: Label) => boolean,
  counts: (label: Label) => boolean,
): Map<string, Label[]> {
  let before = '';
  const placed = [...labels].flatMap((label) => {
    if (isShared(label)) before = label.column;
    const gap = [before, label.set, outerKey(label), ...label.path.slice(0, -1)].join('\n');
    return !isShared(label) && label.role !== 'title' && counts(label) ? [{ label, gap }] : [];
  });
  return new Map([...groupBy(placed, ({ gap }) => gap)].map(([gap, inGap]) => [gap, inGap.map(({ label }) => label)]));
}

/** As many new labels as required ones have gone, in the same place, may be those labels under new names. */
function findRenames(pattern: Pattern, seen: Sighting['labels'], known: ReadonlySet<string>): PatternChange[] {
  const gone = byGap(
    pattern.labels,
    ({ column }) => seen.has(column),
    ({ optional }) => !optional,
  );
  const come = byGap(
    seen.values(),
    ({ column }) => known.has(column),
    ({ optional }) => !optional,
  );
  return [...gone].flatMap(([gap, old]) => {
    const fresh = come.get(gap) ?? [];
    if (fresh.length !== old.length) return [];
    return fresh.map((label, at): PatternChange => {
      return { kind: 'label-renamed', pattern: pattern.id, from: label.column, into: old[at]?.column ?? '' };
    });
  });
}

export function findChanges(pattern: Pattern, sighting: Sighting): PatternChange[] {
  const { id } = pattern;
  const known = new Set(pattern.labels.map(({ column }) => column));
  const paths = [...sighting.paths].filter((path) => !pattern.paths.includes(path));
  const changes = paths.map((path): PatternChange => ({ kind: 'new-path', pattern: id, path }));

  let after: string | null = null;
  for (const label of sighting.labels.values()) {
    if (!known.has(label.column)) {
      // The first table of a pattern gives its required labels. Whatever comes later is optional (Figure 9).
      const added = { ...label, optional: label.optional || known.size > 0 };
      changes.push({
        kind: 'label-added',
        pattern: id,
        label: added,
        after,
        recordSet: sighting.recordSets.get(label.set),
      });
    }
    after = label.column;
  }

  const outers = new Set([...sighting.labels.values()].map(outerKey));
  const missing = pattern.labels.filter(
    (label) => !label.optional && !sighting.labels.has(label.column) && outers.has(outerKey(label)),
  );
  for (const { column } of missing) changes.push({ kind: 'label-optional', pattern: id, column });
  for (const set of sighting.repeated) {
    const asKnown = pattern.recordSets.find((other) => other.id === set) ?? sighting.recordSets.get(set);
    if (!asKnown?.repeats) changes.push({ kind: 'rows-repeat', pattern: id, set });
  }
  return missing.length > 0 ? [...changes, ...findRenames(pattern, sighting.labels, known)] : changes;
}

/** What a page shows of one pattern, to be compared with the pattern as it stands. */
export interface Sighting {
  paths: Set<string>;
  /** By column, in the order on screen. */
  labels: Map<string, Label>;
  recordSets: Map<string, RecordSet>;
  /** Record sets that have several records under one parent. */
  repeated: Set<string>;
}
