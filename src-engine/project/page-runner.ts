/** Sends stored pages through the pool, a bounded number at a time, and stores what comes back. */

import { batches } from '../collections.ts';
import { causeOf, systemCode } from '../errors.ts';

import type { Pool } from '../pool/pool.ts';
import type { SharedModels, StoredHtml } from '../pool/task-inputs.ts';
import type { Failure, PageResult } from '../pool/tasks.ts';
import { keyFor } from '../tisp/changes.ts';
import type { Content } from './content-store.ts';
import type { Database, SqlValue } from './database.ts';
import { report, type Progress, type Watcher } from './progress.ts';

export type Outcome = PageResult | Failure;

const PAGES_PER_STEP = 32;
const BYTES_PER_STEP = 16 * 2 ** 20;

function threadFailure(error: unknown): Failure {
  return {
    failure:
      systemCode(error) === 'ERR_WORKER_OUT_OF_MEMORY' ? 'it needs more memory than one page may use' : causeOf(error),
  };
}

function readingRow(content: number, outcome: Outcome): SqlValue[] {
  if ('failure' in outcome) return [content, outcome.failure, null, '', '', '', '[]', 0, 0, 0, '[]'];
  const { kind, subject, title, language, addresses, undecodable, unmatched, unreadRows, tables } = outcome;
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
    unreadRows,
    JSON.stringify(tables),
  ];
}

function elementsOf({ kind, tables, setAside }: PageResult): string[] {
  return [...(kind ? [keyFor.kind(kind)] : []), ...tables.map(({ pattern }) => keyFor.table(pattern)), ...setAside];
}

export async function storedHtml(db: Database, contents: readonly number[]): Promise<(content: number) => StoredHtml> {
  const rows = await db.all<{ id: number } & StoredHtml>(
    'SELECT id, html AS deflated, encoding, charset, address FROM contents WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(contents),
  );
  const byId = new Map(rows.map(({ id, ...html }) => [id, html]));
  return (content) => byId.get(content) as StoredHtml;
}

export class PageRunner {
  /** How many times a thread ended in the middle of its work, which was then done again. */
  restarts = 0;

  /** `corrections` are the versions of those that the pages are read under. */
  constructor(
    private readonly db: Database,
    private readonly pool: Pool,
    private readonly watcher: Watcher,
    private readonly corrections: readonly number[],
  ) {}

  /** The pool replaces a thread that has died. Work that ends a second one is itself at fault. */
  run: Pool['run'] = (name, task) =>
    this.pool.run(name, task).catch(() => {
      this.restarts++;
      return this.pool.run(name, task);
    });

  /** The pages as the learner needs them, in the order given, without those that fail. */
  async survey(contents: readonly Content[], needsText: (content: Content) => boolean): Promise<Uint8Array[]> {
    const pages: Uint8Array[] = [];
    await this.each(
      'learning',
      contents,
      (html, content) => this.run('survey', { html, text: needsText(content) }),
      (done) => {
        for (const [, page] of done) if (!('failure' in page)) pages.push(page);
        return undefined;
      },
    );
    return pages;
  }

  /** Reads the pages, in place of any earlier reading. */
  read(
    contents: readonly Content[],
    models: SharedModels,
    onOutcome: (content: Content, outcome: Outcome) => void,
  ): Promise<void> {
    return this.each(
      'reading',
      contents,
      (html) => this.run('read', { html, models }),
      async (done) => {
        await this.store(done);
        for (const [content, outcome] of done) onOutcome(content, outcome);
        return done.flatMap(([, one]) =>
          'failure' in one || one.glimpse.length === 0
            ? []
            : { subject: one.subject || one.title, values: one.glimpse },
        );
      },
    );
  }

  private async store(done: readonly [Content, Outcome][]): Promise<void> {
    const ids = JSON.stringify(done.map(([{ id }]) => id));
    const read = done.flatMap(([{ id }, outcome]) => ('failure' in outcome ? [] : [{ id, outcome }]));
    await this.db.run('DELETE FROM results WHERE content IN (SELECT value FROM json_each(?))', ids);
    await this.db.run('DELETE FROM sightings WHERE content IN (SELECT value FROM json_each(?))', ids);
    await this.db.insert(
      'INSERT OR REPLACE INTO readings',
      done.map(([{ id }, outcome]) => [
        ...readingRow(id, outcome),
        JSON.stringify(this.corrections),
        'failure' in outcome ? null : outcome.remark,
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
  private async each<Result>(
    stage: Progress['stage'],
    contents: readonly Content[],
    work: (html: StoredHtml, content: Content) => Promise<Result | Failure>,
    handle: (done: [Content, Result | Failure][]) => Promise<Progress['rows']> | undefined,
  ): Promise<void> {
    let running: Promise<[Content, Result | Failure]>[] = [];
    let done = 0;
    const finish = async (step: typeof running): Promise<void> => {
      const rows = step.length > 0 ? await handle(await Promise.all(step)) : undefined;
      report(this.watcher, { stage, done: (done += step.length), total: contents.length, ...(rows && { rows }) });
    };
    for (const step of batches(contents, ({ size }) => size, PAGES_PER_STEP, BYTES_PER_STEP)) {
      const htmlOf = await storedHtml(
        this.db,
        step.map(({ id }) => id),
      );
      const before = running;
      running = step.map(async (content): Promise<[Content, Result | Failure]> => [
        content,
        await work(htmlOf(content.id), content).catch(threadFailure),
      ]);
      await finish(before);
    }
    await finish(running);
  }
}
