/** The column that names what each row is about. The paper finds it toward the left, with values of one sort. */

import { distinctness, maxBy, mean, share } from '../base/collections.ts';
import { probability, WEIGHTS, type Features, type Weights } from './classifier.ts';
import { termsOf } from './terms.ts';
import { HEADING_WORD, NAMING_WORD } from './heading-words.ts';
import { hasAddress } from '../values/find-values.ts';
import { isQuantity, textType } from '../values/text-type.ts';

export interface TextColumn {
  name: string;
  /** One for each row; empty where the row has none. */
  texts: readonly string[];
}

export const SUBJECT_ROWS = 100;
const TITLED_FITNESS = 0.6;

function ownFeatures({
  name,
  texts,
}: TextColumn): Features & Record<'wordy' | 'distinct' | 'filled' | 'length', number> {
  const sampled = texts.slice(0, SUBJECT_ROWS);
  const filled = sampled.filter((text) => /[\p{L}\d]/u.test(text));
  const types = filled.map(textType);
  return {
    filled: filled.length / Math.max(1, sampled.length),
    distinct: distinctness(filled),
    wordy: share(filled, (text) => /\p{L}{2}/u.test(text) && !isQuantity(textType(text))),
    digits: share(filled, (text) => /\d/.test(text)),
    prose: share(types, (type) => type === 'prose'),
    length: mean(filled, ({ length }) => Math.log2(1 + length)),
    words: mean(filled, (text) => Math.min(12, text.split(' ').length)),
    capitals: share(filled, (text) => text === text.toUpperCase() && text !== text.toLowerCase()),
    capitalised: share(filled, (text) => /^\p{Lu}/u.test(text)),
    commas: share(filled, (text) => /[,;:/]/.test(text)),
    addresses: share(filled, hasAddress),
    namingWord: Number(NAMING_WORD.test(name)),
    headingWord: Number(HEADING_WORD.test(name) && !NAMING_WORD.test(name)),
    unnamed: Number(name === ''),
  };
}

export function subjectFeatures(columns: readonly TextColumn[]): Features[] {
  const own = columns.map(ownFeatures);
  const fitness = own.map(({ wordy, distinct, filled }) => wordy * distinct * filled);
  const best = Math.max(0, ...fitness);
  return own.map((features, at) => ({
    ...features,
    place: at,
    fitness: fitness[at] ?? 0,
    behindBest: best - (fitness[at] ?? 0),
    wordyBefore: own.slice(0, at).filter(({ wordy, filled }) => wordy * filled > 0.5).length,
    bestBefore: Math.max(0, ...fitness.slice(0, at)),
    aheadOfEarlier: (fitness[at] ?? 0) - Math.max(0, ...fitness.slice(0, at)),
    namedElsewhere: Number(own.some((other, place) => place !== at && other.namingWord === 1)),
  }));
}

/** A column of names that the title speaks of, as "Largest cities" does of "City". */
export function titledColumn(columns: readonly TextColumn[], title: string): number | undefined {
  const terms = termsOf(title);
  const features = subjectFeatures(columns);
  return [...columns.keys()].find((at) => {
    const own = termsOf(columns[at]?.name ?? '');
    return (
      own.length > 0 && own.every((term) => terms.includes(term)) && (features[at]?.fitness ?? 0) >= TITLED_FITNESS
    );
  });
}

/** Its index. A table with no words in it is about its first column that tells rows apart, such as a year. */
export function subjectColumn(columns: readonly TextColumn[], weights: Weights = WEIGHTS): number | undefined {
  const features = subjectFeatures(columns);
  const worded = [...features.keys()].filter((at) => (features[at]?.fitness ?? 0) > 0);
  if (worded.length > 0) return maxBy(worded, (at) => probability(weights.subject, features[at] ?? {}));
  return maxBy(features.keys(), (at) => Number((features[at]?.distinct ?? 0) > 0.9));
}
