/** A parsed document to its flow of text. */

import { remembering } from '../base/remember.ts';
import { BOLD, headingLevel, isBlock } from '../html/tags.ts';
import { collapseSpace } from '../html/white-space.ts';
import type { Surroundings as Styles } from '../html/flatten.ts';
import { cutText } from '../html/cut-text.ts';
import { BAR, CONTROLS, emptyFlow, joinRuns, type Box, type Flow, type Run } from './flow.ts';
import {
  controlText,
  iconOf,
  iconText,
  imageText,
  isFootnoteMark,
  isInPageLink,
  isLinkToTop,
  isRaised,
  superscriptJoint,
} from '../html/inline-marks.ts';
import { markZones } from './mark-zones.ts';
import { attribute, isElement, textOf, UNSEEN, type Element, type Node, type Parent } from '../html/parse-html.ts';
import { BOLD_CLASS, isBold, isHidden } from '../html/style-rules.ts';
import { stepsOf } from '../html/xpath.ts';
import { zoneOfRole, zoneOfToken, type Zone } from './zones.ts';

type Surroundings = Styles & { resolve: (href: string) => string | undefined };
type Dress = Pick<Run, 'box' | 'bold' | 'heading' | 'clickable' | 'link' | 'panel'> & { preformatted: boolean };

/** What the attributes of an element say of it. */
interface Outfit {
  tokens: readonly string[];
  zone: Zone | undefined;
  /** It is for screen readers alone. */
  unseen: boolean;
  bold: boolean;
}

/** A table with more rows than this holds records, and is not a page's layout. */
const MOST_LAYOUT_ROWS = 300;
const CELLS = new Set(['table', 'caption', 'tbody', 'thead', 'tfoot', 'tr', 'td', 'th', 'body']);
const FOR_SCREEN_READERS = /\b(sr-only|visually-?hidden|screen-?reader(-text)?|offscreen)$/;

/** A footer inside one of these is that of an entry, and not of the page. */
const ENTRIES = new Set(['article', 'section', 'li', 'blockquote', 'figure']);
const LOOKS = new Set(['style', 'size', 'color', 'bgcolor', 'width']);
const LOOK_LENGTH = 60;
const NO_OUTFIT: Outfit = { tokens: [], zone: undefined, unseen: false, bold: false };

/** Where each `dd` stands before its `dt`, as a number does over its caption, the order in which they are read. */
function termsFirst(children: readonly Node[]): number[] | undefined {
  if (children.find(isElement)?.tagName !== 'dd') return undefined;
  const parts = children.flatMap((node, at) => (isElement(node) ? at : []));
  const turned = parts.length % 2 === 0 && parts.every((at, n) => children[at]?.nodeName === (n % 2 ? 'dt' : 'dd'));
  return turned ? parts.map((_, n) => parts[n ^ 1] as number) : undefined;
}

const outfitFor = remembering((key): Outfit => {
  const [property = '', classes = '', id = '', looks = ''] = key.split('\0');
  const signed = (sign: string, names: string): string[] => names.match(/\S+/g)?.map((one) => sign + one) ?? [];
  const tokens = [...signed('@', property), ...signed('.', classes), ...signed('#', id)];
  const zone = tokens.map((token) => (token[0] === '@' ? undefined : zoneOfToken(token))).find(Boolean);
  const look = looks.replace(/display\s*:[^;]*;?|[\s/]/g, '').slice(0, LOOK_LENGTH);
  const has = (name: RegExp): boolean => tokens.some((token) => token[0] === '.' && name.test(token.slice(1)));
  return {
    tokens: look ? [...tokens, `~${look}`] : tokens,
    zone,
    unseen: has(FOR_SCREEN_READERS),
    bold: has(BOLD_CLASS),
  };
});

function outfitOf({ attrs }: Element): Outfit {
  let [property, classes, id] = ['', '', ''];
  let looks: string | undefined;
  for (const { name, value } of attrs) {
    if (name === 'class') classes = value;
    else if (name === 'id') id = value;
    else if (name === 'itemprop') property = value;
    else if (LOOKS.has(name)) looks = looks === undefined ? value : `${looks},${value}`;
  }
  // Pages from before style sheets tell their elements apart by looks alone.
  if (classes || id) return outfitFor(`${property}\0${classes}\0${id}`);
  return property || looks ? outfitFor(`${property}\0\0\0${looks ?? ''}`) : NO_OUTFIT;
}

class FlowReader {
  readonly runs: Run[] = [];
  /** The boxes whose markup calls them furniture, inner ones first. */
  readonly zoned: [Box, Zone][] = [];
  private line = 0;
  private spaceOwed = false;
  private entries = 0;

  constructor(private readonly around: Surroundings) {}

  readChildren({ childNodes }: Parent, dress: Dress): void {
    const [steps, order] = [stepsOf(childNodes), termsFirst(childNodes)];
    for (let at = 0; at < (order ?? childNodes).length; at++) {
      const index = order?.[at] ?? at;
      const node = childNodes[index] as Node;
      if (isElement(node)) this.readElement(node, steps[index] ?? '', index, dress);
      else if (dress.preformatted) this.writeLines(textOf(node) ?? '', dress);
      else this.write(textOf(node) ?? '', dress);
    }
  }

