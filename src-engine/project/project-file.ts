/** Creates and opens project files. A project is open only for as long as one command takes. */

import { rmSync } from 'node:fs';
import { constants, copyFile, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { getOrInsert } from '../base/collections.ts';
import { causeOf, systemCode, TispError } from '../messages/errors.ts';
import { checkAll, Checksums, isDamage, sumAll } from './checksums.ts';
import { Database } from './database.ts';
import { APPLICATION_ID, FORMAT_VERSION, MIGRATIONS } from './schema.ts';

type Work<Result> = (db: Database) => Promise<Result>;

/** How long to wait for another program to finish with the file. */
const BUSY_MILLISECONDS = 3000;
/** Pages are read in the order of their hashes, so their rows go all over the indexes. */
const TEMPORARY_CACHE_KB = 16 * 1024;

async function migrate(db: Database, from: number): Promise<void> {
  for (const step of MIGRATIONS.slice(from)) await db.exec(step);
  await db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}`);
}

const formatOf = (db: Database): Promise<{ id: number; format: number } | undefined> =>
  db.get('SELECT application_id AS id, user_version AS format FROM pragma_application_id, pragma_user_version');

/** Fails for a file that this version cannot read. */
async function isCurrent(db: Database, path: string): Promise<boolean> {
  const header = await formatOf(db);
  if (header?.id !== APPLICATION_ID) throw notAProject(path);
  if (header.format <= FORMAT_VERSION) return header.format === FORMAT_VERSION;
  const formats = `its format is ${header.format}, and this version reads up to ${FORMAT_VERSION}`;
  throw new TispError(
    'newer-format',
    `${path} was made by a newer version of TISP: ${formats}. Update TISP to open it.`,
  );
}

function upgrade(db: Database): Promise<void> {
  return db.transaction('write', async () => {
    // Another program may have come first.
    const { format = 0 } = (await formatOf(db)) ?? {};
    if (format === FORMAT_VERSION) return;
    await checkAll(db);
    await migrate(db, format);
    await sumAll(db);
  });
}

/** By path and time of change. They last as long as the process. */
const upgradedCopies = new Map<string, Promise<string>>();

/** An older project that cannot be written to is read from an upgraded copy. */
function upgradedCopy(db: Database, path: string, changed: number): Promise<string> {
  return getOrInsert(upgradedCopies, `${path} ${changed}`, async () => {
    const folder = await mkdtemp(join(tmpdir(), 'tisp-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    const copy = join(folder, 'project.tisp');
    await db.run('VACUUM INTO ?', copy);
    await using(copy, upgrade, path);
    return copy;
  });
}

function notAProject(path: string): TispError {
  return new TispError('not-a-project', `${path} is not a TISP project.`);
}

function damaged(path: string): TispError {
  const remedy = 'If it was copied while TISP was changing it, copy it again. Otherwise use a backup, or its sources';
  return new TispError('project-unavailable', `${path}: the file is damaged. ${remedy}.`);
}

/** `shown` is what the user knows the file as. */
async function using<Result>(path: string, work: Work<Result>, shown = path): Promise<Result> {
  let db: Database | undefined;
  try {
    db = await Database.open(path, path === '' ? 'create' : 'existing');
    await db.exec(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF`);
    return await work(db);
  } catch (error) {
    if (systemCode(error) === 'SQLITE_NOTADB') throw notAProject(shown);
    // A text that was damaged before the project had checksums shows only when it is parsed.
    if (isDamage(error) || (error instanceof SyntaxError && error.message.includes('JSON'))) throw damaged(shown);
    if (!systemCode(error).startsWith('SQLITE_')) throw error;
    throw new TispError('project-unavailable', `${shown || 'The temporary project'}: ${causeOf(error)}.`);
  } finally {
    await db?.close();
  }
}

function initialise<Result>(db: Database, work: Work<Result>): Promise<Result> {
  return db.transaction('write', async () => {
    await migrate(db, 0);
    return work(db);
  });
}

/** Does the work in one transaction. */
export async function withProject<Result>(path: string, mode: 'read' | 'write', work: Work<Result>): Promise<Result> {
  const details = await stat(path).catch((error: unknown) => {
    throw new TispError('project-unavailable', `${path}: ${causeOf(error)}.`);
  });
  if (!details.isFile()) throw notAProject(path);
  return using(path, async (db) => {
    try {
      if (!(await isCurrent(db, path))) await upgrade(db);
    } catch (error) {
      if (mode === 'write' || !/^SQLITE_(READONLY|CANTOPEN)$/.test(systemCode(error))) throw error;
      const copy = await upgradedCopy(db, path, details.mtimeMs);
      return using(copy, (own) => Checksums.transaction(own, copy, mode, work), path);
    }
    return Checksums.transaction(db, path, mode, work);
  });
}

/** An import that was killed leaves a project with no pages, which `new` may take up again. */
async function isUnfinished(db: Database): Promise<boolean> {
  return Boolean(
    await db.get(
      "SELECT 1 FROM settings WHERE name = 'unfinished' AND NOT EXISTS (SELECT 1 FROM snapshots) AND NOT EXISTS (SELECT 1 FROM log)",
    ),
  );
}

/** It is made elsewhere and copied in one step, so that whatever stands at the path is a whole project. */
async function createEmpty(path: string, automatic: boolean): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'tisp-'));
  try {
    const model = join(folder, 'empty.tisp');
    await writeFile(model, '');
    await using(model, (db) =>
      initialise(db, async () => {
        await db.run("INSERT INTO settings VALUES ('unfinished', 'true')");
        await setAutomatic(db, automatic);
        await sumAll(db);
      }),
    );
    await copyFile(model, path, constants.COPYFILE_EXCL);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Never replaces a file, and leaves none behind if the work fails. */
export async function withNewProject<Result>(path: string, automatic: boolean, work: Work<Result>): Promise<Result> {
  const exists = new TispError(
    'project-exists',
    `${path} exists already. Use "tisp add" to add pages to a project, or choose another name.`,
  );
  /** Only a file that this work has had to itself may be removed. */
  let own = false;
  await createEmpty(path, automatic).catch(async (error: unknown) => {
    if (systemCode(error) !== 'EEXIST')
      throw new TispError('project-unavailable', `${path} cannot be created: ${causeOf(error)}.`);
    const isOurs = async (db: Database): Promise<boolean> =>
      (await formatOf(db))?.id === APPLICATION_ID && isUnfinished(db);
    if (!(await using(path, isOurs).catch(() => false))) throw exists;
  });
  try {
    return await withProject(path, 'write', async (db) => {
      own = await isUnfinished(db);
      if (!own) throw exists;
      await db.run("DELETE FROM settings WHERE name = 'unfinished'");
      await setAutomatic(db, automatic);
      return work(db);
    });
  } catch (error) {
    if (own) await rm(path, { force: true });
    throw error;
  }
}

export function withTemporaryProject<Result>(work: Work<Result>): Promise<Result> {
  return using('', async (db) => {
    // It is thrown away if anything fails, so no statement need be undone, and no reference checked.
    await db.exec(`PRAGMA journal_mode = OFF; PRAGMA foreign_keys = OFF; PRAGMA cache_size = -${TEMPORARY_CACHE_KB}`);
    return initialise(db, work);
  });
}

export async function isAutomatic(db: Database): Promise<boolean> {
  return (await db.get<{ value: string }>("SELECT value FROM settings WHERE name = 'automatic'"))?.value === 'true';
}

export function setAutomatic(db: Database, automatic: boolean): Promise<void> {
  return db.run("INSERT OR REPLACE INTO settings VALUES ('automatic', ?)", String(automatic));
}
