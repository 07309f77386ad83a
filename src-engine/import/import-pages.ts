/** An import, from sources to a dated snapshot. The caller's transaction makes it whole or nothing. */

import { basename } from 'node:path';
import { sum } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import type { Pool } from '../pool/pool.ts';
import { readSources, type Source } from '../sources/read-sources.ts';
import type { SourceItem } from '../sources/source-item.ts';
import type { Database } from '../project/database.ts';
import { bindTexts } from './bind-texts.ts';
import { firstLook } from './first-look.ts';
import { followArrivals, type Followed } from '../project/follow-arrivals.ts';
import { History } from '../project/history.ts';
import { identifyPages } from '../project/page-identity.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { proposeLearningAgain } from './learn-again.ts';
import { proposeLayouts } from './new-layouts.ts';
import { PageRunner } from './page-runner.ts';
import type { Progress, Watcher } from '../project/progress.ts';
import { isAutomatic } from '../project/project-file.ts';
import { readBatch } from './read-batch.ts';
import { recordBatch } from './record-batch.ts';
import { relearnTexts, type Relearning } from './relearn-texts.ts';
import { sourceName } from './source-name.ts';
import { storePages, type Rescan } from './store-pages.ts';
import type { Skipped } from '../project/captures.ts';
import { storedHtml } from '../project/content-store.ts';
import { forgetImport, ImportJournal } from './import-journal.ts';

export interface ImportOptions {
  encoding?: string | undefined;
  /** Only this many pages make version 1; the rest are a later batch. */
  learnFrom?: number | undefined;
  temporary?: boolean;
  /** The project's file. With it, an import that is interrupted goes on where it stopped when it is run again. */
  project?: string;
  rescan?: Rescan;
  /** Its adjustments approve themselves, whatever the project's setting. */
  automatic?: boolean;
  /** It is known to be only a part of the site. */
  partial?: boolean;
  /** What its pages are called where they have no sources to say so. */
  name?: string | undefined;
}

export interface ImportReport extends Followed {
  snapshot: number;
  /** Files and pages that could not be read. */
  skipped: Skipped[];
  /** Pictures, style sheets and the like. */
  otherFiles: number;
  /** Pages with bytes that are not valid in their encoding. */
  undecodable: string[];
  proposed: number;
  /** How many times a thread ended in the middle of its work, which was then done again. */
  restarts: number;
  /** How many pages an interrupted run of it had read. */
  resumed: number;
}

/** Only a window shows provisional rows. */
type Tools = Watcher & { pool: Pool; windowed?: boolean };

const REASONS_IN_ERROR = 10;
/** After so many bytes of pages the pool's threads hold hundreds of megabytes, which the steps that follow can use. */
const LARGE_IMPORT = 32 * 2 ** 20;

function nothingToRead(sources: readonly Source[], skipped: readonly Skipped[]): TispError {
  const reasons = skipped.slice(0, REASONS_IN_ERROR).map(({ file, reason }) => `\n  ${file}: ${reason}.`);
  const more = skipped.length > REASONS_IN_ERROR ? `\n  and ${skipped.length - REASONS_IN_ERROR} more.` : '';
  const where = sources.map(({ given }) => given).join(', ');
  const what = skipped.length > 0 ? 'no page could be read.' : 'there are no saved web pages in it.';
  return new TispError('no-pages', `${where}: ${what}${reasons.join('')}${more}`);
}

