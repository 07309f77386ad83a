/** Writes the contents of an import, each distinct one once, and many at a time. */

import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { deflateRaw, deflateRawSync, inflateRawSync } from 'node:zlib';
import type { Address } from '../paths/web-address.ts';
import type { Envelope, Origin } from '../sources/source-item.ts';
import { CutPages } from './cut-pages.ts';
import type { Database, SqlValue } from './database.ts';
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

const deflate = promisify(deflateRaw);

const addressOf = ({ url, fetched, listing }: Envelope): string | undefined =>
  url && JSON.stringify({ url, from: fetched ? 'archive' : 'saved-from', listing } satisfies Address);

/** The same bytes are another text under another encoding, and have other links at another address. */
export function contentHash(bytes: Buffer, encoding: string | undefined, envelope: Envelope): string {
  const [address, { charset }] = [addressOf(envelope), envelope];
  const about = (encoding ?? '') + (address || charset ? `\n${charset ?? ''}\n${address ?? ''}` : '');
  return createHash('sha256').update(bytes).update(about).digest('hex');
}

export class ContentStore {
  /** Those that the project did not have. */
  readonly fresh: Content[] = [];
  private readonly cutPages = new CutPages();
  private waiting: Promise<SqlValue[]>[] = [];
  private waitingBytes = 0;
  private lastId: number;

  private constructor(
    private readonly db: Database,
    private readonly ids: Map<string, number>,
    private readonly snapshot: number,
    private readonly level: number,
  ) {
    this.lastId = [...ids.values()].reduce((highest, id) => Math.max(highest, id), 0);
  }

  /** In a `temporary` project speed matters, and size does not. */
  static async open(db: Database, snapshot: number, temporary: boolean): Promise<ContentStore> {
    const known = await db.all<{ id: number; hash: string }>('SELECT id, hash FROM contents');
    return new ContentStore(db, new Map(known.map(({ id, hash }) => [hash, id])), snapshot, temporary ? 1 : 6);
  }

  /** Gives its id. */
  async add(bytes: Buffer, encoding: string | undefined, envelope: Origin & Envelope): Promise<number> {
    const hash = contentHash(bytes, encoding, envelope);
    const known = this.ids.get(hash);
    if (known !== undefined) return known;
    const id = ++this.lastId;
    this.ids.set(hash, id);
    this.cutPages.add(id, bytes, envelope);
    this.fresh.push({ id, hash, size: bytes.length });
    const row = [id, hash, this.snapshot, encoding ?? null, envelope.charset ?? null, addressOf(envelope) ?? null];
    const options = { level: this.level, chunkSize: Math.max(1024, bytes.length >> 1) };
    const deflated =
      bytes.length < SMALL_PAGE ? Promise.resolve(deflateRawSync(bytes, options)) : deflate(bytes, options);
    this.waiting.push(deflated.then((html) => [...row, html]));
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
    await this.cutPages.mark(this.db);
  }

  async flush(): Promise<void> {
    const rows = await Promise.all(this.waiting);
    [this.waiting, this.waitingBytes] = [[], 0];
    await this.db.insert('INSERT INTO contents (id, hash, snapshot, encoding, charset, address, html)', rows);
  }
}

export async function storedHtml(db: Database, contents: readonly number[]): Promise<(content: number) => StoredHtml> {
  const rows = await db.all<{ id: number } & StoredHtml>(
    'SELECT id, html AS deflated, encoding, charset, address, cut FROM contents WHERE id IN (SELECT value FROM json_each(?))',
    JSON.stringify(contents),
  );
  const byId = new Map(rows.map(({ id, ...html }) => [id, html]));
  return (content) => byId.get(content) as StoredHtml;
}
