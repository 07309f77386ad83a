/** The library's attribute statistics, and how much they have to go on. */

import { plural } from '../messages/plural.ts';
import type { Database } from '../project/database.ts';
import { AttributeStatistics, type Schema } from '../webtables/attribute-statistics.ts';

/** With fewer schemas than the first there is no answer, and with fewer than the second it comes with a caution. */
const [LEAST_SCHEMAS, FIRM_SCHEMAS] = [3, 20];

/** A site counts once for each schema, however many of its pages and projects have it. */
export async function loadStatistics(db: Database): Promise<AttributeStatistics> {
  const stored = await db.all<{ attributes: string }>(
    'SELECT DISTINCT site, attributes FROM schemas ORDER BY attributes',
  );
  return new AttributeStatistics(stored.map(({ attributes }) => JSON.parse(attributes) as Schema));
}

export interface Support {
  /** How many schemas have all the given attributes. */
  schemas: number;
  enough: boolean;
  note: string | null;
}

export function supportFor(statistics: AttributeStatistics, given: readonly string[]): Support {
  const schemas = statistics.having(given).length;
  const named = given.map((attribute) => `"${attribute}"`).join(' and ');
  const count = `the library has ${plural(schemas, 'schema')}${named && ` with ${named}`}`;
  if (schemas < LEAST_SCHEMAS)
    return { schemas, enough: false, note: `There is too little to go on: ${count}. Add projects of other sites.` };
  return { schemas, enough: true, note: schemas < FIRM_SCHEMAS ? `There is little to go on: ${count}.` : null };
}
