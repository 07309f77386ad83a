/**
 * The answer to a query. The `sqlite3` package cannot be given functions, so a query with regular expressions is run by
 * SQLite's WebAssembly build instead, in a thread of the pool that can be ended at the time limit.
 */

import { readFile } from 'node:fs/promises';
import type { SqlValue } from 'sql.js';
import { remembering } from '../base/remember.ts';

/** What both builds of SQLite can do. */
export interface Queried {
  all: <Row>(sql: string) => Promise<Row[]>;
}

export interface Rows {
  names: string[];
  /** None if there are more cells than `MOST_CELLS`. */
  rows?: (string | number | null)[][];
}

export const RESULT = 'temp."the result"';
export const MOST_CELLS = 10_000_000;
export const MOST_BYTES = 256 * 2 ** 20;

/** The columns of `RESULT`, as SQLite calls them. */
export async function resultColumns(db: Queried): Promise<string[]> {
  const columns = await db.all<{ name: string }>("SELECT name FROM pragma_table_info('the result', 'temp')");
  return columns.map(({ name }) => name);
}

/** What a JavaScript number cannot hold is given as text. */
function exact(column: string, at: number): string {
  const name = `"${column.replaceAll('"', '""')}"`;
  return `CASE WHEN typeof(${name}) = 'blob' THEN hex(${name})
    WHEN typeof(${name}) = 'integer' AND ${name} NOT BETWEEN -9007199254740991 AND 9007199254740991
      OR typeof(${name}) = 'real' AND abs(${name}) = 9e999 THEN CAST(${name} AS TEXT) ELSE ${name} END AS c${at}`;
}

/** As a table, a result keeps the order of its columns, and only a query that reads can make one. */
export async function rowsOf(db: Queried, sql: string): Promise<Rows> {
  await db.all('PRAGMA temp.page_size = 4096');
  await db.all(`PRAGMA temp.max_page_count = ${MOST_BYTES / 4096}`);
  await db.all(`CREATE TABLE ${RESULT} AS ${sql}`);
  const names = await resultColumns(db);
  const [{ count = 0 } = {}] = await db.all<{ count?: number }>(`SELECT count(*) AS count FROM ${RESULT}`);
  if (count * names.length > MOST_CELLS) return { names };
  const rows = await db.all<Record<string, string | number | null>>(`SELECT ${names.map(exact).join()} FROM ${RESULT}`);
  return { names, rows: rows.map((row) => Object.values(row)) };
}

/** JavaScript's, with `(?i)` in front for any case, as other databases have it. */
const expressionOf = remembering(
  (pattern): RegExp =>
    new RegExp(
      pattern.replace(/^\(\?i\)/, ''),
      `${pattern.startsWith('(?i)') ? 'i' : ''}${/\\[pP]\{/.test(pattern) ? 'u' : ''}`,
    ),
);

function matchOf(text: SqlValue, pattern: SqlValue): RegExpExecArray | null {
  return text === null || pattern === null ? null : expressionOf(String(pattern)).exec(String(text));
}

const FUNCTIONS: Record<string, (...values: SqlValue[]) => SqlValue> = {
  regexp: (pattern = null, text = null) =>
    text === null || pattern === null ? null : Number(matchOf(text, pattern) !== null),
  regexp_extract(text = null, pattern, group) {
    if (pattern === undefined)
      throw new Error('regexp_extract takes a text, a pattern and perhaps the number of a group');
    const match = matchOf(text, pattern);
    return match?.[Number(group ?? Math.min(1, match.length - 1))] ?? null;
  },
};

export const REGEXP_FUNCTIONS = Object.keys(FUNCTIONS);

export async function queryWithRegexp({
  file,
  sql,
}: {
  file: string;
  sql: string;
}): Promise<Rows | { failure: string }> {
  const { default: start } = await import('sql.js');
  const db = new (await start()).Database(await readFile(file));
  // SQLite is told only that a function failed, and not why.
  let cause: unknown;
  for (const [name, call] of Object.entries(FUNCTIONS)) {
    const noting = (...values: SqlValue[]): SqlValue => {
      try {
        return call(...values);
      } catch (error) {
        throw (cause = error);
      }
    };
    // A length of -1 stands for any number of arguments.
    db.create_function(name, Object.defineProperty(noting, 'length', { value: -1 }));
  }
  const all = <Row>(statement: string): Promise<Row[]> => {
    const [{ columns = [], values = [] } = {}] = db.exec(statement) as Partial<ReturnType<typeof db.exec>[number]>[];
    return Promise.resolve(values.map((row) => Object.fromEntries(columns.map((name, at) => [name, row[at]])) as Row));
  };
  return rowsOf({ all }, sql)
    .catch((error: unknown) => ({ failure: ((cause ?? error) as Error).message }))
    .finally(() => db.close());
}
