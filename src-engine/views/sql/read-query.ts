/** A query as a person typed it, checked and made safe from SQLite's one silent guess. */

import { TispError } from '../../messages/errors.ts';
import { parseSelect } from './parse-select.ts';
import type { Select } from './syntax.ts';
import { folded, is, tokensOf, type Token } from './tokens.ts';

export interface Query {
  text: string;
  /** What SQLite is given. */
  sql: string;
  tokens: Token[];
  select: Select;
  /** Every word, name and text, in lower case. No column with another name is needed, unless it `takesAll`. */
  words: Set<string>;
  /** It may use columns that it does not name. */
  takesAll: boolean;
}

/** As SQLite allows an expression (sqlite.org/limits.html). */
const DEEPEST = 1000;

/** SQLite takes a misspelt "name" for a text, and gives wrong rows. It never does so with a `name`. */
function strictly(text: string, tokens: readonly Token[]): string {
  const spelt = (token: Token): string =>
    text[token.start] === '"' && token.kind === 'quoted'
      ? `\`${token.content.replaceAll('`', '``')}\``
      : text.slice(token.start, token.end);
  const gaps = tokens.map(({ start }, at) => text.slice(tokens[at - 1]?.end ?? start, start));
  // A comment would become a part of the name of a column.
  return tokens.map((token, at) => gaps[at]?.replace(/--[^\n]*|\/\*[^]*?\*\//g, ' ') + spelt(token)).join('');
}

export function readQuery(text: string): Query {
  const tokens = tokensOf(text);
  while (is(tokens.at(-1), ';')) tokens.pop();
  if (tokens.length === 0) throw new TispError('usage', 'The query is empty.');
  if (tokens.some((token) => is(token, ';'))) throw new TispError('bad-query', 'Give one query at a time.');
  if (!is(tokens[0], 'select', 'with', 'values'))
    throw new TispError('bad-query', 'A query can only read. It starts with SELECT, WITH or VALUES.');
  let depth = 0;
  if (tokens.some((token) => (depth += Number(is(token, '(')) - Number(is(token, ')'))) > DEEPEST))
    throw new TispError('bad-query', `A query can have up to ${DEEPEST} brackets inside one another.`);
  return {
    text,
    sql: strictly(text, tokens),
    tokens,
    select: parseSelect(tokens),
    words: new Set(tokens.map(({ content }) => folded(content))),
    takesAll: tokens.some(
      (token, at) =>
        (is(token, '*') && !is(tokens[at - 1], '(')) ||
        is(token, 'natural') ||
        (is(token, 'in') && !is(tokens[at + 1], '(')),
    ),
  };
}
