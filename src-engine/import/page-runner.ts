/** Sends stored pages through the pool, a bounded number at a time, and stores what comes back. */

import { batches } from '../base/collections.ts';
import { causeOf, systemCode } from '../messages/errors.ts';

import type { Pool } from '../pool/pool.ts';
import type { Packed, SharedModels, StoredHtml } from '../pool/task-inputs.ts';
import type { Failure, learn, PageResult } from '../pool/tasks.ts';
import type { Lesson } from '../extract/learn/learn-site.ts';
import { keyFor } from '../model/changes.ts';
import { type Content, storedHtml } from '../project/content-store.ts';
import type { Database, SqlValue } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { KeptText, type KeptResult } from './kept-text.ts';
import { LoadedPages } from './loaded-pages.ts';
import { cancellation, report, type Progress, type Watcher } from '../project/progress.ts';
import type { ImportJournal } from './import-journal.ts';

export type Outcome = PageResult | Failure;

/** Where some pages stand in a longer job, for its progress. */
export interface Share {
  before: number;
  total: number;
}

const [PAGES_PER_STEP, BYTES_PER_STEP] = [256, 4 * 2 ** 20];
const [PAGES_PER_TASK, BYTES_PER_TASK] = [16, 128 * 1024];
const GLIMPSED_PAGES = 32;
/** After work of this size, starting the threads again costs little beside the memory that it frees. */
const [MANY_PAGES, HUGE_PAGE] = [5000, 4 * 2 ** 20];

const isHuge = ({ size }: Content): boolean => size > HUGE_PAGE;

/** Copies of its tree between threads would take hundreds of megabytes, so each task that needs it parses it. */
const VAST_PAGE = 12 * 2 ** 20;
const isVast = ({ size }: Content): boolean => size > VAST_PAGE;

function threadFailure(error: unknown): Failure {
  return {
    failure:
      systemCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? 'it needs more memory than one page may use' : causeOf(error),
  };
}

export function glimpses(outcomes: readonly Outcome[]): NonNullable<Progress['rows']> {
  return outcomes.flatMap((one) =>
    'failure' in one || one.glimpse.length === 0 ? [] : { subject: one.subject || one.title, values: one.glimpse },
  );
}

function readingRow(content: number, outcome: Outcome): SqlValue[] {
  if ('failure' in outcome) return [content, outcome.failure, null, '', '', '', '[]', 0, 0, 0, '[]'];
  const { kind, subject, title, language, addresses, undecodable, unmatched, leftOut, tables } = outcome;
  return [
    content,
    null,
    kind,
    subject,
    title,
    language,
    JSON.stringify(addresses),
    Number(undecodable),
    unmatched,
    leftOut.length,
    JSON.stringify(tables),
  ];
}

function elementsOf({ kind, tables, setAside, sightings = [] }: KeptResult): string[] {
  const patterns = tables.map(({ pattern }) => keyFor.table(pattern));
  return [...(kind ? [keyFor.kind(kind)] : []), ...patterns, ...setAside, ...sightings];
}

const withoutPages = (outcomes: Outcome[]): Outcome[] =>
  outcomes.map((one) => ('failure' in one ? one : { ...one, packed: undefined }));

export class PageRunner {
  /** How many times a thread ended in the middle of its work, which was then done again. */
  restarts = 0;
  /** Where the import can be taken up again. */
  journal: ImportJournal | undefined;
  private readonly loaded = new LoadedPages();
  private readonly waiting = new Set<(reason: Error) => void>();

  private readonly kept: KeptText;

  /** `correction` is the version of one that the pages are read under, and that is not yet in the log. */
  constructor(
    private readonly db: Database,
    private readonly history: History,
    private readonly pool: Pool,
    private readonly watcher: Watcher,
    private readonly correction?: number,
  ) {
    this.kept = new KeptText(db, history);
    watcher.signal?.addEventListener('abort', () => this.waiting.forEach((stop) => stop(cancellation())));
  }

  /** The pool replaces a thread that has died. Work that ends a second one is itself at fault. */
  run: Pool['run'] = (name, task) =>
    this.unlessCancelled(() => this.pool.run(name, task)).catch(() => {
      this.restarts++;
      return this.unlessCancelled(() => this.pool.run(name, task));
    });

