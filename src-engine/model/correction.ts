/** A person's correction of how a table is read, and what it does to a model. */

import { unique } from '../base/collections.ts';
import { applyChanges, keyFor, type PatternChange } from './changes.ts';
import type { Choices } from './choices.ts';
import type { Model, PageKind, Pattern, SetAside } from './model.ts';

export interface Correction {
  /** It has the id of the pattern that it replaces, or of the table set aside that it brings back. */
  pattern: Pattern;
  /** That pattern or table, by which its tables are still recognised. None for a column that a person has taught. */
  was?: Pattern | SetAside | undefined;
  /** A kind for pages that had none. */
  pageKind?: PageKind | undefined;
  /** What the pages showed when they were read again, in the tables nested in this one. */
  changes: PatternChange[];
  /** What it does to other columns. */
  choices?: Choices | undefined;
}

export function isPattern(table: Pattern | SetAside): table is Pattern {
  return 'layouts' in table;
}

/** Patterns that later pages proposed for a table set aside make way when it is brought back. */
const rivals = ({ was }: Pick<Correction, 'was'>, other: Pattern): boolean =>
  was !== undefined && !isPattern(was) && other.replaces.includes(was.id);

/** The sightings by which to find the pages whose reading a correction changes. */
export function touchedBy(correction: Correction, proposed: readonly Pattern[]): string[] {
  const { pattern } = correction;
  if (!correction.was) return [keyFor.kind(pattern.kind)];
  const tables = [pattern, ...proposed.filter((other) => rivals(correction, other))];
  return [pattern.id, ...tables.map(({ id }) => keyFor.table(id))];
}

/** A correction of a table that is not in the model does nothing. Its kind of page must be there already. */
export function applyCorrection(model: Model, { pattern, was, changes }: Correction): Model {
  const replace = (other: Pattern): Pattern => (other.id === pattern.id ? pattern : other);
  if (!was) return applyChanges({ ...model, patterns: unique([...model.patterns.map(replace), pattern]) }, []);
  const corrected = isPattern(was)
    ? { ...model, patterns: model.patterns.map(replace), superseded: [...model.superseded, was] }
    : {
        ...model,
        patterns: [...model.patterns.filter((other) => !rivals({ was }, other)), pattern],
        setAside: model.setAside.filter(({ id }) => id !== was.id),
        broughtBack: [...model.broughtBack, was],
      };
  const since = new Map(corrected.patterns.map(({ id, labels }) => [id, labels[0]?.since ?? 0]));
  return applyChanges(corrected, changes, (change) => since.get((change as PatternChange).pattern) ?? 0);
}
