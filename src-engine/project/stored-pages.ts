/** The pages and captures of a project, without their records. */

import { unique } from '../base/collections.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { remembering } from '../base/remember.ts';
import type { PageInfo } from '../dataset/dataset.ts';
import { homeKind, type Model } from '../model/model.ts';
import { RECORDS_SIZE } from '../model/stored-records.ts';
import { PAGE_HASH_LENGTH } from './content-store.ts';
import type { Database } from './database.ts';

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

const PAGES_PER_QUERY = 2000;

interface Basis {
  db: Database;
  model: Model;
}

/** A row of the database takes several times the memory of an object that is written out, and has its own copy of each text. */
function compact(row: StoredPage, model: Model, shared: (text: string) => string): StoredPage {
  return {
    id: row.id,
    name: row.name,
    url: row.url,
    source: shared(row.source),
    path: row.path === row.name ? row.name : row.path,
    content: row.content,
    capturedAt: shared(row.capturedAt),
    snapshot: row.snapshot,
    capturedIn: row.capturedIn,
    kind: row.kind && shared(homeKind(model, row.kind)),
    subject: row.subject,
    language: shared(row.language),
    failure: row.failure,
    remark: row.remark,
    unmatched: row.unmatched,
    undecodable: row.undecodable,
    foundBy: row.foundBy,
    repeats: row.repeats,
    leftOut: row.leftOut && shared(row.leftOut),
    unreadRows: row.unreadRows,
    size: row.size,
  };
}

/** `on` says which captures of each page, and `more` what else to give of them. They are in the order in which they came. */
async function storedPages<Page extends StoredPage>(
  { db, model }: Basis,
  on: string,
  more: Record<Exclude<keyof Page, keyof StoredPage>, string>,
): Promise<Page[]> {
  const pages: Page[] = [];
  const shared = remembering((text) => text);
  const others = Object.keys(more) as (keyof typeof more & string)[];
  for (let after: number | undefined = 0; after !== undefined;) {
    const rows: (Page & { captureId: number })[] = await db.all(
      `SELECT pages.id, name, url, source, path, content, coalesce(captures.at, snapshots.at) AS capturedAt, contents.snapshot,
         captures.snapshot AS capturedIn, kind, subject, language, failure, remark, unmatched, undecodable, found_by AS foundBy, repeats,
         left_out AS leftOut, unread_rows AS unreadRows, (SELECT total(${RECORDS_SIZE}) FROM results WHERE results.content = contents.id) AS size,
         captures.id AS captureId${others.map((name) => `, ${more[name]} AS ${name}`).join('')}
       FROM captures CROSS JOIN pages ON ${on} JOIN snapshots ON snapshots.id = captures.snapshot
       JOIN contents ON contents.id = content JOIN readings USING (content)
       WHERE captures.id > ? ORDER BY captures.id LIMIT ${PAGES_PER_QUERY}`,
      after,
    );
    for (const row of rows) {
      const page = compact(row, model, shared) as Page;
      for (const name of others) page[name] = row[name];
      pages.push(page);
    }
    after = rows[PAGES_PER_QUERY - 1]?.captureId;
  }
  return pages;
}

/** The ids of the pages that its subject has been. */
export const idsOf = ({ id, places = [] }: StoredPage): number[] => unique([...places.map((place) => place.id), id]);

export const byName = (a: StoredPage, b: StoredPage): number =>
  naturalOrder.compare(a.name, b.name) || Number(a.name > b.name) - Number(a.name < b.name);

/** In the order of their names. */
export async function latestPages(basis: Basis): Promise<StoredPage[]> {
  return (await storedPages(basis, 'captures.id = capture', {})).sort(byName);
}

/** With a `content`, only those that have it. */
export function allCaptures(basis: Basis, content?: number): Promise<StoredCapture[]> {
  const more = {
    importedAt: 'snapshots.at',
    hash: `substr(hash, 1, ${PAGE_HASH_LENGTH})`,
    dated: 'captures.at NOTNULL',
    latest: 'captures.id = capture',
  };
  return storedPages<StoredCapture>(
    basis,
    `captures.page = pages.id${content === undefined ? '' : ` AND captures.content = ${content}`}`,
    more,
  );
}
