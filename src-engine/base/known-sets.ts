const sets = new WeakMap<readonly unknown[], ReadonlySet<unknown>>();

/** A list of a pattern as a set, built once. Patterns are JSON and hold lists; reading looks things up in them. */
export function setOf<Item>(list: readonly Item[]): ReadonlySet<Item> {
  let set = sets.get(list);
  if (!set) sets.set(list, (set = new Set(list)));
  return set as ReadonlySet<Item>;
}

const maps = new WeakMap<readonly [string, unknown][], ReadonlyMap<string, unknown>>();

export function mapOf<Value>(entries: readonly [string, Value][]): ReadonlyMap<string, Value> {
  let map = maps.get(entries);
  if (!map) maps.set(entries, (map = new Map(entries)));
  return map as ReadonlyMap<string, Value>;
}
