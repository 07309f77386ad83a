/** Which list of a result page holds its records. Like labels and values, it is told by what varies between pages. */

import { addIfNew, getOrInsert, maxBy, share, sum, tally, unique, uniqueBy } from '../base/collections.ts';
import type { Item, Outline } from '../forms/outline.ts';

export interface ResultList {
  path: string;
  /** Its entries on each sampled page that has any. */
  pages: Item[][];
  /** It may be furniture that changes, and was chosen for want of a better. */
  doubtful: boolean;
}

/** An entry that is on more than this share of the pages is furniture. */
const EVERYWHERE = 0.7;
const DOUBTFUL_WEIGHT = 0.1;
/** Lists that hold this share of what the best one does are its records seen from nearer or further off. */
const RIVAL = 0.6;
const CARD_TEXTS = 3;

export const textOfItem = ({ texts }: Item): string => texts.map(({ text }) => text).join('\n');

export const distinctPages = (sample: readonly Outline[]): Outline[] =>
  uniqueBy(sample, ({ texts }) => texts.join('\n'));

/** Its entries are records side by side, as in a grid of cards or under headings, and not the parts of one. */
function holdsRecords({ path, pages }: ResultList): boolean {
  const items = pages.flat();
  const linked = !/>(td|a|span)$/.test(path) && share(items, ({ links }) => links.length > 0) >= 0.8;
  return linked || share(items, ({ texts }) => texts.length >= CARD_TEXTS) >= 0.8;
}

/** Adverts and tips differ between the form's page and the blank search, and are as many on every page. */
function rotates(path: string, pages: readonly Outline[]): boolean {
  const each = pages.map(({ lists }) =>
    lists.flatMap((list) => (list.path === path ? list.items.map(textOfItem) : [])),
  );
  return each.every(({ length }) => length === each[0]?.length) && each[0]?.join() !== each[1]?.join();
}

/**
 * `sample` opens with the form's page and the blank search. A list weighs what text it brings, less its longest entry:
 * the frame of a page has one long one.
 */
export function findResultList(sample: readonly Outline[]): ResultList | undefined {
  const pages = distinctPages(sample);
  const holders = tally(pages.flatMap(({ lists }) => unique(lists.flatMap(({ items }) => items.map(textOfItem)))));
  const found = new Map<string, ResultList & { weight: number; seen: Set<string> }>();
  for (const { lists } of pages) {
    const own = new Map<string, Item[]>();
    for (const { path, aside, items } of lists) {
      const list = getOrInsert(found, path, () => ({
        path,
        pages: [],
        doubtful: aside || rotates(path, sample),
        weight: 0,
        seen: new Set<string>(),
      }));
      const lengths = items.map(textOfItem).flatMap((text) => {
        const varies = (holders.get(text) ?? 0) <= Math.max(1, EVERYWHERE * pages.length);
        return varies && addIfNew(list.seen, text) ? text.length : [];
      });
      list.weight +=
        (sum(lengths, (length) => length) - (maxBy(lengths, (length) => length) ?? 0)) *
        (list.doubtful ? DOUBTFUL_WEIGHT : 1);
      const entries = getOrInsert(own, path, () => []);
      for (const item of items) entries.push(item);
    }
    for (const [path, items] of own) found.get(path)?.pages.push(items);
  }
  const best = maxBy(found.values(), ({ weight }) => weight)?.weight ?? 0;
  const depthOf = ({ path }: ResultList): number => path.split('/').length;
  const rivals = [...found.values()].filter(({ weight }) => weight > 0 && weight >= RIVAL * best);
  const outer = maxBy(rivals, (list) => -depthOf(list));
  return maxBy(
    rivals.filter((list) => list === outer || (outer && depthOf(list) > depthOf(outer) && holdsRecords(list))),
    depthOf,
  );
}
