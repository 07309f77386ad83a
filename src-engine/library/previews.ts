/** The few rows and columns of a table that show why it was found. */

import { clipped } from '../messages/clipped.ts';
import { unique } from '../base/collections.ts';
import { termsOf } from '../webtables/terms.ts';
import type { FoundPart } from './matching-parts.ts';

const [PREVIEW_ROWS, PREVIEW_COLUMNS, CELL_LENGTH] = [5, 6, 160];

export interface Preview {
  columns: { name: string; subject: boolean; matched: boolean }[];
  /** `row` is its place in the dataset, from 0. `matched` are the indexes of the cells that have a word of the query. */
  rows: { row: number; page: string; cells: string[]; matched: number[] }[];
}

const cut = (text: string): string => clipped(text, CELL_LENGTH);

/** The best few, in their own order. */
function best<Item>(items: readonly Item[], most: number, scoreOf: (item: Item, at: number) => number): Item[] {
  return items
    .map((item, at) => ({ item, at, score: scoreOf(item, at) }))
    .sort((a, b) => b.score - a.score || a.at - b.at)
    .slice(0, most)
    .sort((a, b) => a.at - b.at)
    .map(({ item }) => item);
}

/** `parts` are of one dataset, the best first. Where a row is a page, each gives one. */
export function previewOf(parts: readonly FoundPart[], terms: readonly string[]): Preview {
  const [first] = parts as [FoundPart];
  const hits = (text: string): number => unique(termsOf(text).filter((term) => terms.includes(term))).length;
  const all = (first.child ? [first] : parts).flatMap((part) =>
    part.rows.map((cells, at) => ({ part, cells, row: part.firstRow + at })),
  );
  const rows = best(all, PREVIEW_ROWS, ({ cells }) => hits(cells.join(' ')));
  const textOf = ({ part, cells }: (typeof all)[number], name: string): string => cells[part.names.indexOf(name)] ?? '';
  const ofPages = first.subject < 0 && first.pageSubject !== '';
  const names = best(first.names, PREVIEW_COLUMNS - Number(ofPages), (name, at) =>
    at === first.subject
      ? Infinity
      : 2 * hits(name) + Math.min(1.5, Math.max(...rows.map((row) => hits(textOf(row, name))))),
  );
  const columns = names.map((name) => ({
    name,
    subject: name === first.names[first.subject],
    matched: hits(name) > 0,
  }));
  return {
    columns: ofPages ? [{ name: 'Subject', subject: true, matched: false }, ...columns] : columns,
    rows: rows.map((one) => {
      const texts = [...(ofPages ? [one.part.pageSubject] : []), ...names.map((name) => textOf(one, name))];
      const matched = [...texts.keys()].filter((at) => hits(texts[at] ?? '') > 0);
      return { row: one.row, page: one.part.page, cells: texts.map(cut), matched };
    }),
  };
}
