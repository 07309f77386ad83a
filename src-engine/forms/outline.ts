/** A page of results, as far as a crawl needs it: its lists of like elements, its text and its next page. */

import { groupBy } from '../base/collections.ts';
import { attribute, classesOf, isElement, parentOf, rawText, textOf, UNSEEN } from '../html/parse-html.ts';
import { allElements, type Element, type Node, type Parent } from '../html/parse-html.ts';
import { resolveUrl } from '../html/resolve-url.ts';
import { zoneOfRole, zoneOfToken } from '../html/furniture.ts';
import { isNextButton, nextLink, type Anchor } from './next-page.ts';
import { noticesIn, type Notices } from './notices.ts';

export interface WebPage {
  bytes: Uint8Array;
  url: string;
  /** The encoding that it is in. */
  charset: string;
}

/** An entry of a list. Each text and link has its `place` in the entry, which is the same in the list's other entries. */
export interface Item {
  texts: { place: string; text: string }[];
  links: { place: string; text: string; url: string }[];
}

export interface List {
  /** The way to its parent, and the tag of its entries. */
  path: string;
  /** Its markup calls it navigation, adverts or the like. */
  aside: boolean;
  items: Item[];
  /** The header of each cell, where its entries are the rows of a table. */
  heads: string[];
}

export interface Outline {
  lists: List[];
  texts: string[];
  links: Item['links'];
  next: string | undefined;
  hasNextButton: boolean;
  notices: Notices;
  /** The text of its sidebars and the like, where one list is asked for. */
  beside: string;
}

/** They mark words within a text, as a search does with its hits. */
const EMPHASIS = new Set(['b', 'strong', 'em', 'i', 'u', 'mark', 'font', 'sup', 'sub', 'wbr']);
const HIT = /high ?light|hit|match|hl/i;
/** The entries of a list are looked for this deep, which bounds how often one text is gathered. */
const DEEPEST_LIST = 40;

const tidy = (text: string): string => text.replace(/\s+/g, ' ').trim();
const isShown = (node: Node): node is Element =>
  isElement(node) && !UNSEEN.has(node.tagName) && !['select', 'textarea', 'button'].includes(node.tagName);

function stepOf(element: Element): string {
  const marks =
    element.tagName === 'html' || element.tagName === 'body' ? [] : [attribute(element, 'id'), classesOf(element)[0]];
  const mark = marks.find((one) => one && !/\d|^(odd|even|first|last|alt)/.test(one));
  return `/${element.tagName}${mark ? `.${mark}` : ''}`;
}

function isAside(element: Element): boolean {
  const tokens = [attribute(element, 'id') ?? '', ...classesOf(element)];
  const named =
    element.tagName !== 'body' && tokens.some((token) => zoneOfToken(token) ?? /facet|side ?bar|featured/i.test(token));
  return named || ['aside', 'footer'].includes(element.tagName) || zoneOfRole(element.tagName) !== undefined;
}

function headsOver(body: Element): string[] {
  const inside = (parent: Parent | undefined): Element[] => parent?.childNodes.filter(isElement) ?? [];
  const [first] = inside(parentOf(body)).flatMap((part) => inside(part).filter(({ tagName }) => tagName === 'tr'));
  return inside(first).map((cell) => (cell.tagName === 'th' ? tidy(rawText(cell)) : ''));
}

function asidesOf(parent: Parent, path: string, only: string): Element[] {
  return parent.childNodes.filter(isShown).flatMap((child) => {
    const own = path + stepOf(child);
    const holdsList = only.startsWith(`${own}/`) || only.startsWith(`${own}>`);
    if (only === `${path}>${child.tagName}`) return [];
    return !holdsList && isAside(child) ? child : asidesOf(child, own, only);
  });
}

class Outliner {
  readonly lists: List[] = [];
  /** The anchors of the list that is asked for. */
  readonly inRecords = new Set<Element>();

  constructor(
    private readonly base: string,
    private readonly encoding: string,
    private readonly only: string | undefined,
  ) {}

