/** Two states of a pattern, as two diagrams that point out where they differ. */

import type { Result } from '../platform/platform.ts';

export type Sketch = NonNullable<Result<'table'>['sketch']>;
export type Block = Sketch['blocks'][number];
export type SketchLabel = Block['labels'][number];

/** A number stands for that many labels left out. */
export interface ShownBlock {
  shape: Block['shape'];
  changed: boolean;
  labels: ((SketchLabel & { changed: boolean }) | number)[];
}

const CONTEXT = 1;
const WITHOUT_CHANGES = 4;

function shorten(labels: (SketchLabel & { changed: boolean })[], keeps: (at: number) => boolean): ShownBlock['labels'] {
  const shown: ShownBlock['labels'] = [];
  for (const [at, label] of labels.entries()) {
    const last = shown.at(-1);
    if (keeps(at)) shown.push(label);
    else if (typeof last === 'number') shown[shown.length - 1] = last + 1;
    else shown.push(1);
  }
  return shown;
}

export function wholeSketch({ blocks }: Sketch, most: number): ShownBlock[] {
  return blocks.map(({ shape, labels }) => ({
    shape,
    changed: false,
    labels: shorten(
      labels.map((label) => ({ ...label, changed: false })),
      (at) => at < most,
    ),
  }));
}

const labelsOf = (sketch: Sketch): SketchLabel[] => sketch.blocks.flatMap(({ labels }) => labels);

/** `sketch` with what differs from `other` marked. Of the rest, only the labels around the differences are kept. */
export function sketchAgainst(sketch: Sketch, other: Sketch): ShownBlock[] {
  const [own, others] = [labelsOf(sketch), labelsOf(other)];
  const states = [own, others].map(
    (labels) => new Map(labels.map(({ column, optional, stub, sameAs }) => [column, `${optional} ${stub} ${sameAs}`])),
  );
  const differs = ({ column }: SketchLabel): boolean => states[0]?.get(column) !== states[1]?.get(column);
  const near = new Set(
    [own, others].flatMap((labels) =>
      labels.flatMap((label, at) =>
        differs(label) ? labels.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).map(({ column }) => column) : [],
      ),
    ),
  );
  const shapes = new Map(other.blocks.flatMap(({ shape, labels }) => labels.map(({ column }) => [column, shape])));
  return sketch.blocks.map(({ shape, labels }) => ({
    shape,
    changed: labels.some(({ column }) => (shapes.get(column) ?? shape) !== shape),
    labels: shorten(
      labels.map((label) => ({ ...label, changed: differs(label) })),
      (at) => (near.size === 0 ? at < WITHOUT_CHANGES : near.has(labels[at]?.column ?? '')),
    ),
  }));
}
