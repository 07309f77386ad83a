/** What changed between two snapshots: subjects added and gone, and each value that differs. */

import { chunks } from '../collections.ts';
import { compareRows, type Difference } from '../dataset/compare-rows.ts';
import { TispError } from '../errors.ts';
import { naming } from '../naming.ts';
import { GAVE_ERROR } from '../page/text-marks.ts';
import { plural } from '../plural.ts';
import { byName, loadReadings, type PageLayouts, type StoredPage } from './page-layouts.ts';
import { report, type Watcher } from './progress.ts';
import { lastWhole, type Lineage, type Snapshot, type Timeline } from './timeline.ts';

export interface SnapshotChange extends Difference {
  subject: string;
  page: string;
}

export interface Span {
  from?: number | undefined;
  to?: number | undefined;
  /** Whether the later snapshot is the whole site. Without it, its pages decide. */
  whole?: boolean | undefined;
}

export interface Compared {
  from: number;
  to: number;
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

/** A subject as it stood at a snapshot. An addition leaves the pages of earlier ones standing. */
function standingAt(lineage: Lineage, snapshot: number, since: number): StoredPage | undefined {
  const capture = lineage.findLast(({ capturedIn }) => capturedIn <= snapshot);
  return capture && capture.capturedIn >= since ? capture : undefined;
}

/** An error page in a subject's place does not show that the subject has gone. */
const isUnread = ({ failure, kind, remark }: StoredPage): boolean =>
  failure !== null || kind === null || remark === GAVE_ERROR;

function cameOrWent(layouts: PageLayouts, change: 'added' | 'gone', page: StoredPage | undefined): SnapshotChange[] {
  const plans = layouts.plans.get(page?.kind ?? '')?.datasets.filter(({ hidden, reshaping }) => !hidden && !reshaping);
  if (!page || !plans?.[0]) return [];
  return [
    {
      change,
      subject: page.subject,
      page: page.name,
      dataset: plans[0].name,
      row: null,
      column: null,
      old: null,
      new: null,
    },
  ];
}

export async function findSnapshotChanges(
  layouts: PageLayouts,
  { snapshots: found, lineages, doubts }: Timeline,
  span: Span,
  watcher: Watcher,
): Promise<Compared> {
  const [from, to] = resolveSpan(found, span);
  const later = from.snapshot > to.snapshot ? from : to;
  const snapshots = found.map((one) => (one === later ? { ...one, whole: span.whole ?? one.whole } : one));
  const pairs = lineages
    .map((lineage) => [from, to].map(({ snapshot }) => standingAt(lineage, snapshot, lastWhole(snapshots, snapshot))))
    .filter(([was, is]) => was?.content !== is?.content)
    .sort(([a, b], [c, d]) => byName((b ?? a) as StoredPage, (d ?? c) as StoredPage));
  const [changes, unread]: [SnapshotChange[], string[]] = [[], []];
  let done = 0;
  for (const some of chunks(pairs, PAIRS_PER_QUERY)) {
    report(watcher, { stage: 'exporting', done: (done += some.length), total: pairs.length });
    const readingOf = await loadReadings(
      layouts.db,
      some.flatMap(([was, is]) => (was && is ? [was.content, is.content] : [])),
    );
    for (const [was, is] of some) {
      if (was && is && (isUnread(was) || isUnread(is))) unread.push(is.name);
      else if (!was || !is || was.kind !== is.kind)
        changes.push(...cameOrWent(layouts, 'gone', was), ...cameOrWent(layouts, 'added', is));
      else {
        const plans = layouts.plans.get(is.kind ?? '')?.datasets ?? [];
        const [before, after] = [was, is].map((page) => layouts.place(page, readingOf(page.content)).rows);
        const differences = before && after ? compareRows(plans, before, after) : [];
        const [main] = plans;
        if (
          main &&
          was.subject !== is.subject &&
          !differences.some((one) => one.new?.replaceAll('\n', ' ') === is.subject)
        )
          differences.unshift({
            change: 'changed',
            dataset: main.name,
            row: null,
            column: main.builtIns.subject.name,
            old: was.subject,
            new: is.subject,
          });
        for (const { change, ...rest } of differences)
          changes.push({ change, subject: is.subject, page: is.name, ...rest });
      }
    }
  }
  const addition = `Snapshot ${later.snapshot} is a rescan, or few of its pages match earlier ones, so the pages that it lacks are not counted as gone. If it is the site saved again, choose a key column to match its pages by.`;
  const warnings = [
    ...((span.whole ?? later.whole) || span.whole === false ? [] : [addition]),
    ...doubts,
    ...naming(
      unread,
      (count) => `In one of the two, ${plural(count, 'page')} could not be read or gave no data, and so not compared`,
    ),
  ];
  return { from: from.snapshot, to: to.snapshot, changes, warnings };
}
