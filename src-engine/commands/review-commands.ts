/** The commands that show adjustments and decide on them. */

import { z } from 'zod';
import { listAdjustments, type AdjustmentView } from '../project/adjustment-list.ts';
import { adjustmentsById, decide, revert as revertTo } from '../project/decisions.ts';
import { History } from '../project/history.ts';
import { withProject } from '../project/project-file.ts';
import { command } from './command.ts';
import { path } from './inputs.ts';

export interface Decided {
  version: number;
  /** Those whose status changed. */
  changed: AdjustmentView[];
  pending: number;
}

const choice = z.object({ project: path, ids: z.union([z.array(z.int()).min(1), z.literal('all')]) });

function deciding(project: string, act: (history: History) => Promise<unknown>): Promise<Decided> {
  return withProject(project, 'write', async (db) => {
    const history = await History.load(db);
    const before = history.adjustments.map(({ status }) => status);
    await act(history);
    const views = await listAdjustments(db, history);
    const changed = views.filter(({ status }, index) => status !== before[index]);
    return { version: history.version, changed, pending: views.filter(({ status }) => status === 'pending').length };
  });
}

function judge(action: 'approve' | 'reject', { project, ids }: z.output<typeof choice>): Promise<Decided> {
  return deciding(project, (history) => {
    const chosen =
      ids === 'all' ? history.adjustments.filter(({ status }) => status === 'pending') : adjustmentsById(history, ids);
    return decide(history, action, chosen, 'person');
  });
}

export const approve = command(choice, (input) => judge('approve', input));

export const reject = command(choice, (input) => judge('reject', input));

export const revert = command(z.object({ project: path, version: z.int() }), ({ project, version }) =>
  deciding(project, (history) => revertTo(history, version)),
);

export const adjustments = command(z.object({ project: path }), ({ project }) =>
  withProject(project, 'read', async (db) => listAdjustments(db, await History.load(db))),
);

export const history = command(z.object({ project: path }), ({ project }) =>
  withProject(project, 'read', async (db) => (await History.load(db)).versions),
);