async function importItems(
  db: Database,
  history: History,
  { items, sources, at }: { items: AsyncIterable<SourceItem>; sources: readonly Source[]; at: string },
  { encoding, learnFrom, temporary = false, rescan, automatic = false, partial = false, name, project }: ImportOptions,
  { pool, onProgress, ...tools }: Tools,
): Promise<ImportReport> {
  let waitingRows: Progress['rows'];
  const watcher = {
    ...tools,
    onProgress(progress: Progress): void {
      onProgress?.(waitingRows && !progress.rows ? { ...progress, rows: waitingRows } : progress);
      waitingRows = undefined;
    },
  };
  pool.start();
  const made = await db.get<{ id: number }>(
    'INSERT INTO snapshots (at, sources, encoding, rescan) VALUES (?, ?, ?, ?) RETURNING id',
    at,
    JSON.stringify(sources.map(({ real }) => real)),
    encoding ?? null,
    Number(partial || rescan !== undefined),
  );
  const snapshot = made?.id ?? 0;
  async function showFirst(contents: number[]): Promise<void> {
    const htmlOf = await storedHtml(db, contents);
    // The import goes on meanwhile, and reports whatever is wrong with these pages.
    firstLook(pool, contents.map(htmlOf), history.frozen()).then(
      (rows) => (waitingRows = rows),
      () => undefined,
    );
  }
  const { captures, fresh, skipped, otherFiles } = await storePages(
    db,
    items,
    { snapshot, encoding, temporary, rescan, onFirst: watcher.windowed ? showFirst : undefined },
    watcher,
  );
  await db.insert(
    'INSERT INTO skipped',
    skipped.map(({ file, reason }) => [snapshot, file, reason]),
  );

  const runner = new PageRunner(db, history, pool, watcher);
  const before = history.adjustments.length;
  const found = history.learned ? history.version : undefined;
  const approves = automatic || (await isAutomatic(db));
  if (fresh.length > 0) await bindTexts(db, history, runner, fresh);
  const source = name ?? sourceName(sources);
  const stale: Relearning[] = [];
  const first = !history.learned && learnFrom !== undefined ? learnFrom : fresh.length;
  const given = { sources: sources.map(({ real }) => real), encoding, learnFrom };
  runner.journal = project === undefined ? undefined : await ImportJournal.open(project, db, given);
  try {
    for (const batch of [fresh.slice(0, first), fresh.slice(first)].filter(({ length }) => length > 0)) {
      const models = { frozen: history.frozen(), baseline: history.baseline().patterns };
      const result = await readBatch(db, runner, batch, models, source);
      await recordBatch(db, history, result, batch.length, approves);
      stale.push({ strays: result.strays, known: new Set(models.baseline.map(({ id }) => id)), automatic: approves });
    }
  } finally {
    await runner.journal?.close();
  }
  if (sum(fresh, ({ size }) => size) > LARGE_IMPORT) await pool.rest();
  const arrivals = await identifyPages(db, snapshot, captures, rescan !== undefined);
  for (const batch of stale) await relearnTexts(db, history, batch, { ...watcher, pool });

  const troubled = await db.all<{ file: string; reason: string | null }>(
    `SELECT path AS file, failure AS reason FROM captures JOIN readings USING (content)
     WHERE snapshot = ? AND (failure IS NOT NULL OR undecodable) ORDER BY id`,
    snapshot,
  );
  const failed = troubled.flatMap(({ file, reason }) => (reason === null ? [] : { file, reason }));
  if (failed.length === captures.length && !rescan && sources.length > 0)
    throw nothingToRead(sources, [...skipped, ...failed]);
  if (found !== undefined && !temporary) {
    await proposeLayouts(db, history, before);
    if (fresh.length > 0)
      await proposeLearningAgain(db, history, (own, copies) => learnAtOnce(own, copies, source, { ...watcher, pool }));
    const summary = `Added ${plural(captures.length, 'page')}${sources[0] ? ` from ${basename(sources[0].real)}` : ''}`;
    if (captures.length > 0) await history.append({ action: 'import', snapshot, from: found }, 'person', summary);
  }
  const followed = await followArrivals(new PageLayouts(db, history), snapshot, arrivals, watcher);
  if (project !== undefined) await forgetImport(project);
  return {
    snapshot,
    ...followed,
    skipped: [...skipped, ...failed],
    otherFiles,
    undecodable: troubled.flatMap(({ file, reason }) => (reason === null ? file : [])),
    proposed: history.adjustments.length - before,
    restarts: runner.restarts,
    resumed: runner.journal?.recalled.size ?? 0,
  };
}

/** Into an empty project. */
async function learnAtOnce(
  db: Database,
  items: AsyncIterable<SourceItem>,
  name: string | undefined,
  tools: Tools,
): Promise<History> {
  const history = await History.load(db);
  const quiet = { ...tools, windowed: false };
  await importItems(
    db,
    history,
    { items, sources: [], at: new Date().toISOString() },
    { temporary: true, automatic: true, name },
    quiet,
  );
  return history;
}

export function importPages(
  db: Database,
  history: History,
  sources: readonly Source[],
  options: ImportOptions,
  tools: Tools,
): Promise<ImportReport> {
  return importItems(
    db,
    history,
    { items: readSources(sources), sources, at: new Date().toISOString() },
    options,
    tools,
  );
}

/** Pages that a crawl or another project took in at a given time. They have no source to be scanned again. */
export function importCopies(
  db: Database,
  history: History,
  items: AsyncIterable<SourceItem>,
  at: string,
  tools: Tools,
  options: Pick<ImportOptions, 'automatic' | 'partial'> = {},
): Promise<ImportReport> {
  return importItems(db, history, { items, sources: [], at }, options, tools);
}
