/** The end of `extract` and of `export`: results to a file, a stream or a preview, with what the user must know of them. */

import type { z } from 'zod';
import { columnNamed } from '../dataset/find-named.ts';
import { naming } from '../messages/naming.ts';
import { sum, unique } from '../base/collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { editsList } from '../dataset/edits.ts';
import { NameRegister } from '../dataset/names.ts';
import type { Results } from '../dataset/results.ts';
import { TispError } from '../messages/errors.ts';
import { chooseFormat } from '../export/formats.ts';
import { checkTarget } from '../export/guard.ts';
import type { Report } from '../export/report.ts';
import { exportToFile, exportToStream, type Written } from '../export/write-export.ts';
import { listAdjustments } from '../project/adjustment-list.ts';
import type { Inputs } from '../project/own-sources.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { ownSheets } from '../model/choices.ts';
import { SET_ASIDE_BECAUSE } from '../model/model.ts';
import type { Context } from './command.ts';
import { doubtsAbout, noteOn } from './doubts.ts';
import type { output } from './inputs.ts';

export interface DatasetView {
  name: string;
  rows: number;
  columns: { name: string; type: string; filled: number; note?: string }[];
  /** The first rows, when there is no file and no format. */
  preview?: (string | number | null)[][];
}

export interface Delivery extends Written {
  pages: number;
  datasets: DatasetView[];
  /** Values left out because they hang on pending adjustments. */
  waiting: number;
  /** The datasets and columns left out as doubtful. */
  doubtful: Results['hidden'];
  /** The names of the datasets left out for being minor. */
  minor: string[];
  /** How many columns have a number or a date beside them, and how many of their values did not convert. */
  converted: { columns: number; misses: number };
}

type Output = z.output<typeof output>;

const PREVIEW_ROWS = 5;
const LISTED_COLUMNS = 30;

/** Fails now for what would fail at the end. */
export async function checkOutput(options: Output, inputs: Inputs, { stream }: Context): Promise<void> {
  const format = chooseFormat(options.format, options.output);
  if (format === 'pairs' && options.onlyColumns?.length)
    throw new TispError('usage', 'Pairs have no columns to choose. Choose another format.');
  if (options.output !== undefined) await checkTarget(options.output, inputs);
  else if (format && !stream) throw new TispError('usage', `The ${format} format needs a file to be written to.`);
}

export function viewOf({ name, rows, columns }: Dataset): DatasetView {
  return {
    name,
    rows,
    columns: columns.map((column) => ({
      name: column.name,
      type: column.typing.type,
      filled: column.filled,
      note: noteOn(column),
    })),
  };
}

export function chooseDatasets(datasets: Dataset[], names: readonly string[] | undefined): Dataset[] {
  if (!names?.length) return datasets;
  return [...new Set(names.map((name) => name.toLowerCase()))].map((wanted) => {
    const dataset = datasets.find(({ name }) => name.toLowerCase() === wanted);
    if (dataset) return dataset;
    throw new TispError(
      'unknown-id',
      `There is no dataset "${wanted}". There are: ${datasets.map(({ name }) => `"${name}"`).join(', ') || 'none'}.`,
    );
  });
}

/** The datasets that have all of the columns, hidden ones too. Failing any, those that have some, other than the product's own. */
export function chooseColumns(
  datasets: Dataset[],
  withHidden: readonly Dataset[] = [],
  names: readonly string[] = [],
): Dataset[] {
  if (names.length === 0) return datasets;
  const narrowed = datasets.map((dataset) => {
    const hidden =
      withHidden.find(({ plan }) => plan.id === dataset.plan.id)?.columns.filter((column) => column.hidden) ?? [];
    const all = { ...dataset, columns: [...dataset.columns, ...hidden] };
    return {
      ...dataset,
      columns: unique(names.flatMap((name) => columnNamed(all, name) ?? [])).map((column) => ({
        ...column,
        hidden: false,
      })),
    };
  });
  const missing = names.find((name) => !narrowed.some((dataset) => columnNamed(dataset, name)));
  if (missing !== undefined) {
    const [others = ''] = naming(
      unique(datasets.flatMap(({ columns }) => columns.map(({ name }) => `"${name}"`))),
      () => 'There are',
      LISTED_COLUMNS,
    );
    throw new TispError('unknown-id', `There is no column "${missing}". ${others}`);
  }
  const whole = narrowed.filter((dataset) => names.every((name) => columnNamed(dataset, name)));
  return whole.length > 0
    ? whole
    : narrowed.filter(({ columns }) => columns.some(({ source }) => typeof source === 'object'));
}

