/** From examples to the finder of a list that the reader missed: each text that it fits opens a record. */

import { maxBy, mean, uniqueBy } from '../base/collections.ts';
import type { Example, Finder } from '../model/taught.ts';
import { findAll, isSearch, type Found } from './find.ts';
import type { Refusal } from './learn-finders.ts';
import { isSame } from './locate.ts';
import { partsFor } from './part-candidates.ts';
import { stretchOf } from './extents.ts';
import type { Sample } from './rank-finders.ts';
import type { Scope } from './scopes.ts';
import { occurrencesOf, sourcesAt } from './source-candidates.ts';

/** So many pages, and so many parts of a text, show which finder was meant. */
const [JUDGED_PAGES, MOST_PARTS] = [12, 6];
/** Of two lists, the longer is better only if its further values are nearly as like the examples. */
const WORTH = { length: 0.04, markup: 0.15 };

function findersFor(scope: Scope, example: Example): Finder[] {
  return occurrencesOf(scope, example).flatMap((occurrence) =>
    sourcesAt(scope, occurrence, true).flatMap((source) => {
      if (source.from !== 'page' || isSearch({ source })) return [];
      const whole = stretchOf(scope.marks, occurrence.index, source.extent, scope.page.base)?.text ?? '';
      return partsFor(whole, example.text)
        .slice(0, MOST_PARTS)
        .map((part) => ({ source, part }));
    }),
  );
}

/** `examples` have the places of their pages among the scopes. */
export function learnList({ scopes, likeness }: Sample, examples: readonly [number, Example][]): Finder[] | Refusal {
  const each = examples.map(([at, example]) => ({ example, finders: findersFor(scopes[at] as Scope, example) }));
  const missing = each.find(({ finders }) => finders.length === 0);
  if (missing) return { because: 'not-found', example: missing.example };
  const has = (finder: Finder, [at, { text }]: [number, Example]): boolean =>
    findAll(scopes[at] as Scope, finder).some((found) => isSame(found.text, text));
  const fitting = uniqueBy(
    each.flatMap(({ finders }) => finders),
    (finder) => JSON.stringify(finder),
  ).filter((finder) => examples.every((example) => has(finder, example)));
  function scoreOf(finder: Finder): number {
    const judged = scopes.slice(0, JUDGED_PAGES);
    const lists = judged.map((scope) => findAll(scope, finder));
    const markups = judged.flatMap(({ marks }, at) =>
      (lists[at] as Found[]).map(({ index = 0 }) => marks.keysBy('markup 3')[index]),
    );
    const length = mean(lists, (list) => Math.log2(1 + uniqueBy(list, ({ text }) => text).length));
    const alike = mean(markups, (markup) => Number(markup === markups[0]));
    const isList = lists.some((list) => list.length > 1);
    return (
      Number(isList) + mean(lists.flat(), ({ text }) => likeness(text)) + WORTH.length * length + WORTH.markup * alike
    );
  }
  const best = maxBy(fitting, scoreOf);
  return best ? [best] : { because: 'contradiction', example: examples.at(-1)?.[1] as Example };
}
