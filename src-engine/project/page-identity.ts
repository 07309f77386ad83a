/** Tells which page each capture is of: by its URL where it has one of its own, else by its source and path. */

import { getOrInsert, groupBy, unique } from '../base/collections.ts';
import type { Address } from '../paths/web-address.ts';
import { PAGE_HASH_LENGTH } from './content-store.ts';
import type { Database, SqlValue } from './database.ts';
import { displacePages } from './displaced.ts';
import { loadReadings } from './page-layouts.ts';
import { locationOf, type Capture } from './captures.ts';

interface Seen extends Capture {
  snapshot: number;
  /** Of the page itself, without its style sheets and frames. */
  hash: string;
  title: string;
  failed: boolean;
  /** It is like no page of the site, as a notice to sign in is. */
  blank: boolean;
  addresses: Address[];
}

interface KnownPage {
  id: number;
  name: string;
  url: string | null;
  capture: number;
  latest: Seen;
  /** The latest time that any of its captures is known to have. */
  lastTime?: string | undefined;
}

export interface Arrivals {
  added: number;
  changed: number;
  unchanged: number;
  /** Changed pages that came under another file name, and were known by their URL alone. */
  replaced: { earlier: string; later: string }[];
  /** Files that a rescan found changed, and whose pages stay as a later source has them. */
  outranked: string[];
  /** Captures that differ from a later one of the same page, which is the one in the results. */
  older: number;
}

const TRUST: Address['from'][] = ['archive', 'saved-from', 'canonical', 'base'];

/** URLs that different pages of one snapshot claim, as all the results of one search form do. */
function sharedUrls(captures: readonly Seen[]): Set<string> {
  const claims = captures.flatMap(({ addresses, snapshot, content }) =>
    addresses.map(({ url }) => ({ url, snapshot, content })),
  );
  const together = [...groupBy(claims, ({ url, snapshot }) => `${snapshot} ${url}`).values()];
  return new Set(
    together.flatMap((same) => (same.some(({ content }) => content !== same[0]?.content) ? (same[0]?.url ?? []) : [])),
  );
}

const isFetched = ({ addresses }: Seen): boolean => addresses.some(({ from }) => from === 'archive');

/** By the times of capture where they are known, and otherwise by the order of the imports. */
function isLater(capture: Seen, { latest, lastTime = '' }: KnownPage): boolean {
  if (capture.at && lastTime && capture.at !== lastTime) return capture.at > lastTime;
  return capture.snapshot > latest.snapshot || isFetched(capture);
}

interface Arriving {
  id: number;
  capture: Seen;
  /** A rescan has found it in a file that the project has seen before. */
  rescanned: boolean;
  /** This import has had its page already, as a crawl often has. */
  again: boolean;
}

/** Makes a capture the latest of its page, if it is, and counts it. */
function arrive(page: KnownPage, { id, capture, rescanned, again }: Arriving, arrivals: Arrivals): void {
  const { latest } = page;
  const outranked = rescanned && !capture.at && locationOf(latest) !== locationOf(capture);
  // A capture that cannot be read does not take the place of one that could.
  const takesOver = !outranked && isLater(capture, page) && (!capture.failed || latest.failed);
  const differs = latest.hash !== capture.hash;
  const changed = differs && (capture.at ? takesOver : !outranked);
  if (outranked) arrivals.outranked.push(locationOf(capture));
  if (!again || !capture.at) arrivals[changed ? 'changed' : 'unchanged']++;
  if (!takesOver) return;
  if (differs && latest.path !== capture.path) arrivals.replaced.push({ earlier: page.name, later: capture.path });
  Object.assign(page, { capture: id, latest: capture });
}

/** A page's name is its path, with as much of its source in front as it takes to tell it from the others. */
function nameAll(pages: readonly KnownPage[]): Map<KnownPage, string> {
  const names = new Map(pages.map((page) => [page, page.latest.path]));
  for (let depth = 1; ; depth++) {
    const clashes = [...groupBy(pages, (page) => names.get(page)).values()].filter(({ length }) => length > 1);
    if (clashes.length === 0) return names;
    for (const clash of clashes) {
      // One file can have held different pages, as a download folder's `index.html` does.
      const oneFile = unique(clash.map(({ latest }) => locationOf(latest))).length === 1;
      for (const page of clash) {
        const { source, path } = page.latest;
        const folders = source.split(/[\\/]/).filter(Boolean);
        names.set(page, oneFile ? `${names.get(page)} (${page.id})` : [...folders.slice(-depth), path].join('/'));
      }
    }
  }
}

async function loadSeen(db: Database, captures: readonly (Capture & { snapshot: number })[]): Promise<Seen[]> {
  type Reading = {
    content: number;
    hash: string;
    title: string;
    failure: string | null;
    kind: string | null;
    addresses: string;
  };
  const rows = await db.all<Reading>(
    'SELECT content, hash, title, failure, kind, addresses FROM readings JOIN contents ON id = content',
  );
  const readings = new Map(rows.map((row) => [row.content, row]));
  return captures.map((capture) => {
    const {
      hash = String(capture.content),
      title = '',
      failure = null,
      kind = null,
      addresses = '[]',
    } = readings.get(capture.content) ?? {};
    return {
      ...capture,
      hash: hash.slice(0, PAGE_HASH_LENGTH),
      title,
      failed: failure !== null,
      blank: kind === null,
      addresses: JSON.parse(addresses) as Address[],
    };
  });
}

