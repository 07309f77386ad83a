/** A parsed document to its flat tree: the one renderer of visible text. It comes after the parser, whose repairs move nodes. */

import { cutText } from './cut-text.ts';
import {
  AFTER_BREAK,
  AFTER_GAP,
  AFTER_SPACE,
  BLOCK,
  BOLD,
  CHOSEN,
  CLICKABLE,
  FIELD,
  HEADING,
  HIDDEN,
  HIDES,
} from './flat-tree.ts';
import { MARKED, MUTE, STAND_IN, STRUCK, UNDISPLAYED, WEIGHTED, type FlatTree, type Signature } from './flat-tree.ts';
import { controlText, iconText, imageText, isField, isFootnoteMark, isInPageLink } from './inline-marks.ts';
import { isLinkToTop, isRaised, superscriptJoint } from './inline-marks.ts';
import { allElements, attribute, isElement, rawText, textOf, UNSEEN } from './parse-html.ts';
import type { Element, Node, Parent } from './parse-html.ts';
import { DOCUMENT_SIGNATURE, signatureOfElement } from './signature.ts';
import { appearanceFinder, isBold, isHidden, isWeighted, NO_APPEARANCE, type Appearance } from './style-rules.ts';
import { isBlock, TABLE_PARTS } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';
import { collapseSpace, isBlank } from './white-space.ts';
import { stepsOf } from './xpath.ts';

const INHERITED = HIDDEN | BOLD | HEADING | CLICKABLE | STRUCK;
/** An image that says more than this is a picture, and no sign such as a tick. */
const SIGN_LENGTH = 24;
/** The end of a line is all that a superscript needs to see of it. */
const TAIL_LENGTH = 24;
const ROLE_IN_A_TABLE = /^(?:row|cell|gridcell|columnheader|rowheader)$/;

type Gap = '' | ' ' | '\n';

/** What a page's style sheets and notes make of its elements. */
export interface Surroundings {
  appearanceOf: (element: Element) => Appearance;
  /** The superscripts that open a note somewhere on the page. */
  noteMarks: ReadonlySet<string>;
}

function stylesOf(document: Parent): (element: Element) => Appearance {
  const elements = allElements(document);
  const sheets = elements.filter((one) => one.tagName === 'style' && !/print/i.test(attribute(one, 'media') ?? ''));
  const tokens = new Set<string>();
  for (const element of sheets.length > 0 ? elements : []) {
    for (const name of attribute(element, 'class')?.split(/\s+/) ?? []) tokens.add(`.${name}`);
    tokens.add(`#${attribute(element, 'id')}`);
  }
  return appearanceFinder(sheets.map(rawText), tokens);
}

/** An image is a value where it says a few words, and is all that its element holds. */
function isSign(image: Element, text: string, flags: number): boolean {
  const alone = image.parentNode?.childNodes.every((other) => other === image || textOf(other)?.trim() === '');
  return alone === true && !(flags & CLICKABLE) && text.length <= SIGN_LENGTH && !/\.\w{3,4}$/.test(text);
}

/** Reads digits and ignores what follows, as browsers do: `colspan="2;"` is 2. */
function spanOf(cell: Element, name: string): number {
  const written = attribute(cell, name);
  const value = written === undefined ? 1 : Number.parseInt(written, 10);
  return value >= 0 ? value : 1;
}

function flagsOf(signature: Signature, appearance: Appearance, outer: number): number {
  let flags = outer | signature.flags;
  if (appearance === NO_APPEARANCE) return flags;
  if (isWeighted(appearance)) flags = (flags & ~BOLD) | WEIGHTED | (isBold(appearance, false) ? BOLD : 0);
  if (appearance['text-decoration'] === 'line-through') flags |= STRUCK;
  if (appearance.display === 'none') flags |= UNDISPLAYED;
  if (isHidden(appearance)) return flags | HIDDEN | HIDES | BLOCK;
  return TABLE_PARTS.has(signature.tag) || isBlock(signature.tag, appearance) ? flags | BLOCK : flags & ~BLOCK;
}

/** An element that a grid counts even when it is empty. */
function holdsPlace({ tag, role }: Signature, around: Signature): boolean {
  return tag === 'tr' || tag === 'caption' || around.columns > 1 || (role !== '' && ROLE_IN_A_TABLE.test(role));
}

const WIDE_GAP = /\u00a0 ?\u00a0+/;

class Flattener {
  private afterGap = false;
  private readonly tree = new TreeBuilder();
  /** What comes between the last text and the next: in the tree's text, and on the screen, where nothing hidden counts. */
  private gap: Gap = '';
  private shownGap: Gap = '\n';
  /** The last line on the screen, or its end. */
  private line = '';
  /** The last text that is not mute. */
  private lastSaid = 0;
  private preformatted = 0;

  constructor(private readonly around: Surroundings) {}

  flatten(document: Parent): FlatTree {
    const root = this.tree.open(DOCUMENT_SIGNATURE, -1, BLOCK, '');
    this.addChildren(document, DOCUMENT_SIGNATURE, root, 0);
    this.tree.close(root);
    return this.tree.finish();
  }

  private breakLine(): void {
    this.gap = this.shownGap = '\n';
  }

  private addSpace(): void {
    this.gap ||= ' ';
    this.shownGap ||= ' ';
  }

  private addChildren({ childNodes }: Parent, signature: Signature, node: number, flags: number): void {
    let steps: string[] | undefined;
    for (let index = 0; index < childNodes.length; index++) {
      const child = childNodes[index] as Node;
      if (isElement(child)) {
        steps ??= stepsOf(childNodes);
        this.addElement(child, index, steps[index] as string, signature, node, flags);
      } else if (this.preformatted > 0) this.addLines(textOf(child) ?? '', node, flags);
      else this.addText(textOf(child) ?? '', node, flags);
    }
  }

