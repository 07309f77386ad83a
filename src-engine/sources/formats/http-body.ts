/**
 * An HTTP message as a crawler recorded it. Many crawlers undo the chunking or the compression and keep the headers
 * that claim it, so a claim counts only where the bytes bear it out.
 */

import { brotliDecompressSync, gunzipSync, inflateRawSync, inflateSync } from 'node:zlib';
import { systemCode } from '../../messages/errors.ts';
import { MAX_PAGE_BYTES } from '../../messages/limits.ts';
import { tooLarge, type Allowance } from '../bytes.ts';
import { whyNoPage } from './page-test.ts';

export interface HttpHead {
  /** Such as `HTTP/1.1`, `200`, `OK`. */
  words: string[];
  /** By name, in lower case. */
  headers: Map<string, string>;
  length: number;
}

/** Interim answers in front, such as `100 Continue`, count towards its length and no more. */
export function parseHead(opening: string): HttpHead {
  const [all = '', head = ''] =
    /^(?:HTTP\/\S+ 10[023][^]*?\r?\n\r?\n(?=HTTP\/))*([^]*?(?:\r?\n\r?\n|$))/.exec(opening) ?? [];
  const [first = '', ...lines] = head.replace(/\r?\n[ \t]+/g, ' ').split(/\r?\n/);
  const fields = lines.map((line): [string, string] => {
    const [name = '', ...value] = line.split(':');
    return [name.trim().toLowerCase(), value.join(':').replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '')];
  });
  const headers = new Map(fields);
  // One may have the type and another its charset.
  const types = fields.flatMap(([name, value]) => (name === 'content-type' ? value : []));
  if (types.length > 1) headers.set('content-type', types.join(', '));
  return { words: first.split(' '), headers, length: all.length };
}

/** A header is read as Latin-1, a character to each byte. An address in it keeps those bytes, whatever they encode. */
export const escapeHighBytes = (header: string): string =>
  header.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);

const CUT_SHORT = 'it was cut short when it was fetched';

function dechunk(body: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; ;) {
    const [line, hex = ''] =
      /^(?:\r?\n)?([\da-f]{1,8}) *(?:;.*)?\r?\n/i.exec(body.toString('latin1', at, at + 256)) ?? [];
    if (line === undefined && at === 0) return body;
    const [start, size] = [at + (line?.length ?? 0), Number.parseInt(hex, 16)];
    if (size === 0) return Buffer.concat(chunks);
    if (line === undefined || start + size > body.length) throw new Error(CUT_SHORT);
    chunks.push(body.subarray(start, (at = start + size)));
  }
}

const isGzip = (body: Buffer): boolean => body[0] === 0x1f && body[1] === 0x8b;

function decompress(body: Buffer, claim: string): Buffer {
  const options = { maxOutputLength: MAX_PAGE_BYTES };
  const zlibHeader = body.length > 1 && body.readUInt16BE() % 31 === 0 && body[0] === 0x78;
  try {
    if (isGzip(body)) return gunzipSync(body, options);
    if (claim.includes('br')) return brotliDecompressSync(body, options);
    if (claim.includes('deflate')) return (zlibHeader ? inflateSync : inflateRawSync)(body, options);
  } catch (error) {
    if (systemCode(error) === 'ERR_BUFFER_TOO_LARGE') throw tooLarge();
    if (isGzip(body) || whyNoPage(body, false))
      throw new Error('its compressed content is damaged or cut short', { cause: error });
  }
  if (!/^(identity|none|)$/.test(claim) && whyNoPage(body, false))
    throw new Error(`its content is not in ${claim}, or TISP cannot undo that`);
  return body;
}

export function decodeBody(body: Buffer, { headers }: HttpHead, allowance: Allowance): Buffer {
  const [transfer = '', claim = ''] = ['transfer-encoding', 'content-encoding'].map((name) =>
    headers.get(name)?.toLowerCase(),
  );
  const decoded = decompress(transfer.includes('chunked') ? dechunk(body) : body, claim);
  const endsWell = /<\/html>\s*$/i.test(body.toString('latin1', Math.max(0, body.length - 64)));
  if (decoded === body && body.length < Number(headers.get('content-length')) && !endsWell) throw new Error(CUT_SHORT);
  allowance.spend(Math.max(0, decoded.length - body.length));
  return decoded;
}
