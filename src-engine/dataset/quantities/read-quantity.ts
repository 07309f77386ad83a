/** A number with its unit, as pages write it. A range, a bound, or anything else that is in doubt is not one. */

import { maxBy, sum, unique } from '../../base/collections.ts';
import { remembering } from '../../base/remember.ts';
import { asciiDigits } from '../../values/digits.ts';
import { parseNumber, type DecimalMark } from '../../values/numbers.ts';
import { changesMeaning, joinNotes, splitQualifiers, yearIn } from './qualifiers.ts';
import { CURRENCY, YEAR } from '../../values/vocabulary.ts';
import { takeMyriads, takeScale } from './scales.ts';
import { currencyName, knownUnit, NO_UNIT, type Unit } from './units.ts';

export interface Quantity {
  /** Two for `5 ft 8 in` and `1億2000万`. The digits are as written, since only their column shows the decimal mark. */
  parts: { digits: string; size: number; scale?: number }[];
  /** Its sign, times its scale word. */
  factor: number;
  /** It stands in brackets, as a loss does in accounts. */
  bracketed: boolean;
  unit: Unit;
  note: string;
  year: number | undefined;
}

const [LONGEST_LINE, MOST_LINES, LONGEST_UNIT] = [240, 200, 40];
const NUMBER = String.raw`\d(?:[\d.,'’٫ ]*\d)?|[.,]\d+`;
const AMOUNT = new RegExp(String.raw`^([-−–+]?)(\( ?)?(?:(${CURRENCY}) ?)?(\( ?)?([-−–+]?)(${NUMBER}) ?(.*)$`, 'u');
/** The commonest amount, which is read sooner than it is looked up. */
const BARE_NUMBER = /^\d{1,20}(?:[.,]\d{1,20})?$/;
const CURRENCY_AFTER = new RegExp(String.raw`^(${CURRENCY})(?!\p{L}) ?(.*)$`, 'u');
const TWO_UNITS = /^(\d+) ?([^\d\s]+),? ?(\d+(?:[.,]\d+)?) ?([^\d\s]+)$/;
const OPENS_WITH_AMOUNT = new RegExp(String.raw`^[-−–+(]?(?:(?:${CURRENCY}) ?)?\d`, 'u');
const DATED = new RegExp(String.raw`\([^()]*(?<![\d.,])${YEAR}(?![\d]| ?(?:ft|m|k[mg])\b)|^\d{4}: `, 'm');
const RANGE = /^\W?[\d.,]+ ?(?:[-–]|to) ?\W?[\d.,]+[^\d(]*\([^()]*\)$/;
/** Words that make a number a range, a bound, a rank or a time of day. */
const NO_UNIT_WORD =
  /^(?:s|[ap]\.?m\.?|bce?|ad|ce)$|^(?:st|nd|rd|th|to|or|and|bis|à|plus|max|approx)\b|\b(?:or|and) (?:more|less|up|over|under)|\b(?:ago|of)$/i;
/** The same in other scripts, and a scale that was not understood. */
const NO_UNIT_SIGN =
  /以[上下内]|未満|[前後后超余多起弱強~〜]$|左右|이[상하]|미만|[万萬億亿兆]|назад|^[иa]? ?(?:более|до)(?: |$)/;
/** A script with no capitals cannot show that words are a name, so its units are one short word. */
const CASELESS_UNIT =
  /^(?:[\p{sc=Han}\p{sc=Hangul}]{1,3}|(?![\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}])\p{Lo}[\p{Lo}\p{Lm}\p{M}.]{0,7})(?:\/.{1,4})?$/u;
/** The numbers that a unit may have in it: the top of a scale, a base such as "per 1,000", a power. */
const IN_UNIT = /^\/ ?(?:5|10|100)$|(?:(?<=.)\/|per )1[0,. ]+(?!\d)|^\/1[0,. ]{4,}(?=\p{L})|\^\d/gu;
/** A line that goes on from the number above it. */
const GOES_ON = /^(?:(?:to|or|and)\b|[-–] ?\W?\d|(?:thousand|[mb]illion|trillion)s?\b)/i;
/** In these languages a billion is a million millions, though their sites often copy figures from English. */
const LONG_SCALE = /^(?:de|fr|nl|da|sv|n[bno])\b/;
const OTHER_MONEY = new RegExp(
  `^(?:in )?(?:${CURRENCY}|(?:Canadian|Australian|New Zealand|Hong Kong|Singapore|Mexican)(?: \\p{L}+)?)$`,
  'u',
);

