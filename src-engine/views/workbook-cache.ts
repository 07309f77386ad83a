/** The workbook of the project that is being looked at. One piece of work uses it at a time. */

import type { Conventions } from '../dataset/type-choice.ts';
import type { Pool } from '../pool/pool.ts';
import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { withProject } from '../project/project-file.ts';
import { heldStamp } from '../sheets/held-tables.ts';
import { isLarge, LARGE } from '../sheets/saved-scan.ts';
import { Workbook } from '../sheets/workbook.ts';
import { Turns } from '../base/turns.ts';
import { ViewBuilder, type Building } from './build-views.ts';
import { followCopies, type Copier } from './copies.ts';
import { projectName } from './making.ts';
import { RECORDS_SIZE } from '../model/stored-records.ts';

type Work<Result> = (workbook: Workbook) => Result | Promise<Result>;

interface Kept {
  project: string;
  workbook: Workbook;
  unsaved: boolean;
  /** One with pending values in it, or with conventions of its own, serves an export and never the grid. */
  forExport?: boolean;
  /** All that its views were made from, and of that the held tables. */
  views?: { key: string; held: string };
}

export class WorkbookCache {
  private kept: Kept | undefined;
  private readonly outdated = new Map<string, Building['outdated']>();
  private readonly turns = new Turns();

  constructor(private readonly pool: Pool) {}

  /** With the workbook as the open project has it now. */
  current<Result>(
    project: string,
    layouts: PageLayouts,
    watcher: Watcher,
    work: Work<Result>,
    conventions: Conventions = {},
  ): Promise<Result> {
    return this.turns.take(true, async () => work(await this.refresh(project, layouts, watcher, conventions)));
  }

  /** With the workbook as it was last shown. Scrolling then reads only the cells that it shows. */
  shown<Result>(project: string, watcher: Watcher, work: Work<Result>): Promise<Result> {
    return this.turns.take(true, async () => {
      const { workbook, views } = (this.kept?.project === project && !this.kept.forExport && this.kept) || {};
      if (workbook && views && workbook.stamp === undefined && workbook.views.size === 0) return work(workbook);
      return withProject(project, 'read', async (db) =>
        work(
          workbook && (await workbook.attach(db)) && views?.held === (await heldStamp(db))
            ? workbook
            : await this.refresh(project, new PageLayouts(db, await History.load(db)), watcher),
        ),
      );
    });
  }

  /** Brings what the project has copied from others up to date. Call it outside any turn. */
  async follow(project: string, copier: Copier): Promise<void> {
    this.outdated.set(project, await followCopies(project, copier));
  }

  building(project: string, { onProgress, signal }: Watcher): Building {
    return { onProgress, signal, pool: this.pool, name: projectName(project), outdated: this.outdated.get(project) };
  }

  /** After an import that leaves a project large, so that it opens at once wherever it is opened next. */
  async prepare(project: string, watcher: Watcher): Promise<void> {
    await withProject(project, 'read', async (db) => {
      const stored = await db.get<{ bytes: number }>(`SELECT total(${RECORDS_SIZE}) AS bytes FROM results`);
      if ((stored?.bytes ?? 0) < LARGE) return;
      await this.current(project, new PageLayouts(db, await History.load(db)), watcher, () => undefined);
    });
  }

  hasUnsaved(project: string): boolean {
    return this.kept?.project === project && this.kept.unsaved && !this.kept.forExport;
  }

  /** It is tried once. */
  save(project: string): Promise<void> {
    return this.turns.take(true, async () => {
      const { kept } = this;
      if (!kept || !this.hasUnsaved(project)) return;
      kept.unsaved = false;
      await withProject(project, 'write', (db) => kept.workbook.save(db));
    });
  }

  close(): Promise<void> {
    return this.turns.take(true, () => this.discard());
  }

  private async refresh(
    project: string,
    layouts: PageLayouts,
    watcher: Watcher,
    conventions: Conventions = {},
  ): Promise<Workbook> {
    if (this.kept?.project !== project || !(await this.kept.workbook.follow(layouts, watcher))) {
      await this.discard();
      const workbook = await Workbook.open(layouts, watcher);
      this.kept = { project, workbook, unsaved: workbook.stamp === undefined && isLarge(workbook.scan) };
    }
    const { kept } = this;
    const { decimal, dateOrder } = conventions;
    kept.workbook.present(layouts, { decimal, dateOrder });
    kept.forExport = layouts.includePending || Boolean(decimal ?? dateOrder);
    // Notes and charts change no view.
    const decisions = layouts.history
      .inForce()
      .flatMap(({ entry, version }) => (entry.action === 'save' && !entry.views ? [] : [version.version, version.at]));
    const [building, held] = [this.building(project, watcher), await heldStamp(layouts.db)];
    const key = JSON.stringify([
      decisions,
      held,
      layouts.includePending,
      decimal,
      dateOrder,
      [...(building.outdated ?? [])],
    ]);
    if (kept.views?.key !== key) {
      kept.views = undefined;
      kept.workbook.views = await new ViewBuilder(kept.workbook, layouts, building).all();
      kept.views = { key, held };
    }
    return kept.workbook;
  }

  private async discard(): Promise<void> {
    const { workbook } = this.kept ?? {};
    this.kept = undefined;
    await workbook?.close();
  }
}
