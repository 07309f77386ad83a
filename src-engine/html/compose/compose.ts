/** Puts a parsed page together as a browser shows it: with its shadow roots, its saved frames and its streamed content in place. */

import { addIfNew } from '../../base/collections.ts';
import { TispError } from '../../messages/errors.ts';
import { MAX_NESTING_DEPTH } from '../../messages/limits.ts';
import { openHtml } from '../open-html.ts';
import { allElements, attribute, isElement, parentOf, parseHtml, rawText, setChildren } from '../parse-html.ts';
import type { Element, Node, Parent } from '../parse-html.ts';
import type { Parts } from '../parts.ts';
import { sheetsOf } from '../style/page-sheets.ts';
import { noScopes, type StyleScopes } from '../style/page-styles.ts';
import { placeStreamed } from './streamed.ts';
import { tabulate } from './text-tables.ts';

/** Most pages have none of these, and are spared the walk. */
const NEEDS_COMPOSING = /<(?:template|i?frame|pre)[\s>]/i;
/** The standard's, its draft's, and that of Chromium's MHTML. */
const SHADOW_MODES = ['shadowrootmode', 'shadowroot', 'shadowmode'];
/** Frames within frames. Deeper ones are adverts. */
const DEEPEST_FRAME = 3;

type Template = Element & { content: Parent };

const isShadowRoot = (node: Node): node is Template =>
  node.nodeName === 'template' && 'content' in node && SHADOW_MODES.some((name) => attribute(node, name) !== undefined);

/** Takes the `style` and `link` elements out, so that they count for their own scope alone. */
function takeStyles(elements: readonly Element[]): Element[] {
  const styles = new Set(elements.filter(({ tagName }) => tagName === 'style' || tagName === 'link'));
  for (const parent of new Set([...styles].flatMap(({ parentNode }) => parentNode ?? [])))
    parent.childNodes = parent.childNodes.filter((child) => !styles.has(child as Element));
  return [...styles];
}

/** Each slot shows the host's children that name it, or else its own. A child that no slot takes is hidden. */
function fillSlots(host: Element, root: Parent, inside: readonly Element[], scopes: StyleScopes): void {
  const waiting = new Map<string, Node[]>();
  for (const child of host.childNodes.filter((node) => !isShadowRoot(node))) {
    const name = (isElement(child) && attribute(child, 'slot')) || '';
    if (!waiting.has(name)) waiting.set(name, []);
    waiting.get(name)?.push(child);
    if (isElement(child)) scopes.slotted.set(child, host);
  }
  for (const slot of inside.filter(({ tagName }) => tagName === 'slot')) {
    const name = attribute(slot, 'name') ?? '';
    const given = waiting.get(name);
    if (given?.some((node) => isElement(node) || rawText(node).trim())) setChildren(slot, given);
    waiting.delete(name);
  }
  const unshown = [...waiting.values()].flat().filter(isElement);
  for (const element of unshown) element.attrs = [...element.attrs, { name: 'hidden', value: '' }];
  setChildren(host, [...root.childNodes, ...unshown]);
}

class Composer {
  readonly scopes = noScopes();
  /** A frame that a page names again and again is shown once. */
  private readonly shownFrames = new Set<string>();

  /** `elements` are those of one scope. */
  compose(elements: readonly Element[], parts: Parts, depth: number): void {
    placeStreamed(elements);
    for (const element of elements) {
      if (element.tagName === 'pre') tabulate(element);
      else if (element.tagName === 'iframe' || element.tagName === 'frame') this.showFrame(element, parts, depth);
      else if (isShadowRoot(element)) this.attachShadow(element, parts, depth);
    }
  }

  private attachShadow(template: Template, parts: Parts, depth: number): void {
    const host = parentOf(template);
    if (!host || this.scopes.inner.has(host)) return;
    const inside = allElements(template.content);
    const saved = sheetsOf(takeStyles(inside), parts);
    // A script may give a root its sheets, and no saver keeps those. Chromium's MHTML drops even its `style` elements.
    this.scopes.inner.set(host, { ...saved, missing: saved.missing || saved.sheets.length === 0 });
    fillSlots(host, template.content, inside, this.scopes);
    this.compose(inside, parts, depth);
  }

  private showFrame(frame: Element, parts: Parts, depth: number): void {
    const [written, address = ''] = [attribute(frame, 'srcdoc'), attribute(frame, 'src')?.trim()];
    const part = written === undefined ? parts.get(address) : undefined;
    frame.childNodes = [];
    if (depth >= DEEPEST_FRAME || (part ? !addIfNew(this.shownFrames, part.id) : written === undefined)) return;
    const document = part ? openHtml(part.bytes(), undefined, part.charset).document : parseHtml(written ?? '');
    const [inside, own] = [allElements(document), part?.parts ?? parts];
    this.scopes.inner.set(frame, sheetsOf(takeStyles(inside), own));
    this.compose(inside, own, depth + 1);
    setChildren(frame, inside.filter(({ tagName }) => tagName === 'body' || tagName === 'frameset').slice(0, 1));
  }
}

/** Slots and frames put one tree inside another, and each may be within the limit by itself. */
function checkDepth(parent: Parent, depth: number): void {
  if (depth > MAX_NESTING_DEPTH)
    throw new TispError('over-limit', `its elements are nested deeper than the limit of ${MAX_NESTING_DEPTH}`);
  for (const child of parent.childNodes) if (isElement(child)) checkDepth(child, depth + 1);
}

/** Changes the document, which was parsed from `html`. */
export function composePage(document: Parent, html: string, parts: Parts): StyleScopes {
  const composer = new Composer();
  if (!NEEDS_COMPOSING.test(html)) return composer.scopes;
  composer.compose(allElements(document), parts, 0);
  checkDepth(document, 0);
  return composer.scopes;
}
