/** What speaks against a column. A column is hidden only where there is such a reason and the classifier agrees. */

import type { Features } from '../webtables/classifier.ts';

/**
 * `frame` is the site's `nav` or `footer` element, and `furniture` what only a class calls so.
 * `button` is a link that says the same wherever it is, and `menu` the chosen option of one far from the subject.
 */
export type Doubt =
  | 'unseen'
  | 'frame'
  | 'furniture'
  | 'suggestions'
  | 'appeal'
  | 'button'
  | 'menu'
  | 'wording'
  | 'links'
  | 'rare'
  | 'remote';

/**
 * The probability of data from which a column is shown all the same. Each is where sites that the classifier had not
 * seen began to lose true values, since one lost value costs more than several columns too many.
 */
const SHOWN_FROM: Record<Doubt, { unlabelled: number; labelled: number }> = {
  unseen: { unlabelled: 0.6, labelled: 0.35 },
  frame: { unlabelled: 0.9, labelled: 0.9 },
  furniture: { unlabelled: 0.8, labelled: 0.5 },
  suggestions: { unlabelled: 0.8, labelled: 0.6 },
  appeal: { unlabelled: 0.7, labelled: 0.995 },
  button: { unlabelled: 0.95, labelled: 0.95 },
  menu: { unlabelled: 0.9, labelled: 0.9 },
  wording: { unlabelled: 0.6, labelled: 0.2 },
  links: { unlabelled: 0.5, labelled: 0.2 },
  rare: { unlabelled: 0.6, labelled: 0.2 },
  remote: { unlabelled: 0.35, labelled: 0.2 },
};

/** As binary logarithms: how many values, and how many texts, a column may stand before and after the subject. */
const NEAR = { values: [-2.1, 4], texts: [-3.5, 5.4] } as const;
/** As a binary logarithm: a page with fewer values than this has no room for any that are beside the point. */
const FEW_VALUES = 4.4;
/** As binary logarithms: hidden text is a closed panel from the first length, and an image no sign from the second. */
const [PANEL_LENGTH, SIGN_LENGTH] = [7, 3.6];
const [RARE, SET_WORDS] = [0.45, 3];

function isNearSubject({
  valuesFromSubject = 0,
  textsFromSubject = 0,
  textsWithSubject = 0,
  values = 0,
}: Features): boolean {
  const within = (value: number, [from, to]: readonly [number, number]): boolean => from < value && value < to;
  if (textsWithSubject === 0) return values < FEW_VALUES;
  return within(valuesFromSubject, NEAR.values) && within(textsFromSubject, NEAR.texts);
}

/** The weightiest doubt. None for a value in plain sight beside its page's subject. */
export function doubtOf(features: Features): Doubt | undefined {
  const is = (name: string, least = 0.5): boolean => (features[name] ?? 0) > least;
  if (is('hidden')) return 'unseen';
  if (is('furnitureTag')) return 'frame';
  if (is('chosen') && is('textsWithSubject') && !isNearSubject(features)) return 'menu';
  if (is('suggested') || is('otherSubject', 0.1)) return 'suggestions';
  if (is('furnitureWord', 0.3)) return 'furniture';
  // Under a label, "Print" may be a format, unless it is a link or names the subject.
  const isAction = is('action') && (is('linked') || is('holdsSubject') || !is('labelled', 1));
  const invites = is('holdsSubject') && is('linked', 0.3) && is('steadyWords', SET_WORDS - 1);
  if (is('appeal') || isAction || invites || (is('inButton') && !is('labelled', 1))) return 'appeal';
  if (is('linked', 0.8) && !is('distinct', 0) && !is('labelled') && !is('records')) return 'button';
  // "4.5 out of 5 stars" beside the subject is a fact, however set its words are.
  const isFigure = is('digits', 0) && isNearSubject(features);
  const isSetPhrase = is('steadyShare', 0.4) && is('steadyWords', SET_WORDS) && !is('lines', 0.2) && !isFigure;
  if (isSetPhrase || is('holdsSubject')) return 'wording';
  if (isNearSubject(features)) return undefined;
  if (is('linked', 0.8) && (features.lines ?? 0) + (features.records ?? 0) > 1) return 'links';
  return !is('presence', RARE) && !is('labelled') ? 'rare' : 'remote';
}

/** A tooltip, a sort key or the description of a photo, with no label to say that it is wanted. */
export function isNeverShown({ labelled, hidden = 0, image = 0, length = 0 }: Features): boolean {
  return labelled === 0 && ((hidden > 0.5 && length < PANEL_LENGTH) || (image > 0.5 && length > SIGN_LENGTH));
}

/** `data` is the classifier's probability. */
export function isDoubted(doubt: Doubt | undefined, data: number, labelled: boolean): boolean {
  return doubt !== undefined && data < SHOWN_FROM[doubt][labelled ? 'labelled' : 'unlabelled'];
}

/** The page itself says that it is no part of its content. */
export const isCalledOther = (doubt: Doubt | undefined): boolean =>
  doubt === 'suggestions' || doubt === 'furniture' || doubt === 'frame';
