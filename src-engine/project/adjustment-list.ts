/** Adjustments as the user sees them, with the number of pages that show each. */

import type { Change } from '../tisp/changes.ts';
import { changeDescriber } from '../tisp/describe-change.ts';
import type { Database } from './database.ts';
import type { Author, History, Status } from './history.ts';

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

export interface Presence {
  pages: number;
  example: string | null;
}

/** How many pages show each of the elements, in any of their captures. */
export async function presenceOf(db: Database, elements: readonly string[]): Promise<(element: string) => Presence> {
  const rows = await db.all<Presence & { element: string }>(
    `SELECT element, count(DISTINCT page) AS pages, min(name) AS example
     FROM sightings JOIN captures USING (content) JOIN pages ON pages.id = page
     WHERE element IN (SELECT value FROM json_each(?)) GROUP BY element`,
    JSON.stringify(elements),
  );
  const found = new Map(rows.map(({ element, ...presence }) => [element, presence]));
  return (element) => found.get(element) ?? { pages: 0, example: null };
}

export async function listAdjustments(db: Database, history: History): Promise<AdjustmentView[]> {
  if (history.adjustments.length === 0) return [];
  const presence = await presenceOf(
    db,
    history.adjustments.map(({ key }) => key),
  );
  const describe = changeDescriber(history.everything());
  return history.adjustments.map(({ id, key, change, status, proposedAt, decision }) => {
    const { label, summary } = describe(change);
    const { pages, example } = presence(key);
    const decided = {
      decidedAt: decision?.at ?? null,
      decidedBy: decision?.by ?? null,
      version: decision?.version ?? null,
    };
    return { id, kind: change.kind, status, label, pages, summary, example, proposedAt, ...decided };
  });
}
