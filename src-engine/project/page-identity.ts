/** Tells which page each capture is of: by its URL where it has one of its own, else by its source and path. */

import { chunks, groupBy, sum, tally, unique } from '../base/collections.ts';
import type { Address } from '../paths/web-address.ts';
import { PAGE_HASH_LENGTH } from './content-store.ts';
import type { Database } from './database.ts';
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
  addresses: readonly Address[];
}

interface KnownPage {
  id: number;
  name: string;
  url: string | null;
  capture: number;
  latest: Seen;
  /** The latest time that any of its captures is known to have. */
  lastTime?: string | undefined;
  /** This import has a capture of it. */
  arrived?: true;
}

interface PlacedCapture {
  id: number;
  page: KnownPage;
  capture: Seen;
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
const NO_ADDRESSES: readonly Address[] = [];
/** Rows of the database are large, so those of a million pages are never in memory together. */
const ROWS_AT_A_TIME = 2000;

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
  const names = new Map<KnownPage, string>();
  for (const page of pages) names.set(page, page.latest.path);
  for (let depth = 1; ; depth++) {
    const counts = tally(names.values());
    if (counts.size === pages.length) return names;
    const clashing = pages.filter((page) => counts.get(names.get(page) ?? '') !== 1);
    for (const clash of groupBy(clashing, (page) => names.get(page)).values()) {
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

interface Reading {
  content: number;
  hash: string;
  title: string;
  failed: number;
  blank: number;
  addresses: string;
}

/** It is written out field by field, since an object made by spreading takes several times the memory. */
function asSeen({ source, path, content, at, digest, foundBy }: Capture, snapshot: number, reading?: Reading): Seen {
  const { hash = String(content), title = '', failed = 0, blank = 1, addresses = '[]' } = reading ?? {};
  return {
    source,
    path,
    content,
    at,
    digest,
    foundBy,
    snapshot,
    hash: hash.slice(0, PAGE_HASH_LENGTH),
    title,
    failed: failed > 0,
    blank: blank > 0,
    addresses: addresses === '[]' ? NO_ADDRESSES : (JSON.parse(addresses) as Address[]),
  };
}

/** Those that have no snapshot are of the given one. */
async function loadSeen(
  db: Database,
  captures: readonly (Capture & { snapshot?: number })[],
  snapshot: number,
): Promise<Seen[]> {
  const seen: Seen[] = [];
  for (const some of chunks(captures, ROWS_AT_A_TIME)) {
    const rows = await db.all<Reading>(
      `SELECT content, hash, title, failure NOTNULL AS failed, kind ISNULL AS blank, addresses
       FROM readings JOIN contents ON id = content WHERE content IN (SELECT value FROM json_each(?))`,
      JSON.stringify(some.map(({ content }) => content)),
    );
    const readings = new Map(rows.map((row) => [row.content, row]));
    for (const capture of some) seen.push(asSeen(capture, capture.snapshot ?? snapshot, readings.get(capture.content)));
  }
  return seen;
}

async function writePages(
  db: Database,
  snapshot: number,
  pages: readonly KnownPage[],
  stored: readonly Omit<KnownPage, 'latest'>[],
): Promise<void> {
  const names = nameAll(pages);
  const changed = pages.filter((page, index) => {
    const was = stored[index];
    return !was || was.name !== names.get(page) || was.url !== page.url || was.capture !== page.capture;
  });
  const lastStored = stored.at(-1)?.id ?? 0;
  await displacePages(
    db,
    snapshot,
    changed.flatMap(({ id }) => (id <= lastStored ? id : [])),
  );
  for (const some of chunks(changed, ROWS_AT_A_TIME))
    await db.insert(
      'INSERT OR REPLACE INTO pages (id, name, url, capture)',
      some.map((page) => [page.id, names.get(page) ?? '', page.url, page.capture]),
    );
}

async function writeCaptures(db: Database, captures: readonly PlacedCapture[]): Promise<void> {
  for (const some of chunks(captures, ROWS_AT_A_TIME))
    await db.insert(
      'INSERT INTO captures (id, snapshot, page, content, source, path, at, digest, found_by)',
      some.map(({ id, page, capture: { snapshot, content, source, path, at, digest, foundBy = null } }) => {
        return [id, snapshot, page.id, content, source, path, at, digest, foundBy];
      }),
    );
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
  const seen = await loadSeen(db, [...earlier, ...arriving], snapshot);
  const byCapture = new Map(earlier.map(({ id }, index) => [id, seen[index] as Seen]));
  const stored = await db.all<Omit<KnownPage, 'latest'>>(
    'SELECT *, (SELECT max(at) FROM captures WHERE page = pages.id) AS lastTime FROM pages ORDER BY id',
  );
  const pages: KnownPage[] = stored.map((page) => ({ ...page, latest: byCapture.get(page.capture) as Seen }));

  const shared = sharedUrls(seen);
  for (const page of pages) if (page.url !== null && shared.has(page.url) && !isFetched(page.latest)) page.url = null;
  const addressOf = ({ addresses }: Seen): Address | undefined =>
    (addresses.length > 0 ? TRUST : []).flatMap((from) =>
      addresses.filter((address) => address.from === from && (from === 'archive' || !shared.has(address.url))),
    )[0];
  // Until two pages have shown different ones, an address may be the same on the whole site.
  const distinguishing = unique(seen.flatMap((capture) => addressOf(capture)?.url ?? [])).length > 1;
  const byUrl = new Map(pages.flatMap((page) => (page.url === null ? [] : [[page.url, page] as const])));
  const byLocation = new Map(
    pages.toSorted((a, b) => a.capture - b.capture).map((page) => [locationOf(page.latest), page]),
  );

  const arrivals: Arrivals = { added: 0, changed: 0, unchanged: 0, replaced: [], outranked: [], older: 0 };
  const earlierFiles = new Set(rescan ? earlier.map(locationOf) : []);
  const placed: PlacedCapture[] = [];
  let captureId = earlier.at(-1)?.id ?? 0;
  for (const capture of seen.slice(earlier.length)) {
    const atLocation = byLocation.size > 0 ? byLocation.get(locationOf(capture)) : undefined;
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
      arrive(page, { id: captureId, capture, rescanned, again: page.arrived === true }, arrivals);
    } else {
      page = {
        id: (pages.at(-1)?.id ?? 0) + 1,
        name: '',
        url: null,
        capture: captureId,
        latest: capture,
        arrived: true,
      };
      pages.push(page);
      arrivals.added++;
    }
    if (capture.at && !capture.failed && capture.at > (page.lastTime ?? '')) page.lastTime = capture.at;
    page.arrived = true;
    if (address && !atUrl) byUrl.set((page.url = address.url), page);
    placed.push({ id: captureId, page, capture });
  }
  arrivals.older = sum(placed, ({ page, capture }) =>
    Number(capture.at !== null && capture.content !== page.latest.content),
  );

  await writePages(db, snapshot, pages, stored);
  await writeCaptures(db, placed);
  return arrivals;
}
