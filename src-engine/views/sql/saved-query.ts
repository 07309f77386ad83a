/** A view that starts with a query. */

import type { QueryStart, ViewFacts } from '../../dataset/saved.ts';
import { TispError } from '../../messages/errors.ts';
import type { History } from '../../project/history.ts';
import type { Made, Making } from '../making.ts';
import { sheetOfAnswer } from './answer-sheet.ts';
import { followNames, type Followed } from './follow-names.ts';
import { readQuery } from './read-query.ts';
import { recordNames, type Catalogue } from './readable.ts';
import { runSql } from './run-sql.ts';

/**
 * Where a query was saved without the record of its names, a column's id ended in whatever the column was called at the
 * time. So it keeps the one of its names that steps, charts and notes know it by.
 */
function keysInLog(view: string, columns: Followed['columns'], history: History): string[] {
  const entries = history.inForce().map(({ entry }) => entry);
  const log = JSON.stringify(entries.filter(({ action }) => action === 'save' || action === 'choose'));
  const isKnown = (key: string): boolean => log.includes(JSON.stringify(`${view}/${key}`).slice(1));
  const taken = new Set(columns.map(({ key }) => key));
  return columns.map(({ name, key, shows = '' }) => {
    const given = entries.flatMap((entry) => (entry.action === 'choose' && entry.choices[shows]?.name) || []);
    const known = isKnown(key) ? key : [name, ...given].find((other) => !taken.has(other) && isKnown(other));
    taken.add(known ?? key);
    return known ?? key;
  });
}

/** `facts` gets the query in today's names first, so that one which fails can still be read and edited. */
export async function startWithQuery(
  start: QueryStart,
  tables: NonNullable<QueryStart['tables']>,
  catalogue: Catalogue,
  making: Making,
  facts: ViewFacts,
): Promise<Made> {
  const { text, columns, reads, failure, warnings } = await followNames(start.query, tables, catalogue);
  const keys = start.tables
    ? columns.map(({ key }) => start.keys?.find(([name]) => name === key)?.[1] ?? key)
    : keysInLog(making.id, columns, making.layouts.history);
  facts.query = { text, reads, keys: columns.map(({ name }, at) => [name, keys[at] ?? name]) };
  if (failure) throw new TispError('bad-query', failure);
  const answer = await runSql(text, catalogue.datasets, making, { unhidden: reads });
  const hidden = new Set(columns.flatMap((column) => (column.hidden ? column.name : [])));
  for (const column of answer.columns) column.hidden = hidden.has(column.name);
  return {
    sheet: sheetOfAnswer(answer, making.id, '', new Map(facts.query.keys)),
    about: `The result of: ${text.trim()}`,
    warnings: [...warnings, ...answer.warnings],
  };
}

/**
 * A query as it is kept. If it takes the place of another, the columns that keep their names keep their ids, and no
 * other column gets one of the old ids. `version` tells them apart.
 */
export async function queryStart(
  query: string,
  catalogue: Catalogue,
  replacing?: { query: NonNullable<ViewFacts['query']>; version: number },
): Promise<QueryStart> {
  const tables = await recordNames(readQuery(query), catalogue, replacing?.query.reads);
  if (!replacing) return { as: 'sql', query, tables };
  const before = new Map(replacing.query.keys.map(([name, key]) => [name.toLowerCase(), key]));
  const { columns } = await followNames(query, tables, catalogue);
  const keys = columns.map(({ name }): [string, string] => [
    name,
    before.get(name.toLowerCase()) ?? `${name} ${replacing.version}`,
  ]);
  return { as: 'sql', query, tables, keys };
}
