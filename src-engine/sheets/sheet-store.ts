/**
 * The cells of every dataset, kept for the grid in a temporary database or in the project. Each column is stored by itself in runs of
 * rows, so that a screenful reads only what it shows, and a sort reads only one column.
 */

import { setImmediate } from 'node:timers/promises';
import { getOrInsert, unique } from '../base/collections.ts';
import { formValuesOf } from '../dataset/form-columns.ts';
import { BUILT_INS } from '../dataset/plan.ts';
import { cellsOf, ROWS_PER_RUN, type StoredCell } from '../dataset/runs.ts';
import { Database, type SqlValue } from '../project/database.ts';
import { packText, unpackText } from '../project/packed-text.ts';
import type { LaidOut } from '../project/page-layouts.ts';
import { searchForm } from '../values/search-form.ts';
import { builtInValue } from '../dataset/data-rows.ts';

interface Filling {
  rows: number;
  /** The unfinished run of each column. */
  runs: Map<string, StoredCell[]>;
}

const [RUNS_PER_QUERY, RUNS_BEFORE_TURN] = [512, 64];
/** SQLite refuses a pattern that is very long. */
const SIEVED_LENGTH = 1000;
const RUNS_PER_WRITE = 500;

/**
 * In a project, a longer run is deflated. SQLite can search those that are not, which matters only in a long dataset, so
 * the `first` runs of a column are deflated from a shorter length on.
 */
const LONG_RUN = { first: 4, amongFirst: 128, later: 2048 };

interface Run {
  run: number;
  cells: string | Buffer;
}

export class SheetStore {
  private readonly filling = new Map<string, Filling>();
  /** Columns that a decision has changed since they were stored, by dataset and source. */
  private readonly replaced = new Map<string, StoredCell[]>();
  private finished: SqlValue[][] = [];

  /** A project's own `db` is open for one command, and is replaced for the next. */
  constructor(
    public db: Database,
    private readonly table: 'sheet_runs' | 'held_runs' = 'sheet_runs',
  ) {}

  static async create(): Promise<SheetStore> {
    const db = await Database.open('', 'create');
    await db.exec(`
      PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -65536;
      CREATE TABLE sheet_runs (dataset TEXT, source TEXT, run INTEGER, cells TEXT, PRIMARY KEY (dataset, source, run))`);
    return new SheetStore(db);
  }

  async add({ page, rows }: LaidOut): Promise<void> {
    for (const [{ id }, some] of rows) {
      const filling = getOrInsert(this.filling, id, (): Filling => ({ rows: 0, runs: new Map() }));
      for (const row of some) {
        const at = filling.rows++ % ROWS_PER_RUN;
        const put = (source: string, cell: StoredCell): unknown =>
          (getOrInsert(filling.runs, source, () => [])[at] = cell);
        for (const source of BUILT_INS) {
          const value = builtInValue(source, page, row);
          if (value !== undefined) put(source, value);
        }
        for (const [source, value] of formValuesOf(page)) put(source, value);
        for (const [column, { text, links }] of row.values) put(column, links ? [text, ...links] : text);
        if (at === ROWS_PER_RUN - 1) this.closeRun(id, filling);
        if (this.finished.length >= RUNS_PER_WRITE) await this.write();
      }
    }
  }

  async finish(): Promise<void> {
    for (const [id, filling] of this.filling) this.closeRun(id, filling);
    await this.write();
  }

