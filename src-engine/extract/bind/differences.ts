/** Reads the witnesses by rules that were learned anew, and compares that with what they had. */

import { groupBy, sum, uniqueBy } from '../../base/collections.ts';
import type { Differences } from '../../model/binding.ts';
import { adjustPattern } from '../../model/changes.ts';
import { findChanges } from '../../model/find-changes.ts';
import { ownName, PAGE_SET, type Label, type Pattern } from '../../model/model.ts';
import type { Value } from '../../model/records.ts';
import type { FlatTree } from '../../html/flat-tree.ts';
import type { Interpretation } from '../interpret-page.ts';
import { isOtherText } from './read-bound.ts';
import { locate, squeezed, type Former } from './witnesses.ts';

export interface Reread {
  name: string;
  tree: FlatTree;
  former: Former;
  now: Interpretation;
}

export interface Comparison {
  /** The pattern, with all the labels and record sets that the pages now show. */
  pattern: Pattern;
  /** Those of its new columns that are shown, and have text on several pages that no column had. */
  gains: Label[];
  differences: Differences;
}

const [SAMPLES, SAMPLE_LENGTH] = [12, 100];
/** What only one page has is no column yet. */
const LEAST_PAGES = 2;

const quoted = (text: string): string => `"${text.slice(0, SAMPLE_LENGTH)}"`;

function ownValues({ tables, records }: Interpretation, pattern: string): Map<string, Value[]> {
  const all = [...records.values()].flat().flatMap(({ values }) => values);
  return groupBy(
    all.filter(({ table }) => tables[table]?.pattern === pattern),
    ({ column }) => column,
  );
}

function withNewLabels(before: Pattern, pages: readonly Reread[]): Pattern {
  return pages.reduce((pattern, { now }) => {
    const sighting = [...now.sightings].find(([{ id }]) => id === pattern.id)?.[1];
    const changes = sighting ? findChanges(pattern, sighting) : [];
    return adjustPattern(
      pattern,
      changes.filter(({ kind }) => kind === 'label-added'),
    );
  }, before);
}

/** The texts of the first list that the second does not have as often. */
export function lacking(texts: readonly string[], others: readonly string[]): string[] {
  const left = groupBy(others, squeezed);
  return texts.filter((text) => left.get(squeezed(text))?.pop() === undefined);
}

/** `isShown` tells the former columns that a person sees. */
export function compare(before: Pattern, pages: readonly Reread[], isShown: (label: Label) => boolean): Comparison {
  const pattern = withNewLabels(before, pages);
  const known = new Set(before.labels.map(({ column }) => column));
  const values = pages.map(({ now }) => ownValues(now, pattern.id));
  const emptied = before.labels.filter((label) => isShown(label) && before.binding?.lost.includes(label.column));
  const differences: Differences = {
    pages: pages.length,
    changed: 0,
    filled: 0,
    emptied: emptied.map((label) => ownName(label)),
    samples: [],
  };
  for (const label of before.labels.filter(isShown)) {
    pages.forEach(({ name, former }, at) => {
      const then = (former.get(label.set) ?? []).flatMap((record) => record.values.get(label.column)?.text ?? []);
      const now = (values[at]?.get(label.column) ?? []).map(({ text }) => text);
      const [[gone, ...alsoGone], come] = [lacking(then, now), lacking(now, then)];
      differences.changed += gone === undefined ? 0 : 1 + alsoGone.length;
      differences.filled += Math.max(0, now.length - then.length);
      if (gone === undefined && come.length === 0) return;
      const value = `${gone === undefined ? 'Nothing' : quoted(gone)} becomes ${come[0] ? quoted(come[0]) : 'nothing'}`;
      differences.samples.push({ page: name, label: ownName(label), value });
    });
  }

  const others = new Set(before.labels.flatMap(({ path, column }) => (isOtherText({ labels: path }) ? column : [])));
  const inColumns = pages.map(({ former }) => {
    const all = [...former.values()].flat().flatMap((record) => [...record.values]);
    return new Set(all.flatMap(([column, { nodes }]) => (others.has(column) ? [] : nodes)));
  });
  const hasNewText = (label: Label, at: number): boolean => {
    const [{ tree }, [value] = []] = [pages[at] as Reread, values[at]?.get(label.column)];
    const nodes = value ? locate(tree, value.path, value.text) : [];
    return (
      value !== undefined &&
      (nodes.length > 0 || label.set === PAGE_SET) &&
      !nodes.some((node) => inColumns[at]?.has(node))
    );
  };
  const shown = pattern.labels.filter(({ column, aside }) => !known.has(column) && !aside);
  const gains = shown.filter((label) => sum([...pages.keys()], (at) => Number(hasNewText(label, at))) >= LEAST_PAGES);
  const examples = shown.flatMap((label) => {
    const at = values.findIndex((own) => own.has(label.column));
    const value = values[at]?.get(label.column)?.[0]?.text.slice(0, 2 * SAMPLE_LENGTH);
    return value === undefined ? [] : { page: pages[at]?.name ?? '', label: ownName(label), value };
  });
  const changes = uniqueBy(differences.samples, ({ label }) => label).slice(
    0,
    SAMPLES - Math.min(examples.length, SAMPLES / 2),
  );
  return { pattern, gains, differences: { ...differences, samples: [...changes, ...examples].slice(0, SAMPLES) } };
}
