/** The texts and pictures of a page, each with a number for every way in which its like may be known on other pages. */

import { crc32 } from 'node:zlib';
import { getOrInsert } from '../base/collections.ts';
import { remembering } from '../base/remember.ts';
import {
  has,
  HIDDEN,
  MARKED,
  parentOf,
  signatureOf,
  sizeOf,
  STAND_IN,
  tagOf,
  TEXT,
  textOf,
} from '../html/flat-tree.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import type { Landmark } from '../model/taught.ts';

/** A longer text is no label, and only its opening counts. */
const LABEL_LENGTH = 60;

/** The numbers are stored in projects and patterns files, so the way that they are made is part of those formats. */
const mix = (hash: number, next: number): number => Math.imul(hash ^ next, 0x01000193) ^ (hash >>> 15);
const hashOf = remembering((text): number => crc32(text) | 0);

/** Equal for `Author:` and `Authors`, and for labels that differ in a count. 0 for a text with no letter or digit. */
const wordsKey = remembering((text): number => {
  const words = text
    .toLowerCase()
    .replace(/\(s\)|[^\p{L}\p{N}]/gu, '')
    .replace(/\d+/g, '0')
    .replace(/(?<=...)s$/, '');
  return words === '' ? 0 : crc32(words) | 0;
});

export class Landmarks {
  /** The nodes that a value may start at, in the order of the page. */
  readonly items: number[] = [];
  private readonly keys = new Map<Landmark, Int32Array>();
  private words: Int32Array | undefined;

  constructor(readonly tree: FlatTree) {
    for (let node = 1; node < sizeOf(tree); node++)
      if (tagOf(tree, node) === TEXT || tree.images.has(node)) this.items.push(node);
  }

  /** In the order of `items`. */
  keysBy(landmark: Landmark): Int32Array {
    return getOrInsert(this.keys, landmark, () => this.make(landmark));
  }

  /** The place in `items` of the first one from a node on. */
  indexAt(node: number): number {
    let [low, high] = [0, this.items.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.items[middle] as number) < node) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The last words before an item, if they look like a label. */
  labelBefore(index: number): string | undefined {
    const words = this.wordKeys();
    while (--index >= 0 && words[index] === 0);
    const node = this.items[index];
    return node !== undefined && has(this.tree, node, MARKED)
      ? textOf(this.tree, node).slice(0, LABEL_LENGTH)
      : undefined;
  }

  private wordKeys(): Int32Array {
    const { tree } = this;
    const isRead = (node: number): boolean => tagOf(tree, node) === TEXT && !has(tree, node, STAND_IN);
    return (this.words ??= Int32Array.from(this.items, (node) =>
      isRead(node) ? wordsKey(textOf(tree, node).slice(0, LABEL_LENGTH)) : 0,
    ));
  }

  private holderOf(item: number): number {
    return tagOf(this.tree, item) === TEXT ? parentOf(this.tree, item) : item;
  }

  private byAncestors(levels: number, keyOf: (node: number) => number): Int32Array {
    const { tree } = this;
    if (levels === Infinity) {
      const chain = new Int32Array(sizeOf(tree));
      for (let node = 1; node < chain.length; node++)
        chain[node] = mix(chain[parentOf(tree, node)] as number, keyOf(node));
      return Int32Array.from(this.items, (item) => chain[this.holderOf(item)] as number);
    }
    return Int32Array.from(this.items, (item) => {
      let key = 0;
      for (let [at, left] = [this.holderOf(item), levels]; at > 0 && left > 0; at = parentOf(tree, at), left--)
        key = mix(key, keyOf(at));
      return key;
    });
  }

  /** The nearest element with a class or an id, and the positions below it. */
  private byNamed(): Int32Array {
    const { tree } = this;
    const chain = new Int32Array(sizeOf(tree));
    for (let node = 1; node < chain.length; node++) {
      const { tokens, hash } = signatureOf(tree, node);
      const isNamed = tokens.some((token) => token[0] !== '~');
      chain[node] = isNamed ? hash : mix(chain[parentOf(tree, node)] as number, hashOf(tree.steps[node] as string));
    }
    return Int32Array.from(this.items, (item) => chain[this.holderOf(item)] as number);
  }

  /** The words so many texts away. What is hidden stands between no two texts that show. */
  private byNeighbour(distance: number, step: 1 | -1, counts: (item: number) => boolean = () => true): Int32Array {
    const { tree, items } = this;
    const [words, keys] = [this.wordKeys(), new Int32Array(items.length)];
    const [shown, all]: [number[], number[]] = [[], []];
    for (let at = step > 0 ? 0 : items.length - 1; at >= 0 && at < items.length; at += step) {
      const [item, word] = [items[at] as number, words[at] as number];
      keys[at] = (has(tree, item, HIDDEN) ? all : shown).at(-distance) ?? 0;
      if (word === 0 || !counts(item)) continue;
      all.push(word);
      if (!has(tree, item, HIDDEN)) shown.push(word);
    }
    return keys;
  }

  private make(landmark: Landmark): Int32Array {
    const { tree, items } = this;
    const [sort, number = Infinity] = landmark.split(/ (?=\d)/);
    const withMarkup = (keys: Int32Array): Int32Array =>
      this.keysBy('markup 2').map((key, at) => mix(key, keys[at] as number));
    switch (sort) {
      case 'markup':
        return this.byAncestors(Number(number), (node) => signatureOf(tree, node).hash);
      case 'tags':
        return this.byAncestors(Infinity, (node) => hashOf(tagOf(tree, node)));
      case 'steps':
        return this.byAncestors(Number(number), (node) => hashOf(tree.steps[node] as string));
      case 'named':
        return this.byNamed();
      case 'line': {
        const counts = new Int32Array(sizeOf(tree));
        return withMarkup(Int32Array.from(items, (item) => (counts[this.holderOf(item)] as number)++));
      }
      case 'after':
      case 'before':
        return this.byNeighbour(Number(number), sort === 'after' ? 1 : -1);
      case 'after in markup':
        return withMarkup(this.keysBy('after 1'));
      case 'under':
        return withMarkup(this.byNeighbour(1, 1, (item) => has(tree, item, MARKED)));
      default:
        return new Int32Array(items.length);
    }
  }
}
