/** The commands that read pages. */

import { z } from 'zod';
import { History } from '../project/history.ts';
import { importPages } from '../project/import-pages.ts';
import { readPatternsFile, startFromPatterns } from '../project/patterns-file.ts';
import { setAutomatic, withNewProject, withProject, withTemporaryProject } from '../project/project-file.ts';
import { resolveSources } from '../sources/read-sources.ts';
import { command } from './command.ts';
import { checkOutput, deliver } from './deliver.ts';
import { doubtsAboutPatterns } from './doubts.ts';
import { learning, output, path } from './inputs.ts';

export const extract = command(
  output.extend({ sources: z.array(path).min(1), patterns: path.optional(), ...learning }),
  async (input, context) => {
    await checkOutput(input, [...input.sources, ...(input.patterns ? [input.patterns] : [])], context);
    const sources = await resolveSources(input.sources);
    const patterns = input.patterns === undefined ? undefined : await readPatternsFile(input.patterns);
    return withTemporaryProject(async (db) => {
      const history = await History.load(db);
      await setAutomatic(db, true);
      if (patterns) await startFromPatterns(history, patterns);
      const imported = await importPages(db, history, sources, { ...input, temporary: true }, context);
      return { imported, ...(await deliver(db, history, input, context)) };
    });
  },
);

function standing(history: History): { version: number; pending: number; warnings: string[] } {
  const pending = history.adjustments.filter(({ status }) => status === 'pending').length;
  return { version: history.version, pending, warnings: doubtsAboutPatterns(history.current(true)) };
}

export const createProject = command(
  z.object({ project: path, sources: z.array(path).default([]), automatic: z.boolean().default(false), ...learning }),
  async (input, context) => {
    const sources = await resolveSources(input.sources);
    return withNewProject(input.project, async (db) => {
      const history = await History.load(db);
      await setAutomatic(db, input.automatic);
      const imported = sources.length > 0 ? await importPages(db, history, sources, input, context) : undefined;
      return { imported, ...standing(history) };
    });
  },
);

export const addPages = command(
  z.object({ project: path, sources: z.array(path).min(1), ...learning }),
  async (input, context) =>
    withProject(input.project, 'write', async (db) => {
      const history = await History.load(db);
      const imported = await importPages(db, history, await resolveSources(input.sources), input, context);
      return { imported, ...standing(history) };
    }),
);
