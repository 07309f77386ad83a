/** The commands that make saved views of one dataset, and take views away. Each is one decision in the log. */

import { z } from 'zod';
import { checkColumnName, checkDatasetName } from '../dataset/choose.ts';
import type { Column, DataCell } from '../dataset/dataset.ts';
import { rowView } from '../model/row-view.ts';
import { calculation, contextPart, grouping, type SavedView } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { contextParts as partsOf } from '../views/context.ts';
import { groupRows } from '../views/group-rows.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';
import { findDataset } from '../dataset/find-named.ts';
import { resultsOf } from '../project/load-results.ts';
import { joinedView, NO_DETAILS } from '../views/follow-links.ts';
import { linkOffers, type LinkOffer } from '../views/link-offers.ts';
import type { Making } from '../views/making.ts';
import { brokenBy, builderWith, nextId, replaceQuery, save, saveStart, saveStep } from './saving-views.ts';

const dataset = z.string();
const shownRows = { dataset, view: rowView.prefault({}) };
const PREVIEW_ROWS = 8;

function asShown(cell: DataCell | undefined, { typing }: Column): DataCell['value'] | null {
  const decimals = 'decimals' in typing ? typing.decimals : undefined;
  return typeof cell?.value === 'number' && decimals ? Number(cell.value.toFixed(decimals)) : (cell?.value ?? null);
}

function freeName({ project, name }: { project: string; name: string }, context: ProjectContext): Promise<string> {
  return inWorkbook(project, context, ({ workbook }) => checkDatasetName(name, workbook.allDatasets));
}

/** The rows that a sort and filters leave. */
export const saveRows = projectCommand('write', { ...shownRows, name: z.string() }, async (input, context) =>
  saveStart(input.project, context, await freeName(input, context), {
    as: 'rows',
    dataset: input.dataset,
    view: input.view,
  }),
);

export const tryGroup = projectCommand('read', { ...shownRows, ...grouping.shape }, (input, context) =>
  inWorkbook(input.project, context, async ({ workbook }) => {
    const { sheet, about, warnings = [] } = await groupRows(workbook.sheet(input.dataset), input.view, input, 'trial');
    const { columns, rows } = sheet.dataset;
    const first = await sheet.rows(sheet.allRows().slice(0, PREVIEW_ROWS), columns);
    return {
      about,
      warnings,
      total: rows,
      columns: columns.map(({ name }) => name),
      rows: first.map((row) => columns.map((column, at) => asShown(row[at], column))),
    };
  }),
);

export const group = projectCommand(
  'write',
  { ...shownRows, ...grouping.shape, name: z.string() },
  async (input, context) => {
    const { project, dataset: from, view, by, measures } = input;
    return saveStart(project, context, await freeName(input, context), {
      as: 'group',
      dataset: from,
      view,
      by,
      measures,
    });
  },
);

export const saveQuery = projectCommand('write', { query: z.string(), name: z.string() }, async (input, context) =>
  saveStart(input.project, context, await freeName(input, context), { as: 'sql', query: input.query }),
);

/** `query` is in today's names, as the view's own is given. With a `version`, they must be those of that version. */
export const editQuery = projectCommand(
  'write',
  { dataset, query: z.string(), version: z.int().optional() },
  (input, context) => {
    if ((input.version ?? context.history.version) !== context.history.version)
      throw new TispError(
        'usage',
        'The project has been changed since this query was opened, so its names may be out of date. Open it again.',
      );
    return replaceQuery(input, context);
  },
);

export const calculate = projectCommand(
  'write',
  { dataset, ...calculation.shape, name: z.string() },
  async (input, context) => {
    const name = await inWorkbook(input.project, context, ({ workbook }) =>
      checkColumnName(
        input.name,
        workbook.sheet(input.dataset).dataset.columns.map((column) => column.name),
      ),
    );
    const { left, operation, right } = input;
    return saveStep(input, context, (own) => ({
      as: 'calculate',
      name,
      left: own(left),
      operation,
      right: own(right),
    }));
  },
);

/** What the pages of a dataset say around its rows, with examples. */
export const contextParts = projectCommand('read', { dataset }, (input, context) =>
  inWorkbook(input.project, context, (making) => partsOf(making.workbook.sheet(input.dataset), making)),
);

export const addContext = projectCommand('write', { dataset, part: contextPart }, (input, context) =>
  saveStep(input, context, () => ({ as: 'context', part: input.part })),
);

const offersIn = (making: Making, only: string | undefined): Promise<LinkOffer[]> =>
  linkOffers(resultsOf(making.layouts, making.workbook.scan, {}, making), making.workbook.scan.pages, only);

/** How a listing could be joined with the pages that it links to, unless a view does that already. */
export const detailOffer = projectCommand('read', { dataset }, (input, context) =>
  inWorkbook(input.project, context, async (making) => {
    const isJoined = ({ start, steps }: SavedView): boolean =>
      'dataset' in start && start.dataset === input.dataset && steps[0]?.as === 'follow';
    return Object.values(context.history.saved().views).some(isJoined)
      ? null
      : ((await offersIn(making, input.dataset))[0] ?? null);
  }),
);

export const joinDetails = projectCommand(
  'write',
  { dataset: dataset.optional().describe('the listing (default: the one that links to the most pages)') },
  (input, context) =>
    inWorkbook(input.project, context, async (making) => {
      const [offer] = await offersIn(
        making,
        input.dataset && findDataset(making.workbook.datasets, input.dataset).plan.id,
      );
      if (!offer) throw new TispError('usage', NO_DETAILS);
      const id = nextId(context, 'view');
      return save(input.project, context, making, id, joinedView(offer, id));
    }),
);

/** With `lastStep`, only that goes. It is refused if another view needs what would go. */
export const removeView = projectCommand('write', { dataset, lastStep: z.boolean().default(false) }, (input, context) =>
  inWorkbook(input.project, context, async (making) => {
    const [{ history }, { workbook }] = [context, making];
    const { views } = history.saved();
    const [{ name }, own] = [workbook.sheet(input.dataset).dataset, views[input.dataset]];
    if (!own) throw new TispError('usage', `"${name}" is read from the pages. It can be hidden, but not removed.`);
    if (input.lastStep && own.steps.length === 0) throw new TispError('usage', `"${name}" has no steps.`);
    const left: SavedView | null = input.lastStep ? { ...own, steps: own.steps.slice(0, -1) } : null;
    const broken = await brokenBy(builderWith(input.project, context, making, { [input.dataset]: left }), making);
    if (broken) throw new TispError('usage', `The view "${broken.name}" is made from it. Remove that first.`);
    const summary = left ? `Removed the last step of "${name}"` : `Removed "${name}"`;
    await history.append({ action: 'save', views: { [input.dataset]: left } }, 'person', summary);
    return { version: history.version, summary };
  }),
);
