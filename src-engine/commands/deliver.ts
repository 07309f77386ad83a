/** The end of `extract` and of `export`: results to a file, a stream or a preview, with what the user must know of them. */

import type { z } from 'zod';
import type { Dataset } from '../dataset/dataset.ts';
import type { Results } from '../dataset/results.ts';
import { TispError } from '../errors.ts';
import { chooseFormat } from '../export/formats.ts';
import type { Report } from '../export/report.ts';
import { exportToFile, exportToStream, type Written } from '../export/write-export.ts';
import { checkTarget } from '../export/write-whole.ts';
import { plural } from '../plural.ts';
import { listAdjustments, type AdjustmentView } from '../project/adjustment-list.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { loadResults } from '../project/load-results.ts';
import type { Skipped } from '../project/store-pages.ts';
import type { Context } from './command.ts';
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
}

type Output = z.output<typeof output> & { includePending?: boolean | undefined };

const PREVIEW_ROWS = 5;
const NAMES_IN_WARNING = 5;

/** Fails now for what would fail at the end. */
export async function checkOutput(options: Output, inputs: readonly string[], { stream }: Context): Promise<void> {
  const format = chooseFormat(options.format, options.output);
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
      note: column.note,
    })),
  };
}

/** Files that the latest import passed over. */
export function latestSkipped(db: Database): Promise<Skipped[]> {
  return db.all<Skipped>(
    'SELECT file, reason FROM skipped WHERE snapshot = (SELECT max(id) FROM snapshots) ORDER BY rowid',
  );
}

export function someOf(names: readonly string[]): string {
  const more = names.length - NAMES_IN_WARNING;
  return names.slice(0, NAMES_IN_WARNING).join(', ') + (more > 0 ? ` and ${more.toLocaleString('en-US')} more` : '');
}

function doubts({ pages, datasets }: Results, history: History, adjustments: readonly AdjustmentView[]): string[] {
  const empty = pages.filter(({ state }) => state === 'nothing found').map(({ name }) => name);
  const partial = pages.filter((page) => page.state === 'read' && page.partial).map(({ name }) => name);
  const guessed = history
    .current()
    .patterns.flatMap(({ name, evidence }) => (evidence.source === 'guess' ? `"${name}"` : []));
  const renames = adjustments.filter(({ kind, status }) => kind === 'label-renamed' && status === 'pending');
  return [
    empty.length > 0 &&
      `Nothing was found on ${plural(empty.length, 'page')}: ${someOf(empty)}. TISP reads the tables of a page.`,
    partial.length > 0 &&
      `Tables or rows with no label were left out on ${plural(partial.length, 'page')}: ${someOf(partial)}.`,
    guessed.length > 0 &&
      `Labels were guessed in ${plural(guessed.length, 'table')} with no sibling and no header markup; check ${someOf(guessed)}.`,
    renames.length > 0 &&
      `These may be new names for other columns, and stay apart until a person approves: ${someOf(renames.map(({ label }) => `"${label}"`))}.`,
    ...datasets.flatMap(({ name, columns }) =>
      columns.map((column) => column.doubtful === true && `"${name}", column "${column.name}": ${column.note}`),
    ),
  ].filter((warning) => warning !== false);
}

function chooseDatasets({ datasets }: Results, names: readonly string[] | undefined): Dataset[] {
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

async function previewOf(results: Results, dataset: Dataset): Promise<DatasetView> {
  const preview: NonNullable<DatasetView['preview']> = [];
  for await (const rows of results.rows(dataset)) {
    preview.push(...rows.slice(0, PREVIEW_ROWS - preview.length).map((row) => row.map((cell) => cell?.value ?? null)));
    if (preview.length === PREVIEW_ROWS) break;
  }
  return { ...viewOf(dataset), preview };
}

export async function deliver(db: Database, history: History, options: Output, context: Context): Promise<Delivery> {
  const all = await loadResults(db, history, options, context);
  const results = { ...all, datasets: chooseDatasets(all, options.datasets) };
  const adjustments = await listAdjustments(db, history);
  const report: Report = {
    ...results,
    adjustments,
    skipped: await latestSkipped(db),
    warnings: doubts(results, history, adjustments),
  };

  const format = chooseFormat(options.format, options.output);
  let written: Written = { files: [], warnings: [] };
  if (format && options.output !== undefined) written = await exportToFile(report, format, options.output);
  else if (format && context.stream) written = await exportToStream(report, format, context.stream);
  const datasets: DatasetView[] = [];
  for (const dataset of results.datasets) datasets.push(format ? viewOf(dataset) : await previewOf(results, dataset));
  return {
    files: written.files,
    warnings: [...report.warnings, ...written.warnings],
    pages: results.pages.length,
    datasets,
    waiting: results.waiting,
  };
}
