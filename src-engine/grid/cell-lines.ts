/** Gathers the texts of a cell or a heading into lines, with the tables that are nested between them. */

import { AFTER_BREAK, AFTER_SPACE, BOLD, CHOSEN, endOf, has, HIDES, holdsTag, signatureOf } from '../html/flat-tree.ts';
import { inFullAt, RATING, STAND_IN, STRUCK, TEXT, textOf, WEIGHTED, type FlatTree } from '../html/flat-tree.ts';
import * as tags from '../html/tags.ts';
import { isLine, type Content, type Grid, type Line } from './grid.ts';

export interface Source {
  tree: FlatTree;
  /** The address that a link leads to, or nothing for one that leads nowhere. */
  resolve: (href: string) => string | undefined;
  /** Lifts a table out. `heading` is the last heading met before it. */
  lift: (table: number, heading: string) => Grid;
}

/** What the elements between a cell and one of its texts make of it. Those around the cell count for nothing. */
interface Dress {
  style: string;
  bold: boolean;
  heading: boolean;
  clickable: boolean;
  href: string | undefined;
}

const PLAIN: Dress = { style: '', bold: false, heading: false, clickable: false, href: undefined };
const BOLD_THROUGHOUT: Dress = { ...PLAIN, bold: true };
const NO_LINKS: string[] = [];
const ENDS_AT_FIRST_COLON = /^[^:：]{1,120}[:：]$/;
const CONTROLS = new Set(['input', 'select']);

/** Whether an element is bold by its own style, and `otherwise` if that does not say. */
export function isBoldAt(tree: FlatTree, node: number, otherwise: boolean): boolean {
  return has(tree, node, WEIGHTED) ? has(tree, node, BOLD) : otherwise;
}

function dressIn(tree: FlatTree, node: number, outer: Dress): Dress {
  const { tag, classes } = signatureOf(tree, node);
  const heading = outer.heading || tags.headingLevel(tag) > 0;
  const href = tag === 'a' ? tree.links.get(node) : undefined;
  return {
    style: classes ? `.${classes}` : outer.style || (tag === 'a' ? '' : tag),
    bold: isBoldAt(tree, node, outer.bold || heading || tags.BOLD.has(tag)),
    heading,
    clickable: outer.clickable || href !== undefined || tag === 'button',
    href: href ?? outer.href,
  };
}

class LineGatherer {
  readonly content: Content = [];
  /** The elements of images and form fields, and hidden blocks. They count only in a cell that holds nothing else. */
  readonly standIns: [number, Dress][] = [];
  readonly panels: number[] = [];
  private line: Line | undefined;
  private plainWords = false;
  /** The link that the line's last text is in. */
  private href: string | undefined;
  private heading = '';

  constructor(private readonly source: Source) {}

  addChildren(parent: number, dress: Dress): void {
    const { tree } = this.source;
    for (let node = parent + 1, end = endOf(tree, parent); node < end; node = endOf(tree, node)) {
      const { tag } = signatureOf(tree, node);
      if (tag === 'table') this.addTable(node);
      else if (tag !== TEXT) this.addElement(node, tag, dress);
      else if (!has(tree, node, STAND_IN)) this.addText(node, dress, false);
      else if (has(tree, node, RATING)) this.addRating(node, dress);
    }
  }

  addStandIn(element: number, dress: Dress): void {
    this.line = undefined;
    this.addText(element + 1, dress, !CONTROLS.has(signatureOf(this.source.tree, element).tag));
  }

  /** Stars are a value beside any text, on a line of their own. */
  private addRating(node: number, dress: Dress): void {
    this.line = undefined;
    this.addText(node, dress, false);
    this.line = undefined;
  }

  private addElement(node: number, tag: string, outer: Dress): void {
    const { tree } = this.source;
    if (!has(tree, node, HIDES)) {
      if (endOf(tree, node) === node + 2 && has(tree, node + 1, STAND_IN) && !has(tree, node + 1, CHOSEN | RATING))
        this.standIns.push([node, outer]);
      else this.addChildren(node, dressIn(tree, node, outer));
    } else if (holdsTag(tree, node, 'table')) {
      // It is a closed tab or panel, which a reader can open.
      this.addChildren(node, dressIn(tree, node, outer));
      this.line = undefined;
    } else if (tags.BLOCKS.has(tag)) this.panels.push(node);
  }

  private addText(node: number, dress: Dress, image: boolean): void {
    const { tree, resolve } = this.source;
    const text = textOf(tree, node);
    const line = this.line && !has(tree, node, AFTER_BREAK) ? this.line : this.startLine(node, dress, image);
    const boldSoFar = line.boldLength === line.text.length;
    // A text is cut after its first colon.
    if (dress.href !== undefined && dress.href === this.href) line.linkedColon ||= ENDS_AT_FIRST_COLON.test(line.text);
    this.href = dress.href;
    line.text += line.text && has(tree, node, AFTER_SPACE) ? ` ${text}` : text;
    if (boldSoFar && (dress.bold || text === ':')) line.boldLength = line.text.length;
    this.plainWords ||= !dress.clickable && /[\p{L}\d]/u.test(text);
    line.clickable = (line.clickable || dress.clickable) && !this.plainWords;
    line.endStyle = dress.style;
    line.struck &&= has(tree, node, STRUCK);
    line.full ??= inFullAt(tree, node);
    line.to = node + 1;
    const link = dress.href === undefined ? undefined : resolve(dress.href);
    if (link && line.links === NO_LINKS) line.links = [link];
    else if (link && line.links.at(-1) !== link) line.links.push(link);
    if (line.heading) this.heading = line.text;
  }

  private startLine(from: number, { style, heading }: Dress, image: boolean): Line {
    const line = {
      text: '',
      links: NO_LINKS,
      style,
      endStyle: style,
      boldLength: 0,
      heading,
      clickable: false,
      linkedColon: false,
      image,
      struck: has(this.source.tree, from, STRUCK),
      full: undefined,
      from,
      to: from,
    };
    this.plainWords = false;
    this.content.push(line);
    return (this.line = line);
  }

  private addTable(table: number): void {
    const above = this.content.at(-1);
    const boldLine = above && isLine(above) && above.boldLength === above.text.length ? above.text : undefined;
    const grid = this.source.lift(table, boldLine ?? this.heading);
    const only = grid.rows.length === 1 && grid.rows[0]?.cells.length === 1 ? grid.rows[0].cells[0] : undefined;
    this.line = undefined;
    // A table of one cell is only a frame around its content.
    if (only) for (const part of only.content) this.content.push(part);
    else if (grid.rows.length > 0) this.content.push(grid);
    if (!only) this.heading = '';
  }
}

const isImage = (part: Content[number]): boolean => isLine(part) && part.image;

export function readContent(source: Source, holder: number, bold: boolean): Content {
  const gatherer = new LineGatherer(source);
  const dress = bold ? BOLD_THROUGHOUT : PLAIN;
  gatherer.addChildren(holder, dress);
  const withoutImages = gatherer.content.some(isImage)
    ? gatherer.content.filter((part) => !isImage(part))
    : gatherer.content;
  // A list that was pushed to has room to grow, which a million cells would each keep.
  if (withoutImages.length > 0) return withoutImages.slice();

  for (const [element, outer] of gatherer.standIns) gatherer.addStandIn(element, outer);
  // A hidden block that is all the cell holds is a closed panel too.
  for (const panel of gatherer.content.length > 0 ? [] : [...gatherer.panels]) gatherer.addChildren(panel, dress);
  return gatherer.content;
}
