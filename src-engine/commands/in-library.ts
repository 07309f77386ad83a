import { refresh, type LibraryProject } from '../library/catalogue.ts';
import { withLibrary } from '../library/library-file.ts';
import type { Database } from '../project/database.ts';
import type { Context } from './command.ts';

export interface Standing {
  projects: LibraryProject[];
  warnings: string[];
}

/** Any use of a library may update its index, so each has the file to itself. */
export function inLibrary<Result>(
  library: string,
  mode: 'create' | 'use',
  { turnOn }: Context,
  work: (db: Database) => Promise<Result>,
): Promise<Result> {
  return turnOn(library, true, () => withLibrary(library, mode, work));
}

/** Brings the index up to date, but for the project `except`, and asks it something. */
export function askLibrary<Result>(
  library: string,
  context: Context,
  ask: (db: Database, standing: Standing) => Promise<Result>,
  except?: string,
): Promise<Result> {
  return inLibrary(library, 'use', context, async (db) => {
    const standing = await refresh(db, context, except);
    return db.transaction('read', () => ask(db, standing));
  });
}
