/** Gives each child of a page's node the key of its template node. Inducing and fitting share this, so they cannot disagree. */

import { groupBy } from '../base/collections.ts';
import { firstText, has, hashOf, hasSeveralTexts, MARKED, type FlatTree } from '../html/flat-tree.ts';
import { stableMarriage } from '../base/stable-marriage.ts';
import { featuresOf, likeness } from './features.ts';
import type { Anchors, Features, Group } from './template.ts';

/** A block that is less like every prototype than this is none of them. */
const LEAST_LIKENESS = 0.3;
/** Between prototypes that are equally like a block, the one in its place wins. */
const PER_PLACE = 0.01;
/** Matching is quadratic. Later members go together. */
export const MOST_MATCHED = 40;

/** The hash of the text that opens a subtree, if that may be a label. */
export function labelOf(tree: FlatTree, node: number, anchors: Anchors, marked: boolean): number | undefined {
  const first = firstText(tree, node);
  if (first === undefined || (marked && !has(tree, first, MARKED))) return undefined;
  return anchors.has(hashOf(tree, first)) ? hashOf(tree, first) : undefined;
}

/** A label that is all of its node, as a `dt` is, speaks for the siblings after it. */
export function loneLabelOf(tree: FlatTree, node: number, anchors: Anchors): number | undefined {
  return hasSeveralTexts(tree, node) ? undefined : labelOf(tree, node, anchors, true);
}

/** For each member, the number of its prototype, if it has one. */
export function matchPrototypes(members: readonly Features[], prototypes: readonly Features[]): Map<number, number> {
  const proposals = members.flatMap((features, suitor) =>
    prototypes.flatMap((prototype, partner) => {
      const score = likeness(features, prototype);
      return score < LEAST_LIKENESS ? [] : { suitor, partner, score: score - PER_PLACE * Math.abs(suitor - partner) };
    }),
  );
  return new Map(stableMarriage(proposals).map(({ suitor, partner }) => [suitor, partner]));
}

/** `groups` has the group of each of the `children`. */
export function keysOf(
  tree: FlatTree,
  children: readonly number[],
  groups: readonly Group[],
  anchors: Anchors,
): string[] {
  const keys = groups.map(({ name }) => name);
  if (groups.every(({ rule }) => rule.by === 'nothing')) return keys;
  let context: number | undefined;
  for (const [at, child] of groups.some(({ rule }) => rule.by === 'label') ? children.entries() : []) {
    const { rule } = groups[at] as Group;
    const own = rule.by === 'label' ? labelOf(tree, child, anchors, rule.marked) : loneLabelOf(tree, child, anchors);
    if (rule.by === 'label') keys[at] += own === undefined ? ` after ${context}` : ` of ${own}`;
    context = own ?? context;
  }
  for (const [{ rule }, places] of groupBy(children.keys(), (at) => groups[at] as Group)) {
    if (rule.by === 'position') places.forEach((at, position) => (keys[at] += ` at ${position}`));
    if (rule.by !== 'likeness') continue;
    const members = places
      .slice(0, MOST_MATCHED)
      .map((at) => featuresOf({ tree, node: children[at] as number }, anchors));
    const matched = matchPrototypes(members, rule.prototypes);
    places.forEach((at, member) => (keys[at] += ` like ${matched.get(member)}`));
  }
  return keys;
}
