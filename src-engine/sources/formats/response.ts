/** What a server answered, as crawls and HAR files record it: whether that is a page, and which. */

import { MIMEType } from 'node:util';
import { causeOf } from '../../messages/errors.ts';
import { MAX_PART_BYTES } from '../../messages/limits.ts';
import { OTHER, skipped, type Envelope, type Origin, type SourceFile, type SourceItem } from '../source-item.ts';
import { opensAsPage, whyNoPage } from './page-test.ts';

export interface Response extends Pick<Envelope, 'at' | 'digest' | 'charset'> {
  url: string;
  status: number;
  contentType: string | undefined;
  request?: Request | undefined;
}

export interface Request {
  method: string;
  /** A hash of what it sent, in hexadecimal. The answers to a form share one URL, and are told apart by this. */
  sent: string;
}

const NO_CONTENT = 204;
const PARTIAL_CONTENT = 206;

/** The values of a header that was sent several times. A browser's HAR file puts them on lines. */
const HEADER_VALUE = /(?:"(?:[^"\\]|\\.)*"?|[^",\n])+/g;

function parsedType(value: string): MIMEType | undefined {
  try {
    return new MIMEType(value);
  } catch {
    return undefined;
  }
}

/** The Fetch standard's "extract a MIME type": the last one counts, and may have its charset from an earlier one. */
export function mediaType(contentType: string | undefined): {
  /** Missing where there is no valid one. */
  essence: string | undefined;
  isHtml: boolean;
  mayBeHtml: boolean;
  charset: string | undefined;
} {
  let [essence, charset]: (string | undefined)[] = [];
  for (const [value] of (contentType ?? '').matchAll(HEADER_VALUE)) {
    const type = parsedType(value);
    if (!type || type.essence === '*/*') continue;
    charset = type.params.get('charset') ?? (type.essence === essence ? charset : undefined);
    essence = type.essence;
  }
  const isHtml = essence === 'text/html' || essence === 'application/xhtml+xml';
  const mayBeHtml = isHtml || [undefined, 'application/octet-stream', 'text/plain'].includes(essence);
  return { essence, isHtml, mayBeHtml, charset };
}

export function placeOf(file: SourceFile, { url, request, at, digest }: Response): Origin & Envelope {
  const own = request?.method === 'POST' ? `${url}#post-${request.sent.slice(0, 12)}` : url;
  return { source: file.inside.source, path: own, url: own, fetched: true, at, digest };
}

export const isSheet = ({ status, contentType }: Response): boolean =>
  status === 200 && mediaType(contentType).essence === 'text/css';

/** One whose `body` throws is a missing one. */
export function sheetOf(file: SourceFile, { url }: Response, body: () => Buffer): SourceItem {
  try {
    const bytes = body();
    return bytes.length > MAX_PART_BYTES ? OTHER : { type: 'sheet', url, bytes };
  } catch (error) {
    if (file.allowance.spent) throw error;
    return OTHER;
  }
}

/** What an answer comes to by its headers alone. Nothing means that its body is worth reading. */
export function judgeResponse(file: SourceFile, { url, status, contentType }: Response): SourceItem | undefined {
  const { isHtml, mayBeHtml } = mediaType(contentType);
  if (!mayBeHtml || (status >= 100 && status < 200) || status === NO_CONTENT || (status >= 300 && status < 400))
    return OTHER;
  if (status >= 200 && status < 400 && status !== PARTIAL_CONTENT) return undefined;
  const answer =
    status === PARTIAL_CONTENT
      ? 'sent only part of it'
      : status >= 400
        ? `answered with error ${status}`
        : 'did not finish its answer';
  return isHtml ? skipped(`${file.shown}: ${url}`, `the server ${answer}`) : OTHER;
}

/** `body` throws the reason why there is none. */
export function pageOf(file: SourceFile, response: Response, body: () => Buffer): SourceItem {
  const { essence, isHtml, charset } = mediaType(response.contentType);
  const refuse = (reason: string): SourceItem => (isHtml ? skipped(`${file.shown}: ${response.url}`, reason) : OTHER);
  if (!/^(GET|POST)$/.test(response.request?.method ?? 'GET')) return OTHER;
  try {
    const bytes = body();
    if (essence === 'text/plain' && !opensAsPage(bytes.toString('latin1', 0, 512))) return OTHER;
    const reason = whyNoPage(bytes, isHtml);
    return reason
      ? refuse(reason)
      : { type: 'page', bytes, ...placeOf(file, response), charset: response.charset ?? charset };
  } catch (error) {
    if (file.allowance.spent) throw error;
    return refuse(causeOf(error));
  }
}
