/** A column's type, found by ruling readings out. A conversion that could lose or change anything is not made. */

import { parseDate, type DateOrder } from '../values/dates.ts';
import { asciiDigits } from '../values/digits.ts';
import { parseNumber, PLAIN_INTEGER, type DecimalMark } from '../values/numbers.ts';
import { addEvidence, noEvidence } from './mark-evidence.ts';

export type Typing =
  | { type: 'text' }
  /** `decimals` is set when every value has that many. `unit` is there if a person asked for numbers: see `splitUnit`. */
  | {
      type: 'integer' | 'decimal';
      mark: DecimalMark;
      decimals: number | undefined;
      grouped: boolean;
      unit?: string;
      /** Its numbers are as programs write them: with up to 17 digits, or an exponent. */
      floating?: true;
    }
  | { type: 'date'; order: DateOrder; locale: string | undefined };

interface NumberShape {
  leastDecimals: number;
  mostDecimals: number;
  grouped: boolean;
}

/** Enough distinct numbers to meet `1.9` beside `1.10` if the column has them. */
const REMEMBERED_FRACTIONS = 2000;
/** Groups of digits set off by spaces, always of one length and at least this many, are telephone numbers or codes. */
const CODE_LENGTH = 11;
const LONGEST_TYPED_TEXT = 56;
const LONGEST_WITH_TWO_READINGS = '-123,456'.length;

/** Takes in a column's values one at a time, in constant memory. */
export class ColumnProfile {
  filled = 0;
  readonly marks = new Map<DecimalMark, NumberShape>(
    (['point', 'comma'] as const).map((mark) => [mark, { leastDecimals: Infinity, mostDecimals: 0, grouped: false }]),
  );
  readonly orders = new Set<DateOrder>(['dmy', 'mdy']);
  /** A value whose two readings differ. */
  example: string | undefined;
  /** A value has two separators, which a list such as `1,2` does not have in this way. */
  unmistakable = false;
  readonly evidence = noEvidence();
  private hadPlainInteger = false;
  private plus = false;
  private minus = false;
  private versions = false;
  private spacedLength: number | undefined;
  /** By whole part, whether it has been seen as in `1.9` or as in `1.10`. Both together are section or version numbers. */
  private readonly fractions = new Map<string, number>();

  constructor(readonly locale: string | undefined) {}

  add(written: string): void {
    this.filled++;
    if (this.marks.size + this.orders.size === 0) return;
    const text = asciiDigits(written);
    if (this.marks.size > 1 && text.length <= LONGEST_WITH_TWO_READINGS) addEvidence(this.evidence, text);
    // The commonest kind of value, of which a second tells nothing that the first did not.
    const plain = PLAIN_INTEGER.test(text);
    if (plain && this.hadPlainInteger) return;
    this.hadPlainInteger ||= plain;
    if (text.length > LONGEST_TYPED_TEXT) {
      this.marks.clear();
      this.orders.clear();
    }
    let first: string | number | undefined;
    const compare = (reading: typeof first): void => {
      if (reading !== undefined && reading !== (first ??= reading)) this.example ??= text;
    };
    for (const [mark, shape] of this.marks) compare(this.addNumber(text, mark, shape));
    for (const order of this.orders) compare(this.addDate(text, order));
  }

  /** Digits that are not quantities: dialling codes, versions, telephone numbers. */
  get isCode(): boolean {
    return (this.plus && !this.minus) || this.versions || (this.spacedLength ?? 0) >= CODE_LENGTH;
  }

  private addDate(text: string, order: DateOrder): string | undefined {
    const date = parseDate(text, order, this.locale);
    if (date === undefined) this.orders.delete(order);
    return date;
  }

  private addNumber(text: string, mark: DecimalMark, shape: NumberShape): number | undefined {
    const number = parseNumber(text, mark);
    if (!number) return void this.marks.delete(mark);
    const { value, decimals, grouped } = number;
    shape.leastDecimals = Math.min(shape.leastDecimals, decimals);
    shape.mostDecimals = Math.max(shape.mostDecimals, decimals);
    shape.grouped ||= grouped;
    this.plus ||= text.startsWith('+') && decimals === 0;
    this.minus ||= value < 0;
    const length = grouped && /^[\d ]+$/.test(text) ? text.length : 0;
    this.spacedLength = (this.spacedLength ?? length) === length ? length : 0;
    this.unmistakable ||= grouped && /[.,].*[.,]/.test(text);
    const [, whole, fraction] = (mark === 'point' && /^(\d+)\.(\d|[1-3]0)$/.exec(text)) || [];
    if (whole && fraction) {
      this.versions ||= (this.fractions.get(whole) ?? fraction.length) !== fraction.length;
      if (this.fractions.size < REMEMBERED_FRACTIONS) this.fractions.set(whole, fraction.length);
    }
    return value;
  }
}

/** A number or an ISO date, or nothing for a text that is not one. */
export function convert(text: string, typing: Exclude<Typing, { type: 'text' }>): string | number | undefined {
  if (typing.type === 'date') return parseDate(text, typing.order, typing.locale);
  if (typing.floating) return Number.isFinite(Number(text)) ? Number(text) : undefined;
  if (typing.unit === undefined) return parseNumber(text, typing.mark)?.value;
  const split = splitUnit(text);
  return split?.unit === typing.unit ? parseNumber(split.digits, typing.mark)?.value : undefined;
}

/** A currency in front, a few words behind, or neither. Words in front, such as `under`, change what a number says. */
const WITH_UNIT =
  /^([-−–+]?)([A-Z]{0,3}\p{Sc} ?|[A-Z]{3} )?([-−–+]?[\d.,](?:[\d.,'’ ]*\d)?)( ?[\p{L}\p{Sc}%°"′″][\p{L}\p{Sc} %°/.²³]{0,19})?$/u;

/** The digits without leading zeros, and the unit with `#` in their place, as in `$#`. It is empty if there is none. */
export function splitUnit(text: string): { digits: string; unit: string } | undefined {
  const [, sign = '', before = '', digits, after = ''] = WITH_UNIT.exec(asciiDigits(text)) ?? [];
  if (digits === undefined) return undefined;
  const unit = before + after === '' ? '' : `${before.trim()}#${after.trim()}`;
  return { digits: sign + digits.replace(/^0+(?=\d+(?:[.,]\d+)?$)/, ''), unit };
}

/** A page's language tag in the form that `Intl` takes, if it is one that `Intl` knows. */
export function localeOf(language: string): string | undefined {
  const [tag] = /^[a-z]{2,3}(?:-[a-z]{2}(?![a-z]))?(?![a-z])/i.exec(language.replace('_', '-')) ?? [];
  return tag && Intl.NumberFormat.supportedLocalesOf(tag)[0];
}
