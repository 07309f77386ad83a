/** A parsed document to its flat tree. It comes after the parser, whose repairs move nodes. */

import { crc32 } from 'node:zlib';
import { BOLD as BOLD_TAGS, headingLevel, isBlock, STRUCK as STRUCK_TAGS } from './tags.ts';
import { collapseSpace } from './white-space.ts';
import { cutText } from './cut-text.ts';
import { BLOCK, BOLD, CLICKABLE, HEADING, HIDDEN, MARKED, MUTE, STAND_IN, STRUCK } from './flat-tree.ts';
import type { FlatTree, Signature } from './flat-tree.ts';
import { controlText, iconText, imageText, isFootnoteMark, isInPageLink } from './inline-marks.ts';
import { isLinkToTop, isRaised, superscriptJoint } from './inline-marks.ts';
import { allElements, attribute, isElement, rawText, textOf, UNSEEN } from './parse-html.ts';
import type { Element, Parent } from './parse-html.ts';
import { DOCUMENT_SIGNATURE, signatureOfElement, TEXT_SIGNATURE } from './signature.ts';
import { appearanceFinder, BOLD_CLASS, isBold, isHidden, type Appearance } from './style-rules.ts';
import { stepsOf } from './xpath.ts';

const TABLE_PARTS = new Set('table caption tr td th'.split(' '));
const INHERITED = HIDDEN | BOLD | HEADING | CLICKABLE | STRUCK;
/** An image that says more than this is a picture, and no sign such as a tick. */
const SIGN_LENGTH = 24;
/** The end of a line is all that a superscript needs to see of it. */
const TAIL_LENGTH = 24;

/** What a page's style sheets and notes make of its elements. */
export interface Surroundings {
  appearanceOf: (element: Element) => Appearance;
  /** The superscripts that open a note somewhere on the page. */
  noteMarks: ReadonlySet<string>;
}

/** A step of FNV-1a, on whole words. */
const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x01000193) ^ (hash >>> 15);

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

class Flattener {
  private readonly signatures: Signature[] = [];
  private readonly parent: number[] = [];
  private readonly end: number[] = [];
  private readonly textStart: number[] = [];
  private readonly textEnd: number[] = [];
  private readonly hash: number[] = [];
  private readonly flags: number[] = [];
  private readonly steps: string[] = [];
  private readonly standIns = new Map<number, string>();
  private readonly links = new Map<number, string>();
  private readonly pieces: string[] = [];
  private length = 0;
  /** What comes between the last text and the next. */
  private gap: '' | ' ' | '\n' = '';
  private count = 0;
  /** The last text that is not mute, and the last that stands in for nothing. */
  private lastSaid = 0;
  private lastText = 0;

  constructor(private readonly around: Surroundings) {}

  flatten(document: Parent): FlatTree {
    const root = this.open(DOCUMENT_SIGNATURE, -1, BLOCK, '');
    this.addChildren(document, root, 0, false);
    this.close(root);
    const whole = (numbers: number[]): Int32Array => Int32Array.from(numbers.slice(0, this.count));
    return {
      text: this.pieces.join(''),
      ...{ signatures: this.signatures.slice(0, this.count), steps: this.steps.slice(0, this.count) },
      ...{ parent: whole(this.parent), end: whole(this.end), hash: whole(this.hash) },
      ...{ textStart: whole(this.textStart), textEnd: whole(this.textEnd) },
      ...{ flags: Uint16Array.from(this.flags.slice(0, this.count)), standIns: this.standIns, links: this.links },
    };
  }

  private open(signature: Signature, parent: number, flags: number, step: string): number {
    const node = this.count++;
    this.signatures[node] = signature;
    this.parent[node] = parent;
    this.flags[node] = flags;
    this.steps[node] = step;
    this.textStart[node] = this.length;
    this.hash[node] = signature.hash;
    return node;
  }

  private close(node: number): void {
    this.end[node] = this.count;
    this.textEnd[node] = this.length;
    const parent = this.parent[node] as number;
    if (parent >= 0) this.hash[parent] = mix(this.hash[parent] as number, this.hash[node] as number);
  }

  private addChildren({ childNodes }: Parent, node: number, flags: number, preformatted: boolean): void {
    const steps = stepsOf(childNodes);
    childNodes.forEach((child, index) => {
      if (isElement(child)) this.addElement(child, index, steps[index] as string, node, flags, preformatted);
      else if (!preformatted) this.addText(textOf(child) ?? '', node, flags);
      else
        for (const [at, line] of (textOf(child) ?? '').split('\n').entries()) {
          if (at > 0) this.gap = '\n';
          this.addText(line, node, flags);
        }
    });
  }

