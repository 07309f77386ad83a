/** Hands the pages that a crawl has kept to its project. */

import { addIfNew } from '../collections.ts';
import { stableId } from '../page/fold-text.ts';
import type { Pool } from '../pool/pool.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { importCopies, type ImportReport } from '../project/import-pages.ts';
import type { Watcher } from '../project/progress.ts';
import { markRepeats, type Repeats, type ResultPage } from '../project/repeats.ts';
import type { Items } from '../sources/source-item.ts';
import type { CrawlFile, CrawlSettings } from './crawl-file.ts';
import type { Crawl } from './crawl.ts';

export interface Delivered extends Repeats {
  imported: ImportReport;
}

/** Those in `before` are in the project already. */
export async function deliverPages(
  {
    crawl,
    file,
    settings,
    before,
  }: { crawl: Crawl; file: CrawlFile; settings: CrawlSettings; before: ReadonlySet<string> },
  db: Database,
  history: History,
  tools: Watcher & { pool: Pool },
): Promise<Delivered> {
  const [listings, urls] = [[] as ResultPage[], new Set<string>()];
  async function* items(): Items {
    for (const page of crawl.kept) {
      const answer = await file.answerTo(page.asked);
      if (!answer || 'reason' in answer) continue;
      // A site that keeps the search in a session shows all results at one address.
      const url = addIfNew(urls, answer.url) ? answer.url : `${answer.url}#from-${stableId(page.asked)}`;
      if (page.listing) listings.push({ name: url, beside: page.beside ?? '' });
      if (before.has(page.asked)) continue;
      const { bytes, at, charset } = answer;
      const values = crawl.formValues(page);
      const envelope = { url, listing: page.listing || undefined, fetched: true, at, charset: charset ?? undefined };
      const foundBy = values.length > 0 ? JSON.stringify(values) : undefined;
      yield { type: 'page', source: settings.url, path: url, bytes, ...envelope, foundBy };
    }
  }
  const imported = await importCopies(db, history, items(), new Date().toISOString(), tools, settings.founding);
  return { imported, ...(await markRepeats(db, history.current(true), listings, crawl.listing)) };
}
