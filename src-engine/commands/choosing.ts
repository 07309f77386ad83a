/** What the commands that make a choice about a dataset have in common. */

import { z } from 'zod';
import type { Chosen } from '../dataset/choose.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { findColumn, findDataset } from '../dataset/find-named.ts';
import { TispError } from '../messages/errors.ts';
import { settledByChoices } from '../project/merge-verdicts.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Workbook } from '../sheets/workbook.ts';
import type { ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

export const inDataset = { dataset: z.string().optional().describe('the dataset, where several have the column') };

/** Besides those of the pages, the datasets that a choice can be made for. */
type Reach = 'pages' | 'files' | 'views';

/** The arguments that are columns, by their ids or their names. */
const COLUMN_ARGUMENTS = ['column', 'columns', 'descending', 'into', 'before'] as const;

type Target = { project: string; dataset?: string | undefined } & Partial<
  Record<(typeof COLUMN_ARGUMENTS)[number], string | string[] | null>
>;

export interface Recorded {
  version: number;
  summary: string;
}

/** A choice with no summary changes nothing, and makes no version. */
export async function record({ choices, summary }: Chosen, { history }: ProjectContext): Promise<Recorded> {
  if (summary !== '')
    await history.append({ action: 'choose', choices, ...settledByChoices(history, choices) }, 'person', summary);
  return { version: history.version, summary };
}

/** Before `make` is called, the names of columns in `input` are replaced by their ids. */
export async function choosing(
  input: Target,
  context: ProjectContext,
  make: (dataset: Dataset, workbook: Workbook, layouts: PageLayouts) => Chosen | Promise<Chosen>,
  reach: Reach = 'pages',
): Promise<Recorded> {
  const chosen = await inWorkbook(input.project, context, ({ workbook, layouts }) => {
    const own = findDataset(
      workbook.allDatasets,
      input.dataset,
      COLUMN_ARGUMENTS.flatMap((name) => input[name] ?? []),
    );
    if (own.view && reach !== 'views' && !(reach === 'files' && own.view.as === 'file'))
      throw new TispError('usage', `"${own.name}" is not read from the pages. Make this change in a dataset that is.`);
    for (const name of COLUMN_ARGUMENTS) {
      const given = input[name];
      if (given)
        input[name] = Array.isArray(given) ? given.map((one) => findColumn(own, one).id) : findColumn(own, given).id;
    }
    return make(own, workbook, layouts);
  });
  return record(chosen, context);
}
