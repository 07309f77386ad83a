/** After a batch: learns the text of a kind again where its pages have text that it has no column for. */

import { groupBy, maxBy, uniqueBy } from '../base/collections.ts';
import { plural } from '../messages/plural.ts';
import { keyOf, type Relearned } from '../model/changes.ts';
import type { Pattern } from '../model/model.ts';
import { shareModels } from '../pool/pool.ts';
import type { Offer } from '../extract/bind/learn-again.ts';
import type { Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { decide } from '../project/decisions.ts';
import type { History } from '../project/history.ts';
import type { PageRunner } from './page-runner.ts';
import type { BatchResult } from './read-batch.ts';
import { contentsOfKind, storedTexts, withRareColumns } from './stored-text.ts';

export interface Relearning extends Pick<BatchResult, 'strays'> {
  /** The ids of the patterns from before the batch. Others have just been learned from its pages. */
  known: ReadonlySet<string>;
  automatic: boolean;
}

/** A kind is learned from this many pages. Up to half show the stray text, and some are the latest before them. */
const [SAMPLE, STRAYING, LATEST] = [48, 24, 8];
/** Text with no label is a column if about this share of the pages have it. */
const LEAST_SHARE = 0.1;

/** The pages of the batch that have the commonest sort of stray text, if enough have it. */
function strayingPages(strays: BatchResult['strays'], kind: string): Set<number> {
  const own = [...strays].filter(([, page]) => page.kind === kind);
  const sighted = own.flatMap(([content, { marks }]) => marks.map((mark) => ({ content, mark })));
  const commonest = maxBy(groupBy(sighted, ({ mark }) => mark).values(), ({ length }) => length) ?? [];
  return new Set(commonest.length >= LEAST_SHARE * own.length ? commonest.map(({ content }) => content) : []);
}

async function offerFor(
  db: Database,
  history: History,
  runner: PageRunner,
  pattern: Pattern,
  straying: ReadonlySet<number>,
): Promise<Offer | undefined> {
  const model = history.widest();
  const kind = model.kinds.find(({ id }) => id === pattern.kind);
  const all = await contentsOfKind(db, pattern.kind);
  if (!kind || all.length <= pattern.evidence.tables) return undefined;
  const latest = all.toSorted((a, b) => b.id - a.id).filter(({ id }) => !straying.has(id));
  const chosen: Content[] = [
    ...all.filter(({ id }) => straying.has(id)).slice(0, STRAYING),
    ...latest.slice(0, LATEST),
    ...all,
  ];
  const first = uniqueBy(chosen, ({ id }) => id).slice(0, SAMPLE);
  const sample = await runner.survey(await withRareColumns(db, first, all, [pattern.id]));
  const storedOf = await storedTexts(
    db,
    sample.map(([content]) => content),
    [pattern.id],
  );
  const pages = sample.map(([{ id }, packed]) => ({ packed, stored: storedOf(id) }));
  return runner.run('relearn', { kind, pattern, pages, models: shareModels({ frozen: model, baseline: [] }) });
}

/** It brings something, and more than a proposal that waits or was rejected. */
function isNews({ change, gains }: Offer, history: History): boolean {
  const earlier = history.adjustments.flatMap(({ change: other, status }) =>
    other.kind === 'text-relearned' && other.pattern === change.pattern && status !== 'approved' ? other : [],
  );
  if (history.adjustments.some(({ key }) => key === keyOf(change))) return false;
  const offered = new Set(earlier.flatMap(({ labels }) => labels.map(({ column }) => column)));
  const fills = change.differences.filled > change.differences.changed && earlier.length === 0;
  return fills || gains.some((column) => !offered.has(column));
}

/** It only adds, and takes the place of no reading that an earlier version stored. */
function isSafe({ pattern, differences }: Relearned, history: History): boolean {
  return differences.changed === 0 && history.keptUpTo(pattern) === 0;
}

export async function relearnTexts(
  db: Database,
  history: History,
  runner: PageRunner,
  { strays, known, automatic }: Relearning,
): Promise<void> {
  const changes: Relearned[] = [];
  for (const pattern of history.widest().patterns) {
    if (pattern.text?.source !== 'template' || !known.has(pattern.id)) continue;
    const straying = strayingPages(strays, pattern.kind);
    const offer = straying.size > 0 ? await offerFor(db, history, runner, pattern, straying) : undefined;
    if (offer && isNews(offer, history)) changes.push(offer.change);
  }
  if (changes.length === 0) return;
  const before = history.adjustments.length;
  await history.append(
    { action: 'propose', changes, setAside: [], thresholds: history.frozen().thresholds },
    'automatic',
    `Text with no column proposed ${plural(changes.length, 'adjustment')}`,
  );
  const safe = history.adjustments.slice(before).filter((_, at) => isSafe(changes[at] as Relearned, history));
  if (automatic) await decide(history, 'approve', safe, 'automatic');
}
