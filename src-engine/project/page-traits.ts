/** What may tell that a page of a snapshot is an earlier one saved again: a column, its subject, its records, its file's name. */

import { groupBy, maxBy, sum, tally, unique } from '../base/collections.ts';
import { hasYear } from '../values/find-values.ts';
import type { StoredPage } from './stored-pages.ts';
import {
  COLUMNS_OF_A_SUBJECT,
  digestOf,
  fileOf,
  sortOfColumn,
  wholeNumberOf,
  type Sort,
  type ValueReader,
} from './page-values.ts';

export interface Trait {
  /** As it follows "matched by". */
  name: string;
  sort: Sort;
  valueOf: (page: StoredPage) => number | undefined;
  /** How many of the earlier pages have each value. */
  counts: Map<number, number>;
  /** Nearly every page has a value of its own. */
  distinct: boolean;
  /** Its values number the pages, so that any two lots of pages agree in it. */
  counting: boolean;
  /** That a file's name differs says nothing, since files are renamed freely. A subject that differs says most. */
  role: 'column' | 'subject' | 'file';
}

/** A few pages may share a title, or a code, without spoiling it for the others. */
const DISTINCT = 0.8;
const PAGES_OF_A_SERIES = 3;
/** The shares of its records that a page has in common with the same page, and at most with a different one. */
const [SAME_RECORDS, OTHER_RECORDS] = [0.5, 0.2];

/** An earlier page stands for itself, and a later one for the earlier page that had most of its records. */
function byRecords(
  olds: readonly StoredPage[],
  news: readonly StoredPage[],
  recordsOf: (page: StoredPage) => number[],
): Trait['valueOf'] {
  const holders = new Map<number, StoredPage | null>();
  for (const page of olds)
    for (const record of unique(recordsOf(page))) holders.set(record, holders.has(record) ? null : page);
  const telling = (page: StoredPage): number[] =>
    unique(recordsOf(page)).filter((record) => holders.get(record) !== null);
  const stands = new Map(olds.flatMap((page) => (telling(page).length > 1 ? [[page, -page.content] as const] : [])));
  for (const page of news) {
    const records = telling(page);
    const byHolder = groupBy(records, (record) => holders.get(record));
    const [holder, shared = []] = maxBy(byHolder, ([one, { length }]) => (one ? length : -Infinity)) ?? [];
    const share = shared.length / Math.max(records.length, holder ? telling(holder).length : 0);
    if (records.length > 1 && (share >= SAME_RECORDS || share < OTHER_RECORDS))
      stands.set(page, -(holder && share >= SAME_RECORDS ? holder : page).content);
  }
  return (page) => stands.get(page);
}

/** Numbers that go on from where the earlier ones stopped are serial numbers, and no amounts that have changed. */
function goOn(earlier: readonly number[], later: readonly number[]): boolean {
  if (![...earlier, ...later].every((digest) => wholeNumberOf(digest) !== undefined)) return false;
  const highest = maxBy(earlier, Number) ?? Infinity;
  return later.length >= PAGES_OF_A_SERIES && later.every((digest) => digest > highest);
}

function isYear(digest: number | undefined): boolean {
  return hasYear(String(wholeNumberOf(digest ?? -1)));
}

/** For pages of one kind, whose values are loaded. A trait that all pages share is left out. */
export function traitsOf(
  kind: string,
  olds: readonly StoredPage[],
  news: readonly StoredPage[],
  values: ValueReader,
): Trait[] {
  function trait(name: string, given: Sort, valueOf: Trait['valueOf'], role: Trait['role'] = 'column'): Trait[] {
    const [earlier = [], later = []] = [olds, news].map((pages) => pages.flatMap((page) => valueOf(page) ?? []));
    const counts = tally(earlier);
    if (later.length === 0 || counts.size === 0) return [];
    if (counts.size === 1 && olds.length > 1) {
      // One value for all the earlier pages and another for all the later, as a county or a year, marks another lot.
      const isMark =
        earlier.length > 1 && (given !== 'amount' || isYear(earlier[0])) && !later.some((one) => counts.has(one));
      return isMark ? [{ name, sort: 'code', valueOf, counts, distinct: false, counting: false, role }] : [];
    }
    const distinct = counts.size >= DISTINCT * earlier.length && new Set(later).size >= DISTINCT * later.length;
    const span = (maxBy(earlier, Number) ?? 0) - (maxBy(earlier, (value) => -value) ?? 0);
    const counting =
      role === 'file' ? given === 'amount' : earlier.every((value) => value >= 0) && span < 2 * counts.size;
    const sort = distinct && role === 'column' && goOn(earlier, later) ? 'code' : given;
    return [{ name, sort, valueOf, counts, distinct, counting, role }];
  }
  const columns = values
    .columnsOf(kind)
    .flatMap((column, at) => trait(`"${column.name}"`, sortOfColumn(column), (page) => values.of(page).own[at]));
  const recordsSort = columns.length < COLUMNS_OF_A_SUBJECT ? 'code' : 'words';
  const inFull = trait(
    '',
    'amount',
    byRecords(olds, news, (page) => values.of(page).listedInFull),
  );
  // Numbered files may be numbered anew each time, but a file with a name in words is named after its subject.
  const fileSort = sum(olds, (page) => Number(/\d/.test(fileOf(page)))) > olds.length / 2 ? 'amount' : 'words';
  return [
    ...columns,
    ...trait(
      `"${values.subjectName(kind)}"`,
      'code',
      ({ subject }) => (subject ? digestOf(subject) : undefined),
      'subject',
    ),
    ...trait(
      'the records that they list',
      recordsSort,
      byRecords(olds, news, (page) => values.of(page).listed),
    ),
    // The amounts in the records bear a key out, and are none themselves.
    ...inFull.map((one) => ({ ...one, distinct: false })),
    ...trait('the names of their files', fileSort, ({ path }) => digestOf(path), 'file'),
  ];
}
