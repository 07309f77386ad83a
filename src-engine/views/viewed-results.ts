/** Results for an export that has saved views and notes, or only the rows that the grid shows, in its order. */

import { uniqueBy } from '../collections.ts';
import { withoutHidden, type Dataset } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { columnFor, datasetFor } from '../dataset/own-columns.ts';
import type { Results } from '../dataset/results.ts';
import type { RowView } from '../dataset/row-view.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { resultsOf, type Scan } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { report, type Watcher } from '../project/progress.ts';
import { selectRows } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { notesOn, type PlacedNote } from './notes.ts';
import { computed, ViewSheet } from './view-sheet.ts';

export interface Viewing {
  /** Sorts and filters, by the id of their dataset. */
  views?: Readonly<Record<string, RowView>> | undefined;
  /** How the pages' own datasets are laid out, where that is not as the project has them. */
  shaped?: { layouts: PageLayouts; scan: Scan; conventions: Conventions } | undefined;
}

/** With the counts of the rows that are left. */
async function narrowed(dataset: Dataset, sheet: Sheet, rows: readonly number[]): Promise<Dataset> {
  if (rows.length === dataset.rows) return dataset;
  const kept = new Set(rows);
  const columns = dataset.columns.map((column) => ({ ...column, filled: 0 }));
  for (const column of columns) await sheet.each(column, (_, row) => (column.filled += Number(kept.has(row))));
  return { ...dataset, columns, rows: rows.length, outOf: dataset.rows };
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
  const selections = new Map<string, { sheet: Sheet; rows: number[]; records?: Set<string> }>();
  for (const [id, view] of Object.entries(views)) {
    const sheet = workbook.sheet(id);
    const rows = await selectRows(sheet, view);
    const origins = sheet.dataset.view ? [] : await sheet.origins(rows);
    selections.set(id, { sheet, rows, records: new Set(origins.map(({ page, record }) => `${record} ${page}`)) });
  }
  for (const [id, sheet] of workbook.views)
    if (!selections.has(id)) selections.set(id, { sheet, rows: sheet.allRows() });
  const whole = resultsOf(shaped.layouts, shaped.scan, shaped.conventions, watcher, (page, { dataset, record }) => {
    return selections.get(dataset.id)?.records?.has(`${record.number} ${page.name}`) ?? true;
  });
  const names = new NameRegister(whole.datasets.map(({ name }) => name));
  const saved = withoutHidden([...workbook.views.values()].map(({ dataset }) => dataset));
  const datasets: Dataset[] = [];
  for (const dataset of [...whole.datasets, ...saved.map((one) => ({ ...one, name: names.claim(one.name) }))]) {
    const { sheet, rows = [] } = selections.get(dataset.plan.id) ?? {};
    datasets.push(sheet ? await narrowed(dataset, sheet, rows) : dataset);
  }
  return {
    ...whole,
    datasets,
    async notesOn(chosen) {
      const { notes } = layouts.history.saved();
      const placed = [];
      for (const { plan, name } of Object.keys(notes).length > 0 ? chosen : []) {
        if (!workbook.allDatasets.some((one) => one.plan.id === plan.id)) continue;
        const shown = plan.id in views ? new Set(selections.get(plan.id)?.rows) : undefined;
        const own = await notesOn(workbook, workbook.sheet(plan.id), notes);
        placed.push(
          ...own.flatMap((note) =>
            note.row === undefined || (shown?.has(note.row) ?? true) ? { ...note, dataset: name } : [],
          ),
        );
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
