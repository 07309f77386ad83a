/**
 * An unfinished crawl, in a file beside its project: every answer that the site has given. A crawl makes the same
 * choices from the same answers, so it resumes by starting again and asking the site only for what is not here.
 */

import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { crawlPathOf } from '../paths/beside-project.ts';
import { causeOf, systemCode, TispError } from '../messages/errors.ts';
import { Database } from '../project/database.ts';
import type { Answer, Manners, Missed } from './visitor.ts';

/** "TISC" in ASCII. */
const APPLICATION_ID = 0x54495343;

/** What a crawl's choices hang on, besides the site's answers. */
export interface CrawlSettings {
  url: string;
  form: number;
  year: number;
  /** For each input, the values that the library had for its label. */
  known: string[][];
  /** The project had no pages before it, so all that it brings belongs to the first import. */
  founding: boolean;
  /** The wait and the time limit that were last asked for, which hold when it goes on. No choice hangs on them. */
  pace?: Pick<Manners, 'delay' | 'timeout'> | undefined;
}

interface StoredAnswer {
  url: string;
  html: Buffer | null;
  charset: string | null;
  at: string;
  missed: string | null;
}

export async function discardCrawl(project: string): Promise<void> {
  for (const ending of ['', '-wal']) await rm(crawlPathOf(project) + ending, { force: true });
}

export class CrawlFile {
  constructor(private readonly db: Database) {}

  async settings(): Promise<CrawlSettings | undefined> {
    const stored = await this.db.get<{ settings: string }>('SELECT settings FROM crawl');
    return stored && (JSON.parse(stored.settings) as CrawlSettings);
  }

  start(settings: CrawlSettings): Promise<void> {
    return this.db.run('INSERT INTO crawl VALUES (?, 1)', JSON.stringify(settings));
  }

  revise(settings: CrawlSettings): Promise<void> {
    return this.db.run('UPDATE crawl SET settings = ?', JSON.stringify(settings));
  }

  /** `unread` says that some came after the project last took its pages. */
  async size(): Promise<Pick<Unfinished, 'answers' | 'unread'>> {
    const size = await this.db.get<{ answers: number; delivered: number }>(
      'SELECT (SELECT count(*) FROM answers) AS answers, delivered FROM crawl',
    );
    return { answers: size?.answers ?? 0, unread: size?.answers !== size?.delivered };
  }

  async answerTo(asked: string): Promise<Answer | undefined> {
    const stored = await this.db.get<StoredAnswer>('SELECT * FROM answers WHERE asked = ?', asked);
    if (!stored) return undefined;
    const { url, html, charset, at, missed } = stored;
    return html ? { url, bytes: inflateRawSync(html), charset, at } : (JSON.parse(missed ?? '') as Missed);
  }

  keep(asked: string, answer: Answer): Promise<void> {
    const row =
      'reason' in answer
        ? [null, null, null, null, JSON.stringify(answer)]
        : [answer.url, deflateRawSync(answer.bytes), answer.charset, answer.at, null];
    return this.db.insert('INSERT OR REPLACE INTO answers', [[asked, ...row]]);
  }

  async imported(): Promise<Set<string>> {
    return new Set((await this.db.all<{ asked: string }>('SELECT asked FROM imported')).map(({ asked }) => asked));
  }

  async markImported(asked: readonly string[]): Promise<void> {
    await this.db.run('UPDATE crawl SET delivered = (SELECT count(*) FROM answers)');
    await this.db.run('INSERT OR IGNORE INTO imported SELECT value FROM json_each(?)', JSON.stringify(asked));
  }
}

async function prepare(db: Database, path: string): Promise<void> {
  // The lock keeps a second program from crawling for the same project.
  await db.exec('PRAGMA busy_timeout = 1000; PRAGMA locking_mode = EXCLUSIVE');
  const header = await db.get<{ id: number; tables: number }>(
    'SELECT application_id AS id, (SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_application_id',
  );
  if (header?.id !== APPLICATION_ID && header?.tables !== 0)
    throw new TispError('project-unavailable', `${path} is in the way: it is not a TISP crawl. Move it.`);
  await db.exec(`
    PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;
    BEGIN EXCLUSIVE; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = 1;
    CREATE TABLE IF NOT EXISTS crawl (settings TEXT NOT NULL, delivered INTEGER NOT NULL);
    CREATE TABLE IF NOT EXISTS answers (asked TEXT PRIMARY KEY, url TEXT, html BLOB, charset TEXT, at TEXT, missed TEXT);
    CREATE TABLE IF NOT EXISTS imported (asked TEXT PRIMARY KEY);
    COMMIT`);
}

export async function withCrawlFile<Result>(
  project: string,
  work: (file: CrawlFile) => Promise<Result>,
): Promise<Result> {
  const path = crawlPathOf(project);
  let db: Database | undefined;
  try {
    db = await Database.open(path, 'create');
    await prepare(db, path);
    return await work(new CrawlFile(db));
  } catch (error) {
    if (!systemCode(error).startsWith('SQLITE_')) throw error;
    throw new TispError('project-unavailable', `${path}: ${causeOf(error)}.`);
  } finally {
    await db?.close();
  }
}

export interface Unfinished extends CrawlSettings {
  /** How many answers it has kept. */
  answers: number;
  unread: boolean;
}

export async function unfinishedCrawl(project: string): Promise<Unfinished | undefined> {
  if (!existsSync(crawlPathOf(project))) return undefined;
  return withCrawlFile(project, async (file) => {
    const settings = await file.settings();
    return settings && { ...settings, ...(await file.size()) };
  });
}
