/** Rows that several result pages of one crawl list, each of which is given once, and rows beside the results. */

import { chunks, getOrInsert } from '../base/collections.ts';
import { PAGE_SET, type Model } from '../model/model.ts';
import type { Database } from './database.ts';
import { loadReadings, repeatKey } from './page-layouts.ts';
import { latestPages } from './stored-pages.ts';
import { Variety, type Cells } from './variety.ts';
import type { DataRecord } from '../model/records.ts';

/** What differs when one record is listed twice. */
export interface Listing {
  /** Its rows open with their place in the results. */
  numbered: boolean;
  /** A link without what says how it was reached. */
  bare: (link: string) => string;
  /** The texts of a column that belongs to the search, such as a distance. */
  relative: ReadonlySet<string>;
}

export interface ResultPage {
  name: string;
  /** The text of its sidebars. */
  beside: string;
}

export interface Repeats {
  /** Rows that are left out: those that an earlier result page has too, and those of sidebars. */
  repeats: number;
  besides: number;
  /** Rows that equal one of an earlier page, and are kept since that may be chance. */
  doubles: number;
}

interface Seen {
  rows: Set<string>;
  variety: Variety;
  /** The columns with a value that is not `relative`. */
  steady: Set<string>;
}

const PAGES_PER_QUERY = 100;

/** `found` are in the order in which the crawl came to them. */
export async function markRepeats(
  db: Database,
  model: Model,
  found: readonly ResultPage[],
  listing: Listing,
): Promise<Repeats> {
  const byName = new Map((await latestPages({ db, model })).map((page) => [page.name, page]));
  const pages = found.flatMap(({ name, beside }) => {
    const page = byName.get(name);
    return page ? { id: page.id, content: page.content, beside, leftOut: [] as string[] } : [];
  });
  // A row with a table in it is more than its own values.
  const hosts = new Set([
    PAGE_SET,
    ...model.patterns.flatMap(({ recordSets }) => recordSets.map(({ parent }) => parent)),
  ]);
  const sets = new Map<string, Seen>();
  async function eachList(
    visit: (page: (typeof pages)[number], set: string, records: DataRecord[], seen: Seen) => void,
  ): Promise<void> {
    for (const some of chunks(pages, PAGES_PER_QUERY)) {
      const readingOf = await loadReadings(
        db,
        some.map(({ content }) => content),
      );
      for (const page of some)
        for (const [set, records] of readingOf(page.content).records)
          if (!hosts.has(set))
            visit(
              page,
              set,
              records,
              getOrInsert(sets, set, (): Seen => ({ rows: new Set(), variety: new Variety(), steady: new Set() })),
            );
    }
  }
  const cellsOf = ({ values }: DataRecord, steady?: ReadonlySet<string>): Cells =>
    values
      .filter(
        ({ column, text }, at) =>
          !(listing.numbered && at === 0 && /^#?\d+[.)]?$/.test(text)) && (steady?.has(column) ?? true),
      )
      .map(({ column, text, links = [] }) => ({ place: column, text: [text, ...links.map(listing.bare)].join(' ') }));

  await eachList((_page, _set, records, { steady }) => {
    for (const { column, text } of records.flatMap(({ values }) => values))
      if (!listing.relative.has(text)) steady.add(column);
  });
  await eachList((_page, _set, records, { steady, variety }) =>
    records.forEach((one) => variety.add(cellsOf(one, steady))),
  );
  const counts = { repeats: 0, besides: 0, doubles: 0 };
  await eachList(({ beside, leftOut }, set, records, { steady, variety, rows }) => {
    const isBeside = beside !== '' && records.every(({ values }) => values.every(({ text }) => beside.includes(text)));
    const keys = records.map((record) => JSON.stringify(cellsOf(record, steady)));
    for (const [at, record] of records.entries()) {
      if (!isBeside && !rows.has(keys[at] as string)) continue;
      const telling = record.values.some(({ links }) => links?.length) || variety.tells(cellsOf(record, steady));
      counts[isBeside ? 'besides' : telling ? 'repeats' : 'doubles']++;
      if (isBeside || telling) leftOut.push(repeatKey(set, record));
    }
    if (!isBeside) for (const key of keys) rows.add(key);
  });
  for (const { id, leftOut } of pages)
    await db.run(
      'UPDATE captures SET repeats = ? WHERE id = (SELECT capture FROM pages WHERE id = ?)',
      leftOut.join(' ') || null,
      id,
    );
  return counts;
}
