/** Approve, reject and revert. Each appends one entry to the log, and no page is read again. */

import { unique } from '../collections.ts';
import { TispError } from '../errors.ts';
import { plural } from '../plural.ts';
import { keyFor } from '../tisp/changes.ts';
import { changeDescriber } from '../tisp/describe-change.ts';
import type { Adjustment, Author, History } from './history.ts';

/** A renamed label is at once a new label and a missing one, so approving the rename settles those two as well. */
function settledBy({ change }: Adjustment, history: History): Adjustment[] {
  if (change.kind !== 'label-renamed') return [];
  const keys = [keyFor.label(change.pattern, change.from), keyFor.optional(change.pattern, change.into)];
  return history.adjustments.filter(({ key }) => keys.includes(key));
}

export function adjustmentsById(history: History, ids: readonly number[]): Adjustment[] {
  return ids.map((id) => {
    const adjustment = history.adjustments[id - 1];
    if (!adjustment) throw new TispError('unknown-id', `There is no adjustment ${id}. "tisp adjustments" lists them.`);
    return adjustment;
  });
}

/** Gives the adjustments whose status changed. If none did, there is no new version. */
export async function decide(
  history: History,
  action: 'approve' | 'reject',
  chosen: readonly Adjustment[],
  by: Author,
): Promise<Adjustment[]> {
  const status = action === 'approve' ? 'approved' : 'rejected';
  const implied = action === 'approve' ? chosen.flatMap((adjustment) => settledBy(adjustment, history)) : [];
  const changed = unique([...chosen, ...implied]).filter((adjustment) => adjustment.status !== status);
  const [first] = changed;
  if (!first) return [];
  const what =
    chosen.length === 1
      ? `${first.id}: ${changeDescriber(history.everything())(first.change).summary}`
      : plural(changed.length, 'adjustment');
  const summary = `${action === 'approve' ? 'Approved' : 'Rejected'} ${what}${by === 'automatic' ? ' (automatically)' : ''}`;
  await history.append({ action, adjustments: changed.map(({ id }) => id) }, by, summary);
  return changed;
}

export async function revert(history: History, to: number): Promise<void> {
  if (to < 1 || to > history.version)
    throw new TispError('unknown-id', `There is no version ${to}. "tisp history" lists them.`);
  await history.append({ action: 'revert', to }, 'person', `Reverted to version ${to}`);
}
