/** A new record at the top of a listing pushes others onto the next page. Those have neither gone nor been added. */

import { groupBy } from '../base/collections.ts';
import { compareCells, type RowDifference } from '../dataset/compare-rows.ts';
import { pairsBy } from './find-key.ts';
import type { PageLayouts } from './page-layouts.ts';
import type { StoredPage } from './stored-pages.ts';

export interface PageDifference extends RowDifference {
  page: StoredPage;
  /** Its whole page has come or gone, which is reported in its place. */
  unlisted?: boolean;
}

export function followMovedRows({ plans }: PageLayouts, all: readonly PageDifference[]): PageDifference[] {
  // The pages of one listing differ in their subjects by no more than a number.
  const identityOf = ({ whole, row, page }: PageDifference): string | undefined =>
    whole && plans.get(whole.plan.kind)?.recordSets.get(whole.plan.set)?.main
      ? [whole.plan.id, page.subject.replace(/\d+/g, ''), row].join('\n')
      : undefined;
  const byChange = groupBy(all, ({ change }) => change);
  const replaced = new Map<PageDifference, PageDifference[]>();
  for (const [gone, added] of pairsBy(byChange.get('gone') ?? [], byChange.get('added') ?? [], identityOf)) {
    if (!gone.whole || !added.whole) continue;
    const changed = compareCells(added.whole.plan, gone.whole.row, added.whole.row, added.row);
    replaced.set(gone, []);
    replaced.set(
      added,
      changed.map((one) => ({ ...one, page: added.page })),
    );
  }
  return all.flatMap((one) => replaced.get(one) ?? (one.unlisted ? [] : one));
}
