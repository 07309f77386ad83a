/** A table for each dataset, and tables of pages, pairs, columns and adjustments. */

import { chunks } from '../base/collections.ts';
import type { Column, DataRow, Dataset } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import type { BuiltIn } from '../dataset/plan.ts';
import { PAGE_SET } from '../model/model.ts';
import { Database, quoteName, type SqlValue } from '../project/database.ts';
import type { Report } from './report.ts';

/** SQLite's own limit on the columns of a table. */
const MAX_COLUMNS = 2000;
const SQL_TYPES = { integer: 'INTEGER', decimal: 'REAL', date: 'TEXT', text: 'TEXT' };

export const OWN_TABLES = `
  CREATE TABLE pages (page TEXT PRIMARY KEY, url TEXT, subject TEXT, state TEXT NOT NULL, reason TEXT, captured_at TEXT);
  CREATE TABLE pairs (
    page TEXT NOT NULL REFERENCES pages, dataset TEXT NOT NULL, label TEXT NOT NULL, row TEXT,
    value TEXT NOT NULL, links TEXT NOT NULL, path TEXT NOT NULL
  );
  CREATE TABLE columns (
    dataset TEXT NOT NULL, table_name TEXT NOT NULL, column_name TEXT NOT NULL, label TEXT,
    type TEXT NOT NULL, filled INTEGER NOT NULL, note TEXT
  );
  CREATE TABLE adjustments (
    id INTEGER PRIMARY KEY, kind TEXT NOT NULL, status TEXT NOT NULL, label TEXT NOT NULL, pages INTEGER NOT NULL,
    summary TEXT NOT NULL, decided_at TEXT, decided_by TEXT
  );`;

const [WIDE, ROWS_OF_WIDE] = [500, 4];

interface Table {
  name: string;
  /** Indexes into the dataset's columns. */
  indexes: number[];
}

const isKey = ({ source }: Column): boolean => source === 'page' || source === 'snapshot' || source === 'row';

const has = ({ columns }: Dataset, key: BuiltIn): boolean => columns.some(({ source }) => source === key);

/** The rows of a view may come from anywhere, or from many pages each. A person may have hidden any other's keys. */
const isKeyed = (dataset: Dataset): boolean =>
  !dataset.view && has(dataset, 'page') && (dataset.plan.set === PAGE_SET || has(dataset, 'row'));

/** A column of numbers with some text in it has no type, or SQLite would turn the text that it can into numbers. */
const sqlType = ({ typing, misfits }: Column): string => (misfits ? '' : ` ${SQL_TYPES[typing.type]}`);

/** A dataset too wide for one table goes on in others, which repeat its key. */
function tablesFor(dataset: Dataset, register: NameRegister): Table[] {
  const all = dataset.columns.map((_, index) => index);
  const keys = all.filter((index) => isKey(dataset.columns[index] as Column));
  const first = new Set([...new Set([...keys, ...all])].slice(0, MAX_COLUMNS));
  const others = all.filter((index) => !first.has(index));
  const rest = [...chunks(others, MAX_COLUMNS - keys.length)];
  return [
    { name: dataset.name, indexes: all.filter((index) => first.has(index)) },
    ...rest.map((indexes, at) => ({
      name: register.claim(`${dataset.name} (part ${at + 2})`),
      indexes: [...keys, ...indexes],
    })),
  ];
}

