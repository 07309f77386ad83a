/** The commands that read pages into a project. */

import { existsSync } from 'node:fs';
import { z } from 'zod';
import { groupBy, sum } from '../base/collections.ts';
import { reasonsInProject } from '../check/strict.ts';
import { causeOf, TispError } from '../messages/errors.ts';
import { pendingAdjustments } from '../project/adjustment-list.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { importPages, type ImportReport } from '../import/import-pages.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { withNewProject } from '../project/project-file.ts';
import { hostCounts, knownSources } from '../project/snapshots.ts';
import { splitByHost } from '../import/split-by-host.ts';
import { resolveSources, type Source } from '../sources/read-sources.ts';
import { command, projectCommand } from './command.ts';
import { doubtsAboutPatterns } from './doubts.ts';
import { learning, path } from './inputs.ts';
import { forgetImport, interruptedImport } from '../import/import-journal.ts';

export async function standing(
  db: Database,
  history: History,
): Promise<{ version: number; pending: number; warnings: string[]; hosts: { host: string; pages: number }[] }> {
  const pending = (await pendingAdjustments(db, history)).length;
  return {
    version: history.version,
    pending,
    warnings: doubtsAboutPatterns(history.current(true)),
    hosts: await hostCounts(db),
  };
}

export const createProject = command(
  z.object({ project: path, sources: z.array(path).default([]), automatic: z.boolean().default(false), ...learning }),
  async (input, context) => {
    const sources = await resolveSources(input.sources);
    return withNewProject(input.project, input.automatic, async (db) => {
      const history = await History.load(db);
      const imported = sources.length > 0 ? await importPages(db, history, sources, input, context) : undefined;
      return { imported, ...(await standing(db, history)) };
    }).catch(async (error: unknown) => {
      // With its project gone, only the same command could go on with it.
      const mayGoOn = context.signal?.aborted && !context.windowed;
      if (!mayGoOn && !existsSync(input.project)) await forgetImport(input.project);
      throw error;
    });
  },
);

/** With `strict`, `reasons` are those that would stop an export. The pages are kept all the same, to be looked at. */
export const addPages = projectCommand(
  'write',
  { sources: z.array(path).min(1), ...learning, strict: z.boolean().default(false) },
  async (input, context) => {
    const { db, history } = context;
    const imported = await importPages(db, history, await resolveSources(input.sources), input, context);
    const reasons = input.strict ? await reasonsInProject(new PageLayouts(db, history), context) : [];
    return { imported, reasons, ...(await standing(db, history)) };
  },
);

/** What `add` must be given to go on with it. */
export const interrupted = command(z.object({ project: path }), ({ project }) => interruptedImport(project));

export const forgetInterrupted = projectCommand('write', {}, ({ project }) => forgetImport(project));

export const split = projectCommand('read', {}, async ({ project }, context) => {
  const projects = await splitByHost(context.db, project, context);
  if (projects.length === 0)
    throw new TispError('usage', `${project}: the addresses of its pages do not show several hosts.`);
  const elsewhere = await context.db.get<{ pages: number }>('SELECT count(*) AS pages FROM pages');
  return { projects, left: (elsewhere?.pages ?? 0) - sum(projects, ({ pages }) => pages) };
});

export const sources = projectCommand('read', {}, (_, { db }) => knownSources(db));

/**
 * Reads the files of the project's sources that are new or have changed, and with `encoding` those that did not decode.
 * Sources go in the order and the company that they came in, so that later ones still have the last word.
 */
export const rescan = projectCommand(
  'write',
  { encoding: learning.encoding, everyPage: z.boolean().default(false) },
  async (input, context) => {
    const { db, history } = context;
    const [imports, missing]: [ImportReport[], string[]] = [[], []];
    for (const together of groupBy(await knownSources(db), ({ snapshot }) => snapshot).values()) {
      const found: Source[] = [];
      for (const source of together)
        await resolveSources([source.path]).then(
          (resolved) => found.push(...resolved),
          (error: unknown) => missing.push(causeOf(error)),
        );
      const encoding = (input.everyPage ? input.encoding : undefined) ?? together[0]?.encoding ?? undefined;
      const options = { encoding, rescan: input };
      if (found.length > 0) imports.push(await importPages(db, history, found, options, context));
    }
    return { imports, missing, ...(await standing(db, history)) };
  },
);
