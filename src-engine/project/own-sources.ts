/** Tells whether a file is one that data comes from, which no output may replace. */

import { statSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { firstPageIn } from '../sources/read-sources.ts';
import { truePath } from '../paths/true-path.ts';
import { contentHash, PAGE_HASH_LENGTH } from './content-store.ts';
import type { Database } from './database.ts';
import { knownSources } from './snapshots.ts';

/** What a command reads: the files and folders that it was given, and its project. */
export interface Inputs {
  paths: readonly string[];
  db?: Database | undefined;
}

/** The same for a file by any of its links, and in any letter case that its disk allows. */
function identityOf(path: string): string | undefined {
  try {
    const { dev, ino } = statSync(path, { bigint: true });
    return ino === 0n ? truePath(path) : `${dev} ${ino}`;
  } catch {
    return undefined;
  }
}

async function placesOfPages(db: Database, file: string): Promise<string[]> {
  const captures = await db.all<{ source: string; path: string }>(
    'SELECT DISTINCT source, path FROM captures WHERE instr(lower(path), lower(?))',
    basename(file),
  );
  return captures.map(({ source, path }) => join(source, path));
}

/** A file that has moved since its import is known by its name, and by being no newer than that import. */
async function placesOfTables(db: Database, file: string): Promise<string[]> {
  const tables = await db.all<{ name: string; path: string | null; at: string }>(
    "SELECT origin ->> 'file' AS name, origin ->> 'path' AS path, at FROM held_tables WHERE name NOTNULL",
  );
  const written = statSync(file).mtime.toISOString();
  return tables.flatMap(({ name, path, at }) => {
    if (path !== null && identityOf(path)) return path;
    return name === basename(file) && written <= at ? file : [];
  });
}

/** `file` exists. */
export async function isSource(file: string, { paths, db }: Inputs): Promise<boolean> {
  const real = truePath(file);
  const sources = db ? await knownSources(db) : [];
  const named = [...paths, ...sources.map(({ path }) => path)];
  const found = db ? [...(await placesOfPages(db, real)), ...(await placesOfTables(db, real))] : [];
  const identity = identityOf(real);
  if ([...named, ...found].some((path) => identityOf(path) === identity)) return true;

  const page = await firstPageIn(real);
  if (!page) return false;
  if (named.some((folder) => real.startsWith(truePath(folder) + sep))) return true;
  // The folder may have moved since.
  const encodings = new Set([undefined, ...sources.map(({ encoding }) => encoding ?? undefined)]);
  const hashes = [...encodings].map((encoding) => contentHash(page.bytes, encoding, page));
  const sql = `SELECT 1 FROM contents WHERE substr(hash, 1, ${PAGE_HASH_LENGTH}) IN (SELECT value FROM json_each(?))`;
  return Boolean(await db?.get(sql, JSON.stringify(hashes)));
}
