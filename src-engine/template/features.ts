/** What makes two subtrees alike, without matching them node by node. */

import { tally } from '../base/collections.ts';
import { endOf, has, MUTE, hashOf, isText, signatureOf, textOf } from '../html/flat-tree.ts';
import { rangeOf } from './scope.ts';
import type { Anchors, Features, Occurrence, Scope } from './template.ts';

/** A longer text is a sentence, and no label. */
const LABEL_LENGTH = 60;
/** The start of a subtree tells as much as all of it. */
export const COMPARED_NODES = 80;

export function findAnchors(scopes: readonly Scope[]): Anchors {
  const onPages = scopes.flatMap((scope) => {
    const [{ tree }, [from, to], own] = [scope, rangeOf(scope), new Set<number>()];
    for (let node = from; node < to; node++) {
      const text = isText(tree, node) ? textOf(tree, node) : '';
      if (text.length <= LABEL_LENGTH && /\p{L}/u.test(text)) own.add(hashOf(tree, node));
    }
    return [...own];
  });
  return new Set([...tally(onPages)].flatMap(([hash, count]) => (count > 1 ? hash : [])));
}

export function featuresOf({ tree, node }: Occurrence, anchors: Anchors): Features {
  const features = new Set<number>();
  for (let at = node + 1; at < Math.min(endOf(tree, node), node + COMPARED_NODES); at++) {
    if (has(tree, at, MUTE)) continue;
    features.add(signatureOf(tree, at).hash);
    if (anchors.has(hashOf(tree, at))) features.add(hashOf(tree, at));
  }
  return features;
}

/** Those that at least half of some subtrees have. */
export function commonFeatures(all: readonly Features[]): Features {
  const counts = tally(all.flatMap((features) => [...features]));
  return new Set([...counts].flatMap(([feature, count]) => (2 * count >= all.length ? feature : [])));
}

/** Dice's coefficient, from 0 to 1. */
export function likeness(a: Features, b: Features): number {
  let shared = 0;
  for (const feature of a) if (b.has(feature)) shared++;
  return a.size + b.size === 0 ? 1 : (2 * shared) / (a.size + b.size);
}
