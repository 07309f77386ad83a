/** An MHTML file: its first HTML part is the page, and the others are its frames and style sheets. */

import { Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import { Readable } from 'node:stream';
import { MAX_PAGE_BYTES } from '../../messages/limits.ts';
import { through, tooLarge, whole } from '../bytes.ts';
import { partsAmong, urlPlace } from '../saved-parts.ts';
import { isoTime, skipped, webUrl, type FormatReader, type Resource } from '../source-item.ts';
import { whyNoPage } from './page-test.ts';

type Part = Extract<SplitterChunk, { type: 'node' }>;

const headerOf = (part: Part | undefined, name: string): string => (part?.headers ? part.headers.getFirst(name) : '');

async function decoded(part: Part, body: readonly Buffer[]): Promise<Resource> {
  return { bytes: await whole(through(Readable.from(body), part.getDecoder())), charset: part.charset || undefined };
}

/** A frame is named by its `Content-ID`, and a sheet by its location. */
function placesOf(part: Part): string[] {
  const id = headerOf(part, 'content-id').replace(/^<(.*)>$/, 'cid:$1');
  return [id, headerOf(part, 'content-location')].map(urlPlace).filter(Boolean);
}

export const readMhtml: FormatReader = async function* ({ shown, origin }, stream) {
  let [root, page]: (Part | undefined)[] = [];
  const bodies = new Map<Part, Buffer[]>();
  let [size, closed] = [0, false];
  for await (const chunk of through<SplitterChunk>(stream, new Splitter())) {
    closed ||= size > 0 && (chunk.type !== 'body' || chunk.node !== page);
    if (chunk.type === 'node') {
      root ??= chunk;
      if (/html/.test(chunk.contentType || '')) page ??= chunk;
      if (/html|css/.test(chunk.contentType || '') && page) bodies.set(chunk, []);
    } else if (chunk.type === 'body' && bodies.has(chunk.node)) {
      if ((size += chunk.value.length) <= MAX_PAGE_BYTES) bodies.get(chunk.node)?.push(chunk.value);
      else if (chunk.node === page) throw tooLarge();
      else bodies.delete(chunk.node);
    }
  }
  if (!page) return yield skipped(shown, 'it holds no HTML');
  if (!closed && page !== root) throw new Error('it ends in the middle of the page');
  const main = await decoded(page, bodies.get(page) ?? []);
  const reason = whyNoPage(main.bytes, true);
  if (reason) return yield skipped(shown, reason);
  const resources = new Map<string, Resource>();
  for (const [part, body] of bodies) {
    const resource = part === page ? undefined : await decoded(part, body);
    if (resource) for (const place of placesOf(part)) resources.set(place, resource);
  }
  const location = headerOf(page, 'content-location');
  const url = webUrl(headerOf(root, 'snapshot-content-location') || location);
  const parts = await partsAmong(resources, main, location);
  yield { type: 'page', ...main, ...origin, url, at: isoTime(headerOf(root, 'date')), parts };
};
