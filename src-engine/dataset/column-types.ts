/** A column's type, found by ruling readings out. A conversion that could lose or change anything is not made. */

import { dateOrderOf, parseDate, type DateOrder } from './dates.ts';
import { decimalMarkOf, parseNumber, type DecimalMark } from './numbers.ts';

export type Typing =
  | { type: 'text' }
  /** `decimals` is set when every value has that many. */
  | { type: 'integer' | 'decimal'; mark: DecimalMark; decimals: number | undefined; grouped: boolean }
  | { type: 'date'; order: DateOrder; locale: string | undefined };

export interface TypeChoice {
  typing: Typing;
  /** Where the column fits two readings: which was taken, and why. */
  note?: string;
  /** Nothing on the pages decided between them. */
  doubtful?: boolean;
}

/** What the user has said about columns that fit two readings. */
export interface Conventions {
  decimal?: DecimalMark | undefined;
  dateOrder?: DateOrder | undefined;
}

interface NumberShape {
  leastDecimals: number;
  mostDecimals: number;
  grouped: boolean;
}

/** Enough distinct fractions to meet `1.1` beside `1.10` if the column has them. */
const REMEMBERED_FRACTIONS = 2000;
/** Groups of digits set off by spaces, always of one length and at least this many, are telephone numbers or codes. */
const CODE_LENGTH = 11;
const LONGEST_TYPED_TEXT = 48;

/** Takes in a column's values one at a time, in constant memory. */
export class ColumnProfile {
  filled = 0;
  readonly marks = new Map<DecimalMark, NumberShape>(
    (['point', 'comma'] as const).map((mark) => [mark, { leastDecimals: Infinity, mostDecimals: 0, grouped: false }]),
  );
  readonly orders = new Set<DateOrder>(['dmy', 'mdy']);
  /** A value whose two readings differ. */
  example: string | undefined;
  private plus = false;
  private minus = false;
  private versions = false;
  private spacedLength: number | undefined;
  private readonly fractions = new Map<number, string>();

  constructor(readonly locale: string | undefined) {}

  add(text: string): void {
    this.filled++;
    if (text.length > LONGEST_TYPED_TEXT) {
      this.marks.clear();
      this.orders.clear();
    }
    const readings = [
      ...[...this.marks].map(([mark, shape]) => this.addNumber(text, mark, shape)),
      ...[...this.orders].map((order) => this.addDate(text, order)),
    ];
    if (new Set(readings.filter((reading) => reading !== undefined)).size > 1) this.example ??= text;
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
    const length = /^[\d ]+$/.test(text) && grouped ? text.length : 0;
    this.spacedLength = (this.spacedLength ?? length) === length ? length : 0;
    // Only the short forms tell: prices come as `4.5` and `4.50`, but they come as `4.99` too, and versions do not.
    if (mark === 'point' && /^\d+\.[1-3]0?$/.test(text)) {
      this.versions ||= (this.fractions.get(value) ?? text) !== text;
      if (this.fractions.size < REMEMBERED_FRACTIONS) this.fractions.set(value, text);
    }
    return value;
  }
}

/** The one reading that all the columns which allow only one agree on. */
function agreed<Reading>(sets: readonly Reading[][]): Reading | undefined {
  const votes = new Set(sets.filter(({ length }) => length === 1).flat());
  return votes.size === 1 ? [...votes][0] : undefined;
}

function firstReason<Reading>(reasons: [Reading | undefined, string][]): [Reading | undefined, string] {
  return reasons.find(([reading]) => reading !== undefined) ?? [undefined, ''];
}

/** Decides each column of a site, given all of them. */
export function typeChooser(
  site: readonly ColumnProfile[],
  conventions: Conventions,
): (profile: ColumnProfile) => TypeChoice {
  const numeric = site.filter((profile) => !profile.isCode);
  const siteMark = agreed(numeric.map(({ marks }) => [...marks.keys()]));
  const siteOrder = agreed(site.map(({ orders }) => [...orders]));

  function chooseNumber({ marks, example, locale }: ColumnProfile): TypeChoice {
    const typingFor = (mark: DecimalMark): Typing => {
      const { leastDecimals, mostDecimals, grouped } = marks.get(mark) as NumberShape;
      const decimals = leastDecimals === mostDecimals ? mostDecimals : undefined;
      return { type: mostDecimals > 0 ? 'decimal' : 'integer', mark, decimals, grouped };
    };
    if (marks.size === 1 || example === undefined) return { typing: typingFor(marks.has('point') ? 'point' : 'comma') };
    const [chosen, why] = firstReason([
      [conventions.decimal, 'as you asked'],
      [siteMark, "as in the site's other columns"],
      [locale === undefined ? undefined : decimalMarkOf(locale), `as the pages' language (${locale}) has it`],
    ]);
    const mark = chosen ?? 'point';
    const reason = why || 'though nothing on the pages decides it';
    const note = `"${example}" is read as ${parseNumber(example, mark)?.value}, ${reason}. To change it, use --decimal ${mark === 'point' ? 'comma' : 'point'}.`;
    return { typing: typingFor(mark), note, doubtful: chosen === undefined };
  }

  function chooseDate({ orders, example, locale }: ColumnProfile): TypeChoice {
    if (orders.size === 1 || example === undefined)
      return { typing: { type: 'date', order: orders.has('dmy') ? 'dmy' : 'mdy', locale } };
    const [order, why] = firstReason([
      [conventions.dateOrder, 'as you asked'],
      [siteOrder, "as in the site's other columns"],
      [locale === undefined ? undefined : dateOrderOf(locale), `as the pages' language (${locale}) has it`],
    ]);
    if (!order) {
      const note = `"${example}" may have the day or the month first, so the column stays text. To decide it, use --date-order dmy or mdy.`;
      return { typing: { type: 'text' }, note, doubtful: true };
    }
    const note = `"${example}" is read as ${parseDate(example, order)}, ${why}. To change it, use --date-order ${order === 'dmy' ? 'mdy' : 'dmy'}.`;
    return { typing: { type: 'date', order, locale }, note };
  }

  return (profile) => {
    if (profile.filled > 0 && profile.marks.size > 0 && !profile.isCode) return chooseNumber(profile);
    return profile.filled > 0 && profile.orders.size > 0 ? chooseDate(profile) : { typing: { type: 'text' } };
  };
}

/** A value of a column that has this typing: a number, an ISO date or the text. */
export function convert(text: string, typing: Typing): string | number {
  if (typing.type === 'text') return text;
  return (
    (typing.type === 'date' ? parseDate(text, typing.order, typing.locale) : parseNumber(text, typing.mark)?.value) ??
    text
  );
}

/** A page's language tag in the form that `Intl` takes, if it is one that `Intl` knows. */
export function localeOf(language: string): string | undefined {
  const [tag] = /^[a-z]{2,3}(?:-[a-z]{2}(?![a-z]))?(?![a-z])/i.exec(language.replace('_', '-')) ?? [];
  return tag && Intl.NumberFormat.supportedLocalesOf(tag)[0];
}
