/** A query as a person typed it, checked and made safe from SQLite's one silent guess. */

import { TispError } from '../errors.ts';

const TOKEN =
  /--[^\n]*|\/\*[^]*?(?:\*\/|$)|'(?:[^']|'')*'?|"(?:[^"]|"")*"|`(?:[^`]|``)*`|\[[^\]]*\]|[\w$\u0080-\uffff]+|\s+|[^]/g;

export interface Query {
  sql: string;
  /** Every word and quoted name, in lower case. */
  names: Set<string>;
  /** It may use columns that it does not name. */
  takesAll: boolean;
  multiplies: boolean;
}

function unquoted(token: string): string {
  const [mark = ''] = token;
  return token.length > 1 && '"`\'['.includes(mark)
    ? token.slice(1, -1).replaceAll(mark === '[' ? ']' : mark + mark, mark)
    : token;
}

export function readQuery(text: string): Query {
  const tokens = (text.match(TOKEN) ?? []).map((token) => (/^(--|\/\*)/.test(token) ? ' ' : token));
  while (/^(;|\s+)$/.test(tokens.at(-1) ?? '')) tokens.pop();
  const words = tokens.filter((token) => token.trim() !== '');
  if (words.length === 0) throw new TispError('usage', 'The query is empty.');
  if (words.includes(';')) throw new TispError('bad-query', 'Give one query at a time.');
  if (!/^(select|with|values)$/i.test(words[0] ?? ''))
    throw new TispError('bad-query', 'A query can only read. It starts with SELECT, WITH or VALUES.');
  // SQLite takes a misspelt "name" for a text, and gives wrong rows. It never does so with a `name`.
  const strict = (token: string): string =>
    /^".*"$/s.test(token) ? `\`${unquoted(token).replaceAll('`', '``')}\`` : token;
  return {
    sql: tokens.map(strict).join('').trim(),
    names: new Set(words.map((word) => unquoted(word).toLowerCase())),
    takesAll: words.some((word, at) => (word === '*' && words[at - 1] !== '(') || /^natural$/i.test(word)),
    multiplies: words.some((word, at) => word === '*' && !/^([(,.]|select|distinct|all)$/i.test(words[at - 1] ?? '')),
  };
}
