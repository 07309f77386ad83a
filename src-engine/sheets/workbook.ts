/** All the sheets of a project, built in one pass over its results and kept until something changes their cells. */

import { getOrInsert } from '../base/collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import type { RowView } from '../model/row-view.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { TispError } from '../messages/errors.ts';
import type { Database } from '../project/database.ts';
import { datasetsOf, scanResults } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { hostCounts, type HostCount } from '../project/snapshots.ts';
import { savedStamp, savedSurvey, saveSurvey, type Survey } from './saved-scan.ts';
import { selectRows } from './select-rows.ts';
import { SheetStore } from './sheet-store.ts';
import type { Sheet } from './sheet.ts';
import { StoredSheet } from './stored-sheet.ts';
import { touchedSince, validityOf } from './validity.ts';
import { patchCells } from './patch-cells.ts';
import type { Scan } from '../project/scan.ts';

export class Workbook {
  /** Those of the pages. Hidden datasets and columns too. */
  datasets: Dataset[] = [];
  /** Saved views and imported files, by id. `views/` makes them. */
  views: ReadonlyMap<string, Sheet> = new Map();
  /** The cells of the project's held tables. */
  readonly held: SheetStore;
  readonly scan: Scan;
  readonly hosts: HostCount[];
  private readonly sheets = new Map<string, Sheet>();
  private latest: { key: string; made: Sheet | undefined; rows: number[] } | undefined;

  /** With a `stamp`, its cells are those that the project has saved under it. */
  private constructor(
    private readonly survey: Survey,
    private readonly store: SheetStore,
    db: Database,
    readonly stamp?: string,
  ) {
    this.held = new SheetStore(db, 'held_runs');
    ({ scan: this.scan, hosts: this.hosts } = survey);
  }

  /** The one that a large project has saved, if it can follow the decisions made since. It need not be closed. */
  static async saved(layouts: PageLayouts, watcher: Watcher): Promise<Workbook | undefined> {
    const survey = await savedSurvey(layouts);
    const workbook = survey && new Workbook(survey, new SheetStore(layouts.db), layouts.db, survey.stamp);
    return (await workbook?.follow(layouts, watcher)) ? workbook : undefined;
  }

  static async open(layouts: PageLayouts, watcher: Watcher): Promise<Workbook> {
    const saved = await Workbook.saved(layouts, watcher);
    if (saved) return saved;
    const store = await SheetStore.create();
    try {
      const scan = await scanResults(layouts, watcher, { keep: (page) => store.add(page) });
      await store.finish();
      return new Workbook(
        { scan, hosts: await hostCounts(layouts.db), validity: await validityOf(scan, layouts) },
        store,
        layouts.db,
      );
    } catch (error) {
      await store.close();
      throw error;
    }
  }

  /** Readies it to read from the open project. It cannot if another program has saved other cells there. */
  async attach(db: Database): Promise<boolean> {
    this.held.db = db;
    if (this.stamp === undefined) return true;
    this.store.db = db;
    return this.stamp === (await savedStamp(db));
  }

  /** Says whether it has, or could cheaply be given, the cells of the `layouts`. */
  async follow(layouts: PageLayouts, watcher: Watcher): Promise<boolean> {
    const validity = await validityOf(this.scan, layouts);
    const touched = touchedSince(this.survey.validity, validity);
    if (!touched || !(await this.attach(layouts.db))) return false;
    if (touched.columns.size === 0) return true;
    if (!(await patchCells(this.scan, this.store, layouts, touched, watcher))) return false;
    [this.survey.validity, this.latest] = [validity, undefined];
    return true;
  }

  async save(db: Database): Promise<void> {
    if (!this.store.isAsStored) return;
    await this.store.copyTo(db);
    await saveSurvey(db, this.survey);
  }

  /** Takes the names, order and visibility of a version that has the same cells. */
  present(layouts: PageLayouts, conventions: Conventions = {}): void {
    this.datasets = datasetsOf(this.scan, layouts, conventions);
    this.sheets.clear();
  }

  /** Those of the pages, and then the views. */
  get allDatasets(): Dataset[] {
    return [...this.datasets, ...[...this.views.values()].map(({ dataset }) => dataset)];
  }

  sheet(id: string): Sheet {
    return this.views.get(id) ?? this.pageSheet(id);
  }

  pageSheet(id: string): Sheet {
    const dataset = this.datasets.find(({ plan }) => plan.id === id);
    if (!dataset) throw new TispError('unknown-id', 'The project no longer has this dataset.');
    return getOrInsert(this.sheets, id, () => new StoredSheet(dataset, this.store));
  }

  /** The latest selection is kept, since scrolling asks for it again and again. */
  async select(sheet: Sheet, view: RowView): Promise<number[]> {
    const searched = view.search === '' ? [] : sheet.dataset.columns.flatMap(({ id, hidden }) => (hidden ? id : []));
    const key = JSON.stringify([sheet.dataset.plan.id, view, searched]);
    const made = this.views.get(sheet.dataset.plan.id);
    if (this.latest?.key !== key || this.latest.made !== made)
      this.latest = { key, made, rows: await selectRows(sheet, view) };
    return this.latest.rows;
  }

  async close(): Promise<void> {
    if (this.stamp === undefined) await this.store.close();
  }
}
