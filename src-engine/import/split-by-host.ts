/** Makes a project of its own for each host that a project's pages come from. */

import { existsSync } from 'node:fs';
import { groupBy } from '../base/collections.ts';
import type { Pool } from '../pool/pool.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { importCopies } from './import-pages.ts';
import type { Watcher } from '../project/progress.ts';
import { isAutomatic, withNewProject } from '../project/project-file.ts';
import { pagesByHost } from '../project/snapshots.ts';
import type { Capture } from '../project/captures.ts';
import { itemsOf } from './stored-items.ts';

export interface HostProject {
  host: string;
  project: string;
  pages: number;
}

/** Beside the project, under a name that no file has. */
function pathFor(project: string, host: string): string {
  const stem = `${project.replace(/\.tisp$/i, '')} ${host.replace(/[^\p{L}\p{N}.-]/gu, '_')}`;
  for (let copy = 1; ; copy++) {
    const path = `${stem}${copy > 1 ? ` ${copy}` : ''}.tisp`;
    if (!existsSync(path)) return path;
  }
}

/** Each new project has every capture of its pages, and learns from them afresh. This one stays as it is. */
export async function splitByHost(
  db: Database,
  project: string,
  tools: Watcher & { pool: Pool },
): Promise<HostProject[]> {
  const made: HostProject[] = [];
  for (const [host, pages] of await pagesByHost(db)) {
    const captures = await db.all<Capture & { snapshot: number; imported: string }>(
      `SELECT captures.*, found_by AS foundBy, snapshots.at AS imported FROM captures JOIN snapshots ON snapshots.id = snapshot
       WHERE page IN (SELECT value FROM json_each(?)) ORDER BY captures.id`,
      JSON.stringify(pages),
    );
    const path = pathFor(project, host);
    await withNewProject(path, await isAutomatic(db), async (own) => {
      const history = await History.load(own);
      for (const together of groupBy(captures, ({ snapshot }) => snapshot).values())
        await importCopies(own, history, itemsOf(db, together), together[0]?.imported ?? '', tools);
    });
    made.push({ host, project: path, pages: pages.length });
  }
  return made;
}
