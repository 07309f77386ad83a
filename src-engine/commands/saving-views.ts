/** Puts a view into the log, once it has been made and found to work. */

import { DATASET_NAME_LENGTH } from '../dataset/plan.ts';
import type { SavedView, Start, Step } from '../dataset/saved.ts';
import { TispError } from '../errors.ts';
import { ViewBuilder } from '../views/build-views.ts';
import type { Making } from '../views/making.ts';
import { filteredKinds } from '../views/start-rows.ts';
import type { ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

export interface SavedAs {
  version: number;
  summary: string;
  /** The id of the view, and of the first column that a step has added. */
  dataset: string;
  column: string | undefined;
}

const STEP_WORDS = { extend: 'extended', stack: 'stacked', context: 'with context', calculate: 'calculated' };

/** Versions are never used twice, and so neither are these. */
export const nextId = ({ history }: ProjectContext, kind: 'view' | 'chart' | 'note'): string =>
  `${kind}-${history.version + 1}`;

async function save(
  project: string,
  context: ProjectContext,
  { workbook, layouts }: Making,
  id: string,
  view: SavedView,
): Promise<SavedAs> {
  const { history, workbooks } = context;
  const { views } = history.saved();
  const builder = new ViewBuilder(workbook, layouts, workbooks.building(project, context), { ...views, [id]: view });
  const { name, view: facts, columns } = (await builder.view(id)).dataset;
  if (facts?.failure) throw new TispError('usage', facts.failure);
  const step = view.steps.at(-1);
  const summary = `${id in views ? 'In' : 'Saved'} "${name}": ${facts?.about.at(-1)?.replace(/\s+/g, ' ').replace(/\.$/, '')}`;
  await history.append({ action: 'save', views: { [id]: view } }, 'person', summary);
  const added = columns.find((column) => new RegExp(`^${id}\\+${step?.number}(?!\\d)`).test(column.id));
  return { version: history.version, summary, dataset: id, column: added?.id };
}

export function saveStart(project: string, context: ProjectContext, name: string, start: Start): Promise<SavedAs> {
  return inWorkbook(project, context, (making) => {
    const kinds = 'view' in start ? { kinds: filteredKinds(making.workbook.sheet(start.dataset), start.view) } : {};
    return save(project, context, making, nextId(context, 'view'), { name, start: { ...start, ...kinds }, steps: [] });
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
