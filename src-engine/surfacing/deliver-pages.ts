/** Hands the pages that a crawl has kept to its project. */

import { inflateRawSync } from 'node:zlib';
import { addIfNew } from '../base/collections.ts';
import { stableId } from '../html/fold-text.ts';
import type { Pool } from '../pool/pool.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { importCopies, type ImportReport } from '../import/import-pages.ts';
import type { Watcher } from '../project/progress.ts';
import { markRepeats, type Repeats, type ResultPage } from '../project/repeats.ts';
import type { Items } from '../sources/source-item.ts';
import type { CrawlFile, CrawlSettings } from './crawl-file.ts';
import type { Crawl } from './crawl.ts';
import type { KeptPage } from './harvester.ts';
import type { Received } from './visitor.ts';
import { storedHtml } from '../project/content-store.ts';

export interface Delivered extends Repeats {
  /** Missing where an earlier run has given the project all the pages. */
  imported?: ImportReport;
}

interface Run {
  crawl: Crawl;
  file: CrawlFile;
  settings: CrawlSettings;
  /** What an earlier run of this crawl has given the project. */
  before: ReadonlySet<string>;
  finished: boolean;
}

/**
 * The project's other result pages of this form. A page that failed once and has come since leads a crawl to other
 * submissions, which list the same records.
 */
async function passedBy(
  { crawl, settings }: Run,
  own: readonly ResultPage[],
  db: Database,
  pool: Pool,
): Promise<ResultPage[]> {
  const stored = await db.all<{ name: string; content: number }>(
    `SELECT name, content FROM pages JOIN captures ON captures.id = capture JOIN contents ON contents.id = content
     WHERE source = ? AND contents.address ->> 'listing' ORDER BY captures.snapshot DESC, captures.id`,
    settings.url,
  );
  const [names, pages] = [new Set(own.map(({ name }) => name)), [] as ResultPage[]];
  for (const { name, content } of stored.filter((page) => !names.has(page.name))) {
    const { deflated, charset } = (await storedHtml(db, [content]))(content);
    const page = { bytes: inflateRawSync(deflated), url: settings.url, charset, path: crawl.listPath };
    pages.push({ name, beside: (await pool.run('outline', page))?.beside ?? '' });
  }
  return pages;
}

/** Each page that the crawl has kept, with its name in the project. */
async function* namedPages({ crawl, file }: Run): AsyncGenerator<{ page: KeptPage; answer: Received; name: string }> {
  const urls = new Set<string>();
  for (const page of crawl.kept) {
    const answer = await file.answerTo(page.asked);
    if (!answer || 'reason' in answer) continue;
    // A site that keeps the search in a session shows all results at one address.
    yield {
      page,
      answer,
      name: addIfNew(urls, answer.url) ? answer.url : `${answer.url}#from-${stableId(page.asked)}`,
    };
  }
}

/** Those that the project lacks. An earlier run may have reached a record's page by a link with another rank in it. */
export function freshPages({ crawl, before }: Pick<Run, 'crawl' | 'before'>): Set<KeptPage> {
  const { bare } = crawl.listing;
  const reached = new Set([...before].map(bare));
  return new Set(crawl.kept.filter(({ asked, listing }) => !(listing ? before.has(asked) : reached.has(bare(asked)))));
}

async function* itemsOf(run: Run, fresh: ReadonlySet<KeptPage>): Items {
  for await (const { page, answer, name: url } of namedPages(run)) {
    if (!fresh.has(page)) continue;
    const { bytes, at, charset } = answer;
    const values = run.crawl.formValues(page);
    const envelope = { url, listing: page.listing || undefined, fetched: true, at, charset: charset ?? undefined };
    const foundBy = values.length > 0 ? JSON.stringify(values) : undefined;
    yield { type: 'page', source: run.settings.url, path: url, bytes, ...envelope, foundBy };
  }
}

export async function deliverPages(
  run: Run,
  db: Database,
  history: History,
  tools: Watcher & { pool: Pool },
): Promise<Delivered> {
  const [{ crawl, settings, finished }, fresh] = [run, freshPages(run)];
  const now = new Date().toISOString();
  const options = { automatic: settings.founding, partial: !finished || run.before.size > 0 };
  const imported =
    fresh.size > 0 ? await importCopies(db, history, itemsOf(run, fresh), now, tools, options) : undefined;
  const listings: ResultPage[] = [];
  for await (const { page, name } of namedPages(run))
    if (page.listing) listings.push({ name, beside: page.beside ?? '' });
  // A later crawl that is not finished may yet come to the pages of the one before it.
  if (finished || settings.founding) listings.push(...(await passedBy(run, listings, db, tools.pool)));
  return { ...(imported && { imported }), ...(await markRepeats(db, history.current(true), listings, crawl.listing)) };
}
