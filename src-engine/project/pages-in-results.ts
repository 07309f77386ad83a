/** Which captures the results are made of: the latest of each page, or those of every snapshot. */

import { addIfNew, getOrInsert, unique } from '../collections.ts';
import { plural } from '../plural.ts';
import { byName, latestPages, type PageLayouts, type StoredPage } from './page-layouts.ts';
import type { Watcher } from './progress.ts';
import { lastWhole, latestOf, loadTimeline, type Lineage } from './timeline.ts';

const readable = (lineage: Lineage): StoredPage =>
  lineage.findLast(({ failure }) => failure === null) ?? latestOf(lineage);

/** One file may have held several subjects in turn. */
function withOwnNames(pages: readonly StoredPage[]): StoredPage[] {
  const names = new Set<string>();
  return pages
    .toSorted((a, b) => b.capturedIn - a.capturedIn)
    .map((page) =>
      addIfNew(names, page.name) ? page : { ...page, name: `${page.name} (snapshot ${page.capturedIn})` },
    )
    .sort(byName);
}

export async function pagesInResults(
  layouts: PageLayouts,
  everySnapshot: boolean,
  watcher: Watcher,
): Promise<{ pages: StoredPage[]; doubts: string[] }> {
  const { db } = layouts;
  const keyed = new Set(
    [...layouts.plans].flatMap(
      ([
        kind,
        {
          datasets: [plan],
        },
      ]) => (plan?.choices[plan.id]?.key ? kind : []),
    ),
  );
  const several = await db.get('SELECT 1 FROM snapshots LIMIT 1 OFFSET 1');
  if (!several && keyed.size === 0 && !everySnapshot) return { pages: await latestPages(db), doubts: [] };

  const { snapshots, lineages, doubts } = await loadTimeline(layouts, watcher);
  if (everySnapshot) {
    const inOrder = lineages.toSorted((a, b) => byName(latestOf(a), latestOf(b)));
    return { pages: inOrder.flat().map((page) => ({ ...page, shownIn: page.capturedIn })), doubts };
  }
  const since = lastWhole(snapshots);
  const lastSeen = new Map<number, { snapshot: number }>();
  for (const { id, capturedIn } of lineages.flat()) {
    const seen = getOrInsert(lastSeen, id, () => ({ snapshot: 0 }));
    seen.snapshot = Math.max(seen.snapshot, capturedIn);
  }
  const byKey = lineages.filter((lineage) => keyed.has(readable(lineage).kind ?? ''));
  const followed = new Set(byKey.flat().map(({ id }) => id));
  const pages = [
    ...(await latestPages(db)).flatMap((page) =>
      followed.has(page.id) && (page.kind === null || keyed.has(page.kind))
        ? []
        : { ...page, missing: (lastSeen.get(page.id)?.snapshot ?? 0) < since },
    ),
    ...byKey.map((lineage) => ({ ...readable(lineage), missing: latestOf(lineage).capturedIn < since })),
  ];
  const shown = new Set(pages.flatMap(({ id, missing }) => (missing ? id : [])));
  const twice = lineages.filter((lineage) => {
    const ids = unique(lineage.map(({ id }) => id));
    return ids.length > 1 && !keyed.has(readable(lineage).kind ?? '') && shown.has(ids[0] ?? 0);
  });
  const again = `${plural(twice.length, 'page')} came again in another folder or under another name, and the earlier rows are there too. Choose a key column, such as Subject, to keep only the latest.`;
  return { pages: withOwnNames(pages), doubts: [...doubts, ...(twice.length > 0 ? [again] : [])] };
}
