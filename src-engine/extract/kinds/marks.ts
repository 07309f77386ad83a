/**
 * The marks of a page: the places in which it has text. They are taken twice. Classes tell templates apart best, and
 * the paths of tags outlast a build that gives all classes new names.
 */

import { crc32 } from 'node:zlib';

import { BLOCK, has, hashOf, isText, parentOf, signatureOf, sizeOf, STAND_IN, TEXT } from '../../html/flat-tree.ts';
import { textOf, type FlatTree } from '../../html/flat-tree.ts';
import { readScriptData } from '../../html/embedded/script-statements.ts';
import { foldText } from '../../html/fold-text.ts';
import { isInFurniture } from '../../html/furniture.ts';
import type { Page } from '../page.ts';
import { hasHardlyAnyText, isErrorPage } from './empty-pages.ts';

export interface Mark {
  /** What holds its text. A `label` is no place, but a label's own text. */
  holder: 'label' | 'cell' | 'title' | 'block';
  /** How many blocks have it, and the last of them. */
  blocks: number;
  lastBlock: number;
  /** How many characters it has, and a hash of the first of them. */
  length: number;
  opening: number;
}

export type Marks = Map<number, Mark>;

export const VIEWS = ['byClass', 'byPath'] as const;

export type View = (typeof VIEWS)[number];

export interface PageMarks extends Record<View, Marks> {
  error: boolean;
}

/** Labels serve where a page has little markup, and such a page has few. */
const MOST_LABELS = 30;
/** Texts that agree this far are taken to be the same. */
const OPENING_LENGTH = 200;
/** The outer levels of what a page states, and so many of their properties, tell its kind. */
const [PROPERTY_DEPTH, MOST_PROPERTIES] = [3, 300];
const HOLDERS = new Map<string, Mark['holder']>([
  ['td', 'cell'],
  ['th', 'cell'],
  ['caption', 'cell'],
  ['h1', 'title'],
  ['h2', 'title'],
]);

export const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x01000193) ^ (hash >>> 15);

function note(marks: Marks, key: number, holder: Mark['holder'], block: number, length: number, text: number): void {
  let mark = marks.get(key);
  if (!mark) marks.set(key, (mark = { holder, blocks: 0, lastBlock: -1, length: 0, opening: 0 }));
  if (mark.lastBlock !== block) mark.blocks++;
  if (mark.length < OPENING_LENGTH) mark.opening = mix(mark.opening, text);
  mark.lastBlock = block;
  mark.length += length;
}

function findMarks(tree: FlatTree): Record<View, Marks> {
  const [byClass, byPath]: [Marks, Marks] = [new Map<number, Mark>(), new Map<number, Mark>()];
  // For each element: its nearest class or id, its nearest block, and the tags down to that block.
  const classes = new Int32Array(sizeOf(tree));
  const blocks = new Int32Array(sizeOf(tree));
  const paths = new Int32Array(sizeOf(tree));
  let labels = 0;
  for (let node = 1; node < sizeOf(tree); node++) {
    const signature = signatureOf(tree, node);
    const parent = parentOf(tree, node);
    if (signature.tag !== TEXT) {
      const isRoot = signature.tag === 'html' || signature.tag === 'body';
      const isBlock = has(tree, node, BLOCK);
      classes[node] = isRoot ? 0 : signature.classHash || (classes[parent] as number);
      blocks[node] = isBlock ? node : (blocks[parent] as number);
      paths[node] = isBlock ? mix(paths[parent] as number, signature.tagHash) : (paths[parent] as number);
    } else if (isText(tree, node) && !has(tree, node, STAND_IN)) {
      const block = blocks[parent] as number;
      const { tag, tagHash, looksHash } = signatureOf(tree, block);
      const around = signatureOf(tree, parent);
      const holder = HOLDERS.get(tag) ?? 'block';
      const end = tree.textEnd[node] as number;
      const length = end - (tree.textStart[node] as number);
      const text = hashOf(tree, node);
      // On a page that is laid out with tables and has no classes, the looks of its text must serve.
      const looks = tag === 'td' ? around.looksHash || looksHash : 0;
      note(byClass, mix(mix(classes[parent] as number, tagHash), looks), holder, block, length, text);
      note(byPath, mix(paths[parent] as number, around.tagHash), holder, block, length, text);
      const isLabel = tag === 'dt' || (holder !== 'cell' && /[:：]/.test(tree.text[end - 1] ?? ''));
      if (!isLabel || labels >= MOST_LABELS || isInFurniture(tree, node)) continue;
      labels++;
      const label = crc32(foldText(textOf(tree, node))) | 0;
      for (const marks of [byClass, byPath]) note(marks, label, 'label', block, 0, 0);
    }
  }
  return { byClass, byPath };
}

/** A page that waits for its scripts has no places. The properties that it states stand in for them. */
function addProperties(marks: Record<View, Marks>, page: MarkedPage): void {
  const statements = [...page.statements, ...page.attributed, ...page.scriptData.flatMap(readScriptData)];
  for (const [at, { labels, text }] of statements.entries()) {
    const key = crc32(labels.slice(0, PROPERTY_DEPTH).join('\n')) | 0;
    for (const view of VIEWS)
      if (marks[view].size < MOST_PROPERTIES || marks[view].has(key))
        note(marks[view], key, 'block', at, text.length, crc32(text) | 0);
  }
}

type MarkedPage = Pick<Page, 'tree' | 'names' | 'statements' | 'attributed' | 'scriptData'>;

const known = new WeakMap<FlatTree, PageMarks>();

export function marksOf(page: MarkedPage): PageMarks {
  const { tree, names } = page;
  let marks = known.get(tree);
  if (marks) return marks;
  known.set(tree, (marks = { ...findMarks(tree), error: isErrorPage(tree, names.title ?? '') }));
  if (hasHardlyAnyText(tree)) addProperties(marks, page);
  return marks;
}
