/** The commands that show and export what a project holds. */

import { z } from 'zod';
import { isKeyColumn, mergedInto } from '../dataset/choose.ts';
import type { Column, Dataset } from '../dataset/dataset.ts';
import { listAdjustments, pendingAdjustments } from '../project/adjustment-list.ts';
import { resultsOf, scanResults } from '../project/load-results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { isAutomatic } from '../project/project-file.ts';
import { hostCounts, skippedFiles } from '../project/snapshots.ts';
import { rowView } from '../sheets/select-rows.ts';
import { viewedResults } from '../sheets/viewed-results.ts';
import { PAGE_SET } from '../tisp/model.ts';
import { projectCommand } from './command.ts';
import { checkOutput, deliver, viewOf } from './deliver.ts';
import { doubtsAbout } from './doubts.ts';
import { output } from './inputs.ts';

export interface GridColumn extends Pick<
  Column,
  'id' | 'name' | 'hidden' | 'hiddenBecause' | 'typing' | 'readAs' | 'filled' | 'width' | 'note' | 'doubtful'
> {
  /** Its labels on the page. None for a column that the product adds. */
  labels: string[];
  /** It says where a row comes from, and cannot be hidden. */
  key: boolean;
  /** The names of the columns whose values go into it. */
  merged: string[];
}

export interface GridDataset extends Pick<Dataset, 'name' | 'hidden' | 'rows'> {
  id: string;
  hiddenBecause: string | undefined;
  /** It has several rows a page. */
  child: boolean;
  columns: GridColumn[];
}

const includePending = z.boolean().default(false);

function gridDataset({ plan, name, hidden, rows, columns }: Dataset): GridDataset {
  const gridColumn = (column: Column): GridColumn => {
    const { id, typing, readAs, filled, width, note, doubtful, source, hiddenBecause } = column;
    const labels = typeof source === 'string' ? [] : source.labels;
    const merged = mergedInto(plan, id).map((part) => part.name);
    const shown = { id, name: column.name, hidden: column.hidden, typing, readAs, filled, width, note, doubtful };
    return { ...shown, hiddenBecause, labels, key: isKeyColumn(column), merged };
  };
  const { id, hiddenBecause } = plan;
  return { id, name, hidden, hiddenBecause, rows, child: plan.set !== PAGE_SET, columns: columns.map(gridColumn) };
}

export const status = projectCommand('read', {}, async (_, context) => {
  const { db, history } = context;
  const layouts = new PageLayouts(db, history);
  const { pages, datasets, waiting } = resultsOf(layouts, await scanResults(layouts, context), {}, context);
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
    skipped: await skippedFiles(db),
  };
});

/** All that the window shows of a project at once. It readies the grid. */
export const overview = projectCommand('read', { includePending }, async ({ project, ...input }, context) => {
  const { db, history } = context;
  const layouts = new PageLayouts(db, history, input.includePending);
  const { scan, datasets } = await context.workbooks.current(project, layouts, context, (workbook) => ({
    ...workbook,
  }));
  const adjustments = await listAdjustments(db, history);
  const results = resultsOf(layouts, scan, {}, context);
  const troubled = scan.summaries.filter(({ state }) => state === 'failed' || state === 'nothing found');
  const latest = await db.get<{ snapshot: number | null }>('SELECT max(id) AS snapshot FROM snapshots');
  return {
    version: history.version,
    snapshot: latest?.snapshot ?? 0,
    automatic: await isAutomatic(db),
    pages: scan.pages.length,
    hosts: await hostCounts(db),
    unread: troubled.length + (await skippedFiles(db)).length,
    pending: adjustments.filter((one) => one.status === 'pending').length,
    waiting: scan.waiting,
    undo: history.undoable.at(-1)?.summary ?? null,
    redo: history.redoable.at(-1)?.summary ?? null,
    datasets: datasets.map(gridDataset),
    warnings: doubtsAbout(results, layouts.model, adjustments, true),
  };
});

export const exportResults = projectCommand(
  'read',
  {
    ...output.shape,
    includePending,
    /** Sorts and filters as the grid has them, by the id of their dataset. */
    views: z.record(z.string(), rowView).optional(),
  },
  async (input, context) => {
    await checkOutput(input, [input.project], context);
    const { views } = input;
    const layouts = new PageLayouts(context.db, context.history, input.includePending, input.includeDoubtful);
    if (!views)
      return deliver(layouts, resultsOf(layouts, await scanResults(layouts, context), input, context), input, context);
    return context.workbooks.current(input.project, layouts, context, async (workbook) =>
      deliver(layouts, await viewedResults(workbook, layouts, views, context), input, context),
    );
  },
);
