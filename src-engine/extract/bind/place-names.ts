/** A stored place is the way to an element from one that a page has once, as `#main/div.price` is. */

import { hash } from 'node:crypto';
import { getOrInsert } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import { BLOCK, has, parentOf, signatureOf, tagOf, textOf, type FlatTree } from '../../html/flat-tree.ts';
import { foldText, withoutDigits } from '../../html/fold-text.ts';
import type { StoredPlaces } from '../../model/stored-places.ts';

/** These are in every page, and so in no place. */
const IMPLIED = new Set(['html', 'body', 'tbody']);
/** A signature leaves these out of an element's looks. */
const SIZES = /(?:width|background[-a-z]*):[^;]*;?/gi;
/** A text is known by this many of its characters. */
const KEY_LENGTH = 120;

export const foldedAt = (tree: FlatTree, node: number): string => foldText(textOf(tree, node).slice(0, KEY_LENGTH));

/** The places of the elements of one page, or of one record. */
export class PlaceNames {
  private readonly known = new Map<number, string>();
  /** By the token that a signature has for each. */
  private readonly ranks: Map<string, number>;

  constructor(
    private readonly tree: FlatTree,
    private readonly stored: StoredPlaces,
    private readonly root = 0,
  ) {
    const signed = (token: string): string => (token[0] === '~' ? token.replace(SIZES, '') : token);
    this.ranks = new Map(stored.tokens.map((token, at): [string, number] => [signed(token), at]).reverse());
  }

  private tokenOf(node: number): string {
    const ranks = signatureOf(this.tree, node).tokens.flatMap((token) => this.ranks.get(token) ?? []);
    return this.stored.tokens[Math.min(...ranks)] ?? '';
  }

  /** That of a text is its element's. */
  of(node: number): string {
    if (node <= this.root) return '';
    return getOrInsert(this.known, node, () => {
      const [token, tag] = [this.tokenOf(node), tagOf(this.tree, node)];
      if (setOf(this.stored.anchors).has(token)) return token;
      const above = this.of(parentOf(this.tree, node));
      const silent = IMPLIED.has(tag) || (token === '' && !has(this.tree, node, BLOCK));
      return silent ? above : `${above}/${tag}${token}`;
    });
  }

  /** The place of a record: that of its parent, its tag and its first class. */
  ofRecord(node: number): string {
    const { tag, classes, tokens } = signatureOf(this.tree, node);
    const written = (withoutDigits(classes).match(/\S+/g) ?? []).map((name) => `.${name}`);
    const ids = tokens.filter((token) => token[0] === '#' && !setOf(this.stored.anchors).has(token));
    const general = [...written, ...ids].find((token) => this.ranks.has(token)) ?? '';
    return `${this.of(parentOf(this.tree, node))}/${tag}${general}`;
  }

  isFixed(text: number): boolean {
    const mark = hash('md5', `${this.of(text)} ${foldedAt(this.tree, text)}`, 'base64').slice(0, 8);
    return setOf(this.stored.fixed).has(mark);
  }
}
