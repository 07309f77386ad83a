/** Finds the things in a page's scripts that hold its data. */

import { groupBy, maxBy, mean, sum, tally, unique } from '../../../base/collections.ts';
import { squeeze } from '../../../roles/column-features.ts';
import { isAddress, isTechnical, isWorded, type Property } from './properties.ts';
import { isWithin, ownerOf } from './read-embedded.ts';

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

/** The largest thing that names the page's subject. With `bySize`, one that is much larger goes before it. */
export function findRecord(
  varying: readonly Property[],
  titles: readonly string[][],
  bySize: boolean,
): string | undefined {
  const unlisted = varying.filter((one) => one.list === undefined && !isAddress(one));
  const plain = unlisted.filter((one) => !isTechnical(one));
  const sizes = tally(plain.map(({ key }) => ownerOf(key)));
  const sizeOf = (thing: string | undefined): number => sizes.get(thing ?? '') ?? 0;
  const around = (thing: string): string =>
    sizeOf(thing) === 1 && ownerOf(thing).includes('\n') ? ownerOf(thing) : thing;
  const naming = plain.filter((one) => isWorded(one) && shareOfTitle(one, titles) >= LEAST_OF_A_TITLE);
  const named = maxBy(
    unique(naming.map(({ key }) => around(ownerOf(key)))),
    (thing) =>
      sizeOf(thing) + plain.filter(({ key }) => isWithin(key, thing) && ownerOf(ownerOf(key)) === thing).length / 2,
  );
  const largest = bySize ? maxBy([...sizes.keys()], sizeOf) : undefined;
  return sizeOf(largest) >= Math.max(LEAST_PROPERTIES, 2 * sizeOf(named) + 1) ? largest : named;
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
