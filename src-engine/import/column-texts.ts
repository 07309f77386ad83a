/** The texts that the shown columns have on some pages, and which columns of two readings of those pages are the same. */

import { getOrInsert, maxBy, sum } from '../base/collections.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import { foldText } from '../html/fold-text.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';

export interface ColumnTexts {
  dataset: DatasetPlan;
  column: DatasetPlan['columns'][number];
  /** Each is a page's key and a folded text. */
  texts: Set<string>;
}

/** Two columns are one if they have this share of their texts in common. */
const SAME = 0.5;

/** `keyOf` gives what a page is known by in the other reading. */
export async function columnTexts(
  layouts: PageLayouts,
  pages: readonly StoredPage[],
  keyOf: (page: StoredPage) => string,
): Promise<ColumnTexts[]> {
  const found = new Map<DatasetPlan['columns'][number], ColumnTexts>();
  for await (const batch of layouts.layOut(pages, {}))
    for (const { page, rows } of batch)
      for (const [dataset, some] of rows)
        for (const column of dataset.reshaping ? [] : dataset.columns)
          for (const text of some.flatMap(({ values }) => values.get(column.label.column)?.text ?? []))
            getOrInsert(found, column, () => ({ dataset, column, texts: new Set<string>() })).texts.add(
              `${keyOf(page)}\n${foldText(text)}`,
            );
  return layouts.datasets.flatMap(({ columns }) => columns.flatMap((column) => found.get(column) ?? []));
}

export const isShown = ({ dataset, column }: ColumnTexts): boolean =>
  !dataset.hiddenBecause && !column.hiddenBecause && column.label.role !== 'title';

function likeness(one: ColumnTexts, other: ColumnTexts): number {
  return (2 * sum([...one.texts], (text) => Number(other.texts.has(text)))) / (one.texts.size + other.texts.size);
}

/** Pairs each of `some` with at most one of `others`: the most alike first. */
export function pairByTexts(
  some: readonly ColumnTexts[],
  others: readonly ColumnTexts[],
  least = SAME,
): Map<ColumnTexts, ColumnTexts> {
  const options = some.flatMap((one) => {
    const scored = others.map((other) => ({
      one,
      other,
      score: likeness(one, other) + Number(one.column.name === other.column.name) / 100,
    }));
    return (
      maxBy(
        scored.filter(({ score }) => score >= least),
        ({ score }) => score,
      ) ?? []
    );
  });
  const [pairs, taken] = [new Map<ColumnTexts, ColumnTexts>(), new Set<ColumnTexts>()];
  for (const { one, other } of options.sort((a, b) => b.score - a.score)) {
    if (!taken.has(other)) pairs.set(one, other);
    taken.add(other);
  }
  return pairs;
}
