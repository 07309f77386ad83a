/** A WARC file: the pages among its responses and resources, and its revisits. */

import { AsyncIterReader, WARCParser, type WARCRecord } from 'warcio';
import { MAX_PAGE_BYTES } from '../../limits.ts';
import { drain, peek, tooLarge, whole, type Bytes } from '../bytes.ts';
import {
  isoTime,
  OTHER,
  skipped,
  webUrl,
  type FormatReader,
  type SourceFile,
  type SourceItem,
} from '../source-item.ts';
import { decodeBody, parseHead } from './http-body.ts';
import { judgeResponse, mediaType, pageOf, placeOf, type Response } from './response.ts';

/** Headers are looked for in this many bytes. */
const HEAD_BYTES = 256 * 1024;
const MOST_UNPARSED = 16 * HEAD_BYTES;

/** A record with what comes of it, which depends on whether the request beside it posted a form. */
interface Answer {
  url: string;
  ids: (string | null | undefined)[];
  item: (posted: Buffer | undefined) => SourceItem;
}

/** warcio goes on for ever when asked to skip what a file lacks, so each record is read to its end here. */
async function* blockOf(record: WARCRecord): Bytes {
  let size = 0;
  for await (const chunk of record.reader) {
    size += chunk.length;
    yield Buffer.from(chunk.buffer, chunk.byteOffset, chunk.length);
  }
  if (size < record.warcContentLength) throw new Error('it ends in the middle of a record');
}

async function* recordsOf(bytes: Bytes): AsyncGenerator<WARCRecord> {
  let unparsed = 0;
  async function* watched(): Bytes {
    for await (const chunk of bytes) {
      if (unparsed > MOST_UNPARSED) throw new Error('a record has no end to its headers');
      unparsed += chunk.length;
      yield chunk;
    }
  }
  const reader = new AsyncIterReader(watched(), null);
  for await (const record of new WARCParser(reader, { parseHttp: false })) {
    if (!record.warcHeaders.statusline.startsWith('WARC/') || !/^\d+$/.test(record.warcHeader('Content-Length') ?? ''))
      throw new Error('a record does not start where the one before it ends');
    unparsed = -Infinity;
    yield record;
    unparsed = 0;
  }
  for await (const rest of reader)
    if (rest.some((byte) => byte > 0x20)) throw new Error('there is a gap between its records');
}

async function answerOf(
  file: SourceFile,
  record: WARCRecord,
  url: string,
  opening: string,
  block: Bytes,
): Promise<Answer['item']> {
  const head = record.warcType === 'resource' ? undefined : parseHead(opening);
  const response: Response = {
    url,
    status: head ? Number(head.words[1] ?? 200) : 200,
    contentType: (head ? head.headers.get('content-type') : record.warcContentType) ?? undefined,
    at: isoTime(record.warcDate),
    digest: record.warcPayloadDigest ?? undefined,
  };
  const judged = judgeResponse(file, response);
  const { isHtml } = mediaType(response.contentType);
  const shown = `${file.shown}: ${url}`;
  if (judged) return () => judged;
  if (record.warcType === 'revisit')
    return (posted) => ({ type: 'revisit', file: shown, isPage: isHtml, ...placeOf(file, { ...response, posted }) });
  const flaw =
    record.warcContentLength > MAX_PAGE_BYTES
      ? tooLarge(record.warcContentLength).message
      : (record.warcHeader('WARC-Truncated') ?? record.warcHeader('WARC-Segment-Number')) &&
        'the crawler kept only part of it here';
  if (flaw) return () => (isHtml ? skipped(shown, flaw) : OTHER);
  const body = (await whole(block)).subarray(head?.length);
  return (posted) =>
    pageOf(file, { ...response, posted }, () => (head ? decodeBody(body, head, file.allowance) : body));
}

export const readWarc: FormatReader = async function* (file, bytes) {
  // Some crawlers write a request before its response, and some after it. So each response waits for the next record.
  let answer: Answer | undefined;
  let request: (Omit<Answer, 'item'> & { posted: Buffer | undefined }) | undefined;
  function* settle(): Generator<SourceItem> {
    const [waiting, asked] = [answer, request];
    answer = undefined;
    if (!waiting) return;
    const linked = asked?.ids.some((id) => id && waiting.ids.includes(id));
    const unlinked = !asked?.ids[1] && !waiting.ids[1] && asked?.url === waiting.url;
    if (linked || unlinked) request = undefined;
    yield waiting.item(linked || unlinked ? asked?.posted : undefined);
  }

  try {
    for await (const record of recordsOf(bytes)) {
      const [type, url] = [record.warcType ?? '', webUrl(record.warcTargetURI)];
      const ids = [record.warcHeader('WARC-Record-ID'), record.warcHeader('WARC-Concurrent-To')];
      const { opening, bytes: block } = await peek(blockOf(record), HEAD_BYTES);
      if (url && type === 'request') {
        const { words, length } = parseHead(opening);
        if (request) yield* settle();
        request = { url, ids, posted: words[0] === 'POST' ? Buffer.from(opening.slice(length), 'latin1') : undefined };
      } else if (url && ['response', 'resource', 'revisit'].includes(type)) {
        yield* settle();
        answer = { url, ids, item: await answerOf(file, record, url, opening, block) };
      }
      await drain(block);
    }
  } catch (error) {
    yield* settle();
    throw error;
  }
  yield* settle();
};
