/** Where a project's pages came from. */

import { groupBy, uniqueBy } from '../base/collections.ts';
import { idFor } from '../model/choices.ts';
import type { Model } from '../model/model.ts';
import { hostOfUrl } from '../paths/web-address.ts';
import type { Database } from './database.ts';
import type { Skipped } from './captures.ts';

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

/** The files that were passed over when their sources were last read, but for those that a person has cleared. */
export async function skippedFiles({ db, model }: { db: Database; model: Pick<Model, 'choices'> }): Promise<Skipped[]> {
  const latest = [...groupBy(await knownSources(db), ({ snapshot }) => snapshot).keys()];
  const all = await db.all<Skipped>(
    'SELECT file, reason FROM skipped WHERE snapshot IN (SELECT value FROM json_each(?)) ORDER BY rowid',
    JSON.stringify(latest),
  );
  return all.filter(({ file }) => !model.choices[idFor.skipped(file)]?.removed);
}

/** A host with one page is an advert or a frame that a crawl has picked up, and has no siblings to learn from. */
const LEAST_PAGES = 2;

/** The ids of the pages of each host, the largest first. None unless there are several. */
export async function pagesByHost(db: Database): Promise<[string, number[]][]> {
  const pages = await db.all<{ id: number; url: string }>('SELECT id, url FROM pages WHERE url IS NOT NULL');
  const hosts = [...groupBy(pages, ({ url }) => hostOfUrl(url))]
    .filter(([, some]) => some.length >= LEAST_PAGES)
    .sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1));
  return hosts.length > 1 ? hosts.map(([host, some]) => [host, some.map(({ id }) => id)]) : [];
}

export interface HostCount {
  host: string;
  pages: number;
}

export async function hostCounts(db: Database): Promise<HostCount[]> {
  return (await pagesByHost(db)).map(([host, { length }]) => ({ host, pages: length }));
}
