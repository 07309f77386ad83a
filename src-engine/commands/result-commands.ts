/** The commands that show and export what a project holds. */

import { z } from 'zod';
import { withoutHidden } from '../dataset/dataset.ts';
import { shownView } from '../dataset/kept-view.ts';
import { ownSheets } from '../model/choices.ts';
import { rowView, type RowView } from '../model/row-view.ts';
import { TispError } from '../messages/errors.ts';
import { chooseFormat } from '../export/formats.ts';
import { listAdjustments, pendingAdjustments } from '../project/adjustment-list.ts';
import type { History } from '../project/history.ts';
import { resultsOf, scanResults } from '../project/load-results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { isAutomatic } from '../project/project-file.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { heldStamp } from '../sheets/held-tables.ts';
import { Workbook } from '../sheets/workbook.ts';
import { viewedResults } from '../views/viewed-results.ts';
import { inputsOf, projectCommand } from './command.ts';
import { checkOutput, deliver, viewOf, type Delivery } from './deliver.ts';
import { doubtsAbout } from './doubts.ts';
import { reasonsInProject, stopFor } from '../check/strict.ts';
import { gridDataset } from './grid-datasets.ts';
import { output } from './inputs.ts';
import type { Scan } from '../project/scan.ts';

const includePending = z.boolean().default(false);

async function scanOf(layouts: PageLayouts, watcher: Watcher): Promise<Scan> {
  return (await Workbook.saved(layouts, watcher))?.scan ?? scanResults(layouts, watcher);
}

function hasSaved(history: History): boolean {
  const { views, notes } = history.saved();
  return Object.keys({ ...views, ...notes }).length > 0;
}

export const status = projectCommand('read', {}, async ({ project }, context) => {
  const { db, history } = context;
  const layouts = new PageLayouts(db, history);
  const { pages, datasets, waiting } = hasSaved(history)
    ? await context.workbooks.current(project, layouts, context, (workbook) =>
        viewedResults(workbook, layouts, {}, context),
      )
    : resultsOf(layouts, await scanOf(layouts, context), {}, context);
  const snapshots = await db.all<{ snapshot: number; at: string; pages: number }>(
    'SELECT snapshot, snapshots.at, count(*) AS pages FROM snapshots JOIN captures ON snapshot = snapshots.id GROUP BY snapshot',
  );
  return {
    pages: pages.length,
    version: history.version,
    automatic: await isAutomatic(db),
    pending: (await pendingAdjustments(db, history)).length,
    waiting,
    snapshots,
    datasets: datasets.map(viewOf),
    /** Pages that did not simply give their values. */
    attention: pages
      .filter(({ reason }) => reason !== '')
      .map(({ name, state, reason }) => ({ page: name, state, reason })),
    skipped: await skippedFiles(layouts),
  };
});

/** All that the window shows of a project at once. It readies the grid. */
export const overview = projectCommand('read', { includePending }, async ({ project, ...input }, context) => {
  const { db, history } = context;
  const layouts = new PageLayouts(db, history, input);
  const { scan, datasets, hosts } = await context.workbooks.current(project, layouts, context, (workbook) => ({
    ...workbook,
    datasets: workbook.allDatasets,
  }));
  const adjustments = await listAdjustments(db, history);
  const results = resultsOf(layouts, scan, {}, context);
  const troubled = results.pages.filter(({ state }) => state === 'failed' || state === 'nothing found');
  const plans = datasets.map(({ plan }) => plan);
  const latest = await db.get<{ snapshot: number | null }>('SELECT max(id) AS snapshot FROM snapshots');
  return {
    version: history.version,
    snapshot: latest?.snapshot ?? 0,
    /** It changes when a copy of another project's columns is made again. */
    held: await heldStamp(db),
    automatic: await isAutomatic(db),
    pages: scan.pages.length,
    hosts,
    unread: troubled.length + (await skippedFiles(layouts)).length,
    pending: adjustments.filter((one) => one.status === 'pending').length,
    waiting: results.waiting,
    undo: history.undoable.at(-1)?.summary ?? null,
    redo: history.redoable.at(-1)?.summary ?? null,
    datasets: datasets.map((dataset) => gridDataset(dataset, plans, layouts.model.choices[dataset.plan.id]?.view)),
    ownSheets: ownSheets(layouts.model.choices),
    warnings: doubtsAbout({ ...results, datasets: withoutHidden(datasets) }, layouts.model, adjustments, true),
  };
});

function keptViews({ allDatasets }: Workbook, { model }: PageLayouts): Record<string, RowView> {
  const entries = allDatasets.flatMap((dataset) => {
    const {
      sort,
      filters,
      lapsed: [lapse],
    } = shownView(dataset, model.choices[dataset.plan.id]?.view);
    if (lapse && !dataset.hidden)
      throw new TispError(
        'usage',
        `The filter on "${lapse.name}" is off, as ${lapse.because}. Set it again or take it off, with "tisp filter".`,
      );
    return sort || filters.length > 0 ? [[dataset.plan.id, { sort, filters, search: '' }] as const] : [];
  });
  return Object.fromEntries(entries);
}

export const exportResults = projectCommand(
  'read',
  {
    ...output.shape,
    includePending,
    /** The rows of every snapshot, and not only the latest of each page. */
    history: z.boolean().default(false),
    /** Sorts and filters as the grid has them, by the id of their dataset. */
    views: z.record(z.string(), rowView).optional(),
    /** With the sorts and filters that the project keeps. */
    asShown: z.boolean().default(false),
  },
  async (input, context) => {
    await checkOutput(input, inputsOf(input.project, context), context);
    const layouts = new PageLayouts(context.db, context.history, { ...input, keepsRows: true });
    if (input.strict)
      stopFor(
        await reasonsInProject(
          new PageLayouts(context.db, context.history, { includePending: input.includePending }),
          context,
        ),
      );
    if (input.history) {
      if (chooseFormat(input.format, input.output) === 'pairs')
        throw new TispError('usage', 'Pairs have no snapshot, and so no history. Choose another format.');
      const scan = await scanResults(layouts, context, { everySnapshot: true });
      return deliver(layouts, { ...resultsOf(layouts, scan, input, context), pairs: () => [] }, input, context);
    }
    if (!input.views && !input.asShown && !hasSaved(context.history))
      return deliver(layouts, resultsOf(layouts, await scanOf(layouts, context), input, context), input, context);
    // Views are made from the datasets as the project has them, whatever shape this one export gives those.
    const own = new PageLayouts(context.db, context.history, { includePending: input.includePending });
    const reshaped =
      Boolean(input.includeDoubtful) || JSON.stringify(own.model.choices) !== JSON.stringify(layouts.model.choices);
    const write = async (workbook: Workbook): Promise<Delivery> => {
      const views = input.views ?? (input.asShown ? keptViews(workbook, own) : undefined);
      const shaped = {
        layouts,
        scan: reshaped ? await scanResults(layouts, context) : workbook.scan,
        conventions: input,
      };
      return deliver(layouts, await viewedResults(workbook, own, { views, shaped }, context), input, context);
    };
    return context.workbooks.current(input.project, own, context, write, input);
  },
);