  /** Says whether the element is a footnote mark, and else writes what joins a superscript to its base. */
  private isMark(element: Element, index: number, parent: number, flags: number): boolean {
    if (!isInPageLink(element) && !isRaised(element)) return false;
    const before =
      this.gap === '\n'
        ? ''
        : this.pieces
            .slice(-4)
            .join('')
            .slice(-TAIL_LENGTH)
            .replace(/^[^]*\n/, '');
    if (isFootnoteMark(element, { before, index }, this.around.noteMarks) || isLinkToTop(element)) return true;
    if (isRaised(element) && this.gap === '') this.addText(superscriptJoint(element, { before, index }), parent, flags);
    return false;
  }

  private addElement(element: Element, index: number, step: string, parent: number, outer: number, pre: boolean): void {
    const tag = element.tagName;
    if (tag === 'br') return void (this.gap = '\n');
    if ((UNSEEN.has(tag) && tag !== 'svg') || this.isMark(element, index, parent, outer)) return;
    const [appearance, signature] = [this.around.appearanceOf(element), signatureOfElement(element)];
    const href = tag === 'a' ? attribute(element, 'href') : undefined;
    const flags = flagsOf(signature, appearance, outer) | (href === undefined ? 0 : CLICKABLE);
    if (flags & BLOCK) this.gap = '\n';
    else if (appearance.display === 'table-cell') this.gap ||= ' ';
    const node = this.open(signature, parent, flags, step);
    if (tag === 'input' || tag === 'select') this.addStandIn(controlText(element), node, flags, true);
    else if (tag === 'svg' || element.childNodes.length === 0) {
      const text = tag === 'img' ? imageText(element) : iconText(element);
      this.addStandIn(text, node, flags, text !== '' && isSign(element, text, flags));
    } else this.addChildren(element, node, flags & INHERITED, pre || tag === 'pre' || tag === 'textarea');
    if (flags & BLOCK) this.gap = '\n';
    // An empty cell holds its column's place.
    const isCell = tag === 'td' || tag === 'th';
    if (this.count === node + 1 && !isCell) return void (this.count = node);
    if (this.lastSaid < node && !isCell) this.flags[node] = flags | MUTE;
    if (href !== undefined) this.links.set(node, href);
    this.close(node);
  }

  private addStandIn(raw: string, parent: number, flags: number, speaks: boolean): void {
    const text = raw && collapseSpace(raw).trim();
    if (text === '') return;
    const node = this.open(TEXT_SIGNATURE, parent, (flags & INHERITED) | STAND_IN | (speaks ? 0 : MUTE), '');
    this.standIns.set(node, text);
    this.hash[node] = crc32(text) | 0;
    if (speaks) this.lastSaid = node;
    this.close(node);
  }

  private addText(raw: string, parent: number, flags: number): void {
    if (!/\S/.test(raw)) return void (this.gap ||= raw && ' ');
    for (const part of cutText(collapseSpace(raw))) {
      const text = part.trim();
      if (part.startsWith(' ')) this.gap ||= ' ';
      if (text === '') continue;
      this.write(text, parent, flags & BOLD || /[:：]$/.test(text) ? flags | MARKED : flags);
      if (part.endsWith(' ')) this.gap = ' ';
    }
  }

  private write(text: string, parent: number, flags: number): void {
    const gap = this.length > 0 ? this.gap : '';
    // The colon may stand outside its label's element.
    if (/^[:：]$/.test(text) && gap !== '\n') this.flags[this.lastText] = (this.flags[this.lastText] ?? 0) | MARKED;
    this.pieces.push(gap, text);
    this.length += gap.length;
    const node = this.open(TEXT_SIGNATURE, parent, flags, '');
    this.length += text.length;
    this.hash[node] = crc32(text) | 0;
    [this.gap, this.lastText, this.lastSaid] = ['', node, node];
    this.close(node);
  }
}

function flagsOf({ tag, tokens }: Signature, appearance: Appearance, outer: number): number {
  const heading = headingLevel(tag) > 0;
  const boldTag = heading || tag === 'th' || BOLD_TAGS.has(tag) || tokens.some((one) => BOLD_CLASS.test(one.slice(1)));
  let flags = outer & ~BOLD;
  if (isBold(appearance, boldTag || (outer & BOLD) > 0)) flags |= BOLD;
  if (heading) flags |= HEADING;
  if (tag === 'button') flags |= CLICKABLE;
  if (STRUCK_TAGS.has(tag) || appearance['text-decoration'] === 'line-through') flags |= STRUCK;
  if (isHidden(appearance)) flags |= HIDDEN | BLOCK;
  return TABLE_PARTS.has(tag) || isBlock(tag, appearance) ? flags | BLOCK : flags;
}

export function flatten(document: Parent, around?: Surroundings): FlatTree {
  return new Flattener(around ?? { appearanceOf: stylesOf(document), noteMarks: new Set() }).flatten(document);
}
