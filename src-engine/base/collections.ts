/** The few operations on lists and maps that Node 20 lacks. */

export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key);
    if (group) group.push(item);
    else groups.set(key, [item]);
  }
  return groups;
}

export function getOrInsert<Key, Value>(map: Map<Key, Value>, key: Key, make: () => Value): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

/** Picks the items that have one of some keys, in the order of their list, without going over that list each time. */
export function picker<Item, Key>(keyOf: (item: Item) => Key): (items: readonly Item[], keys: Iterable<Key>) => Item[] {
  const indexes = new WeakMap<readonly Item[], Map<Key, number[]>>();
  return (items, keys) => {
    const index = indexes.get(items) ?? groupBy(items.keys(), (at) => keyOf(items[at] as Item));
    indexes.set(items, index);
    return [...keys]
      .flatMap((key) => index.get(key) ?? [])
      .sort((a, b) => a - b)
      .map((at) => items[at] as Item);
  };
}

export function tally<Key>(keys: Iterable<Key>): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

export function sum<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  let total = 0;
  for (let at = 0; at < items.length; at++) total += valueOf(items[at] as Item);
  return total;
}

/** The mean, or 0 for no items. */
export function mean<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  return items.length === 0 ? 0 : sum(items, valueOf) / items.length;
}

/** The share of items that pass, or 0 for no items. */
export function share<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let passed = 0;
  for (let at = 0; at < items.length; at++) if (passes(items[at] as Item)) passed++;
  return items.length === 0 ? 0 : passed / items.length;
}

/** The first item with the highest score. */
export function maxBy<Item>(items: Iterable<Item>, scoreOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let bestScore = -Infinity;
  for (const item of items) {
    const score = scoreOf(item);
    if (score > bestScore) [best, bestScore] = [item, score];
  }
  return best;
}

export function commonest<Key>(keys: Iterable<Key>): Key | undefined {
  return maxBy(tally(keys), ([, count]) => count)?.[0];
}

/** The share of the items that are the commonest. */
export function uniformity<Item>(items: readonly Item[]): number {
  const usual = commonest(items);
  return share(items, (item) => item === usual);
}

export function distinctness(items: readonly unknown[]): number {
  return items.length === 0 ? 0 : new Set(items).size / items.length;
}

export function unique<Item>(items: Iterable<Item>): Item[] {
  return [...new Set(items)];
}

/** Adds the item, and says whether the set lacked it. */
export function addIfNew<Item>(set: Set<Item>, item: Item): boolean {
  return set.size < set.add(item).size;
}

/** The first item for each key. */
export function uniqueBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => unknown): Item[] {
  const seen = new Set();
  return [...items].filter((item) => addIfNew(seen, keyOf(item)));
}

export function* chunks<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

/** Runs of items, each ending when it has `most` of them or has reached the `limit` of their sizes. */
export function* batches<Item>(
  items: readonly Item[],
  sizeOf: (item: Item) => number,
  most: number,
  limit: number,
): Generator<Item[]> {
  let [batch, size]: [Item[], number] = [[], 0];
  for (const item of items) {
    size += sizeOf(item);
    if (batch.push(item) < most && size < limit) continue;
    yield batch;
    [batch, size] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
