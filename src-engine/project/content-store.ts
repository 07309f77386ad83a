/** Writes the contents of an import, each distinct one once, and many at a time. */

import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Address } from '../paths/web-address.ts';
import { hashOfParts } from '../sources/saved-parts.ts';
import type { Envelope, Origin } from '../sources/source-item.ts';
import { CutPages } from './cut-pages.ts';
import type { Database, SqlValue } from './database.ts';
import { PartStore, storedParts } from './part-store.ts';
import type { StoredHtml } from '../pool/task-inputs.ts';

export interface Content {
  id: number;
  hash: string;
  /** Before compression. */
  size: number;
}

const BYTES_PER_WRITE = 8 * 2 ** 20;
const PAGES_PER_WRITE = 256;
/** Compressing one this small takes less than handing it to another thread. */
const SMALL_PAGE = 16 * 1024;

/** A temporary project has room for so much, and its first pages are stored as they are. */
const UNCOMPRESSED_BYTES = 32 * 2 ** 20;
/** The copies that are made of one this large, on its way to the pool, would raise the peak of memory. */
const LARGE_PAGE = 2 ** 20;

const levelOf = (temporary: boolean): number => (temporary ? 1 : 6);
const deflate = promisify(deflateRaw);

const addressOf = ({ url, fetched, listing }: Envelope): string | undefined =>
  url && JSON.stringify({ url, from: fetched ? 'archive' : 'saved-from', listing } satisfies Address);

/** The same bytes are another text under another encoding, and have other links at another address. */
export function contentHash(bytes: Buffer, encoding: string | undefined, envelope: Envelope): string {
  const [address, { charset }] = [addressOf(envelope), envelope];
  const about = (encoding ?? '') + (address || charset ? `\n${charset ?? ''}\n${address ?? ''}` : '');
  return createHash('sha256').update(bytes).update(about).digest('hex');
}

/** The hash of a page that has parts goes on with theirs. */
export const PAGE_HASH_LENGTH = 64;

export class ContentStore {
  readonly parts: PartStore;
  /** The contents of earlier imports that have parts, by the hash of the page alone. */
  private readonly withParts: Map<string, number>;
  /** Those that the project did not have. */
  readonly fresh: Content[] = [];
  private readonly cutPages = new CutPages();
  private waiting: Promise<SqlValue[]>[] = [];
  private waitingBytes = 0;
  private uncompressed = 0;
  private lastId: number;

  private constructor(
    private readonly db: Database,
    private readonly ids: Map<string, number>,
    private readonly snapshot: number,
    private readonly temporary: boolean,
  ) {
    this.parts = new PartStore(db, levelOf(temporary));
    this.withParts = new Map(
      [...ids].flatMap(([hash, id]) => (hash.length > PAGE_HASH_LENGTH ? [[hash.slice(0, PAGE_HASH_LENGTH), id]] : [])),
    );
    this.lastId = [...ids.values()].reduce((highest, id) => Math.max(highest, id), 0);
  }

  /** In a `temporary` project speed matters, and size does not. */
  static async open(db: Database, snapshot: number, temporary: boolean): Promise<ContentStore> {
    const known = await db.all<{ id: number; hash: string }>('SELECT id, hash FROM contents');
    return new ContentStore(db, new Map(known.map(({ id, hash }) => [hash, id])), snapshot, temporary);
  }

  /** Gives its id. */
  async add(bytes: Buffer, encoding: string | undefined, envelope: Origin & Envelope): Promise<number> {
    const { parts, url, fetched, charset } = envelope;
    const hash = contentHash(bytes, encoding, envelope) + (parts?.size ? hashOfParts(parts) : '');
    // A page that has only lost its side folder is the one that the project has.
    const known = this.withParts.get(hash) ?? this.ids.get(hash);
    if (known !== undefined) return known;
    const id = ++this.lastId;
    this.ids.set(hash, id);
    this.cutPages.add(id, bytes, envelope);
    this.fresh.push({ id, hash, size: bytes.length });
    if (fetched && url && !parts) this.parts.addCrawledPage(id, url, { bytes, charset });
    const named = await this.parts.addAll(parts);
    const row = [id, hash, this.snapshot, encoding ?? null, charset ?? null, addressOf(envelope) ?? null, named];
    this.waiting.push(this.deflated(bytes).then((html) => [...row, html]));
    this.waitingBytes += bytes.length;
    if (this.waitingBytes >= BYTES_PER_WRITE || this.waiting.length >= PAGES_PER_WRITE) await this.flush();
    return id;
  }

  async get(id: number): Promise<{ bytes: Buffer; charset: string | undefined; encoding: string | undefined }> {
    await this.flush();
    type Row = { html: Buffer; charset: string | null; encoding: string | null };
    const row = await this.db.get<Row>('SELECT html, charset, encoding FROM contents WHERE id = ?', id);
    return {
      bytes: inflateRawSync(row?.html ?? ''),
      charset: row?.charset ?? undefined,
      encoding: row?.encoding ?? undefined,
    };
  }

  async finish(): Promise<void> {
    await this.flush();
    await this.parts.linkCrawledPages();
    await this.cutPages.mark(this.db);
  }

  async flush(): Promise<void> {
    const rows = await Promise.all(this.waiting);
    [this.waiting, this.waitingBytes] = [[], 0];
    await this.db.insert('INSERT INTO contents (id, hash, snapshot, encoding, charset, address, named, html)', rows);
  }

  private async deflated(bytes: Buffer): Promise<Buffer> {
    if (this.temporary && bytes.length < LARGE_PAGE && (this.uncompressed += bytes.length) <= UNCOMPRESSED_BYTES)
      return deflateRawSync(bytes, { level: 0, chunkSize: bytes.length + 1024 });
    const options = { level: levelOf(this.temporary), chunkSize: Math.max(1024, bytes.length >> 1) };
    return bytes.length < SMALL_PAGE ? deflateRawSync(bytes, options) : deflate(bytes, options);
  }
}

export async function storedHtml(db: Database, contents: readonly number[]): Promise<(content: number) => StoredHtml> {
  const rows = await db.all<{ id: number; named: string | null } & Omit<StoredHtml, 'parts'>>(
    'SELECT id, html AS deflated, encoding, charset, address, cut, named FROM contents WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(contents),
  );
  const partsOf = await storedParts(
    db,
    rows.map(({ named }) => named),
  );
  const byId = new Map(rows.map(({ id, named, ...html }) => [id, { ...html, parts: partsOf(named) }]));
  return (content) => byId.get(content) as StoredHtml;
}
