/** Pending adjustments, grouped by cause: those that exactly the same pages show belong together. */

import { groupBy } from '../base/collections.ts';
import { evidenceOf } from '../model/changes.ts';
import { describeCause } from '../model/describe-change.ts';
import { listAdjustments, type AdjustmentView } from './adjustment-list.ts';
import type { Database } from './database.ts';
import { pageSetsOf, presenceOf } from './evidence.ts';
import type { Adjustment, History } from './history.ts';
import { settledBy } from './merge-verdicts.ts';

export interface Cause {
  /** Such as "One page adds 13 fields". */
  title: string;
  pages: number;
  /** The subject of one of them, or else its name. */
  example: string | null;
  /** `settles` are the adjustments that approving one approves too. */
  adjustments: (AdjustmentView & { settles: number[] })[];
}

/** Most pages first. In a group a rename or a new layout comes first, since deciding it can settle the others. */
export async function reviewQueue(db: Database, history: History): Promise<Cause[]> {
  const pending = (await listAdjustments(db, history)).filter(({ status }) => status === 'pending');
  const storedOf = ({ id }: AdjustmentView): Adjustment => history.adjustments[id - 1] as Adjustment;
  const keyOf = (view: AdjustmentView): string => evidenceOf(storedOf(view).change);
  const pageSets = await pageSetsOf(db, pending.map(keyOf));
  const presence = await presenceOf(db, pending.map(keyOf));
  const settlesOthers = ({ kind }: AdjustmentView): number => Number(kind === 'label-renamed' || kind === 'new-layout');
  // Learning again leaves none of the others to be decided.
  const isOfAll = ({ adjustments }: Cause): number => Number(adjustments[0]?.kind === 'learned-again');
  return [...groupBy(pending, (view) => pageSets.get(keyOf(view))).values()]
    .map((group): Cause => {
      const { pages, example: name, subject } = presence(keyOf(group[0] as AdjustmentView));
      const example = subject || name;
      const adjustments = group
        .toSorted((a, b) => settlesOthers(b) - settlesOthers(a))
        .map((view) => ({ ...view, settles: settledBy(storedOf(view), history).map(({ id }) => id) }));
      return {
        title: describeCause(
          pages,
          group.map(({ kind }) => kind),
        ),
        pages,
        example,
        adjustments,
      };
    })
    .sort((a, b) => isOfAll(b) - isOfAll(a) || b.pages - a.pages || b.adjustments.length - a.adjustments.length);
}