/** A unit that is not listed is taken as it is written, such as `deaths/1,000 live births`. */
function unitOf(currency: string, words: string): Unit | undefined {
  if (currency === '' && words === '') return NO_UNIT;
  const known = currency === '' ? knownUnit(words) : undefined;
  if (known) return known;
  const bare = words.replace(IN_UNIT, '/');
  const fits = currency ? /^(?:$|\/|per |a |each$|p[acm]$)/i : /^(?:[\p{Ll}%‰°µ/]|\p{Lu}{1,3}\p{Ll}?$)/u;
  if (!fits.test(words) && (currency !== '' || !CASELESS_UNIT.test(words))) return undefined;
  if (/[\d()[\]]/.test(bare) || words.length > LONGEST_UNIT || NO_UNIT_WORD.test(words) || NO_UNIT_SIGN.test(words))
    return undefined;
  const name = `${currency && currencyName(currency)} ${words}`.trim();
  return {
    name,
    measure: `as ${name.replace(/(?<=\p{L}{3})s\b/gu, '').replace(/\p{L}{4,}/gu, (word) => word.toLowerCase())}`,
    size: 1,
  };
}

function readTwoUnits(text: string): Pick<Quantity, 'parts' | 'unit'> | undefined {
  const [, whole = '', first = '', rest = '', second = ''] = TWO_UNITS.exec(text) ?? [];
  const [large, small] = [knownUnit(first), knownUnit(second)];
  if (!large || large.measure !== small?.measure || parseFloat(rest) * small.size >= large.size) return undefined;
  const parts = [
    { digits: whole, size: large.size },
    { digits: rest.replace(/^0(?=\d)/, ''), size: small.size },
  ];
  return { parts, unit: small };
}

function readMyriads(text: string): Pick<Quantity, 'parts' | 'unit'> | undefined {
  const [, currency = '', amount = ''] = /^(\p{Sc}?) ?(\d.*)$/u.exec(text) ?? [];
  const [parts, words = ''] = takeMyriads(amount) ?? [];
  const unit = parts && unitOf(currency, words);
  return unit && { parts: parts.map((part) => ({ ...part, size: unit.size })), unit };
}

function readAmount(text: string, locale: string | undefined): Omit<Quantity, 'year'> | undefined {
  const twice = readTwoUnits(text) ?? readMyriads(text);
  if (twice) return { ...twice, factor: 1, bracketed: false, note: '' };
  const [, sign, open, before = '', inner, innerSign, digits, after = ''] = AMOUNT.exec(text) ?? [];
  const bracketed = Boolean(open ?? inner);
  if (!digits || (sign && innerSign) || (bracketed && (sign || innerSign || !after.includes(')')))) return undefined;
  const [, words = '', note = ''] =
    /^(.*?)(?:(?:[,;]| ?&) (\D*))?$/.exec(bracketed ? after.replace(/ ?\)/, '').trim() : after) ?? [];
  const [scale, scaled] = takeScale(words, before !== '', locale);
  const [, behind = '', rest = scaled] = CURRENCY_AFTER.exec(scaled) ?? [];
  // `$5 USD` says which dollar it is.
  const unit = unitOf(behind || before, rest);
  if (bracketed && unit === NO_UNIT && /^(?:1[5-9]|20)\d\d$/.test(digits)) return undefined;
  const negative = bracketed || /[-−–]/.test(`${sign}${innerSign}`);
  // Leading zeros make a code of a bare number, but not of a bearing such as `045°`.
  const written = unit === NO_UNIT ? digits : digits.replace(/^0+(?=\d+$)/, '');
  const parts = [{ digits: written.replace(/ (?=[.,]\d)/, ''), size: unit?.size ?? 1 }];
  return unit && { parts, factor: negative ? -scale : scale, bracketed, unit, note };
}

