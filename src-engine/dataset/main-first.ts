/** The first sheet is the data: the records of a listing come before the sheet of its pages. */

import { groupBy } from '../base/collections.ts';
import type { Dataset } from './dataset.ts';
import type { KindPlan } from './plan.ts';

export function mainFirst(datasets: readonly Dataset[], plans: ReadonlyMap<string, KindPlan>): Dataset[] {
  function isMain({ plan, hidden }: Dataset): boolean {
    const { kind, set } = plan.reshaping?.as === 'long' ? plan.reshaping.from : plan;
    return !hidden && plans.get(kind)?.recordSets.get(set)?.main === true;
  }
  return [...groupBy(datasets, ({ plan }) => plan.kind).values()].flatMap((ofKind) =>
    ofKind.toSorted((a, b) => Number(isMain(b)) - Number(isMain(a))),
  );
}