  /** One page can take long, and a person who has cancelled does not wait for it. */
  private unlessCancelled<Result>(work: () => Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.watcher.signal?.aborted) return reject(cancellation());
      this.waiting.add(reject);
      void work()
        .then(resolve, reject)
        .finally(() => this.waiting.delete(reject));
    });
  }

  /** What the pages are read under, as a reading notes it. */
  get corrections(): string {
    return JSON.stringify(this.history.correctionsInForce().concat(this.correction ?? []));
  }

  loadedOr(content: number, html: StoredHtml): Packed | StoredHtml {
    return this.loaded.get(content) ?? html;
  }

  /** For a page that an earlier command has parsed. */
  assumeLoaded(content: number, page: Packed | undefined): void {
    if (page) this.loaded.keep(content, page);
  }

  /** Makes room for other pages. */
  unload(contents: readonly Content[]): void {
    for (const { id } of contents) this.loaded.drop(id);
  }

  /** The pages as the learner needs them, in the order given, without those that fail. */
  async survey(contents: readonly Content[]): Promise<[Content, Packed][]> {
    const pages: [Content, Packed][] = [];
    await this.each(
      'learning',
      contents,
      (some) => Promise.all(some.map(async ([{ id }, html]) => this.loaded.get(id) ?? this.run('survey', html))),
      (done) => {
        for (const [content, page] of done) {
          if ('failure' in page) continue;
          pages.push([content, page]);
          this.loaded.keep(content.id, page);
        }
        return undefined;
      },
    );
    return pages;
  }

  /** `next` will be read next. */
  learn(
    contents: readonly Content[],
    task: Omit<Parameters<typeof learn>[0], 'pages'>,
    next: readonly Content[],
  ): Promise<Lesson> {
    const work = async (): Promise<Lesson> => {
      const htmlOf = await storedHtml(
        this.db,
        contents.filter(isVast).map(({ id }) => id),
      );
      const packed = new Map(await this.survey(contents.filter((content) => !isVast(content))));
      const pages = contents.flatMap((content) => (isVast(content) ? htmlOf(content.id) : (packed.get(content) ?? [])));
      let busy = true;
      const [lesson] = await Promise.all([
        this.run('learn', { ...task, pages }).finally(() => (busy = false)),
        this.loadAhead(next, () => busy),
      ]);
      if (contents.some(isHuge)) await this.pool.rest();
      return lesson;
    };
    const ids = contents.map(({ id }) => id);
    return this.journal?.answer({ ...task, models: task.models.token }, ids, work) ?? work();
  }

  /** The learner has one thread. While it is `busy`, the others load pages that will be read next. */
  private async loadAhead(contents: readonly Content[], busy: () => boolean): Promise<void> {
    const waiting = contents.filter(({ id, size }) => size < BYTES_PER_STEP && !this.loaded.get(id)).values();
    const work = async (): Promise<void> => {
      for (const { id } of waiting) {
        if (!busy() || !this.loaded.hasRoom) return;
        const page = await this.pool.run('survey', (await storedHtml(this.db, [id]))(id)).catch(threadFailure);
        if (!('failure' in page)) this.loaded.keep(id, page);
      }
    };
    await Promise.all(Array.from({ length: 2 * (this.pool.jobs - 1) }, work));
  }

  /** Reads the pages, in place of any earlier reading. */
  async read(
    contents: readonly Content[],
    models: SharedModels,
    onOutcome: (content: Content, outcome: Outcome) => void,
    provisional = false,
    share?: Share,
  ): Promise<void> {
    const kinds = await this.kept.kindsOf(contents.map(({ id }) => id));
    return this.each(
      'reading',
      contents,
      (some) => {
        const pages = some.map(([content, html]) => {
          const packed = this.loaded.get(content.id);
          const keep = !packed && this.loaded.hasRoom && !isVast(content);
          return { source: packed ?? html, keep, kind: kinds.get(content.id), provisional };
        });
        const [work, ids] = [(): Promise<Outcome[]> => this.run('read', { pages, models }), some.map(([{ id }]) => id)];
        return (
          this.journal?.answer([models.token, provisional, pages.map(({ kind }) => kind)], ids, work, withoutPages) ??
          work()
        );
      },
      async (fresh) => {
        const keep = await this.kept.keeper(fresh.map(([{ id }]) => id));
        const done = fresh.map(([content, outcome]): [Content, Outcome] => {
          return [content, 'failure' in outcome ? outcome : keep(content.id, outcome)];
        });
        for (const [{ id }, outcome] of done) {
          if ('failure' in outcome || (outcome.kind !== null && outcome.unmatched === 0)) this.loaded.drop(id);
          else if (outcome.packed) this.loaded.keep(id, outcome.packed);
        }
        await this.store(done);
        for (const [content, outcome] of done) onOutcome(content, outcome);
        return glimpses(done.slice(-GLIMPSED_PAGES).map(([, outcome]) => outcome));
      },
      share,
    );
  }

  private async store(done: readonly [Content, Outcome][]): Promise<void> {
    const [ids, { corrections }] = [JSON.stringify(done.map(([{ id }]) => id)), this];
    const read = done.flatMap(([{ id }, outcome]) => ('failure' in outcome ? [] : [{ id, outcome }]));
    await this.db.run('DELETE FROM results WHERE content IN (SELECT value FROM json_each(?))', ids);
    await this.db.run('DELETE FROM sightings WHERE content IN (SELECT value FROM json_each(?))', ids);
    await this.db.insert(
      'INSERT OR REPLACE INTO readings',
      done.map(([{ id }, outcome]) => [
        ...readingRow(id, outcome),
        corrections,
        ...('failure' in outcome ? [null, null] : [outcome.remark, JSON.stringify(outcome.leftOut)]),
      ]),
    );
    await this.db.insert(
      'INSERT INTO results',
      read.flatMap(({ id, outcome }) => outcome.records.map((row) => [id, ...row])),
    );
    await this.db.insert(
      'INSERT OR IGNORE INTO sightings',
      read.flatMap(({ id, outcome }) => elementsOf(outcome).map((element) => [element, id])),
    );
  }

  /** The pool works on one step while the one before it is handled. */
  async each<Result>(
    stage: Progress['stage'],
    contents: readonly Content[],
    work: (some: [Content, StoredHtml][]) => Promise<(Result | Failure)[]>,
    handle: (done: [Content, Result | Failure][]) => Promise<Progress['rows']> | undefined,
    { before: reached, total }: Share = { before: 0, total: contents.length },
  ): Promise<void> {
    type Done = [Content, Result | Failure][];
    /** Where a thread ends on several pages, each is tried alone, and only the one at fault fails. */
    const attempt = (some: [Content, StoredHtml][]): Promise<Done> =>
      work(some).then(
        (results) => some.map(([content], at): Done[number] => [content, results[at] as Result]),
        async (error: unknown): Promise<Done> =>
          some.length > 1
            ? (await Promise.all(some.map((one) => attempt([one])))).flat()
            : some.map(([content]) => [content, threadFailure(error)]),
      );
    let running: Promise<Done>[] = [];
    let done = reached;
    const finish = async (tasks: typeof running): Promise<void> => {
      const step = (await Promise.all(tasks)).flat();
      const rows = step.length > 0 ? await handle(step) : undefined;
      report(this.watcher, { stage, done: (done += step.length), total, ...(rows && { rows }) });
    };
    const sizeOf = ({ size }: Content): number => size;
    const perTask = Math.min(PAGES_PER_TASK, Math.ceil(contents.length / this.pool.jobs / 2));
    for (const step of batches(contents, sizeOf, PAGES_PER_STEP, BYTES_PER_STEP * this.pool.jobs)) {
      const htmlOf = await storedHtml(
        this.db,
        step.map(({ id }) => id),
      );
      const before = running;
      running = [...batches(step, sizeOf, perTask, BYTES_PER_TASK)].map((some) =>
        attempt(some.map((content) => [content, htmlOf(content.id)])),
      );
      await finish(before);
    }
    await finish(running);
    if (contents.length > MANY_PAGES || contents.some(isHuge)) await this.pool.rest();
  }
}
