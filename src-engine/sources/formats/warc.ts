/** A WARC file: the pages among its responses and resources, and its revisits. */

import { createHash } from 'node:crypto';
import { MAX_PAGE_BYTES, MAX_PART_BYTES } from '../../messages/limits.ts';
import { tooLarge, whole } from '../bytes.ts';
import { isNamedAsOther } from '../file-names.ts';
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
import {
  isSheet,
  judgeResponse,
  mediaType,
  pageOf,
  placeOf,
  sheetOf,
  type Request,
  type Response,
} from './response.ts';
import { recordsOf, type WarcRecord } from './warc-records.ts';

/** One half of an exchange. */
interface Half {
  url: string;
  id: string | undefined;
  /** The id of its other half, if it names one. */
  other: string | undefined;
}

/** What comes of an answer depends on its request. */
type Outcome = (request: Request | undefined) => SourceItem;

const NOT_MODIFIED = 304;

async function requestOf({ opening, block }: WarcRecord): Promise<Request> {
  const { words, length } = parseHead(opening);
  const hash = createHash('sha256');
  let skip = length;
  for await (const chunk of block) {
    hash.update(chunk.subarray(skip));
    skip = Math.max(0, skip - chunk.length);
  }
  return { method: words[0] || 'GET', sent: hash.digest('hex') };
}

const belongTogether = (a: Half, b: Half): boolean =>
  a.url === b.url && (a.other ? a.other === b.id || a.other === b.other : !b.other || b.other === a.id);

async function outcomeOf(
  file: SourceFile,
  { header, length, opening, block }: WarcRecord,
  url: string,
): Promise<Outcome> {
  const head = header('WARC-Type') === 'resource' ? undefined : parseHead(opening);
  const response: Response = {
    url,
    status: Number(head?.words[1] ?? 200),
    contentType: head ? head.headers.get('content-type') : header('Content-Type'),
    at: isoTime(header('WARC-Date')),
    digest: header('WARC-Payload-Digest'),
  };
  const isRevisit = header('WARC-Type') === 'revisit';
  async function readBody(): Promise<() => Buffer> {
    const body = (await whole(block)).subarray(head?.length);
    return () => (head ? decodeBody(body, head, file.allowance) : body);
  }
  if (!isRevisit && isSheet(response) && length <= MAX_PART_BYTES) {
    const sheet = await readBody();
    return () => sheetOf(file, response, sheet);
  }
  const judged = judgeResponse(
    file,
    isRevisit && response.status === NOT_MODIFIED ? { ...response, status: 200 } : response,
  );
  const shown = `${file.shown}: ${url}`;
  const isPage = response.contentType ? mediaType(response.contentType).isHtml : !isNamedAsOther(new URL(url).pathname);
  const refusal =
    (reason: string): Outcome =>
    () =>
      isPage ? skipped(shown, reason) : OTHER;
  if (judged) return () => judged;
  if (isRevisit)
    return (request) => ({ type: 'revisit', file: shown, isPage, ...placeOf(file, { ...response, request }) });
  if (length > MAX_PAGE_BYTES) return refusal(tooLarge(length).message);
  if (header('WARC-Truncated') ?? header('WARC-Segment-Number'))
    return refusal('the crawler kept only part of it here');
  const body = await readBody();
  return (request) => pageOf(file, { ...response, request }, body);
}

export const readWarc: FormatReader = async function* (file, bytes) {
  // Some crawlers write a request before its answer, and some after it. So each answer waits for the next record.
  let answer: (Half & { outcome: Outcome }) | undefined;
  let request: (Half & Request) | undefined;
  let latest: typeof answer;
  function* settle(): Generator<SourceItem> {
    const own = answer && request && belongTogether(answer, request) ? request : undefined;
    if (answer) yield answer.outcome(own);
    [answer, request] = [undefined, own ? undefined : request];
  }

  try {
    for await (const record of recordsOf(bytes)) {
      if (record === 'stray') {
        const shown = latest ? `${file.shown}: ${latest.url}` : file.shown;
        yield skipped(
          shown,
          latest
            ? 'its record is damaged: more follows than its length says'
            : 'part of it is damaged, and was passed over',
        );
        if (latest) latest.outcome = () => OTHER;
        continue;
      }
      const { header } = record;
      const [type = '', url] = [header('WARC-Type'), webUrl(header('WARC-Target-URI'))];
      const half =
        url === undefined ? undefined : { url, id: header('WARC-Record-ID'), other: header('WARC-Concurrent-To') };
      latest = undefined;
      if (half && type === 'request') {
        if (answer && request && belongTogether(answer, request)) yield* settle();
        request = { ...half, ...(await requestOf(record)) };
      } else if (half && ['response', 'resource', 'revisit'].includes(type)) {
        yield* settle();
        latest = answer = { ...half, outcome: await outcomeOf(file, record, half.url) };
      }
    }
  } catch (error) {
    yield* settle();
    throw error;
  }
  yield* settle();
};
