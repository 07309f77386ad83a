/** Tells the datasets that earn a sheet from those that are only listed until someone asks for them. */

import { groupBy, sum } from '../base/collections.ts';
import { PAGE_SET } from '../model/model.ts';
import type { Dataset } from './dataset.ts';
import type { DatasetPlan } from './plan.ts';

/** With no more datasets than this, a workbook is short enough as it is. */
const FEW = 4;
/** Shares of a kind's pages, and of its values. */
const [RARE, SMALL, TINY] = [0.1, 0.1, 0.02];

const valuesIn = ({ columns }: Dataset): number =>
  sum(columns, ({ source, addedTo, filled }) => (typeof source === 'string' || addedTo ? 0 : filled));

/** `asked` has the ids of those that a person has approved values in. */
function isWanted({ id, choices, reshaping }: DatasetPlan, asked: ReadonlySet<string>): boolean {
  return choices[id]?.hidden === false || reshaping !== undefined || asked.has(id);
}

/** Sets `minorBecause`. A dataset that a person has approved, shown or made, or that others are nested in, is never minor. */
export function markMinor(datasets: readonly Dataset[], asked: ReadonlySet<string>): void {
  const shown = datasets.filter(({ hidden, plan }) => !hidden && plan.reshaping?.as !== 'series');
  const parents = new Set(shown.map(({ plan }) => plan.parent));
  const kinds = groupBy(shown, ({ plan }) => plan.kind);
  const pagesOf = (kind: readonly Dataset[]): number => Math.max(...kind.map(({ pages }) => pages));
  const [allPages, allValues] = [sum([...kinds.values()], pagesOf), sum(shown, valuesIn)];
  for (const kind of kinds.values()) {
    const [pages, values] = [pagesOf(kind), sum(kind, valuesIn)];
    const stray = shown.length > FEW && pages < TINY * allPages && values < TINY * allValues;
    for (const dataset of kind) {
      const { plan } = dataset;
      if (isWanted(plan, asked) || (parents.has(plan) && !stray)) continue;
      const share = plan.set === PAGE_SET ? 1 : valuesIn(dataset) / values;
      if (stray || (dataset.pages < RARE * pages && share < SMALL)) dataset.minorBecause = 'few pages have it';
      else if (kind.length > FEW && share < TINY) dataset.minorBecause = 'it holds little of the data';
    }
  }
}