/** `12 (thousands)` is not twelve, and `$8 (AUD)` may not be in the column's dollars. */
function unsettles(qualifier: string, unit: Unit): boolean {
  const [, measure = ''] = /^[\d.,]+ ?[-–] ?[\d.,]+ ?(\D+)$/.exec(qualifier) ?? [];
  return (
    changesMeaning(qualifier) ||
    takeScale(qualifier.replace(/^in /, ''), false)[0] > 1 ||
    (unit.name.includes('$') && OTHER_MONEY.test(qualifier) && !/US[D$]$/.test(qualifier)) ||
    (measure !== '' && measure === unit.name)
  );
}

function readLineIn(written: string, locale: string | undefined): Quantity | undefined {
  if (written.length > LONGEST_LINE) return undefined;
  const line = asciiDigits(written);
  const [, opening, rest = line] = /^((?:19|20)\d\d): (.+)$/.exec(line) ?? [];
  const { value, qualifiers } = splitQualifiers(rest.replaceAll('(s)', 's').replace(/(?<=\d),[-–](?= |$)/, ''));
  const amount = readAmount(value, locale);
  if (!amount || qualifiers.some((one) => unsettles(one, amount.unit))) return undefined;
  const notes = opening ? [opening, ...qualifiers] : qualifiers;
  const years = notes.flatMap((one) => yearIn(one) ?? []);
  const { parts, factor, bracketed, unit } = amount;
  const year = years.length === 1 ? years[0] : undefined;
  return { parts, factor, bracketed, unit, note: joinNotes([amount.note, ...notes]), year };
}

const lineReader = remembering((locale) => remembering((line) => readLineIn(line, locale || undefined)));

export function readLine(line: string, locale = ''): Quantity | undefined {
  if (!BARE_NUMBER.test(line)) return lineReader(locale)(line);
  return { parts: [{ digits: line, size: 1 }], factor: 1, bracketed: false, unit: NO_UNIT, note: '', year: undefined };
}

/** The lines of a cell that each give a figure for a time. That of a range, say, is no `quantity`. */
export function datedLines(text: string, locale?: string): { line: string; quantity: Quantity | undefined }[] {
  if (!DATED.test(text)) return [];
  return text.split('\n', MOST_LINES).flatMap((line) => {
    const quantity = DATED.test(line) ? readLine(line, locale) : undefined;
    const figure = quantity ?? (line.length <= LONGEST_LINE && DATED.test(line) && RANGE.test(line));
    return figure ? { line, quantity } : [];
  });
}

/** A cell's one quantity. Of a series it is the latest, and `series` is set. */
export function readQuantity(text: string, locale?: string): (Quantity & { series?: true }) | undefined {
  if (LONG_SCALE.test(locale ?? '') && /\b(?:b|tr)illion\b/i.test(text)) return undefined;
  if (!text.includes('\n')) return readLine(text, locale);
  const [first = '', ...others] = text.split('\n', MOST_LINES);
  if (!others.some((line) => OPENS_WITH_AMOUNT.test(line) && !/^\(.*\p{L}.*\)$/u.test(line))) {
    const quantity = GOES_ON.test(others[0] ?? '') ? undefined : readLine(first, locale);
    const notes = others.map((line) => line.replace(/^\((.*)\)$/, '$1'));
    return quantity && { ...quantity, note: joinNotes([quantity.note, ...notes]) };
  }
  const dated = datedLines(text, locale).flatMap(({ quantity }) => (quantity?.year ? quantity : []));
  const amounts = [first, ...others].filter((line) => OPENS_WITH_AMOUNT.test(line));
  if (dated.length < amounts.length || unique(dated.map(({ year }) => year)).length < dated.length) return undefined;
  const latest = maxBy(dated, ({ year = 0 }) => year);
  return latest && { ...latest, series: true };
}

/** In a unit of that size. A conversion is rounded to ten digits, which is more than any page's own. */
export function amountOf({ parts, factor }: Quantity, mark: DecimalMark, size: number): number | undefined {
  const total = sum(
    parts,
    (part) => (parseNumber(part.digits, mark)?.value ?? NaN) * (part.scale ?? 1) * (part.size / size),
  );
  if (Number.isNaN(total)) return undefined;
  const converted = parts.some((part) => part.size !== size);
  const isAsWritten = !converted && factor === 1 && parts.length === 1 && parts[0]?.scale === undefined;
  return isAsWritten ? total : Number((total * factor).toPrecision(converted ? 10 : 15)) || 0;
}
