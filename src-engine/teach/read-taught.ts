/** Adds the values of taught columns to what the other patterns have read from a page. */

import { unique } from '../base/collections.ts';
import { commonAncestor, linkOf, pathOf } from '../html/flat-tree.ts';
import { resolveLink } from '../html/resolve-url.ts';
import { PAGE_SET, type Pattern } from '../model/model.ts';
import type { DataRecord, Value } from '../model/records.ts';
import { findAll, findFirst, type Found } from './find.ts';
import { pathOfValue, scopesOf, type ReadPage } from './scopes.ts';

/** They come after all other values of their page. */
const LAST = 1e8;

export function placeOf(page: ReadPage, { text, stretch, value }: Found): Pick<Value, 'path' | 'links'> {
  if (value) return { path: pathOfValue(page, value), links: text === value.text ? value.links : undefined };
  if (!stretch) return { path: '/html/head/title[1]' };
  const { first, last } = stretch;
  const links = unique([first, last].flatMap((node) => resolveLink(linkOf(page.tree, node) ?? '#', page.base) ?? []));
  return {
    path: pathOf(page.tree, commonAncestor(page.tree, first, last)),
    links: links.length > 0 ? links : undefined,
  };
}

/** Each of a pattern's values, with its record. A record that it opens is new, and has no values yet. */
export function foundBy(page: ReadPage, { text: rules, labels: [label] }: Pattern): [DataRecord, Found | undefined][] {
  if (rules?.source !== 'taught' || !label) return [];
  if (!rules.opensRecords)
    return scopesOf(page, label.set).map((scope) => [scope.record, findFirst(scope, rules.finders)]);
  const lists = scopesOf(page, PAGE_SET).flatMap((scope) => rules.finders.map((finder) => findAll(scope, finder)));
  return (lists.find(({ length }) => length > 0) ?? []).map((found, at) => [{ number: at + 1, values: [] }, found]);
}

function removeTaught({ records }: ReadPage, patterns: readonly Pattern[]): void {
  const columns = new Set(patterns.flatMap(({ labels }) => labels.map(({ column }) => column)));
  for (const { id } of patterns.flatMap(({ recordSets }) => recordSets)) records.delete(id);
  for (const record of [...records.values()].flat())
    record.values = record.values.filter(({ column }) => !columns.has(column));
}

/**
 * Changes the page's `tables` and `records`, in place of what the patterns found there before, and gives those that found
 * something. A column may build on those that were taught before it.
 */
export function addTaught(page: ReadPage, patterns: readonly Pattern[]): Pattern[] {
  let order = LAST;
  if (patterns.length > 0) removeTaught(page, patterns);
  return patterns.filter((pattern) => {
    const all = foundBy(page, pattern).flatMap(([record, found]) => (found ? { record, found } : []));
    const [label] = pattern.labels;
    if (all.length === 0 || !label) return false;
    const known = page.tables.findIndex((table) => table.pattern === pattern.id);
    const table = known >= 0 ? known : page.tables.push({ pattern: pattern.id, path: '' }) - 1;
    for (const { record, found } of all)
      record.values.push({ column: label.column, text: found.text, table, order: order++, ...placeOf(page, found) });
    if (pattern.recordSets.length > 0)
      page.records.set(
        label.set,
        all.map(({ record }) => record),
      );
    return true;
  });
}
