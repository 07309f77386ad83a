/** Names and codes of countries, in several languages and in any order of words: "Bahamas, The", "Korea, South". */

import { createRequire } from 'node:module';
import { getOrInsert, share, unique } from '../base/collections.ts';

const LANGUAGES = ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'];
/** Former and informal names that neither list has. */
const OTHER_NAMES = {
  MM: ['Burma'],
  SZ: ['Swaziland'],
  MK: ['Macedonia'],
  TL: ['East Timor'],
  CV: ['Cabo Verde'],
  VA: ['Holy See', 'Vatican'],
  KP: ["Democratic People's Republic of Korea"],
  CD: ['DR Congo', 'Congo, Dem. Rep.', 'Congo'],
  CG: ['Congo, Rep.'],
  KR: ['Korea, Rep.'],
  IR: ['Iran, Islamic Rep.'],
  EG: ['Egypt, Arab Rep.'],
  YE: ['Yemen, Rep.'],
  KG: ['Kyrgyz Republic'],
  SK: ['Slovak Republic'],
  LA: ['Lao PDR'],
  VN: ['Viet Nam'],
};
/** The share of a column's values that must be countries. Many codes of other things are also those of countries. */
const [OF_NAMES, OF_CODES] = [0.6, 0.9];
const [LEAST_VALUES, SAMPLED_VALUES, LONGEST_NAME] = [2, 500, 80];
/** The postal codes of the United States. A column that has no others is not taken for Canada, Gabon and Israel. */
const STATES = new Set(
  `AK AL AR AZ CA CO CT DC DE FL GA HI IA ID IL IN KS KY LA MA MD ME MI MN MO MS MT NC ND NE NH NJ NM NV NY OH OK OR PA PR
  RI SC SD TN TX UT VA VT WA WI WV WY`.split(/\s+/),
);
const IDLE_WORDS = new Set(['the', 'of', 'and']);

type CodeRow = [two: string, three: string, numeric: string];

const load = createRequire(import.meta.url);
let known: { names: Map<string, Set<string>>; codes: Map<string, string>; numbers: Map<string, string> } | undefined;

function nameKey(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .toLowerCase()
      .replace(/[\p{M}.'’]/gu, '')
      .match(/[\p{L}\d]+/gu) ?? [];
  return words
    .flatMap((word) => (IDLE_WORDS.has(word) ? [] : word === 'st' ? 'saint' : word))
    .sort()
    .join(' ');
}

function lists(): NonNullable<typeof known> {
  if (known) return known;
  const rows = load('i18n-iso-countries/codes.json') as CodeRow[];
  const names = new Map<string, Set<string>>();
  for (const language of LANGUAGES) {
    const { countries } = load(`i18n-iso-countries/langs/${language}.json`) as {
      countries: Record<string, string | string[]>;
    };
    const shown = new Intl.DisplayNames(language, { type: 'region' });
    const own = new Map<string, Set<string>>();
    const others: Partial<Record<string, string[]>> = language === 'en' ? OTHER_NAMES : {};
    for (const [code] of rows)
      for (const name of [countries[code] ?? [], shown.of(code) ?? [], others[code] ?? []].flat())
        getOrInsert(own, nameKey(name), () => new Set()).add(code);
    // A name means what it does in the first language that has it.
    for (const [key, codes] of own) if (!names.has(key)) names.set(key, codes);
  }
  const codes = new Map(rows.flatMap(([two, three]) => [[two, two] as const, [three, two] as const]));
  return (known = { names, codes, numbers: new Map(rows.map(([two, , numeric]) => [numeric, two])) });
}

/** A name that two countries share, such as "Congo", is neither's. "A (B)" counts only if both name the same. */
function byName(text: string): string | undefined {
  const one = (name: string): string | undefined => {
    const [code, other] = lists().names.get(nameKey(name)) ?? [];
    return other ? undefined : code;
  };
  if (text.length > LONGEST_NAME) return undefined;
  const [, outer, inner] = /^([^(]+)\((.+)\)$/.exec(text) ?? [];
  return one(text) ?? (outer && inner && one(outer) === one(inner) ? one(outer) : undefined);
}

/** What gives the two-letter code for a value of this column. Nothing if the column is not one of countries. */
export function countryReader(texts: Iterable<string>): ((text: string) => string | undefined) | undefined {
  const sample = unique(texts).slice(0, SAMPLED_VALUES);
  const byCode = (text: string): string | undefined => lists().codes.get(text.toUpperCase());
  if (sample.length < LEAST_VALUES || sample.every((text) => STATES.has(text.toUpperCase()))) return undefined;
  if (share(sample, (text) => byCode(text) !== undefined) >= OF_CODES) return byCode;
  return share(sample, (text) => byName(text) !== undefined) >= OF_NAMES ? byName : undefined;
}

/** From the number by which the outlines know a country. */
export const countryNumbered = (number: string): string | undefined => lists().numbers.get(number);

export const countryNamed = byName;
