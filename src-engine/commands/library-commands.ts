/** The commands of the library: its projects, search, and the services on its attribute statistics. */

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { unique } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { addProject, listProjects, refresh, removeProject } from '../library/catalogue.ts';
import { emptyIndex } from '../library/library-file.ts';
import { search as findTables } from '../library/search.ts';
import { propertiesOf, valuesOf } from '../library/services.ts';
import { loadStatistics, supportFor } from '../library/statistics.ts';
import type { Database } from '../project/database.ts';
import { attributeOf } from '../webtables/terms.ts';
import { ownTurnsCommand, type Context } from './command.ts';
import { askLibrary, inLibrary, type Standing } from './in-library.ts';
import { path } from './inputs.ts';

const words = z.string().max(1000, 'up to 1,000 characters can be given');
const attributes = z
  .array(words)
  .max(50)
  .transform((names) => unique(names.map(attributeOf).filter(Boolean)));
const inFile = z.object({ library: path });
const withProjects = inFile.extend({ projects: z.array(path) });
const limited = (usual: number): z.ZodObject<{ library: typeof path; limit: z.ZodDefault<z.ZodInt> }> =>
  inFile.extend({ limit: z.int().min(1).max(1000).default(usual) });

function emptiness(library: string, { projects }: Standing, { windowed }: Context): string | undefined {
  if (projects.length > 0) return undefined;
  const why = windowed || existsSync(library) ? '' : `: there is no file ${library}`;
  return `The library is empty${why}. ${windowed ? 'Projects join it when they are opened.' : 'Add projects with "tisp library add".'}`;
}

/** `note` says why there is no result, or why it is to be taken with care. */
function asking<Result extends { note: string | null }>(
  library: string,
  context: Context,
  ask: (db: Database) => Promise<Result>,
): Promise<Result & { warnings: string[] }> {
  return askLibrary(library, context, async (db, standing) => {
    const result = await ask(db);
    return { ...result, note: emptiness(library, standing, context) ?? result.note, warnings: standing.warnings };
  });
}

async function summary(db: Database, standing: Standing): Promise<Standing & { schemas: number; attributes: number }> {
  const statistics = await loadStatistics(db);
  return { ...standing, schemas: statistics.having([]).length, attributes: statistics.attributes };
}

export const library = ownTurnsCommand(inFile, (input, context) => askLibrary(input.library, context, summary));

/** One project that cannot be read does not keep the others out. */
export const libraryAdd = ownTurnsCommand(withProjects, (input, context) =>
  inLibrary(input.library, 'create', context, async (db) => {
    const failures: TispError[] = [];
    for (const project of input.projects) {
      await addProject(db, project, context).catch((error: unknown) => {
        if (!(error instanceof TispError) || error.code === 'cancelled') throw error;
        failures.push(error);
      });
    }
    const failed = failures.map(({ message }) => message);
    if (failures[0] && failures.length === input.projects.length)
      throw new TispError(failures[0].code, failed.join('\n'));
    return { ...(await summary(db, await refresh(db, context))), failed };
  }),
);

/** For the window: its projects are listed at once, and indexed when the library is next used. */
export const libraryTrack = ownTurnsCommand(withProjects, (input, context) =>
  inLibrary(input.library, 'create', context, (db) => listProjects(db, input.projects)),
);

export const libraryRemove = ownTurnsCommand(withProjects, (input, context) =>
  inLibrary(input.library, 'use', context, async (db) => {
    await db.transaction('write', async () => {
      for (const project of input.projects) await removeProject(db, project);
    });
    return summary(db, await refresh(db, context));
  }),
);

export const libraryRebuild = ownTurnsCommand(inFile, (input, context) =>
  inLibrary(input.library, 'use', context, async (db) => {
    await db.transaction('write', () => emptyIndex(db));
    await db.exec('VACUUM');
    return summary(db, await refresh(db, context));
  }),
);

export const search = ownTurnsCommand(limited(10).extend({ words }), (input, context) =>
  asking(input.library, context, async (db) => {
    const found = await findTables(db, input.words, input.limit);
    const none = /[\p{L}\p{N}]/u.test(input.words)
      ? 'No table has any of these words.'
      : 'There are no words or numbers to search for.';
    return { ...found, note: found.tables.length > 0 ? null : none };
  }),
);

export const suggest = ownTurnsCommand(limited(10).extend({ attributes }), (input, context) =>
  asking(input.library, context, async (db) => {
    const statistics = await loadStatistics(db);
    const { schemas, enough, note } = supportFor(statistics, input.attributes);
    const suggestions = enough ? statistics.complete(input.attributes, input.limit) : [];
    const none = 'There is too little to go on: no other attribute is in two of the schemas.';
    return { suggestions, schemas, note: enough && suggestions.length === 0 ? none : note };
  }),
);

export const synonyms = ownTurnsCommand(limited(10).extend({ context: attributes.default([]) }), (input, context) =>
  asking(input.library, context, async (db) => {
    const statistics = await loadStatistics(db);
    const { schemas, enough, note } = supportFor(statistics, input.context);
    const pairs = enough ? statistics.synonyms(input.context, input.limit) : [];
    const none = "There is too little to go on: no two attributes are seen to take each other's place.";
    return { pairs, schemas, note: enough && pairs.length === 0 ? none : note };
  }),
);

export const values = ownTurnsCommand(limited(50).extend({ attribute: words }), (input, context) =>
  asking(input.library, context, async (db) => {
    const known = await valuesOf(db, input.attribute);
    return {
      values: known.slice(0, input.limit),
      note: known.length > 0 ? null : `No column is named "${input.attribute}".`,
    };
  }),
);

export const properties = ownTurnsCommand(limited(50).extend({ entity: words }), (input, context) =>
  asking(input.library, context, async (db) => {
    const known = await propertiesOf(db, input.entity);
    const more = known.length > input.limit ? `These are the first ${input.limit} of ${known.length}.` : null;
    return {
      properties: known.slice(0, input.limit),
      note: known.length > 0 ? more : `No row or page is about "${input.entity}".`,
    };
  }),
);