  target(element: Element): string | undefined {
    const href = attribute(element, 'href')?.trim();
    return href && !href.startsWith('#') ? resolveUrl(href, this.base, this.encoding)?.replace(/#.*/, '') : undefined;
  }

  gather(nodes: readonly Node[], onAnchor?: (anchor: Element) => void): Item {
    const item: Item = { texts: [], links: [] };
    let open: Item['texts'][number] | undefined;
    const visit = (siblings: readonly Node[], place: string): void => {
      let cells = 0;
      for (const node of siblings) {
        const text = textOf(node);
        if (text !== undefined && (open || text.trim())) {
          if (!open) item.texts.push((open = { place, text: '' }));
          open.text += text;
        }
        if (!isShown(node)) continue;
        const inline =
          EMPHASIS.has(node.tagName) || (node.tagName === 'span' && classesOf(node).some((one) => HIT.test(one)));
        const step = inline
          ? ''
          : /^t[dh]$/.test(node.tagName)
            ? `/${++cells}`
            : place
              ? stepOf(node)
              : `/${node.tagName}`;
        const url = node.tagName === 'a' ? this.target(node) : undefined;
        if (url) item.links.push({ place: place + step, text: tidy(rawText(node)), url });
        if (url) onAnchor?.(node);
        if (!inline) open = undefined;
        visit(node.childNodes, place + step);
        if (!inline) open = undefined;
      }
    };
    visit(nodes, '');
    for (const one of item.texts) one.text = tidy(one.text);
    return item;
  }

  /** An entry runs on to the next element with its tag, since a heading and its paragraph need no wrapper. */
  private entries({ childNodes }: Parent, tag: string): Node[][] {
    const entries: Node[][] = [];
    for (const node of childNodes) {
      if (node.nodeName === tag) entries.push([node]);
      else entries.at(-1)?.push(node);
    }
    // What follows the last one is no part of it, unless the others have the like.
    const usual = new Set(entries.slice(0, -1).flatMap((nodes) => nodes.filter(isElement).map(stepOf)));
    const last = entries.at(-1) ?? [];
    const end = last.findIndex((node, at) => at > 0 && isElement(node) && !usual.has(stepOf(node)));
    if (end > 0 && (entries.length > 1 || !/^(h\d|dt|a)$/.test(tag))) last.length = end;
    const isHeader = ([first]: Node[]): boolean =>
      tag === 'tr' && !(first as Element).childNodes.some(({ nodeName }) => nodeName === 'td');
    return entries.filter((entry) => !isHeader(entry));
  }

  findLists(parent: Parent, path: string, aside: boolean, depth: number): void {
    if (depth > DEEPEST_LIST || (this.only !== undefined && !this.only.startsWith(path))) return;
    const children = parent.childNodes.filter(isShown);
    for (const [tag, { length }] of groupBy(children, ({ tagName }) => tagName)) {
      const own = `${path}>${tag}`;
      if (this.only === undefined ? length < 2 || EMPHASIS.has(tag) : own !== this.only) continue;
      const items = this.entries(parent, tag).map((nodes) =>
        this.gather(nodes, (anchor) => this.only && this.inRecords.add(anchor)),
      );
      const heads = tag === 'tr' ? headsOver(parent as Element) : [];
      this.lists.push({
        path: own,
        aside,
        heads,
        items: items.filter(({ texts, links }) => texts.length + links.length > 0),
      });
    }
    for (const child of children) this.findLists(child, path + stepOf(child), aside || isAside(child), depth + 1);
  }
}

function anchorOf(element: Element, url: string): Anchor {
  const [image, parent] = [allElements(element).find(({ tagName }) => tagName === 'img'), parentOf(element)];
  const said = ['title', 'aria-label'].map((name) => attribute(element, name) ?? '');
  return {
    url,
    text: tidy(rawText(element)) || ((image && attribute(image, 'alt')) ?? ''),
    rel: attribute(element, 'rel') ?? '',
    marks: [...said, ...classesOf(element), ...(parent?.tagName === 'li' ? classesOf(parent) : [])],
  };
}

/** With `path`, only that list, however short. `page` is the number of this page among its results. */
export function outlineOf(document: Parent, { url, charset }: WebPage, path?: string, page = 1): Outline {
  const elements = allElements(document);
  const written = elements.flatMap((one) => (one.tagName === 'base' && attribute(one, 'href')) || [])[0];
  const outliner = new Outliner((written && resolveUrl(written, url, charset)) || url, charset, path);
  outliner.findLists(document, '', false, 0);
  // A pager may be a row of the table of results, and then says "next" in so many words.
  const anchors = elements.flatMap((element) => {
    const target = element.tagName === 'a' || element.tagName === 'link' ? outliner.target(element) : undefined;
    const anchor = target && target !== url ? anchorOf(element, target) : undefined;
    return anchor && !(outliner.inRecords.has(element) && /^\d+$/.test(anchor.text)) ? anchor : [];
  });
  const saysNext = (one: Element): boolean =>
    isNextButton(tidy(`${attribute(one, 'value') ?? ''} ${attribute(one, 'alt') ?? ''} ${rawText(one)}`));
  const { texts, links } = outliner.gather(document.childNodes);
  const listed = new Set(
    path ? outliner.lists.flatMap(({ items }) => items.flatMap((item) => item.texts.map(({ text }) => text))) : [],
  );
  return {
    notices: noticesIn(texts.flatMap(({ text }) => (listed.has(text) ? [] : text))),
    beside: path ? tidy(asidesOf(document, '', path).map(rawText).join(' ')) : '',
    lists: outliner.lists,
    texts: texts.map(({ text }) => text),
    links,
    next: nextLink(anchors, page, url),
    hasNextButton: elements.some(
      (one) => (one.tagName === 'button' || /^(submit|image)$/i.test(attribute(one, 'type') ?? '')) && saysNext(one),
    ),
  };
}