  private writeLines(text: string, dress: Dress): void {
    text.split('\n').forEach((line, number) => {
      if (number > 0) this.line++;
      this.write(line, dress);
    });
  }

  private write(raw: string, { box, bold, heading, clickable, link, panel }: Dress, image = false): void {
    if (!/\S/.test(raw)) return void (this.spaceOwed ||= raw !== '');
    const whole = collapseSpace(raw);
    for (const part of image ? [whole] : cutText(whole)) {
      const text = part.trim();
      const spaced = this.spaceOwed || part.startsWith(' ');
      this.spaceOwed = text === '' || image ? spaced || CONTROLS.has(box.tag) : part.endsWith(' ');
      // A bullet before a line is no part of it.
      if (text === '' || (BAR.test(text) && this.runs.at(-1)?.line !== this.line)) continue;
      const { line } = this;
      this.runs.push({
        text,
        box,
        line,
        spaced,
        bold,
        heading,
        clickable,
        link,
        image,
        panel,
        zone: undefined,
        key: undefined,
      });
    }
  }

  private endLine(): void {
    if (this.runs.at(-1)?.line === this.line) this.line++;
  }

  /** Deals with a footnote mark or a superscript. Says whether the element is to be left out. */
  private isMark(element: Element, index: number, outer: Dress): boolean {
    if (element.tagName === 'a' && !isInPageLink(element)) return false;
    const position = {
      before: joinRuns(this.runs.slice(-2).filter(({ line }) => line === this.line)).slice(-24),
      index,
    };
    if (isFootnoteMark(element, position, this.around.noteMarks) || isLinkToTop(element)) return true;
    if (isRaised(element) && !this.spaceOwed) this.write(superscriptJoint(element, position), outer);
    return false;
  }

  private readElement(element: Element, step: string, index: number, outer: Dress): void {
    const tag = element.tagName;
    if (tag === 'br') return void this.line++;
    if (tag === 'hr') return void (this.line += 2);
    if ((UNSEEN.has(tag) && tag !== 'svg') || (tag === 'input' && attribute(element, 'type') === 'hidden')) return;
    if (tag === 'tbody' && element.childNodes.filter(isElement).length > MOST_LAYOUT_ROWS) return;
    const appearance = this.around.appearanceOf(element);
    const hidden = isHidden(appearance);
    const { tokens: own, zone: named, unseen, bold } = outfitOf(element);
    // Words for screen readers may label what follows them, but are no part of a link or a heading.
    if (unseen && tag !== 'h1' && (headingLevel(tag) > 0 || outer.heading > 0 || outer.box.tag === 'a')) return;
    const block = CELLS.has(tag) || unseen || isBlock(tag, hidden ? {} : appearance);
    if ((hidden && !block) || ((tag === 'a' || isRaised(element)) && this.isMark(element, index, outer))) return;

    const icon = iconOf(element);
    const tokens = icon ? [...own, `%${icon}`] : own;
    const parent = outer.box;
    const from = this.runs.length;
    const box: Box = { tag, step, tokens, parent, children: [], depth: parent.depth + 1, block, from, to: from };
    const heading = headingLevel(tag) || outer.heading;
    const href = tag === 'a' ? attribute(element, 'href') : undefined;
    const dress: Dress = {
      box,
      bold: isBold(appearance, outer.bold || bold || heading > 0 || BOLD.has(tag) || tag === 'th'),
      heading,
      clickable: outer.clickable || href !== undefined || tag === 'button',
      link: href === undefined ? outer.link : this.around.resolve(href),
      panel: hidden ? box : outer.panel,
      preformatted: outer.preformatted || tag === 'pre',
    };
    if (block) this.endLine();
    else if (appearance.display === 'table-cell') this.spaceOwed = true;
    this.entries += Number(ENTRIES.has(tag));
    if (CONTROLS.has(tag)) this.write(controlText(element) || '…', dress, true);
    else if (tag !== 'svg' && element.childNodes.length > 0) this.readChildren(element, dress);
    else if (!dress.clickable) this.write(tag === 'img' ? imageText(element) : iconText(element), dress, true);
    this.entries -= Number(ENTRIES.has(tag));
    if (block) this.endLine();

    box.to = this.runs.length;
    if (box.to === from) return;
    parent.children.push(box);
    const footer = tag === 'footer' && this.entries === 0 ? 'footer' : undefined;
    const zone = zoneOfRole(tag) ?? zoneOfRole(attribute(element, 'role') ?? '') ?? footer ?? named;
    if (zone && tag !== 'body' && tag !== 'html') this.zoned.push([box, zone]);
  }
}

export function readFlow(document: Parent, around: Surroundings): Flow {
  const { root } = emptyFlow();
  const reader = new FlowReader(around);
  const plain = { bold: false, heading: 0, clickable: false, link: undefined, panel: undefined, preformatted: false };
  reader.readChildren(document, { box: root, ...plain });
  root.to = reader.runs.length;
  markZones(reader.runs, reader.zoned);
  return { root, runs: reader.runs };
}
