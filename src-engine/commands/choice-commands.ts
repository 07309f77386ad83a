/** The commands that rename, retype, hide, reorder and merge. Each is one decision in the log. */

import { z } from 'zod';
import * as choose from '../dataset/choose.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { READ_AS } from '../tisp/choices.ts';
import { projectCommand, type ProjectContext } from './command.ts';

async function choosing(
  { project, dataset }: { project: string; dataset: string },
  context: ProjectContext,
  make: (dataset: Dataset, workbook: Workbook) => choose.Chosen | Promise<choose.Chosen>,
): Promise<{ version: number; summary: string }> {
  const { db, history, workbooks } = context;
  const { choices, summary } = await workbooks.current(project, new PageLayouts(db, history), context, (workbook) =>
    make(workbook.sheet(dataset).dataset, workbook),
  );
  await history.append({ action: 'choose', choices }, 'person', summary);
  return { version: history.version, summary };
}

const id = z.string();
const inDataset = { dataset: id };

export const renameDataset = projectCommand('write', { ...inDataset, name: z.string() }, (input, context) =>
  choosing(input, context, (dataset, { datasets }) => choose.renameDataset(dataset, datasets, input.name)),
);

export const hideDataset = projectCommand('write', { ...inDataset, hidden: z.boolean() }, (input, context) =>
  choosing(input, context, (dataset) => choose.hideDataset(dataset, input.hidden)),
);

export const renameColumn = projectCommand('write', { ...inDataset, column: id, name: z.string() }, (input, context) =>
  choosing(input, context, (dataset) => choose.renameColumn(dataset, input.column, input.name)),
);

export const retypeColumn = projectCommand(
  'write',
  { ...inDataset, column: id, readAs: z.enum(READ_AS).nullable() },
  (input, context) => choosing(input, context, (dataset) => choose.retypeColumn(dataset, input.column, input.readAs)),
);

export const hideColumns = projectCommand(
  'write',
  { ...inDataset, columns: z.array(id).min(1), hidden: z.boolean() },
  (input, context) => choosing(input, context, (dataset) => choose.hideColumns(dataset, input.columns, input.hidden)),
);

/** `before` is null for the end. */
export const moveColumn = projectCommand(
  'write',
  { ...inDataset, column: id, before: id.nullable() },
  (input, context) => choosing(input, context, (dataset) => choose.moveColumn(dataset, input.column, input.before)),
);

export const mergeColumns = projectCommand('write', { ...inDataset, column: id, into: id }, (input, context) =>
  choosing(input, context, async (dataset, workbook) => {
    const clashes = await workbook.sheet(input.dataset).clashes(input.column, input.into);
    return choose.mergeColumns(dataset, input.column, input.into, clashes);
  }),
);

export const splitColumn = projectCommand('write', { ...inDataset, column: id }, (input, context) =>
  choosing(input, context, (dataset) => choose.splitColumn(dataset, input.column)),
);
