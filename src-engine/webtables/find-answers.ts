/** The cells that a query asks for by naming a row and a column, as `latte calories` does. */

import { share } from '../collections.ts';
import { tellingTerms, termsOf } from './terms.ts';

export interface AnsweringTable {
  names: readonly string[];
  rows: readonly (readonly string[])[];
  /** What each row is about. */
  entities: readonly string[];
  /** The index of the column that the entities come from, if they come from one. */
  subject: number;
  /** Its page and its title, whose words a query may use to say which table it means. */
  about: string;
}

export interface FoundCell {
  row: number;
  column: number;
  /** 1 where the query names the entity and the attribute in full. The entity counts for more. */
  fit: number;
}

/** The share of a name's terms that a query must have. */
const LEAST_NAMED = 0.5;

/** What stands in brackets is a unit or a remark, which a query need not repeat. */
function namedShare(name: string, asked: ReadonlySet<string>): number {
  const forms = [name, name.replace(/\([^()]*\)/g, '')];
  return Math.max(...forms.map((form) => share(tellingTerms(form), (term) => asked.has(term))));
}

/** Every term of the query must be accounted for, so that no cell answers another question than the one asked. */
export function findCells(terms: readonly string[], table: AnsweringTable): FoundCell[] {
  const asked = new Set(terms);
  const about = new Set(termsOf(table.about));
  return table.names.flatMap((name, column) => {
    const attribute = namedShare(name, asked);
    const inName = new Set(termsOf(name));
    const rest = terms.filter((term) => !inName.has(term));
    if (column === table.subject || attribute < LEAST_NAMED || rest.length === 0) return [];
    return table.rows.flatMap((cells, row) => {
      const entity = table.entities[row] ?? '';
      const inEntity = new Set(termsOf(entity));
      const unexplained = rest.filter((term) => !inEntity.has(term));
      if (!cells[column] || unexplained.length === rest.length) return [];
      const named = namedShare(entity, asked);
      const beside = new Set(
        unexplained.length > 0 ? cells.flatMap((text, at) => (at === column ? [] : termsOf(text))) : [],
      );
      if (named < LEAST_NAMED || !unexplained.every((term) => about.has(term) || beside.has(term))) return [];
      return { row, column, fit: (3 * named + attribute) / 4 };
    });
  });
}
