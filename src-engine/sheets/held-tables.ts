/** The tables that a project holds besides its pages: imported files, and copies of other projects' columns. */

import { chunks } from '../base/collections.ts';
import type { Column } from '../dataset/dataset.ts';
import { datasetFor } from '../dataset/own-columns.ts';
import type { TableContents } from '../dataset/runs.ts';
import type { Database } from '../project/database.ts';
import type { SheetStore } from './sheet-store.ts';
import type { Origin } from './sheet.ts';
import { StoredSheet } from './stored-sheet.ts';

export interface FileOrigin {
  /** Its name, without its folder. */
  file: string;
  /** Where it was read, so that no export replaces it. */
  path?: string;
  sheet: string | undefined;
  warnings: string[];
}

export interface CopyOrigin {
  project: string;
  /** The same path from the holder's folder, for when the two have moved together. */
  relative: string;
  identity: string;
  /** What the project had when the copy was made. */
  stamp: string;
  dataset: string;
  name: string;
}

export interface HeldTable {
  id: number;
  at: string;
  origin: FileOrigin | CopyOrigin;
  rows: number;
  columns: Column[];
}

const RUNS_PER_WRITE = 200;

export class HeldSheet extends StoredSheet {
  constructor(
    readonly table: HeldTable,
    store: SheetStore,
  ) {
    const { id, origin, columns, rows } = table;
    super(datasetFor(String(id), 'file' in origin ? origin.file : origin.name, columns, rows), store);
  }

  override async origins(rows: readonly number[]): Promise<Origin[]> {
    const { origin } = this.table;
    const stored = await super.origins(rows);
    return 'file' in origin ? stored.map(({ record }) => ({ page: origin.file, record })) : stored;
  }
}

export async function heldTables(db: Database): Promise<Map<number, HeldTable>> {
  const stored = await db.all<Pick<HeldTable, 'id' | 'at' | 'rows'> & { origin: string; columns: string }>(
    'SELECT * FROM held_tables',
  );
  return new Map(
    stored.map(({ origin, columns, ...rest }) => [
      rest.id,
      { ...rest, origin: JSON.parse(origin) as HeldTable['origin'], columns: JSON.parse(columns) as Column[] },
    ]),
  );
}

/** It changes whenever a table is added, or a copy is made again. */
export async function heldStamp(db: Database): Promise<string> {
  return JSON.stringify(await db.get('SELECT count(*), max(at) FROM held_tables'));
}

/** With `replacing`, it takes the place of that table. Gives its id. */
export async function holdTable(
  db: Database,
  { rows, columns, runs }: TableContents,
  origin: HeldTable['origin'],
  replacing: number | null = null,
): Promise<number> {
  const { id } = (await db.get<{ id: number }>(
    'INSERT OR REPLACE INTO held_tables VALUES (?, ?, ?, ?, ?) RETURNING id',
    ...[replacing, new Date().toISOString(), JSON.stringify(origin), rows, JSON.stringify(columns)],
  )) as { id: number };
  await db.run('DELETE FROM held_runs WHERE dataset = ?', String(id));
  const stored = runs.flatMap(([source, own]) => own.map((cells, run) => [String(id), source, run, cells]));
  for (const some of chunks(stored, RUNS_PER_WRITE)) await db.insert('INSERT INTO held_runs', some);
  return id;
}
