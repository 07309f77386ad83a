/** A stored page, ready to be shown. */

import { groupBy } from '../base/collections.ts';
import { causeOf, TispError } from '../messages/errors.ts';
import type { PagePreview } from '../html/preview/preview-page.ts';
import type { Pool } from '../pool/pool.ts';
import { labelsByColumn } from '../model/model.ts';
import type { Database } from './database.ts';
import type { History } from './history.ts';
import { loadReadings, PageLayouts, type StoredReading } from './page-layouts.ts';
import { allCaptures } from './stored-pages.ts';
import type { Value } from '../model/records.ts';
import { storedHtml } from './content-store.ts';

export interface Focus {
  /** The id of a pattern or of a table set aside. */
  table?: string | undefined;
  /** Picks the values to point out. Without it, whole tables are. */
  values?: ((all: Value[], reading: StoredReading) => Value[]) | undefined;
  /** Columns, the first of which that the page has is where it opens. */
  near?: readonly string[] | undefined;
  /** All values of shown columns are shaded. */
  shaded?: boolean | undefined;
  /** Values that are in no column yet, by their paths from the root. Only they are pointed out. */
  found?: { path: string; text: string }[] | undefined;
}

const [MOST_MARKED_VALUES, MOST_SHADED_VALUES] = [200, 3000];

/** The values of a page that are in sight: not hidden, and not held back. */
async function valuesInSight(layouts: PageLayouts, content: number, reading: StoredReading): Promise<Value[]> {
  const page = (await allCaptures(layouts, content))[0];
  const { hiddenColumns } = layouts.plans.get(page?.kind ?? '') ?? {};
  const rows = page ? [...layouts.place(page, reading).rows].flatMap(([{ hidden }, some]) => (hidden ? [] : some)) : [];
  return rows.flatMap(({ values }) =>
    [...values].flatMap(([column, value]) =>
      hiddenColumns?.has(column) || value.table < 0 ? [] : { ...value, text: value.was ?? value.text },
    ),
  );
}

export async function previewOf(
  { db, history, pool }: { db: Database; history: History; pool: Pool },
  content: number,
  focus: Focus,
): Promise<PagePreview & { content: number }> {
  if (!(await db.get('SELECT 1 FROM contents WHERE id = ?', content)))
    throw new TispError('unknown-id', 'The project has no such page.');
  const model = history.everything();
  const labels = labelsByColumn(model);
  const reading = (await loadReadings(db, [content]))(content);
  const { tables, records } = reading;
  const all = [...records.values()].flat().flatMap((record) => record.values);
  const values = focus.values?.(all, reading) ?? [];
  const firsts = new Map(all.toReversed().map((value) => [value.column, value]));
  const near = firsts.get(focus.near?.find((column) => firsts.has(column)) ?? '');
  const place = near && (tables[near.table]?.path ?? '') + near.path;
  const byTable = groupBy(values.slice(0, MOST_MARKED_VALUES), ({ table }) => table);
  const marked = tables.flatMap(({ path, pattern: id }, at) => {
    if (
      focus.table === undefined ? (focus.values || focus.shaded || focus.found) && !byTable.has(at) : focus.table !== id
    )
      return [];
    // Text has no element to point out as a whole, so all its shown values are.
    const whole = path === '' ? all.filter(({ table, column }) => table === at && !labels.get(column)?.aside) : [];
    const own = (byTable.get(at) ?? whole).map((value) => ({
      ...value,
      label: labels.get(value.column)?.path.at(-1) ?? '',
    }));
    return { id, path, pattern: own.length > 0 ? model.patterns.find((one) => one.id === id) : undefined, values: own };
  });
  const aside = model.setAside.find(({ id }) => id === focus.table);
  // A pattern of text has no path.
  const texts = marked.flatMap(({ id, path, values: own }) => (path === '' ? { pattern: id, values: own } : []));
  const shaded = focus.shaded ? await valuesInSight(new PageLayouts(db, history), content, reading) : [];
  const html = (await storedHtml(db, [content]))(content);
  const preview = await pool
    .run('preview', {
      html,
      place,
      tables: marked.filter(({ path }) => path !== ''),
      texts,
      others: [
        ...(focus.found ?? []).map((value) => ({ ...value, role: 'value' as const })),
        ...shaded
          .slice(0, MOST_SHADED_VALUES)
          .map(({ table, path, text }) => ({ path: (tables[table]?.path ?? '') + path, text, role: 'taken' as const })),
      ],
      setAside: aside?.id,
      model: aside || texts.length > 0 ? history.frozen() : undefined,
    })
    .catch((error: unknown) => {
      throw new TispError('over-limit', `The page cannot be shown: ${causeOf(error)}.`);
    });
  return { ...preview, content };
}
