/** Stored records laid out as rows, under the current version: only the values that may be shown, in their datasets. */

import { setImmediate } from 'node:timers/promises';
import { batches, groupBy, maxBy, sum } from '../base/collections.ts';
import { isApplied, SUBJECT } from '../dataset/amend.ts';
import { DROPPED, gateMaker, WAITING } from '../dataset/gate.ts';
import { layOutPage, type PageRows } from '../dataset/page-rows.ts';
import type { DatasetPlan, KindPlan } from '../dataset/plan.ts';
import type { SheetSetUp } from '../dataset/set-up.ts';
import { shapingChoices, type Shaping } from '../dataset/shaping.ts';
import { stableId } from '../html/fold-text.ts';
import { combineChoices, editsIn } from '../model/choices.ts';
import { PAGE_SET, sameSets, type Model } from '../model/model.ts';
import type { Database } from './database.ts';
import type { History } from './history.ts';
import { report, type Watcher } from './progress.ts';
import { idsOf, type StoredPage } from './stored-pages.ts';
import type { DataRecord, TableRead } from '../model/records.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';
import { readRecords } from '../model/stored-records.ts';

export interface LaidOut extends PageRows {
  page: StoredPage;
  reading: StoredReading;
}

const [PAGES_PER_QUERY, BYTES_PER_QUERY] = [256, 2 ** 20];
/** Rows take about three times the size of their records. */
const BYTES_HELD = 12 * 2 ** 20;

const sizeOf = ({ size }: StoredPage): number => size;
const contentOf = ({ content }: StoredPage): number => content;

/** The largest page does not count, since it must be in memory whole anyway. */
const fitInMemory = (pages: readonly StoredPage[]): boolean =>
  sum(pages, sizeOf) - (maxBy(pages, sizeOf)?.size ?? 0) <= BYTES_HELD;

/** It hangs on all that was read, so a row that a correction reads otherwise is never left out by mistake. */
export const repeatKey = (set: string, { number, values }: DataRecord): string =>
  stableId(set, String(number), ...values.map(({ text }) => text));

function withoutRepeats({ repeats }: StoredPage, { records }: StoredReading): StoredReading['records'] {
  if (!repeats) return records;
  const keys = new Set(repeats.split(' '));
  return new Map([...records].map(([set, some]) => [set, some.filter((one) => !keys.has(repeatKey(set, one)))]));
}

export interface StoredReading {
  tables: TableRead[];
  /** By record set. */
  records: Map<string, DataRecord[]>;
}

/** With `sets`, only those record sets are loaded. */
export async function loadReadings(
  db: Database,
  contents: readonly number[],
  sets?: readonly string[],
): Promise<(content: number) => StoredReading> {
  const ids = JSON.stringify(contents);
  const inPages = 'content IN (SELECT value FROM json_each(?))';
  const stored = await db.all<{ content: number; record_set: string; records: string }>(
    `SELECT * FROM results WHERE ${inPages} ${sets ? 'AND record_set IN (SELECT value FROM json_each(?))' : ''}`,
    ...(sets ? [ids, JSON.stringify(sets)] : [ids]),
  );
  const readings = await db.all<{ content: number; tables: string }>(
    `SELECT content, tables FROM readings WHERE ${inPages}`,
    ids,
  );
  const tablesOf = new Map(readings.map(({ content, tables }) => [content, tables]));
  const byContent = groupBy(stored, ({ content }) => content);
  return (content) => ({
    tables: JSON.parse(tablesOf.get(content) ?? '[]') as TableRead[],
    records: new Map(byContent.get(content)?.map((row) => [row.record_set, readRecords(row.records)])),
  });
}

function* inBatches(pages: readonly StoredPage[], watcher: Watcher): Generator<StoredPage[]> {
  let done = 0;
  for (const some of batches(pages, sizeOf, PAGES_PER_QUERY, BYTES_PER_QUERY)) {
    report(watcher, { stage: 'exporting', done: (done += some.length), total: pages.length });
    yield some;
  }
}

/** The pages with their readings, a bounded number at a time. */
export async function* withReadings(
  db: Database,
  pages: readonly StoredPage[],
  watcher: Watcher,
  sets?: readonly string[],
): AsyncGenerator<[StoredPage, StoredReading][]> {
  for (const some of inBatches(pages, watcher)) {
    const readingOf = await loadReadings(db, some.map(contentOf), sets);
    yield some.map((page) => [page, readingOf(page.content)]);
  }
}

/** They hold for one command, and are no decisions. */
export interface LayoutOptions extends Shaping {
  includePending?: boolean | undefined;
  /** With `includePending`, a label that may have been renamed is one column under its two names. */
  includeRenames?: boolean;
  includeDoubtful?: boolean | undefined;
  /** Pairs are the pages' own text, so no quantities and no series are worked out. */
  onlyPairs?: boolean;
  setUp?: SheetSetUp[] | undefined;
  /** The command goes over the pages again and changes none, so their rows are kept from its first pass if they fit in memory. */
  keepsRows?: boolean;
}

