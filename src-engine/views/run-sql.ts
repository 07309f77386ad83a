/**
 * Runs a query on a private database that has the tables of an SQLite export: only those that it names, and of them
 * only the columns that it needs. It never sees the project's file, so it can change nothing.
 */

import { NameRegister } from '../dataset/names.ts';
import { columnFor, datasetFor } from '../dataset/own-columns.ts';
import { systemCode, TispError } from '../errors.ts';
import type { Report } from '../export/report.ts';
import { fillDatabase } from '../export/sqlite.ts';
import { naming } from '../naming.ts';
import { listAdjustments } from '../project/adjustment-list.ts';
import { Database, quoteName, type SqlValue } from '../project/database.ts';
import { resultsOf } from '../project/load-results.ts';
import { cancellation, report } from '../project/progress.ts';
import { skippedFiles } from '../project/snapshots.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Made, Making } from './making.ts';
import { doubtsAboutQuery } from './sql-doubts.ts';
import { readQuery, type Query } from './sql-text.ts';
import { computed, ViewSheet } from './view-sheet.ts';

export interface Answer {
  columns: string[];
  rows: (string | number | null)[][];
  warnings: string[];
  /** The sheets that it read. */
  sheets: Sheet[];
}

/** The datasets that a query may name. */
export type Tables = readonly { name: string; id: string }[];

export const QUERY_SECONDS = 10;
const MOST_CELLS = 10_000_000;
/** Of a result, and of one value in it. */
const [MOST_BYTES, LONGEST_VALUE] = [256 * 2 ** 20, 32 * 2 ** 20];
const RESULT = 'temp."the result"';
/** These speak of every dataset. */
const CATALOGUES = /^(sqlite_(master|schema)|pragma_\w+|columns|pairs)$/;

async function load(db: Database, query: Query, tables: Tables, making: Making): Promise<Sheet[]> {
  const { workbook, layouts } = making;
  const whole = [...query.names].some((name) => CATALOGUES.test(name));
  const sheets = new Map<string, Sheet>();
  for (const { id, name } of tables)
    if (whole || query.names.has(name.toLowerCase())) sheets.set(id, await making.sheetOf({ dataset: id }));
  const needed = ({ name, source }: Sheet['dataset']['columns'][number], at: number): boolean =>
    whole || query.takesAll || at === 0 || typeof source === 'string' || query.names.has(name.toLowerCase());
  const read = [...sheets.values()];
  const datasets = read.map(({ dataset }) => ({
    ...dataset,
    columns: dataset.columns.filter(({ hidden }) => !hidden).filter(needed),
  }));
  const own: Report = {
    ...resultsOf(layouts, workbook.scan, {}, making),
    ...{ adjustments: await listAdjustments(layouts.db, layouts.history), skipped: await skippedFiles(layouts.db) },
    ...{ datasets, minor: [], setAside: [], warnings: [] },
    async *rows({ plan, columns, rows: total }) {
      const sheet = sheets.get(plan.id) as Sheet;
      let done = 0;
      for await (const rows of sheet.batches(sheet.allRows(), columns)) {
        report(making, { stage: 'exporting', done: (done += rows.length), total });
        yield rows;
      }
    },
  };
  await fillDatabase(db, query.names.has('pairs') ? own : { ...own, pairs: () => [] });
  return read;
}

function failureOf(error: unknown, tables: Tables, seconds: number): unknown {
  const code = systemCode(error);
  if (code === 'SQLITE_INTERRUPT')
    return new TispError('over-limit', `The query was stopped at its time limit of ${seconds} s.`);
  if (code === 'SQLITE_FULL' || code === 'SQLITE_TOOBIG')
    return new TispError(
      'over-limit',
      `The result is over ${MOST_BYTES / 2 ** 20} MB, or has a value of over ${LONGEST_VALUE / 2 ** 20} MB. Ask for less.`,
    );
  if (!code.startsWith('SQLITE_')) return error;
  const why = (error as Error).message.replace(/^\w+: /, '').replaceAll('`', '"');
  const advice = why.startsWith('no such table')
    ? naming(
        tables.map(({ name }) => quoteName(name)),
        () => 'The datasets are',
      )
    : why.startsWith('no such column')
      ? ['Put a name in "double quotes", and a text in \'single quotes\'. Hidden columns are not there.']
      : /^near "(insert|update|delete|replace)"/i.test(why)
        ? ['A query can only read.']
        : [];
  return new TispError('bad-query', [`The query failed: ${why}.`, ...advice].join(' '));
}

