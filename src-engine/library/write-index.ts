/** Writes a project's datasets into the index, and takes them out again. */

import { commonest, getOrInsert, share, sum, unique } from '../base/collections.ts';
import type { Database, SqlValue } from '../project/database.ts';
import { report, type Watcher } from '../project/progress.ts';
import { FIELDS, type RankedTable } from '../webtables/ranking.ts';
import { attributeOf, isTelling, termLines } from '../webtables/terms.ts';
import { entitiesOf, type IndexedDataset, type Part } from './part.ts';

const PARTS_PER_WRITE = 200;
/** How many distinct values of a column are counted, how many of them are kept, and how long one may be. */
const [COUNTED_VALUES, KEPT_VALUES, VALUE_LENGTH] = [5000, 300, 120];
/** A wide dataset with fewer of its cells filled than this gathers tables of many schemas, a page each. */
const [SPARSE, WIDE] = [0.25, 30];

export async function clearProject(db: Database, project: number): Promise<void> {
  const datasets = 'SELECT id FROM datasets WHERE project = ?';
  const parts = `SELECT id FROM parts WHERE dataset IN (${datasets})`;
  for (const statement of [
    `DELETE FROM part_terms WHERE rowid IN (${parts})`,
    `DELETE FROM part_texts WHERE id IN (${parts})`,
    `DELETE FROM parts WHERE dataset IN (${datasets})`,
    `DELETE FROM column_values WHERE "column" IN (SELECT id FROM columns WHERE dataset IN (${datasets}))`,
    `DELETE FROM keys WHERE "column" IN (SELECT id FROM key_columns WHERE dataset IN (${datasets}))`,
    `DELETE FROM key_columns WHERE dataset IN (${datasets})`,
    `DELETE FROM columns WHERE dataset IN (${datasets})`,
    'DELETE FROM datasets WHERE project = ?',
    'DELETE FROM schemas WHERE project = ?',
    'DELETE FROM indexed WHERE project = ?',
  ])
    await db.run(statement, project);
}

function rankedTable(part: Part, { name, context }: IndexedDataset): RankedTable {
  return {
    page: termLines([part.pageSubject]),
    title: termLines(unique([name, part.section])),
    context: termLines([context]),
    header: termLines(part.names),
    subject: termLines(entitiesOf(part)),
    body: termLines(part.rows.map((cells) => cells.join('\n'))),
    rows: part.rows.length,
    columns: part.names.length,
    filled: share(part.rows.flat(), (text) => text !== ''),
  };
}

const TARGETS = {
  datasets: 'datasets',
  parts: 'parts',
  texts: 'part_texts',
  terms: `part_terms (rowid, ${FIELDS.join()})`,
  columns: 'columns',
  values: 'column_values',
  schemas: 'schemas',
  keyColumns: 'key_columns',
  keys: 'keys',
};

type LastIds = Record<'dataset' | 'part' | 'column' | 'key', number>;

class IndexWriter {
  private readonly waiting = new Map<keyof typeof TARGETS, SqlValue[][]>();

  constructor(
    private readonly db: Database,
    private readonly project: number,
    private readonly last: LastIds,
  ) {}

  private put(target: keyof typeof TARGETS, ...row: SqlValue[]): number {
    return getOrInsert(this.waiting, target, () => []).push(row);
  }

  async flush(): Promise<void> {
    for (const [target, rows] of this.waiting)
      await this.db.insert(`INSERT ${target === 'terms' ? '' : 'OR IGNORE'} INTO ${TARGETS[target]}`, rows.splice(0));
  }

  async add(dataset: IndexedDataset, onRows: (count: number) => void): Promise<void> {
    const id = ++this.last.dataset;
    this.put(
      'datasets',
      id,
      this.project,
      dataset.key,
      dataset.name,
      dataset.context,
      Number(dataset.child),
      dataset.rows,
    );
    const counts = new Map(dataset.columns.map(({ name }) => [name, new Map<string, number>()]));
    const labelled = new Set(dataset.columns.flatMap((column) => (column.labelled ? column.name : [])));
    const schemaOf = (names: Iterable<string>): string =>
      JSON.stringify(unique([...names].flatMap((name) => (labelled.has(name) ? attributeOf(name) : []))).sort());
    const [sites, schemas] = [[] as string[], new Map<string, Set<string>>()];
    const mayBeSparse = dataset.columns.length > WIDE;
    let filled = 0;
    for await (const part of dataset.parts) {
      const table = rankedTable(part, dataset);
      this.put('parts', ++this.last.part, id, table.rows, table.columns, table.filled);
      this.put('terms', this.last.part, ...FIELDS.map((field) => table[field]));
      if (this.put('texts', this.last.part, JSON.stringify(part)) >= PARTS_PER_WRITE) await this.flush();
      part.names.forEach((name, at) =>
        countValues(
          counts.get(name),
          part.rows.flatMap((cells) => (cells[at] ?? '').split('\n')),
        ),
      );
      sites.push(part.site);
      getOrInsert(schemas, part.site, () => new Set()).add(mayBeSparse ? schemaOf(part.names) : '');
      filled += part.rows.length * part.names.length;
      onRows(part.rows.length);
    }
    const sparse = mayBeSparse && filled < SPARSE * dataset.rows * dataset.columns.length;
    for (const [site, own] of schemas)
      for (const schema of sparse ? own : [schemaOf(labelled)])
        if (schema !== '[]') this.put('schemas', this.project, site, schema);
    for await (const { id: key, name, numeric, kept, hashes } of dataset.keys ?? []) {
      this.put('keyColumns', ++this.last.key, id, key, name, Number(numeric), kept);
      for (const hash of hashes) this.put('keys', hash, this.last.key);
    }
    const site = commonest(sites) ?? '';
    for (const [name, values] of counts) {
      const kept = [...values].sort(([, a], [, b]) => b - a).slice(0, KEPT_VALUES);
      this.put(
        'columns',
        ++this.last.column,
        id,
        name,
        labelled.has(name) ? attributeOf(name) : null,
        site,
        JSON.stringify(kept),
      );
      for (const [value] of kept) if (isTelling(value)) this.put('values', attributeOf(value), this.last.column);
    }
  }
}

function countValues(counts: Map<string, number> | undefined, texts: readonly string[]): void {
  for (const text of texts) {
    const count = counts?.get(text) ?? 0;
    if (counts && text !== '' && text.length <= VALUE_LENGTH && (count > 0 || counts.size < COUNTED_VALUES))
      counts.set(text, count + 1);
  }
}

export async function writeDatasets(
  db: Database,
  project: number,
  datasets: readonly IndexedDataset[],
  watcher: Watcher = {},
): Promise<void> {
  const last = await db.get<LastIds>(
    `SELECT (SELECT coalesce(max(id), 0) FROM datasets) AS dataset, (SELECT coalesce(max(id), 0) FROM parts) AS part,
       (SELECT coalesce(max(id), 0) FROM columns) AS "column", (SELECT coalesce(max(id), 0) FROM key_columns) AS key`,
  );
  const writer = new IndexWriter(db, project, { dataset: 0, part: 0, column: 0, key: 0, ...last });
  const total = sum(datasets, ({ rows }) => rows);
  let done = 0;
  for (const dataset of datasets)
    await writer.add(dataset, (count) => report(watcher, { stage: 'indexing', done: (done += count), total }));
  await writer.flush();
}
