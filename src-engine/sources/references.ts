/** The addresses of the style sheets and frames that a page or a sheet names, found without parsing it. */

import { decodeHTMLAttribute } from 'entities/decode';
import { decodeHtml } from '../html/open-html.ts';

export type PartRole = 'sheet' | 'frame';

export interface References {
  /** The page's `base`, or empty. */
  base: string;
  /** As they are written. */
  addresses: [address: string, role: PartRole][];
}

const TAG =
  /<(link|i?frame|base)\s([^<>]{1,2000})>|@import\s*(?:url\(\s*)?(?:"([^"\n]{1,2000})"|'([^'\n]{1,2000})'|([^\s"');]{1,2000}))/gi;
const ADDRESS = /(?:^|[\s"'])(?:href|src)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))/i;
/** Real pages name a few dozen. */
const MOST_REFERENCES = 200;

function scan(text: string): References {
  const addresses = new Map<string, PartRole>();
  let base = '';
  for (const [, tag, attributes = '', ...imported] of text.matchAll(TAG)) {
    const written = tag ? decodeHTMLAttribute(ADDRESS.exec(attributes)?.slice(1).join('') ?? '') : imported.join('');
    const [address, name] = [written.trim(), tag?.toLowerCase()];
    if (name === 'base') base ||= address;
    else if (address && (name !== 'link' || /stylesheet/i.test(attributes)))
      addresses.set(address, name?.endsWith('frame') ? 'frame' : 'sheet');
    if (addresses.size === MOST_REFERENCES) break;
  }
  return { base, addresses: [...addresses] };
}

/** Nearly all addresses are ASCII, which reads alike in every encoding but UTF-16. */
export function referencesOf(bytes: Buffer, charset?: string): References {
  const found = scan(bytes.toString('latin1'));
  const isPlain = (bytes[0] ?? 0) < 0xfe && found.addresses.every(([address]) => /^[ -~]*$/.test(address));
  return isPlain ? found : scan(decodeHtml(bytes, charset));
}
