/** Where a link leads. Node's `URL` takes every page for UTF-8, and a browser writes a query in the page's own encoding. */

// The encoders of several bytes to a character come with this import.
import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js';

/** The URL standard's special-query percent-encode set, and the schemes whose queries follow the page. */
const ESCAPED_IN_QUERY = ' "#\'<>';
const FOLLOWS_PAGE = /^(https?|ftp|file):$/;

/** The Encoding standard's "get an output encoding": nothing is sent in UTF-16. */
export function outputEncoding(label: string): string {
  const name = normalizeEncoding(label) ?? 'utf-8';
  return /^(utf-16|replacement)/.test(name) ? 'utf-8' : name;
}

export function resolveUrl(href: string, base: string | undefined, encoding: string): string | undefined {
  if (!URL.canParse(href, base)) return undefined;
  const url = new URL(href, base);
  const [, query = ''] = /^[^?#]*\?([^#]*)/.exec(href.replace(/[\t\n\r]/g, '').replace(/ +$/, '')) ?? [];
  if (/\P{ASCII}/u.test(query) && FOLLOWS_PAGE.test(url.protocol))
    url.search = `?${percentEncodeAfterEncoding(outputEncoding(encoding), query, ESCAPED_IN_QUERY)}`;
  return url.href;
}

export interface LinkBase {
  url: string | undefined;
  encoding: string;
}

/** The address that a link leads to, or nothing for one that leads nowhere. */
export function resolveLink(written: string, { url, encoding }: LinkBase): string | undefined {
  const href = written.replace(/[\t\n\r]/g, '').trim();
  if (/^(#|$|javascript:|vbscript:|data:)/i.test(href)) return undefined;
  return ((url !== undefined || href.includes(':')) && resolveUrl(href, url, encoding)) || href;
}
