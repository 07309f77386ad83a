/** Search. Each query's judged tables are ranked with weights trained without that query. */

import { mean, sum } from '../../dist/src-engine/base/collections.js';
import { relevance } from '../../dist/src-engine/webtables/ranking.js';
import { printHeader, printRow } from '../measure.js';
import { foldOf, FOLDS, hashOf } from './corpus.js';
import { trainRanking } from './train-ranking.js';

/** As trec_eval has it: the gain is the grade, and a query with no relevant table scores 0. */
function ndcg(tables, scoreOf, depth) {
  const gain = (ranked) => sum([...ranked.slice(0, depth).entries()], ([at, { grade }]) => grade / Math.log2(at + 2));
  const best = gain(tables.toSorted((a, b) => b.grade - a.grade));
  const scored = tables.map((table, at) => ({ ...table, score: scoreOf(table), lot: hashOf(String(at)) }));
  return best && gain(scored.sort((a, b) => b.score - a.score || a.lot - b.lot)) / best;
}

export function measureSearch(queries) {
  const models = Array.from({ length: FOLDS }, (_, fold) =>
    trainRanking(queries.filter(({ id }) => foldOf(id) !== fold)),
  );
  const row = (name, weightsFor) => {
    const scorer = (id) => (table) => Math.max(...table.parts.map((features) => relevance(features, weightsFor(id))));
    printRow(
      name,
      ...[5, 10, 20].map((depth) => mean(queries, ({ id, tables }) => ndcg(tables, scorer(id), depth)).toFixed(3)),
    );
  };
  printHeader('Ranking', 'NDCG@5', 'NDCG@10', 'NDCG@20');
  row('TISP', (id) => models[foldOf(id)]);
  row('By the words that a table has anywhere', () => ({ anywhere: 1 }));
  row('At random', () => ({}));
}
