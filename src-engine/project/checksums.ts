/**
 * SQLite notices only damage that breaks its own structure, so a project keeps a checksum of each table. A table is
 * checked before the first statement that names it, and summed again before a write commits. So no reader or writer
 * can forget either, and a command pays only for the tables that it uses.
 */

import { stat } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import { getOrInsert } from '../base/collections.ts';
import { systemCode } from '../messages/errors.ts';
import { quoteName, type Database } from './database.ts';

const SCHEMA = 'sqlite_schema';
/** Copies that can be made again. Their damage is not the project's. */
const CACHES = new Set(['sheet_runs', 'sheet_scan']);
/** The saved pages are summed apart from their table, so that damage to one of them does not stop an export. */
const PAGES = { part: 'contents.html', table: 'contents', column: 'html', usedBy: /\bhtml\b/ };
/** For a table with no rowid, the columns that order its rows, each with a value below all others. */
const KEYS = new Map([['sightings', { element: '', content: 0 }]]);

const NAMED = /\b(?:FROM|JOIN|INTO|UPDATE)\s+(\w+)/g;
const WRITTEN = /\b(?:DELETE FROM|INTO|UPDATE)\s+(\w+)/g;
const EMPTIED = /^DELETE FROM (\w+)$/;

/** Rows are fetched as one text, many at a time, but for long ones. This bounds that text at 64 MB. */
const [ROWS_PER_QUERY, LONG_ROW] = [1024, 64 * 1024];

/** As SQLite reports the damage that it finds itself. */
const damage = (): Error => Object.assign(new Error('a checksum does not match'), { code: 'SQLITE_CORRUPT' });

export const isDamage = (error: unknown): boolean =>
  systemCode(error) === 'SQLITE_CORRUPT' ||
  (error instanceof Error && error.message.endsWith('unsupported file format'));

const tableOf = (part: string): string => (part === PAGES.part ? PAGES.table : part);

async function sumOfSchema(db: Database): Promise<number> {
  const objects = await db.all('SELECT name, sql, user_version FROM sqlite_schema, pragma_user_version ORDER BY name');
  return crc32(JSON.stringify(objects));
}

async function sumOf(db: Database, part: string): Promise<number> {
  if (part === SCHEMA) return sumOfSchema(db);
  const table = tableOf(part);
  const names = await db.all<{ name: string }>('SELECT name FROM pragma_table_info(?)', table);
  const columns = names.flatMap(({ name }) =>
    table !== PAGES.table || (name === PAGES.column) === (part === PAGES.part) ? quoteName(name) : [],
  );
  const text = `concat_ws(char(31), ${columns.map((column) => `typeof(${column}), ${column}`).join()})`;
  const size = columns.map((column) => `coalesce(octet_length(${column}), 0)`).join(' + ');
  const lowest: Record<string, string | number> = KEYS.get(table) ?? { rowid: 0 };
  const keys = Object.keys(lowest);
  const [key, slots] = [keys.join(), keys.map(() => '?').join()];
  const rest = `FROM ${quoteName(table)} WHERE (${key}) >= (${slots}) ORDER BY ${key}`;
  let sum = 0;
  let from: (string | number)[] | undefined = Object.values(lowest);
  while (from) {
    const some = await db.get<{ short: Buffer | null; long: string }>(
      `SELECT CAST(group_concat(short, char(30)) AS BLOB) AS short,
         json_group_array(json(place)) FILTER (WHERE short ISNULL) AS long
       FROM (SELECT iif(${size} > ${LONG_ROW}, NULL, ${text}) AS short,
         iif(${size} > ${LONG_ROW}, json_array(${key}), NULL) AS place ${rest} LIMIT ${ROWS_PER_QUERY})`,
      ...from,
    );
    if (some?.short) sum = crc32(some.short, sum);
    for (const place of JSON.parse(some?.long ?? '[]') as number[][]) {
      const row = await db.get<{ long: Buffer }>(`SELECT CAST(${text} AS BLOB) AS long ${rest} LIMIT 1`, ...place);
      sum = crc32(row?.long ?? '', sum);
    }
    const next: Record<string, string | number> | undefined = await db.get(
      `SELECT ${key} ${rest} LIMIT 1 OFFSET ${ROWS_PER_QUERY}`,
      ...from,
    );
    from = next && Object.values(next);
  }
  return sum;
}

/** Of a table and its indexes. That of the schema takes in the list of free pages. */
async function checkStructure(db: Database, table: string): Promise<void> {
  const found = await db.get<{ integrity_check: string }>(`PRAGMA integrity_check(${quoteName(table)})`);
  if (found?.integrity_check !== 'ok') throw damage();
}

