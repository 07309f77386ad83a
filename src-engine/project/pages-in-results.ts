/** Which captures the results are made of: the latest of each subject, or those of every snapshot. */

import { addIfNew, groupBy, maxBy } from '../base/collections.ts';
import { idFor } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import type { PageLayouts } from './page-layouts.ts';
import { byName, latestPages, type StoredPage } from './stored-pages.ts';
import type { Watcher } from './progress.ts';
import { doubledWarning, spoiltWarning } from './subject-doubts.ts';
import { latestOf, loadTimeline, standingAt } from './timeline.ts';
import type { Lineage } from './lineage.ts';

/** `marks` are the ids of the choices that may have removed it. */
export type RemovedPage = StoredPage & { marks: string[] };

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

export type NameFinder = (id: number | undefined, name: string, at: string) => string;

/** Gives the name of today for the subject that had a page's id and name at some time. It may have moved to another file. */
export function nameFinder(pages: readonly StoredPage[]): NameFinder {
  const stays = pages.flatMap(({ id, name, places = [{ id, since: '' }] }) =>
    places.map((place) => ({ ...place, name })),
  );
  const byId = groupBy(stays, ({ id }): number | undefined => id);
  return (id, name, at) => {
    const before = (byId.get(id) ?? []).filter(({ since }) => since <= at);
    const displaced = / \(snapshot \d+\)$/.test(name) ? before.find((stay) => stay.name === name) : undefined;
    return (displaced ?? maxBy(before, ({ since }) => Date.parse(since) || 0))?.name ?? name;
  };
}

/** Where each page has come once, in one import, each is a subject and there is nothing to follow. */
export async function hasTimeline({ db, datasets }: PageLayouts): Promise<boolean> {
  const again = await db.get(
    'SELECT count(*) FROM captures HAVING min(snapshot) < max(snapshot) OR count(*) > (SELECT count(*) FROM pages)',
  );
  return Boolean(again) || datasets.some(({ id, set, choices }) => set === PAGE_SET && choices[id]?.key);
}

function shownOf(lineage: Lineage): StoredPage {
  const { shown, captures } = lineage;
  const moves = captures.filter(({ id }, at) => id !== captures[at - 1]?.id);
  const places = moves.map(({ id, importedAt }) => ({ id, since: importedAt }));
  return { ...shown, missing: !standingAt(lineage), places };
}

export async function pagesInResults(
  layouts: PageLayouts,
  everySnapshot: boolean,
  watcher: Watcher,
): Promise<{ pages: StoredPage[]; removed: RemovedPage[]; doubts: string[] }> {
  if (!everySnapshot && !(await hasTimeline(layouts))) {
    const all = groupBy(
      await latestPages(layouts),
      (page) => layouts.model.choices[idFor.page(page)]?.removed === true,
    );
    const pages = all.get(false) ?? [];
    return {
      pages,
      removed: (all.get(true) ?? []).map((page) => ({ ...page, marks: [idFor.page(page)] })),
      doubts: doubledWarning(pages),
    };
  }
  const { lineages, ...timeline } = await loadTimeline(layouts, watcher);
  const doubts = [...spoiltWarning(lineages), ...timeline.doubts];
  const removed = timeline.removed.map(({ shown, captures }) => ({ ...shown, marks: captures.map(idFor.page) }));
  if (everySnapshot) {
    const inOrder = lineages.toSorted((a, b) => byName(latestOf(a), latestOf(b)));
    const captures = inOrder.flatMap((lineage) => lineage.captures);
    return { pages: captures.map((page) => ({ ...page, shownIn: page.capturedIn })), removed, doubts };
  }
  const pages = withOwnNames(lineages.filter(({ absorbed }) => !absorbed).map(shownOf));
  return { pages, removed, doubts: [...doubts, ...doubledWarning(pages)] };
}
