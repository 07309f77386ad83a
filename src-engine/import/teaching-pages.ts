/** The pages that a column is taught from. They stay parsed from one example to the next, so that each is answered at once. */

import { batches, uniqueBy } from '../base/collections.ts';
import type { Pool } from '../pool/pool.ts';
import type { Packed } from '../pool/task-inputs.ts';
import type { TeachTask } from '../pool/teaching-task.ts';
import type { Content } from '../project/content-store.ts';
import { loadReadings, type PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import type { PageRunner } from './page-runner.ts';

/** The result of an example is shown on this many pages, or on fewer where they are large: the bytes are deflated ones. */
const SAMPLE = { pages: 100, bytes: 6 * 2 ** 20 };

/** Those of the latest sample, by the hashes of their contents. */
const parsed = new WeakMap<Pool, Map<string, Packed>>();

export type TeachingPage = TeachTask['pages'][number] & { subject: string };

/** `first` are in the sample whatever its size. The others are taken evenly from all of `pages`. */
export async function teachingPages(
  { db }: PageLayouts,
  first: readonly Pick<StoredPage, 'content' | 'name' | 'url' | 'subject'>[],
  pages: readonly StoredPage[],
  { pool, runner }: { pool: Pool; runner: PageRunner },
): Promise<TeachingPage[]> {
  const contents = await db.all<Content>(
    'SELECT id, hash, length(html) AS size FROM contents WHERE id IN (SELECT value FROM json_each(?)) ORDER BY hash LIMIT ?',
    JSON.stringify(pages.map(({ content }) => content)),
    SAMPLE.pages,
  );
  const own = await db.all<Content>(
    'SELECT contents.id, hash, length(html) AS size FROM json_each(?) JOIN contents ON contents.id = value ORDER BY key',
    JSON.stringify(first.map(({ content }) => content)),
  );
  const [others = []] = batches(contents, ({ size }) => size, SAMPLE.pages, SAMPLE.bytes);
  const sample = uniqueBy([...own, ...others], ({ id }) => id);
  for (const { id, hash } of sample) runner.assumeLoaded(id, parsed.get(pool)?.get(hash));
  const surveyed = await runner.survey(sample);
  parsed.set(pool, new Map(surveyed.map(([{ hash }, packed]) => [hash, packed])));

  const readingOf = await loadReadings(
    db,
    sample.map(({ id }) => id),
  );
  const byContent = new Map([...pages, ...first].map((page) => [page.content, page]));
  return surveyed.map(([{ id: content }, packed]) => {
    const { name = '', url = null, subject = '' } = byContent.get(content) ?? {};
    return { content, name, subject, address: url, packed, ...readingOf(content) };
  });
}
