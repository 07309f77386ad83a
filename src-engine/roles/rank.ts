/** Decides which columns are shown, and which come first. It never decides what is kept. */

import { commonest, getOrInsert, mean, share, sum } from '../base/collections.ts';
import { probability, type Classifier, type Features } from '../webtables/classifier.ts';
import type { Aside } from './asides.ts';
import { squeeze, type Column, type List, type Sample } from './column-features.ts';
import { furnitureAround } from '../html/furniture.ts';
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
  aside: Aside | undefined;
}

/** A lost value costs more than a column too many, so these are under one half. */
export const SHOWN = { labelled: 0.25, unlabelled: 0.4, inList: 0.1, list: 0.35 };
/** An unlabelled value that fewer of the pages or records have is no part of their template. */
export const LEAST_PRESENCE = 0.1;
/** Two columns are one if they agree on this share of the pages. */
const SAME = 0.85;
/** As binary logarithms: hidden text is a closed panel from the first length, and an image no sign from the second. */
const [PANEL_LENGTH, SIGN_LENGTH] = [7, 3.6];
/** With no other data on its pages, a list that holds this share of their text is what they are there for. */
const LISTING = 0.4;

/** The likeliest reason why the classifier doubts a column. */
export function reasonFor(sample: Sample, { values }: Column, features: Features): Aside {
  const {
    hidden = 0,
    suggested = 0,
    steadyShare = 0,
    holdsSubject = 0,
    appeal = 0,
    linked = 0,
    presence = 0,
  } = features;
  const called = commonest(
    values.map(
      ({ page, nodes }) => furnitureAround((sample.surroundings[page] as Surroundings).tree, nodes[0] ?? 0)?.part,
    ),
  );
  if (hidden > 0.5) return 'unseen';
  if (called) return called;
  if (suggested > 0.5 || (features.otherSubject ?? 0) > 0.1) return 'suggestions';
  if (steadyShare > 0.4 || holdsSubject > 0.5 || appeal > 0) return 'wording';
  if (linked > 0.8 && (features.lines ?? 0) + (features.records ?? 0) > 1) return 'links';
  return presence < 2 * LEAST_PRESENCE && !features.labelled ? 'rare' : 'remote';
}

export function rankColumn(sample: Sample, column: Column, roles: RoleWeights): Ranked {
  const features = sample.featuresOf(column);
  const [data, main] = [probability(roles.data, features), probability(roles.main, features)];
  const least = column.list ? SHOWN.inList : column.labelled > 1 ? SHOWN.labelled : SHOWN.unlabelled;
  const unseen = (features.hidden ?? 0) > 0.5 && column.labelled === 0 && (features.length ?? 0) < PANEL_LENGTH;
  const picture = (features.image ?? 0) > 0.5 && column.labelled === 0 && (features.length ?? 0) > SIGN_LENGTH;
  return {
    features,
    data,
    main,
    aside: data < least || unseen || picture ? reasonFor(sample, column, features) : undefined,
  };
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
  return records >= 3 && size >= LISTING && (main >= 0.5 || facts < 3);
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
