/** Decides which columns are shown, and which come first. It never decides what is kept. */

import { commonest, getOrInsert, groupBy, maxBy, mean, share, sum } from '../base/collections.ts';
import { probability, type Classifier, type Features } from '../webtables/classifier.ts';
import type { Aside } from './asides.ts';
import { squeeze, type Column, type List, type Sample } from './column-features.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { furnitureAround } from '../html/furniture.ts';
import { doubtOf, isCalledOther, isDoubted, isNeverShown, type Doubt } from './doubts.ts';
import type { Surroundings } from './surroundings.ts';
import weights from './weights.json' with { type: 'json' };

export interface RoleWeights {
  /** The column holds data about its page's subject, or about the records of a listing. */
  data: Classifier;
  /** It is one of the few that anyone would want first. */
  main: Classifier;
}

export const ROLE_WEIGHTS = weights as unknown as RoleWeights;

export interface Ranked {
  features: Features;
  /** Probabilities. */
  data: number;
  main: number;
  doubt: Doubt | undefined;
  aside: Aside | undefined;
}

/** An unlabelled value that fewer of the pages or records have is no part of their template. */
export const LEAST_PRESENCE = 0.1;
/** Two columns are one if they agree on this share of the pages. */
const SAME = 0.85;
/** With no other data on its pages, a list that holds this share of their text is what they are there for. */
const [LISTING, LEAST_RECORDS] = [0.4, 3];
/** A list or a table with this share of all the values is too much to hide on a guess. */
const BULK = 0.5;
/** With this share, its records need no titles. */
const FILLING = 0.8;
/** With this many main facts of its own, a page is about one thing, whatever list it has. */
const FACTS = { besideDoubted: 1.5, besideAny: 3, besideMain: 8 };

/** A doubt in the words that a person is given. */
function reasonFor(sample: Sample, { values }: Column, doubt: Doubt | undefined): Aside {
  if (doubt === 'menu') return 'navigation';
  if (doubt !== 'furniture' && doubt !== 'frame')
    return doubt === 'appeal' || doubt === 'button' ? 'wording' : (doubt ?? 'unseen');
  const treeOf = (page: number): FlatTree => (sample.surroundings[page] as Surroundings).tree;
  const parts = values.flatMap(({ page, nodes }) => furnitureAround(treeOf(page), nodes[0] ?? 0)?.part ?? []);
  return commonest(parts) ?? 'remote';
}

/** Why a column is hidden, if its probability of data is this. */
export function asideAt(
  sample: Sample,
  column: Column & Pick<Ranked, 'features' | 'doubt'>,
  data: number,
): Aside | undefined {
  if (isNeverShown(column.features)) return 'unseen';
  // One page cannot show that the site's frame is the same on all.
  const framing = sample.pages.length === 1 && (column.features.furnitureTag ?? 0) > 0;
  if (framing) return reasonFor(sample, column, 'furniture');
  return isDoubted(column.doubt, data, column.labelled > 1) ? reasonFor(sample, column, column.doubt) : undefined;
}

export function rankColumn(sample: Sample, column: Column, roles: RoleWeights): Ranked {
  const features = sample.featuresOf(column);
  const [data, main, doubt] = [probability(roles.data, features), probability(roles.main, features), doubtOf(features)];
  return { features, data, main, doubt, aside: asideAt(sample, { ...column, features, doubt }, data) };
}

/** Why a list or a table is hidden as a whole: the doubt that most of its values are under, if the classifier agrees. */
export function asideOfAll(sample: Sample, columns: readonly (Column & Ranked)[]): Aside | undefined {
  const valuesOf = (same: readonly Column[]): number => sum(same, ({ values }) => values.length);
  const [doubt, same = []] = maxBy([...groupBy(columns, (one) => one.doubt)], ([, some]) => valuesOf(some)) ?? [];
  const labelled = columns.every((one) => one.labelled > 1);
  if (valuesOf(columns) >= BULK * sample.values && !isCalledOther(doubt)) return undefined;
  // One page gives the classifier little to go on.
  const data = sample.pages.length === 1 && !labelled ? 0 : weighed(columns, 'data');
  return same[0] && isDoubted(doubt, data, labelled) ? reasonFor(sample, same[0], doubt) : undefined;
}

/** The mean over a list's or a table's columns, by how many values each has. */
export function weighed(columns: readonly (Column & Ranked)[], measure: 'data' | 'main'): number {
  return (
    sum(columns, (column) => column[measure] * column.values.length) /
    Math.max(
      1,
      sum(columns, ({ values }) => values.length),
    )
  );
}

/** A listing's pages are there for its records. Hiding those would leave nothing. */
export function isListing(sample: Sample, list: List, columns: readonly (Column & Ranked)[], facts: number): boolean {
  const records = mean([...list.records.values()], ({ length }) => length);
  const [size, main] = [sample.shareOf(list), weighed(columns, 'main')];
  const doubt = commonest(columns.map((column) => column.doubt));
  // The steps of a recipe and the comments on an article belong to their page. Things for sale have pages of their own.
  const isTitle = ({ features: { linked = 0, level = 7, distinct = 0 }, presence }: Column & Ranked): boolean =>
    presence > 0.8 && distinct > 0.5 && (linked > 0.8 || level < 7);
  const areParts = size < FILLING && !columns.some(isTitle);
  const mostFacts =
    isCalledOther(doubt) || areParts ? FACTS.besideDoubted : main >= 0.5 ? FACTS.besideMain : FACTS.besideAny;
  return records >= LEAST_RECORDS && size >= LISTING && facts < mostFacts;
}

/** Hides each unlabelled column that says what a better one says. `columns` are of one page or one list, the best first. */
export function hideCopies<One extends Column & Ranked>(
  columns: readonly One[],
  rowOf: (column: One, at: number) => unknown,
): void {
  const said = new Map<unknown, Map<string, One[]>>();
  for (const column of columns.filter(({ aside }) => !aside)) {
    const holders = column.values.map(({ text }, at) => {
      const row = getOrInsert(said, rowOf(column, at), () => new Map<string, One[]>());
      return getOrInsert(row, squeeze(text) || text, (): One[] => []);
    });
    const rival = commonest(holders.flat());
    if (column.labelled === 0 && rival && share(holders, (some) => some.includes(rival)) >= SAME) column.aside = 'copy';
    else for (const some of holders) some.push(column);
  }
}
