/** Decides whether a column of text gets a number or a date beside it, and how that is read. */

import { maxBy, sum, unique } from '../../base/collections.ts';
import { plural } from '../../messages/plural.ts';
import type { Choice } from '../../model/choices.ts';
import { parseDate, type DateOrder } from '../../values/dates.ts';
import { parseNumber, type DecimalMark } from '../../values/numbers.ts';
import { AS_ASKED, withEvidence, type SiteReadings, type TypeChoice, type Verdict } from '../type-choice.ts';
import { DATES, NEITHER, type Form, type QuantityProfile, type Reading, type Sample } from './quantity-profile.ts';
import { unitsOf, type Unit } from './units.ts';

/** With no `unit`, each number stays in its own. */
export type Conversion =
  | { to: 'number'; mark: DecimalMark; unit: Unit | undefined; withBare: boolean; locale: string | undefined }
  | { to: 'date'; order: DateOrder; locale: string | undefined };

export interface Measured extends TypeChoice {
  conversion: Conversion;
  filled: number;
  /** How many of those have a qualifier, and a year. */
  noted: number;
  years: number;
  /** Some cells hold a value for each of several years. */
  series: boolean;
  /** The values that stay empty: how many, and the first of them. */
  unconverted: { count: number; samples: Sample[] };
  /** The units that it could be given in. */
  units: string[];
}

/** The column's name, and how many rows its dataset has. */
interface Setting {
  name: string;
  rows: number;
}

const MOST = 0.6;
/** Where values allow opposite readings, one must be this many times as common. */
const OUTWEIGHS = 4;
const CODE_NAME =
  /\b(?:no\.?|number|id|code|ref\.?|reference|version|model|zip|postcode|phone|telephone|fax|isbn|sku)$/i;

const readingsFor = (measure: string): Reading[] => (measure === DATES ? ['dmy', 'mdy'] : ['point', 'comma']);
const only = (form: Form, reading: Reading | undefined): number => form.allowed.get(reading ?? '')?.count ?? 0;

/** The reading that a column's own values leave no doubt of. */
function ownReading(measure: string, form: Form): Reading | undefined {
  const [first, second] = readingsFor(measure).sort((a, b) => only(form, b) - only(form, a));
  return only(form, first) > 0 && only(form, first) >= OUTWEIGHS * only(form, second) ? first : undefined;
}

function mainForm({ forms }: QuantityProfile): [string, Form] | undefined {
  return maxBy(
    [...forms].filter(([measure]) => measure !== NEITHER),
    ([, { count }]) => count,
  );
}

/** Where plain numbers and the pages' language leave a reading in doubt, the quantities of other columns may not. */
export function withQuantities(site: SiteReadings, profiles: readonly QuantityProfile[]): SiteReadings {
  const shown = profiles.flatMap((profile) => {
    const main = mainForm(profile);
    return main && main[1].count >= MOST * profile.count ? (ownReading(...main) ?? []) : [];
  });
  function settle<One extends Reading>(verdict: Verdict<One>, options: One[]): Verdict<One> {
    const [reading, ...others] = options.filter((option) => shown.includes(option));
    return verdict.doubtful && reading && others.length === 0
      ? { reading, why: "as in the site's other columns", doubtful: false }
      : verdict;
  }
  return { number: settle(site.number, ['point', 'comma']), date: settle(site.date, ['dmy', 'mdy']) };
}

/** A sum of money or a distance is written for people. Bare numbers and degrees may be a program's. */
function numberVerdict(measure: string, { evidence }: Form, { number }: SiteReadings): Verdict<DecimalMark> {
  return measure === '' || measure.includes('°') ? withEvidence(number, evidence) : number;
}

function decideReading(measure: string, form: Form, site: SiteReadings): Verdict<Reading> {
  const own = ownReading(measure, form);
  const [first, second] = readingsFor(measure);
  if (own || form.example === undefined) return { reading: own ?? first, why: '', doubtful: false };
  const verdict = measure === DATES ? site.date : numberVerdict(measure, form, site);
  const split = only(form, first) > 0 && only(form, second) > 0 && verdict.why !== AS_ASKED;
  return split ? { reading: undefined, why: 'its values differ on it', doubtful: true } : verdict;
}

