/** Learns how the text of sibling pages is cut into values: what headings hold, which is prose, and what is split. */

import { groupBy, mean, share, sum, tally, unique } from '../base/collections.ts';
import { BOLD, childrenOf, endOf, has, parentOf, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { dressOf } from './label-candidates.ts';
import { learnLabels } from './learn-labels.ts';
import {
  copyOf,
  emptyCuts,
  groupUnits,
  labelledOf,
  labelledPieces,
  proseAround,
  splitContacts,
  type Cuts,
} from './pieces.ts';
import type { Labelled } from './read-labels.ts';
import { learnSplit } from './splits.ts';
import { indexAt, isNamed, type Aligned, type Text } from './texts.ts';
import { containerOf, unitsOf, type Unit } from './units.ts';

const [PROSE_LINE, SENTENCE_WORDS, MOST_SIBLINGS] = [150, 8, 20];
/** A part that this share of the pages have is the template's, and not the markup of one writer's text. */
const STEADY = 0.7;
const MANY_LABELS = 20;

interface Seen extends Labelled {
  page: number;
  scope: Aligned;
}

function isProse(units: readonly Unit[]): boolean {
  const sentences = units.filter(({ text }) => /[.!?。]["”']?$/.test(text) && text.split(' ').length >= SENTENCE_WORDS);
  return units.some(({ text }) => text.length >= PROSE_LINE) || sum(sentences, ({ text }) => text.length) >= PROSE_LINE;
}

/** Under it stand several short values, each in markup of its own that most pages have. */
function isOverPlaces(same: readonly Seen[]): boolean {
  const pages = same.map(({ scope, value }) => unitsOf(scope, value).map((unit) => ({ scope, unit })));
  const filled = pages.filter(({ length }) => length > 0);
  const dresses = filled.flatMap((units) =>
    unique(
      units.flatMap(({ scope: { tree }, unit: { owner, text, texts } }) =>
        text.length < PROSE_LINE &&
        (isNamed(tree, owner) || tagOf(tree, owner) === 'td' || has(tree, texts[0]?.node ?? 0, BOLD))
          ? dressOf(tree, owner) + has(tree, texts[0]?.node ?? 0, BOLD)
          : [],
      ),
    ),
  );
  const steady = [...tally(dresses).values()].filter((count) => count >= Math.max(2, STEADY * filled.length)).length;
  return steady >= 2 || (steady === 1 && share(filled, (units) => isProse(units.map(({ unit }) => unit))) > 0.5);
}

/** Its value is on the label's line, and the element of the two goes on with a line that is no label's value. */
function endsWithLine({ scope, label, value }: Seen, valued: ReadonlySet<Text>): boolean {
  const line = value[0]?.line;
  if (!label.inline || label.holder === undefined || value.at(-1)?.line !== line) return false;
  const last = scope.texts[indexAt(scope.texts, endOf(scope.tree, label.holder)) - 1];
  return last !== undefined && last.line !== line && !last.own && !valued.has(last);
}

/** A label that is plural on some pages, or that takes another's place in its slot and shares its last word. */
function sameLabels(byKey: ReadonlyMap<string, Seen[]>): Cuts['sameLabels'] {
  const apart = (some: readonly Seen[], others: readonly Seen[]): boolean =>
    some.every(({ page, label }) => others.every((other) => other.page !== page && other.label.dress === label.dress));
  return [...byKey].flatMap(([key, same]): [string, string][] => {
    const singulars = unique([key.replace(/\(?s\)?$/, ''), key.replace(/ies$/, 'y'), key.replace(/es$/, '')]);
    const singular = singulars.flatMap((one) => (one === key ? [] : (byKey.get(one) ?? [])));
    return singular[0] && apart(singular, same) ? [[key, singular[0].label.text]] : [];
  });
}

function learnHeadings(sample: readonly Aligned[], cuts: Cuts): Cuts {
  const all = sample.flatMap((scope, page) => labelledOf(scope, cuts).map((one): Seen => ({ page, scope, ...one })));
  const valued = new Set(all.flatMap(({ value }) => value));
  const byKey = groupBy(all, ({ label }) => label.key);
  const keysWhere = (passes: (same: Seen[]) => boolean): string[] =>
    [...byKey].flatMap(([key, same]) => (passes(same) ? key : []));
  const headingsOf = ({ under }: Labelled): string =>
    under.flatMap(({ mark, key }) => (mark === 'heading' ? key : [])).join();
  const isOncePerPage = (same: Seen[]): boolean =>
    [...groupBy(same, ({ page }) => page).values()].every((some) => unique(some.map(headingsOf)).length === 1);
  return {
    ...cuts,
    contacts: keysWhere((same) => share(same, ({ value }) => value.length > 1 && splitContacts(value).size > 1) >= 0.4),
    oneLine: keysWhere((same) => share(same, (one) => endsWithLine(one, valued)) >= STEADY),
    sameLabels: sameLabels(byKey),
    outerOnly: keysWhere((same) => same[0]?.label.mark === 'heading' && isOverPlaces(same)),
    idle: [...tally(all.flatMap(({ under }) => under.slice(0, 1).map(({ key }) => key)))].flatMap(([key, count]) =>
      count >= Math.max(MANY_LABELS * sample.length, 0.9 * all.length) ? key : [],
    ),
    unheaded: keysWhere((same) => unique(same.map(headingsOf)).length > 1 && isOncePerPage(same)),
  };
}

/** It is one paragraph among several. */
function hasProseSibling(tree: FlatTree, node: number): boolean {
  const isLong = (other: number): boolean =>
    (tree.textEnd[other] as number) - (tree.textStart[other] as number) >= PROSE_LINE;
  const siblings = childrenOf(tree, parentOf(tree, node));
  return (
    siblings.length > 2 &&
    siblings.slice(0, MOST_SIBLINGS).filter((other) => tagOf(tree, other) === 'p' && isLong(other)).length > 1
  );
}

function learnProse(sample: readonly Aligned[], cuts: Cuts): Cuts {
  const presence = tally(
    sample.flatMap(({ fit }) => unique([...fit.nodes.values()].map(({ id }): string | undefined => id))),
  );
  /** What a writer has put around a text comes and goes. The element of the template that it is in stays. */
  function frameOf(scope: Aligned, unit: Unit): string {
    const { tree, fit } = scope;
    const pagesOf = (node: number): number => presence.get(fit.nodes.get(node)?.id) ?? 0;
    let frame = containerOf(scope, unit.owner);
    for (let at = frame; at > scope.node; at = parentOf(tree, at)) {
      const repeats = isNamed(tree, at) && /^(p|ul|ol|blockquote)$/.test(tagOf(tree, at)) && hasProseSibling(tree, at);
      if (repeats) frame = parentOf(tree, at);
      else if (isNamed(tree, at) && pagesOf(at) > Math.max(1, 0.1 * sample.length)) break;
      if (pagesOf(at) < STEADY * pagesOf(parentOf(tree, at))) frame = containerOf(scope, parentOf(tree, at));
    }
    // What stands directly in the page, or in the record, is more than one value.
    return frame === scope.node || /^(body|main)$/.test(tagOf(tree, frame)) ? '' : (fit.nodes.get(frame)?.id ?? '');
  }
  const pages = sample.map((scope) => ({ scope, units: unitsOf(scope) }));
  const framed = pages.flatMap(({ scope, units }) => [...groupBy(units, (unit) => frameOf(scope, unit))]);
  const prose = [...groupBy(framed, ([frame]) => frame)].flatMap(([frame, same]) =>
    frame !== '' && share(same, ([, units]) => isProse(units)) >= 0.4 ? frame : [],
  );
  const withProse = { ...cuts, prose };
  const inside = pages.flatMap(({ scope, units }, page) =>
    units.flatMap((unit) => {
      const frame = proseAround(scope, unit.owner, withProse);
      return frame === undefined ? [] : { page, scope, unit, frame };
    }),
  );
  const framePages = new Map(
    [...groupBy(inside, ({ frame }) => frame)].map(([frame, same]) => [
      frame,
      unique(same.map(({ page }) => page)).length,
    ]),
  );
  const unmixed = [...groupBy(inside, ({ unit }) => unit.key)].flatMap(([key, same]) => {
    const [{ scope, unit, frame }, count] = [
      same[0] as (typeof same)[number],
      unique(same.map(({ page }) => page)).length,
    ];
    const named = isNamed(scope.tree, unit.owner) && scope.fit.nodes.get(unit.owner)?.id !== frame;
    const steady = count >= Math.max(2, (named ? 0.2 : STEADY) * (framePages.get(frame) ?? 0));
    const short = mean(same, (one) => Number(isProse([one.unit]) || /\p{Ll}[.!?]$/u.test(one.unit.text))) < 0.2;
    return steady && short && (named || same.length <= 1.2 * count) ? key : [];
  });
  return { ...withProse, unmixed };
}

export function learnCuts(sample: readonly Aligned[], given = emptyCuts(learnLabels(sample))): Cuts {
  const labelled = learnHeadings(sample, given);
  const rest = sample.map(copyOf);
  for (const scope of rest) labelledPieces(scope, labelled);
  const cuts = learnProse(rest, labelled);
  const groups = rest.flatMap((scope) =>
    [...groupUnits(scope, cuts)].map(([key, units]) => ({ key, tree: scope.tree, units })),
  );
  const splits = [...groupBy(groups, ({ key }) => key)].flatMap(([key, same]): Cuts['splits'] => {
    const split = same.length > 1 ? learnSplit(same, key.endsWith(' prose')) : undefined;
    return split ? [[key, split]] : [];
  });
  return { ...cuts, splits };
}
