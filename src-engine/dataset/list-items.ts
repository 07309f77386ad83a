/** The items of a list in a cell. */

import { splitQualifiers, yearIn } from './quantities/qualifiers.ts';
import { readLine } from './quantities/read-quantity.ts';

export interface ListItem {
  name: string;
  /** The `17.4%` of `Italy 17.4%`. */
  amount: string;
  note: string;
}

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
  return parts.map((part, at) => (at > 0 ? part.replace(/^(?:and|or) /, '') : part));
}

/** A bare number may be part of the name, as in `ISO 100`. */
function readItem(text: string): ListItem & { bare: boolean } {
  const { value, qualifiers } = splitQualifiers(text);
  for (const { index } of value.matchAll(/(?<=[^\d\s]):? (?=[-−<>]?\p{Sc}?\d)/gu)) {
    const amount = value.slice(index).replace(/^:? /, '');
    const quantity = readLine(amount.replace(/^[<>]/, ''));
    const bare = quantity?.unit.name === '' && value[index] !== ':';
    const name = value.slice(0, index).replace(/ [-–]$/, '');
    if (quantity) return { name, amount, note: qualifiers.join('; '), bare };
  }
  return { name: text, amount: '', note: '', bare: false };
}

export function listItems(text: string): ListItem[] {
  // A year in brackets at the very end is that of the whole list, if no other item has one.
  const [, list = text, year = ''] = /^([^]*\S) \(([^()]*)\)$/.exec(text) ?? [];
  const shared = yearIn(year) !== undefined && !/\([^()]*\d{4}/.test(list);
  const texts = splitList(shared ? list : text);
  const items = texts.map(readItem);
  const counted =
    items.length > 1 &&
    items.every(({ amount }) => amount) &&
    new Set(items.map(({ name }) => name)).size === items.length;
  return items.map(({ bare, ...item }, at) => {
    const own = bare && !counted ? { name: texts[at] ?? '', amount: '', note: '' } : item;
    return { ...own, note: [own.note, shared ? year : ''].filter(Boolean).join('; ') };
  });
}

export const itemKey = (name: string): string => name.toLowerCase();
