/** The items of a list in a cell. */

import { splitQualifiers, yearIn } from './quantities/qualifiers.ts';
import { readLine } from './quantities/read-quantity.ts';

export interface ListItem {
  name: string;
  /** The `17.4%` of `Italy 17.4%`. */
  amount: string;
  note: string;
}

/** A bound stays with its amount, which then gives no number. */
const BEFORE_AMOUNT =
  /(?<=[^\d\s]):? (?=((?:(?:less|more|fewer) than|up to|at (?:least|most)|over|under|about|approx\S*) |[<>~] ?)?[-−]?\p{Sc}?\d)/gu;

/** Splits at the marks that are outside brackets. A comma between digits is part of a number. */
function splitAt(text: string, marks: RegExp): string[] {
  const parts: string[] = [];
  let [depth, from] = [0, 0];
  for (const { 0: found, index } of text.matchAll(/[()[\];|•·、，]|(?<!\d),|,(?!\d)/g)) {
    depth = Math.max(0, depth + Number('(['.includes(found)) - Number(')]'.includes(found)));
    if (depth > 0 || !marks.test(found)) continue;
    parts.push(text.slice(from, index));
    from = index + 1;
  }
  return [...parts, text.slice(from)].map((part) => part.trim()).filter(Boolean);
}

/** Lines are the items where there are several. Otherwise semicolons or bars part them, and failing those, commas. */
function splitList(text: string): string[] {
  if (text.includes('\n')) return text.split('\n').map((line) => line.replace(/^[•·*-] |[,;]$/g, ''));
  const strong = splitAt(text, /[;|•·]/);
  const parts = strong.length > 1 ? strong : splitAt(text, /[,、，]/);
  return parts.flatMap((part, at) =>
    (at > 0 ? part.replace(/^(?:and|or) /, '') : part).split(/(?<=%) and (?![^(]*\))/),
  );
}

/** A bare number is part of the name, as in `ISO 100`, unless it follows a colon or a common noun. */
function readItem(text: string): ListItem {
  const { value, qualifiers } = splitQualifiers(text);
  for (const { index, 1: bound = '' } of value.matchAll(BEFORE_AMOUNT)) {
    const amount = value.slice(index).replace(/^:? /, '');
    const quantity = readLine(amount.slice(bound.length));
    if (quantity && (quantity.unit.name !== '' || value[index] === ':' || /^\p{Ll}+(?: \p{Ll}+)* \d/u.test(value)))
      return { name: value.slice(0, index).replace(/ [-–]$/, ''), amount, note: qualifiers.join('; ') };
  }
  return { name: text, amount: '', note: '' };
}

export function listItems(text: string): ListItem[] {
  // A year in brackets at the very end is that of the whole list, if no other item has one.
  const [, list = text, year = ''] = /^([^]*\S) \(([^()]*)\)$/.exec(text) ?? [];
  const shared = yearIn(year) !== undefined && !/\([^()]*\d{4}/.test(list);
  return splitList(shared ? list : text)
    .map(readItem)
    .map((item) => ({ ...item, note: [item.note, shared ? year : ''].filter(Boolean).join('; ') }));
}

export const itemKey = (name: string): string => name.toLowerCase();
