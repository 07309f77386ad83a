/** What an import has done to the project's subjects. `page-identity.ts` knows only addresses and files. */

import { CUT_SHORT } from '../html/trim-cut.ts';
import type { Arrivals } from './page-identity.ts';
import type { PageLayouts } from './page-layouts.ts';
import type { StoredPage } from './stored-pages.ts';
import { hasTimeline } from './pages-in-results.ts';
import type { Watcher } from './progress.ts';
import { isCut } from './spoilt-captures.ts';
import { loadTimeline } from './timeline.ts';
import type { Skipped } from './captures.ts';
import type { Lineage } from './lineage.ts';

export interface Followed extends Arrivals {
  /** Failed downloads of pages that the project has a good capture of, which stays in the results. */
  spoilt: Skipped[];
  /** Pages that were cut short, and have no better capture. */
  cut: string[];
  /** The keys that were found for pages with no address, each as it follows "matched by". */
  matchedBy: string[];
}

const whySpoilt = (page: StoredPage): string =>
  isCut(page) ? 'its download was cut short' : 'it lacks the data, as an error page or a notice to sign in does';

/** Each subject of the snapshot counts once, wherever its file is. */
function countSubjects(
  lineages: readonly Lineage[],
  snapshot: number,
): Pick<Arrivals, 'added' | 'changed' | 'unchanged'> {
  const counts = { added: 0, changed: 0, unchanged: 0 };
  for (const { captures, shown, spoilt } of lineages) {
    const [before, own] = [captures.at(-2), captures.at(-1)];
    if (own?.capturedIn === snapshot)
      counts[!before ? 'added' : own === shown && own.hash !== before.hash ? 'changed' : 'unchanged']++;
    // One that could not be read is listed among the skipped files.
    else if (spoilt.some(({ capturedIn, failure }) => capturedIn === snapshot && failure !== null)) counts.changed++;
  }
  return counts;
}

export async function followArrivals(
  layouts: PageLayouts,
  snapshot: number,
  arrivals: Arrivals,
  watcher: Watcher,
): Promise<Followed> {
  if (!(await hasTimeline(layouts))) {
    const sql = 'SELECT path FROM captures JOIN readings USING (content) WHERE snapshot = ? AND remark = ? ORDER BY id';
    const cut = await layouts.db.all<{ path: string }>(sql, snapshot, CUT_SHORT);
    return { ...arrivals, spoilt: [], cut: cut.map(({ path }) => path), matchedBy: [] };
  }
  const { lineages, snapshots } = await loadTimeline(layouts, watcher);
  const isOwn = ({ capturedIn }: StoredPage): boolean => capturedIn === snapshot;
  const spoilt = lineages.flatMap((lineage) =>
    lineage.captures.some(isOwn) ? [] : lineage.spoilt.filter((page) => isOwn(page) && page.failure === null).slice(-1),
  );
  const unused = new Set(spoilt.map(({ path }) => path));
  return {
    ...arrivals,
    ...countSubjects(lineages, snapshot),
    replaced: arrivals.replaced.filter(({ later }) => !unused.has(later)),
    spoilt: spoilt.map((page) => ({ file: page.path, reason: whySpoilt(page) })),
    cut: lineages.flatMap(({ shown }) => (isOwn(shown) && isCut(shown) ? shown.path : [])),
    matchedBy: snapshots.find((one) => one.snapshot === snapshot)?.matchedBy ?? [],
  };
}
