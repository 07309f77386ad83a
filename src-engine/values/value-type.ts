/** What sort of thing a text is, where its form alone says so. The names are those that a column gets. */

import { parseDate } from './dates.ts';
import { asciiDigits } from './digits.ts';
import { CURRENCY, ISO_DATE, MONEY_WORD, MONTH, YEAR } from './vocabulary.ts';

const AMOUNT = String.raw`\d[\d., 千万萬億亿만억]*`;
const MONEY = `(?:${CURRENCY}|${MONEY_WORD})`;
const PRICE = `(?:${MONEY} ?${AMOUNT}|${AMOUNT} ?${MONEY})`;
const STREET = 'street|st|road|rd|avenue|ave|boulevard|blvd|lane|ln|drive|dr|way|place|pl|square|sq|highway|hwy|pkwy';

const STREET_ENDING = 'straße|strasse|str\\.|weg|platz|allee|gasse|straat|laan|gatan|vägen|vej';

const STATES =
  'Alabama,Alaska,Arizona,Arkansas,California,Colorado,Connecticut,Delaware,Florida,Hawaii,Idaho,Illinois,Indiana,' +
  'Iowa,Kansas,Kentucky,Louisiana,Maine,Maryland,Massachusetts,Michigan,Minnesota,Mississippi,Missouri,Montana,' +
  'Nebraska,Nevada,New Hampshire,New Jersey,New Mexico,New York,North Carolina,North Dakota,Ohio,Oklahoma,Oregon,' +
  'Pennsylvania,Rhode Island,South Carolina,South Dakota,Tennessee,Texas,Utah,Vermont,Virginia,Washington,' +
  'West Virginia,Wisconsin,Wyoming,England,Scotland,Wales,USA';
let regions: Set<string | undefined> | undefined;

function isRegion(name: string | undefined): boolean {
  if (name === undefined) return false;
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const countries = (): (string | undefined)[] => {
    const names = new Intl.DisplayNames('en', { type: 'region' });
    return letters.flatMap((first) => letters.map((second) => names.of(first + second)));
  };
  return (regions ??= new Set([...STATES.split(','), ...countries()])).has(name) || /^[A-Z]{2}$/.test(name);
}

const DATE_AND_TIME = new RegExp(
  String.raw`^(?:\p{L}+,? )?(?:\d{4}[-/.年] ?\d\d?[-/.月] ?\d\d?日?|\d\d?[./-]\d\d?[./-](?:\d\d){1,2}|(?:\d\d?(?:st|nd|rd|th)? )?${MONTH},? (?:\d\d?(?:st|nd|rd|th)?,? )?\d{4})(?:[ T,]+(?:at )?\d\d?:\d\d.{0,12})?$`,
  'iu',
);

const WITH_STREET = new RegExp(
  String.raw`^(?:\d+\w?,? (?:[^\n]{1,40}\b(?:${STREET})|rue|avenue)\b|\S+(?:${STREET_ENDING}) \d+|\d{5} [a-zäöü-]{3,}$)[^]{0,80}$`,
  'i',
);
/** In capitals, or `20 of 26346` would be one. */
const WITH_POSTCODE = /^[^]{0,80}\b(?:[A-Z]{2},? \d{5}|[A-Z]{1,2}\d\w? \d[A-Z]{2})\b[^]{0,80}$/;
const WEB_ADDRESS = /^(?:https?:\/\/\S+|www\.\S+|[\w.-]+\.(?:com|org|net|edu|gov)(?:\/\S*)?)$/i;
/** A host of three parts or more, in any script and under any country's domain. */
const HOST = /^\p{Ll}[\p{Ll}\d-]+(?:\.[\p{Ll}\d-]{2,})+\.\p{Ll}{2,3}(?:\/\S*)?$/u;
const FILE_ENDING = /\.(?:pdf|doc|xls|csv|txt|xml|htm|php|js|css|zip|gz|tar|png|jpg|gif|svg|exe)$/;

const TYPES = {
  Price: new RegExp(`^(?:from )?${PRICE}(?: ?[-–] ?${PRICE})?\\*?$`, 'iu'),
  Date: { test: (text: string): boolean => DATE_AND_TIME.test(text) || parseDate(text, 'dmy') !== undefined },
  Phone: /^(?=(?:\D*\d){9,15}\D*$)(?=.*\d[ ./)-]+\d)\+?[\d (][\d ()./-]+$/,
  Fax: /^\+?[\d (][\d ()./-]{8,20}\(?fax\)?$/i,
  Email: /^[^\s@]+@[^\s@]+\.\p{L}{2,}$/u,
  Website: { test: (text: string): boolean => WEB_ADDRESS.test(text) || (HOST.test(text) && !FILE_ENDING.test(text)) },
  Rating: /^\d+(?:[.,]\d+)?(?: ?\/ ?(?:5|10|100)| out of \d+(?: stars)?| stars?)$/i,
  Address: { test: (text: string): boolean => WITH_STREET.test(text) || WITH_POSTCODE.test(text) },
  Location: {
    test: (text: string): boolean => isRegion(/^\p{Lu}(?:[\p{L} .']|\b-\b)+, (\p{Lu}[\p{L} ]+)$/u.exec(text)?.[1]),
  },
  Availability:
    /^(?:(?:only )?\d+ (?:left )?)?(?:in stock|out of stock|sold out|low stock|back-?ordered|pre-?order)[.!]?$/i,
  Year: new RegExp(String.raw`^\(?${YEAR}\)?$`),
};

export type ValueType = keyof typeof TYPES;

const TYPE_NAMES = Object.keys(TYPES) as ValueType[];
/** A longer text is prose, whatever it holds. */
const LONGEST = 200;

export function valueType(text: string): ValueType | undefined {
  if (text.length > LONGEST) return undefined;
  const ascii = asciiDigits(text);
  return TYPE_NAMES.find((type) => TYPES[type].test(ascii));
}

const DATED = new RegExp(
  String.raw`\b(?:\d\d? ${MONTH},? \d{4}|${MONTH} \d\d?,? \d{4}|${ISO_DATE}|\d\d?/\d\d?/\d{4})`,
  'i',
);

/** Also for a short text that only holds a date, a sum of money or a number. */
export function roughType(text: string): string | undefined {
  if (text.length > LONGEST / 4) return valueType(text);
  return (
    valueType(text) ??
    (DATED.test(text) ? 'Date' : /\p{Sc} ?\d/u.test(text) ? 'Price' : /^#?\d+$/.test(text) ? 'Number' : undefined)
  );
}
