/** Follows each subject through the snapshots of a site that is saved again and again. */

import { groupBy, maxBy, unique } from '../collections.ts';
import { naming } from '../naming.ts';
import { foldText } from '../page/fold-text.ts';
import { plural } from '../plural.ts';
import { allCaptures, type PageLayouts, type StoredPage } from './page-layouts.ts';
import type { Watcher } from './progress.ts';

export interface Snapshot {
  snapshot: number;
  at: string;
  pages: number;
  /** It is the site saved again, so what it lacks has gone. Otherwise it only adds pages, or changes some. */
  whole: boolean;
}

/** The captures of one subject, one for each snapshot that has it, the earliest first. */
export type Lineage = StoredPage[];

export interface Timeline {
  snapshots: Snapshot[];
  lineages: Lineage[];
  /** By capture: its value in the key column of its kind, where a person chose one. */
  keys: Map<StoredPage, string>;
  doubts: string[];
}

/** A snapshot with fewer of the earlier subjects than this is an addition. */
const WHOLE = 0.25;

const fileOf = ({ path }: StoredPage): string => path.slice(path.lastIndexOf('/') + 1);
export const latestOf = (lineage: Lineage): StoredPage => lineage.at(-1) as StoredPage;

async function keyValues(
  layouts: PageLayouts,
  captures: readonly StoredPage[],
  watcher: Watcher,
): Promise<Timeline['keys']> {
  const keys: Timeline['keys'] = new Map();
  for (const [
    kind,
    {
      datasets: [plan],
    },
  ] of layouts.plans) {
    const key = plan?.choices[plan.id]?.key;
    if (!plan || !key) continue;
    const column = plan.columns.find(({ id }) => id === key)?.label.column ?? '';
    const own = captures.filter((capture) => capture.kind === kind);
    for await (const batch of layouts.layOut(own, watcher, plan)) {
      for (const { page, rows } of batch) {
        const builtIn =
          key === plan.builtIns.subject.id ? page.subject : key === plan.builtIns.page.id ? fileOf(page) : '';
        const text = builtIn || rows.get(plan)?.[0]?.values.get(column)?.text;
        if (text) keys.set(page, text);
      }
    }
  }
  return keys;
}

/** Pairs the captures with the lineages, a sign at a time. A sign that two of either share pairs none of them. */
function link(
  captures: readonly StoredPage[],
  lineages: readonly Lineage[],
  keys: Timeline['keys'],
): Map<StoredPage, Lineage> {
  const links = new Map<StoredPage, Lineage>();
  const keyOf = (page: StoredPage): string | undefined => keys.get(page) && foldText(keys.get(page) ?? '');
  function pairBy(signOf: (page: StoredPage) => string | number | undefined): [StoredPage, Lineage][] {
    const taken = new Set(links.values());
    const earlier = groupBy(
      lineages.filter((one) => !taken.has(one)),
      (one) => signOf(latestOf(one)),
    );
    return [
      ...groupBy(
        captures.filter((one) => !links.has(one)),
        signOf,
      ),
    ].flatMap(([sign, [capture, rival]]) => {
      const [lineage, other] = earlier.get(sign) ?? [];
      if (sign === undefined || !capture || !lineage || rival || other) return [];
      const [own, theirs] = [keyOf(capture), keyOf(latestOf(lineage))];
      return own && theirs && own !== theirs ? [] : [[capture, lineage]];
    });
  }
  const keep = (pairs: [StoredPage, Lineage][]): void => pairs.forEach((pair) => links.set(...pair));
  keep(pairBy((page) => keyOf(page) && `${page.kind} ${keyOf(page)}`));
  keep(pairBy(({ url, id }) => (url === null ? undefined : id)));
  keep(pairBy(({ content, id }) => `${content} ${id}`));
  keep(pairBy(({ content }) => content));
  // Two different pages may have one title, so titles count only where the site has plainly been saved again.
  const untitled = ({ subject, url }: StoredPage): boolean => subject === '' || url !== null;
  const signs = [
    (page: StoredPage): string | undefined =>
      untitled(page) ? undefined : `${page.kind} ${page.subject} ${fileOf(page)}`,
    (page: StoredPage): string | undefined => (untitled(page) ? undefined : `${page.kind} ${page.subject}`),
    // Numbered files may be numbered anew each time, but a file with a name in words is named after its subject.
    ({ subject, url, kind, path }: StoredPage): string | undefined =>
      subject === '' && url === null && !/\d/.test(path) ? `${kind} ${path}` : undefined,
  ];
  const likely = new Set(
    [...signs, ({ id }: StoredPage): number => id].flatMap((sign) => pairBy(sign).map(([capture]) => capture)),
  );
  if (links.size + likely.size >= captures.length / 2) for (const sign of signs) keep(pairBy(sign));
  keep(pairBy(({ id }) => id));
  return links;
}

function duplicateKeys(captures: readonly StoredPage[], keys: Timeline['keys']): string[] {
  const keyed = captures.filter((capture) => keys.has(capture));
  const groups = groupBy(keyed, (page) => `${page.capturedIn} ${page.kind} ${foldText(keys.get(page) ?? '')}`);
  const shared = [...groups.values()].flatMap((same) =>
    same.length > 1
      ? `"${keys
          .get(same[0] as StoredPage)
          ?.slice(0, 60)
          .toWellFormed()}" (${same
          .slice(0, 3)
          .map(({ name }) => name)
          .join(', ')}${same.length > 3 ? ', …' : ''})`
      : [],
  );
  return naming(
    unique(shared),
    (count) => `The key does not tell pages apart for ${plural(count, 'value')}, so these are matched without it`,
  );
}

export async function loadTimeline(layouts: PageLayouts, watcher: Watcher): Promise<Timeline> {
  const { db } = layouts;
  const stored = await db.all<{ snapshot: number; at: string; rescan: number }>(
    'SELECT id AS snapshot, at, rescan FROM snapshots ORDER BY id',
  );
  // A crawl may hold a page several times. The latest that could be read stands for it.
  const captures = [...groupBy(await allCaptures(db), ({ id, capturedIn }) => `${id} ${capturedIn}`).values()].flatMap(
    (same) =>
      maxBy(same.toReversed(), ({ failure, capturedAt }) => (failure === null ? Date.parse(capturedAt) : -1)) ?? [],
  );
  const keys = await keyValues(layouts, captures, watcher);
  const bySnapshot = groupBy(captures, ({ capturedIn }) => capturedIn);
  const lineages: Lineage[] = [];
  let since = 0;
  const snapshots = stored.flatMap(({ snapshot, at, rescan }) => {
    const own = bySnapshot.get(snapshot) ?? [];
    if (own.length === 0) return [];
    const standing = lineages.filter((one) => latestOf(one).capturedIn >= since).length;
    const links = link(own, lineages, keys);
    const whole = !rescan && links.size >= WHOLE * standing;
    if (whole) since = snapshot;
    for (const capture of own) if (!links.get(capture)?.push(capture)) lineages.push([capture]);
    return { snapshot, at, pages: own.length, whole };
  });
  return { snapshots, lineages, keys, doubts: duplicateKeys(captures, keys) };
}

/** The latest whole snapshot up to one. A subject with no capture from then on has gone. */
export function lastWhole(snapshots: readonly Snapshot[], upTo = Infinity): number {
  return snapshots.findLast(({ snapshot, whole }) => whole && snapshot <= upTo)?.snapshot ?? 0;
}
