/**
 * Runs a query on a private database that has the tables of an SQLite export: only those that it names, and of them
 * only the columns that it needs. It never sees the project's file, so it can change nothing.
 */

import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Column } from '../../dataset/dataset.ts';
import { systemCode, TispError } from '../../messages/errors.ts';
import type { Report } from '../../export/report.ts';
import { fillDatabase } from '../../export/sqlite.ts';
import { naming } from '../../messages/naming.ts';
import { MOST_BYTES, MOST_CELLS, REGEXP_FUNCTIONS, rowsOf, type Rows } from '../../pool/query-task.ts';
import { listAdjustments } from '../../project/adjustment-list.ts';
import { Database, quoteName } from '../../project/database.ts';
import { resultsOf } from '../../project/load-results.ts';
import { cancellation, report } from '../../project/progress.ts';
import { skippedFiles } from '../../project/snapshots.ts';
import type { Sheet } from '../../sheets/sheet.ts';
import type { Making } from '../making.ts';
import { bindNames, type Binding } from './bind-names.ts';
import { shownNames } from './compile.ts';
import { doubtsAboutQuery } from './doubts.ts';
import { readQuery, type Query } from './read-query.ts';
import { namedIn, ownTables, tableOf, type Catalogue } from './readable.ts';
import { folded, is } from './tokens.ts';

export interface Answer {
  /** `shows` is the column of a dataset that one passes on. It is `hidden` if that is, and only a `*` asked for it. */
  columns: { name: string; shows: Column | undefined; hidden: boolean }[];
  rows: (string | number | null)[][];
  warnings: string[];
  /** The sheets that it read. */
  sheets: Sheet[];
}

export interface Running {
  /** It counts from when the tables are loaded. */
  seconds?: number;
  /** The ids of the hidden datasets and columns that are there too. */
  unhidden?: readonly string[] | undefined;
}

type Tables = Catalogue['datasets'];
type IsThere = (one: { id: string; hidden: boolean }) => boolean;

export const QUERY_SECONDS = 10;
const LONGEST_VALUE = 32 * 2 ** 20;
/** These speak of every dataset. */
const CATALOGUES = /^(sqlite_(master|schema)|pragma_\w+|columns|pairs)$/;

/** The names of the tables that it reads, whether or not they are datasets. */
function sourcesOf({ select }: Query): string[] {
  return bindNames(select, []).sources.map(({ joined }) => folded(joined.source.name?.content ?? ''));
}

async function load(db: Database, query: Query, tables: Tables, isThere: IsThere, making: Making): Promise<Sheet[]> {
  const { workbook, layouts } = making;
  const sources = sourcesOf(query);
  const whole = sources.some((name) => CATALOGUES.test(name));
  const named = namedIn(query, tables);
  const sheets = new Map<string, Sheet>();
  for (const table of tables)
    if (named.includes(table) || (whole && !table.later))
      sheets.set(table.id, await making.sheetOf({ dataset: table.id }));
  const needed = ({ name, source }: Column, at: number): boolean =>
    whole || query.takesAll || at === 0 || typeof source === 'string' || query.words.has(folded(name));
  const read = [...sheets.values()];
  const datasets = read.map(({ dataset }) => ({ ...dataset, columns: dataset.columns.filter(isThere).filter(needed) }));
  const own: Report = {
    ...resultsOf(layouts, workbook.scan, {}, making),
    ...{ adjustments: await listAdjustments(layouts.db, layouts.history), skipped: await skippedFiles(layouts) },
    ...{ datasets, minor: [], setAside: [], ownSheets: [], warnings: [] },
    async *rows({ plan, columns, rows: total }) {
      const sheet = sheets.get(plan.id) as Sheet;
      let done = 0;
      for await (const rows of sheet.batches(sheet.allRows(), columns)) {
        report(making, { stage: 'exporting', done: (done += rows.length), total });
        yield rows;
      }
    },
  };
  await fillDatabase(db, sources.includes('pairs') ? own : { ...own, pairs: () => [] });
  return read;
}

function adviceOn(why: string, tables: Tables): string[] {
  const names = tables.map(({ name }) => quoteName(name));
  if (why.startsWith('no such table')) return naming(names, () => 'The datasets are');
  if (why.startsWith('no such column'))
    return ['Put a name in "double quotes", and a text in \'single quotes\'. Hidden columns are not there.'];
  if (/^near "(insert|update|delete|replace)"/i.test(why)) return ['A query can only read.'];
  const [, word] = /^near "([a-z]+)": syntax error/i.exec(why) ?? [];
  return word ? [`If "${word}" is the name of a column or a dataset, put it in double quotes.`] : [];
}

