/** A pattern as a diagram shows it: blocks of labels, each with its template. */

import { groupBy } from '../base/collections.ts';
import { PAIR_ROWS, type Label, type Model, type Pattern } from './model.ts';
import { patternNotation } from './notation.ts';

export interface SketchLabel {
  column: string;
  name: string;
  /** The section, or the label, that it stands under. */
  under: string;
  optional: boolean;
  /** It heads the column of row labels in a matrix. */
  stub: boolean;
  /** The label that it is a new name for. */
  sameAs: string | undefined;
}

export interface Sketch {
  id: string;
  name: string;
  /** `pairs` have each value beside its label. The others have one row of values, or several, under their labels. */
  blocks: { shape: 'pairs' | 'record' | 'records'; labels: SketchLabel[] }[];
  paths: string[];
  notation: string;
}

function sketchLabel({ column, outer, path, optional, role }: Label, sameAs: string | undefined): SketchLabel {
  const under = path.at(-2) ?? outer.at(-1) ?? '';
  return { column, name: path.at(-1) ?? '', under, optional, stub: role === 'row-label', sameAs };
}

export function sketchOf(pattern: Pattern, merges: Model['merges']): Sketch {
  const into = new Map(merges.map((merge) => [merge.from, merge.into]));
  const nameOf = (column?: string): string | undefined =>
    pattern.labels.find((one) => one.column === column)?.path.at(-1);
  const repeating = new Set(pattern.recordSets.flatMap(({ id, repeats }) => (repeats ? id : [])));
  const blocks = [
    ...groupBy(
      pattern.labels.filter(({ aside }) => !aside || !pattern.text),
      ({ header }) => header,
    ),
  ].map(([header, labels]) => {
    const repeats = labels.some(({ set }) => repeating.has(set));
    const shape = header === PAIR_ROWS ? 'pairs' : repeats ? 'records' : 'record';
    return {
      shape,
      labels: labels.map((label) =>
        sketchLabel(label, into.has(label.column) ? nameOf(into.get(label.column)) : undefined),
      ),
    } as const;
  });
  return {
    id: pattern.id,
    name: pattern.name,
    blocks,
    paths: pattern.paths.filter(Boolean),
    notation: patternNotation(pattern),
  };
}