/** Half of their values are equal. The answers to a form may share an address and a title, and little else. */
async function areAlike(db: Database, earlier: Seen, later: Seen): Promise<boolean> {
  const readingOf = await loadReadings(db, [earlier.content, later.content]);
  const [was = [], is = []] = [earlier, later].map(({ content, title }) =>
    [...readingOf(content).records.values()]
      .flat()
      .flatMap(({ values }) => values.flatMap(({ text }) => (text === title ? [] : text))),
  );
  const texts = new Set(is);
  return 2 * was.filter((text) => texts.has(text)).length >= was.length;
}

export async function identifyPages(
  db: Database,
  snapshot: number,
  arriving: readonly Capture[],
  rescan: boolean,
): Promise<Arrivals> {
  const earlier = await db.all<Capture & { id: number; snapshot: number }>('SELECT * FROM captures ORDER BY id');
  const seen = await loadSeen(db, [...earlier, ...arriving.map((capture) => ({ ...capture, snapshot }))]);
  const byCapture = new Map(earlier.map(({ id }, index) => [id, seen[index] as Seen]));
  const stored = await db.all<Omit<KnownPage, 'latest'>>(
    'SELECT *, (SELECT max(at) FROM captures WHERE page = pages.id) AS lastTime FROM pages ORDER BY id',
  );
  const pages: KnownPage[] = stored.map((page) => ({ ...page, latest: byCapture.get(page.capture) as Seen }));

  const shared = sharedUrls(seen);
  for (const page of pages) if (page.url !== null && shared.has(page.url) && !isFetched(page.latest)) page.url = null;
  const addressOf = ({ addresses }: Seen): Address | undefined =>
    TRUST.flatMap((from) =>
      addresses.filter((address) => address.from === from && (from === 'archive' || !shared.has(address.url))),
    )[0];
  // Until two pages have shown different ones, an address may be the same on the whole site.
  const distinguishing = unique(seen.flatMap((capture) => addressOf(capture)?.url ?? [])).length > 1;
  const byUrl = new Map(pages.flatMap((page) => (page.url === null ? [] : [[page.url, page] as const])));
  const byLocation = new Map(
    pages.toSorted((a, b) => a.capture - b.capture).map((page) => [locationOf(page.latest), page]),
  );

  const arrivals: Arrivals = { added: 0, changed: 0, unchanged: 0, replaced: [], outranked: [], older: 0 };
  const arrived = new Map<KnownPage, Seen[]>();
  const earlierFiles = new Set(rescan ? earlier.map(locationOf) : []);
  const captureRows: SqlValue[][] = [];
  let captureId = earlier.at(-1)?.id ?? 0;
  for (const capture of seen.slice(earlier.length)) {
    const atLocation = byLocation.get(locationOf(capture));
    // A notice that was saved over a page has the address of the sign-in form, if any.
    const isNotice = capture.blank && !isFetched(capture) && atLocation?.latest.blank === false;
    const address = isNotice ? undefined : addressOf(capture);
    const atUrl = address && byUrl.get(address.url);
    const { title, path } = atUrl?.latest ?? {};
    const sameTitle = title === capture.title && (title !== '' || !address?.url.endsWith('/'));
    const untitled = address?.from === 'saved-from' && (title === '' || capture.title === '');
    const isSure = distinguishing || isFetched(capture) || path === capture.path;
    const trusted = isSure || (atUrl && (untitled || sameTitle) && (await areAlike(db, atUrl.latest, capture)));
    const sameFile = atLocation && atLocation.latest.snapshot < snapshot && (!address || atLocation.url === null);
    let page = (trusted ? atUrl : undefined) ?? (sameFile ? atLocation : undefined);

    captureId++;
    if (page) {
      const rescanned = earlierFiles.has(locationOf(capture));
      arrive(page, { id: captureId, capture, rescanned, again: arrived.has(page) }, arrivals);
    } else {
      page = { id: (pages.at(-1)?.id ?? 0) + 1, name: '', url: null, capture: captureId, latest: capture };
      pages.push(page);
      arrivals.added++;
    }
    if (capture.at && !capture.failed && capture.at > (page.lastTime ?? '')) page.lastTime = capture.at;
    getOrInsert(arrived, page, () => []).push(capture);
    if (address && !atUrl) byUrl.set((page.url = address.url), page);
    const { content, source, at, digest, foundBy = null } = capture;
    captureRows.push([captureId, snapshot, page.id, content, source, capture.path, at, digest, foundBy]);
  }
  for (const [{ latest }, captures] of arrived)
    arrivals.older += captures.filter(({ at, content }) => at !== null && content !== latest.content).length;

  const names = nameAll(pages);
  const rows = pages.map((page): SqlValue[] => [page.id, names.get(page) ?? '', page.url, page.capture]);
  const isStored = (row: SqlValue[], index: number): boolean => {
    const was = stored[index];
    return was !== undefined && [was.id, was.name, was.url, was.capture].every((value, at) => value === row[at]);
  };
  await displacePages(
    db,
    snapshot,
    stored.flatMap(({ id }, index) => (isStored(rows[index] ?? [], index) ? [] : id)),
  );
  await db.insert(
    'INSERT OR REPLACE INTO pages (id, name, url, capture)',
    rows.filter((row, index) => !isStored(row, index)),
  );
  await db.insert(
    'INSERT INTO captures (id, snapshot, page, content, source, path, at, digest, found_by)',
    captureRows,
  );
  return arrivals;
}