function failureOf(error: unknown, tables: Tables): unknown {
  const code = systemCode(error);
  if (code === 'SQLITE_FULL' || code === 'SQLITE_TOOBIG')
    return new TispError(
      'over-limit',
      `The result is over ${MOST_BYTES / 2 ** 20} MB, or has a value of over ${LONGEST_VALUE / 2 ** 20} MB. Ask for less.`,
    );
  if (!code.startsWith('SQLITE_')) return error;
  const why = (error as Error).message.replace(/^\w+: /, '').replaceAll('`', '"');
  return new TispError('bad-query', [`The query failed: ${why}.`, ...adviceOn(why, tables)].join(' '));
}

async function onOwnDatabase(db: Database, { sql }: Query, stop: AbortSignal): Promise<Rows> {
  db.limitLength(LONGEST_VALUE);
  // An interrupt between two statements is lost, so it is sent until one takes.
  const timer = setInterval(() => stop.aborted && db.interrupt(), 50);
  return rowsOf(db, sql).finally(() => clearInterval(timer));
}

async function withRegexp(db: Database, { sql }: Query, stop: AbortSignal, { pool }: Making): Promise<Rows> {
  const folder = await mkdtemp(join(tmpdir(), 'tisp-query-'));
  try {
    const file = join(folder, 'tables.sqlite');
    await db.run('VACUUM INTO ?', file);
    const outcome = await pool.run('queryWithRegexp', { file, sql }, stop);
    if (!('failure' in outcome)) return outcome;
    const code = /disk is full|out of memory|too big/.test(outcome.failure) ? 'SQLITE_FULL' : 'SQLITE_ERROR';
    throw Object.assign(new Error(`${code}: ${outcome.failure}`), { code });
  } finally {
    await rm(folder, { recursive: true });
  }
}

function described(names: readonly string[], { outputs }: Binding, sheets: readonly Sheet[]): Answer['columns'] {
  const columns = new Map<unknown, Column>(sheets.flatMap(({ dataset }) => dataset.columns.map((one) => [one, one])));
  return names.map((name, at) => {
    const output = outputs.length === names.length ? outputs[at] : undefined;
    const shows = columns.get(output?.origin?.column);
    return { name, shows, hidden: Boolean(output?.starred && shows?.hidden) };
  });
}

export async function runSql(
  text: string,
  datasets: Tables,
  making: Making,
  { seconds = QUERY_SECONDS, unhidden = [] }: Running = {},
): Promise<Answer> {
  const [query, wanted] = [readQuery(text), new Set(unhidden)];
  const isThere: IsThere = ({ id, hidden }) => !hidden || wanted.has(id);
  const tables = datasets.filter(isThere);
  const db = await Database.open('', 'create');
  try {
    const sheets = await load(db, query, tables, isThere, making);
    const late = AbortSignal.timeout(Math.ceil(seconds * 1000));
    const stop = making.signal ? AbortSignal.any([late, making.signal]) : late;
    const run = query.tokens.some((token) => is(token, ...REGEXP_FUNCTIONS)) ? withRegexp : onOwnDatabase;
    const { names, rows } = await run(db, query, stop, making).catch((error: unknown) => {
      if (making.signal?.aborted) throw cancellation();
      throw late.aborted
        ? new TispError('over-limit', `The query was stopped at its time limit of ${seconds} s.`)
        : failureOf(error, tables);
    });
    if (!rows)
      throw new TispError(
        'over-limit',
        `The result has over ${MOST_CELLS.toLocaleString('en-US')} cells. Ask for fewer rows or columns.`,
      );
    const read = sheets.map(({ dataset: { plan, name, columns } }) => ({
      id: plan.id,
      name,
      columns: columns.filter(isThere),
    }));
    const binding = bindNames(query.select, [...read, ...(await ownTables({ datasets, ofPages: [] }))].map(tableOf));
    const warnings = await doubtsAboutQuery(sheets, query, binding);
    return { columns: described(shownNames(names), binding, sheets), rows, sheets, warnings };
  } finally {
    await db.close();
  }
}
