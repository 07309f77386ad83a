/** What a server answered, as crawls and HAR files record it: whether that is a page, and which. */

import { createHash } from 'node:crypto';
import { MIMEType } from 'node:util';
import { causeOf } from '../../errors.ts';
import { OTHER, skipped, type Envelope, type Origin, type SourceFile, type SourceItem } from '../source-item.ts';
import { whyNoPage } from './html.ts';

export interface Response extends Pick<Envelope, 'at' | 'digest' | 'charset'> {
  url: string;
  status: number;
  contentType: string | undefined;
  /** What a form sent. Its answers share one URL, and are told apart by this. */
  posted?: Buffer | string | undefined;
}

const NO_CONTENT = 204;
const PARTIAL_CONTENT = 206;

export function mediaType(contentType: string | undefined): {
  isHtml: boolean;
  mayBeHtml: boolean;
  charset?: string | undefined;
} {
  try {
    const { essence, params } = new MIMEType(contentType?.split(',')[0] ?? '');
    const isHtml = essence === 'text/html' || essence === 'application/xhtml+xml';
    return {
      isHtml,
      mayBeHtml: isHtml || essence === 'application/octet-stream',
      charset: params.get('charset') ?? undefined,
    };
  } catch {
    return { isHtml: false, mayBeHtml: true };
  }
}

export function placeOf(file: SourceFile, { url, posted, at, digest }: Response): Origin & Envelope {
  const form = posted === undefined ? '' : ` (POST ${createHash('sha256').update(posted).digest('hex').slice(0, 8)})`;
  return { source: file.inside.source, path: url + form, url, fetched: form === '', at, digest };
}

/** What an answer comes to by its headers alone. Nothing means that its body is worth reading. */
export function judgeResponse(file: SourceFile, { url, status, contentType }: Response): SourceItem | undefined {
  const { isHtml, mayBeHtml } = mediaType(contentType);
  if (!mayBeHtml || status < 200 || status === NO_CONTENT || (status >= 300 && status < 400)) return OTHER;
  if (status < 400 && status !== PARTIAL_CONTENT) return undefined;
  const answer = status === PARTIAL_CONTENT ? 'sent only part of it' : `answered with error ${status}`;
  return isHtml ? skipped(`${file.shown}: ${url}`, `the server ${answer}`) : OTHER;
}

/** `body` throws the reason why there is none. */
export function pageOf(file: SourceFile, response: Response, body: () => Buffer): SourceItem {
  const { isHtml, charset } = mediaType(response.contentType);
  const refuse = (reason: string): SourceItem => (isHtml ? skipped(`${file.shown}: ${response.url}`, reason) : OTHER);
  try {
    const bytes = body();
    const reason = whyNoPage(bytes, isHtml);
    return reason
      ? refuse(reason)
      : { type: 'page', bytes, ...placeOf(file, response), charset: response.charset ?? charset };
  } catch (error) {
    if (file.allowance.spent) throw error;
    return refuse(causeOf(error));
  }
}
