/** The results of a project's latest captures, under its current version. */

import { chunks, getOrInsert, groupBy, sum, tally } from '../collections.ts';
import { localeOf } from '../dataset/column-types.ts';
import { dataRow, DatasetShaper, type PageInfo } from '../dataset/dataset.ts';
import { DROPPED, gateMaker, WAITING } from '../dataset/gate.ts';
import { layOutPage, type PageRows } from '../dataset/page-rows.ts';
import { pairsOf } from '../dataset/pairs.ts';
import { planDatasets, type DatasetPlan } from '../dataset/plan.ts';
import type { PageSummary, Results } from '../dataset/results.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { plural } from '../plural.ts';
import type { DataRecord, TableRead } from '../tisp/apply/interpret-page.ts';
import { PAGE_SET } from '../tisp/model.ts';
import type { Database } from './database.ts';
import type { History } from './history.ts';
import { report, type Watcher } from './progress.ts';

export interface ResultOptions extends Conventions {
  includePending?: boolean | undefined;
}

interface StoredPage extends PageInfo {
  content: number;
  capturedAt: string;
  kind: string | null;
  language: string;
  failure: string | null;
  unmatched: number;
  unreadRows: number;
  undecodable: number;
}

interface LaidOut extends PageRows {
  page: StoredPage;
  tables: TableRead[];
}

const PAGES_PER_QUERY = 64;

/** `2.html` comes before `10.html`, on every machine alike. */
const byName = new Intl.Collator('en', { numeric: true });

async function latestPages(db: Database): Promise<StoredPage[]> {
  const pages = await db.all<StoredPage>(
    `SELECT name, url, content, snapshots.at AS capturedAt, contents.snapshot, 
       kind, subject, language, failure, unmatched, undecodable, unread_rows AS unreadRows
     FROM pages JOIN captures ON captures.id = capture JOIN snapshots ON snapshots.id = captures.snapshot
     JOIN contents ON contents.id = content JOIN readings USING (content)`,
  );
  return pages.sort((a, b) => byName.compare(a.name, b.name) || (a.name < b.name ? -1 : 1));
}

function summarise({ page, rows, waiting }: LaidOut): PageSummary {
  const { name, url, subject, capturedAt, failure, unmatched, unreadRows } = page;
  const values = sum([...rows.values()].flat(), (row) => row.values.size);
  const summary = { name, url, subject, capturedAt, values, partial: unmatched + unreadRows > 0 };
  if (failure !== null) return { ...summary, state: 'failed', reason: failure };
  if (waiting > 0) return { ...summary, state: 'waiting', reason: `${plural(waiting, 'value')} waiting for review` };
  const unread = [
    ...(unmatched > 0 ? [`${plural(unmatched, 'table')} fit no pattern`] : []),
    ...(unreadRows > 0 ? [`${plural(unreadRows, 'table row')} had no label`] : []),
    ...(page.undecodable ? ['some of its characters did not decode'] : []),
  ].join(', and ');
  if (values > 0) return { ...summary, state: 'read', reason: unread };
  const reason = page.kind === null ? 'it has no table of labels and values' : 'its tables are empty, or were rejected';
  return { ...summary, state: 'nothing found', reason: unread || reason };
}