export class PageLayouts {
  readonly model: Model;
  /** By the id of the kind. */
  readonly plans: Map<string, KindPlan>;
  /** The verdict of each adjustment that is not approved, by key. */
  readonly held: Map<string, number>;
  readonly place: (page: StoredPage, reading: StoredReading, only?: DatasetPlan) => LaidOut;
  readonly includePending: boolean;
  readonly onlyPairs: boolean;
  readonly setUp: SheetSetUp[] | undefined;
  private readonly includeDoubtful: boolean;
  private readonly parents: Set<DatasetPlan | undefined>;
  private readonly keptRows: Map<StoredPage, LaidOut> | undefined;

  constructor(
    readonly db: Database,
    readonly history: History,
    {
      includePending = false,
      includeRenames = false,
      includeDoubtful = false,
      onlyPairs = false,
      setUp,
      keepsRows = false,
      ...shaping
    }: LayoutOptions = {},
  ) {
    const model = includeRenames
      ? history.modelWith(({ status }) => status !== 'rejected')
      : history.current(includePending);
    const plans = planDatasets(model, includeDoubtful);
    const { choices, summary } = shapingChoices(
      [...plans.values()].flatMap(({ datasets }) => datasets),
      shaping,
    );
    this.includePending = includePending;
    this.onlyPairs = onlyPairs;
    this.setUp = setUp;
    this.keptRows = keepsRows ? new Map() : undefined;
    this.includeDoubtful = includeDoubtful;
    this.model = summary === '' ? model : { ...model, choices: combineChoices([model.choices, choices]) };
    this.plans = summary === '' ? plans : planDatasets(this.model, includeDoubtful);
    for (const plan of onlyPairs ? this.plans.values() : [])
      plan.datasets = plan.datasets.filter(({ reshaping }) => reshaping?.as !== 'series');
    this.parents = new Set(this.datasets.map(({ parent }) => parent));
    const held = history.live.filter(
      ({ status }) => status === 'rejected' || (status === 'pending' && !includePending),
    );
    this.held = new Map(held.map(({ key, status }) => [key, status === 'rejected' ? DROPPED : WAITING]));
    this.place = this.placer();
  }

  get datasets(): DatasetPlan[] {
    return [...this.plans.values()].flatMap(({ datasets }) => datasets);
  }

  /** The record sets that a dataset's rows are made from, with those that they are nested in. */
  private setsOf(plan: DatasetPlan): string[] {
    if (plan.reshaping) return this.setsOf(plan.reshaping.from);
    const { recordSets } = this.plans.get(plan.kind) ?? {};
    const sets = new Set([PAGE_SET, plan.set, ...plan.columns.map(({ label }) => label.set)]);
    for (const set of sets) sets.add(recordSets?.get(set)?.parent ?? PAGE_SET);
    return [...sets, ...[...sameSets(this.model)].flatMap(([from, into]) => (sets.has(into) ? from : []))];
  }

  /** With `only`, the rows of other datasets may be missing. */
  async *layOut(pages: readonly StoredPage[], watcher: Watcher, only?: DatasetPlan): AsyncGenerator<LaidOut[]> {
    for await (const batch of this.layOutLazily(pages, watcher, only)) yield [...batch];
  }

  /** Each page is laid out only when it is taken from its batch. Rows that are let go at once cost the garbage collector nothing. */
  async *layOutLazily(
    pages: readonly StoredPage[],
    watcher: Watcher,
    only?: DatasetPlan,
  ): AsyncGenerator<Iterable<LaidOut>> {
    const { keptRows, place } = this;
    const areKept = keptRows && pages.every((page) => keptRows.has(page));
    const keeping = !only && keptRows?.size === 0 && fitInMemory(pages) ? keptRows : undefined;
    const sets = only && !this.parents.has(only) ? this.setsOf(only) : undefined;
    function* placed(some: readonly StoredPage[], readingOf: (content: number) => StoredReading): Generator<LaidOut> {
      for (const page of some) {
        const laidOut = place(page, readingOf(page.content), only);
        keeping?.set(page, laidOut);
        yield laidOut;
      }
    }
    for (const some of inBatches(pages, watcher)) {
      // With no query to wait for, a request to stop would never have its turn.
      if (areKept) yield await setImmediate(some.map((page) => keptRows.get(page) as LaidOut));
      else yield placed(some, await loadReadings(this.db, some.map(contentOf), sets));
    }
  }

  /** Lays out pages as if the `lifted` adjustments held nothing back. */
  placer(lifted?: ReadonlySet<string>): PageLayouts['place'] {
    const gateFor = gateMaker(new Map([...this.held].filter(([key]) => !lifted?.has(key))), this.history.baseline());
    const edited = groupBy(editsIn(this.model.choices), ({ page }) => page);
    return (page, reading, only) => {
      const kind = page.kind ?? '';
      const edits = edited.size > 0 ? idsOf(page).flatMap((id) => edited.get(id) ?? []) : [];
      const laidOut = layOutPage(
        this.includeDoubtful ? reading.records : withoutRepeats(page, reading),
        this.plans.get(kind),
        gateFor(kind, reading.tables),
        { page, edits },
        only,
      );
      const subject = laidOut.edits.find((one) => one.edit.column === SUBJECT && isApplied(one))?.edit.text;
      return { ...laidOut, page: subject === undefined ? page : { ...page, subject }, reading };
    };
  }
}
