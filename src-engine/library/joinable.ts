/** The datasets that a column can be joined with, or a dataset stacked with. */

import { getOrInsert } from '../base/collections.ts';
import { isNumeric, type Column } from '../dataset/dataset.ts';
import { countryReader } from '../places/countries.ts';
import type { Database } from '../project/database.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { asNumber, keysOf, spelling, type Keys } from '../views/join-keys.ts';
import { attributeOf } from '../webtables/terms.ts';

/** A column that names its rows, as the index has it. */
export interface KeyColumn {
  id: string;
  name: string;
  numeric: boolean;
  hashes: number[];
  /** The share of its keys that `hashes` has. */
  kept: number;
}

export interface Candidate {
  project: string;
  dataset: string;
  name: string;
  rows: number;
}

export interface JoinCandidate extends Candidate {
  column: string;
  columnName: string;
  /** How many of the asked column's rows have a key that this one has. Past `KEPT_KEYS` keys it is an estimate. */
  overlap: number;
}

const KEPT_KEYS = 20_000;
/** A key is short, and few rows share one. */
const [LONGEST_KEY, LEAST_DISTINCT, SAMPLED_ROWS] = [80, 0.6, 200];
export const MOST_CANDIDATES = 30;

/** Two rounds of FNV-1a, as a whole number of 48 bits. */
function hashOf(text: string): number {
  let [high, low] = [0x811c9dc5, 0x01000193];
  for (let at = 0; at < text.length; at++) {
    high = Math.imul(high ^ text.charCodeAt(at), 0x01000193);
    low = Math.imul(low ^ text.charCodeAt(at), 0x5bd1e995) ^ (low >>> 15);
  }
  return (high >>> 0) * 2 ** 16 + ((low >>> 0) % 2 ** 16);
}

/** The rows that have each hash. A country's name has that of its code too, and `0351` that of 351. */
export function hashedKeys(keys: Keys): Map<number, number[]> {
  const countryOf = countryReader(keys.filter((key) => key !== undefined));
  const hashed = new Map<number, number[]>();
  keys.forEach((key, row) => {
    if (!key) return;
    const country = countryOf?.(key);
    for (const form of new Set([spelling(key), asNumber(key), country && `\0${country}`]))
      if (form) getOrInsert(hashed, hashOf(form), () => []).push(row);
  });
  return hashed;
}

async function mayBeKey(sheet: Sheet, column: Column): Promise<boolean> {
  const { hidden, source, typing, width, filled, derivation } = column;
  if (hidden || derivation || source === 'row' || source === 'parent' || typing.type === 'decimal') return false;
  if (width > LONGEST_KEY || filled < Math.max(2, sheet.dataset.rows / 2)) return false;
  const cells = (await sheet.cells(column, [...Array(Math.min(SAMPLED_ROWS, sheet.dataset.rows)).keys()])).flatMap(
    (cell) => cell?.value ?? [],
  );
  return new Set(cells).size >= LEAST_DISTINCT * cells.length;
}

export async function* keyColumnsOf(sheet: Sheet, most = KEPT_KEYS): AsyncGenerator<KeyColumn> {
  for (const column of sheet.dataset.columns) {
    if (!(await mayBeKey(sheet, column))) continue;
    const all = Float64Array.from(hashedKeys(await keysOf(sheet, column)).keys()).sort();
    const hashes = [...all.subarray(0, Math.min(most, all.length))];
    yield {
      id: column.id,
      name: column.name,
      numeric: isNumeric(column),
      hashes,
      kept: hashes.length / (all.length || 1),
    };
  }
}

export interface AskedKey {
  name: string;
  rows: Map<number, number[]>;
  /** Its numbers are written with zeros in front, and so are no counts. */
  coded: boolean;
}

/** Counts and ranks are alike in every table, so numbers join only under names that share a word. */
export function overlapWith(asked: AskedKey, { name, numeric, hashes, kept }: Omit<KeyColumn, 'id'>): number {
  const words = (text: string): string[] => attributeOf(text).match(/[\p{L}#]+/gu) ?? [];
  if (numeric && !asked.coded && !words(name).some((word) => words(asked.name).includes(word))) return 0;
  return Math.round(new Set(hashes.flatMap((hash) => asked.rows.get(hash) ?? [])).size / kept);
}

const DATASETS = 'path AS project, datasets.key AS dataset, datasets.name, rows';

export async function joinableInLibrary(db: Database, asked: AskedKey, except: string): Promise<JoinCandidate[]> {
  type Found = Omit<JoinCandidate, 'overlap'> & { numeric: number; kept: number; hashes: string };
  const found = await db.all<Found>(
    `SELECT ${DATASETS}, key_columns.key AS "column", key_columns.name AS columnName, numeric, kept, hashes
     FROM (SELECT "column", json_group_array(hash) AS hashes FROM keys WHERE hash IN (SELECT value FROM json_each(?)) GROUP BY 1) AS shared
     JOIN key_columns ON key_columns.id = shared."column" JOIN datasets ON datasets.id = key_columns.dataset
     JOIN projects ON projects.id = datasets.project WHERE path <> ? ORDER BY key_columns.id`,
    ...[JSON.stringify([...asked.rows.keys()]), except],
  );
  return found.map(({ numeric, kept, hashes, ...candidate }) => {
    const column = { name: candidate.columnName, numeric: numeric === 1, kept, hashes: JSON.parse(hashes) as number[] };
    return { ...candidate, overlap: overlapWith(asked, column) };
  });
}

/** Every dataset of the other projects, with the attributes that it has. */
export async function datasetsInLibrary(
  db: Database,
  except: string,
): Promise<(Candidate & { attributes: string[] })[]> {
  const found = await db.all<Candidate & { attributes: string }>(
    `SELECT ${DATASETS}, (SELECT json_group_array(attribute) FROM columns WHERE columns.dataset = datasets.id AND attribute NOTNULL) AS attributes
     FROM datasets JOIN projects ON projects.id = datasets.project WHERE path <> ? ORDER BY datasets.id`,
    except,
  );
  return found.map((one) => ({ ...one, attributes: JSON.parse(one.attributes) as string[] }));
}
