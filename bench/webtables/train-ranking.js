/** Fits the weights of a search's features, so that of two tables the one judged better scores higher. */

import { mean } from '../../dist/src-engine/base/collections.js';

const [STEPS, RATE] = [300, 0.5];
/** Pulls the weights toward zero. Sixty queries are few. */
const SHRINKAGE = 0.01;

export function trainRanking(queries) {
  const names = Object.keys(queries[0].tables[0].parts[0]);
  const all = queries.flatMap(({ tables }) => tables.map(({ parts }) => parts[0]));
  const spreads = names.map((name) => {
    const centre = mean(all, (features) => features[name]);
    return Math.sqrt(mean(all, (features) => (features[name] - centre) ** 2)) || 1;
  });
  // Each query counts the same, however many pairs it has.
  const pairs = queries.flatMap(({ tables }) => {
    const own = tables.flatMap((better) =>
      tables.flatMap((worse) => (better.grade > worse.grade ? { better, worse } : [])),
    );
    return own.map(({ better, worse }) => ({
      gap: Float64Array.from(names, (name, at) => (better.parts[0][name] - worse.parts[0][name]) / spreads[at]),
      weight: (better.grade - worse.grade) / own.length / queries.length,
    }));
  });
  const weights = new Float64Array(names.length);
  for (let step = 0; step < STEPS; step++) {
    const gradient = weights.map((weight) => -SHRINKAGE * weight);
    for (const { gap, weight } of pairs) {
      let lead = 0;
      for (let at = 0; at < gap.length; at++) lead += weights[at] * gap[at];
      const push = weight / (1 + Math.exp(lead));
      for (let at = 0; at < gap.length; at++) gradient[at] += push * gap[at];
    }
    // No match may count against a table. Free weights would learn that from how the judged tables were gathered.
    gradient.forEach((value, at) => (weights[at] = Math.max(0, weights[at] + RATE * value)));
  }
  return Object.fromEntries(names.map((name, at) => [name, Number((weights[at] / spreads[at]).toPrecision(3))]));
}
