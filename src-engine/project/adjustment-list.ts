/** Adjustments as the user sees them, with the number of pages that show each. */

import { evidenceOf, type Change } from '../model/changes.ts';
import { removedPages } from '../model/choices.ts';
import { changeDescriber } from '../model/describe-change.ts';
import type { Database } from './database.ts';
import { presenceOf } from './evidence.ts';
import type { Adjustment, Author, History, Status } from './history.ts';

export interface AdjustmentView {
  id: number;
  kind: Change['kind'];
  status: Status;
  label: string;
  pages: number;
  summary: string;
  /** The name of a page that shows it. */
  example: string | null;
  proposedAt: string;
  decidedAt: string | null;
  decidedBy: Author | null;
  version: number | null;
}

/** Patterns from fewer pages than this are a guess. */
export const LEAST_SIBLINGS = 3;

/** While a guess waits to be learned again, what else later pages propose is only a sign that it was wrong. */
const startsAnew = (history: History): boolean =>
  !hasCorrectedTables(history) &&
  history.live.findLast(({ change }) => change.kind === 'learned-again' && change.formerPages < LEAST_SIBLINGS)
    ?.status === 'pending';

/** A correction, or taking one back, can leave a proposal that no page shows. There is then nothing to decide. */
function isMoot({ id, status, change }: Adjustment, pages: number, history: History, anew: boolean): boolean {
  // New rules of text give way to those that were learned later, from more pages.
  const outdone = change.kind === 'text-relearned' && history.relearnings(change.pattern).some((mark) => -mark > id);
  // So does learning again, which would also undo a correction of a table.
  const isLater = (other: Adjustment): boolean => other.change.kind === 'learned-again' && other.id > id;
  const overtaken =
    change.kind === 'learned-again' && (history.adjustments.some(isLater) || hasCorrectedTables(history));
  return status === 'pending' && (pages === 0 || outdone || overtaken || (change.kind !== 'learned-again' && anew));
}

export const hasCorrectedTables = (history: History): boolean =>
  history.inForce().some(({ entry }) => entry.action === 'correct' && entry.correction.was !== undefined);

const presenceFor = (db: Database, history: History, some: readonly Adjustment[]): ReturnType<typeof presenceOf> =>
  presenceOf(
    db,
    some.map(({ change }) => evidenceOf(change)),
    removedPages(history.choices()),
  );

export async function pendingAdjustments(db: Database, history: History): Promise<Adjustment[]> {
  const pending = history.live.filter(({ status }) => status === 'pending');
  const presence = await presenceFor(db, history, pending);
  const anew = startsAnew(history);
  return pending.filter((one) => !isMoot(one, presence(evidenceOf(one.change)).pages, history, anew));
}

export async function listAdjustments(db: Database, history: History): Promise<AdjustmentView[]> {
  if (history.adjustments.length === 0) return [];
  const presence = await presenceFor(db, history, history.live);
  const [describe, anew] = [changeDescriber(history.everything()), startsAnew(history)];
  return history.live.flatMap((adjustment) => {
    const { id, change, status, proposedAt, decision } = adjustment;
    const { pages, example } = presence(evidenceOf(change));
    if (isMoot(adjustment, pages, history, anew)) return [];
    const { label, summary } = describe(change);
    const decided = {
      decidedAt: decision?.at ?? null,
      decidedBy: decision?.by ?? null,
      version: decision?.version ?? null,
    };
    return { id, kind: change.kind, status, label, pages, summary, example, proposedAt, ...decided };
  });
}
