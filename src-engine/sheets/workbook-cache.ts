/** The workbook of the project that is being looked at. One piece of work uses it at a time. */

import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { withProject } from '../project/project-file.ts';
import { Turns } from '../turns.ts';
import { cellsKey, Workbook } from './workbook.ts';

type Work<Result> = (workbook: Workbook) => Result | Promise<Result>;

export class WorkbookCache {
  /** One with pending values in it serves an export, and never the grid. */
  private kept: { project: string; workbook: Workbook; withPending?: boolean } | undefined;
  private readonly turns = new Turns();

  /** With the workbook as the open project has it now. */
  current<Result>(project: string, layouts: PageLayouts, watcher: Watcher, work: Work<Result>): Promise<Result> {
    return this.turns.take(true, async () => work(await this.refresh(project, layouts, watcher)));
  }

  /** With the workbook as it was last shown. Scrolling then reads nothing from the project. */
  shown<Result>(project: string, watcher: Watcher, work: Work<Result>): Promise<Result> {
    const open = (): Promise<Workbook> =>
      withProject(project, 'read', async (db) =>
        this.refresh(project, new PageLayouts(db, await History.load(db)), watcher),
      );
    return this.turns.take(true, async () =>
      work(this.kept?.project === project && !this.kept.withPending ? this.kept.workbook : await open()),
    );
  }

  close(): Promise<void> {
    return this.turns.take(true, () => this.discard());
  }

  private async refresh(project: string, layouts: PageLayouts, watcher: Watcher): Promise<Workbook> {
    const key = await cellsKey(layouts);
    if (this.kept?.project !== project || !this.kept.workbook.hasCellsOf(layouts, key)) {
      await this.discard();
      this.kept = { project, workbook: await Workbook.build(layouts, key, watcher) };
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
