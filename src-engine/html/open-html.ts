/** A page's bytes to its text and its tree, in the encoding that a browser would settle on. */

import { isAscii, isUtf8 } from 'node:buffer';
import { TextDecoder } from '@exodus/bytes/encoding.js';
import { ResultType, Sniffer } from 'encoding-sniffer/sniffer';
import { allElements, isElement, parseHtml, serializeElement, type Element, type Parent } from './parse-html.ts';
import { trimCut } from './trim-cut.ts';

export interface Opened {
  html: string;
  encoding: string;
  document: Parent;
}

/** Saved heads can be long. A declaration further down still counts, at the cost of a second parse. */
const PRESCANNED_BYTES = 32 * 1024;
/** Enough for a byte order mark, or the opening of XML in UTF-16. */
const MARK_BYTES = 16;

function sniff(bytes: Buffer, named: { userEncoding?: string; transportLayerEncodingLabel?: string } = {}): Sniffer {
  const sniffer = new Sniffer({ ...named, defaultEncoding: 'utf-8', maxBytes: PRESCANNED_BYTES });
  // It goes a byte at a time. Without these words there is only a byte order mark to find.
  const declares = /charset|encoding/i.test(bytes.toString('latin1', 0, PRESCANNED_BYTES));
  sniffer.write(declares ? bytes : bytes.subarray(0, MARK_BYTES));
  return sniffer;
}

function openAs(bytes: Buffer, encoding: string, cut: boolean): Opened {
  const text = new TextDecoder(encoding).decode(bytes);
  const html = cut ? trimCut(text) : text;
  return { html, encoding, document: parseHtml(html) };
}

/** By the prescan alone. */
export function decodeHtml(bytes: Buffer, charset?: string): string {
  return new TextDecoder(sniff(bytes, { transportLayerEncodingLabel: charset }).encoding).decode(bytes);
}

function headOf(document: Parent): Parent {
  return document.childNodes.find(isElement)?.childNodes.find(isElement) ?? document;
}

function declaredBy(elements: readonly Element[]): string | undefined {
  for (const element of elements) {
    if (element.tagName !== 'meta' || !element.attrs.some(({ name }) => /^(charset|http-equiv)$/.test(name))) continue;
    const { resultType, encoding } = sniff(Buffer.from(serializeElement(element)));
    if (resultType === ResultType.META_TAG) return encoding;
  }
  return undefined;
}

/**
 * `named` is what the user named, and `charset` what the page's container says. The prescan cannot tell a tag from the
 * text of a script, so what it finds is tentative, and the tree's own `meta` overrules it (HTML standard, 13.2.3.4).
 * Scripts save pages as UTF-8 and leave their `meta` as it was. Text in a legacy encoding is not valid UTF-8 by chance.
 */
export function openHtml(bytes: Buffer, named?: string, charset?: string, cut = false): Opened {
  const userEncoding = named ?? (isUtf8(bytes) && !isAscii(bytes) ? 'utf-8' : undefined);
  const { encoding, resultType } = sniff(bytes, { userEncoding, transportLayerEncodingLabel: charset });
  const tentative = openAs(bytes, encoding, cut);
  if (resultType < ResultType.META_TAG) return tentative;
  const { document } = tentative;
  // Stray markup ends a head early, so a tag that the prescan has seen may be in the body.
  const declared =
    declaredBy(allElements(headOf(document))) ??
    (resultType === ResultType.META_TAG ? declaredBy(allElements(document)) : undefined);
  // With no such tag, there is only an XML declaration to go on, which is the page's first markup.
  const settled = declared ?? sniff(bytes.subarray(0, bytes.indexOf('>') + 1)).encoding;
  return settled === encoding ? tentative : openAs(bytes, settled, cut);
}
