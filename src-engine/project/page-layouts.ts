/** Stored records laid out as rows, under the current version: only the values that may be shown, in their datasets. */

import { batches, groupBy, unique } from '../base/collections.ts';
import { isApplied, SUBJECT } from '../dataset/amend.ts';
import type { PageInfo } from '../dataset/dataset.ts';
import { DROPPED, gateMaker, WAITING } from '../dataset/gate.ts';
import { layOutPage, type PageRows } from '../dataset/page-rows.ts';
import type { DatasetPlan, KindPlan } from '../dataset/plan.ts';
import type { SheetSetUp } from '../dataset/set-up.ts';
import { shapingChoices, type Shaping } from '../dataset/shaping.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { stableId } from '../html/fold-text.ts';
import { combineChoices, editsIn } from '../model/choices.ts';
import { homeKind, PAGE_SET, sameSets, type Model } from '../model/model.ts';
import { PAGE_HASH_LENGTH } from './content-store.ts';
import type { Database } from './database.ts';
import type { History } from './history.ts';
import { report, type Watcher } from './progress.ts';
import type { DataRecord, TableRead } from '../model/records.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';
import { readRecords, RECORDS_SIZE } from '../model/stored-records.ts';

export interface StoredPage extends PageInfo {
  id: number;
  /** The file, folder or archive that it came in, and its place below that. */
  source: string;
  path: string;
  /** The snapshot that this capture is in. */
  capturedIn: number;
  content: number;
  /** Of its stored records, in bytes. */
  size: number;
  kind: string | null;
  language: string;
  failure: string | null;
  remark: string | null;
  unmatched: number;
  /** As JSON, a list of `LeftOut`. Readings of format 5 and below have none, and only count their `unreadRows`. */
  leftOut: string | null;
  unreadRows: number;
  undecodable: number;
  /** The `repeatKey` of each of its rows that its crawl leaves out (`repeats.ts`), with spaces between. */
  repeats: string | null;
  /** The pages that its subject has been, each from the time of an import. Nothing where the project has no timeline. */
  places?: { id: number; since: string }[];
}

export interface StoredCapture extends StoredPage {
  importedAt: string;
  /** Of the page's own bytes, without its style sheets and frames. */
  hash: string;
  /** 1 if its file gave the time of capture; 1 if it is the latest of its page. */
  dated: number;
  latest: number;
}

export interface LaidOut extends PageRows {
  page: StoredPage;
  reading: StoredReading;
}

const [PAGES_PER_QUERY, BYTES_PER_QUERY] = [256, 2 ** 20];

type Basis = Pick<PageLayouts, 'db' | 'model'>;

/** `on` says which captures of each page. They are in the order in which they came. */
async function storedPages<Page extends StoredPage>({ db, model }: Basis, on: string, more = ''): Promise<Page[]> {
  const pages = await db.all<Page>(
    `SELECT pages.id, name, url, source, path, content, coalesce(captures.at, snapshots.at) AS capturedAt, contents.snapshot,
       captures.snapshot AS capturedIn, kind, subject, language, failure, remark, unmatched, undecodable, found_by AS foundBy, repeats,
       left_out AS leftOut, unread_rows AS unreadRows, (SELECT total(${RECORDS_SIZE}) FROM results WHERE results.content = contents.id) AS size${more}
     FROM pages JOIN captures ON ${on} JOIN snapshots ON snapshots.id = captures.snapshot
     JOIN contents ON contents.id = content JOIN readings USING (content) ORDER BY captures.id`,
  );
  for (const page of model.sameKinds.length > 0 ? pages : []) page.kind &&= homeKind(model, page.kind);
  return pages;
}

/** The ids of the pages that its subject has been. */
export const idsOf = ({ id, places = [] }: StoredPage): number[] => unique([...places.map((place) => place.id), id]);

export const byName = (a: StoredPage, b: StoredPage): number =>
  naturalOrder.compare(a.name, b.name) || Number(a.name > b.name) - Number(a.name < b.name);

/** In the order of their names. */
export async function latestPages(basis: Basis): Promise<StoredPage[]> {
  return (await storedPages(basis, 'captures.id = capture')).sort(byName);
}

/** With a `content`, only those that have it. */
export function allCaptures(basis: Basis, content?: number): Promise<StoredCapture[]> {
  const more = `, snapshots.at AS importedAt, substr(hash, 1, ${PAGE_HASH_LENGTH}) AS hash,
    captures.at NOTNULL AS dated, captures.id = capture AS latest`;
  return storedPages(
    basis,
    `captures.page = pages.id${content === undefined ? '' : ` AND captures.content = ${content}`}`,
    more,
  );
}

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

/** The pages with their readings, a bounded number at a time. */
export async function* withReadings(
  db: Database,
  pages: readonly StoredPage[],
  watcher: Watcher,
  sets?: readonly string[],
): AsyncGenerator<[StoredPage, StoredReading][]> {
  let done = 0;
  for (const some of batches(pages, ({ size }) => size, PAGES_PER_QUERY, BYTES_PER_QUERY)) {
    report(watcher, { stage: 'exporting', done: (done += some.length), total: pages.length });
    const readingOf = await loadReadings(
      db,
      some.map(({ content }) => content),
      sets,
    );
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

  constructor(
    readonly db: Database,
    readonly history: History,
    {
      includePending = false,
      includeRenames = false,
      includeDoubtful = false,
      onlyPairs = false,
      setUp,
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
    this.includeDoubtful = includeDoubtful;
    this.model = summary === '' ? model : { ...model, choices: combineChoices([model.choices, choices]) };
    this.plans = summary === '' ? plans : planDatasets(this.model, includeDoubtful);
    for (const plan of onlyPairs ? this.plans.values() : [])
      plan.datasets = plan.datasets.filter(({ reshaping }) => reshaping?.as !== 'series');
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
    const isParent = this.datasets.some(({ parent }) => parent === only);
    const sets = only && !isParent ? this.setsOf(only) : undefined;
    for await (const batch of withReadings(this.db, pages, watcher, sets))
      yield batch.map(([page, reading]) => this.place(page, reading, only));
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
