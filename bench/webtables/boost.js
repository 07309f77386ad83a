/** Trains gradient-boosted trees for a yes-or-no question. The same examples always give the same trees. */

const BINS = 32;
/** Keeps a leaf with little evidence near zero. */
const SHRINKAGE = 5;

const rounded = (value) => Number(value.toPrecision(3));

/** The values at which a feature may be split: its quantiles. */
function thresholdsOf(values) {
  const sorted = Float64Array.from(values).sort();
  const distinct = [...new Set(sorted)];
  const cuts =
    distinct.length <= BINS
      ? distinct
      : Array.from({ length: BINS }, (_, at) => sorted[Math.floor((at * sorted.length) / BINS)]);
  const above = (cut) => distinct.find((value) => value > cut) ?? cut;
  return [...new Set(cuts.map((cut) => rounded((cut + above(cut)) / 2)))];
}

/** `examples` are `{ features, label, weight }`. A feature with a sign in `signs` may only raise, or only lower, a score. */
export function boost(examples, { rounds, depth, rate = 0.15, signs = {} }) {
  const features = Object.keys(examples[0].features);
  const thresholds = features.map((name) => thresholdsOf(examples.map((example) => example.features[name])));
  const bins = features.map((name, at) =>
    Uint8Array.from(examples, (example) => {
      const bin = thresholds[at].findIndex((threshold) => example.features[name] <= threshold);
      return bin < 0 ? thresholds[at].length : bin;
    }),
  );
  const [scores, gradients, curvatures] = [0, 1, 2].map(() => new Float64Array(examples.length));
  const worth = (gradient, curvature) => (gradient * gradient) / (curvature + SHRINKAGE);

  const step = (gradient, curvature) => gradient / (curvature + SHRINKAGE);

  function grow(members, levels, round, [least, most] = [-Infinity, Infinity]) {
    const bounded = (value) => Math.min(most, Math.max(least, value));
    let [gradient, curvature] = [0, 0];
    for (const at of members) [gradient, curvature] = [gradient + gradients[at], curvature + curvatures[at]];
    let best = { gain: 0.5 };
    for (let feature = 0; levels > 0 && feature < features.length; feature++) {
      // Each tree sees two features in three, so that the verdict does not hang on a few of them.
      if ((Math.imul(feature + 1, 2654435761) + Math.imul(round + 1, 40503 * (feature + 7))) % 3 === 0) continue;
      const [sums, own] = [new Float64Array(2 * (BINS + 1)), bins[feature]];
      for (let place = 0; place < members.length; place++) {
        const at = members[place];
        sums[2 * own[at]] += gradients[at];
        sums[2 * own[at] + 1] += curvatures[at];
      }
      for (let [bin, left, leftCurvature] = [0, 0, 0]; bin < thresholds[feature].length; bin++) {
        left += sums[2 * bin];
        leftCurvature += sums[2 * bin + 1];
        const gain =
          worth(left, leftCurvature) + worth(gradient - left, curvature - leftCurvature) - worth(gradient, curvature);
        if (gain <= best.gain) continue;
        const [low, high] = [step(left, leftCurvature), step(gradient - left, curvature - leftCurvature)].map(bounded);
        const sign = signs[features[feature]] ?? 0;
        if (sign === 0 || sign * (high - low) > 0) best = { gain, feature, bin, sign, middle: (low + high) / 2 };
      }
    }
    if (best.feature === undefined) {
      const leaf = Number((rate * bounded(step(gradient, curvature))).toFixed(3));
      for (const at of members) scores[at] += leaf;
      return leaf;
    }
    const side = (yes) => members.filter((at) => bins[best.feature][at] <= best.bin === yes);
    const rangeOf = (sign) => (sign === 0 ? [least, most] : sign < 0 ? [least, best.middle] : [best.middle, most]);
    return [
      best.feature,
      thresholds[best.feature][best.bin],
      grow(side(true), levels - 1, round, rangeOf(-best.sign)),
      grow(side(false), levels - 1, round, rangeOf(best.sign)),
    ];
  }

  const all = Uint32Array.from(examples.keys());
  const trees = Array.from({ length: rounds }, (_, round) => {
    examples.forEach(({ label, weight = 1 }, at) => {
      const probability = 1 / (1 + Math.exp(-scores[at]));
      gradients[at] = weight * (Number(label) - probability);
      curvatures[at] = weight * probability * (1 - probability);
    });
    return grow(all, depth, round);
  });
  return { features, trees };
}
