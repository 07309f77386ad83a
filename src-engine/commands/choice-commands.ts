/** The commands that rename, retype, hide, reorder, merge and reshape. Each is one decision in the log. */

import { z } from 'zod';
import * as choose from '../dataset/choose.ts';
import { columnOf, type Dataset } from '../dataset/dataset.ts';
import * as shaping from '../dataset/shaping.ts';
import { TispError } from '../messages/errors.ts';
import { settledByChoices } from '../project/merge-verdicts.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { LIST_AS, READ_AS } from '../model/choices.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';
import * as inputs from './inputs.ts';

/** Besides those of the pages, the datasets that a choice can be made for. */
type Reach = 'pages' | 'files' | 'views';

async function choosing(
  { project, dataset }: { project: string; dataset: string },
  context: ProjectContext,
  make: (dataset: Dataset, workbook: Workbook) => choose.Chosen | Promise<choose.Chosen>,
  reach: Reach = 'pages',
): Promise<{ version: number; summary: string }> {
  const { history } = context;
  const { choices, summary } = await inWorkbook(project, context, ({ workbook }) => {
    const own = workbook.sheet(dataset).dataset;
    if (own.view && reach !== 'views' && !(reach === 'files' && own.view.as === 'file'))
      throw new TispError('usage', `"${own.name}" is not read from the pages. Make this change in a dataset that is.`);
    return make(own, workbook);
  });
  await history.append({ action: 'choose', choices, ...settledByChoices(history, choices) }, 'person', summary);
  return { version: history.version, summary };
}

const id = z.string();
const inDataset = { dataset: id };

export const renameDataset = projectCommand('write', { ...inDataset, name: z.string() }, (input, context) =>
  choosing(
    input,
    context,
    (dataset, { allDatasets }) => choose.renameDataset(dataset, allDatasets, input.name),
    'views',
  ),
);

export const hideDataset = projectCommand('write', { ...inDataset, hidden: z.boolean() }, (input, context) =>
  choosing(input, context, (dataset) => choose.hideDataset(dataset, input.hidden), 'views'),
);

export const renameColumn = projectCommand('write', { ...inDataset, column: id, name: z.string() }, (input, context) =>
  choosing(input, context, (dataset) => choose.renameColumn(dataset, input.column, input.name), 'views'),
);

export const retypeColumn = projectCommand(
  'write',
  { ...inDataset, column: id, readAs: z.enum(READ_AS).nullable() },
  (input, context) =>
    choosing(input, context, (dataset) => choose.retypeColumn(dataset, input.column, input.readAs), 'files'),
);

/** With no `column`, it is found from the values. */
export const chooseSubject = projectCommand('write', { ...inDataset, column: id.nullable() }, (input, context) =>
  choosing(input, context, (dataset) => choose.chooseSubject(dataset, input.column), 'views'),
);

export const hideColumns = projectCommand(
  'write',
  { ...inDataset, columns: z.array(id).min(1), hidden: z.boolean() },
  (input, context) =>
    choosing(input, context, (dataset) => choose.hideColumns(dataset, input.columns, input.hidden), 'views'),
);

/** `before` is null for the end. */
export const moveColumn = projectCommand(
  'write',
  { ...inDataset, column: id, before: id.nullable() },
  (input, context) =>
    choosing(input, context, (dataset) => choose.moveColumn(dataset, input.column, input.before), 'views'),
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

/** `column` is the one with the text. */
export const convertColumn = projectCommand(
  'write',
  { ...inDataset, column: id, convert: z.boolean(), unit: z.string().nullable().default(null) },
  (input, context) =>
    choosing(input, context, (dataset, { scan }) => {
      const column = choose.extractedColumn(dataset, input.column);
      const chosen = shaping.chooseQuantity(column, input.convert, input.unit);
      const trial = { ...dataset.plan, choices: { ...dataset.plan.choices, ...chosen.choices } };
      const added = scan.shaper.added(trial, column.id);
      if (input.convert && !added)
        throw new TispError('usage', `No value of "${column.name}" can be read as a number or a date.`);
      if (input.unit && !added?.units?.includes(input.unit))
        throw new TispError('usage', `The values of "${column.name}" cannot be given in ${input.unit}.`);
      return chosen;
    }),
);

export const splitLists = projectCommand(
  'write',
  { ...inDataset, column: id, into: z.enum(LIST_AS).nullable() },
  (input, context) =>
    choosing(input, context, (dataset) =>
      shaping.chooseList(dataset.plan, choose.extractedColumn(dataset, input.column), input.into),
    ),
);

export const reshapeDataset = projectCommand('write', { ...inDataset, long: z.boolean() }, (input, context) =>
  choosing(input, context, ({ plan }, { datasets }) =>
    shaping.chooseLong(
      plan,
      datasets.map((one) => one.plan),
      input.long,
    ),
  ),
);

export const markTotals = projectCommand('write', { ...inDataset, marked: z.boolean() }, (input, context) =>
  choosing(input, context, ({ plan }) => shaping.chooseTotals(plan, input.marked)),
);

/** With no `column`, rows are matched automatically. */
export const matchRows = projectCommand('write', { ...inDataset, column: id.nullable() }, (input, context) =>
  choosing(input, context, (dataset) => {
    const column = input.column === null ? undefined : columnOf(dataset, input.column);
    if (column && (dataset.plan.reshaping || !shaping.keyColumns(dataset.plan).some((one) => one.id === column.id)))
      throw new TispError('usage', `"${column.name}" is not read from the pages, and cannot be a key.`);
    return shaping.chooseKey(dataset.plan, column);
  }),
);

export const ignoreChanges = projectCommand(
  'write',
  { ...inDataset, column: id, ignored: z.boolean() },
  (input, context) =>
    choosing(input, context, (dataset) =>
      shaping.chooseIgnored(choose.extractedColumn(dataset, input.column), input.ignored),
    ),
);

/** Several such choices as one decision, by the names of their columns and datasets. */
export const shape = projectCommand('write', inputs.shaping, async (input, { db, history }) => {
  const { choices, summary } = shaping.shapingChoices(new PageLayouts(db, history).datasets, input);
  if (summary === '') throw new TispError('usage', 'Nothing was asked for. Name a column or a dataset to shape.');
  await history.append({ action: 'choose', choices }, 'person', summary);
  return { version: history.version, summary };
});
