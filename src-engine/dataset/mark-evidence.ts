/** What a column's own values say of a mark that fits two readings, as the point of `50.121` does. */

import type { DecimalMark } from '../values/numbers.ts';

/** Plain data, since it is stored with a column's tally. */
export interface MarkEvidence {
  /** The values with one mark and three digits after it: their mark, how many there are, and how many end in 0. */
  sign: string;
  marked: number;
  round: number;
  /** The least and the most that stands before the mark. */
  least: number;
  most: number;
  /** The whole numbers with no mark, and those of them with three digits. */
  bare: number;
  hundreds: number;
}

const TWO_READINGS = /^[-−–+]?(\d{1,3})([.,])\d\d(\d)$/;
const LARGEST_DEGREES = 180;
/** This many values that span a power of ten are counts. Coordinates of one site lie closer together. */
const COUNTS = { values: 20, span: 10 };

export const noEvidence = (): MarkEvidence => ({
  sign: '',
  marked: 0,
  round: 0,
  least: Infinity,
  most: 0,
  bare: 0,
  hundreds: 0,
});

export function addEvidence(evidence: MarkEvidence, digits: string): void {
  if (/^[-−–+]?\d+$/.test(digits)) {
    evidence.bare++;
    evidence.hundreds += Number(/^\D?\d{3}$/.test(digits));
    return;
  }
  const [, whole, sign, last] = TWO_READINGS.exec(digits) ?? [];
  if (!sign) return;
  evidence.sign = sign;
  evidence.marked++;
  evidence.round += Number(last === '0');
  evidence.least = Math.min(evidence.least, Number(whole));
  evidence.most = Math.max(evidence.most, Number(whole));
}

const isDecimal = ({ sign }: MarkEvidence, reading: DecimalMark): boolean => (sign === '.') === (reading === 'point');

/** As `850` does beside `1,200`. */
export function speaksFor(evidence: MarkEvidence, reading: DecimalMark): boolean {
  return evidence.marked > 0 && evidence.hundreds > 0 && !isDecimal(evidence, reading);
}

/** Why the values do not bear a reading out, if they do not. Programs write a decimal point on pages of any language. */
export function objectionTo(evidence: MarkEvidence, reading: DecimalMark): string | undefined {
  const { sign, marked, round, least, most, bare, hundreds } = evidence;
  if (marked === 0) return undefined;
  if (isDecimal(evidence, reading))
    return hundreds > 0 && least < 10 ? 'it stands among whole numbers of three digits, as thousands would' : undefined;
  const areCounts = most > LARGEST_DEGREES || (marked >= COUNTS.values && most >= COUNTS.span * least);
  return sign === '.' && bare === 0 && 2 * round <= marked && !areCounts
    ? 'all its values have three digits after the point, as coordinates and measurements do'
    : undefined;
}
