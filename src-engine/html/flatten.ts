/** A parsed document to its flat tree: the one renderer of visible text. It comes after the parser, whose repairs move nodes. */

import { BLOCK, BOLD, CHOSEN, CLICKABLE, FIELD, HEADING, HIDDEN, HIDES, MUTE, RATING } from './flat-tree.ts';
import { STRUCK, UNDISPLAYED, WEIGHTED, type FlatTree, type Signature } from './flat-tree.ts';
import { inFull, tooltipOf, uncut } from './fuller-text.ts';
import { Highlights } from './highlights.ts';
import { drawnBy, holdsStars, mayBeRating, NO, ratingOf, trendOf, YES } from './icons.ts';
import { controlText, imageAddress, imageText, isField, isFootnoteMark, isInPageLink } from './inline-marks.ts';
import { isLinkToTop, isRaised, superscriptJoint } from './inline-marks.ts';
import { LineWriter } from './line-writer.ts';
import { attribute, contains, hasWords, isAlone, isElement, rawText, textOf, UNSEEN } from './parse-html.ts';
import type { Element, Node, Parent } from './parse-html.ts';
import { Seams } from './seams.ts';
import { Sight } from './sight.ts';
import { DOCUMENT_SIGNATURE, signatureOfElement } from './signature.ts';
import { isHidden, NO_APPEARANCE, type Appearance } from './style/appearance.ts';
import type { PageStyles } from './style/page-styles.ts';
import { isBlock, TABLE_PARTS } from './tags.ts';
import { TreeBuilder } from './tree-builder.ts';
import { stepsOf } from './xpath.ts';

const INHERITED = HIDDEN | BOLD | HEADING | CLICKABLE | STRUCK;
/** An image that says more than this is a picture, and no sign such as a tick. */
const SIGN_LENGTH = 24;
const ROLE_IN_A_TABLE = /^(?:row|cell|gridcell|columnheader|rowheader)$/;
/** What an icon font draws as a picture: a word, or a character of its own. */
const LIGATURE = /^[a-z][a-z0-9_]*$/;
const GLYPH = /^\p{Co}$/u;
/** Of what `::before` and `::after` draw, digits and the signs of amounts are part of a value. */
const DRAWN_AMOUNT = /^\s?(?:[A-Z]{0,2}\p{Sc}|%|[\d.,]*\d)\s?$/u;
/** An item of a list that is crossed out says the opposite of its text. */
const CROSSED = '✗';

/** What a page's style sheets, notes and title make of its elements. */
export interface Surroundings {
  styles: PageStyles;
  /** The superscripts that open a note somewhere on the page. */
  noteMarks: ReadonlySet<string>;
  title: string | undefined;
}

/** An element while its children are written. */
interface Open {
  node: number;
  signature: Signature;
  appearance: Appearance;
  /** Those that its children inherit. */
  flags: number;
  preformatted: boolean;
}

/** An image is a value where it says a few words, and is all that its element holds. */
function isSign(image: Element, text: string, flags: number): boolean {
  return (
    text !== '' && !(flags & CLICKABLE) && text.length <= SIGN_LENGTH && !/\.\w{3,4}$/.test(text) && isAlone(image)
  );
}

/** Reads digits and ignores what follows, as browsers do: `colspan="2;"` is 2. */
function spanOf(cell: Element, name: string): number {
  const written = attribute(cell, name);
  const value = written === undefined ? 1 : Number.parseInt(written, 10);
  return value >= 0 ? value : 1;
}

const laysOutChildren = ({ display }: Appearance): boolean => display !== undefined && /(flex|grid)$/.test(display);
const stacksChildren = (outer: Appearance): boolean =>
  laysOutChildren(outer) && (outer.stacks ?? outer.display === 'grid');

function flagsOf(signature: Signature, appearance: Appearance, outer: Open): number {
  let flags = outer.flags | signature.flags | (stacksChildren(outer.appearance) ? BLOCK : 0);
  if (appearance === NO_APPEARANCE) return flags;
  if (appearance.bold !== undefined) flags = (flags & ~BOLD) | WEIGHTED | (appearance.bold ? BOLD : 0);
  if (appearance.struck) flags |= STRUCK;
  if (appearance.display === 'none') flags |= UNDISPLAYED;
  if (isHidden(appearance)) return flags | HIDDEN | HIDES | BLOCK;
  const ownLines =
    TABLE_PARTS.has(signature.tag) || isBlock(signature.tag, appearance) || stacksChildren(outer.appearance);
  return ownLines ? flags | BLOCK : flags & ~BLOCK;
}

/** An element that a grid counts even when it is empty. */
function holdsPlace({ tag, role }: Signature, around: Signature): boolean {
  return tag === 'tr' || tag === 'caption' || around.columns > 1 || (role !== '' && ROLE_IN_A_TABLE.test(role));
}