async function partsOf(db: Database): Promise<string[]> {
  const tables = await db.all<{ name: string }>(
    "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> 'checksums' AND name NOT LIKE 'sqlite%'",
  );
  return [SCHEMA, ...tables.map(({ name }) => name), PAGES.part];
}

async function storeSums(db: Database, parts: Iterable<string>): Promise<void> {
  for (const part of parts) await db.run('INSERT OR REPLACE INTO checksums VALUES (?, ?)', part, await sumOf(db, part));
}

/** For a new file, or one whose tables have changed their form. */
export async function sumAll(db: Database): Promise<void> {
  await storeSums(db, await partsOf(db));
}

/** Before a migration, whose new sums would vouch for any damage. A file of format 5 or below has only its structure to go by. */
export async function checkAll(db: Database): Promise<void> {
  const summed = await db.get("SELECT 1 FROM sqlite_schema WHERE name = 'checksums'");
  if (summed) await new Checksums(db, new Set()).checkAll();
  const found = await db.get<{ integrity_check: string }>('PRAGMA integrity_check(1)');
  if (found?.integrity_check !== 'ok' || (await db.get('PRAGMA foreign_key_check'))) throw damage();
}

/** What this process has found sound in each file, for as long as nothing else touches that file. */
const remembered = new Map<string, { stamp: string; sound: Set<string> }>();

async function stateOf(path: string): Promise<{ file: string; stamp: string; size: number }> {
  const { dev, ino, size, mtimeNs, ctimeNs } = await stat(path, { bigint: true });
  return { file: `${dev} ${ino} ${path}`, stamp: `${size} ${mtimeNs} ${ctimeNs}`, size: Number(size) };
}

export class Checksums {
  private readonly checks = new Map<string, Promise<void>>();
  private readonly written = new Set<string>();

  constructor(
    private readonly db: Database,
    private readonly sound: Set<string>,
  ) {}

  /** Does the work in one transaction, on a connection that checks each table before it is used. */
  static async transaction<Result>(
    db: Database,
    path: string,
    mode: 'read' | 'write',
    work: (db: Database) => Promise<Result>,
  ): Promise<Result> {
    let sound = new Set<string>();
    const result = await db.transaction(mode, async () => {
      // The first query takes the lock under which the file stays as it is.
      const stated = await db.get<{ size: number }>(
        'SELECT page_count * page_size AS size FROM pragma_page_count, pragma_page_size',
      );
      const { file, stamp, size } = await stateOf(path);
      if (remembered.get(file)?.stamp !== stamp) remembered.set(file, { stamp, sound });
      sound = remembered.get(file)?.sound ?? sound;
      const checksums = new Checksums(db, sound);
      await checksums.check(SCHEMA);
      // A copy that was made in the middle of a write is longer than its header says.
      if (size > (stated?.size ?? 0)) await checksums.checkAll();
      const parts = new Set(await partsOf(db));
      const done = await work(db.watched((sql) => checksums.before(sql, parts)));
      await storeSums(db, checksums.written);
      return done;
    });
    const after = mode === 'write' && (await stateOf(path).catch(() => undefined));
    if (after) remembered.set(after.file, { stamp: after.stamp, sound });
    return result;
  }

  async checkAll(): Promise<void> {
    for (const part of await partsOf(this.db)) if (!CACHES.has(part)) await this.check(part);
  }

  private async before(sql: string, parts: ReadonlySet<string>): Promise<void> {
    const tablesIn = (pattern: RegExp): string[] =>
      [...sql.matchAll(pattern)].flatMap(([, name = '']) => (parts.has(name) ? name : []));
    const [named, written] = [tablesIn(NAMED), tablesIn(WRITTEN)];
    const [, emptied] = EMPTIED.exec(sql) ?? [];
    if (emptied && CACHES.has(emptied)) this.checks.set(emptied, checkStructure(this.db, emptied));
    if (written.includes(PAGES.table)) written.push(PAGES.part);
    if (named.includes(PAGES.table) && PAGES.usedBy.test(sql)) named.push(PAGES.part);
    for (const part of [...named, ...written]) await this.check(part);
    for (const part of written) this.written.add(part);
  }

  private check(part: string): Promise<void> {
    return getOrInsert(this.checks, part, async () => {
      if (this.sound.has(part)) return;
      if (part !== PAGES.part) await checkStructure(this.db, part);
      // A damaged name in the schema makes a query fail as if it were misspelt.
      const matches = async (): Promise<unknown> =>
        this.db.get('SELECT 1 FROM checksums WHERE part = ? AND sum = ?', part, await sumOf(this.db, part));
      const found = await matches().catch((error: unknown) => {
        if (systemCode(error) !== 'SQLITE_ERROR') throw error;
      });
      if (!found) throw damage();
      this.sound.add(part);
    });
  }
}
