/** What changed between two snapshots: subjects added and gone, and each value that differs. */

import { chunks, unique } from '../base/collections.ts';
import { compareRows, type Difference } from '../dataset/compare-rows.ts';
import type { PageRows } from '../dataset/page-rows.ts';
import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import { GAVE_ERROR } from '../model/remarks.ts';
import { plural } from '../messages/plural.ts';
import { labelsByColumn, ownName } from '../model/model.ts';
import { followMovedRows, type PageDifference } from './moved-rows.ts';
import { loadReadings, type PageLayouts } from './page-layouts.ts';
import { byName, type StoredPage } from './stored-pages.ts';
import { report, type Watcher } from './progress.ts';
import { isCut } from './spoilt-captures.ts';
import { loadTimeline, standingAt, type Snapshot, type Timeline } from './timeline.ts';

export interface SnapshotChange extends Difference {
  subject: string;
  page: string;
}

export interface Span {
  from?: number | undefined;
  to?: number | undefined;
  /** Whether the later snapshot is the whole site. Without it, a person's answer decides, or else its pages. */
  whole?: boolean | undefined;
}

export interface Compared {
  from: number;
  to: number;
  /** The keys that were found for the pages, each as it follows "matched by". */
  matchedBy: string[];
  changes: SnapshotChange[];
  warnings: string[];
}

const PAIRS_PER_QUERY = 32;

function resolveSpan(snapshots: readonly Snapshot[], span: Span): [from: Snapshot, to: Snapshot] {
  if (snapshots.length < 2)
    throw new TispError(
      'usage',
      'There is only one snapshot, and nothing to compare it with. Save the site again, and add it.',
    );
  const find = (number: number | undefined, otherwise: Snapshot | undefined): Snapshot => {
    const found = number === undefined ? otherwise : snapshots.find(({ snapshot }) => snapshot === number);
    const known = snapshots.map(({ snapshot }) => snapshot).join(', ');
    if (found) return found;
    throw new TispError(
      'unknown-id',
      `There is no ${number === undefined ? 'earlier snapshot' : `snapshot ${number}`}. There are: ${known}.`,
    );
  };
  const to = find(span.to, snapshots.at(-1));
  return [find(span.from, snapshots[snapshots.indexOf(to) - 1]), to];
}

/** An error page in a subject's place does not show that the subject has gone, nor a cut one that a value has. */
const isUnread = (page: StoredPage): boolean =>
  page.failure !== null || page.kind === null || page.remark === GAVE_ERROR || isCut(page);

function absenceWarning({ snapshot, spared, earlier }: Snapshot, windowed = false): string {
  const remedy = windowed ? 'tick the box above' : `say so with "tisp snapshot PROJECT ${snapshot} --whole"`;
  const lacks = `${spared.toLocaleString('en-US')} of the ${plural(earlier, 'earlier page')}`;
  return `Snapshot ${snapshot} lacks ${lacks}. It may be only a part of the site, so what it lacks is not counted as gone. If it is the whole site, ${remedy}. If pages came again and were not matched, choose a key column.`;
}

function renameWarning({ history }: PageLayouts): string[] {
  const pending = history.live.filter(({ status, change }) => status === 'pending' && change.kind === 'label-renamed');
  const labels = labelsByColumn(history.everything());
  const names = pending.flatMap(({ change }) =>
    change.kind === 'label-renamed'
      ? `"${ownName(labels.get(change.into))}" as "${ownName(labels.get(change.from))}"`
      : [],
  );
  return naming(
    unique(names),
    () => 'These labels seem to have been renamed, and are compared as one column until that is reviewed',
  );
}

type RowsOf = (page: StoredPage) => PageRows['rows'];

const isListing = ({ plans }: PageLayouts, { kind }: StoredPage): boolean =>
  [...(plans.get(kind ?? '')?.recordSets.values() ?? [])].some(({ main }) => main);

/** The records of a listing's page come with it, since they may have moved from or to another. */
function cameOrWent(
  layouts: PageLayouts,
  change: 'added' | 'gone',
  page: StoredPage,
  rowsOf: RowsOf,
): PageDifference[] {
  const plans = layouts.plans.get(page.kind ?? '')?.datasets ?? [];
  const shown = plans.find(({ hidden, reshaping }) => !hidden && !reshaping);
  if (!shown) return [];
  const none: PageRows['rows'] = new Map();
  const own = isListing(layouts, page) ? rowsOf(page) : none;
  const rows = change === 'added' ? compareRows(plans, none, own) : compareRows(plans, own, none);
  return [
    { change, dataset: shown.name, row: null, column: null, old: null, new: null, page },
    ...rows.map((one) => ({ ...one, page, unlisted: true })),
  ];
}

