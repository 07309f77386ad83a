/** Results for an export that has saved views and notes, or only the rows that the grid shows, in its order. */

import { uniqueBy } from '../base/collections.ts';
import { withoutHidden, type Column, type Dataset } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { columnFor, datasetFor } from '../dataset/own-columns.ts';
import type { Results } from '../dataset/results.ts';
import type { RowView } from '../model/row-view.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { resultsOf } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { report, type Watcher } from '../project/progress.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { keptRows } from './kept-rows.ts';
import { notesOn, type PlacedNote } from './notes.ts';
import { unconvertedTexts } from './unread-values.ts';
import { computed, ViewSheet } from './view-sheet.ts';
import type { Scan } from '../project/scan.ts';

export interface Viewing {
  /** Sorts and filters, by the id of their dataset. */
  views?: Readonly<Record<string, RowView>> | undefined;
  /** How the pages' own datasets are laid out, where that is not as the project has them. */
  shaped?: { layouts: PageLayouts; scan: Scan; conventions: Conventions } | undefined;
}

/** As many as the Summary sheet lists of one form. */
const UNCONVERTED_SAMPLES = 50;

async function unconvertedOf(sheet: Sheet, column: Column, rows: readonly number[]): Promise<Column['unconverted']> {
  const texts = await unconvertedTexts(sheet, column, rows);
  const listed = [...texts].slice(0, UNCONVERTED_SAMPLES);
  const origins = await sheet.origins(listed.map(([row]) => row));
  return { count: texts.size, samples: listed.map(([, text], at) => ({ page: origins[at]?.page ?? '', text })) };
}

/** With the counts of the rows that are left. */
async function narrowed(dataset: Dataset, sheet: Sheet, rows: readonly number[]): Promise<Dataset> {
  if (rows.length === dataset.rows) return dataset;
  const [kept, columns] = [new Set(rows), [] as Column[]];
  for (const column of dataset.columns) {
    let filled = 0;
    await sheet.each(column, (_, row) => (filled += Number(kept.has(row))));
    const unconverted = column.unconverted?.count ? await unconvertedOf(sheet, column, rows) : column.unconverted;
    columns.push({ ...column, filled, unconverted });
  }
  return { ...dataset, columns, rows: rows.length, outOf: dataset.rows };
}

/** The same for a dataset that only this export has, and that so has no sheet. */
async function recounted(dataset: Dataset, results: Results): Promise<Dataset> {
  const columns = dataset.columns.map((column) => ({ ...column, filled: 0 }));
  let rows = 0;
  for await (const some of results.rows(dataset)) {
    rows += some.length;
    columns.forEach((column, at) => (column.filled += some.filter((row) => row[at]).length));
  }
  return rows === dataset.rows ? dataset : { ...dataset, columns, rows, outOf: dataset.rows };
}

/** A note that has lost its row goes by its page. */
async function notesKept(sheet: Sheet, rows: readonly number[], notes: PlacedNote[]): Promise<PlacedNote[]> {
  if (rows.length === sheet.dataset.rows || notes.length === 0) return notes;
  const [shown, pages] = [new Set(rows), new Set((await sheet.origins(rows)).map(({ page }) => page))];
  return notes.filter(({ row, page }) => (row === undefined ? page === '' || pages.has(page) : shown.has(row)));
}

function notesSheet(notes: readonly (PlacedNote & { dataset: string })[], name: string): Sheet {
  const fields = {
    Dataset: 'dataset',
    Row: 'rowName',
    Column: 'columnName',
    Note: 'text',
    Page: 'page',
    Written: 'at',
    Since: 'since',
  } as const;
  const fed = Object.entries(fields).map(([label, field]) => {
    const values = notes.map((note) => (field === 'at' ? note.at.slice(0, 10) : note[field]));
    return { column: columnFor(field, label, values), feed: computed(values) };
  });
  return new ViewSheet(datasetFor('notes', name, [], notes.length), fed, []);
}

export async function viewedResults(
  workbook: Workbook,
  layouts: PageLayouts,
  { views = {}, shaped = { layouts, scan: workbook.scan, conventions: {} } }: Viewing,
  watcher: Watcher,
): Promise<Results> {
  const kept = await keptRows(workbook, shaped, views, watcher);
  const selections = new Map<string, { sheet: Sheet; rows: number[] }>();
  for (const [id, sheet] of workbook.views) selections.set(id, { sheet, rows: sheet.allRows() });
  for (const [id, rows] of kept.rows) selections.set(id, { sheet: workbook.sheet(id), rows });
  const whole = resultsOf(shaped.layouts, shaped.scan, shaped.conventions, watcher, kept.keeps);
  const names = new NameRegister(whole.datasets.map(({ name }) => name));
  const saved = withoutHidden([...workbook.views.values()].map(({ dataset }) => dataset));
  const datasets: Dataset[] = [];
  for (const dataset of [...whole.datasets, ...saved.map((one) => ({ ...one, name: names.claim(one.name) }))]) {
    const { sheet, rows = [] } = selections.get(dataset.plan.id) ?? {};
    if (sheet) datasets.push(await narrowed(dataset, sheet, rows));
    else datasets.push(kept.isUnderFilter(dataset.plan) ? await recounted(dataset, whole) : dataset);
  }
  return {
    ...whole,
    datasets,
    withHidden: [...(whole.withHidden ?? []), ...[...workbook.views.values()].map(({ dataset }) => dataset)],
    async notesOn(chosen) {
      const { notes } = layouts.history.saved();
      const placed = [];
      for (const { plan, name } of Object.keys(notes).length > 0 ? chosen : []) {
        if (!workbook.allDatasets.some((one) => one.plan.id === plan.id)) continue;
        const sheet = workbook.sheet(plan.id);
        const rows = selections.get(plan.id)?.rows ?? sheet.allRows();
        const own = await notesKept(sheet, rows, await notesOn(workbook, sheet, notes));
        placed.push(...own.map((note) => ({ ...note, dataset: name })));
      }
      if (placed.length === 0) return undefined;
      const sheet = notesSheet(
        uniqueBy(placed, ({ id }) => id),
        names.claim('Notes'),
      );
      selections.set('notes', { sheet, rows: sheet.allRows() });
      return sheet.dataset;
    },
    async *rows(dataset) {
      const { sheet, rows = [] } = selections.get(dataset.plan.id) ?? {};
      if (!sheet) {
        yield* whole.rows(dataset);
        return;
      }
      let done = 0;
      for await (const some of sheet.batches(rows, dataset.columns)) {
        report(watcher, { stage: 'exporting', done: (done += some.length), total: rows.length });
        yield some;
      }
    },
  };
}
