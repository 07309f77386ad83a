/** Trains the classifiers that rank columns, and measures them on sites that they were not trained on. */

import { groupBy, mean, sum } from '../../dist/src-engine/base/collections.js';
import { doubtOf, isDoubted, isNeverShown } from '../../dist/src-engine/roles/doubts.js';
import { probability } from '../../dist/src-engine/webtables/classifier.js';
import { boost } from '../webtables/boost.js';

const signed = (sign, names) => Object.fromEntries(names.split(' ').map((name) => [name, sign]));
/** With so few sites, the trees would learn their accidents. These features can only speak for a column, or against it. */
const SIGNS = {
  ...signed(1, 'presence labelled named typed inTitle nearLabelled wideLabelled listShare listDistinct listFields'),
  ...signed(-1, 'furnitureTag furnitureWord suggested inButton hidden image action appeal otherSubject holdsSubject'),
  ...signed(-1, 'nearLinks wideLinks linked bracketed steadyWords steadyShare textsWithSubject shareWithSubject'),
};
const SETTINGS = { rounds: 120, depth: 3, rate: 0.1, signs: SIGNS };
/** The features that hang on English words. Each example is also given without them. */
const WORDS = { furnitureWord: 0, suggested: 0, named: 0, action: 0, appeal: 0 };
/** Each site counts as this many examples, so that one with hundreds of labels does not outvote the others. */
const SITE_WEIGHT = 40;
const FOLDS = 6;

/** Within a site, the columns of one origin and verdict count as the root of their number. */
function weighted(examples, question) {
  return [...groupBy(examples, ({ site }) => site).values()].flatMap((own) => {
    const groups = [
      ...groupBy(own, (one) => `${one[question]} ${one.features.labelled > 1} ${one.features.records > 0}`).values(),
    ];
    const total = sum(groups, ({ length }) => Math.sqrt(length));
    const whole = Math.min(SITE_WEIGHT, 2 * total);
    return groups.flatMap((same) =>
      same.flatMap((one) => {
        const example = { label: one[question], weight: whole / total / Math.sqrt(same.length) };
        return [one.features, { ...one.features, ...WORDS }].map((features) => ({ ...example, features }));
      }),
    );
  });
}

export const trainRoles = (examples) => ({
  data: boost(weighted(examples, 'data'), SETTINGS),
  main: boost(weighted(examples, 'main'), SETTINGS),
});

/** Each example with the probabilities that classifiers give it which never saw its site, or another of its maker. */
export function heldOut(examples) {
  const makerOf = ({ site }) => site.replace(/^(infobox|factbook).*/, '$1');
  const makers = [...new Set(examples.map(makerOf))];
  const foldOf = (example) => makers.indexOf(makerOf(example)) % FOLDS;
  return [...groupBy(examples, foldOf)].flatMap(([fold, own]) => {
    const { data, main } = trainRoles(examples.filter((example) => foldOf(example) !== fold));
    return own.map((one) => ({
      ...one,
      scores: { data: probability(data, one.features), main: probability(main, one.features) },
    }));
  });
}

/** Means over the sites that have both kinds of column. */
export function measureRoles(scored) {
  const sites = [...groupBy(scored, ({ site }) => site).values()];
  const areaUnderCurve = (question) => {
    const both = sites.map((own) => groupBy(own, (one) => one[question])).filter(({ size }) => size === 2);
    return mean(both, (sides) =>
      mean(sides.get(true), (yes) => mean(sides.get(false), (no) => yes.scores[question] > no.scores[question])),
    );
  };
  const isShown = ({ scores, features }) =>
    !isNeverShown(features) &&
    !isDoubted(doubtOf(features), scores.data, features.labelled > 1 || features.records > 0);
  const shown = (passes) =>
    mean(
      sites.map((own) => own.filter(passes)).filter(({ length }) => length > 0),
      (own) => mean(own, isShown),
    );
  return {
    'Area under the curve, data': areaUnderCurve('data'),
    'Area under the curve, main': areaUnderCurve('main'),
    'Main facts shown': shown(({ main }) => main),
    'Other data shown': shown(({ data, main }) => data && !main),
    'Furniture shown': shown(({ data }) => !data),
  };
}
