/** Text to a tree, as a browser builds it. With its tokenizer, the only file that knows which parser is used. */

import {
  defaultTreeAdapter,
  html as standard,
  Parser,
  serializeOuter,
  type DefaultTreeAdapterMap,
  type DefaultTreeAdapterTypes,
} from 'parse5';
import { TispError } from '../messages/errors.ts';
import { MAX_ELEMENTS, MAX_NESTING_DEPTH } from '../messages/limits.ts';
import { tokenize } from './tokenize.ts';

export type Element = DefaultTreeAdapterTypes.Element;
export type Comment = DefaultTreeAdapterTypes.CommentNode;
export type Node = DefaultTreeAdapterTypes.ChildNode;
export type Parent = DefaultTreeAdapterTypes.ParentNode;

/** On a page with more, it pays to give back the spare room in each list of children. */
const MANY_ELEMENTS = 100_000;

let [depth, opened, allowed] = [0, 0, 0];

function tooMany(): never {
  throw new TispError('over-limit', `it has more than the limit of ${MAX_ELEMENTS.toLocaleString('en')} elements`);
}

/** Counting the tags first takes no memory. */
function checkTags(html: string): void {
  const tag = /<[a-z]/gi;
  if (html.length > 2 * MAX_ELEMENTS) for (let count = 0; tag.test(html);) if (++count > MAX_ELEMENTS) tooMany();
}

/** Most elements have one child, and a list that is pushed to makes room for seventeen. */
function appendChild(parent: Parent, child: Node): void {
  if (parent.childNodes.length === 0) parent.childNodes = [child];
  else parent.childNodes.push(child);
  child.parentNode = parent;
}

const treeAdapter = {
  ...defaultTreeAdapter,
  appendChild,
  insertText(parent: Parent, text: string): void {
    const last = parent.childNodes.at(-1);
    if (last && defaultTreeAdapter.isTextNode(last)) last.value += text;
    else appendChild(parent, defaultTreeAdapter.createTextNode(text));
  },
  onItemPush(): void {
    // Tags left open are opened again in each paragraph, so a short text can make many.
    if (++opened > allowed)
      throw new TispError(
        'over-limit',
        `its tags open more than the limit of ${allowed.toLocaleString('en')} elements`,
      );
    if (++depth > MAX_NESTING_DEPTH)
      throw new TispError('over-limit', `its elements are nested deeper than the limit of ${MAX_NESTING_DEPTH}`);
  },
  onItemPop(closed: Parent): void {
    depth--;
    if (opened > MANY_ELEMENTS && closed.childNodes.length > 1) closed.childNodes = closed.childNodes.slice();
  },
};

export function parseHtml(html: string): Parent {
  const builder = new Parser<DefaultTreeAdapterMap>({ scriptingEnabled: false, treeAdapter });
  checkTags(html);
  [depth, opened, allowed] = [0, 0, Math.min(MAX_ELEMENTS, MAX_ELEMENTS / 3 + html.length)];
  tokenize(html, builder);
  return builder.document;
}

export function setChildren(parent: Parent, children: Node[]): void {
  parent.childNodes = children;
  for (const child of children) child.parentNode = parent;
}

export function makeElement(tag: string, children: Node[], attrs: Element['attrs'] = []): Element {
  const element = defaultTreeAdapter.createElement(tag, standard.NS.HTML, attrs);
  setChildren(element, children);
  return element;
}

export const makeText = (text: string): Node => defaultTreeAdapter.createTextNode(text);

export const serializeElement = (element: Element): string => serializeOuter(element);

export function isElement(node: Node | Parent): node is Element {
  return (node as Partial<Element>).tagName !== undefined;
}

export function textOf(node: Node): string | undefined {
  return (node as { value?: string }).value;
}

/** Empty where there is no node, or an element. */
export const textAt = (nodes: readonly Node[], at: number): string => (nodes[at] && textOf(nodes[at])) ?? '';

export function attribute({ attrs }: Element, name: string): string | undefined {
  for (let at = 0; at < attrs.length; at++) if (attrs[at]?.name === name) return attrs[at]?.value;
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
  'script style template head title noframes noembed svg datalist audio video canvas map rp'.split(' '),
);

/** All the text inside a node, as written. */
export function rawText(node: Node): string {
  if (!isElement(node)) return textOf(node) ?? '';
  let text = '';
  for (const child of node.childNodes) if (!UNSEEN.has(child.nodeName)) text += rawText(child);
  return text;
}

export function contains(element: Element, passes: (descendant: Element) => boolean): boolean {
  return element.childNodes.some((child) => isElement(child) && (passes(child) || contains(child, passes)));
}

/** Whether it has a letter or a digit that a reader could see. */
export function hasWords(node: Node): boolean {
  if (!isElement(node)) return /[\p{L}\p{N}]/u.test(textOf(node) ?? '');
  return !UNSEEN.has(node.tagName) && node.childNodes.some(hasWords);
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

/** It is all that its parent holds. */
export const isAlone = (element: Element): boolean =>
  element.parentNode?.childNodes.every((other) => other === element || textOf(other)?.trim() === '') === true;
