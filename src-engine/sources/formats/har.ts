/** A HAR file, as a browser's network panel saves it. It is read one entry at a time. */

import { createHash } from 'node:crypto';
import { pick } from 'stream-json/filters/pick.js';
import { parser } from 'stream-json/parser.js';
import { streamArray } from 'stream-json/streamers/stream-array.js';
import { z } from 'zod';
import { MAX_PAGE_BYTES } from '../../messages/limits.ts';
import { through, tooLarge, type Bytes } from '../bytes.ts';
import { isoTime, OTHER, skipped, webUrl, type FormatReader } from '../source-item.ts';
import { isSheet, judgeResponse, pageOf, sheetOf, type Response } from './response.ts';

/** In UTF-8. It counts in an answer's size, and is not in its text. */
const BYTE_ORDER_MARK = 3;

const text = z.string().nullish();
const harEntry = z.object({
  startedDateTime: text,
  request: z.object({ url: z.string(), method: text, postData: z.unknown().optional() }),
  response: z.object({
    status: z.number(),
    headers: z.array(z.object({ name: z.string(), value: z.string() })).catch([]),
    content: z.object({ mimeType: text, text, encoding: text, size: z.number().catch(0) }).prefault({ size: 0 }),
  }),
});

/** Without the byte order mark that some tools write. */
async function* textOf(bytes: Bytes): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  for await (const chunk of bytes) yield decoder.decode(chunk, { stream: true });
}

export const readHar: FormatReader = async function* (file, bytes) {
  const stages = [
    parser.asStream({ streamValues: false }),
    pick.asStream({ filter: 'log.entries' }),
    streamArray.asStream(),
  ];
  for await (const { key, value } of through<{ key: number; value: unknown }>(textOf(bytes), ...stages)) {
    const { data: entry } = harEntry.safeParse(value);
    const url = webUrl(entry?.request.url);
    if (!entry || !url) {
      yield entry ? OTHER : skipped(`${file.shown}: entry ${key + 1}`, 'it lacks a request or a response');
      continue;
    }
    const { status, headers, content } = entry.response;
    const inBase64 = content.encoding === 'base64';
    // Where what was posted is not recorded, only the answers can tell one post from another.
    const sent = JSON.stringify(entry.request.postData ?? content.text ?? '');
    const response: Response = {
      url,
      // For a page that had not changed, the browser records the copy from its cache.
      status: status === 304 ? 200 : status,
      contentType:
        headers.flatMap(({ name, value }) => (name.toLowerCase() === 'content-type' ? value : [])).join() ||
        (content.mimeType ?? undefined),
      // Text has been decoded already, whatever the page and its headers say.
      charset: inBase64 ? undefined : 'utf-8',
      at: isoTime(entry.startedDateTime),
      request: {
        method: entry.request.method?.toUpperCase() ?? 'GET',
        sent: createHash('sha256').update(sent).digest('hex'),
      },
    };
    const body = (): Buffer => {
      if (!content.text) throw new Error('the HAR file was saved without its content');
      const own = Buffer.from(content.text, inBase64 ? 'base64' : 'utf8');
      if (own.length > MAX_PAGE_BYTES) throw tooLarge(own.length);
      return own;
    };
    const item = isSheet(response)
      ? sheetOf(file, response, body)
      : (judgeResponse(file, response) ?? pageOf(file, response, body));
    // Browsers keep only the start of a large answer, and give its whole size.
    yield item.type === 'page' ? { ...item, short: item.bytes.length + BYTE_ORDER_MARK < content.size } : item;
  }
};
