/** Finds the things in a page's scripts that hold its data. */

import { groupBy, maxBy, mean, sum, tally } from '../../../base/collections.ts';
import { squeeze } from '../../../roles/column-features.ts';
import { isAddress, isTechnical, isWorded, type Property } from './properties.ts';
import { ownerOf } from './read-embedded.ts';

/** A name makes up this share of its page's title or heading. */
const LEAST_OF_A_TITLE = 0.3;
/** A thing with fewer properties than this only wraps a text, or describes the page to search engines. */
const LEAST_PROPERTIES = 3;

/** How much of its page's title or heading it says. */
function shareOfTitle({ statements }: Property, titles: readonly string[][]): number {
  return mean(statements, ({ page, text }) => {
    const key = squeeze(text);
    return Math.max(
      0,
      ...(titles[page] ?? []).map((title) => (key && title.includes(key) ? key.length / title.length : 0)),
    );
  });
}

/** The largest thing that names the page's subject. With `bySize`, the largest of all stands in for it. */
export function findRecord(
  varying: readonly Property[],
  titles: readonly string[][],
  bySize: boolean,
): string | undefined {
  const unlisted = varying.filter((one) => one.list === undefined && !isAddress(one));
  const plain = unlisted.filter((one) => !isTechnical(one, 1));
  const owners = plain.map(({ key }) => ownerOf(key));
  const [own, inner] = [tally(owners), tally(owners.map(ownerOf))];
  // Some frameworks wrap every value in a thing of its own.
  const sizeOf = (thing = ''): number =>
    (own.get(thing) ?? 0) + (thing.includes('\n') ? (inner.get(thing) ?? 0) / 2 : 0);
  const around = (thing: string): string =>
    sizeOf(thing) === 1 && ownerOf(thing).includes('\n') ? ownerOf(thing) : thing;
  const naming = plain.filter((one) => isWorded(one) && shareOfTitle(one, titles) >= LEAST_OF_A_TITLE);
  const named = maxBy(
    naming.map(({ key }) => around(ownerOf(key))),
    sizeOf,
  );
  const largest = bySize ? maxBy(owners, sizeOf) : undefined;
  return sizeOf(named) < LEAST_PROPERTIES && sizeOf(largest) >= LEAST_PROPERTIES ? largest : named;
}

export const valuesIn = (properties: readonly Property[]): number =>
  sum(properties, ({ statements }) => statements.length);

/** The lists of things that the pages show, by how much they show of each. With `bySize`, the longest comes first. */
export function findLists(varying: readonly Property[], bySize: boolean): string[] {
  const lists = [...groupBy(varying, ({ list }) => list)].flatMap(([list, same]) => {
    const telling = same.filter((one) => (bySize || one.copy) && !isTechnical(one));
    return list !== undefined && telling.some(isWorded) ? { list, size: valuesIn(telling) } : [];
  });
  return lists.sort((a, b) => b.size - a.size).map(({ list }) => list);
}
