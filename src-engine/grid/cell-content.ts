/** The content of a cell or heading as a reader sees it: lines of text with their links, and nested tables. */

import {
  controlText,
  iconText,
  imageText,
  isFootnoteMark,
  isLinkToTop,
  isRaised,
  superscriptJoint,
} from '../html/inline-marks.ts';
import { isLine, type Content, type Grid, type Line } from './grid.ts';
import { attribute, contains, isElement, textOf, UNSEEN, type Element } from '../html/parse-html.ts';
import { isBold, isHidden, type Appearance } from '../html/style-rules.ts';
import { BLOCKS, BOLD, headingLevel, isBlock } from '../html/tags.ts';
import { collapseSpace, isBlank } from '../html/white-space.ts';

export interface Surroundings {
  appearanceOf: (element: Element) => Appearance;
  /** The superscripts that open a note somewhere on the page. */
  noteMarks: ReadonlySet<string>;
  /** The address that a link leads to, or nothing for one that leads nowhere. */
  resolve: (href: string) => string | undefined;
  /** Lifts a table out. `heading` is the last heading met before it. */
  lift: (table: Element, heading: string) => Grid;
  /** Told of each field that a reader could fill in. */
  meetField: () => void;
}

/** What the elements around a piece of text make of it. */
interface Dress {
  style: string;
  bold: boolean;
  heading: boolean;
  clickable: boolean;
  preformatted: boolean;
  image: boolean;
  link: string | undefined;
}

const TAIL_LENGTH = 24;
function isField(element: Element): boolean {
  if (element.tagName !== 'input') return element.tagName === 'select' || element.tagName === 'textarea';
  return !/^(hidden|submit|button|image|reset)$/i.test(attribute(element, 'type') ?? '');
}

class ContentReader {
  readonly content: Content = [];
  /** Images and form fields, which count only in a cell that holds nothing else. */
  readonly standIns: [Element, Dress][] = [];
  readonly hiddenBlocks: Element[] = [];
  private line: Line | undefined;
  private spaceOwed = false;
  private plainWords = false;
  /** The end of the line, which is all that a superscript needs to see of a line of any length. */
  private tail = '';
  private heading = '';

  constructor(private readonly around: Surroundings) {}

  write(raw: string, dress: Dress): void {
    if (isBlank(raw)) return void (this.spaceOwed ||= raw !== '');
    const spaced = collapseSpace(raw);
    const text = spaced.trim();
    if (spaced.startsWith(' ')) this.spaceOwed = true;
    if (text === '') return;
    const line = this.line ?? this.startLine(dress);
    const boldSoFar = line.boldLength === line.text.length;
    const added = this.spaceOwed && line.text ? ` ${text}` : text;
    this.tail = (line.text ? this.tail + added : added).slice(-TAIL_LENGTH);
    line.text += added;
    this.spaceOwed = spaced.endsWith(' ');
    if (boldSoFar && (dress.bold || text === ':')) line.boldLength = line.text.length;
    this.plainWords ||= !dress.clickable && /[\p{L}\d]/u.test(text);
    line.clickable = (line.clickable || dress.clickable) && !this.plainWords;
    line.endStyle = dress.style;
    if (dress.link && line.links.at(-1) !== dress.link) line.links.push(dress.link);
    if (line.heading) this.heading = line.text;
  }

  private startLine({ style, heading, image }: Dress): Line {
    this.plainWords = false;
    this.line = { text: '', links: [], style, endStyle: style, boldLength: 0, heading, clickable: false, image };
    this.content.push(this.line);
    return this.line;
  }

  breakLine(): void {
    this.line = undefined;
  }

  readChildren(parent: Element, dress: Dress): void {
    let index = -1;
    for (const node of parent.childNodes) {
      index++;
      if (isElement(node)) this.readElement(node, index, dress);
      else if (!dress.preformatted) this.write(textOf(node) ?? '', dress);
      else {
        (textOf(node) ?? '').split('\n').forEach((text, number) => {
          if (number > 0) this.breakLine();
          this.write(text, dress);
        });
      }
    }
  }

