/** All the sheets of a project, built in one pass over its results and kept until something changes their cells. */

import { getOrInsert } from '../collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { TispError } from '../errors.ts';
import { scanResults, type Scan } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { selectRows, type RowView } from './select-rows.ts';
import { SheetStore } from './sheet-store.ts';
import { Sheet } from './sheet.ts';

/** Equal for as long as the cells are. Names, order and what is hidden play no part in it. */
export async function cellsKey({ db, history, held, plans }: PageLayouts): Promise<string> {
  const imports = await db.get(
    'SELECT max(at) AS at, count(*) AS snapshots, (SELECT count(*) FROM log WHERE version IS NULL) AS batches FROM snapshots',
  );
  const gates = [...held].filter(([key]) => !/^label-(optional|renamed) /.test(key));
  const places = [...plans.values()].map(({ merges, homes, datasets }) => [
    [...merges],
    [...homes].map(([set, { id }]) => [set, id]),
    datasets.map(({ id, choices, columns }) => [
      [id, choices[id]?.totals, choices[id]?.key],
      columns.flatMap((column) =>
        column.readAs || choices[column.id]?.list ? [column.id, column.readAs, choices[column.id]?.list] : [],
      ),
    ]),
  ]);
  return JSON.stringify([imports, history.correctionsInForce(), gates, places]);
}

const namesKey = ({ datasets }: PageLayouts): string =>
  JSON.stringify(
    datasets.flatMap(({ reshaping }) => reshaping?.from.columns.map(({ name, hidden }) => [name, hidden]) ?? []),
  );

export class Workbook {
  /** Hidden datasets and columns too. */
  datasets: Dataset[] = [];
  private readonly sheets = new Map<string, Sheet>();
  private latest: { key: string; rows: number[] } | undefined;

  private constructor(
    private readonly key: string,
    private readonly names: string,
    readonly scan: Scan,
    private readonly store: SheetStore,
  ) {}

  static async build(layouts: PageLayouts, key: string, watcher: Watcher): Promise<Workbook> {
    const store = await SheetStore.create();
    try {
      const scan = await scanResults(layouts, watcher, { keep: (batch) => store.add(batch) });
      await store.finish();
      return new Workbook(key, namesKey(layouts), scan, store);
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  hasCellsOf(layouts: PageLayouts, key: string): boolean {
    return key === this.key && (!this.scan.namesColumns || namesKey(layouts) === this.names);
  }

  /** Takes the names, order and visibility of a version that has the same cells. */
  present(layouts: PageLayouts): void {
    this.datasets = this.scan.shaper.finish(layouts.datasets, {});
    this.sheets.clear();
  }

  sheet(id: string): Sheet {
    const dataset = this.datasets.find(({ plan }) => plan.id === id);
    if (!dataset) throw new TispError('unknown-id', 'The project no longer has this dataset.');
    return getOrInsert(this.sheets, id, () => new Sheet(dataset, this.store));
  }

  /** The latest selection is kept, since scrolling asks for it again and again. */
  async select(sheet: Sheet, view: RowView): Promise<number[]> {
    const searched = view.search === '' ? [] : sheet.dataset.columns.flatMap(({ id, hidden }) => (hidden ? id : []));
    const key = JSON.stringify([sheet.dataset.plan.id, view, searched]);
    if (this.latest?.key !== key) this.latest = { key, rows: await selectRows(sheet, view) };
    return this.latest.rows;
  }

  close(): Promise<void> {
    return this.store.close();
  }
}
