/** Streams of bytes, as the formats need them. */

import { on } from 'node:events';
import { pipeline, Readable } from 'node:stream';
import { TispError } from '../messages/errors.ts';
import { MAX_EXPANSION, MAX_PAGE_BYTES } from '../messages/limits.ts';

export type Bytes = AsyncIterable<Buffer>;

const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

export function tooLarge(size?: number): TispError {
  const limit = `the limit for a page is ${megabytes(MAX_PAGE_BYTES)}`;
  return new TispError('over-limit', `it is ${size === undefined ? 'too large' : megabytes(size)}; ${limit}`);
}

/** All of it, up to the limit for a page. */
export async function whole(bytes: Bytes, refusal: () => Error = tooLarge): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of bytes) {
    if ((size += chunk.length) > MAX_PAGE_BYTES) throw refusal();
    chunks.push(chunk);
  }
  return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
}

export async function drain(bytes: Bytes): Promise<void> {
  for (const rest = bytes[Symbol.asyncIterator](); !(await rest.next()).done;);
}

/** The first bytes as Latin-1, and the stream from its start. `close` is for a stream that is not read to its end. */
export async function peek(
  bytes: Bytes,
  length: number,
): Promise<{ opening: string; bytes: Bytes; close: () => unknown }> {
  const rest = bytes[Symbol.asyncIterator]();
  const first: Buffer[] = [];
  let opening = '';
  let failure: { error: unknown } | undefined;
  while (opening.length < length) {
    const next = await rest.next().catch((error: unknown) => void (failure = { error }));
    if (!next || next.done) break;
    first.push(next.value);
    opening += next.value.toString('latin1', 0, length - opening.length);
  }
  async function* again(): Bytes {
    yield* first.splice(0);
    // What came before the damage may be whole pages.
    if (failure) throw failure.error;
    yield* { [Symbol.asyncIterator]: () => rest };
  }
  return { opening, bytes: again(), close: () => rest.return?.() };
}

/** What some streams make of the bytes. Unlike a stream's own iterator, it gives all that came before an error. */
export async function* through<Item>(
  bytes: AsyncIterable<unknown>,
  ...streams: NodeJS.ReadWriteStream[]
): AsyncGenerator<Item> {
  const source = Readable.from(bytes, { objectMode: false });
  const items = on(streams.at(-1) ?? source, 'data', { close: ['end'], highWaterMark: 4, lowWaterMark: 2 });
  pipeline([source, ...streams], () => undefined);
  try {
    for await (const [item] of items) yield item as Item;
  } finally {
    source.destroy();
  }
}

/** The same bytes, for a reader that may stop early and must not end them. */
export function keptOpen(bytes: Bytes): Bytes {
  const chunks = bytes[Symbol.asyncIterator]();
  return { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
}

/** Formats pad their ends with zeros, and so can be told whole from cut. */
export class ZeroCounter {
  size = 0;
  zerosAtEnd = 0;

  async *counting(bytes: Bytes): AsyncGenerator<Buffer, void> {
    for await (const chunk of bytes) {
      const last = chunk.findLastIndex((byte) => byte !== 0);
      this.zerosAtEnd = chunk.length - 1 - last + (last < 0 ? this.zerosAtEnd : 0);
      this.size += chunk.length;
      yield chunk;
    }
  }
}

/** How much one file on disk may still unpack to. */
export class Allowance {
  private left: number;

  constructor(size: number) {
    this.left = size * MAX_EXPANSION.times + MAX_EXPANSION.plus;
  }

  get spent(): boolean {
    return this.left < 0;
  }

  spend(size: number): void {
    this.left -= size;
    if (this.spent)
      throw new TispError('over-limit', `it unpacks to more than the limit of ${MAX_EXPANSION.times} times its size`);
  }

  async *counting(bytes: Bytes): Bytes {
    for await (const chunk of bytes) {
      this.spend(chunk.length);
      yield chunk;
    }
  }
}
