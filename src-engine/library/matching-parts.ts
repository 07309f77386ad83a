/** Finds the parts that have a query's terms, and ranks them. The query reaches SQLite only as quoted terms. */

import { TispError } from '../messages/errors.ts';
import type { Database } from '../project/database.ts';
import type { Features } from '../webtables/classifier.ts';
import { FIELDS, matchFeatures, rarityOf, type Field, type Query, type RankedTable } from '../webtables/ranking.ts';
import { tellingTerms } from '../webtables/terms.ts';
import type { Part } from './part.ts';

const MOST_TERMS = 32;
/** They only choose the parts that are then ranked. */
const FIRST_WEIGHTS: Record<Field, number> = { page: 6, title: 6, context: 3, header: 4, subject: 2, body: 1 };

export interface Source {
  project: string;
  dataset: string;
  /** The dataset's id in its project. */
  datasetId: string;
}

export interface FoundPart extends Part, Source {
  id: number;
  context: string;
  child: boolean;
  datasetRows: number;
}

const AMONG = 'IN (SELECT value FROM json_each(?))';

export const quoted = (term: string): string => `"${term}"`;

export function checkedTerms(words: string): string[] {
  const terms = tellingTerms(words);
  if (terms.length > MOST_TERMS)
    throw new TispError('over-limit', `A search can have up to ${MOST_TERMS} different words.`);
  return terms;
}

export async function weighTerms(db: Database, terms: readonly string[]): Promise<Query> {
  const { parts = 0 } = (await db.get<{ parts: number }>('SELECT count(*) AS parts FROM parts')) ?? {};
  const query = [];
  for (const term of terms) {
    const found = await db.get<{ doc: number }>('SELECT doc FROM vocabulary WHERE term = ?', term);
    query.push({ term, rarity: rarityOf(found?.doc ?? 0, parts) });
  }
  return query;
}

/** The best by BM25, a few from each dataset, so that a large one does not crowd out the others. */
export function candidates(
  db: Database,
  match: string,
  perDataset: number,
  most: number,
): Promise<{ id: number; dataset: number; matching: number }[]> {
  return db.all(
    `WITH found AS MATERIALIZED (
       SELECT rowid AS id, bm25(part_terms, ${FIELDS.map((field) => FIRST_WEIGHTS[field]).join()}) AS score
       FROM part_terms WHERE part_terms MATCH ? ORDER BY score LIMIT 5000
     )
     SELECT id, dataset, matching FROM (
       SELECT id, dataset, score, row_number() OVER (PARTITION BY dataset ORDER BY score, id) AS place,
         count(*) OVER (PARTITION BY dataset) AS matching
       FROM found JOIN parts USING (id)
     ) WHERE place <= ? ORDER BY score, id LIMIT ?`,
    ...[match, perDataset, most],
  );
}

/** Where a row is a page, a table counts as long as its rows that match: `matching` has their number for each part. */
export async function featuresOf(
  db: Database,
  query: Query,
  ids: readonly number[],
  matching: ReadonlyMap<number, number> = new Map(),
): Promise<{ id: number; dataset: number; features: Features }[]> {
  const tables = await db.all<RankedTable & { id: number; dataset: number }>(
    `SELECT parts.*, ${FIELDS.join()} FROM parts JOIN part_terms ON part_terms.rowid = parts.id WHERE parts.id ${AMONG}`,
    JSON.stringify(ids),
  );
  return tables.map(({ id, dataset, ...table }) => {
    const rows = table.rows === 1 ? (matching.get(id) ?? 1) : table.rows;
    return { id, dataset, features: matchFeatures(query, { ...table, rows }) };
  });
}

/** In the order of the ids. */
export async function loadParts(db: Database, ids: readonly number[]): Promise<FoundPart[]> {
  const stored = await db.all<Omit<FoundPart, keyof Part | 'child'> & { part: string; child: number }>(
    `SELECT parts.id, part, projects.path AS project, name AS dataset, datasets.key AS datasetId, context, child, datasets.rows AS datasetRows
     FROM json_each(?) AS wanted JOIN parts ON parts.id = wanted.value JOIN part_texts ON part_texts.id = parts.id
     JOIN datasets ON datasets.id = parts.dataset JOIN projects ON projects.id = datasets.project ORDER BY wanted.key`,
    JSON.stringify(ids),
  );
  return stored.map(({ part, child, ...rest }) => ({ ...rest, child: child === 1, ...(JSON.parse(part) as Part) }));
}
