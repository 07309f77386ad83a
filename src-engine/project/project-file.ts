/** Creates and opens project files. A project is open only for as long as one command takes. */

import { constants, copyFile, mkdtemp, rm, stat, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { causeOf, systemCode, TispError } from '../errors.ts';
import { Database } from './database.ts';
import { APPLICATION_ID, FORMAT_VERSION, MIGRATIONS } from './schema.ts';

type Work<Result> = (db: Database) => Promise<Result>;

/** How long to wait for another program to finish with the file. */
const BUSY_MILLISECONDS = 3000;

async function migrate(db: Database, from: number): Promise<void> {
  for (const step of MIGRATIONS.slice(from)) await db.exec(step);
  await db.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${FORMAT_VERSION}`);
}

const formatOf = (db: Database): Promise<{ id: number; format: number } | undefined> =>
  db.get('SELECT application_id AS id, user_version AS format FROM pragma_application_id, pragma_user_version');

async function checkFormat(db: Database, path: string): Promise<void> {
  const header = await formatOf(db);
  if (header?.id !== APPLICATION_ID) throw notAProject(path);
  if (header.format > FORMAT_VERSION) {
    const formats = `its format is ${header.format}, and this version reads up to ${FORMAT_VERSION}`;
    throw new TispError(
      'newer-format',
      `${path} was made by a newer version of TISP: ${formats}. Update TISP to open it.`,
    );
  }
  if (header.format < FORMAT_VERSION)
    await db.transaction('write', async () => migrate(db, (await formatOf(db))?.format ?? header.format));
}

function notAProject(path: string): TispError {
  return new TispError('not-a-project', `${path} is not a TISP project.`);
}

async function using<Result>(path: string, work: Work<Result>): Promise<Result> {
  let db: Database | undefined;
  try {
    db = await Database.open(path, path === '' ? 'create' : 'existing');
    await db.exec(`PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF`);
    return await work(db);
  } catch (error) {
    if (systemCode(error) === 'SQLITE_NOTADB') throw notAProject(path);
    // SQLite has no checksums, so damage inside a stored text shows only when that is parsed.
    if (error instanceof SyntaxError && error.message.includes('JSON'))
      throw new TispError('project-unavailable', `${path}: the file is damaged.`);
    if (!systemCode(error).startsWith('SQLITE_')) throw error;
    throw new TispError('project-unavailable', `${path || 'The temporary project'}: ${causeOf(error)}.`);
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
    await checkFormat(db, path);
    return db.transaction(mode, () => work(db));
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
  return using('', (db) => initialise(db, work));
}

export async function isAutomatic(db: Database): Promise<boolean> {
  return (await db.get<{ value: string }>("SELECT value FROM settings WHERE name = 'automatic'"))?.value === 'true';
}

export function setAutomatic(db: Database, automatic: boolean): Promise<void> {
  return db.run("INSERT OR REPLACE INTO settings VALUES ('automatic', ?)", String(automatic));
}
