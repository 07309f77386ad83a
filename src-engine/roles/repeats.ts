/**
 * Finds the records of a page: children of one place in the template that come round again, each with the same parts.
 * A record is one element, or a run of siblings with no wrapper.
 */

import { getOrInsert, maxBy } from '../base/collections.ts';
import { setOf } from '../base/known-sets.ts';
import {
  childrenOf,
  endOf,
  has,
  hashOf,
  HIDDEN,
  isText,
  MUTE,
  parentOf,
  signatureOf,
  tagOf,
  type FlatTree,
} from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';
import { COMPARED_NODES, likeness } from '../template/features.ts';
import { groupOf } from '../template/fit.ts';
import { scopeOf } from '../template/scope.ts';
import type { Features, Scope } from '../template/template.ts';
import { isNamed, textsUnder, type Aligned } from './texts.ts';

/** Children of one group, and of one shape inside. */
export interface Sort {
  group: string;
  shape: number[];
}

export interface Repeat {
  /** As `placesOf` gives them. */
  places: string[];
  /** The sort that opens a record, and those that go on with it. */
  opener: Sort;
  followers: Sort[];
}

export interface Child {
  node: number;
  group: string;
}

/** In markup that the sample lacked, an element must be this like a record to be one. */
const LIKE_A_RECORD = 0.6;

/** Among records, an element in other dress is one too if it is this like them, and they have this many parts to go by. */
const DRESSED_UP = { likeness: 0.75, parts: 6 };
/** Less will do for one that has their tag and one of their classes. */
const LIKE_A_NAMESAKE = 0.4;

/** Each element's signature under that of its parent. */
export function shapeOf(tree: FlatTree, node: number): Features {
  const shape = new Set<number>();
  for (let at = node + 1; at < Math.min(endOf(tree, node), node + COMPARED_NODES); at++) {
    const above = parentOf(tree, at) === node ? 0 : signatureOf(tree, parentOf(tree, at)).hash;
    if (!has(tree, at, MUTE)) shape.add((Math.imul(above, 31) + signatureOf(tree, at).hash) | 0);
  }
  return shape;
}

/** The children of each element that varies, by its place: the groups on the way to it, without their labels and positions. */
export function placesOf({ tree, children, fit }: Aligned): Map<string, Child[][]> {
  const places = new Map<string, Child[][]>();
  function visit(nodes: readonly number[], place: string): void {
    const own = nodes.map((node): Child => {
      const [tag, group] = [tagOf(tree, node), groupOf(tree, node, fit)];
      return { node, group: tag === 'tr' ? `${group} of ${childrenOf(tree, node).length}` : group };
    });
    getOrInsert(places, place, () => []).push(own);
    for (const { node, group } of own) {
      if (isText(tree, node) || fit.nodes.get(node)?.fixed === hashOf(tree, node) || endOf(tree, node) < node + 4)
        continue;
      visit(childrenOf(tree, node), stableId(place, group.replace(/ of \d+$/, '')));
    }
  }
  visit(children, '');
  return places;
}

/** A featured or a sponsored record may have a class, a tag or a wrapper of its own. */
function dressedUpRecord(tree: FlatTree, child: number, { group, shape }: Sort): number | undefined {
  if (shape.length < DRESSED_UP.parts || tagOf(tree, child) === 'tr') return undefined;
  const likenessOf = (node: number): number => likeness(shapeOf(tree, node), setOf(shape));
  const isLike = (node: number): boolean => !has(tree, node, HIDDEN) && likenessOf(node) >= DRESSED_UP.likeness;
  const inside = childrenOf(tree, child).filter(isLike);
  // An element that holds several is a list of its own.
  if (inside.length > 0) return inside.length === 1 ? inside[0] : undefined;
  const { tag, tokens } = signatureOf(tree, child);
  const [theirTag, ...theirs] = group.split(/(?=[.#@~])/);
  const isNamesake = tag === theirTag && tokens.some((token) => token[0] === '.' && theirs.includes(token));
  return isLike(child) || (isNamesake && !has(tree, child, HIDDEN) && likenessOf(child) >= LIKE_A_NAMESAKE)
    ? child
    : undefined;
}

/** Its one text is in a field that records have, as a name is where all else is missing. */
function isBareRecord(tree: FlatTree, child: number, text: number, { shape }: Sort): boolean {
  const field = parentOf(tree, text);
  return field > child && isNamed(tree, field) && [...shapeOf(tree, child)].every((part) => setOf(shape).has(part));
}

/** The records among the children of one element. */
export function recordsAmong(
  page: Aligned,
  children: readonly Child[],
  { opener, followers }: Omit<Repeat, 'places'>,
): Scope[] {
  const { tree } = page;
  const sorts = [opener, ...followers];
  const runs: number[][] = [];
  let open: number[] | undefined;
  for (const { node, group } of children) {
    const options = sorts.filter((sort) => sort.group === group);
    const shape = options.length > 1 ? shapeOf(tree, node) : undefined;
    const sort = shape ? maxBy(options, (one) => likeness(shape, setOf(one.shape))) : options[0];
    const other = sort || followers.length > 0 ? undefined : dressedUpRecord(tree, node, opener);
    if (sort === opener || other !== undefined) runs.push((open = [other ?? node]));
    else if (sort) open?.push(node);
    else if (textsUnder(page, node).some(({ worded }) => worded)) open = undefined;
  }
  return runs.flatMap((run) => {
    // A row that names the columns, or that only heads a group, is no record.
    const texts = run.flatMap((node) => textsUnder(page, node)).filter(({ worded }) => worded);
    const [first = 0] = run;
    if (texts.every(({ own }) => own) || texts.some(({ taken }) => taken)) return [];
    if (texts.length < 2 && (followers.length > 0 || !isBareRecord(tree, first, texts[0]?.node ?? 0, opener)))
      return [];
    return followers.length === 0 ? scopeOf(tree, first) : { tree, node: parentOf(tree, first), children: run };
  });
}

export function findRecords(page: Aligned, places: ReadonlyMap<string, Child[][]>, repeat: Repeat): Scope[] {
  const { opener } = repeat;
  const known = repeat.places.flatMap((place) => places.get(place) ?? []);
  const isRecord = ({ node, group }: Child): boolean =>
    group === opener.group && likeness(shapeOf(page.tree, node), setOf(opener.shape)) >= LIKE_A_RECORD;
  const isNew = ([first]: readonly Child[]): boolean =>
    page.fit.unknown.some((root) => first && root < first.node && first.node < endOf(page.tree, root));
  const moved =
    known.length === 0 ? [...places.values()].flat().filter((some) => some.some(isRecord) && isNew(some)) : [];
  return [...known, ...moved]
    .flatMap((children) => recordsAmong(page, children, repeat))
    .sort((a, b) => (a.children[0] ?? 0) - (b.children[0] ?? 0));
}
