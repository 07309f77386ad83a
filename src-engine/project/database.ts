/** SQLite behind promises. The only file that imports `sqlite3`, so that it can be swapped. */

import sqlite3 from 'sqlite3';
import { chunks } from '../base/collections.ts';

export type SqlValue = string | number | Buffer | null;

/** SQLite's limit on the parameters of a statement. */
const MAX_PARAMETERS = 32766;
/** One call a row is 15 times slower than many rows a call; past this many there is no more to gain. */
const ROWS_PER_INSERT = 500;

export function quoteName(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

function insertion(into: string, width: number, rows: number): string {
  const slots = `(${new Array<string>(width).fill('?').join()})`;
  return `${into} VALUES ${new Array<string>(rows).fill(slots).join()}`;
}

/** `flat` takes several times as long. */
const parametersOf = (rows: readonly SqlValue[][]): SqlValue[] => ([] as SqlValue[]).concat(...rows);

export class Database {
  private constructor(
    private readonly connection: sqlite3.Database,
    private readonly before?: (sql: string) => Promise<void>,
  ) {}

  /** An empty path gives a private database that SQLite deletes when it is closed, or the process dies. */
  static open(path: string, mode: 'create' | 'existing'): Promise<Database> {
    const flags = sqlite3.OPEN_READWRITE | sqlite3.OPEN_FULLMUTEX | (mode === 'create' ? sqlite3.OPEN_CREATE : 0);
    return new Promise((resolve, reject) => {
      const connection: sqlite3.Database = new sqlite3.Database(path, flags, (error) =>
        error ? reject(error) : resolve(new Database(connection)),
      );
    });
  }

  /** The same connection, on which each statement waits for `before`, and fails if that does. */
  watched(before: (sql: string) => Promise<void>): Database {
    return new Database(this.connection, before);
  }

  async exec(sql: string): Promise<void> {
    if (this.before) await this.before(sql);
    return new Promise((resolve, reject) => this.connection.exec(sql, (error) => (error ? reject(error) : resolve())));
  }

  all<Row>(sql: string, ...parameters: SqlValue[]): Promise<Row[]> {
    return this.query(sql, parameters);
  }

  async get<Row>(sql: string, ...parameters: SqlValue[]): Promise<Row | undefined> {
    return (await this.query<Row>(sql, parameters))[0];
  }

  async run(sql: string, ...parameters: SqlValue[]): Promise<void> {
    await this.query(sql, parameters);
  }

  /** `into` is the statement up to `VALUES`, such as `INSERT INTO pages (id, name)`. */
  async insert(into: string, rows: readonly SqlValue[][]): Promise<void> {
    const width = rows[0]?.length ?? 1;
    for (const some of chunks(rows, Math.min(ROWS_PER_INSERT, Math.floor(MAX_PARAMETERS / width))))
      await this.query(insertion(into, width, some.length), parametersOf(some));
  }

  /** For very many rows of a few columns. The statement is prepared once, and SQLite writes some rows while the next are made. */
  async insertAll(into: string, batches: AsyncIterable<SqlValue[][]>): Promise<void> {
    const waiting: SqlValue[][] = [];
    let statement: sqlite3.Statement | undefined;
    let writing: Promise<Error | null> | undefined;
    const written = async (): Promise<void> => {
      const error = await writing;
      if (error) throw error;
    };
    try {
      for await (const rows of batches) {
        for (const row of rows) {
          if (waiting.push(row) < ROWS_PER_INSERT) continue;
          const prepared = (statement ??= await this.prepare(insertion(into, row.length, ROWS_PER_INSERT)));
          await written();
          writing = new Promise((resolve) => prepared.run(parametersOf(waiting.splice(0)), resolve));
        }
      }
      await written();
    } finally {
      await new Promise((resolve) => statement?.finalize(resolve) ?? resolve(null));
    }
    await this.insert(into, waiting);
  }

  /** All of the work is kept, or none. `read` sees one state of the file and does not keep writers from starting. */
  async transaction<Result>(mode: 'read' | 'write', work: () => Promise<Result>): Promise<Result> {
    await this.exec(mode === 'write' ? 'BEGIN IMMEDIATE' : 'BEGIN');
    try {
      const result = await work();
      await this.exec('COMMIT');
      return result;
    } catch (error) {
      // After a full disk SQLite has rolled back already, and says so with a second error that would hide the first.
      await this.exec('ROLLBACK').catch(() => undefined);
      throw error;
    }
  }

  /** Makes the query in flight fail with SQLITE_INTERRUPT. */
  interrupt(): void {
    this.connection.interrupt();
  }

  /** The most bytes that a text may have from now on. */
  limitLength(bytes: number): void {
    this.connection.configure('limit', sqlite3.LIMIT_LENGTH, bytes);
  }

  close(): Promise<void> {
    return new Promise((resolve, reject) => this.connection.close((error) => (error ? reject(error) : resolve())));
  }

  private async prepare(sql: string): Promise<sqlite3.Statement> {
    if (this.before) await this.before(sql);
    return new Promise((resolve, reject) => {
      const statement: sqlite3.Statement = this.connection.prepare(sql, (error) =>
        error ? reject(error) : resolve(statement),
      );
    });
  }

  private async query<Row>(sql: string, parameters: readonly SqlValue[]): Promise<Row[]> {
    if (this.before) await this.before(sql);
    return new Promise((resolve, reject) => {
      this.connection.all<Row>(sql, parameters, (error, rows) => (error ? reject(error) : resolve(rows)));
    });
  }
}
