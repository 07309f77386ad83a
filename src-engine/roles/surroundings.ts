/** Where a node stands on its page: among links, the site's own words or labelled facts, and how far from the subject. */

import {
  BOLD,
  CLICKABLE,
  commonAncestor,
  endOf,
  has,
  holds,
  hashOf,
  HEADING,
  HIDDEN,
  isText,
  parentOf,
} from '../html/flat-tree.ts';
import { sizeOf, tagOf, textOf, type FlatTree } from '../html/flat-tree.ts';
import type { Features } from '../webtables/classifier.ts';
import { furnitureAround } from '../html/furniture.ts';
import { levelOf } from './label-extent.ts';
import { SUGGESTING } from './words.ts';

/** In texts: the neighbourhoods that are measured. */
const [NEAR, WIDE] = [6, 30];
/** A heading speaks for at most this many texts after it. */
const UNDER_HEADING = 200;
const HEADING_LENGTH = 90;

const SORTS = ['all', 'linked', 'own', 'varying', 'labelled', 'varyingLength'] as const;
type Sort = (typeof SORTS)[number];

const signedLog = (value: number): number => Math.sign(value) * Math.log2(1 + Math.abs(value));

export class Surroundings {
  /** For each node, how many texts of each sort come before it. */
  private readonly before: Record<Sort, Int32Array>;
  /** The ranges of nodes under headings that suggest other pages. */
  private readonly suggestions: [number, number][];
  /** The node of the page's subject, if it has one. */
  subject: number | undefined;

  /** `recurs` tells the texts that most pages have, and `labelled` are the first nodes of labelled values. */
  constructor(
    readonly tree: FlatTree,
    recurs: (hash: number) => boolean,
    labelled: ReadonlySet<number>,
  ) {
    const size = sizeOf(tree);
    this.before = Object.fromEntries(SORTS.map((sort) => [sort, new Int32Array(size + 1)])) as Record<Sort, Int32Array>;
    const headings: number[] = [];
    const counts: Record<Sort, number> = { all: 0, linked: 0, own: 0, varying: 0, labelled: 0, varyingLength: 0 };
    for (let node = 0; node < size; node++) {
      const length = isText(tree, node) ? (tree.textEnd[node] as number) - (tree.textStart[node] as number) : 0;
      if (length > 1) {
        const own = recurs(hashOf(tree, node));
        counts.all++;
        counts.linked += Number(has(tree, node, CLICKABLE));
        counts.own += Number(own);
        counts.varying += Number(!own && !has(tree, node, HIDDEN));
        counts.varyingLength += own || has(tree, node, HIDDEN) ? 0 : length;
      }
      counts.labelled += Number(labelled.has(node));
      for (const sort of SORTS) this.before[sort][node + 1] = counts[sort];
      if (length > 1 && length <= HEADING_LENGTH && has(tree, node, HEADING | BOLD)) headings.push(node);
    }
    const suggesting = (node: number): boolean => !has(tree, node, CLICKABLE) && SUGGESTING.test(textOf(tree, node));
    this.suggestions = headings.flatMap((node, at) => (suggesting(node) ? [[node, this.endUnder(headings, at)]] : []));
  }

  /** What a heading is over ends with the element that it opens, or at the next heading of its rank. */
  private endUnder(headings: readonly number[], at: number): number {
    const [{ tree }, heading] = [this, headings[at] as number];
    let holder = heading;
    while (holder > 0 && this.count('all', heading, endOf(tree, holder)) < 3) holder = parentOf(tree, holder);
    const isPeer = (node: number): boolean =>
      !has(tree, node, CLICKABLE) &&
      levelOf(tree, node) <= Math.min(levelOf(tree, heading), 6) &&
      this.count('all', heading, node) > 1;
    return Math.min(endOf(tree, holder), headings.slice(at + 1, at + UNDER_HEADING).find(isPeer) ?? Infinity);
  }

  count(sort: Sort, from = 0, to = sizeOf(this.tree)): number {
    return (this.before[sort][to] ?? 0) - (this.before[sort][from] ?? 0);
  }

  private under(sort: Sort, node: number): number {
    return this.count(sort, node, endOf(this.tree, node));
  }

  /** The shares of links, of the site's words and of labelled values in the smallest element with this many texts. */
  private around(node: number, texts: number): [number, number, number] {
    while (node > 0 && this.under('all', node) < texts) node = parentOf(this.tree, node);
    const all = Math.max(1, this.under('all', node));
    return [this.under('linked', node) / all, this.under('own', node) / all, this.under('labelled', node) / all];
  }

  private isUnderSuggestion(node: number): boolean {
    const isOver = ([from, to]: [number, number], other = node): boolean => from <= other && other < to;
    return this.suggestions.some(
      (range) =>
        isOver(range) && !isOver(range, this.subject ?? -1) && this.count('all', range[0], node) <= UNDER_HEADING,
    );
  }

  private isIn(node: number, ...tags: string[]): number {
    while (node > 0 && !tags.includes(tagOf(this.tree, node))) node = parentOf(this.tree, node);
    return Number(node > 0);
  }

  featuresAt(node: number): Features {
    const { tree, subject } = this;
    const [varying, from] = [Math.max(1, this.count('varying')), subject ?? 0];
    const [[nearLinks, nearOwn, nearLabelled], [wideLinks, wideOwn, wideLabelled]] = [
      this.around(node, NEAR),
      this.around(node, WIDE),
    ];
    const shared = commonAncestor(tree, Math.min(node, from), Math.max(node, from));
    const furniture = furnitureAround(tree, node);
    // A footer that is never closed may hold all of the page. A dialog without the page's subject is one whatever its size.
    const isDialog =
      furniture?.part === 'dialog' && furniture.byTag && subject !== undefined && !holds(tree, furniture.node, subject);
    const called = isDialog ? 1 : furniture ? 1 - this.under('varying', furniture.node) / varying : 0;
    return {
      nearLinks,
      nearOwn,
      nearLabelled,
      wideLinks,
      wideOwn,
      wideLabelled,
      values: Math.log2(varying),
      position: this.count('varying', 0, node) / varying,
      ownAfter: this.count('own', node) / Math.max(1, this.count('own')),
      textsFromSubject: subject === undefined ? 0 : signedLog(this.count('all', subject, node)),
      valuesFromSubject: subject === undefined ? 0 : signedLog(this.count('varying', subject, node)),
      textsWithSubject: subject === undefined ? 0 : Math.log2(1 + this.under('all', shared)),
      shareWithSubject: this.under('all', shared) / Math.max(1, this.count('all')),
      labelledAfter: this.count('labelled', node) / Math.max(1, this.count('labelled')),
      furnitureTag: furniture?.byTag ? called : this.isIn(node, 'aside') / 2,
      furnitureWord: furniture && !furniture.byTag ? called : 0,
      suggested: Number(this.isUnderSuggestion(node)),
      inButton: this.isIn(node, 'button', 'label'),
      inItem: this.isIn(node, 'li'),
    };
  }
}