  /** Goes over the filled cells of a column in the order of their rows. With `words`, in their search form, it may pass over those that lack them. */
  async each(
    dataset: string,
    source: string,
    visit: (cell: NonNullable<StoredCell>, row: number) => void,
    words = '',
  ): Promise<void> {
    const replaced = this.replaced.get(`${dataset} ${source}`);
    if (replaced) return replaced.forEach((cell, row) => cell !== null && visit(cell, row));
    const inJson = JSON.stringify(words).slice(1, -1);
    // SQLite can rule out only runs that are all ASCII, and not deflated.
    const sieve = words === '' || words.length > SIEVED_LENGTH ? '' : inJson.replace(/[%_\\]/g, '\\$&');
    const runsAfter = (after: number): Promise<Run[]> =>
      this.db.all(
        `SELECT run, cells FROM ${this.table} WHERE dataset = ? AND source = ? AND run > ?
           AND (?4 = '' OR typeof(cells) = 'blob' OR cells LIKE '%' || ?4 || '%' ESCAPE '\\' OR length(cells) < octet_length(cells)) ORDER BY run LIMIT ?5`,
        ...[dataset, source, after, sieve, RUNS_PER_QUERY],
      );
    for (let next: ReturnType<typeof runsAfter> | undefined = runsAfter(-1); next;) {
      const runs: Awaited<typeof next> = await next;
      next = runs.length === RUNS_PER_QUERY ? runsAfter(runs.at(-1)?.run ?? 0) : undefined;
      // If `visit` fails, nobody waits for the next runs.
      next?.catch(() => undefined);
      for (const one of runs) {
        // The query for the next runs has been prepared by now, and starts only when the event loop has a turn.
        if (next && one === runs[RUNS_BEFORE_TURN]) await setImmediate();
        const [json, { run }] = [unpackText(one.cells), one];
        if (words !== '' && !searchForm(json).includes(inJson)) continue;
        const own = cellsOf(json);
        for (let at = 0; at < own.length; at++) {
          const cell = own[at] ?? null;
          if (cell !== null && (words === '' || typeof cell !== 'string' || searchForm(cell).includes(words)))
            visit(cell, run * ROWS_PER_RUN + at);
        }
      }
    }
  }

  /** The cells of one column in the given rows. */
  async cells(dataset: string, source: string, rows: readonly number[]): Promise<StoredCell[]> {
    const replaced = this.replaced.get(`${dataset} ${source}`);
    if (replaced) return rows.map((row) => replaced[row] ?? null);
    const runOf = (row: number): number => Math.floor(row / ROWS_PER_RUN);
    const runs = await this.db.all<Run>(
      `SELECT run, cells FROM ${this.table} WHERE dataset = ? AND source = ? AND run IN (SELECT value FROM json_each(?))`,
      ...[dataset, source, JSON.stringify(unique(rows.map(runOf)))],
    );
    const byRun = new Map(runs.map((one) => [one.run, cellsOf(unpackText(one.cells))]));
    return rows.map((row) => byRun.get(runOf(row))?.[row % ROWS_PER_RUN] ?? null);
  }

  /** All the cells of one column, with holes for the empty ones. */
  async column(dataset: string, source: string): Promise<StoredCell[]> {
    const cells: StoredCell[] = [];
    await this.each(dataset, source, (cell, row) => (cells[row] = cell));
    return cells;
  }

  /** In memory only. */
  replace(dataset: string, source: string, cells: StoredCell[]): void {
    this.replaced.set(`${dataset} ${source}`, cells);
  }

  get isAsStored(): boolean {
    return this.replaced.size === 0;
  }

  async copyTo(other: Database): Promise<void> {
    type Row = { rowid: number; dataset: string; source: string; run: number; cells: string };
    await other.exec('DELETE FROM sheet_runs');
    for (let after: number | undefined = 0; after !== undefined;) {
      const runs: Row[] = await this.db.all(
        'SELECT rowid, * FROM sheet_runs WHERE rowid > ? LIMIT ?',
        after,
        RUNS_PER_QUERY,
      );
      await other.insert(
        'INSERT INTO sheet_runs',
        runs.map(({ dataset, source, run, cells }) => [
          dataset,
          source,
          run,
          packText(cells, run < LONG_RUN.first ? LONG_RUN.amongFirst : LONG_RUN.later),
        ]),
      );
      after = runs.at(-1)?.rowid;
    }
  }

  close(): Promise<void> {
    return this.db.close();
  }

  private closeRun(dataset: string, { rows, runs }: Filling): void {
    const run = Math.floor((rows - 1) / ROWS_PER_RUN);
    for (const [source, cells] of runs) this.finished.push([dataset, source, run, JSON.stringify(cells)]);
    runs.clear();
  }

  private write(): Promise<void> {
    return this.db.insert('INSERT INTO sheet_runs', this.finished.splice(0));
  }
}
