/** Boosted decision trees, as `bench/train.js` writes them into `weights.json`. */

import weights from './weights.json' with { type: 'json' };

export type Features = Record<string, number>;

/** A score, or a question: is the feature at this index at most this value? Then the trees for yes and for no. */
export type Tree = number | [feature: number, threshold: number, yes: Tree, no: Tree];

export interface Classifier {
  features: string[];
  trees: Tree[];
}

export interface Weights {
  /** The table holds data, and is not layout. */
  data: Classifier;
  /** A table of data has labels beside values, and not records. */
  entity: Classifier;
  /** A table of data opens with a header row. */
  header: Classifier;
  /** The column names what the rows are about. */
  subject: Classifier;
  /** The form is a search form. */
  searchForm: Classifier;
  /** What each feature of a match adds to a table's rank in a search. */
  ranking: Features;
}

export const WEIGHTS = weights as unknown as Weights;

export function probability({ features, trees }: Classifier, given: Features): number {
  const values = features.map((name) => given[name] ?? 0);
  let score = 0;
  for (let tree of trees) {
    while (typeof tree !== 'number') tree = (values[tree[0]] ?? 0) <= tree[1] ? tree[2] : tree[3];
    score += tree;
  }
  return 1 / (1 + Math.exp(-score));
}
