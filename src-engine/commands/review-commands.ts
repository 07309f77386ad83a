/** The commands that show adjustments and decide on them. */

import { z } from 'zod';
import { adjustmentsCsv } from '../export/text-formats.ts';
import { writeOne } from '../export/write-whole.ts';
import { followCorrections } from '../import/corrections.ts';
import { isRelearning } from '../project/history.ts';
import { adjustmentDetail } from '../project/adjustment-detail.ts';
import { listAdjustments, pendingAdjustments } from '../project/adjustment-list.ts';
import { adjustmentsById, decide, declareSame } from '../project/decisions.ts';
import { setAutomatic as storeAutomatic } from '../project/project-file.ts';
import { reviewQueue } from '../project/review-queue.ts';
import { inputsOf, projectCommand, type ProjectContext } from './command.ts';
import { deciding, type Decided } from './deciding.ts';
import { path } from './inputs.ts';

const choice = { ids: z.union([z.array(z.int()).min(1), z.literal('all')]) };

function judge(action: 'approve' | 'reject', ids: number[] | 'all', context: ProjectContext): Promise<Decided> {
  const { db, history } = context;
  return deciding(context, async () => {
    const chosen = ids === 'all' ? await pendingAdjustments(db, history) : adjustmentsById(history, ids);
    await decide(history, action, chosen, 'person');
    if (chosen.some(isRelearning)) await followCorrections(db, history, context);
  });
}

export const approve = projectCommand('write', choice, ({ ids }, context) => judge('approve', ids, context));

export const reject = projectCommand('write', choice, ({ ids }, context) => judge('reject', ids, context));

/** Approves a new label as another name for `column`, one of those that `adjustment` offers. */
export const sameAs = projectCommand('write', { id: z.int(), column: z.string() }, ({ id, column }, context) =>
  deciding(context, () => declareSame(context.history, id, column)),
);

export const adjustments = projectCommand('read', {}, (_, { db, history }) => listAdjustments(db, history));

export const queue = projectCommand('read', {}, (_, { db, history }) => reviewQueue(db, history));

export const adjustment = projectCommand('read', { id: z.int() }, ({ id }, { db, history }) =>
  adjustmentDetail(db, history, id),
);

/** The adjustments as CSV: all of them, or those in `ids`. */
export const exportLog = projectCommand(
  'read',
  { output: path, ids: z.array(z.int()).optional() },
  async ({ project, output, ids }, { db, history }) => {
    const wanted = ids && new Set(ids);
    const chosen = (await listAdjustments(db, history)).filter(({ id }) => wanted?.has(id) ?? true);
    await writeOne(output, adjustmentsCsv(chosen), inputsOf(project, { db }));
    return { files: [output], adjustments: chosen.length };
  },
);

/** It holds for later batches. What is pending stays pending. */
export const setAutomatic = projectCommand('write', { automatic: z.boolean() }, async ({ automatic }, { db }) => {
  await storeAutomatic(db, automatic);
  return { automatic };
});
