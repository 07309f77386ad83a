/** The commands about a project's past: they list versions, compare them and go back, and keep its former names. */

import { z } from 'zod';
import { TispError } from '../messages/errors.ts';
import { compareVersions } from '../project/compare-versions.ts';
import { followCorrections } from '../import/corrections.ts';
import { revert as revertTo, step } from '../project/decisions.ts';
import { recordRename } from '../project/renames.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { deciding, type Decided } from './deciding.ts';
import { path } from './inputs.ts';

function goingBack(context: ProjectContext, act: () => Promise<void>): Promise<Decided> {
  return deciding(context, async () => {
    await act();
    await followCorrections(context.db, context.history, context);
  });
}

/** For a host that is about to give the project's file another name in its folder. */
export const renaming = projectCommand('write', { to: path }, ({ project, to }, { db }) =>
  recordRename(db, project, to),
);

export const history = projectCommand('read', {}, (_, context) => context.history.versions);

export const compare = projectCommand('read', { from: z.int(), to: z.int() }, ({ from, to }, context) =>
  compareVersions(context.history, from, to),
);

export const revert = projectCommand('write', { version: z.int() }, ({ version }, context) =>
  goingBack(context, () => revertTo(context.history, version)),
);

export const undo = projectCommand('write', {}, (_, context) =>
  goingBack(context, () => step(context.db, context.history, 'undo')),
);

export const redo = projectCommand('write', {}, (_, context) =>
  goingBack(context, () => step(context.db, context.history, 'redo')),
);

/** The imports after the first. Each follows the version that it names. */
export const imports = projectCommand('read', {}, async (_, { db, history: { imports: all, undoable } }) => {
  const inForce = await db.all<{ snapshot: number }>(
    'SELECT DISTINCT snapshot FROM captures UNION SELECT snapshot FROM skipped',
  );
  return all.map(({ version, at, summary, snapshot = 0 }) => {
    const steps = undoable.findIndex((one) => one.snapshot === snapshot);
    return {
      version,
      at,
      summary,
      snapshot,
      undone: !inForce.some((one) => one.snapshot === snapshot),
      undoable: steps >= 0,
      later: steps < 0 ? 0 : undoable.length - steps - 1,
    };
  });
});

/** Undoes an import, and every step after it. */
export const undoImport = projectCommand('write', { snapshot: z.int() }, ({ snapshot }, context) =>
  goingBack(context, async () => {
    const isLeft = (): boolean => context.history.undoable.some((one) => one.snapshot === snapshot);
    if (!isLeft()) throw new TispError('unknown-id', `Snapshot ${snapshot} is no import that can be undone.`);
    while (isLeft()) await step(context.db, context.history, 'undo');
  }),
);
