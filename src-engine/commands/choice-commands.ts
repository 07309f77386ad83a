/** The commands that rename, retype, hide, reorder, merge and reshape. Each is one decision in the log. */

import { z } from 'zod';
import { splitText } from '../dataset/amend.ts';
import * as choose from '../dataset/choose.ts';
import { columnOf } from '../dataset/dataset.ts';
import { chooseFilter, chooseSort } from '../dataset/kept-view.ts';
import * as shaping from '../dataset/shaping.ts';
import { TispError } from '../messages/errors.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { LIST_AS, OWN_SHEETS, READ_AS } from '../model/choices.ts';
import { filter, type KeptView } from '../model/row-view.ts';
import { choosing, inDataset, record } from './choosing.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import * as inputs from './inputs.ts';

/** Of a column, or its name. */
const id = z.string();
const ids = z.array(id).min(1);

export const renameDataset = projectCommand('write', { dataset: id, name: z.string() }, (input, context) =>
  choosing(
    input,
    context,
    (dataset, { allDatasets }) => choose.renameDataset(dataset, allDatasets, input.name),
    'views',
  ),
);

/** It takes the Summary and Links sheets of a workbook too. */
export const hideDataset = projectCommand('write', { dataset: id, hidden: z.boolean() }, (input, context) => {
  const sheet = OWN_SHEETS.find((name) => name.toLowerCase() === input.dataset.toLowerCase());
  if (sheet) return record(choose.hideSheet(sheet, input.hidden), context);
  return choosing(input, context, (dataset) => choose.hideDataset(dataset, input.hidden), 'views');
});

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
  { ...inDataset, columns: ids, hidden: z.boolean() },
  (input, context) =>
    choosing(input, context, (dataset) => choose.hideColumns(dataset, input.columns, input.hidden), 'views'),
);

export const keepColumns = projectCommand(
  'write',
  { ...inDataset, columns: ids, names: z.array(z.string()).optional() },
  (input, context) =>
    choosing(input, context, (dataset) => choose.keepColumns(dataset, input.columns, input.names), 'views'),
);

export const deleteColumn = projectCommand('write', { ...inDataset, column: id }, (input, context) =>
  choosing(input, context, (dataset) => {
    const { label } = dataset.plan.columns.find((column) => column.id === input.column) ?? {};
    const pattern = context.history.current().patterns.find(({ labels }) => labels[0]?.column === label?.column);
    return choose.deleteColumn(
      dataset,
      input.column,
      pattern?.text?.source === 'taught' && pattern.text.opensRecords === true,
    );
  }),
);

/** `before` is null for the end. */
export const moveColumn = projectCommand(
  'write',
  {
    ...inDataset,
    column: id,
    before: id.nullable().default(null).describe('the column that it goes before (default: it goes to the end)'),
  },
  (input, context) =>
    choosing(input, context, (dataset) => choose.moveColumn(dataset, input.column, input.before), 'views'),
);

export const mergeColumns = projectCommand(
  'write',
  { ...inDataset, columns: ids, into: id.describe('the column that takes their values') },
  (input, context) =>
    choosing(input, context, async (dataset, workbook) => {
      const clashes = new Map<string, number>();
      for (const column of input.columns)
        clashes.set(column, await workbook.sheet(dataset.plan.id).clashes(column, input.into));
      return choose.mergeColumns(dataset, clashes, input.into);
    }),
);

export const textToColumns = projectCommand(
  'write',
  { ...inDataset, column: id, separator: z.string().min(1) },
  (input, context) =>
    choosing(input, context, async (dataset, workbook) => {
      const separator = input.separator === '\\n' ? '\n' : input.separator;
      let parts = 0;
      await workbook
        .sheet(dataset.plan.id)
        .each(
          columnOf(dataset, input.column),
          ({ text }) => (parts = Math.max(parts, splitText(text, separator).length)),
        );
      return choose.textToColumns(dataset, input.column, separator, parts);
    }),
);

const keptViewOf = ({ history }: ProjectContext, dataset: string): KeptView | null | undefined =>
  history.current().choices[dataset]?.view;

/** By the first of the `columns`, and then by the next. With none, the rows are in the order of their pages. */
export const sortRows = projectCommand(
  'write',
  {
    ...inDataset,
    columns: z.array(id).default([]),
    descending: z.array(id).default([]).describe('this column, the largest first'),
  },
  (input, context) =>
    choosing(
      input,
      context,
      (dataset) => {
        const keys = [...new Set([...input.columns, ...input.descending])].map((column) => ({
          column,
          descending: input.descending.includes(column),
        }));
        return chooseSort(dataset, keptViewOf(context, dataset.plan.id), keys);
      },
      'views',
    ),
);

/** With no test, the column's filter is taken off, even if the column has gone. */
export const filterRows = projectCommand('write', { ...inDataset, ...filter.shape }, (input, context) => {
  const isKept = keptViewOf(context, input.dataset ?? '')?.filters.some(({ column }) => column === input.column);
  const named = isKept ? { project: input.project, dataset: input.dataset } : input;
  return choosing(
    named,
    context,
    (dataset) => chooseFilter(dataset, keptViewOf(context, dataset.plan.id), filter.parse(input)),
    'views',
  );
});

/** It takes back the merges into a column. */
export const splitColumn = projectCommand('write', { ...inDataset, column: id }, (input, context) =>
  choosing(input, context, (dataset) => choose.splitColumn(dataset, input.column)),
);

/** `column` is the one with the text. */
export const convertColumn = projectCommand(
  'write',
  {
    ...inDataset,
    column: id,
    convert: z.boolean(),
    unit: z.string().nullable().default(null).describe('the unit to give it in'),
  },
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

export const showLinks = projectCommand('write', { ...inDataset, column: id, link: z.boolean() }, (input, context) =>
  choosing(input, context, (dataset) => shaping.chooseLink(choose.extractedColumn(dataset, input.column), input.link)),
);

export const showAddresses = projectCommand('write', { ...inDataset, address: z.boolean() }, (input, context) =>
  choosing(input, context, ({ plan }, { scan }) => {
    if (input.address && !scan.pages.some(({ kind, url }) => kind === plan.kind && url !== null))
      throw new TispError(
        'usage',
        'These pages were saved without their addresses. The column "Page" has the names of their files.',
      );
    return shaping.chooseAddress(plan, input.address);
  }),
);

export const splitLists = projectCommand(
  'write',
  { ...inDataset, column: id, into: z.enum(LIST_AS).nullable() },
  ({ into, ...input }, context) =>
    choosing(input, context, (dataset) =>
      shaping.chooseList(dataset.plan, choose.extractedColumn(dataset, input.column), into),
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
