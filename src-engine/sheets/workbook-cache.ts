/** The workbook of the project that is being looked at. One piece of work uses it at a time. */

import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { withProject } from '../project/project-file.ts';
import { Turns } from '../turns.ts';
import { isLarge, LARGE } from './saved-scan.ts';
import { Workbook } from './workbook.ts';

type Work<Result> = (workbook: Workbook) => Result | Promise<Result>;

export class WorkbookCache {
  /** One with pending values in it serves an export, and never the grid. */
  private kept: { project: string; workbook: Workbook; unsaved: boolean; withPending?: boolean } | undefined;
  private readonly turns = new Turns();

  /** With the workbook as the open project has it now. */
  current<Result>(project: string, layouts: PageLayouts, watcher: Watcher, work: Work<Result>): Promise<Result> {
    return this.turns.take(true, async () => work(await this.refresh(project, layouts, watcher)));
  }

  /** With the workbook as it was last shown. Scrolling then reads only the cells that it shows. */
  shown<Result>(project: string, watcher: Watcher, work: Work<Result>): Promise<Result> {
    return this.turns.take(true, async () => {
      const kept = this.kept?.project === project && !this.kept.withPending ? this.kept.workbook : undefined;
      if (kept && kept.stamp === undefined) return work(kept);
      return withProject(project, 'read', async (db) =>
        work(
          kept && (await kept.attach(db))
            ? kept
            : await this.refresh(project, new PageLayouts(db, await History.load(db)), watcher),
        ),
      );
    });
  }

  /** After an import that leaves a project large, so that it opens at once wherever it is opened next. */
  async prepare(project: string, watcher: Watcher): Promise<void> {
    await withProject(project, 'read', async (db) => {
      const stored = await db.get<{ bytes: number }>('SELECT total(octet_length(records)) AS bytes FROM results');
      if ((stored?.bytes ?? 0) < LARGE) return;
      await this.current(project, new PageLayouts(db, await History.load(db)), watcher, () => undefined);
    });
  }

  hasUnsaved(project: string): boolean {
    return this.kept?.project === project && this.kept.unsaved && !this.kept.withPending;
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

  private async refresh(project: string, layouts: PageLayouts, watcher: Watcher): Promise<Workbook> {
    if (this.kept?.project !== project || !(await this.kept.workbook.hasCellsOf(layouts))) {
      await this.discard();
      const workbook = await Workbook.open(layouts, watcher);
      this.kept = { project, workbook, unsaved: workbook.stamp === undefined && isLarge(workbook.scan) };
    }
    this.kept.workbook.present(layouts);
    this.kept.withPending = layouts.includePending;
    return this.kept.workbook;
  }

  private async discard(): Promise<void> {
    const { workbook } = this.kept ?? {};
    this.kept = undefined;
    await workbook?.close();
  }
}