/** As a table, a result keeps the order of its columns, and only a query that reads can make one. */
async function answer(db: Database, { sql }: Query): Promise<Pick<Answer, 'columns' | 'rows'>> {
  await db.run(`CREATE TABLE ${RESULT} AS ${sql}`);
  const names = (await db.all<{ name: string }>("SELECT name FROM pragma_table_info('the result', 'temp')")).map(
    ({ name }) => name,
  );
  const { count = 0 } = (await db.get<{ count: number }>(`SELECT count(*) AS count FROM ${RESULT}`)) ?? {};
  if (count * names.length > MOST_CELLS)
    throw new TispError(
      'over-limit',
      `The result has over ${MOST_CELLS.toLocaleString('en-US')} cells. Ask for fewer rows or columns.`,
    );
  // What a JavaScript number cannot hold is given as text.
  const exact = (name: string, at: number): string =>
    `CASE WHEN typeof(${name}) = 'blob' THEN hex(${name})
       WHEN typeof(${name}) = 'integer' AND ${name} NOT BETWEEN -9007199254740991 AND 9007199254740991
         OR typeof(${name}) = 'real' AND abs(${name}) = 9e999 THEN CAST(${name} AS TEXT) ELSE ${name} END AS c${at}`;
  const rows = await db.all<Record<string, Exclude<SqlValue, Buffer>>>(
    `SELECT ${names.map(quoteName).map(exact).join()} FROM ${RESULT}`,
  );
  const register = new NameRegister();
  return {
    columns: names.map((name) => register.claim(name.replace(/`([^`]*)`/g, '"$1"') || 'Value')),
    rows: rows.map((row) => Object.values(row)),
  };
}

/** `seconds` counts from when the tables are loaded. */
export async function runSql(text: string, tables: Tables, making: Making, seconds = QUERY_SECONDS): Promise<Answer> {
  const query = readQuery(text);
  const db = await Database.open('', 'create');
  let timer: NodeJS.Timeout | undefined;
  try {
    const sheets = await load(db, query, tables, making);
    await db.exec(`PRAGMA temp.page_size = 4096; PRAGMA temp.max_page_count = ${MOST_BYTES / 4096}`);
    db.limitLength(LONGEST_VALUE);
    const deadline = Date.now() + seconds * 1000;
    timer = setInterval(() => (Date.now() > deadline || making.signal?.aborted) && db.interrupt(), 50);
    const result = await answer(db, query).catch((error: unknown) => {
      throw making.signal?.aborted ? cancellation() : failureOf(error, tables, seconds);
    });
    return { ...result, sheets, warnings: await doubtsAboutQuery(sheets, query) };
  } finally {
    clearInterval(timer);
    await db.close();
  }
}

export function sheetOfAnswer({ columns, rows, sheets }: Answer, id: string, name = ''): ViewSheet {
  const kinds = sheets.flatMap(({ dataset }) => dataset.columns.filter(({ source }) => source === 'kind'));
  const kind = columns.findIndex((own) => kinds.some((column) => column.name.toLowerCase() === own.toLowerCase()));
  const fed = columns.map((own, at) => {
    const given = rows.map((row) => row[at]);
    const column = columnFor(`${id}/${own}`, own, given);
    if (at === kind) column.source = 'kind';
    return {
      column,
      feed: computed(column.typing.type === 'text' ? given.map((value) => String(value ?? '')) : given),
    };
  });
  const identity = fed.flatMap(({ column }, at) => (at === 0 || column.typing.type === 'text' ? column.id : []));
  const view = { as: 'sql' as const, about: [], warnings: [], identity };
  return new ViewSheet(
    { ...datasetFor(id, name, [], rows.length), view },
    fed,
    sheets.map((sheet) => ({ sheet })),
    new Set([...rows.keys()].filter((row) => rows[row]?.[kind] === 'total')),
  );
}

export async function startWithSql(query: string, tables: Tables, making: Making): Promise<Made> {
  const result = await runSql(query, tables, making);
  return {
    sheet: sheetOfAnswer(result, making.id),
    about: `The result of: ${query.trim()}`,
    warnings: result.warnings,
  };
}
