/** Warnings about text that has no label: they quote it, and say how much there is and where it is kept. */

import { groupBy, sum, unique, uniqueBy } from '../base/collections.ts';
import type { Results } from '../dataset/results.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';

const QUOTES_IN_WARNING = 3;

export function doubtsAboutLeftOut({ pages, datasets }: Pick<Results, 'pages' | 'datasets'>): string[] {
  const columns = datasets.flatMap((dataset) => dataset.columns.filter(({ hidden }) => !hidden));
  const shown = new Set(columns.flatMap(({ source }) => (typeof source === 'object' ? source.column : [])));
  const read = pages.filter(({ state }) => state === 'read');
  const all = read.flatMap(({ name, leftOut }) => (leftOut ?? []).map((one) => ({ ...one, page: name })));
  const unseen = all.filter(({ column }) => !column || !shown.has(column.id));
  const byKeeping = groupBy(
    unseen.sort((a, b) => b.characters - a.characters),
    ({ column }) => column !== undefined,
  );
  const quoted = [false, true].flatMap((kept) => {
    const same = byKeeping.get(kept);
    if (!same) return [];
    const names = unique(same.map(({ column }) => `"${column?.name}"`));
    const where = kept
      ? `is kept in the hidden ${names.length > 1 ? 'columns' : 'column'} ${names.join(', ')}`
      : 'was left out, and is only in the saved pages';
    const characters = sum(same, (one) => one.characters);
    const amount = `${plural(characters, 'character')} on ${plural(unique(same.map(({ page }) => page)).length, 'page')}`;
    const quotes = uniqueBy(same, ({ quote }) => quote).slice(0, QUOTES_IN_WARNING);
    return `Text with no label ${where}: ${amount}, such as ${quotes.map(({ quote, page }) => `"${quote}" (${page})`).join(', ')}.`;
  });
  const counted = read.flatMap(({ name, partial, leftOut }) => (partial && !leftOut ? name : []));
  return [
    ...quoted,
    ...naming(counted, (count) => `Tables, rows or text with no label were left out on ${plural(count, 'page')}`),
  ];
}
