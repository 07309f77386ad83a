/** Sorts the children of a node's occurrences into groups. Signatures that differ only by state or by build are one group. */

import { commonest, getOrInsert, groupBy, share } from '../base/collections.ts';
import { hasSeveralTexts, signatureOf, type Signature } from '../html/flat-tree.ts';
import { commonFeatures, featuresOf, likeness } from './features.ts';
import type { Anchors, Features, Occurrence } from './template.ts';

/** A child of one of the occurrences. */
export interface Member extends Occurrence {
  /** The number of that occurrence. */
  parent: number;
  /** Its number among its siblings, and the sibling before it. */
  place: number;
  before: number | undefined;
}

export interface Gathered {
  signatures: Signature[];
  members: Member[];
  parents: Set<number>;
  features: Features;
}

/** How alike the contents of two signatures must be for them to be one thing. */
export const ALIKE = 0.6;
/** A few members, from all over, show what the others are like. */
const SAMPLED_MEMBERS = 12;
/** Merging is quadratic, and a page can give each element a class of its own. */
export const MOST_COMPARED = 60;
/** Fields have the same few signatures on every page. Items are many, or have this many times more signatures. */
const [LEAST_ITEMS, MANY_ITEMS, UNSTEADY] = [3, 10, 1.5];

export function sampleOf<Item>(items: readonly Item[]): Item[] {
  const step = Math.ceil(items.length / SAMPLED_MEMBERS);
  return items.filter((_, at) => at % step === 0);
}

const isList = ({ members, parents }: Gathered): boolean => members.length >= 2 * parents.size;

export const holdsRecords = (members: readonly Member[]): boolean =>
  share(sampleOf(members), ({ tree, node }) => hasSeveralTexts(tree, node)) > 0.5;

const usualPlace = ({ members }: Gathered): number | undefined =>
  commonest(sampleOf(members).map(({ place }) => place));

/**
 * The tokens that the items of a list have in common, where each also has classes of its own, such as its tags. No one
 * signature then looks like a list.
 */
function tokensOfItems(children: readonly Member[]): Set<string> {
  const tokens = children.flatMap((member) => {
    const { tag, name, tokens: own } = signatureOf(member.tree, member.node);
    return own.length > 1 ? own.map((token) => ({ token: tag + token, name, parent: member.parent })) : [];
  });
  const isOfItems = ([, same]: [string, typeof tokens]): boolean => {
    const [parents, names] = [
      new Set(same.map(({ parent }) => parent)).size,
      new Set(same.map(({ name }) => name)).size,
    ];
    const each = same.length / parents;
    return each >= LEAST_ITEMS && (names > UNSTEADY * each || each >= MANY_ITEMS);
  };
  return new Set([...groupBy(tokens, ({ token }) => token)].filter(isOfItems).map(([token]) => token));
}

function areOne(large: Gathered, small: Gathered, ofItems: () => ReadonlySet<string>): boolean {
  const [[own], [other]] = [large.signatures, small.signatures] as [[Signature], [Signature]];
  if (own.tag !== other.tag) return false;
  const shareToken = other.tokens.some((token) => own.tokens.includes(token));
  const alike = likeness(large.features, small.features) >= ALIKE;
  // One stands in for the other: a class gives a state, or comes from another build of the site.
  if (![...small.parents].some((parent) => large.parents.has(parent)))
    return alike && (shareToken || usualPlace(large) === usualPlace(small));
  if (!alike || !holdsRecords(large.members) || !holdsRecords(small.members)) return false;
  // The odd and the even rows of a list, or its first and last.
  return isList(large) || other.tokens.some((token) => own.tokens.includes(token) && ofItems().has(own.tag + token));
}

export function groupChildren(children: readonly Member[], anchors: Anchors): Gathered[] {
  const bySignature = new Map<string, Member[]>();
  for (const member of children) {
    const { name, tag } = signatureOf(member.tree, member.node);
    // The cells of a row go by their columns, whatever their classes.
    getOrInsert(bySignature, tag === 'td' ? tag : name, () => []).push(member);
  }
  const all = [...bySignature].sort(([a, some], [b, others]) => others.length - some.length || (a < b ? -1 : 1));
  const groups: Gathered[] = [];
  let ofItems: Set<string> | undefined;
  for (const [, members] of all) {
    const own: Gathered = {
      signatures: [...new Set(members.map(({ tree, node }) => signatureOf(tree, node)))],
      members,
      parents: new Set(members.map(({ parent }) => parent)),
      features: commonFeatures(sampleOf(members).map((member) => featuresOf(member, anchors))),
    };
    const home = groups
      .slice(0, MOST_COMPARED)
      .find((group) => areOne(group, own, () => (ofItems ??= tokensOfItems(children))));
    if (!home) groups.push(own);
    else {
      home.signatures = home.signatures.concat(own.signatures);
      home.members = home.members.concat(members);
      for (const parent of own.parents) home.parents.add(parent);
    }
  }
  for (const { members } of groups) members.sort((a, b) => a.parent - b.parent || a.place - b.place);
  return groups;
}
