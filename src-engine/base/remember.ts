/** Sibling pages repeat their classes, styles and labels, so what is worked out from one text is kept for the next page. */

/** A text cut from a page keeps all of the page in memory, until it is copied. */
export const copyOf = (text: string): string => ` ${text}`.slice(1);

/** Once many are known, only one new text in so many is kept. Most come once, and one that recurs soon gets its turn. */
const ADMITTED = 8;
/** Kept in place of `undefined`, so that one look finds any result. */
const NOTHING = Symbol();

/** It starts anew after `most` texts, and passes over those longer than `longest`. Callers must not change a result. */
export function remembering<Result>(
  work: (text: string) => Result,
  { most = 20_000, longest = 300 } = {},
): (text: string) => Result {
  const known = new Map<string, Result | typeof NOTHING>();
  let misses = 0;
  return (text) => {
    if (text.length > longest) return work(text);
    const found = known.get(text);
    if (found !== undefined) return (found === NOTHING ? undefined : found) as Result;
    if (known.size >= most / 4 && ++misses % ADMITTED > 0) return work(copyOf(text));
    if (known.size >= most) known.clear();
    const key = copyOf(text);
    const result = work(key);
    known.set(key, result === undefined ? NOTHING : result);
    return result;
  };
}

/** The same for two texts, which are never joined to look them up: a joined text is copied and hashed each time. */
export function rememberingPairs(
  work: (first: string, second: string) => string,
  most = 50_000,
): (first: string, second: string) => string {
  const known = new Map<string, Map<string, string>>();
  let size = 0;
  return (first, second) => {
    const found = known.get(first)?.get(second);
    if (found !== undefined) return found;
    if (++size % most === 0) known.clear();
    const result = copyOf(work(first, second));
    const others = known.get(first) ?? new Map<string, string>();
    if (others.size === 0) known.set(copyOf(first), others);
    others.set(copyOf(second), result);
    return result;
  };
}

export const joined = rememberingPairs((first, second) => first + second);
