/** Ways for a command to reach a project's sheets. */

import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { withProject } from '../project/project-file.ts';
import { makingWith } from '../views/build-views.ts';
import type { Making } from '../views/making.ts';
import type { Context, ProjectContext } from './command.ts';

/** With the open project's workbook, as it is now. */
export function inWorkbook<Result>(
  project: string,
  context: ProjectContext,
  work: (making: Making) => Result | Promise<Result>,
): Promise<Result> {
  const layouts = new PageLayouts(context.db, context.history);
  return context.workbooks.current(project, layouts, context, (workbook) =>
    work(makingWith(workbook, layouts, context)),
  );
}

/** For a command that takes its own turns. */
export function inTurn<Result>(
  project: string,
  mode: 'read' | 'write',
  context: Context,
  work: (context: ProjectContext) => Promise<Result>,
): Promise<Result> {
  return context.turnOn(project, mode === 'write', () =>
    withProject(project, mode, async (db) => work({ ...context, db, history: await History.load(db) })),
  );
}
