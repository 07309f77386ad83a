/** The projects of a library, and keeping its index true to them. */

import { stat } from 'node:fs/promises';
import { systemCode, TispError } from '../messages/errors.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { withProject } from '../project/project-file.ts';
import { stampsOf } from '../project/stamps.ts';
import { Workbook } from '../sheets/workbook.ts';
import { truePath } from '../paths/true-path.ts';
import { ViewBuilder } from '../views/build-views.ts';
import type { Copier } from '../views/copies.ts';
import { datasetsIn } from './project-parts.ts';
import { clearProject, writeDatasets } from './write-index.ts';

export type Indexer = Copier;

export interface LibraryProject {
  path: string;
  /** `missing`: there is no file at its path. `outdated`: the file has changed, and could not be read. */
  state: 'current' | 'missing' | 'outdated';
  datasets: number;
  rows: number;
  indexedAt: string | null;
}

interface Entry {
  id: number;
  path: string;
  identity: string | null;
  fileStamp: string | null;
  contentStamp: string | null;
}

const fileStampOf = (path: string): Promise<string | undefined> =>
  stat(path).then(
    ({ size, mtimeMs, ctimeMs }) => [size, mtimeMs, ctimeMs].join(),
    () => undefined,
  );

const entries = (db: Database): Promise<Entry[]> =>
  db.all(
    `SELECT id, path, identity, file_stamp AS fileStamp, content_stamp AS contentStamp
     FROM projects LEFT JOIN indexed ON project = id WHERE NOT removed ORDER BY path`,
  );

/** A project whose old file is gone has been moved here, and takes its old entry's place. */
async function dropMoved(db: Database, id: number, identity: string): Promise<void> {
  for (const other of await entries(db)) {
    if (other.id === id || other.identity !== identity || (await fileStampOf(other.path))) continue;
    await clearProject(db, other.id);
    await db.run('DELETE FROM projects WHERE id = ?', other.id);
  }
}

async function index(db: Database, { id, path, contentStamp }: Entry, indexer: Indexer): Promise<void> {
  await withProject(path, 'read', async (project) => {
    const { identity, content } = await stampsOf(project);
    const stamps = [id, (await fileStampOf(path)) ?? null, content, new Date().toISOString()];
    if (content !== contentStamp) {
      const layouts = new PageLayouts(project, await History.load(project));
      const workbook = await Workbook.open(layouts, indexer);
      try {
        workbook.present(layouts);
        // Other views only repeat what the library has already.
        workbook.views = await new ViewBuilder(workbook, layouts, indexer).all(({ start }) => start.as === 'file');
        await dropMoved(db, id, identity);
        await clearProject(db, id);
        await writeDatasets(db, id, datasetsIn(workbook, layouts, identity), indexer);
      } finally {
        await workbook.close();
      }
    }
    await db.run('UPDATE projects SET identity = ? WHERE id = ?', identity, id);
    await db.insert('INSERT OR REPLACE INTO indexed', [stamps]);
  });
}

const indexInTurn = (db: Database, entry: Entry, indexer: Indexer): Promise<void> =>
  indexer.turnOn(entry.path, false, () => index(db, entry, indexer));

/** Lists projects, to be indexed when the library is next used. One that a person has removed stays out. */
export async function listProjects(db: Database, paths: readonly string[]): Promise<void> {
  const known = new Set((await db.all<{ path: string }>('SELECT path FROM projects')).map(({ path }) => path));
  for (const path of paths.map(truePath))
    if (!known.has(path) && (await fileStampOf(path)))
      await db.run('INSERT OR IGNORE INTO projects (path) VALUES (?)', path);
}

/** Nothing is listed if it cannot be indexed. */
export async function addProject(db: Database, given: string, indexer: Indexer): Promise<void> {
  const path = truePath(given);
  await db.transaction('write', async () => {
    await db.run('INSERT INTO projects (path) VALUES (?) ON CONFLICT DO UPDATE SET removed = 0', path);
    for (const entry of await entries(db)) if (entry.path === path) await indexInTurn(db, entry, indexer);
  });
}

export async function removeProject(db: Database, given: string): Promise<void> {
  const entry = (await entries(db)).find(({ path }) => path === truePath(given));
  if (!entry) throw new TispError('unknown-id', `${given} is not in the library.`);
  await clearProject(db, entry.id);
  await db.run('UPDATE projects SET removed = 1 WHERE id = ?', entry.id);
}

/** Indexes the projects that have changed, but for `except`. One that cannot be read keeps what it had, with a warning. */
export async function refresh(
  db: Database,
  indexer: Indexer,
  except?: string,
): Promise<{ projects: LibraryProject[]; warnings: string[] }> {
  const failures = new Map<string, string>();
  for (const entry of await entries(db)) {
    const stamp = await fileStampOf(entry.path);
    // One that has gone before it was ever read leaves nothing to warn about.
    if (stamp === undefined && entry.identity === null) await db.run('DELETE FROM projects WHERE id = ?', entry.id);
    if (stamp === undefined || stamp === entry.fileStamp || entry.path === except) continue;
    await db
      .transaction('write', () => indexInTurn(db, entry, indexer))
      .catch((error: unknown) => {
        const busy = systemCode(error) === 'SQLITE_BUSY';
        if (!busy && (!(error instanceof TispError) || error.code === 'cancelled')) throw error;
        failures.set(
          entry.path,
          busy
            ? `Another program is updating the library, so ${entry.path} was not read again.`
            : (error as TispError).message,
        );
      });
  }
  const listed = await db.all<Omit<LibraryProject, 'state'>>(
    `SELECT path, at AS indexedAt, count(datasets.id) AS datasets, coalesce(sum(rows), 0) AS rows FROM projects
     LEFT JOIN indexed ON indexed.project = projects.id LEFT JOIN datasets ON datasets.project = projects.id
     WHERE NOT removed GROUP BY path ORDER BY path`,
  );
  const projects = await Promise.all(
    listed.map(async (one): Promise<LibraryProject> => {
      const state = !(await fileStampOf(one.path)) ? 'missing' : failures.has(one.path) ? 'outdated' : 'current';
      return { ...one, state };
    }),
  );
  const warnings = projects.flatMap(({ path, state, indexedAt }) => {
    if (state === 'current') return [];
    const why =
      failures.get(path) ??
      `${path} has been moved or deleted; add it from its new place, or remove it from the library.`;
    return `${why} ${indexedAt ? 'Its results are as they were when it was last read' : 'It gives no results'}.`;
  });
  return { projects, warnings };
}
