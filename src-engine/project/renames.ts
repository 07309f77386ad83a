/** A project that TISP renames keeps its former names, by which the projects that copy from it find it again. */

import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { systemCode } from '../messages/errors.ts';
import { Database } from './database.ts';

interface Rename {
  from: string;
  to: string;
  at: string;
}

async function renamesOf(db: Database): Promise<Rename[]> {
  const stored = await db.get<{ value: string }>("SELECT value FROM settings WHERE name = 'renames'");
  return JSON.parse(stored?.value ?? '[]') as Rename[];
}

/** Both are in one folder. */
export async function recordRename(db: Database, from: string, to: string): Promise<void> {
  const rename: Rename = { from: basename(from), to: basename(to), at: new Date().toISOString() };
  await db.run(
    "INSERT OR REPLACE INTO settings VALUES ('renames', ?)",
    JSON.stringify([...(await renamesOf(db)), rename]),
  );
}

/** It is not opened as a project, which would bring a file that has no part in this to the current format. */
async function peekRenames(path: string): Promise<Rename[]> {
  let db: Database | undefined;
  try {
    return await renamesOf((db = await Database.open(path, 'existing')));
  } catch (error) {
    if (error instanceof SyntaxError || systemCode(error).startsWith('SQLITE_')) return [];
    throw error;
  } finally {
    await db?.close();
  }
}

/** The projects that were at a path at some time, and have been renamed since. A copy of one is not among them. */
export async function renamedFrom(path: string, since: string): Promise<string[]> {
  const names = await readdir(dirname(path)).catch(() => []);
  const found: string[] = [];
  for (const name of names.filter((one) => /\.tisp$/i.test(one))) {
    const renames = (await peekRenames(join(dirname(path), name))).filter(({ at }) => at >= since);
    if (renames[0]?.from === basename(path) && renames.at(-1)?.to === name) found.push(join(dirname(path), name));
  }
  return found;
}
