/** The commands that show and export what a project holds. */

import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { checkTarget, writeWhole } from '../export/write-whole.ts';
import { presenceOf } from '../project/adjustment-list.ts';
import { History } from '../project/history.ts';
import { loadResults } from '../project/load-results.ts';
import { toPatternsFile } from '../project/patterns-file.ts';
import { isAutomatic, withProject } from '../project/project-file.ts';
import { keyFor } from '../tisp/changes.ts';
import { SET_ASIDE_BECAUSE } from '../tisp/model.ts';
import { patternNotation, templatesOf } from '../tisp/notation.ts';
import { command } from './command.ts';
import { checkOutput, deliver, latestSkipped, viewOf } from './deliver.ts';
import { output, path } from './inputs.ts';

export const status = command(z.object({ project: path }), ({ project }, context) =>
  withProject(project, 'read', async (db) => {
    const history = await History.load(db);
    const { pages, datasets, waiting } = await loadResults(db, history, {}, context);
    const snapshots = await db.all<{ snapshot: number; at: string; pages: number }>(
      'SELECT snapshot, at, count(*) AS pages FROM snapshots JOIN captures ON snapshot = snapshots.id GROUP BY snapshot',
    );
    return {
      pages: pages.length,
      version: history.version,
      automatic: await isAutomatic(db),
      pending: history.adjustments.filter((adjustment) => adjustment.status === 'pending').length,
      waiting,
      snapshots,
      datasets: datasets.map(viewOf),
      /** Pages that did not simply give their values. */
      attention: pages
        .filter(({ reason }) => reason !== '')
        .map(({ name, state, reason }) => ({ page: name, state, reason })),
      skipped: await latestSkipped(db),
    };
  }),
);

export const patterns = command(z.object({ project: path }), ({ project }) =>
  withProject(project, 'read', async (db) => {
    const history = await History.load(db);
    const model = history.current();
    const presence = await presenceOf(db, [
      ...model.patterns.map(({ id }) => keyFor.table(id)),
      ...model.setAside.map(({ id }) => id),
    ]);
    const kinds = new Map(model.kinds.map(({ id, name }) => [id, name]));
    return {
      version: history.version,
      thresholds: model.thresholds,
      patterns: model.patterns.map((pattern) => ({
        id: pattern.id,
        name: pattern.name,
        pageKind: kinds.get(pattern.kind) ?? '',
        template: templatesOf(pattern),
        pages: presence(keyFor.table(pattern.id)).pages,
        paths: pattern.paths,
        labels: pattern.labels.map((label) => ({
          column: label.column,
          label: [...label.outer, ...label.path],
          optional: label.optional,
        })),
        notation: patternNotation(pattern),
        evidence: pattern.evidence,
      })),
      setAside: model.setAside.map(({ id, path: at, sample, reason }) => {
        return { id, path: at, sample, reason: SET_ASIDE_BECAUSE[reason], pages: presence(id).pages };
      }),
    };
  }),
);

export const exportPatterns = command(z.object({ project: path, output: path }), async (input) => {
  await checkTarget(input.output, [input.project]);
  const file = await withProject(input.project, 'read', async (db) => toPatternsFile(await History.load(db)));
  await writeWhole(new Map([[input.output, (partial) => writeFile(partial, `${JSON.stringify(file, null, 2)}\n`)]]));
  return { patterns: file.model.patterns.length };
});

export const exportResults = command(
  output.extend({ project: path, includePending: z.boolean().default(false) }),
  async (input, context) => {
    await checkOutput(input, [input.project], context);
    return withProject(input.project, 'read', async (db) => deliver(db, await History.load(db), input, context));
  },
);
