/** Bytes to a tree, as a browser builds it. The only file that knows which parser is used. */

import { decodeBuffer } from 'encoding-sniffer';
import { defaultTreeAdapter, parse, type DefaultTreeAdapterTypes } from 'parse5';
import { TispError } from '../errors.ts';
import { MAX_NESTING_DEPTH } from '../limits.ts';

export type Element = DefaultTreeAdapterTypes.Element;
export type Comment = DefaultTreeAdapterTypes.CommentNode;
export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Parent = DefaultTreeAdapterTypes.ParentNode;

/** Browsers honour a charset that is declared anywhere in the head, and saved heads can be long. */
const CHARSET_SEARCH_BYTES = 32 * 1024;

/** `encoding` is what the user named, and `charset` what the page's container says. */
export function decodeHtml(bytes: Buffer, encoding?: string, charset?: string): string {
  return decodeBuffer(bytes, {
    userEncoding: encoding,
    transportLayerEncodingLabel: charset,
    defaultEncoding: 'utf-8',
    maxBytes: CHARSET_SEARCH_BYTES,
  });
}

export function parseHtml(html: string): Parent {
  let depth = 0;
  const onItemPush = (): void => {
    if (++depth > MAX_NESTING_DEPTH) {
      throw new TispError('over-limit', `its elements are nested deeper than the limit of ${MAX_NESTING_DEPTH}`);
    }
  };
  const onItemPop = (): void => void depth--;
  return parse(html, { scriptingEnabled: false, treeAdapter: { ...defaultTreeAdapter, onItemPush, onItemPop } });
}

export function isElement(node: Node | Parent): node is Element {
  return 'tagName' in node;
}

export function textOf(node: Node): string | undefined {
  return 'value' in node ? node.value : undefined;
}

export function attribute(element: Element, name: string): string | undefined {
  for (const attr of element.attrs) if (attr.name === name) return attr.value;
  return undefined;
}

export function classesOf(element: Element): string[] {
  return attribute(element, 'class')?.split(/\s+/).filter(Boolean) ?? [];
}

export function parentOf(element: Element): Element | undefined {
  const parent = element.parentNode;
  return parent && isElement(parent) ? parent : undefined;
}

/** Elements whose content a reader never sees as text. */
export const UNSEEN = new Set(
  'script style template head title iframe noframes noembed svg datalist audio video canvas map rp'.split(' '),
);

/** All the text inside a node, as written. */
export function rawText(node: Node): string {
  if (!isElement(node)) return textOf(node) ?? '';
  return node.childNodes.map((child) => (UNSEEN.has(child.nodeName) ? '' : rawText(child))).join('');
}

export function contains(element: Element, passes: (descendant: Element) => boolean): boolean {
  return element.childNodes.some((child) => isElement(child) && (passes(child) || contains(child, passes)));
}

/** In the order of the source. */
export function allElements(parent: Parent, found: Element[] = []): Element[] {
  for (const child of parent.childNodes) {
    if (!isElement(child)) continue;
    found.push(child);
    allElements(child, found);
  }
  return found;
}
