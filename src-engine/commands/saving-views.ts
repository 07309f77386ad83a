/** Puts a view into the log, once it has been made and found to work. */

import type { Dataset } from '../dataset/dataset.ts';
import { DATASET_NAME_LENGTH } from '../dataset/plan.ts';
import { combineSavings, type SavedView, type Saving, type Start, type Step } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { ViewBuilder } from '../views/build-views.ts';
import type { Making } from '../views/making.ts';
import { queryStart } from '../views/sql/saved-query.ts';
import { filteredKinds, filteredNames } from '../views/start-rows.ts';
import type { ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

export interface SavedAs {
  version: number;
  summary: string;
  /** The id of the view, and of the first column that a step has added. */
  dataset: string;
  column: string | undefined;
}

const STEP_WORDS = {
  extend: 'extended',
  follow: 'with details',
  stack: 'stacked',
  context: 'with context',
  calculate: 'calculated',
};

/** Versions are never used twice, and so neither are these. */
export const nextId = ({ history }: ProjectContext, kind: 'view' | 'chart' | 'note'): string =>
  `${kind}-${history.version + 1}`;

/** Makes the project's views with one of them changed, or with `null` removed. */
export function builderWith(
  project: string,
  context: ProjectContext,
  { workbook, layouts }: Making,
  changed: Saving['views'] = {},
): ViewBuilder {
  const { views } = combineSavings([context.history.saved(), { views: changed }]);
  return new ViewBuilder(workbook, layouts, context.workbooks.building(project, context), { views });
}

/** A view that can be made now, and could not with the builder's changes. */
export async function brokenBy(builder: ViewBuilder, { workbook }: Making): Promise<Dataset | undefined> {
  for (const [id, { dataset }] of await builder.all())
    if (dataset.view?.failure && !workbook.views.get(id)?.dataset.view?.failure) return dataset;
  return undefined;
}

export async function save(
  project: string,
  context: ProjectContext,
  making: Making,
  id: string,
  view: SavedView,
): Promise<SavedAs> {
  const { history } = context;
  const { views } = history.saved();
  const builder = builderWith(project, context, making, { [id]: view });
  const { name, view: facts, columns } = (await builder.view(id)).dataset;
  if (facts?.failure) throw new TispError('usage', facts.failure);
  const step = view.steps.at(-1);
  const summary = `${id in views ? 'In' : 'Saved'} "${name}": ${facts?.about.at(-1)?.replace(/\s+/g, ' ').replace(/\.$/, '')}`;
  await history.append({ action: 'save', views: { [id]: view } }, 'person', summary);
  const added = columns.find((column) => new RegExp(`^${id}\\+${step?.number}(?!\\d)`).test(column.id));
  return { version: history.version, summary, dataset: id, column: added?.id };
}

export function saveStart(project: string, context: ProjectContext, name: string, given: Start): Promise<SavedAs> {
  return inWorkbook(project, context, async (making) => {
    let start = given;
    if (given.as === 'sql') start = await queryStart(given.query, builderWith(project, context, making).catalogue());
    else if (given.as === 'rows' || given.as === 'group') {
      const sheet = making.workbook.sheet(given.dataset);
      start = { ...given, kinds: filteredKinds(sheet, given.view), names: filteredNames(sheet, given.view) };
    }
    return save(project, context, making, nextId(context, 'view'), { name, start, steps: [] });
  });
}

/** The view keeps its name and steps. It is refused if those, or another view, need a column that would go. */
export function replaceQuery(
  { project, dataset, query }: { project: string; dataset: string; query: string },
  context: ProjectContext,
): Promise<SavedAs> {
  return inWorkbook(project, context, async (making) => {
    const { history } = context;
    const [{ name, view: facts }, existing] = [making.workbook.sheet(dataset).dataset, history.saved().views[dataset]];
    if (!existing || !facts?.query) throw new TispError('usage', `"${name}" is not made by a query.`);
    const replacing = { query: facts.query, version: history.version + 1 };
    const start = await queryStart(query, builderWith(project, context, making).catalogue(dataset), replacing);
    const views = { [dataset]: { ...existing, start } };
    const builder = builderWith(project, context, making, views);
    const { failure } = (await builder.view(dataset)).dataset.view ?? {};
    if (failure) throw new TispError('usage', failure);
    const broken = await brokenBy(builder, making);
    if (broken)
      throw new TispError('usage', `The view "${broken.name}" could then not be made. ${broken.view?.failure}`);
    const summary = `Changed the query of "${name}" to: ${query.trim().replace(/\s+/g, ' ')}`;
    await history.append({ action: 'save', views }, 'person', summary);
    return { version: history.version, summary, dataset, column: undefined };
  });
}

/**
 * A step joins the view that it is made on. One on a dataset of pages, or on a file, starts a new view.
 * `stepFor` is given the way from the ids of the dataset's columns to those of the view's.
 */
export function saveStep(
  { project, dataset }: { project: string; dataset: string },
  context: ProjectContext,
  stepFor: (own: (column: string) => string) => Step,
): Promise<SavedAs> {
  return inWorkbook(project, context, (making) => {
    const existing = context.history.saved().views[dataset];
    const number = context.history.version + 1;
    if (existing && existing.start.as !== 'file')
      return save(project, context, making, dataset, {
        ...existing,
        steps: [...existing.steps, { ...stepFor((column) => column), number }],
      });
    const id = nextId(context, 'view');
    const step = { ...stepFor((column) => `${id}/${column}`), number };
    const ending = `, ${STEP_WORDS[step.as]}`;
    const name =
      making.workbook
        .sheet(dataset)
        .dataset.name.slice(0, DATASET_NAME_LENGTH - ending.length - 4)
        .toWellFormed() + ending;
    return save(project, context, making, id, {
      name,
      start: { as: 'rows', dataset, view: { filters: [], search: '' } },
      steps: [step],
    });
  });
}
