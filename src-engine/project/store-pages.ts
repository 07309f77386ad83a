/** The first step of an import: copies the pages of the sources into the project, each distinct content once. */

import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw } from 'node:zlib';
import { readSources, type Source } from '../sources/read-sources.ts';
import type { Origin } from '../sources/source-item.ts';
import type { Database, SqlValue } from './database.ts';
import { report, type Watcher } from './progress.ts';

export interface Content {
  id: number;
  hash: string;
  /** Before compression. */
  size: number;
}

export interface Capture extends Origin {
  content: number;
}

export interface Skipped {
  file: string;
  reason: string;
}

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
}

export interface Rescan {
  /** For the files that did not decode or were given an encoding before, or else for `everyPage`. */
  encoding?: string | undefined;
  everyPage: boolean;
}

interface LastSeen extends Capture {
  encoding: string | null;
  undecodable: number;
}

const BYTES_PER_WRITE = 8 * 2 ** 20;
const PAGES_PER_WRITE = 256;

const deflate = promisify(deflateRaw);

/** The same for a file however it was reached: named itself, or found in any of the folders above it. */
export function locationOf({ source, path }: Origin): string {
  return `${source.replaceAll('\\', '/').replace(/\/$/, '')}/${path}`;
}

async function lastSeenByLocation(db: Database): Promise<Map<string, LastSeen>> {
  const captures = await db.all<LastSeen>(
    `SELECT source, path, content, encoding, undecodable
     FROM captures JOIN contents ON contents.id = content JOIN readings USING (content) ORDER BY captures.id`,
  );
  return new Map(captures.map((capture) => [locationOf(capture), capture]));
}

function encodingFor(last: LastSeen | undefined, { encoding, rescan }: StoreOptions): string | undefined {
  const mended = rescan?.everyPage || last?.undecodable || last?.encoding ? rescan?.encoding : undefined;
  return mended ?? (last ? (last.encoding ?? undefined) : encoding);
}

export async function storePages(
  db: Database,
  sources: readonly Source[],
  options: StoreOptions,
  watcher: Watcher,
): Promise<Stored> {
  const { snapshot, temporary, rescan } = options;
  const lastSeen = rescan && (await lastSeenByLocation(db));
  const stored: Stored = { captures: [], fresh: [], skipped: [], otherFiles: 0 };
  const known = await db.all<{ id: number; hash: string }>('SELECT id, hash FROM contents');
  const ids = new Map(known.map(({ id, hash }) => [hash, id]));
  const locations = new Set<string>();
  let lastId = known.reduce((highest, { id }) => Math.max(highest, id), 0);
  let waiting: Promise<SqlValue[]>[] = [];
  let waitingBytes = 0;

  async function write(): Promise<void> {
    await db.insert('INSERT INTO contents (id, hash, snapshot, encoding, html)', await Promise.all(waiting));
    [waiting, waitingBytes] = [[], 0];
  }

  for await (const item of readSources(sources)) {
    report(watcher, { stage: 'collecting', done: stored.captures.length });
    if (item.type === 'other') stored.otherFiles++;
    if (item.type === 'skipped') stored.skipped.push({ file: item.file, reason: item.reason });
    if (item.type !== 'page' || locations.has(locationOf(item))) continue;
    locations.add(locationOf(item));
    const last = lastSeen?.get(locationOf(item));
    const encoding = encodingFor(last, options);
    // The same bytes under another encoding are another text.
    const hash = createHash('sha256')
      .update(item.bytes)
      .update(encoding ?? '')
      .digest('hex');
    const id = ids.get(hash) ?? ++lastId;
    if (last?.content === id) continue;
    stored.captures.push({ source: item.source, path: item.path, content: id });
    if (ids.has(hash)) continue;
    ids.set(hash, id);
    stored.fresh.push({ id, hash, size: item.bytes.length });
    waiting.push(
      deflate(item.bytes, { level: temporary ? 1 : 6 }).then((html) => [id, hash, snapshot, encoding ?? null, html]),
    );
    waitingBytes += item.bytes.length;
    if (waitingBytes >= BYTES_PER_WRITE || waiting.length >= PAGES_PER_WRITE) await write();
  }
  await write();
  stored.fresh.sort((a, b) => (a.hash < b.hash ? -1 : 1));
  return stored;
}
