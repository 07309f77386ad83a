/** Takes in a column's values one at a time, and counts the ways in which they hold a quantity or a date. */

import { getOrInsert } from '../../base/collections.ts';
import { parseDate, type DateOrder } from '../../values/dates.ts';
import { PLAIN_INTEGER, type DecimalMark } from '../../values/numbers.ts';
import { addEvidence, noEvidence, type MarkEvidence } from '../mark-evidence.ts';
import { readDated } from './read-dated.ts';
import { amountOf, readQuantity, type Quantity } from './read-quantity.ts';
import { CURRENCY } from '../../values/vocabulary.ts';
import { NO_UNIT, type Unit } from './units.ts';

export interface Sample {
  page: string;
  text: string;
}

export type Reading = DecimalMark | DateOrder;

/** The values of one measure, or those that are dates. */
export interface Form {
  /** How many there are, and the first few, by the readings that they allow: `point`, `comma`, or `point comma`. */
  allowed: Map<string, { count: number; noted: number; years: number; samples: Sample[] }>;
  count: number;
  /** By name. */
  units: Map<string, { unit: Unit; count: number }>;
  /** The readings under which some value is no whole number. */
  fractions: Set<Reading>;
  /** A value whose two readings differ. */
  example: string | undefined;
  evidence: MarkEvidence;
  /** Some value is too large for a year, and is shown with its thousands set off. */
  grouped: boolean;
  bracketed: number;
  series: number;
  /** Numbers with no unit are among them. */
  withBare?: true;
}

export const [DATES, NEITHER] = ['dates', 'neither'];
/** Past this many measures a column is no quantity, and the rest are not told apart. */
const MOST_FORMS = 24;
const [MOST_SAMPLES, SAMPLE_LENGTH] = [50, 120];
export const BLANK =
  /^(?:[-–—?]+|n\/?a|n\.a\.|none|unknown|tb[ad]|not (?:applicable|available|reported))(?: \(.*\))?$/i;
const ONLY_CURRENCY = new RegExp(`^as (?:${CURRENCY})$`, 'u');
const MARKS = ['point', 'comma'] as const;
const ORDERS = ['dmy', 'mdy'] as const;

export class QuantityProfile {
  /** By measure. */
  readonly forms = new Map<string, Form>();
  count = 0;
  /** Values such as `N/A`, which say nothing against the others. */
  blanks = 0;
  /** Values such as `0042` and `A17`, among which bare numbers are codes too. */
  codes = 0;

  /** With `anyUnit`, all quantities are one form, each in its own unit. */
  constructor(
    readonly locale: string | undefined,
    private readonly anyUnit = false,
  ) {}

  add(text: string, page: string): void {
    this.count++;
    if (PLAIN_INTEGER.test(text)) {
      const form = this.formOf('', NO_UNIT);
      addEvidence(form.evidence, text);
      return this.note(form, 'point comma', text, page);
    }
    const numeric = /\p{Nd}/u.test(text);
    const dated = numeric ? readDated(text, this.locale) : undefined;
    if (dated) {
      const dates = ORDERS.map((order) => parseDate(dated.date, order, this.locale));
      const form = this.formOf(DATES);
      if (dates[0] && dates[1] && dates[0] !== dates[1]) form.example ??= dated.date;
      return this.note(form, ORDERS.filter((_, at) => dates[at]).join(' '), text, page, dated);
    }
    const quantity = numeric ? readQuantity(text, this.locale) : undefined;
    const amounts = MARKS.map((mark) => quantity && amountOf(quantity, mark, quantity.unit.size));
    if (quantity && amounts.some((amount) => amount !== undefined))
      return this.addAmounts(quantity, amounts, text, page);
    this.blanks += Number(BLANK.test(text));
    this.codes += Number(numeric && /^[\w-]+$/.test(text) && !/^\d+-\d+$/.test(text));
    this.note(this.formOf(NEITHER), '', text, page);
  }

  /** In a table of accounts only a few rows have the currency's sign. Here the bare numbers count with those. */
  asAccounts(): QuantityProfile {
    const bare = this.forms.get('');
    const [[measure = '', money] = [], ...others] = [...this.forms].filter(([key]) => key !== '' && key !== NEITHER);
    if (!bare || !money || others.length > 0 || !ONLY_CURRENCY.test(measure) || bare.count < money.count) return this;
    const allowed = new Map(money.allowed);
    for (const [readings, group] of bare.allowed) {
      const { count = 0, noted = 0, years = 0, samples = [] } = allowed.get(readings) ?? {};
      allowed.set(readings, {
        count: count + group.count,
        noted: noted + group.noted,
        years: years + group.years,
        samples: [...samples, ...group.samples],
      });
    }
    const joined = new QuantityProfile(this.locale);
    Object.assign(joined, { count: this.count, blanks: this.blanks });
    for (const [key, form] of this.forms) if (key === NEITHER) joined.forms.set(key, form);
    joined.forms.set(measure, {
      allowed,
      count: money.count + bare.count,
      units: money.units,
      fractions: new Set([...money.fractions, ...bare.fractions]),
      example: money.example ?? bare.example,
      evidence: bare.evidence,
      grouped: money.grouped || bare.grouped,
      bracketed: money.bracketed + bare.bracketed,
      series: money.series + bare.series,
      withBare: true,
    });
    return joined;
  }

  private addAmounts(
    quantity: Quantity & { series?: true },
    amounts: readonly (number | undefined)[],
    text: string,
    page: string,
  ): void {
    const form = this.formOf(this.anyUnit ? '' : quantity.unit.measure, quantity.unit);
    MARKS.forEach((mark, at) => Number.isInteger(amounts[at] ?? 0) || form.fractions.add(mark));
    if (!amounts.includes(undefined) && amounts[0] !== amounts[1]) form.example ??= quantity.parts.at(-1)?.digits;
    addEvidence(form.evidence, quantity.parts.at(-1)?.digits ?? '');
    form.grouped ||= Math.abs(amounts[0] ?? amounts[1] ?? 0) >= 10_000;
    form.bracketed += Number(quantity.bracketed);
    form.series += Number(quantity.series === true);
    this.note(form, MARKS.filter((_, at) => amounts[at] !== undefined).join(' '), text, page, quantity);
  }

  private formOf(measure: string, unit?: Unit): Form {
    const key =
      this.forms.size < MOST_FORMS || this.forms.has(measure) || !measure.startsWith('as ') ? measure : NEITHER;
    const form = getOrInsert(this.forms, key, (): Form => {
      const counts = { count: 0, bracketed: 0, series: 0, grouped: false };
      return {
        allowed: new Map(),
        units: new Map(),
        fractions: new Set(),
        example: undefined,
        evidence: noEvidence(),
        ...counts,
      };
    });
    if (unit && key !== NEITHER && !this.anyUnit)
      getOrInsert(form.units, unit.name, () => ({ unit, count: 0 })).count++;
    return form;
  }

  private note(form: Form, readings: string, text: string, page: string, read?: { note: string; year?: number }): void {
    const group = getOrInsert(form.allowed, readings, () => ({
      count: 0,
      noted: 0,
      years: 0,
      samples: [] as Sample[],
    }));
    form.count++;
    group.count++;
    if (read?.note) group.noted++;
    if (read?.year) group.years++;
    if (group.samples.length < MOST_SAMPLES) group.samples.push({ page, text: text.slice(0, SAMPLE_LENGTH) });
  }
}
