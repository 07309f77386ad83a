/** Which rows of two datasets are about the same thing, by a column of each. */

import { getOrInsert, groupBy, unique } from '../base/collections.ts';
import type { Column } from '../dataset/dataset.ts';
import { countryReader } from '../places/countries.ts';
import type { Sheet } from '../sheets/sheet.ts';

/** By row. */
export type Keys = readonly (string | undefined)[];

export const MATCHES = ['exact', 'by spelling', 'same number', 'same country', 'several', 'none'] as const;

export type Match = (typeof MATCHES)[number];

export interface Matching {
  /** For each own row, the other's, or -1. */
  rows: Int32Array;
  /** Nothing for a row of totals. */
  matches: (Match | undefined)[];
}

type Reader = (key: string) => string | undefined;

const SEVERAL = -2;

/** Numbers and dates go by their values, however they are written. Rows of totals have no key. */
export async function keysOf(sheet: Sheet, column: Column): Promise<Keys> {
  const [keys, totals] = [new Array<string | undefined>(sheet.dataset.rows).fill(undefined), await sheet.totalRows()];
  // A dash or "n/a" stands for a missing value, and two of those are not the same thing.
  const isKey = (text: string): boolean => /[\p{L}\p{N}]/u.test(text) && !/^(n\/a|unknown|null)$/i.test(text);
  await sheet.each(column, ({ value }, row) => !totals.has(row) && isKey(String(value)) && (keys[row] = String(value)));
  return keys;
}

const exact = (key: string): string => key;

/** Without case and spacing, and in a text with no digits without accents and punctuation too. */
export function spelling(key: string): string {
  const lower = key.toLowerCase().replace(/\s+/g, ' ');
  if (/\d/.test(lower)) return lower;
  return lower
    .normalize('NFKD')
    .replace(/[\u0300-\u036f.,'’"]/g, '')
    .replace(/(?<=\p{L})[-–](?=\p{L})/gu, ' ');
}

/** Excel keeps this many digits of a number. */
const EXCEL_DIGITS = 15;

/** What is left of a code that has been taken for a number: 351 of `0351`. Nothing for any other key. */
export function asNumber(key: string): string | undefined {
  const isNumber = /^\+?\d+(\.\d+)?$/.test(key) && key.replace(/^[+0.]+|\./g, '').length <= EXCEL_DIGITS;
  return isNumber ? String(Number(key)) : undefined;
}

/** Some of them would not survive as numbers. */
export const hasCodes = (keys: Keys): boolean => keys.some((key) => key && (asNumber(key) ?? key) !== key);

/** A number that two different keys come to stands for neither. */
function numberReader(keys: Keys): Reader {
  const written = groupBy(unique(keys), (key) => key && asNumber(key));
  return (key) => (written.get(asNumber(key))?.length === 1 ? asNumber(key) : undefined);
}

/** A key that several of the other's rows have matches none of them: no row is doubled, and none is picked at random. */
export function matchKeys(own: Keys, other: Keys, totals: ReadonlySet<number> = new Set()): Matching {
  const [ours, theirs] = [own, other].map((keys) => countryReader(keys.filter((key) => key !== undefined)));
  const ways: [Match, Reader, Reader][] = [
    ['exact', exact, exact],
    ['by spelling', spelling, spelling],
  ];
  // Where both sides have kept their zeros, those tell codes apart.
  if (hasCodes(own) !== hasCodes(other)) ways.push(['same number', numberReader(own), asNumber]);
  if (ours && theirs) ways.push(['same country', ours, theirs]);
  const rows = new Int32Array(own.length).fill(-1);
  const matches = own.map((_, row): Match | undefined => (totals.has(row) ? undefined : 'none'));
  for (const [match, readOwn, readOther] of ways) {
    const open = [...own.keys()].filter((row) => matches[row] === 'none' && own[row] !== undefined);
    if (open.length === 0) break;
    const index = new Map<string | undefined, number>();
    other.forEach((key, row) => {
      const read = key && readOther(key);
      if (read && getOrInsert(index, read, () => row) !== row) index.set(read, SEVERAL);
    });
    // "Peña" is not "Pena" where this dataset has both.
    const taken = new Map(
      match === 'by spelling' ? [...rows].map((found, row) => [found, own[row]?.toLowerCase()]) : [],
    );
    for (const row of open) {
      const key = own[row] as string;
      const found = index.get(readOwn(key));
      if (found === SEVERAL) matches[row] = 'several';
      else if (found !== undefined && (taken.get(found) ?? key.toLowerCase()) === key.toLowerCase())
        [rows[row], matches[row]] = [found, match];
    }
  }
  return { rows, matches };
}