export async function loadResults(
  db: Database,
  history: History,
  options: ResultOptions,
  watcher: Watcher,
): Promise<Results> {
  const { includePending = false } = options;
  const plans = planDatasets(history.current(includePending));
  const held = history.adjustments.filter(
    ({ status }) => status === 'rejected' || (status === 'pending' && !includePending),
  );
  const verdicts = new Map(held.map(({ key, status }) => [key, status === 'rejected' ? DROPPED : WAITING]));
  const gateFor = gateMaker(verdicts, history.baseline());

  /** With `sets`, only those record sets are loaded. */
  async function* layOut(pages: readonly StoredPage[], sets?: readonly string[]): AsyncGenerator<LaidOut[]> {
    let done = 0;
    for (const some of chunks(pages, PAGES_PER_QUERY)) {
      report(watcher, { stage: 'exporting', done: (done += some.length), total: pages.length });
      const ids = JSON.stringify(some.map(({ content }) => content));
      const inPages = 'content IN (SELECT value FROM json_each(?))';
      const stored = await db.all<{ content: number; record_set: string; records: string }>(
        `SELECT * FROM results WHERE ${inPages} ${sets ? 'AND record_set IN (SELECT value FROM json_each(?))' : ''}`,
        ...(sets ? [ids, JSON.stringify(sets)] : [ids]),
      );
      const readings = await db.all<{ content: number; tables: string }>(
        `SELECT content, tables FROM readings WHERE ${inPages}`,
        ids,
      );
      const tablesOf = new Map(readings.map(({ content, tables }) => [content, JSON.parse(tables) as TableRead[]]));
      const byContent = groupBy(stored, ({ content }) => content);
      yield some.map((page) => {
        const records = new Map(
          byContent.get(page.content)?.map((row) => [row.record_set, JSON.parse(row.records) as DataRecord[]]),
        );
        const [kind, tables] = [page.kind ?? '', tablesOf.get(page.content) ?? []];
        return { page, tables, ...layOutPage(records, plans.get(kind), gateFor(kind, tables)) };
      });
    }
  }

  const pages = await latestPages(db);
  const languages = [...tally(pages.map(({ language }) => language).sort())].sort(([, a], [, b]) => b - a);
  const shaper = new DatasetShaper(languages.flatMap(([language]) => localeOf(language) ?? []));
  const holders = new Map<DatasetPlan, StoredPage[]>();
  const summaries: PageSummary[] = [];
  let waiting = 0;
  for await (const batch of layOut(pages)) {
    for (const laidOut of batch) {
      summaries.push(summarise(laidOut));
      waiting += laidOut.waiting;
      for (const [dataset, rows] of laidOut.rows) {
        getOrInsert(holders, dataset, () => []).push(laidOut.page);
        for (const row of rows) shaper.add(laidOut.page, row);
      }
    }
  }
  const datasets = shaper.finish(
    [...plans.values()].flatMap((plan) => plan.datasets),
    options,
  );
  const byPlan = new Map(datasets.map((dataset) => [dataset.plan, dataset]));

  /** The record sets that a dataset's rows are made from, with those that they are nested in. */
  function setsOf(plan: DatasetPlan, kind: string): string[] {
    const { recordSets } = plans.get(kind) ?? {};
    const sets = new Set([PAGE_SET, plan.set, ...plan.columns.map(({ label }) => label.set)]);
    for (const set of sets) sets.add(recordSets?.get(set)?.parent ?? PAGE_SET);
    return [...sets];
  }

  return {
    version: history.version,
    datasets,
    pages: summaries,
    waiting,
    async *rows(dataset) {
      const some = holders.get(dataset.plan) ?? [];
      const hasChildren = datasets.some(({ plan }) => plan.parent === dataset.plan);
      for await (const batch of layOut(some, hasChildren ? undefined : setsOf(dataset.plan, some[0]?.kind ?? ''))) {
        yield batch.flatMap(({ page, rows }) =>
          (rows.get(dataset.plan) ?? []).map((row) => dataRow(dataset, page, row)),
        );
      }
    },
    async *pairs(chosen) {
      const unwanted = new Set(datasets.flatMap((dataset) => (chosen.includes(dataset) ? [] : dataset.name)));
      for await (const batch of layOut(pages)) {
        yield batch.flatMap(({ page, ...laidOut }) => {
          const plan = plans.get(page.kind ?? '');
          return plan
            ? pairsOf({ ...laidOut, page: page.name, plan }, byPlan).filter(({ dataset }) => !unwanted.has(dataset))
            : [];
        });
      }
    },
  };
}
