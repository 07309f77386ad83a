/** Words that head columns, in a few languages. */

const anyOf = (words: string): RegExp => new RegExp(`(?<!\\p{L})(?:${words.split(' ').join('|')})s?(?!\\p{L})`, 'iu');

/** Words that head the names of things of any kind. */
export const NAMING_WORD = anyOf('name title item subject nom nombre nome naam nazwa titel titre título название имя');

/** Words that head columns in tables on any topic. */
export const HEADING_WORD = anyOf(
  'name title item subject description detail note comment remark type kind category class group status result ' +
    'date year month day time period start end from no nr number id code rank position total count amount ' +
    'quantity qty value price cost rate size length weight area unit average score point percent place location ' +
    'country city region address source reference ref author role language version model product event team ' +
    'nom nombre nome titel titre datum fecha jahr année año anno preis prix precio prezzo anzahl typ tipo ort',
);
