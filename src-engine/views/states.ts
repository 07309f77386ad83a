/** What views are made from: the project as it is, or with the names that it had at an earlier version. */

import type { Column, Dataset } from '../dataset/dataset.ts';
import { columnFor, datasetFor } from '../dataset/own-columns.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import type { Saved } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import type { Choices } from '../model/choices.ts';
import { computed, drawn, ViewSheet } from './view-sheet.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';

export interface State {
  views: Saved['views'];
  choices: Choices;
  ofPages: readonly Dataset[];
  pageSheet: (id: string) => Sheet | Promise<Sheet>;
}

export function presentState(workbook: Workbook, { history, model }: PageLayouts): State {
  const pageSheet = (id: string): Sheet => workbook.pageSheet(id);
  return { views: history.saved().views, choices: model.choices, ofPages: workbook.datasets, pageSheet };
}

/** With the columns that have lost their values since, as by a merge. They had their names all the same. */
function withEmptied(dataset: Dataset, today: DatasetPlan | undefined): Dataset {
  const staying = new Set(
    [...dataset.columns, ...(today?.columns.filter(({ mergedInto }) => !mergedInto) ?? [])].map(({ id }) => id),
  );
  const emptied = dataset.plan.columns.flatMap(({ id, name, hidden, mergedInto }): Column | [] =>
    staying.has(id) || mergedInto ? [] : { ...columnFor(id, name, []), hidden },
  );
  return { ...dataset, columns: [...dataset.columns, ...emptied] };
}

/** Today's cells, where the dataset is still there, under the names that it had. */
async function sheetAs(dataset: Dataset, workbook: Workbook): Promise<Sheet> {
  const { id } = dataset.plan;
  const sheet = workbook.datasets.some(({ plan }) => plan.id === id) ? workbook.pageSheet(id) : undefined;
  const fed = dataset.columns.map((column) => ({ column, feed: sheet ? drawn(sheet, column) : computed([]) }));
  if (!sheet) return new ViewSheet({ ...dataset, rows: 0 }, fed, []);
  return new ViewSheet(dataset, fed, [{ sheet, rowOf: (row) => row }], await sheet.totalRows());
}

export function pastState(workbook: Workbook, { history, datasets: present }: PageLayouts, version: number): State {
  const model = history.modelWith(({ status }) => status === 'approved', version);
  const kinds = version < history.learnedIn ? [] : [...planDatasets(model).values()];
  const plans = kinds.flatMap(({ datasets }) => datasets);
  const shaped = new Map(workbook.scan.shaper.finish(plans, {}).map((dataset) => [dataset.plan, dataset]));
  const madeLong = new Set(plans.map(({ reshaping }) => reshaping?.as === 'long' && reshaping.from));
  const ofPages = plans.flatMap((plan) => {
    const today = present.find(({ id }) => id === plan.id);
    const gone = today ? undefined : { ...datasetFor(plan.id, plan.name, [], 0), plan, hidden: plan.hidden };
    const dataset = shaped.get(plan) ?? gone;
    return dataset && !madeLong.has(plan) ? withEmptied(dataset, today) : [];
  });
  const pageSheet = (id: string): Promise<Sheet> => {
    const dataset = ofPages.find(({ plan }) => plan.id === id);
    if (!dataset) throw new TispError('unknown-id', 'The project no longer has this dataset.');
    return sheetAs(dataset, workbook);
  };
  return { views: history.saved(version).views, choices: model.choices, ofPages, pageSheet };
}
