/** Rows that several result pages of one crawl list. Each is given once, on the first of them. */

import { addIfNew, chunks, getOrInsert } from '../collections.ts';
import type { DataRecord } from '../tisp/apply/interpret-page.ts';
import { PAGE_SET, type Model } from '../tisp/model.ts';
import type { Database } from './database.ts';
import { latestPages, loadReadings, repeatKey } from './page-layouts.ts';

/** What differs when one record is listed twice. */
export interface Listing {
  /** Its rows open with their place in the results. */
  numbered: boolean;
  /** A link without what says how it was reached. */
  bare: (link: string) => string;
}

interface Tally {
  rows: Set<string>;
  columns: Map<string, Set<string>>;
  linked: boolean;
}

const PAGES_PER_QUERY = 100;
/** Equal rows are one record only if the values of their columns could make this many times as many different ones. */
const NO_CHANCE = 100;

/** `names` are those of the result pages, in the order in which they were found. Gives the number of rows left out. */
export async function markRepeats(
  db: Database,
  { patterns }: Model,
  names: readonly string[],
  listing: Listing,
): Promise<number> {
  const byName = new Map((await latestPages(db)).map((page) => [page.name, page]));
  const pages = names.flatMap((name) => byName.get(name) ?? []);
  // A row with a table in it is more than its own values.
  const hosts = new Set([PAGE_SET, ...patterns.flatMap(({ recordSets }) => recordSets.map(({ parent }) => parent))]);
  const ownValues = ({ values }: DataRecord): string[][] =>
    values
      .filter(({ text }, at) => !(listing.numbered && at === 0 && /^#?\d+[.)]?$/.test(text)))
      .map(({ column, text, links = [] }) => [column, text, ...links.map(listing.bare)]);

  const tallies = new Map<string, Tally>();
  const repeats = new Map<number, { set: string; key: string }[]>(pages.map(({ id }) => [id, []]));
  for (const some of chunks(pages, PAGES_PER_QUERY)) {
    const readingOf = await loadReadings(
      db,
      some.map(({ content }) => content),
    );
    for (const page of some) {
      for (const [set, records] of readingOf(page.content).records) {
        if (hosts.has(set)) continue;
        const tally = getOrInsert(tallies, set, (): Tally => ({ rows: new Set(), columns: new Map(), linked: true }));
        const rows = records.map((record) => ({ record, values: ownValues(record) }));
        const earlier = rows.filter(({ values }) => tally.rows.has(JSON.stringify(values)));
        for (const { record } of earlier) repeats.get(page.id)?.push({ set, key: repeatKey(set, record) });
        for (const { values } of rows.filter((row) => addIfNew(tally.rows, JSON.stringify(row.values)))) {
          tally.linked &&= values.some(({ length }) => length > 2);
          for (const [column = '', text = ''] of values) getOrInsert(tally.columns, column, () => new Set()).add(text);
        }
      }
    }
  }
  const isTelling = ({ linked, columns, rows }: Tally): boolean =>
    linked || [...columns.values()].reduce((ways, { size }) => ways * size, 1) >= NO_CHANCE * rows.size;
  const telling = new Set([...tallies].flatMap(([set, tally]) => (isTelling(tally) ? set : [])));
  let count = 0;
  for (const [page, found] of repeats) {
    const keys = found.flatMap(({ set, key }) => (telling.has(set) ? key : []));
    count += keys.length;
    await db.run(
      'UPDATE captures SET repeats = ? WHERE id = (SELECT capture FROM pages WHERE id = ?)',
      keys.join(' ') || null,
      page,
    );
  }
  return count;
}
