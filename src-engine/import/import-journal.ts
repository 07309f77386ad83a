/**
 * What the pool has worked out for an unfinished import, in a file beside its project. An import makes the same choices
 * from the same pages, so one that is run again takes its answers from here, and the project needs no state between.
 */

import { createHash } from 'node:crypto';
import { statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { deserialize, serialize } from 'node:v8';
import { VERSION } from '../base/version.ts';
import { systemCode } from '../messages/errors.ts';
import { journalPathOf } from '../paths/beside-project.ts';
import { Database, type SqlValue } from '../project/database.ts';

/** "TISI" in ASCII. */
const APPLICATION_ID = 0x54495349;
/** Work on fewer pages than this is not worth a write, and so a small import makes no file. */
const PAGES_PER_WRITE = 128;

/** What it takes to run the import again. */
export interface Interrupted {
  sources: string[];
  encoding?: string | undefined;
  learnFrom?: number | undefined;
}

const hashOf = (value: unknown): string => createHash('sha1').update(JSON.stringify(value)).digest('hex');

/** The journal only saves time. One that cannot be read or written stops no import. */
function passOver(error: unknown): undefined {
  if (!systemCode(error).startsWith('SQLITE_')) throw error;
}

/** Nothing for a file that is no journal. */
async function headerOf(project: string): Promise<{ basis: string; import: string } | undefined> {
  const db = await Database.open(journalPathOf(project), 'existing').catch(passOver);
  try {
    return await db
      ?.get<{ basis: string; import: string }>(
        `SELECT * FROM header, pragma_application_id WHERE application_id = ${APPLICATION_ID}`,
      )
      .catch(passOver);
  } finally {
    await db?.close();
  }
}

export async function interruptedImport(project: string): Promise<Interrupted | null> {
  return JSON.parse((await headerOf(project))?.import ?? 'null') as Interrupted | null;
}

export async function forgetImport(project: string): Promise<void> {
  if (!(await headerOf(project))) return;
  for (const ending of ['', '-journal']) await rm(journalPathOf(project) + ending, { force: true });
}

export class ImportJournal {
  /** The contents that an earlier run had read. */
  readonly recalled = new Set<number>();
  private db: Promise<Database | undefined> | undefined;
  private waiting: SqlValue[][] = [];
  private waitingPages = 0;

  private constructor(
    private readonly project: string,
    private readonly header: [basis: string, given: string],
    private readonly resumes: boolean,
  ) {
    if (resumes) this.db = Database.open(journalPathOf(project), 'existing').catch(passOver);
  }

  /** Call it once the pages are stored. A journal of other pages, or of another version of TISP, is deleted. */
  static async open(project: string, db: Database, given: Interrupted): Promise<ImportJournal> {
    const stored = await db.get(`SELECT
      (SELECT group_concat(concat_ws(' ', id, hash, cut, named)) FROM contents),
      (SELECT group_concat(concat_ws(' ', id, hash, named)) FROM parts)`);
    const basis = hashOf([VERSION, stored]);
    const resumes = (await headerOf(project))?.basis === basis;
    if (!resumes) await forgetImport(project);
    return new ImportJournal(project, [basis, JSON.stringify(given)], resumes);
  }

  /** `question` must hold all that the answer hangs on, besides the `contents`. `lean` gives what is kept of it. */
  async answer<Answer>(
    question: unknown,
    contents: number[],
    work: () => Promise<Answer>,
    lean = (answer: Answer): Answer => answer,
  ): Promise<Answer> {
    const key = hashOf([question, contents]);
    const earlier = this.resumes ? await this.db : undefined;
    const known = await earlier
      ?.get<{ answer: Buffer }>('SELECT answer FROM answers WHERE question = ?', key)
      .catch(passOver);
    if (known) {
      for (const content of contents) this.recalled.add(content);
      return deserialize(known.answer) as Answer;
    }
    const answer = await work();
    this.waiting.push([key, serialize(lean(answer))]);
    if ((this.waitingPages += contents.length) >= PAGES_PER_WRITE) await this.write();
    return answer;
  }

  async close(): Promise<void> {
    const { db } = this;
    this.db = Promise.resolve(undefined);
    await (await db)?.close();
  }

  private async write(): Promise<void> {
    const rows = this.waiting;
    [this.waiting, this.waitingPages] = [[], 0];
    const db = await (this.db ??= this.create());
    await db?.insert('INSERT OR IGNORE INTO answers', rows).catch(passOver);
  }

  /** Someone else's file of that name is left alone. */
  private async create(): Promise<Database | undefined> {
    const path = journalPathOf(this.project);
    const db = statSync(path, { throwIfNoEntry: false })?.size
      ? undefined
      : await Database.open(path, 'create').catch(passOver);
    await db
      ?.transaction('write', async () => {
        await db.exec(`PRAGMA application_id = ${APPLICATION_ID};
          CREATE TABLE header (basis TEXT, import TEXT); CREATE TABLE answers (question TEXT PRIMARY KEY, answer BLOB)`);
        await db.insert('INSERT INTO header', [this.header]);
      })
      .catch(passOver);
    return db;
  }
}