async function previewOf(results: Results, dataset: Dataset): Promise<DatasetView> {
  const preview: NonNullable<DatasetView['preview']> = [];
  for await (const rows of results.rows(dataset)) {
    preview.push(...rows.slice(0, PREVIEW_ROWS - preview.length).map((row) => row.map((cell) => cell?.value ?? null)));
    if (preview.length === PREVIEW_ROWS) break;
  }
  return { ...viewOf(dataset), preview };
}

/** To the file or the stream that the options name, or else as a preview. */
export async function writeReport(
  report: Report,
  options: Output,
  inputs: Inputs,
  context: Context,
): Promise<Delivery> {
  const format = chooseFormat(options.format, options.output);
  let written: Written = { files: [], warnings: [] };
  const { output: target, replaceBeside } = options;
  if (format && target !== undefined) written = await exportToFile(report, format, { target, inputs, replaceBeside });
  else if (format && context.stream) written = await exportToStream(report, format, context.stream);
  const datasets: DatasetView[] = [];
  for (const dataset of report.datasets) datasets.push(format ? viewOf(dataset) : await previewOf(report, dataset));
  const converted = report.datasets.flatMap(({ columns }) =>
    columns.flatMap(({ unconverted, addedTo }) => (addedTo && unconverted) || []),
  );
  return {
    files: written.files,
    warnings: [...report.warnings, ...written.warnings],
    pages: report.pages.length,
    datasets,
    waiting: report.waiting,
    doubtful: report.hidden.filter(({ because }) => because),
    minor: [],
    converted: { columns: format === 'pairs' ? 0 : converted.length, misses: sum(converted, ({ count }) => count) },
  };
}

export async function deliver(
  { db, history, model }: PageLayouts,
  all: Results,
  options: Output & { project?: string },
  context: Context,
  warnings: readonly string[] = [],
): Promise<Delivery> {
  const format = chooseFormat(options.format, options.output);
  // Only where each costs a sheet or a file.
  const sparing = (format === 'xlsx' || format === 'csv') && !options.allDatasets && !options.datasets?.length;
  const named = chooseColumns(chooseDatasets(all.datasets, options.datasets), all.withHidden, options.onlyColumns);
  const chosen = named.filter(
    ({ minorBecause }) => !(sparing && minorBecause && named.some((other) => !other.minorBecause)),
  );
  const minor = all.datasets.filter(
    ({ plan, minorBecause }) => minorBecause && !chosen.some((one) => one.plan === plan),
  );
  const whole = chosen.filter(({ view, columns }) => !view || (format !== 'pairs' && columns.length > 0));
  const notes = format === 'pairs' ? undefined : await all.notesOn?.(whole);
  const names = new NameRegister([...whole, ...(notes ? [notes] : [])].map(({ name }) => name));
  const edits = format === 'pairs' ? undefined : editsList(all.edits, whole, names.claim('Edits'));
  const results: Results = {
    ...all,
    datasets: [whole, notes ?? [], edits?.dataset ?? []].flat(),
    rows: (dataset) => (dataset === edits?.dataset ? [edits.rows] : all.rows(dataset)),
  };
  const adjustments = await listAdjustments(db, history);
  const report: Report = {
    ...results,
    adjustments,
    minor,
    skipped: await skippedFiles({ db, model }),
    ownSheets: ownSheets(model.choices),
    setAside: model.setAside.map(({ sample, reason }) => ({ sample, reason: SET_ASIDE_BECAUSE[reason] })),
    warnings: [...warnings, ...doubtsAbout({ ...results, datasets: chosen }, model, adjustments, context.windowed)],
  };
  const inputs = { paths: options.project === undefined ? [] : [options.project], db };
  return {
    ...(await writeReport(report, options, inputs, context)),
    minor: sparing ? minor.map(({ name }) => name) : [],
  };
}
