/** Results for an export in which some datasets have only the rows that the grid shows, in its order. */

import { chunks } from '../collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { Results } from '../dataset/results.ts';
import { resultsOf } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { report, type Watcher } from '../project/progress.ts';
import { selectRows, type RowView } from './select-rows.ts';
import type { Sheet } from './sheet.ts';
import type { Workbook } from './workbook.ts';

const CELLS_PER_BATCH = 500_000;

/** With the counts of the rows that are left. */
async function narrowed(dataset: Dataset, sheet: Sheet, rows: readonly number[]): Promise<Dataset> {
  if (rows.length === dataset.rows) return dataset;
  const kept = new Set(rows);
  const columns = dataset.columns.map((column) => ({ ...column, filled: 0 }));
  for (const column of columns) await sheet.each(column, (_, row) => (column.filled += Number(kept.has(row))));
  return { ...dataset, columns, rows: rows.length, outOf: dataset.rows };
}

/** `views` are by the id of their dataset. */
export async function viewedResults(
  workbook: Workbook,
  layouts: PageLayouts,
  views: Readonly<Record<string, RowView>>,
  watcher: Watcher,
): Promise<Results> {
  const selections = new Map<string, { rows: number[]; records: Set<string> }>();
  for (const [id, view] of Object.entries(views)) {
    const sheet = workbook.sheet(id);
    const rows = await selectRows(sheet, view);
    const origins = await sheet.origins(rows);
    selections.set(id, { rows, records: new Set(origins.map(({ page, record }) => `${record} ${page}`)) });
  }
  const whole = resultsOf(layouts, workbook.scan, {}, watcher, (page, { dataset, record }) => {
    return selections.get(dataset.id)?.records.has(`${record.number} ${page.name}`) ?? true;
  });
  const datasets: Dataset[] = [];
  for (const dataset of whole.datasets) {
    const { rows } = selections.get(dataset.plan.id) ?? {};
    datasets.push(rows ? await narrowed(dataset, workbook.sheet(dataset.plan.id), rows) : dataset);
  }
  return {
    ...whole,
    datasets,
    async *rows(dataset) {
      const { rows } = selections.get(dataset.plan.id) ?? {};
      if (!rows) {
        yield* whole.rows(dataset);
        return;
      }
      let done = 0;
      for (const some of chunks(rows, Math.ceil(CELLS_PER_BATCH / dataset.columns.length))) {
        report(watcher, { stage: 'exporting', done: (done += some.length), total: rows.length });
        yield await workbook.sheet(dataset.plan.id).rows(some, dataset.columns);
      }
    },
  };
}