  /** Says whether the element is a footnote mark, and else writes what joins a superscript to its base. */
  private isMark(element: Element, index: number, parent: number, flags: number, hidden: boolean): boolean {
    if (!isInPageLink(element) && !isRaised(element)) return false;
    this.line = this.line.slice(-TAIL_LENGTH);
    const position = { before: this.shownGap === '\n' ? '' : this.line, index };
    if (isFootnoteMark(element, position, this.around.noteMarks) || isLinkToTop(element)) return true;
    if (isRaised(element) && this.shownGap === '' && !hidden)
      this.addText(superscriptJoint(element, position), parent, flags);
    return false;
  }

  private addElement(
    element: Element,
    index: number,
    step: string,
    around: Signature,
    parent: number,
    outer: number,
  ): void {
    const tag = element.tagName;
    if (UNSEEN.has(tag) && tag !== 'svg') return;
    const appearance = this.around.appearanceOf(element);
    const hidden = isHidden(appearance);
    if (tag === 'br') return hidden ? void (this.gap = '\n') : this.breakLine();
    if (this.isMark(element, index, parent, outer, hidden)) return;

    const signature = signatureOfElement(element);
    const href = tag === 'a' ? attribute(element, 'href') : undefined;
    const flags =
      flagsOf(signature, appearance, outer) | (href === undefined ? 0 : CLICKABLE) | (isField(element) ? FIELD : 0);
    const { shownGap, line, tree } = this;
    if (flags & BLOCK) this.breakLine();
    else if (appearance.display === 'table-cell') this.addSpace();
    const node = tree.open(signature, parent, flags, step);
    this.addContent(element, signature, node, flags & INHERITED);
    if (flags & BLOCK) this.breakLine();
    if (hidden) [this.shownGap, this.line] = [shownGap, line];

    // An empty cell holds its column's place.
    if (tag === 'td' || tag === 'th') this.noteSpans(element, node);
    else if (tree.count === node + 1 && !(flags & FIELD) && !holdsPlace(signature, around)) return tree.drop();
    else if (this.lastSaid < node) tree.addFlags(node, MUTE);
    if (href !== undefined) tree.links.set(node, href);
    tree.close(node);
  }

  private addContent(element: Element, signature: Signature, node: number, flags: number): void {
    const tag = element.tagName;
    const chosen = tag === 'select' && attribute(element, 'disabled') === undefined ? CHOSEN : 0;
    if (tag === 'input' || tag === 'select') this.addStandIn(controlText(element), node, flags | chosen, true);
    else if (tag === 'svg' || element.childNodes.length === 0) {
      const text = tag === 'img' ? imageText(element) : iconText(element);
      this.addStandIn(text, node, flags, text !== '' && isSign(element, text, flags));
    } else {
      const keepsLines = Number(tag === 'pre' || tag === 'textarea');
      this.preformatted += keepsLines;
      this.addChildren(element, signature, node, flags);
      this.preformatted -= keepsLines;
    }
  }

  private noteSpans(cell: Element, node: number): void {
    const columns = spanOf(cell, 'colspan');
    const rows = spanOf(cell, 'rowspan');
    if (columns !== 1 || rows !== 1) this.tree.spans.set(node, { columns, rows });
  }

  private addStandIn(raw: string, parent: number, flags: number, speaks: boolean): void {
    const text = raw && collapseSpace(raw).trim();
    if (text === '') return;
    const node = this.tree.addStandIn(text, parent, flags | STAND_IN | (speaks ? 0 : MUTE));
    if (speaks) this.lastSaid = node;
  }

  private addLines(raw: string, parent: number, flags: number): void {
    for (const [at, line] of raw.split('\n').entries()) {
      if (at > 0) this.breakLine();
      this.addText(line, parent, flags);
    }
  }

  private addText(raw: string, parent: number, flags: number): void {
    if (isBlank(raw)) return raw === '' ? undefined : this.addSpace();
    if (!WIDE_GAP.test(raw)) return this.addParts(raw, parent, flags);
    for (const [at, part] of raw.split(WIDE_GAP).entries()) {
      if (at > 0) this.addSpace();
      this.afterGap ||= at > 0;
      this.addParts(part, parent, flags);
    }
  }

  private addParts(raw: string, parent: number, flags: number): void {
    for (const part of cutText(collapseSpace(raw))) {
      const text = part.trim();
      if (part.startsWith(' ')) this.addSpace();
      if (text === '') continue;
      this.write(text, parent, flags & BOLD || text.endsWith(':') || text.endsWith('：') ? flags | MARKED : flags);
      if (part.endsWith(' ')) this.addSpace();
    }
  }

  private write(text: string, parent: number, flags: number): void {
    const { gap, shownGap } = this;
    const joint = shownGap === '\n' ? AFTER_BREAK : shownGap === ' ' ? AFTER_SPACE : 0;
    this.lastSaid = this.tree.addText(text, gap, parent, flags | joint | (this.afterGap ? AFTER_GAP : 0));
    this.afterGap = false;
    this.line = shownGap === '\n' ? text : this.line + shownGap + text;
    this.gap = this.shownGap = '';
  }
}

export function flatten(document: Parent, around?: Surroundings): FlatTree {
  return new Flattener(around ?? { appearanceOf: stylesOf(document), noteMarks: new Set() }).flatten(document);
}
