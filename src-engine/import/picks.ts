/** Makes a column of text that a person has clicked on a page. */

import { uniqueBy } from '../base/collections.ts';
import { checkColumnName } from '../dataset/choose.ts';
import { TispError } from '../messages/errors.ts';
import { stableId } from '../html/fold-text.ts';
import type { Click } from '../pool/picking-task.ts';
import type { Pool } from '../pool/pool.ts';
import { keyFor } from '../model/changes.ts';
import { idFor } from '../model/choices.ts';
import { withName, type Picked } from '../extract/text/pick-slot.ts';
import { PAGE_SET, textPattern } from '../model/model.ts';
import { recordCorrection } from './corrections.ts';
import { pagesShowing } from '../project/evidence.ts';
import { loadReadings, type PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { storedHtml } from '../project/content-store.ts';

export interface PickDraft {
  kind: string;
  /** The column that has the text already. */
  existing: { dataset: string; column: string } | undefined;
  picked: Picked | undefined;
  /** The names that a new column cannot have. */
  taken: string[];
  /** What the pages are called, the clicked one first. */
  pages: string[];
}

/** Enough pages to tell what is fixed from what varies, and few enough to answer a click at once. */
const WITNESSES = 12;

export async function draftPick(
  { db, plans }: PageLayouts,
  { content, ...click }: Click & { content: number },
  pool: Pool,
): Promise<PickDraft> {
  const own = await db.get<{ kind: string | null; name: string; subject: string }>(
    'SELECT kind, name, subject FROM readings JOIN captures USING (content) JOIN pages ON pages.id = page WHERE content = ?',
    content,
  );
  if (!own) throw new TispError('unknown-id', 'The project has no such page.');
  const { kind } = own;
  if (kind === null)
    throw new TispError('usage', 'This page has no siblings in the project, so there is no sheet to add a column to.');
  const plan = plans.get(kind);
  if (!plan) throw new TispError('usage', 'This kind of page has not been approved. See Review.');

  const pages = uniqueBy(
    [{ ...own, content }, ...(await pagesShowing(db, [keyFor.kind(kind)], WITNESSES))],
    (page) => page.content,
  );
  const htmlOf = await storedHtml(
    db,
    pages.map((page) => page.content),
  );
  const { tables, records } = (await loadReadings(db, [content]))(content);
  const values = [...records.values()].flat().flatMap((record) => record.values);
  const { column, picked } = await pool.run('pick', {
    ...click,
    pages: pages.map((page) => htmlOf(page.content)),
    values: values.map(({ column, table, path, text }) => ({ column, text, path: (tables[table]?.path ?? '') + path })),
  });
  const home = plan.homes.get(plan.labels.get(column ?? '')?.set ?? '-');
  const sheet = plan.homes.get(PAGE_SET);
  const columns = sheet?.columns ?? [];
  return {
    kind,
    existing:
      home && column ? { dataset: home.id, column: idFor.column(kind, plan.merges.get(column) ?? column) } : undefined,
    picked,
    taken: [
      ...[...Object.values(sheet?.builtIns ?? {}), ...columns].map(({ name }) => name),
      ...columns.flatMap(({ label }) => (label.outer.length + label.path.length === 1 ? label.path : [])),
    ],
    pages: pages.map(({ name, subject }) => subject || name),
  };
}

/** Gives the id of the new column. */
export async function addPick(
  layouts: PageLayouts,
  request: Click & { content: number; name: string },
  tools: Watcher & { pool: Pool },
): Promise<{ dataset: string; pattern: string }> {
  const { db, history } = layouts;
  const { kind, picked, taken, pages } = await draftPick(layouts, request, tools.pool);
  if (!picked) throw new TispError('usage', 'There is no text at that place to make a column of.');
  const name = checkColumnName(request.name, taken);
  const pattern = {
    ...textPattern(stableId(kind, name, String(history.version)), kind, withName(picked.rules, name), pages.length),
    name,
  };
  await recordCorrection(db, history, { pattern, changes: [] }, `Made the column "${name}" from text on a page`, tools);
  return { dataset: idFor.dataset(kind, PAGE_SET), pattern: pattern.id };
}
