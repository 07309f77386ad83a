/** Gives the patterns of text that an earlier version stored rules which read pages, before any page is read. */

import { chunks, getOrInsert, uniqueBy } from '../base/collections.ts';
import { currentOutline } from '../extract/kinds/outline.ts';
import { plural } from '../messages/plural.ts';
import type { Change } from '../model/changes.ts';
import type { Model, PageKind, Pattern } from '../model/model.ts';
import { isUnbound } from '../model/stored-places.ts';
import { shareModels } from '../pool/pool.ts';
import type { SharedModels } from '../pool/task-inputs.ts';
import { storedHtml, type Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import type { BindEntry, History } from '../project/history.ts';
import type { PageRunner } from './page-runner.ts';
import { contentsOfKind, storedTexts, withRareColumns } from './stored-text.ts';

/** A kind is bound on this many pages, as it is first learned. */
const SAMPLE = 48;
/** This many pages of other kinds show what the kinds of a site share. */
const NEIGHBOURS = 12;
const PLACED_TOGETHER = 96;

interface Bound {
  entry: BindEntry;
  offers: Change[];
}

/** With the picks that are not in force, since a revert may bring them back. */
function unboundPatterns(history: History, model: Model): Pattern[] {
  const picks = [...history.corrections.values()].map(({ pattern }) => history.bound(pattern));
  return uniqueBy([...model.patterns, ...picks], ({ id }) => id).filter(isUnbound);
}

/** Sorts pages that have not been read into some kinds, until each has its sample. */
async function placeFresh(
  db: Database,
  runner: PageRunner,
  fresh: readonly Content[],
  kinds: readonly PageKind[],
  models: SharedModels,
): Promise<Map<string | null, Content[]>> {
  const placed = new Map<string | null, Content[]>();
  for (const some of chunks(fresh, PLACED_TOGETHER)) {
    if (kinds.every(({ id }) => (placed.get(id)?.length ?? 0) >= SAMPLE)) break;
    const htmlOf = await storedHtml(
      db,
      some.map(({ id }) => id),
    );
    // A page that ends its thread is reported when it is read.
    const found = await Promise.all(
      some.map(({ id }) => runner.run('placePage', { html: htmlOf(id), models }).catch(() => null)),
    );
    some.forEach((content, at) => getOrInsert(placed, found[at] ?? null, () => []).push(content));
  }
  return placed;
}

/** `fresh` are the pages to go by where the project has read none, as when it starts from a patterns file. */
export async function findBindings(
  db: Database,
  history: History,
  runner: PageRunner,
  fresh: readonly Content[] = [],
): Promise<Bound | undefined> {
  const model = history.widest();
  const unbound = unboundPatterns(history, model);
  const kinds = model.kinds.filter(
    (kind) => (kind.outline && !currentOutline(kind)) || unbound.some((pattern) => pattern.kind === kind.id),
  );
  if (kinds.length === 0) return undefined;
  const models = shareModels({ frozen: model, baseline: [] });
  const upTo = (await db.get<{ id: number | null }>('SELECT max(content) AS id FROM readings'))?.id ?? 0;
  const pagesOf = upTo === 0 ? await placeFresh(db, runner, fresh, kinds, models) : new Map<string, Content[]>();
  for (const { id } of upTo === 0 ? [] : kinds) pagesOf.set(id, await contentsOfKind(db, id));

  const bound: Bound = { entry: { action: 'bind', upTo, kinds: [], patterns: [] }, offers: [] };
  for (const kind of kinds) {
    const [all, patterns] = [pagesOf.get(kind.id) ?? [], unbound.filter((pattern) => pattern.kind === kind.id)];
    const [first, ids] = [all.slice(0, SAMPLE), patterns.map(({ id }) => id)];
    const sample = await runner.survey(upTo === 0 ? first : await withRareColumns(db, first, all, ids));
    if (sample.length === 0) continue;
    const contents = sample.map(([content]) => content);
    const storedOf = upTo === 0 ? undefined : await storedTexts(db, contents, ids);
    // The stored places of a file, and of a pick whose values are gone, are found in the whole page.
    const byPlace = patterns.some(({ id }) => !contents.some((content) => storedOf?.(content.id).records[id]));
    const htmlOf = byPlace
      ? await storedHtml(
          db,
          contents.map(({ id }) => id),
        )
      : undefined;
    const others = [...pagesOf].flatMap(([id, some]) => (id === kind.id || id === null ? [] : some));
    const neighbours = await runner.survey(others.sort((a, b) => (a.hash < b.hash ? -1 : 1)).slice(0, NEIGHBOURS));
    const result = await runner.run('bindKind', {
      kind,
      models,
      patterns,
      pages: sample.map(([{ id }, packed]) => ({ source: htmlOf?.(id) ?? packed, stored: storedOf?.(id) })),
      neighbours: neighbours.map(([, packed]) => packed),
    });
    bound.entry.kinds.push([kind.id, result.marks]);
    bound.entry.patterns.push(...result.patterns);
    for (const { change } of result.offers) {
      const { labels, differences } = change;
      if (differences.changed + differences.filled > 0 || labels.some(({ aside }) => !aside)) bound.offers.push(change);
    }
  }
  return bound.entry.kinds.length > 0 ? bound : undefined;
}

/** What the new rules would read differently is proposed, and always waits for a person. */
export async function bindTexts(
  db: Database,
  history: History,
  runner: PageRunner,
  fresh: readonly Content[] = [],
): Promise<void> {
  const bound = await findBindings(db, history, runner, fresh);
  if (!bound) return;
  const { entry, offers } = bound;
  const kinds = `${plural(entry.kinds.length, 'kind')} of page`;
  await history.append(entry, 'automatic', `Bound the columns of ${kinds} to new templates`);
  if (offers.length === 0) return;
  await history.append(
    { action: 'propose', changes: offers, setAside: [], thresholds: history.frozen().thresholds },
    'automatic',
    `The new templates proposed ${plural(offers.length, 'adjustment')}`,
  );
}