function isQuantity({ name, rows }: Setting, profile: QuantityProfile, measure: string, form: Form): boolean {
  const coded = measure === '' && (profile.codes > 0 || CODE_NAME.test(name));
  return !coded && form.count >= Math.max(Math.min(2, rows), MOST * (profile.count - profile.blanks));
}

function describe(form: Form, unit: Unit | undefined, { count, samples }: Measured['unconverted']): string[] {
  const others = [...form.units.keys()].filter((name) => name !== unit?.name);
  const examples = unique(samples.map(({ text }) => `"${text.slice(0, 40).replaceAll('\n', ' ').toWellFormed()}"`));
  return [
    unit && unitsOf(unit.measure).length > 1 && others.length > 0
      ? `Values in ${others.join(', ')} are converted to ${unit.name}${unit.measure === 'storage' ? ', at 1,024 to the next unit' : ''}.`
      : '',
    form.withBare ? `Numbers with no sign are taken to be in ${unit?.name} too.` : '',
    form.bracketed > 0 ? 'Numbers in brackets are negative.' : '',
    form.series > 0 ? 'Of several years, it holds the latest.' : '',
    count > 0
      ? `It is empty for ${plural(count, 'value')} that did not convert: ${examples.slice(0, 3).join(', ')}${examples.length > 3 ? ', …' : '.'}`
      : '',
  ];
}

/** Gives only a note where the column would get one if its reading were known. */
export function chooseMeasure(
  setting: Setting,
  profile: QuantityProfile,
  site: SiteReadings,
  choice: Choice | undefined,
): Measured | (Omit<TypeChoice, 'typing'> & { conversion?: undefined }) | undefined {
  const [measure = '', form] = mainForm(profile) ?? [];
  // Where all are in brackets, those are only how the site writes a count.
  if (!form || form.bracketed > 0.9 * form.count) return undefined;
  if (!(choice?.quantity ?? isQuantity(setting, profile, measure, form))) return undefined;
  const to = measure === DATES ? 'date' : 'number';
  const { reading, why, doubtful } = decideReading(measure, form, site);
  const [option, readings] = [to === 'date' ? '--date-order' : '--decimal', readingsFor(measure)];
  if (!reading) {
    const note = `No ${to} is put beside it, since "${form.example}" has two readings: ${why}.`;
    return { doubtful, note, flag: `To decide it, use ${option} ${readings.join(' or ')}.` };
  }

  const groups = [...profile.forms.values()].flatMap((one) =>
    [...one.allowed].map(([readings, group]) => ({ ...group, fits: one === form && readings.includes(reading) })),
  );
  const [fitting, others] = [groups.filter(({ fits }) => fits), groups.filter(({ fits }) => !fits)];
  const unconverted = { count: sum(others, ({ count }) => count), samples: others.flatMap(({ samples }) => samples) };
  const units = unitsOf(measure);
  const unit =
    units.find((one) => one.name === choice?.unit) ?? maxBy([...form.units.values()], ({ count }) => count)?.unit;
  const whole = !form.fractions.has(reading) && [...form.units.values()].every((one) => one.unit.size === unit?.size);
  const { locale } = profile;
  const { example = '' } = form;
  const read =
    reading === 'dmy' || reading === 'mdy' ? parseDate(example, reading) : parseNumber(example, reading)?.value;
  const notes = [...describe(form, unit, unconverted), why && `"${example}" is read as ${read}, ${why}.`];
  return {
    ...(reading === 'dmy' || reading === 'mdy'
      ? { conversion: { to: 'date', order: reading, locale }, typing: { type: 'date', order: reading, locale } }
      : {
          conversion: { to: 'number', mark: reading, unit, withBare: form.withBare === true, locale },
          typing: {
            type: whole ? 'integer' : 'decimal',
            mark: reading,
            decimals: whole ? 0 : undefined,
            grouped: whole && form.grouped,
          },
        }),
    note: notes.filter(Boolean).join(' ') || undefined,
    doubtful: doubtful || form.withBare === true,
    flag: why ? `To change it, use ${option} ${readings.find((other) => other !== reading)}.` : undefined,
    filled: sum(fitting, ({ count }) => count),
    noted: sum(fitting, ({ noted }) => noted),
    years: sum(fitting, ({ years }) => years),
    series: form.series > 0,
    unconverted,
    units: units.length > 1 ? units.map((one) => one.name) : [],
  };
}