/** It has no text but the names of stars, and no picture or field that would speak for itself. */
function isDrawnOnly(node: Node): boolean {
  if (!isElement(node)) return /^\s*(?:star(?:_\w+)?|[★☆\p{Co}])?\s*$/u.test(textOf(node) ?? '');
  return (
    node.tagName === 'svg' || (!/^(img|input|select|table)$/.test(node.tagName) && node.childNodes.every(isDrawnOnly))
  );
}

const opensItsParent = (icon: Element): boolean =>
  icon.parentNode?.childNodes.find((node) => isElement(node) || hasWords(node)) === icon &&
  hasWords(icon.parentNode as Node);

/** Words that are all of an item of a list. A struck-out amount is a former price. */
function isStruckItem(element: Element): boolean {
  const isItem = element.tagName === 'li' || (element.parentNode?.nodeName === 'li' && isAlone(element));
  return isItem && /^\P{N}*\p{L}\P{N}*$/u.test(rawText(element).slice(0, 200));
}

class Flattener {
  private readonly tree = new TreeBuilder();
  private readonly writer: LineWriter;
  private readonly sight: Sight;
  private readonly highlights: Highlights;
  /** Of the open elements, the outermost first. */
  private readonly tooltips: string[] = [];
  /** Drawn before the next text. It becomes part of that, or a text that all pages have would be no value. */
  private sign = '';

  constructor(
    private readonly document: Parent,
    private readonly around: Surroundings,
  ) {
    this.writer = new LineWriter(this.tree, new Seams(document, around.styles));
    this.sight = new Sight(document, around.styles);
    this.highlights = new Highlights(document, around.styles, around.title);
  }

  flatten(): FlatTree {
    const node = this.tree.open(DOCUMENT_SIGNATURE, -1, BLOCK, '');
    this.addChildren(this.document, {
      node,
      signature: DOCUMENT_SIGNATURE,
      appearance: NO_APPEARANCE,
      flags: 0,
      preformatted: false,
    });
    this.tree.close(node);
    return this.tree.finish();
  }

  private addChildren({ childNodes }: Parent, open: Open): void {
    const inLine = !laysOutChildren(open.appearance);
    let steps: string[] | undefined;
    for (let index = 0; index < childNodes.length; index++) {
      const child = childNodes[index] as Node;
      const highlight = inLine ? this.highlights.at(childNodes, index) : undefined;
      if (isElement(child) && highlight === undefined) {
        steps ??= stepsOf(childNodes);
        this.addElement(child, index, steps[index] as string, open);
        continue;
      }
      let text = highlight ?? textOf(child) ?? '';
      for (let more; inLine && (more = this.highlights.runsOnAt(childNodes, index + 1)) !== undefined; index++)
        text += more;
      if (this.tooltips.length > 0) text = uncut(text, this.tooltips);
      if (this.sign && text.trim()) [text, this.sign] = [` ${this.sign} ${text}`, ''];
      if (open.preformatted) this.writer.addLines(text, open.node, open.flags);
      else this.writer.addText(text, open.node, open.flags);
    }
  }

  /** Says whether the element is a footnote mark, and else writes what joins a superscript to its base. */
  private isMark(element: Element, index: number, appearance: Appearance, outer: Open): boolean {
    const raised = isRaised(element) || (appearance.raised === true && /^\d\d$/.test(rawText(element)));
    if (!raised && !isInPageLink(element)) return false;
    const position = { before: this.writer.tail, index };
    if (isFootnoteMark(element, position, this.around.noteMarks) || isLinkToTop(element)) return true;
    if (raised && this.writer.runsOn && !isHidden(appearance))
      this.writer.addJoint(superscriptJoint(element, position), outer.node, outer.flags);
    return false;
  }

  private addElement(element: Element, index: number, step: string, outer: Open): void {
    const { tree, writer } = this;
    const tag = element.tagName;
    if (UNSEEN.has(tag) && tag !== 'svg') return;
    const appearance = this.sight.of(element, index);
    const hidden = isHidden(appearance);
    if (tag === 'br') return hidden ? writer.breakUnseen() : writer.breakLine();
    if (this.isMark(element, index, appearance, outer)) return;

    const signature = signatureOfElement(element);
    const href = tag === 'a' ? attribute(element, 'href') : undefined;
    const flags =
      flagsOf(signature, appearance, outer) | (href === undefined ? 0 : CLICKABLE) | (isField(element) ? FIELD : 0);
    if (flags & STRUCK && !hidden && isStruckItem(element)) {
      this.sign = CROSSED;
      // Its text takes the place that it has on other pages.
      if (tag !== 'li' && !element.childNodes.some(isElement)) return this.addChildren(element, outer);
    }
    const boxed = tag === 'img' || tag === 'svg' || laysOutChildren(outer.appearance);
    const bookmark = hidden ? writer.pause() : undefined;
    if (flags & BLOCK) writer.breakLine();
    else if (writer.runsOn) writer.addEdge({ element, appearance, opens: true, boxed });
    const node = tree.open(signature, outer.node, flags, step);
    const preformatted = appearance.preformatted ?? (outer.preformatted || tag === 'pre' || tag === 'textarea');
    this.addContent(element, { node, signature, appearance, flags: flags & INHERITED, preformatted });
    if (flags & BLOCK) writer.breakLine();
    else if (writer.runsOn) writer.addEdge({ element, appearance, opens: false, boxed });
    if (bookmark) writer.resume(bookmark);
    if (tag === 'li') this.sign = '';

    const address = tag === 'img' ? imageAddress(element) : undefined;
    if (address !== undefined) tree.images.set(node, address);
    // An empty cell holds its column's place.
    if (tag === 'td' || tag === 'th') this.noteSpans(element, node);
    else if (
      tree.count === node + 1 &&
      address === undefined &&
      !(flags & FIELD) &&
      !holdsPlace(signature, outer.signature)
    )
      return tree.drop();
    else if (writer.lastSaid < node) tree.addFlags(node, MUTE);
    if (href !== undefined) tree.links.set(node, href);
    tree.close(node);
  }