function createTable(dataset: Dataset, { name, indexes }: Table, exported: readonly Dataset[]): string {
  const columns = indexes.map((index) => dataset.columns[index] as Column);
  const { builtIns, parent } = dataset.plan;
  const keyOf = (last: BuiltIn): string =>
    ['page', 'snapshot', last]
      .flatMap((key) => dataset.columns.flatMap(({ source, name: own }) => (source === key ? quoteName(own) : [])))
      .join(', ');
  const keyed = isKeyed(dataset);
  const parts = columns.map(
    (column) => `${quoteName(column.name)}${sqlType(column)}${keyed && isKey(column) ? ' NOT NULL' : ''}`,
  );
  if (keyed)
    parts.push(`PRIMARY KEY (${keyOf('row')})`, `FOREIGN KEY (${quoteName(builtIns.page.name)}) REFERENCES pages`);
  const refers = keyed && has(dataset, 'parent') && exported.some((other) => other.plan === parent && isKeyed(other));
  if (parent && refers && name === dataset.name) {
    parts.push(`FOREIGN KEY (${keyOf('parent')}) REFERENCES ${quoteName(parent.name)}`);
  }
  return `CREATE TABLE ${quoteName(name)} (\n  ${parts.join(',\n  ')}\n)`;
}

/** The rows of a very wide table are nearly empty, so a few go at a time, with only the columns that they fill. */
async function insertRows(db: Database, { columns }: Dataset, table: Table, rows: readonly DataRow[]): Promise<void> {
  for (const some of chunks(rows, table.indexes.length > WIDE ? ROWS_OF_WIDE : Infinity)) {
    const filled = table.indexes.filter((index, at) => at === 0 || some.some((row) => row[index]));
    const names = filled.map((index) => quoteName(columns[index]?.name ?? ''));
    await db.insert(
      `INSERT INTO ${quoteName(table.name)} (${names.join()})`,
      some.map((row) => filled.map((index) => row[index]?.value ?? null)),
    );
  }
}

async function writeDatasets(db: Database, report: Report): Promise<SqlValue[][]> {
  const register = new NameRegister(report.datasets.map(({ name }) => name));
  const described: SqlValue[][] = [];
  for (const dataset of report.datasets) {
    const tables = tablesFor(dataset, register);
    for (const table of tables) {
      await db.exec(createTable(dataset, table, report.datasets));
      for (const { name, source, typing, filled, note } of table.indexes.map(
        (index) => dataset.columns[index] as Column,
      )) {
        const label = typeof source === 'string' ? null : JSON.stringify(source.labels);
        described.push([dataset.name, table.name, name, label, typing.type, filled, note ?? null]);
      }
    }
    for await (const rows of report.rows(dataset)) {
      for (const table of tables) await insertRows(db, dataset, table, rows);
    }
  }
  return described;
}

async function* pairRows(report: Report): AsyncGenerator<SqlValue[][]> {
  for await (const pairs of report.pairs(report.datasets))
    yield pairs.map(({ page, dataset, label, row, value, links, path }) => [
      page,
      dataset,
      JSON.stringify(label),
      row ? JSON.stringify(row) : null,
      value,
      links.length > 0 ? JSON.stringify(links) : '[]',
      path,
    ]);
}

/** `db` is empty. */
export async function fillDatabase(db: Database, report: Report): Promise<void> {
  // The file is thrown away if anything fails, so it needs no journal.
  await db.exec('PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN');
  const columns = await writeDatasets(db, report);
  await db.exec(OWN_TABLES);
  await db.insert('INSERT INTO columns', columns);
  await db.insert(
    'INSERT OR REPLACE INTO pages',
    report.pages.map((page) => [
      page.name,
      page.url,
      page.subject || null,
      page.state,
      page.reason || null,
      page.capturedAt,
    ]),
  );
  await db.insert(
    'INSERT OR IGNORE INTO pages',
    report.skipped.map(({ file: name, reason }) => [name, null, null, 'skipped', reason, null]),
  );
  await db.insert(
    'INSERT INTO adjustments',
    report.adjustments.map((one) => [
      one.id,
      one.kind,
      one.status,
      one.label,
      one.pages,
      one.summary,
      one.decidedAt,
      one.decidedBy,
    ]),
  );
  await db.insertAll('INSERT INTO pairs', pairRows(report));
  await db.exec('CREATE INDEX pairs_by_page ON pairs (page); COMMIT');
}

export async function writeSqlite(file: string, report: Report): Promise<void> {
  const db = await Database.open(file, 'existing');
  await fillDatabase(db, report).finally(() => db.close());
}
