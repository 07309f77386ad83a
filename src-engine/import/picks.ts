/** What a click on a page means: a column that has the text already, and an example to teach a new one by. */

import { unique } from '../base/collections.ts';
import { NameRegister } from '../dataset/names.ts';
import { TispError } from '../messages/errors.ts';
import { keyFor } from '../model/changes.ts';
import { idFor } from '../model/choices.ts';
import { homeKind } from '../model/model.ts';
import type { Click, PickResult } from '../pool/picking-task.ts';
import type { Pool } from '../pool/pool.ts';
import { storedHtml } from '../project/content-store.ts';
import { pagesShowing } from '../project/evidence.ts';
import { loadReadings, type PageLayouts } from '../project/page-layouts.ts';

export interface Pointed extends Pick<PickResult, 'value' | 'at' | 'link' | 'image'> {
  page: string;
  /** The column that has the text already. */
  existing: { dataset: string; column: string } | undefined;
  /** One that a new column could have. */
  name: string;
}

/** Enough pages to tell what is fixed from what varies, and few enough to answer a click at once. */
const WITNESSES = 8;

/** Nothing where the click was on no text. */
export async function pointedAt(
  { db, plans, model }: PageLayouts,
  { content, ...click }: Click & { content: number },
  pool: Pool,
): Promise<Pointed | undefined> {
  const own = await db.get<{ kind: string | null; name: string }>(
    'SELECT kind, name FROM readings JOIN captures USING (content) JOIN pages ON pages.id = page WHERE content = ?',
    content,
  );
  if (!own) throw new TispError('unknown-id', 'The project has no such page.');
  if (own.kind === null)
    throw new TispError('usage', 'This page has no siblings in the project, so there is no sheet to add a column to.');
  const kind = homeKind(model, own.kind);
  const plan = plans.get(kind);
  if (!plan) throw new TispError('usage', 'This kind of page has not been approved. See Review.');

  const siblings = await pagesShowing(db, [keyFor.kind(own.kind)], WITNESSES);
  const contents = unique([content, ...siblings.map((page) => page.content)]);
  const { tables, records } = (await loadReadings(db, [content]))(content);
  const values = [...records.values()]
    .flat()
    .flatMap((record) => record.values)
    .filter(({ column }) => !plan.deleted.has(column));
  const picked = await pool.run('pick', {
    ...click,
    pages: contents.map(await storedHtml(db, contents)),
    values: values.map(({ column, table, path, text }) => ({ column, text, path: (tables[table]?.path ?? '') + path })),
  });
  if (!picked) return undefined;
  const { column, names, ...example } = picked;
  const home = plan.homes.get(plan.labels.get(column ?? '')?.set ?? '-');
  const shown = plan.datasets
    .flatMap(({ builtIns, columns }) => [...Object.values(builtIns), ...columns])
    .filter(({ hidden }) => !hidden);
  const taken = new NameRegister(unique(shown.map(({ name }) => name)));
  return {
    ...example,
    page: own.name,
    existing:
      home && column ? { dataset: home.id, column: idFor.column(kind, plan.merges.get(column) ?? column) } : undefined,
    name: names.find((name) => !taken.has(name)) ?? taken.claim('Text'),
  };
}
