/** The texts of a page or a record in reading order, with the slot of each and whether it is the template's own. */

import {
  AFTER_BREAK,
  AFTER_SPACE,
  BLOCK,
  endOf,
  has,
  hashOf,
  HIDDEN,
  isText,
  MUTE,
  parentOf,
  signatureOf,
  STAND_IN,
  textOf,
} from '../html/flat-tree.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { fitTemplate, type Fit } from '../template/fit.ts';
import { rangeOf } from '../template/scope.ts';
import type { Scope, Template } from '../template/template.ts';

export interface Text {
  node: number;
  text: string;
  hash: number;
  /** Numbers rise from line to line. */
  line: number;
  /** A space stands before it. */
  spaced: boolean;
  /** It has a letter or a digit. */
  worded: boolean;
  /** The id of its node in the template. None inside a subtree that is the template's own. */
  slot: string | undefined;
  /** It is the template's own, and so no value unless a label says so. */
  own: boolean;
  /** A record or a label has it. */
  taken: boolean;
}

/** A page or a record, aligned with its template. */
export interface Aligned extends Scope {
  fit: Fit;
  texts: Text[];
}

/** What a template says on every page. */
export interface OwnTexts {
  /** As `markOf` gives them. */
  inSlots: string[];
  /** The hashes of those that nearly all pages have, by which they are known in markup that the sample lacked. */
  anywhere: number[];
  /** The signatures of the elements that hold help texts, which a reader looks past. */
  help: string[];
}

export const markOf = ({ slot, hash }: Text): string => `${slot} ${hash}`;

export const isBar = ({ text }: Text): boolean => /^(?:[|•·]|::)$/.test(text);
export const endsInColon = ({ text }: Text): boolean => (text.endsWith(':') && text !== '::') || text.endsWith('：');

/** Something hidden does not break the line that it is in. Puts the last hidden texts on the line before them, and gives it. */
function bridgeHidden(tree: FlatTree, texts: readonly Text[]): number | undefined {
  const shown = texts.findLastIndex(({ node }) => !has(tree, node, HIDDEN));
  const line = texts[shown]?.line;
  if (line !== undefined) for (const hidden of texts.slice(shown + 1)) hidden.line = line;
  return line;
}

export function textsIn(scope: Scope, fit?: Fit): Text[] {
  const [{ tree }, [from, to]] = [scope, rangeOf(scope)];
  const texts: Text[] = [];
  let [line, fixedUntil, reached] = [0, 0, tree.textStart[from] ?? 0];
  for (let node = from; node < to; node = has(tree, node, MUTE) ? endOf(tree, node) : node + 1) {
    const slot = node < fixedUntil ? undefined : fit?.nodes.get(node);
    if (slot?.fixed === hashOf(tree, node)) fixedUntil = endOf(tree, node);
    if (!isText(tree, node)) continue;
    const [start, text, standIn] = [tree.textStart[node] as number, textOf(tree, node), has(tree, node, STAND_IN)];
    const gap = tree.text.slice(reached, start);
    const afterStandIn = has(tree, texts.at(-1)?.node ?? 0, STAND_IN);
    if (standIn ? has(tree, parentOf(tree, parentOf(tree, node)), BLOCK) : gap.includes('\n')) line++;
    const resumes = !standIn && !has(tree, node, HIDDEN | AFTER_BREAK) && has(tree, texts.at(-1)?.node ?? 0, HIDDEN);
    if (resumes) line = bridgeHidden(tree, texts) ?? line;
    reached = tree.textEnd[node] as number;
    const spaced = resumes ? has(tree, node, AFTER_SPACE) : gap !== '' || standIn || afterStandIn;
    const worded = /[\p{L}\p{N}]/u.test(text);
    const own = node < fixedUntil;
    texts.push({ node, text, hash: hashOf(tree, node), line, spaced, worded, slot: slot?.id, own, taken: false });
  }
  return texts;
}

export function align(scope: Scope, template: Template): Aligned {
  const fit = fitTemplate(scope, template);
  return { tree: scope.tree, node: scope.node, children: scope.children, fit, texts: textsIn(scope, fit) };
}

/** The element around a text, on its line, that is nearest and has a class. */
export function inlineHolderOf(tree: FlatTree, { node }: Text): number | undefined {
  let holder = parentOf(tree, node);
  while (!has(tree, holder, BLOCK) && !isNamed(tree, holder)) holder = parentOf(tree, holder);
  return has(tree, holder, BLOCK) && !has(tree, holder, HIDDEN) ? undefined : holder;
}

/** The index of the first text at or after a node. */
export function indexAt(texts: readonly Text[], node: number): number {
  let [low, high] = [0, texts.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((texts[middle] as Text).node < node) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function textsUnder({ tree, texts }: Pick<Aligned, 'tree' | 'texts'>, node: number): Text[] {
  return texts.slice(indexAt(texts, node), indexAt(texts, endOf(tree, node)));
}

/** Texts as a reader sees them. */
export function joinTexts(texts: readonly Text[]): string {
  let [joined, line] = ['', texts[0]?.line];
  for (const one of texts) {
    joined += joined === '' ? one.text : (one.line !== line ? '\n' : one.spaced ? ' ' : '') + one.text;
    line = one.line;
  }
  return joined;
}

export function blockOf(tree: FlatTree, node: number): number {
  while (!has(tree, node, BLOCK)) node = parentOf(tree, node);
  return node;
}

/** The child of `outer` that a node is in. */
export function childToward(tree: FlatTree, outer: number, node: number): number {
  while (node > outer && parentOf(tree, node) !== outer) node = parentOf(tree, node);
  return node;
}

/** It has a class, an id or a property, and not just a style. */
export const isNamed = (tree: FlatTree, node: number): boolean => (signatureOf(tree, node).tokens[0] ?? '~')[0] !== '~';