  private readElement(element: Element, index: number, outer: Dress): void {
    const tag = element.tagName;
    if (isField(element)) this.around.meetField();
    if (tag === 'svg') return void this.standIns.push([element, outer]);
    if (UNSEEN.has(tag)) return;
    if (tag === 'table') return this.readTable(element);
    const appearance = this.around.appearanceOf(element);
    // A hidden element that holds a table is a closed tab or panel, which a reader can open.
    if (isHidden(appearance) && !contains(element, (inner) => inner.tagName === 'table')) {
      if (BLOCKS.has(tag)) this.hiddenBlocks.push(element);
      return;
    }
    if (tag === 'br') return this.breakLine();
    if (tag === 'img' || tag === 'input' || tag === 'select') return void this.standIns.push([element, outer]);
    if (element.childNodes.length === 0) this.standIns.push([element, outer]);
    if (tag === 'a' || isRaised(element)) {
      const position = { before: this.line ? this.tail : '', index };
      if (isFootnoteMark(element, position, this.around.noteMarks) || isLinkToTop(element)) return;
      if (tag !== 'a' && !this.spaceOwed) this.write(superscriptJoint(element, position), outer);
    }
    const block = isBlock(tag, appearance);
    if (block) this.breakLine();
    else if (appearance.display === 'table-cell') this.spaceOwed = true;
    this.readChildren(element, this.dress(element, appearance, outer));
    if (block) this.breakLine();
  }

  private readTable(table: Element): void {
    const above = this.content.at(-1);
    const boldLine = above && isLine(above) && above.boldLength === above.text.length ? above.text : undefined;
    const grid = this.around.lift(table, boldLine ?? this.heading);
    const only = grid.rows.length === 1 && grid.rows[0]?.cells.length === 1 ? grid.rows[0].cells[0] : undefined;
    this.breakLine();
    // A table of one cell is only a frame around its content.
    if (only) for (const part of only.content) this.content.push(part);
    else if (grid.rows.length > 0) this.content.push(grid);
    if (!only) this.heading = '';
  }

  private dress(element: Element, appearance: Appearance, outer: Dress): Dress {
    const tag = element.tagName;
    const heading = outer.heading || headingLevel(tag) > 0;
    const className = attribute(element, 'class');
    const href = tag === 'a' ? attribute(element, 'href') : undefined;
    return {
      style: className ? `.${className}` : outer.style || (tag === 'a' ? '' : tag),
      bold: isBold(appearance, outer.bold || heading || BOLD.has(tag)),
      heading,
      clickable: outer.clickable || href !== undefined || tag === 'button',
      preformatted: outer.preformatted || tag === 'pre' || tag === 'textarea',
      image: false,
      link: href === undefined ? outer.link : this.around.resolve(href),
    };
  }
}

export function readContent(holder: Element, bold: boolean, around: Surroundings): Content {
  const reader = new ContentReader(around);
  const dress: Dress = {
    style: '',
    bold,
    heading: false,
    clickable: false,
    preformatted: false,
    image: false,
    link: undefined,
  };
  reader.readChildren(holder, dress);
  const withoutImages = reader.content.filter((part) => !isLine(part) || !part.image);
  // `filter` leaves room to grow, which a million cells would each keep.
  if (withoutImages.length > 0) return withoutImages.slice();

  for (const [element, outer] of reader.standIns) {
    const tag = element.tagName;
    if (tag === 'input' || tag === 'select') reader.write(controlText(element), outer);
    else reader.write(tag === 'img' ? imageText(element) : iconText(element), { ...outer, image: true });
    reader.breakLine();
  }
  // A hidden block that is all the cell holds is a closed panel too.
  for (const panel of reader.content.length > 0 ? [] : [...reader.hiddenBlocks]) {
    reader.readChildren(panel, dress);
    reader.breakLine();
  }
  return reader.content;
}
