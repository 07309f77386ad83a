/** The first step of an import: copies the pages of the sources into the project, each distinct content once. */

import { addIfNew } from '../base/collections.ts';

import { isMirrorOf, mirrorPathOf } from '../sources/file-names.ts';
import type { Envelope, Origin, SourceItem } from '../sources/source-item.ts';
import { ContentStore, type Content } from '../project/content-store.ts';
import type { Database } from '../project/database.ts';
import { report, type Watcher } from '../project/progress.ts';
import { type Capture, type Skipped, locationOf } from '../project/captures.ts';

export interface Stored {
  captures: Capture[];
  /** Contents that the project did not have. */
  fresh: Content[];
  skipped: Skipped[];
  otherFiles: number;
}

export interface StoreOptions {
  snapshot: number;
  encoding: string | undefined;
  /** The project is thrown away afterwards, so speed matters and size does not. */
  temporary: boolean;
  /** In a rescan, files that are as they were are passed over, and the others keep the encoding that they had. */
  rescan: Rescan | undefined;
  /** It is given the ids of the first contents, once it is plain that many more are to come. */
  onFirst?: ((contents: number[]) => Promise<void>) | undefined;
}

export interface Rescan {
  /** For the files that did not decode or were given an encoding before, or else for `everyPage`. */
  encoding?: string | undefined;
  everyPage: boolean;
}

interface LastSeen extends Omit<Capture, 'digest'> {
  encoding: string | null;
  undecodable: number;
}

const [FIRST_PAGES, MANY_PAGES] = [6, 64];
const LACKS_ORIGINAL = 'the crawl only notes that it had not changed; add the earlier crawl together with this one';

/** A crawl has a page at one location many times. */
const occasionOf = (capture: Origin & { at?: string | null | undefined }): string =>
  `${locationOf(capture)}\n${capture.at ?? ''}`;

async function lastSeenByOccasion(db: Database): Promise<Map<string, LastSeen>> {
  const captures = await db.all<LastSeen>(
    `SELECT source, path, at, content, encoding, undecodable
     FROM captures JOIN contents ON contents.id = content JOIN readings USING (content) ORDER BY captures.id`,
  );
  return new Map(captures.map((capture) => [occasionOf(capture), capture]));
}

function encodingFor(last: LastSeen | undefined, { encoding, rescan }: StoreOptions): string | undefined {
  const mended = rescan?.everyPage || last?.undecodable || last?.encoding ? rescan?.encoding : undefined;
  return mended ?? (last ? (last.encoding ?? undefined) : encoding);
}

export async function storePages(
  db: Database,
  items: AsyncIterable<SourceItem>,
  options: StoreOptions,
  watcher: Watcher,
): Promise<Stored> {
  const lastSeen = options.rescan && (await lastSeenByOccasion(db));
  const contents = await ContentStore.open(db, options.snapshot, options.temporary);
  const stored: Stored = { captures: [], fresh: contents.fresh, skipped: [], otherFiles: 0 };
  const revisits: Extract<SourceItem, { type: 'revisit' }>[] = [];
  const [seen, crawled] = [new Set<string>(), new Set<string>()];

  async function keep(page: Origin & Envelope, bytes: Buffer, formerEncoding?: string): Promise<void> {
    if (page.fetched && page.url) crawled.add(mirrorPathOf(page.url));
    const { source, path, at = null, digest = null, foundBy } = page;
    const last = lastSeen?.get(occasionOf(page));
    const content = await contents.add(bytes, encodingFor(last, options) ?? formerEncoding, page);
    if (addIfNew(seen, `${occasionOf(page)}\n${content}`) && last?.content !== content)
      stored.captures.push({ source, path, content, at, digest, foundBy });
  }

  let { onFirst } = options;
  for await (const item of items) {
    report(watcher, { stage: 'collecting', done: stored.captures.length });
    if (item.type === 'sheet') await contents.parts.addCrawledSheet(item.url, item.bytes);
    if (item.type === 'other' || item.type === 'sheet') stored.otherFiles++;
    else if (item.type === 'skipped') stored.skipped.push({ file: item.file, reason: item.reason });
    else if (item.type === 'revisit') revisits.push(item);
    else await keep(item, item.bytes, item.encoding);
    if (!onFirst || contents.fresh.length < MANY_PAGES) continue;
    await contents.flush();
    await onFirst(contents.fresh.slice(0, FIRST_PAGES).map(({ id }) => id));
    onFirst = undefined;
  }

  // What a revisit stands for may be anywhere in this import, or in an earlier one.
  const earlier = revisits.length > 0 ? await db.all<Capture>('SELECT * FROM captures') : [];
  const known = new Set([...earlier, ...stored.captures].map(({ path }) => path));
  const byDigest = new Map([...earlier, ...stored.captures].map(({ digest, content }) => [digest, content]));
  for (const revisit of revisits) {
    report(watcher, { stage: 'collecting', done: stored.captures.length });
    const id = revisit.digest === undefined ? undefined : byDigest.get(revisit.digest);
    const original = id === undefined ? undefined : await contents.get(id);
    if (original) await keep({ ...revisit, charset: original.charset }, original.bytes, original.encoding);
    else if (revisit.isPage && !(revisit.digest === undefined && known.has(revisit.path)))
      stored.skipped.push({ file: revisit.file, reason: LACKS_ORIGINAL });
    else stored.otherFiles++;
  }
  // wget can write a mirror and a crawl in one run, and the crawl has more to say.
  for (const capture of crawled.size > 0 ? stored.captures.splice(0) : []) {
    const doubled = !/^https?:/.test(capture.path) && isMirrorOf(locationOf(capture), crawled);
    if (doubled) stored.skipped.push({ file: capture.path, reason: 'a crawl among the sources has the same page' });
    else stored.captures.push(capture);
  }
  await contents.finish();
  stored.fresh.sort((a, b) => (a.hash < b.hash ? -1 : 1));
  return stored;
}
