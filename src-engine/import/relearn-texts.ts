/** After a batch: learns the text of a kind again where its pages have text that it has no column for. */

import { chunks, groupBy, uniqueBy } from '../base/collections.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';
import { lacking } from '../extract/bind/differences.ts';
import { plural } from '../messages/plural.ts';
import { keyOf, type Relearned } from '../model/changes.ts';
import type { Pattern } from '../model/model.ts';
import { shareModels } from '../pool/pool.ts';
import type { Offer } from '../extract/bind/learn-again.ts';
import type { Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { decide } from '../project/decisions.ts';
import { markOf, type Adjustment, type History } from '../project/history.ts';
import { readingsOf, type WholeReading } from '../project/shelf.ts';
import { followCorrections, type Tools } from './corrections.ts';
import { PageRunner } from './page-runner.ts';
import type { BatchResult } from './read-batch.ts';
import { contentsOfKind, storedTexts, withRareColumns } from './stored-text.ts';

export interface Relearning extends Pick<BatchResult, 'strays'> {
  /** The ids of the patterns from before the batch. Others have just been learned from its pages. */
  known: ReadonlySet<string>;
  automatic: boolean;
}

/** A kind is learned from this many pages. Up to half show the stray text, and some are others of their batch. */
const [SAMPLE, STRAYING, LATEST] = [48, 24, 8];
/** Text with no label is a column if a tenth of the sample has it, and so this many pages join it for each sort. */
const PAGES_PER_SORT = 6;
/** In a small batch, it is enough that this share of the pages have a sort. */
const LEAST_SHARE = 0.1;
const PAGES_PER_QUERY = 100;

/** Pages of the batch that show its sorts of stray text, the commonest sorts first. */
function strayingPages(strays: BatchResult['strays'], all: readonly Content[]): Set<number> {
  const own = all.filter(({ id }) => strays.has(id));
  const sighted = own.flatMap(({ id }) => strays.get(id)?.map((mark) => ({ content: id, mark })) ?? []);
  const sorts = [...groupBy(sighted, ({ mark }) => mark).values()].sort((a, b) => b.length - a.length);
  const chosen = new Set<number>();
  for (const sort of sorts.filter(({ length }) => length >= Math.min(PAGES_PER_SORT, LEAST_SHARE * own.length))) {
    const others = sort.filter(({ content }) => !chosen.has(content));
    const wanted = Math.max(0, PAGES_PER_SORT - (sort.length - others.length));
    for (const { content } of others.slice(0, Math.min(wanted, STRAYING - chosen.size))) chosen.add(content);
  }
  return chosen;
}

async function offerFor(
  db: Database,
  history: History,
  runner: PageRunner,
  pattern: Pattern,
  strays: BatchResult['strays'],
): Promise<Offer | undefined> {
  const model = history.widest();
  const kind = model.kinds.find(({ id }) => id === pattern.kind);
  const all = await contentsOfKind(db, pattern.kind);
  const straying = strayingPages(strays, all);
  if (!kind || straying.size === 0 || all.length <= pattern.evidence.tables) return undefined;
  const latest = all.filter(({ id }) => strays.has(id) && !straying.has(id));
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
  const pages = sample.map(([{ id }, packed]) => ({ source: packed, stored: storedOf(id) }));
  return runner.run('relearn', { kind, pattern, pages, models: shareModels({ frozen: model, baseline: [] }) });
}

/** It brings something, and more than a proposal that waits or was rejected. */
function isNews({ change, gains }: Offer, history: History): boolean {
  const earlier = history.live.flatMap(({ change: other, status }) =>
    other.kind === 'text-relearned' && other.pattern === change.pattern && status !== 'approved' ? other : [],
  );
  if (history.live.some(({ key }) => key === keyOf(change))) return false;
  const offered = new Set(earlier.flatMap(({ labels }) => labels.map(({ column }) => column)));
  const fills = change.differences.filled > change.differences.changed && earlier.length === 0;
  return fills || gains.some((column) => !offered.has(column));
}

/** On its sample it only adds, and it takes the place of no reading that an earlier version stored. */
function seemsSafe({ change }: Adjustment, history: History): boolean {
  if (change.kind !== 'text-relearned' || history.keptUpTo(change.pattern) > 0) return false;
  return change.differences.changed === 0 && change.differences.emptied.length === 0;
}

/** Whether any page has lost a value that was shown, now that it has been read by the approved rules. */
async function hasTakenAway(db: Database, history: History, adjustment: Adjustment): Promise<boolean> {
  const { pageKind } = adjustment.change as Relearned;
  const hidden = planDatasets(history.current()).get(pageKind)?.hiddenColumns;
  const shown = ({ records }: WholeReading): string[] =>
    [...records.values()]
      .flat()
      .flatMap(({ values }) => values.flatMap(({ column, text }) => (hidden?.has(column) ? [] : `${column} ${text}`)));
  const ids = (await contentsOfKind(db, pageKind)).map(({ id }) => id);
  for (const some of chunks(ids, PAGES_PER_QUERY)) {
    for (const [now, ...shelved] of groupBy(await readingsOf(db, some), ({ content }) => content).values()) {
      const before = shelved.findLast(({ corrections }) => !corrections.includes(markOf(adjustment)));
      if (now && before && lacking(shown(before), shown(now)).length > 0) return true;
    }
  }
  return false;
}

/** More pages must only add. Rules that turn out to do otherwise are left for a person to decide. */
async function approveIfSafe(db: Database, history: History, adjustment: Adjustment, tools: Tools): Promise<void> {
  if (!seemsSafe(adjustment, history)) return;
  const { version } = history;
  await decide(history, 'approve', [adjustment], 'automatic');
  await followCorrections(db, history, tools, true);
  if (!(await hasTakenAway(db, history, adjustment))) return;
  const summary = `Took back no. ${adjustment.id}, which would change values (automatically)`;
  await history.append({ action: 'revert', to: version }, 'automatic', summary);
  await followCorrections(db, history, tools, true);
}

export async function relearnTexts(
  db: Database,
  history: History,
  { strays, known, automatic }: Relearning,
  tools: Tools,
): Promise<void> {
  if (![...strays.values()].some(({ length }) => length > 0)) return;
  const runner = new PageRunner(db, history, tools.pool, tools);
  const changes: Relearned[] = [];
  for (const pattern of history.widest().patterns) {
    if (pattern.text?.source !== 'template' || !known.has(pattern.id)) continue;
    const offer = await offerFor(db, history, runner, pattern, strays);
    if (offer && isNews(offer, history)) changes.push(offer.change);
  }
  if (changes.length === 0) return;
  const before = history.adjustments.length;
  await history.append(
    { action: 'propose', changes, setAside: [], thresholds: history.frozen().thresholds },
    'automatic',
    `Text with no column proposed ${plural(changes.length, 'adjustment')}`,
  );
  for (const adjustment of automatic ? history.adjustments.slice(before) : [])
    await approveIfSafe(db, history, adjustment, tools);
}