  private addContent(element: Element, open: Open): void {
    const { writer } = this;
    const { node, flags, appearance } = open;
    const tag = element.tagName;
    if (tag === 'input' || tag === 'select') {
      const chosen = tag === 'select' && attribute(element, 'disabled') === undefined ? CHOSEN : 0;
      return writer.addStandIn(controlText(element), node, flags | chosen, true);
    }
    if (tag === 'img') {
      const text = imageText(element);
      return writer.addStandIn(text, node, flags, isSign(element, text, flags));
    }
    const tooltip = tooltipOf(element);
    if (appearance.before && !appearance.beforeFont) this.addDrawnAmount(appearance.before, element, open);
    if (!this.addDrawing(element, open, tooltip)) this.addWritten(element, open, tooltip);
    if (appearance.after && !appearance.afterFont) this.addDrawnAmount(appearance.after, element, open);
  }

  private addWritten(element: Element, open: Open, tooltip: string | undefined): void {
    if (tooltip !== undefined) this.tooltips.push(tooltip);
    this.addChildren(element, open);
    if (tooltip !== undefined) this.tooltips.pop();
    if (tooltip === undefined && !element.tagName.endsWith('time')) return;
    const full = inFull(element, this.tree.textSince(open.node), tooltip);
    if (full) this.tree.inFull.set(open.node, full);
  }

  private addDrawnAmount(drawn: string, element: Element, { node, flags, appearance }: Open): void {
    if (
      DRAWN_AMOUNT.test(drawn) &&
      !appearance.iconFont &&
      !contains(element, () => true) &&
      /^[\d.,\s]*$/.test(rawText(element))
    )
      this.writer.addText(drawn, node, flags);
  }

  /** Says whether the element is an icon or a rating, and writes what stands in for it. */
  private addDrawing(
    element: Element,
    { node, flags, signature, appearance }: Open,
    tooltip: string | undefined,
  ): boolean {
    const { childNodes, tagName } = element;
    const mayRate =
      ((signature.classes !== '' && mayBeRating(signature.classes)) || holdsStars(element)) &&
      !(flags & CLICKABLE && tagName === 'button');
    const rating = mayRate && tagName !== 'table' && isDrawnOnly(element) ? ratingOf(element) : undefined;
    if (rating !== undefined) {
      this.writer.addStandIn(rating, node, flags | RATING, true);
      return true;
    }
    const only = childNodes.length === 1 ? (textOf(childNodes[0] as Node)?.trim() ?? '') : '';
    const isLigature = (appearance.iconFont === true || tagName.endsWith('-icon')) && LIGATURE.test(only);
    const isGlyph =
      only.length === 1 &&
      GLYPH.test(only) &&
      (appearance.iconFont === true || tagName === 'i' || /icon/.test(signature.classes));
    const isPicture = tooltip !== undefined && signature.role === 'img' && isDrawnOnly(element);
    if (!(tagName === 'svg' || childNodes.length === 0 || isLigature || isGlyph || isPicture)) return false;
    const { text, isValue } = drawnBy(element, isLigature ? only : '');
    const marksItem =
      (text === NO || text === YES) &&
      !(flags & CLICKABLE) &&
      element.parentNode?.nodeName === 'li' &&
      !isAlone(element);
    const sign = marksItem ? (text === NO ? CROSSED : '') : trendOf(element);
    if (sign === undefined)
      this.writer.addStandIn(text, node, isValue ? flags | RATING : flags, isValue || isSign(element, text, flags));
    else if (opensItsParent(element)) this.sign = sign;
    else this.writer.addText(` ${sign} `, node, flags);
    return true;
  }

  private noteSpans(cell: Element, node: number): void {
    const columns = spanOf(cell, 'colspan');
    const rows = spanOf(cell, 'rowspan');
    if (columns !== 1 || rows !== 1) this.tree.spans.set(node, { columns, rows });
  }
}

export const flatten = (document: Parent, around: Surroundings): FlatTree => new Flattener(document, around).flatten();
