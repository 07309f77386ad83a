/** Where a project's pages came from. */

import { groupBy, uniqueBy } from '../collections.ts';
import type { Database } from './database.ts';
import type { Skipped } from './store-pages.ts';

export interface KnownSource {
  path: string;
  /** The one that it was last read in, if any was named. */
  encoding: string | null;
  /** The latest snapshot that read it. */
  snapshot: number;
  at: string;
}

/** Each source once, those read last at the end. */
export async function knownSources(db: Database): Promise<KnownSource[]> {
  const all = await db.all<KnownSource>(
    'SELECT value AS path, encoding, snapshots.id AS snapshot, at FROM snapshots, json_each(sources) ORDER BY 3 DESC, key DESC',
  );
  return uniqueBy(all, ({ path }) => path).reverse();
}

/** The files that were passed over when their sources were last read. */
export async function skippedFiles(db: Database): Promise<Skipped[]> {
  const latest = [...groupBy(await knownSources(db), ({ snapshot }) => snapshot).keys()];
  return db.all<Skipped>(
    'SELECT file, reason FROM skipped WHERE snapshot IN (SELECT value FROM json_each(?)) ORDER BY rowid',
    JSON.stringify(latest),
  );
}
