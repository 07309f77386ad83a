/** Warnings: each place where a value may be wrong or missing, and the pages alone cannot settle it. */

import { groupBy, unique, uniqueBy } from '../base/collections.ts';
import type { Column, Dataset } from '../dataset/dataset.ts';
import { doubtsAboutEdits } from '../dataset/edits.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import type { Results } from '../dataset/results.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import type { AdjustmentView } from '../project/adjustment-list.ts';
import { doubtsAboutBindings } from './binding-doubts.ts';
import { HIDDEN_BECAUSE, type Model } from '../model/model.ts';
import { doubtsAboutLeftOut } from './left-out-doubts.ts';

/** How a column's type was decided, and on the command line how to change it. */
export function noteOn({ note, flag }: Column, windowed = false): string | undefined {
  return flag && !windowed ? `${note} ${flag}` : note;
}

/** Where the pages have `quoted` what they leave out, that takes in the tables with no labels. */
export function doubtsAboutPatterns(model: Model, quoted = false): string[] {
  const { patterns, setAside } = model;
  const guessed = patterns.flatMap(({ name, evidence, aside }) =>
    evidence.source === 'guess' && !aside ? `"${name}"` : [],
  );
  const saved = setAside.flatMap(({ reason, sample }) => (reason === 'saved' && !quoted ? `"${sample}"` : []));
  const judged = setAside.flatMap(({ doubtful, sample }) => (doubtful ? `"${sample}"` : []));
  return [
    ...doubtsAboutBindings(model),
    ...naming(
      guessed,
      (count) =>
        `Labels were guessed in ${plural(count, 'table')} that had no header markup and, when first read, no sibling; check`,
    ),
    ...naming(saved, (count) => `No labels were found in ${plural(count, 'table')}, set aside`),
    ...naming(judged, (count) => `Left out as layout, with no sibling to confirm it, ${plural(count, 'table')}`),
  ];
}

export function doubtsAboutDatasets(datasets: readonly Dataset[], windowed = false): string[] {
  // A view repeats the doubts about the columns that it shows.
  const doubtful = datasets.flatMap(({ name, columns }) =>
    columns.flatMap((column) => (column.doubtful && !column.hidden ? { name, column } : [])),
  );
  return [
    ...datasets.flatMap(({ name, rows, outOf }) =>
      outOf ? `"${name}" is filtered, and holds ${rows.toLocaleString('en-US')} of its ${plural(outOf, 'row')}.` : [],
    ),
    ...datasets.flatMap(({ name, view }) =>
      view?.failure
        ? `"${name}" cannot be made. ${view.failure}`
        : (view?.warnings ?? []).map((warning) => `"${name}": ${warning}`),
    ),
    ...uniqueBy(doubtful, ({ column }) => `${column.id.replace(/^(view-[^/]*\/)+(?=.*\/)/, '')} ${column.note}`).map(
      ({ name, column }) => `"${name}", column "${column.name}": ${noteOn(column, windowed)}`,
    ),
  ];
}

/** Those that Check has no finding of its own for. */
export function furtherDoubts(
  { pages, datasets, hidden, identityDoubts }: Results,
  model: Model,
  adjustments: readonly AdjustmentView[],
  windowed = false,
): string[] {
  const renames = adjustments.flatMap(({ kind, status, label }) =>
    kind === 'label-renamed' && status === 'pending' ? `"${label}"` : [],
  );
  const columnsWhere = (passes: (column: DatasetPlan['columns'][number]) => boolean): string[] =>
    datasets.flatMap(({ plan, columns }) => {
      const shown = new Set(columns.map(({ id }) => id));
      return plan.columns.flatMap((column) => (shown.has(column.id) && passes(column) ? `"${column.name}"` : []));
    });
  return [
    ...[
      ...groupBy(
        pages.filter(({ remark }) => remark),
        ({ remark }) => remark,
      ),
    ].flatMap(([remark, same]) =>
      naming(
        same.map(({ name }) => name),
        (count) => `On ${plural(count, 'page')}, ${remark}`,
      ),
    ),
    ...naming(
      unique(hidden.flatMap(({ dataset, because }) => (because === HIDDEN_BECAUSE.commented ? `"${dataset}"` : []))),
      () => 'Tables inside comments, which browsers do not show, are kept hidden in',
    ),
    // The command line says this as it reads the pages, with the flag that mends it.
    ...naming(
      pages.flatMap(({ undecodable, name }) => (windowed && undecodable ? name : [])),
      (count) => `Some characters did not decode on ${plural(count, 'page')}; rescan the sources with their encoding`,
    ),
    ...identityDoubts,
    ...doubtsAboutPatterns(
      model,
      pages.every(({ state, leftOut }) => state === 'failed' || (state === 'read' && leftOut)),
    ),
    ...naming(
      columnsWhere(({ label }) => label.doubt === 'by-order'),
      () => 'These columns are told from others with the same label only by their order on the page',
    ),
    ...naming(
      columnsWhere(({ label }) => label.doubt === 'unnamed'),
      () => 'These columns have no label on the page; check that the labels beside them fit',
    ),
    ...naming(renames, () => 'These may be new names for other columns, and stay apart until a person approves'),
    ...naming(
      columnsWhere(({ mergedInto }) => mergedInto !== undefined),
      () => 'These were merged into other columns, and keep the values of rows that have both',
    ),
    ...doubtsAboutDatasets(datasets, windowed),
  ];
}

export function doubtsAbout(
  results: Results,
  model: Model,
  adjustments: readonly AdjustmentView[],
  windowed = false,
): string[] {
  const empty = results.pages.flatMap(({ state, name }) => (state === 'nothing found' ? name : []));
  return [
    ...naming(empty, (count) => `No values were found on ${plural(count, 'page')}`),
    ...doubtsAboutEdits(results.edits, results.datasets),
    ...doubtsAboutLeftOut(results),
    ...furtherDoubts(results, model, adjustments, windowed),
  ];
}
