/** What the library knows about a column: other names for it, and the columns of other sites that hold the same. */

import { uniqueBy } from '../base/collections.ts';
import type { Database } from '../project/database.ts';
import type { AttributeStatistics } from '../webtables/attribute-statistics.ts';
import { attributeOf, isTelling } from '../webtables/terms.ts';

export interface AskedColumn {
  /** Its own project, whose columns are no other site's. */
  project: string;
  name: string;
  /** The names of the other columns of its dataset. */
  beside: readonly string[];
  values: readonly string[];
}

export interface SameColumn {
  name: string;
  dataset: string;
  project: string;
  /** `values`: it has many of the same values. `synonym`: the statistics take the two names for synonyms. */
  because: 'values' | 'synonym';
}

const MOST_NAMES = 6;
/** Two columns hold the same when they share this many values, and this share of the asked one's. */
const [LEAST_SHARED, SHARED_SHARE] = [3, 0.3];

const SOURCE = `SELECT columns.name, attribute, datasets.name AS dataset, path AS project FROM columns
  JOIN datasets ON datasets.id = columns.dataset JOIN projects ON projects.id = datasets.project`;

type Stored = Omit<SameColumn, 'because'> & { attribute: string };

/** Synonyms hang on the context, so they are sought among the schemas that share a column with the asked one's. */
export function synonymsOf(statistics: AttributeStatistics, name: string, beside: readonly string[]): string[] {
  const [own, others] = [attributeOf(name), new Set(beside.map(attributeOf))];
  const scores = new Map<string, number>();
  const contexts = [...others].filter((other) => statistics.having([own, other]).length > 0).slice(0, MOST_NAMES);
  for (const context of contexts)
    statistics
      .synonyms([context], MOST_NAMES, own)
      .forEach(({ b }, rank) => scores.set(b, (scores.get(b) ?? 0) + 1 / (1 + rank)));
  return [...scores].sort(([, a], [, b]) => b - a).map(([attribute]) => attribute);
}

/** No name is one that the dataset has already. */
export async function sameColumns(
  db: Database,
  statistics: AttributeStatistics,
  asked: AskedColumn,
): Promise<SameColumn[]> {
  const values = [...new Set(asked.values.filter(isTelling).map(attributeOf))];
  const sharing = await db.all<Stored>(
    `${SOURCE} JOIN (
       SELECT "column", count(*) AS shared FROM column_values WHERE value IN (SELECT value FROM json_each(?)) GROUP BY 1
     ) ON "column" = columns.id WHERE shared >= ? AND attribute NOTNULL AND path <> ? ORDER BY shared DESC, columns.id LIMIT 200`,
    ...[JSON.stringify(values), Math.max(LEAST_SHARED, SHARED_SHARE * values.length), asked.project],
  );
  const synonyms: Stored[] = [];
  for (const attribute of synonymsOf(statistics, asked.name, asked.beside).slice(0, MOST_NAMES))
    synonyms.push(
      ...(await db.all<Stored>(`${SOURCE} WHERE attribute = ? AND path <> ? LIMIT 1`, attribute, asked.project)),
    );
  const taken = new Set([asked.name, ...asked.beside].map(attributeOf));
  const all = [
    ...sharing.map((column) => ({ ...column, because: 'values' as const })),
    ...synonyms.map((column) => ({ ...column, because: 'synonym' as const })),
  ];
  return uniqueBy(all, ({ attribute }) => attribute)
    .flatMap(({ attribute, ...column }) => (taken.has(attribute) ? [] : column))
    .slice(0, MOST_NAMES);
}
