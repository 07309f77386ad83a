/** A stored place is the way to an element from one that a page has once, as `#main/div.price` is. */

import { hash } from 'node:crypto';
import { getOrInsert } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import { BLOCK, has, parentOf, pathOf, signatureOf, tagOf, TEXT, textOf, type FlatTree } from '../../html/flat-tree.ts';
import { foldText, withoutDigits } from '../../html/fold-text.ts';
import { allElements, type Element, type Parent } from '../../html/parse-html.ts';
import { xpathFinder } from '../../html/xpath.ts';
import type { StoredPlaces } from '../../model/stored-places.ts';

/** The `@property`, `.classes`, `#id` and `%icon` of an element. With no class or id, `~` and its looks. */
export type Tokens = (node: number) => readonly string[];

// These are all part of version 2 of the patterns file.
const IMPLIED = new Set(['html', 'body', 'tbody']);
const LOOKS = new Set(['style', 'size', 'color', 'bgcolor', 'width']);
const [LOOKS_LENGTH, KEY_LENGTH] = [60, 120];

export const foldedAt = (tree: FlatTree, node: number): string => foldText(textOf(tree, node).slice(0, KEY_LENGTH));

function writtenTokens({ attrs }: Element): string[] {
  const signed = (sign: string, name: string): string[] =>
    (attrs.find((one) => one.name === name)?.value.match(/\S+/g) ?? []).map((word) => sign + withoutDigits(word));
  const names = [...signed('.', 'class'), ...signed('#', 'id')];
  const looks = attrs.flatMap(({ name, value }) => (LOOKS.has(name) ? value : [])).join();
  const look = looks.replace(/display\s*:[^;]*;?|[\s/]/g, '').slice(0, LOOKS_LENGTH);
  return [...signed('@', 'itemprop'), ...(names.length > 0 ? names : [`~${look}`])];
}

/** The tree's signatures leave out some of what a place is named by, so this goes back to the document. */
export function tokensIn(document: Parent, tree: FlatTree): Tokens {
  const pathTo = xpathFinder();
  const elements = new Map(allElements(document).map((element) => [pathTo(element), element]));
  const known = new Map<number, string[]>();
  return (node) =>
    getOrInsert(known, node, () => {
      const element = tagOf(tree, node) === TEXT ? undefined : elements.get(pathOf(tree, node));
      const icons = signatureOf(tree, node).tokens.filter((token) => token[0] === '%');
      return element ? [...writtenTokens(element), ...icons] : [];
    });
}

const rankings = new WeakMap<StoredPlaces, Map<string, number>>();

/** The places of the elements of one page, or of one record. */
export class PlaceNames {
  private readonly known = new Map<number, string>();
  private readonly ranks: Map<string, number>;

  constructor(
    private readonly tree: FlatTree,
    private readonly tokensOf: Tokens,
    private readonly stored: StoredPlaces,
    private readonly root = 0,
  ) {
    this.ranks = rankings.get(stored) ?? new Map(stored.tokens.map((token, at) => [token, at]));
    rankings.set(stored, this.ranks);
  }

  /** That of a text is its element's. */
  of(node: number): string {
    if (node <= this.root) return '';
    return getOrInsert(this.known, node, () => {
      const rank = Math.min(...this.tokensOf(node).flatMap((token) => this.ranks.get(token) ?? []));
      const [token = '', tag] = [this.stored.tokens[rank], tagOf(this.tree, node)];
      if (setOf(this.stored.anchors).has(token)) return token;
      const above = this.of(parentOf(this.tree, node));
      const silent = IMPLIED.has(tag) || (token === '' && !has(this.tree, node, BLOCK));
      return silent ? above : `${above}/${tag}${token}`;
    });
  }

  /** The place of a record: that of its parent, its tag and its first class. */
  ofRecord(node: number): string {
    const isGeneral = (token: string): boolean =>
      this.ranks.has(token) && (token[0] === '.' || (token[0] === '#' && !setOf(this.stored.anchors).has(token)));
    return `${this.of(parentOf(this.tree, node))}/${tagOf(this.tree, node)}${this.tokensOf(node).find(isGeneral) ?? ''}`;
  }

  isFixed(text: number): boolean {
    const mark = hash('md5', `${this.of(text)} ${foldedAt(this.tree, text)}`, 'base64').slice(0, 8);
    return setOf(this.stored.fixed).has(mark);
  }
}
