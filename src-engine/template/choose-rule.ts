/** Decides how the members of a group are told apart, from all their occurrences at once. */

import { commonest, groupBy, mean, share, sum } from '../base/collections.ts';
import { CLICKABLE, firstText, hashOf, textOf, endOf, has, isText, MARKED, signatureOf } from '../html/flat-tree.ts';
import { commonFeatures, COMPARED_NODES, featuresOf, likeness } from './features.ts';
import { ALIKE, holdsRecords, sampleOf, type Gathered, type Member } from './group-children.ts';
import { labelOf, loneLabelOf, matchPrototypes, MOST_MATCHED } from './keys.ts';
import type { Anchors, Features, Rule } from './template.ts';

/** The share of the members that must have a label, where markup shows it and where only its recurring does. */
const [MARKED_LABELS, PLAIN_LABELS] = [0.4, 0.6];
/** The share of the occurrences that must have the same number of members for those to go by position. */
const STEADY = 0.9;
/** More members than this are a list, even where every page has as many; and so are this many records that are alike. */
const [MOST_POSITIONS, LEAST_RECORDS] = [12, 3];

/** How many differently dressed texts records have in common, and how closely. */
const [FIELDS_OF_A_RECORD, SAME_FIELDS] = [3, 0.8];

/** The share of the recurring texts that must change places for their members to be the items of a list. */
const WANDERING = 0.3;

/** How often a sample may have one record. */
const MOST_COPIES = 3;

/** Each list has the members of one occurrence. */
type Lists = readonly (readonly Member[])[];

/** Labels differ within an occurrence, unless they stand in a run that repeats. What opens each record alike is none. */
function labelledShare(lists: Lists, anchors: Anchors, marked: boolean): number {
  const counts = lists.map((members) => {
    const labels = members.flatMap(({ tree, node, before }) => {
      const lone = marked && before !== undefined ? loneLabelOf(tree, before, anchors) : undefined;
      return labelOf(tree, node, anchors, marked) ?? lone ?? [];
    });
    const { size } = new Set(labels);
    return size > 1 && !holdsRecords(members) ? labels.length : size;
  });
  return sum(counts, Number) / sum(lists, ({ length }) => length);
}

/** The items of a list come in any place, or are all links. Fields keep to their own places. */
function areItems(lists: Lists): boolean {
  const items = lists.flatMap((members) =>
    members.map(({ tree, node }, place) => ({ tree, text: firstText(tree, node) ?? node, place })),
  );
  const words = items.filter(({ tree, text }) => /\p{L}{2}/u.test(textOf(tree, text)));
  const recurring = [...groupBy(words, ({ tree, text }) => hashOf(tree, text)).values()].filter(
    ({ length }) => length > 1,
  );
  if (recurring.length === 0) return items.every(({ tree, text }) => has(tree, text, CLICKABLE));
  return share(recurring, (same) => same.some(({ place }) => place !== same[0]?.place)) >= WANDERING;
}

function areAlike(lists: Lists, anchors: Anchors): boolean {
  const pairs = sampleOf(
    lists.flatMap((members) => members.slice(1).map((member, at) => [members[at] as Member, member] as const)),
  );
  return mean(pairs, ([a, b]) => likeness(featuresOf(a, anchors), featuresOf(b, anchors))) >= ALIKE;
}

/** Records have the same few fields each, whatever text opens them. Labelled rows have a label, and then anything. */
function haveFields(members: readonly Member[]): boolean {
  const fields = sampleOf(members).map(({ tree, node }) => {
    const holders = new Set<number>();
    for (let at = node + 1; at < Math.min(endOf(tree, node), node + COMPARED_NODES); at++)
      if (isText(tree, at) && !has(tree, at, MARKED)) holders.add(signatureOf(tree, tree.parent[at] as number).hash);
    return holders;
  });
  const common = commonFeatures(fields);
  return common.size >= FIELDS_OF_A_RECORD && mean(fields, (own) => likeness(own, common)) >= SAME_FIELDS;
}

/** A record's linked title comes again where its listing was saved again. A label is on far more pages than that. */
function openWithTitles(members: readonly Member[], pages: number): boolean {
  if (pages < 2 * MOST_COPIES) return false;
  const firsts = members.map(({ tree, node }) => ({ tree, text: firstText(tree, node) ?? node }));
  const different = new Set(firsts.map(({ tree, text }) => hashOf(tree, text))).size;
  return MOST_COPIES * different >= members.length && firsts.every(({ tree, text }) => has(tree, text, CLICKABLE));
}

/** Partial tree alignment (Zhai and Liu's DEPTA): the fullest occurrence is the seed, and what matches nothing joins it. */
function prototypesOf(lists: Lists, anchors: Anchors): Features[] {
  const prototypes: Features[] = [];
  for (const members of sampleOf(lists.toSorted((a, b) => b.length - a.length))) {
    const features = members.slice(0, MOST_MATCHED).map((member) => featuresOf(member, anchors));
    const matched = matchPrototypes(features, prototypes);
    prototypes.push(...features.filter((_, at) => !matched.has(at)).slice(0, MOST_MATCHED - prototypes.length));
  }
  return prototypes;
}

export function chooseRule({ signatures, members, parents }: Gathered, anchors: Anchors): Rule {
  if (/^t[dh]$/.test(signatures[0]?.tag ?? '')) return { by: 'position' };
  if (members.length === parents.size) return { by: 'nothing' };
  const lists = [...groupBy(members, ({ parent }) => parent).values()];
  const [several, records] = [sampleOf(lists.filter(({ length }) => length > 1)), holdsRecords(members)];
  if (records && (haveFields(members) || openWithTitles(members, parents.size))) return { by: 'nothing' };
  // Tags are often dressed as labels are.
  const areTags =
    !records && sampleOf(members).every(({ tree, node }) => has(tree, firstText(tree, node) ?? node, CLICKABLE));
  if (!areTags && labelledShare(several, anchors, true) >= MARKED_LABELS) return { by: 'label', marked: true };
  if (records && labelledShare(several, anchors, false) >= PLAIN_LABELS) return { by: 'label', marked: false };
  const usual = commonest(lists.map(({ length }) => length)) ?? 0;
  const steady = usual > 1 && usual <= MOST_POSITIONS && share(lists, ({ length }) => length === usual) >= STEADY;
  if (!records) return { by: steady && !areItems(lists) ? 'position' : 'nothing' };
  if (areAlike(several, anchors)) return { by: steady && usual < LEAST_RECORDS ? 'position' : 'nothing' };
  return steady ? { by: 'position' } : { by: 'likeness', prototypes: prototypesOf(lists, anchors) };
}
