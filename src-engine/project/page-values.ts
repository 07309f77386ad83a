/**
 * The values of captures, as far as it takes to tell which are of one subject. They are the stored records under every
 * adjustment, approved or not, so that Data and Changes agree and no review changes who is who.
 */

import { crc32 } from 'node:zlib';
import { getOrInsert, maxBy, uniqueBy } from '../base/collections.ts';
import type { KindPlan } from '../dataset/plan.ts';
import { foldText } from '../html/fold-text.ts';
import { hasYear } from '../values/find-values.ts';
import { PAGE_SET } from '../model/model.ts';
import { isQuantity, textType } from '../values/text-type.ts';
import { loadReadings, withReadings, type PageLayouts, type StoredReading } from './page-layouts.ts';
import type { StoredPage } from './stored-pages.ts';
import type { Watcher } from './progress.ts';
import type { Value } from '../model/records.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';

/** Amounts and dates change with time. Words seldom do, and codes, such as `BX17`, hardly ever. */
export type Sort = 'amount' | 'words' | 'code';

export interface PageValues {
  /** The `digestOf` each value of its own row, in the order of its kind's `columns`. */
  own: (number | undefined)[];
  /** That of each of its first records: by what seldom changes in it, and in full. */
  listed: number[];
  listedInFull: number[];
  /** Its text in the key column that a person chose. */
  key: string | undefined;
}

export interface ValueColumn {
  id: string;
  name: string;
  sorts: Map<Sort, number>;
}

