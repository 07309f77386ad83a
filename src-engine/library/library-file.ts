/** The library file: a list of projects, which is kept, and an index of them, which can be made again at any time. */

import { existsSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { causeOf, systemCode, TispError } from '../messages/errors.ts';
import { Database, quoteName } from '../project/database.ts';
import { FIELDS } from '../webtables/ranking.ts';

/** "TISL" in ASCII. */
const APPLICATION_ID = 0x5449534c;
/** Raise it when the index's tables, or what goes into them, change. An index of any other version is made again. */
const INDEX_VERSION = 4;
const BUSY_MILLISECONDS = 3000;

const LIST = `
  CREATE TABLE IF NOT EXISTS projects (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, identity TEXT, removed INTEGER NOT NULL DEFAULT 0)`;

const INDEX = `
  CREATE TABLE indexed (project INTEGER PRIMARY KEY, file_stamp TEXT, content_stamp TEXT, at TEXT);
  CREATE TABLE datasets (id INTEGER PRIMARY KEY, project INTEGER, key TEXT, name TEXT, context TEXT, child INTEGER, rows INTEGER);
  CREATE INDEX datasets_by_project ON datasets (project);
  CREATE TABLE columns (id INTEGER PRIMARY KEY, dataset INTEGER, name TEXT, attribute TEXT, site TEXT, commonest TEXT);
  CREATE INDEX columns_by_dataset ON columns (dataset);
  CREATE INDEX columns_by_attribute ON columns (attribute);
  CREATE TABLE column_values (value TEXT, "column" INTEGER, PRIMARY KEY (value, "column")) WITHOUT ROWID;
  CREATE TABLE key_columns (id INTEGER PRIMARY KEY, dataset INTEGER, key TEXT, name TEXT, numeric INTEGER, kept REAL);
  CREATE TABLE keys (hash INTEGER, "column" INTEGER, PRIMARY KEY (hash, "column")) WITHOUT ROWID;
  CREATE TABLE parts (id INTEGER PRIMARY KEY, dataset INTEGER, rows INTEGER, columns INTEGER, filled REAL);
  CREATE INDEX parts_by_dataset ON parts (dataset);
  CREATE TABLE part_texts (id INTEGER PRIMARY KEY, part TEXT);
  CREATE VIRTUAL TABLE part_terms USING fts5(${FIELDS.join()}, tokenize = ascii);
  CREATE VIRTUAL TABLE vocabulary USING fts5vocab(part_terms, row);
  CREATE TABLE schemas (project INTEGER, site TEXT, attributes TEXT, PRIMARY KEY (project, site, attributes)) WITHOUT ROWID`;

/** Leaves the list of projects. */
export async function emptyIndex(db: Database): Promise<void> {
  for (const type of ['virtual', 'table']) {
    const tables = await db.all<{ name: string }>(
      "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = ? AND name NOT LIKE 'sqlite%' AND name <> 'projects'",
      type,
    );
    for (const { name } of tables) await db.exec(`DROP TABLE ${quoteName(name)}`);
  }
  await db.exec(`${LIST}; ${INDEX}; PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${INDEX_VERSION}`);
}

const notALibrary = (path: string): TispError =>
  new TispError('not-a-library', `${path} is not a TISP library. Name another file.`);

async function prepare(db: Database, path: string): Promise<void> {
  const header = await db.get<{ id: number; version: number; tables: number }>(
    `SELECT application_id AS id, user_version AS version, (SELECT count(*) FROM sqlite_schema) AS tables
     FROM pragma_application_id, pragma_user_version`,
  );
  if (header?.id !== APPLICATION_ID && header?.tables !== 0) throw notALibrary(path);
  if (header.id === APPLICATION_ID && header.version === INDEX_VERSION) return;
  // A search in one program then goes on while another is indexing.
  await db.exec('PRAGMA journal_mode = WAL');
  await db.transaction('write', () => emptyIndex(db));
}

/** To `use` a library that is not there is to use an empty one, and makes no file. */
export async function withLibrary<Result>(
  path: string,
  mode: 'create' | 'use',
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  let db: Database | undefined;
  try {
    if (mode === 'create') await mkdir(dirname(path), { recursive: true });
    db = await Database.open(mode === 'create' || existsSync(path) ? path : '', 'create');
    await db.exec(
      `PRAGMA busy_timeout = ${BUSY_MILLISECONDS}; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -65536`,
    );
    await prepare(db, path);
    return await work(db);
  } catch (error) {
    const code = systemCode(error);
    if (code === 'SQLITE_NOTADB') throw notALibrary(path);
    if (error instanceof TispError || code === '') throw error;
    const advice =
      code === 'SQLITE_CORRUPT' ? ' Delete it and add the projects again: it holds no data of its own.' : '';
    throw new TispError('library-unavailable', `${path}: ${causeOf(error)}.${advice}`);
  } finally {
    await db?.close();
  }
}
