/** The commands that answer "can I trust this?". */

import { z } from 'zod';
import { checkProject } from '../check/check.ts';
import type { Finding } from '../check/finding.ts';
import { withoutHidden } from '../dataset/dataset.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { idFor } from '../model/choices.ts';
import { listAdjustments } from '../project/adjustment-list.ts';
import { resultsOf } from '../project/load-results.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { record } from './choosing.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { furtherDoubts } from './doubts.ts';
import { inWorkbook } from './in-workbook.ts';

function findingsOf(project: string, context: ProjectContext): Promise<(Finding & { dismissed: boolean })[]> {
  return inWorkbook(project, context, async ({ workbook, layouts }) => {
    const { db, history, model } = layouts;
    const results = {
      ...resultsOf(layouts, workbook.scan, {}, context),
      datasets: withoutHidden(workbook.allDatasets),
    };
    const adjustments = await listAdjustments(db, history);
    const findings = await checkProject(workbook, {
      results,
      skipped: await skippedFiles(layouts),
      pending: adjustments.flatMap(({ status, summary }) => (status === 'pending' ? summary : [])),
      doubts: furtherDoubts(results, model, [], context.windowed),
    });
    return findings.map((one) => ({ ...one, dismissed: model.choices[idFor.finding(one.id)]?.removed === true }));
  });
}

/** The worst first. With `all`, also those that a person has dismissed. */
export const check = projectCommand('read', { all: z.boolean().default(false) }, async ({ project, all }, context) =>
  (await findingsOf(project, context)).filter(({ dismissed }) => all || !dismissed),
);

/** They stay away until their evidence changes. */
export const dismiss = projectCommand(
  'write',
  { findings: z.array(z.string()).min(1), restore: z.boolean().default(false).describe('list them again') },
  async ({ project, findings, restore }, context) => {
    const all = await findingsOf(project, context);
    const titles = findings.map((id) => {
      const known = all.find((one) => one.id === id);
      if (!known) throw new TispError('unknown-id', `There is no finding ${id}. "tisp check" lists them.`);
      return known.title;
    });
    const choices = Object.fromEntries(findings.map((id) => [idFor.finding(id), { removed: !restore }]));
    return record(
      {
        choices,
        summary: `${restore ? 'Listed again' : 'Dismissed'}: ${titles.length > 1 ? plural(titles.length, 'finding') : titles[0]}`,
      },
      context,
    );
  },
);