const [MOST_COLUMNS, MOST_RECORDS] = [100, 200];
/** A page with fewer columns of its own than this is a listing, and its records are what it is. */
export const COLUMNS_OF_A_SUBJECT = 3;
/** Only its label tells a number that names a thing from one that measures it: `Invoice number`, not `Number of rooms`. */
const NAMES_A_CODE =
  /(?:(?<!\p{L})(?:id|no|nr|n[°º]|ref|reference|code|isbn|ean|sku|номер)|number|nummer|#)\.?$|^(?:id|num[eé]ro|número)\b(?! d)/iu;
const CODE = /^\p{L}[\p{L}\d_./-]*\d[\p{L}\d]*$/u;

/** Texts that differ only in one small number are as far apart as those numbers, so that a column that counts can be told. */
export function digestOf(text: string): number {
  const folded = foldText(text);
  const [, before, number, after] = /^(\D*)([1-9]\d{0,5}|0)(\D*)$/.exec(folded) ?? [];
  return number === undefined ? -1 - crc32(folded) : crc32(`${before}#${after}`) * 1e6 + Number(number);
}

export function sortOf(text: string): Sort {
  if (CODE.test(text)) return 'code';
  const type = textType(text);
  return isQuantity(type) || (type === 'mixed' && (hasYear(text) || /^\d|\d:\d\d/.test(text))) ? 'amount' : 'words';
}

const digestOfAll = (values: readonly Value[]): number => digestOf(values.map(({ text }) => text).join('\n'));

/** A record is known by what seldom changes in it. */
function digestOfRecord(values: readonly Value[]): number {
  const steady = values.filter(({ text }) => sortOf(text) !== 'amount');
  return digestOfAll(steady.length > 0 ? steady : values);
}

/** A field that a site has added to its records leaves them the same records. */
function inOldestColumns({ labels }: KindPlan, values: readonly Value[]): Value[] {
  const ages = values.map(({ column }) => labels.get(column)?.since ?? 0);
  const oldest = Math.max(0, Math.min(...ages));
  return values.filter((_, at) => (ages[at] as number) <= oldest);
}

const ZERO = digestOf('0');

/** The number that a digest stands for, if its text is nothing else. */
export function wholeNumberOf(digest: number): number | undefined {
  const number = digest - ZERO;
  return number >= 0 && number < 1e6 ? number : undefined;
}

export function sortOfColumn({ name, sorts }: ValueColumn): Sort {
  const sort = maxBy(sorts, ([, count]) => count)?.[0] ?? 'amount';
  return sort === 'amount' && NAMES_A_CODE.test(name) ? 'code' : sort;
}

export const fileOf = ({ path }: StoredPage): string => path.slice(path.lastIndexOf('/') + 1);

const NO_VALUES: PageValues = { own: [], listed: [], listedInFull: [], key: undefined };

export class ValueReader {
  private readonly byContent = new Map<number, PageValues>();
  private readonly columns = new Map<string, ValueColumn[]>();
  private readonly plans: Map<string, KindPlan>;

  constructor(
    private readonly layouts: PageLayouts,
    private readonly watcher: Watcher,
  ) {
    this.plans = planDatasets({ ...layouts.history.everything(), choices: layouts.model.choices });
  }

  /** The id of the key column that a person chose for a kind of page. */
  chosenKey(kind: string | null): string | undefined {
    const [plan] = this.plans.get(kind ?? '')?.datasets ?? [];
    return plan?.choices[plan.id]?.key ?? undefined;
  }

  /** The first pages showed it, so it is no kind of error page that came later. */
  isOriginal(kind: string | null): boolean {
    return this.layouts.history.modelWith(() => false).kinds.some(({ id }) => id === kind);
  }

  subjectName(kind: string): string {
    return this.plans.get(kind)?.datasets[0]?.builtIns.subject.name ?? '';
  }

  columnsOf(kind: string): ValueColumn[] {
    return getOrInsert(this.columns, kind, () =>
      (this.plans.get(kind)?.datasets[0]?.columns ?? [])
        .filter(({ label, mergedInto }) => !label.aside && label.role !== 'title' && !mergedInto)
        .slice(0, MOST_COLUMNS)
        .map(({ name, label }) => ({ id: label.column, name, sorts: new Map() })),
    );
  }

  /** For a page that has been loaded. */
  of({ content }: StoredPage): PageValues {
    return this.byContent.get(content) ?? NO_VALUES;
  }

  keyOf(page: StoredPage): string | undefined {
    const [key, builtIns] = [this.chosenKey(page.kind), this.plans.get(page.kind ?? '')?.datasets[0]?.builtIns];
    if (key === undefined) return undefined;
    if (key === builtIns?.subject.id) return page.subject || undefined;
    return key === builtIns?.page.id ? fileOf(page) : this.of(page).key;
  }

  async load(pages: readonly StoredPage[]): Promise<void> {
    const wanted = uniqueBy(
      pages.filter(({ content, kind }) => kind !== null && !this.byContent.has(content)),
      ({ content }) => content,
    );
    for await (const batch of withReadings(this.layouts.db, wanted, this.watcher))
      for (const [page, reading] of batch) this.byContent.set(page.content, this.digest(page, reading));
  }

  /** All that a page says, apart from its subject and what is doubtful. */
  async inFull({ content, kind, subject }: StoredPage): Promise<Value[]> {
    const plan = this.plans.get(kind ?? '');
    const { records } = (await loadReadings(this.layouts.db, [content]))(content);
    const all = [...records.values()].flat().flatMap(({ values }) => (plan ? this.substance(plan, values) : []));
    return all.filter(({ text }) => text !== subject);
  }

  private substance({ labels, merges }: KindPlan, values: readonly Value[]): Value[] {
    return values.flatMap((value) => {
      const label = labels.get(value.column);
      if (!label || label.aside || label.role === 'title') return [];
      return merges.has(value.column) ? { ...value, column: merges.get(value.column) ?? '' } : value;
    });
  }

  private digest({ kind, subject }: StoredPage, { records }: StoredReading): PageValues {
    const plan = this.plans.get(kind ?? '');
    if (!kind || !plan) return NO_VALUES;
    const [texts, shown, doubtful] = [new Map<string, string>(), [] as Value[][], [] as Value[][]];
    for (const [set, some] of records) {
      if (plan.homes.get(set)?.set === PAGE_SET) {
        for (const { column, text } of some[0]?.values ?? []) texts.set(plan.merges.get(column) ?? column, text);
        continue;
      }
      for (const { values } of some.slice(0, MOST_RECORDS)) {
        const substance = this.substance(plan, values);
        if (substance.length > 0) shown.push(inOldestColumns(plan, substance));
        else doubtful.push(values);
      }
    }
    // Doubtful records are mostly adverts, but on a page with nothing else they are all that there is to go by.
    const hasOwn = this.columnsOf(kind).filter(({ id }) => texts.has(id)).length >= COLUMNS_OF_A_SUBJECT;
    const listed = (shown.length > 0 || hasOwn ? shown : doubtful).slice(0, MOST_RECORDS);
    const own = this.columnsOf(kind).map(({ id, sorts }) => {
      const text = texts.get(id);
      // The subject would count twice.
      if (!text || text === subject) return undefined;
      const sort = sortOf(text);
      sorts.set(sort, (sorts.get(sort) ?? 0) + 1);
      return digestOf(text);
    });
    const chosen = plan.datasets[0]?.columns.find(({ id }) => id === this.chosenKey(kind))?.label.column ?? '';
    return {
      own,
      listed: listed.map(digestOfRecord),
      listedInFull: listed.map(digestOfAll),
      key: texts.get(plan.merges.get(chosen) ?? chosen),
    };
  }
}
