/** An MHTML file: its first HTML part is the page, and the others are its frames. */

import { Splitter, type SplitterChunk } from '@zone-eu/mailsplit';
import { Readable } from 'node:stream';
import { MAX_PAGE_BYTES } from '../../messages/limits.ts';
import { through, tooLarge, whole } from '../bytes.ts';
import { isoTime, skipped, webUrl, type FormatReader } from '../source-item.ts';
import { whyNoPage } from './html.ts';

type Part = Extract<SplitterChunk, { type: 'node' }>;

const headerOf = (part: Part | undefined, name: string): string => (part?.headers ? part.headers.getFirst(name) : '');

export const readMhtml: FormatReader = async function* ({ shown, origin }, stream) {
  let [root, page]: (Part | undefined)[] = [];
  const body: Buffer[] = [];
  let [size, closed] = [0, false];
  for await (const chunk of through<SplitterChunk>(stream, new Splitter())) {
    if (chunk.type === 'node') root ??= chunk;
    if (chunk.type === 'node' && !page && /html/.test(chunk.contentType || '')) page = chunk;
    else if (chunk.type === 'body' && chunk.node === page) {
      if ((size += chunk.value.length) > MAX_PAGE_BYTES) throw tooLarge();
      body.push(chunk.value);
    } else if ((closed = page !== undefined && size > 0)) break;
  }
  if (!page) return yield skipped(shown, 'it holds no HTML');
  if (!closed && page !== root) throw new Error('it ends in the middle of the page');
  const bytes = await whole(through(Readable.from(body), page.getDecoder()));
  const reason = whyNoPage(bytes, true);
  const url = webUrl(headerOf(root, 'snapshot-content-location') || headerOf(page, 'content-location'));
  const envelope = { url, at: isoTime(headerOf(root, 'date')), charset: page.charset || undefined };
  yield reason ? skipped(shown, reason) : { type: 'page', bytes, ...origin, ...envelope };
};
