/** The cells that a query asks for by naming a row and a column, as `latte calories` does. */

import { distinctness, share } from '../base/collections.ts';
import { signedWords, tellingTerms, termsOf } from './terms.ts';
import { textType } from '../values/text-type.ts';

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
  entity: string;
  /** The higher, the better. The entity counts for more than the attribute. */
  fit: number;
  /** The query names the entity and the attribute in full. */
  exact: boolean;
}

/** The share of a name's terms that a query must have. */
const LEAST_NAMED = 0.5;
/** They only break ties: a row's subject before its other names, and the row named before the column, as in a matrix. */
const [AS_SUBJECT, IN_ORDER] = [0.002, 0.001];

/** What stands in brackets is a unit or a remark, which a query need not repeat. */
function namedShare(name: string, asked: ReadonlySet<string>): number {
  const forms = [name, name.replace(/\([^()]*\)/g, '')];
  return Math.max(...forms.map((form) => share(tellingTerms(form), (term) => asked.has(term))));
}

/** Besides the subject, the columns that have a different name in every row. Any of them may be what a row is about. */
export function otherNames({ names, rows, subject }: Pick<AnsweringTable, 'names' | 'rows' | 'subject'>): number[] {
  return [...names.keys()].filter((column) => {
    const texts = rows.map((cells) => cells[column] ?? '');
    const naming = rows.length > 1 && distinctness(texts) === 1 && texts.every((text) => textType(text) === 'words');
    return subject >= 0 && column !== subject && naming;
  });
}

function signsAgree(name: string, words: string): boolean {
  const [own, asked, terms] = [signedWords(name), signedWords(words), termsOf(name)];
  const concerned = asked.filter((word) => termsOf(word).some((term) => terms.includes(term)));
  return own.every((word) => asked.includes(word)) && concerned.every((word) => own.includes(word));
}

/**
 * Every term of the query must be accounted for, so that no cell answers another question than the one asked. Empty
 * cells are found too: where the best is empty, the next best is no answer.
 */
export function findCells(words: string, table: AnsweringTable): FoundCell[] {
  const terms = tellingTerms(words);
  const [asked, about, others] = [new Set(terms), new Set(termsOf(table.about)), otherNames(table)];
  const placeOf = (own: ReadonlySet<string>): number => terms.findIndex((term) => own.has(term));
  return table.names.flatMap((name, column) => {
    const attribute = namedShare(name, asked);
    const inName = new Set(termsOf(name));
    const rest = terms.filter((term) => !inName.has(term));
    if (attribute < LEAST_NAMED || rest.length === 0 || !signsAgree(name, words)) return [];
    return table.rows.flatMap((cells, row) =>
      [table.subject, ...others].flatMap((naming) => {
        const entity = (naming === table.subject ? table.entities[row] : cells[naming]) ?? '';
        const inEntity = new Set(termsOf(entity));
        const unexplained = rest.filter((term) => !inEntity.has(term));
        if (naming === column || unexplained.length === rest.length) return [];
        const named = namedShare(entity, asked);
        const beside = new Set(
          unexplained.length > 0 ? cells.flatMap((text, at) => (at === column ? [] : termsOf(text))) : [],
        );
        const explained = unexplained.every((term) => about.has(term) || beside.has(term));
        if (named < LEAST_NAMED || !explained || !signsAgree(entity, words)) return [];
        const ties = (naming === table.subject ? AS_SUBJECT : 0) + (placeOf(inEntity) < placeOf(inName) ? IN_ORDER : 0);
        return { row, column, entity, fit: (3 * named + attribute) / 4 + ties, exact: named === 1 && attribute === 1 };
      }),
    );
  });
}
