/** Follows each subject through the snapshots of a site that is saved again and again. Data, exports and Changes all go by it. */

import { groupBy, tally } from '../base/collections.ts';
import { idFor } from '../model/choices.ts';
import { findGone, type Absence } from './gone-pages.ts';
import type { PageLayouts } from './page-layouts.ts';
import { allCaptures, type StoredCapture, type StoredPage } from './stored-pages.ts';
import { ValueReader } from './page-values.ts';
import { Pairing } from './pair-captures.ts';
import type { Watcher } from './progress.ts';
import { isSpoilt } from './spoilt-captures.ts';
import { doubtsAboutSubjects } from './subject-doubts.ts';
import type { Lineage } from './lineage.ts';

export interface Snapshot extends Omit<Absence, 'gone'> {
  snapshot: number;
  at: string;
  pages: number;
  /** The keys that were found for its pages, each as it follows "matched by". */
  matchedBy: string[];
}

export interface Timeline {
  snapshots: Snapshot[];
  /** Without those that a person has removed. */
  lineages: Lineage[];
  removed: Lineage[];
  doubts: string[];
}

/** Says for one run whether a snapshot, by default the latest, is the whole site. */
export interface Assumption {
  snapshot?: number | undefined;
  whole?: boolean | undefined;
}

export const latestOf = ({ captures }: Lineage): StoredCapture => captures.at(-1) as StoredCapture;

/** The subject as it stood after a snapshot, if it was there. */
export function standingAt({ captures, spoilt, goneIn }: Lineage, snapshot = Infinity): StoredCapture | undefined {
  const lastOf = (some: readonly StoredCapture[]): StoredCapture | undefined =>
    some.findLast(({ capturedIn }) => capturedIn <= snapshot);
  const seenIn = Math.max(...[captures, spoilt].map((some) => lastOf(some)?.capturedIn ?? 0));
  return goneIn.some((gone) => seenIn < gone && gone <= snapshot) ? undefined : lastOf(captures);
}

/** For one that was imported later. Between captures of one page, `page-identity.ts` has had the first word. */
function isNewer(capture: StoredCapture, than: StoredCapture): boolean {
  if (capture.id === than.id && (capture.latest || than.latest)) return capture.latest > 0;
  return !capture.dated || !than.dated || capture.capturedAt >= than.capturedAt;
}

/** Adds a capture to its lineage. A good one takes the place of a spoilt one, even if it is older. */
async function follow(lineage: Lineage, capture: StoredCapture, values: ValueReader): Promise<void> {
  const { shown, captures } = lineage;
  const newer = isNewer(capture, shown);
  if (await isSpoilt(capture, shown, values)) return void (newer && lineage.spoilt.push(capture));
  const takesOver = newer || (await isSpoilt(shown, capture, values));
  if (takesOver && !newer) lineage.spoilt.push(shown);
  if (takesOver) lineage.shown = capture;
  if (latestOf(lineage).capturedIn !== capture.capturedIn) captures.push(capture);
  else if (takesOver) captures[captures.length - 1] = capture;
}

const lineageOf = (first: StoredCapture): Lineage => ({ captures: [first], shown: first, spoilt: [], goneIn: [] });

/** A crawl may hold a page several times. The latest good capture stands for it. */
async function withinSnapshot(captures: readonly StoredCapture[], values: ValueReader): Promise<Lineage[]> {
  const lineages: Lineage[] = [];
  for (const [first, ...others] of groupBy(captures, ({ id }) => id).values()) {
    const lineage = lineageOf(first as StoredCapture);
    for (const capture of others) await follow(lineage, capture, values);
    lineages.push(lineage);
  }
  return lineages;
}

/** A name has its folder in front only to tell it from that of another subject, and not from its own earlier copy. */
function shortenNames(lineages: readonly Lineage[]): void {
  const paths = tally(lineages.flatMap(({ shown, absorbed }) => (absorbed ? [] : shown.path)));
  for (const { shown, captures } of lineages.filter(({ absorbed }) => !absorbed))
    for (const capture of paths.get(shown.path) === 1 ? captures : [])
      if (capture.path === shown.path) capture.name = capture.path;
}

export async function loadTimeline(
  layouts: PageLayouts,
  watcher: Watcher,
  assumed: Assumption = {},
): Promise<Timeline> {
  const { db, model } = layouts;
  const [values, captures] = [new ValueReader(layouts, watcher), await allCaptures(layouts)];
  await values.load(captures.filter(({ kind }) => values.chosenKey(kind) !== undefined));
  const bySnapshot = groupBy(captures, ({ capturedIn }) => capturedIn);
  const stored = await db.all<{ snapshot: number; at: string; rescan: number }>(
    'SELECT id AS snapshot, at, rescan FROM snapshots WHERE id IN (SELECT snapshot FROM captures) ORDER BY id',
  );
  const [snapshots, lineages, pairings]: [Snapshot[], Lineage[], Pairing[]] = [[], [], []];
  for (const { snapshot, at, rescan } of stored) {
    const arriving = await withinSnapshot(bySnapshot.get(snapshot) ?? [], values);
    const byShown = new Map<StoredPage | undefined, Lineage>(lineages.map((lineage) => [lineage.shown, lineage]));
    const pairing = await Pairing.of(
      lineages.flatMap(({ shown, absorbed }) => (absorbed ? [] : shown)),
      arriving.map(({ shown }) => shown),
      values,
    );
    for (const lineage of pairing.absorbed.flatMap((page) => byShown.get(page) ?? [])) {
      lineage.absorbed = true;
      lineage.goneIn.push(snapshot);
    }
    const standing = lineages.filter((lineage) => lineage.shown.kind !== null && standingAt(lineage));
    const [again, fresh] = [new Set<Lineage>(), [] as StoredPage[]];
    for (const own of arriving) {
      const lineage = byShown.get(pairing.earlier.get(own.shown));
      if (lineage) {
        again.add(lineage);
        await follow(lineage, own.shown, values);
        for (const capture of own.spoilt) lineage.spoilt.push(capture);
      } else {
        lineages.push(own);
        fresh.push(own.shown);
      }
    }
    const isAssumed = snapshot === (assumed.snapshot ?? stored.at(-1)?.snapshot);
    const answer = (isAssumed ? assumed.whole : undefined) ?? model.choices[idFor.snapshot(snapshot)]?.whole;
    const { gone, ...absence } = await findGone(db, { snapshot, partial: rescan > 0, answer, standing, again, fresh });
    for (const lineage of gone) lineage.goneIn.push(snapshot);
    pairings.push(pairing);
    snapshots.push({ snapshot, at, pages: arriving.length, matchedBy: [...pairing.matchedBy], ...absence });
  }
  shortenNames(lineages);
  const isRemoved = ({ captures: good, spoilt }: Lineage): boolean =>
    [...good, ...spoilt].some((capture) => model.choices[idFor.page(capture)]?.removed);
  const [kept = [], removed = []] = [false, true].map((wanted) =>
    lineages.filter((lineage) => isRemoved(lineage) === wanted),
  );
  return { snapshots, lineages: kept, removed, doubts: doubtsAboutSubjects(kept, pairings, values) };
}
