/** Writes a page's texts into its tree, on lines, with white space collapsed. */

import { cutText } from './cut-text.ts';
import { AFTER_BREAK, AFTER_GAP, AFTER_SPACE, BOLD, HIDDEN, MARKED, MUTE, STAND_IN } from './flat-tree.ts';
import type { Edge, Seams } from './seams.ts';
import type { TreeBuilder } from './tree-builder.ts';
import { collapseSpace, isBlank } from './white-space.ts';

type Gap = '' | ' ' | '\n';

/** Where the text on the screen stands. */
export interface Bookmark {
  shownGap: Gap;
  line: string;
  edges: Edge[];
}

/** The end of a line is all that the next text needs to see of it. */
const TAIL_LENGTH = 24;
const WIDE_GAP = /\u00a0 ?\u00a0+/;
/** Of more edges than this between two texts, the others tell nothing new. */
const MOST_EDGES = 16;

export class LineWriter {
  /** The last text that is not mute. */
  lastSaid = 0;
  private afterGap = false;
  /** What comes between the last text and the next: in the tree's text, and on the screen, where nothing hidden counts. */
  private gap: Gap = '';
  private shownGap: Gap = '\n';
  /** The last line on the screen, or its end. */
  private line = '';
  private edges: Edge[] = [];

  constructor(
    private readonly tree: TreeBuilder,
    private readonly seams: Seams,
  ) {}

  /** The next text would run straight on from the last. */
  get runsOn(): boolean {
    return this.shownGap === '';
  }

  /** The end of the line so far. */
  get tail(): string {
    return this.shownGap === '\n' ? '' : (this.line = this.line.slice(-TAIL_LENGTH));
  }

  breakLine(): void {
    this.gap = this.shownGap = '\n';
  }

  breakUnseen(): void {
    this.gap = '\n';
  }

  addSpace(): void {
    this.gap ||= ' ';
    this.shownGap ||= ' ';
  }

  addEdge(edge: Edge): void {
    if (this.edges.length < MOST_EDGES) this.edges.push(edge);
  }

  /** What is hidden leaves the screen as it was: it is written between this and `resume`. */
  pause(): Bookmark {
    const { shownGap, line, edges } = this;
    this.edges = [];
    return { shownGap, line, edges };
  }

  resume({ shownGap, line, edges }: Bookmark): void {
    [this.shownGap, this.line, this.edges] = [shownGap, line, edges];
  }

  addStandIn(raw: string, parent: number, flags: number, speaks: boolean): void {
    const text = raw && collapseSpace(raw).trim();
    if (text === '') return;
    const node = this.tree.addStandIn(text, parent, flags | STAND_IN | (speaks ? 0 : MUTE));
    if (speaks) this.lastSaid = node;
  }

  addLines(raw: string, parent: number, flags: number): void {
    for (const [at, line] of raw.split('\n').entries()) {
      if (at > 0) this.breakLine();
      this.addText(line, parent, flags);
    }
  }

  addText(raw: string, parent: number, flags: number): void {
    if (isBlank(raw)) return raw === '' ? undefined : this.addSpace();
    if (!WIDE_GAP.test(raw)) return this.addParts(raw, parent, flags);
    for (const [at, part] of raw.split(WIDE_GAP).entries()) {
      if (at > 0) this.addSpace();
      this.afterGap ||= at > 0;
      this.addParts(part, parent, flags);
    }
  }

  /** What joins a superscript to its base is all that stands between them. */
  addJoint(joint: string, parent: number, flags: number): void {
    this.edges = [];
    this.addText(joint, parent, flags);
  }

  private addParts(raw: string, parent: number, flags: number): void {
    for (const part of cutText(collapseSpace(raw))) {
      const text = part.trim();
      if (part.startsWith(' ')) this.addSpace();
      if (text === '') continue;
      if (this.shownGap === '' && this.edges.length > 0) this.closeSeam(text, parent, flags);
      this.write(text, parent, flags & BOLD || text.endsWith(':') || text.endsWith('：') ? flags | MARKED : flags);
      if (part.endsWith(' ')) this.addSpace();
    }
  }

  private closeSeam(text: string, parent: number, flags: number): void {
    const joint = this.seams.jointOf(this.tail, text, this.edges);
    if (joint === '\n') this.breakLine();
    else if (joint === ' ') this.addSpace();
    else if (joint !== '' && !(flags & HIDDEN)) this.write(joint, parent, flags);
  }

  private write(text: string, parent: number, flags: number): void {
    const { gap, shownGap } = this;
    const joint = shownGap === '\n' ? AFTER_BREAK : shownGap === ' ' ? AFTER_SPACE : 0;
    this.lastSaid = this.tree.addText(text, gap, parent, flags | joint | (this.afterGap ? AFTER_GAP : 0));
    this.afterGap = false;
    this.line = shownGap === '\n' ? text : this.line + shownGap + text;
    this.gap = this.shownGap = '';
    if (this.edges.length > 0) this.edges = [];
  }
}