function comparePages({ plans }: PageLayouts, was: StoredPage, is: StoredPage, rowsOf: RowsOf): PageDifference[] {
  const datasets = plans.get(is.kind ?? '')?.datasets ?? [];
  const [differences, [main]] = [compareRows(datasets, rowsOf(was), rowsOf(is)), datasets];
  if (main && was.subject !== is.subject && !differences.some((one) => one.new?.replaceAll('\n', ' ') === is.subject)) {
    const place = { dataset: main.name, row: null, column: main.builtIns.subject.name };
    differences.unshift({ change: 'changed', ...place, old: was.subject, new: is.subject });
  }
  return differences.map((one) => ({ ...one, page: is }));
}

function asChange({ change, page, dataset, row, column, old, new: now }: PageDifference): SnapshotChange {
  return { change, subject: page.subject, page: page.name, dataset, row, column, old, new: now };
}

export async function findSnapshotChanges(
  layouts: PageLayouts,
  span: Span,
  watcher: Watcher & { windowed?: boolean },
): Promise<Compared & { timeline: Timeline }> {
  const assumed = { whole: span.whole, snapshot: span.to && Math.max(span.from ?? 0, span.to) };
  const timeline = await loadTimeline(layouts, watcher, assumed);
  const [from, to] = resolveSpan(timeline.snapshots, span);
  const isBetween = (snapshot: number): boolean =>
    snapshot > Math.min(from.snapshot, to.snapshot) && snapshot <= Math.max(from.snapshot, to.snapshot);
  const between = timeline.snapshots.filter(({ snapshot }) => isBetween(snapshot));
  const pairs = timeline.lineages
    .map((lineage) => [from, to].map(({ snapshot }) => standingAt(lineage, snapshot)))
    .filter(([was, is]) => was?.content !== is?.content)
    .sort(([a, b], [c, d]) => byName((b ?? a) as StoredPage, (d ?? c) as StoredPage));
  const differences: PageDifference[][] = [];
  const unread = timeline.lineages.flatMap(({ spoilt, captures, shown }) => {
    const failedIn = (snapshot: number): boolean =>
      spoilt.some(({ capturedIn }) => capturedIn === snapshot) &&
      captures.every(({ capturedIn }) => capturedIn !== snapshot);
    return failedIn(from.snapshot) || failedIn(to.snapshot) ? shown.name : [];
  });
  let done = 0;
  for (const some of chunks(pairs, PAIRS_PER_QUERY)) {
    report(watcher, { stage: 'exporting', done: (done += some.length), total: pairs.length });
    const compared = some.flatMap(([was, is]) =>
      [was, is].flatMap((page) => (page && ((was && is) || isListing(layouts, page)) ? page.content : [])),
    );
    const readingOf = await loadReadings(layouts.db, compared);
    const rowsOf: RowsOf = (page) => layouts.place(page, readingOf(page.content)).rows;
    for (const [was, is] of some) {
      if (was && is && (isUnread(was) || isUnread(is))) unread.push(is.name);
      else if (was && is && was.kind === is.kind) differences.push(comparePages(layouts, was, is, rowsOf));
      else {
        if (was) differences.push(cameOrWent(layouts, 'gone', was, rowsOf));
        if (is) differences.push(cameOrWent(layouts, 'added', is, rowsOf));
      }
    }
  }
  const changes = followMovedRows(layouts, differences.flat()).map(asChange);
  const warnings = [
    ...between.flatMap((one) => (one.spared > 0 && !one.answered ? absenceWarning(one, watcher.windowed) : [])),
    ...timeline.doubts,
    ...renameWarning(layouts),
    ...naming(
      unique(unread),
      (count) => `In one of the two, ${plural(count, 'page')} came cut short or gave no data, and so not compared`,
    ),
  ];
  const matchedBy = unique(between.flatMap((one) => one.matchedBy));
  return { from: from.snapshot, to: to.snapshot, matchedBy, changes, warnings, timeline };
}
