const sets = new WeakMap<readonly string[], ReadonlySet<string>>();

/** A list of a pattern as a set, built once. Patterns are JSON and hold lists; reading looks things up in them. */
export function setOf(list: readonly string[]): ReadonlySet<string> {
  let set = sets.get(list);
  if (!set) sets.set(list, (set = new Set(list)));
  return set;
}

const maps = new WeakMap<readonly [string, number][], ReadonlyMap<string, number>>();

export function mapOf(entries: readonly [string, number][]): ReadonlyMap<string, number> {
  let map = maps.get(entries);
  if (!map) maps.set(entries, (map = new Map(entries)));
  return map;
}
