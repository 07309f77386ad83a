/** Numbers as pages write them. Anything that a number could not give back exactly is not one. */

import { asciiDigits } from './digits.ts';

export type DecimalMark = 'point' | 'comma';

export interface ParsedNumber {
  value: number;
  /** Digits after the decimal mark. */
  decimals: number;
  grouped: boolean;
}

/** A double holds this many digits exactly, and Excel shows no more. */
const EXACT_DIGITS = 15;

function numberPattern(group: string, mark: string): RegExp {
  const whole = [
    String.raw`0|[1-9]\d*`,
    String.raw`[1-9]\d{0,2}(?:${group}\d{3})+`,
    String.raw`[1-9]\d{0,2}(?: \d{3})+`,
    String.raw`[1-9]\d{0,2}(?:['’]\d{3})+`,
    // Lakh and crore: 12,34,567.
    ...(group === ',' ? [String.raw`[1-9]\d?(?:,\d\d)+,\d{3}`] : []),
  ];
  return new RegExp(String.raw`^([-−–+]?)(${whole.join('|')})?(?:${mark}(\d+))?$`);
}

const PATTERNS: Record<DecimalMark, RegExp> = { point: numberPattern(',', '\\.'), comma: numberPattern('\\.', ',') };
const ARABIC_DECIMAL_MARK = '٫';
export const PLAIN_INTEGER = /^[1-9]\d{0,14}$/;
const PLAIN_DECIMAL = /^(?:0|[1-9]\d*)\.\d+$/;
/** Or a sign of another script, which may stand for one. */
const HAS_DIGIT = /[\d\u0660-\uffff]/;
const IP_ADDRESS = /^(?:(?:1?\d?\d|2[0-4]\d|25[0-5])(?:\.(?!$)|$)){4}$/;

export function parseNumber(written: string, mark: DecimalMark): ParsedNumber | undefined {
  if (PLAIN_INTEGER.test(written)) return { value: Number(written), decimals: 0, grouped: false };
  if (!HAS_DIGIT.test(written)) return undefined;
  if (PLAIN_DECIMAL.test(written) && written.length <= EXACT_DIGITS + 1) {
    const decimals = written.length - 1 - written.indexOf('.');
    if (mark === 'point') return { value: Number(written), decimals, grouped: false };
    if (decimals !== 3) return undefined;
  }
  const text = asciiDigits(written).replace(ARABIC_DECIMAL_MARK, mark === 'point' ? '.' : ',');
  const found = PATTERNS[mark].exec(text);
  if (!found) return undefined;
  const [, sign, whole = '', fraction = ''] = found;
  const digits = whole.replace(/\D/g, '');
  const significant = (digits + fraction).replace(/^0+/, '');
  if (digits + fraction === '' || significant.length > EXACT_DIGITS || IP_ADDRESS.test(text)) return undefined;
  const size = Number(`${digits || '0'}.${fraction || '0'}`);
  return {
    value: sign && sign !== '+' && size !== 0 ? -size : size,
    decimals: fraction.length,
    grouped: digits !== whole,
  };
}

export function decimalMarkOf(locale: string): DecimalMark {
  return new Intl.NumberFormat(locale, { numberingSystem: 'latn' }).format(0.5).includes(',') ? 'comma' : 'point';
}
