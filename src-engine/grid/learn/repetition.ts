/** What it means when a label stands more than once on a page: records, tables under headings, or a dependent label. */

import { groupBy, share, sum, tally, unique, uniqueBy } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import type { Grid } from '../grid.ts';
import { headingOf, type Field } from '../read/field.ts';
import { isCounted, roundKey } from '../read/rounds.ts';
import type { Pattern } from '../../model/model.ts';

export interface Instance {
  grid: Grid;
  page: number;
  /** Equal for tables that stand on one page under the same outer labels. */
  setting: unknown;
  fields: Field[];
}

/** Labels come round again when this share of them are repeats. */
const LEAST_REPEATS = 0.3;
/** A label depends on the one before it when it stands twice in this share of the tables that have it. */
const LEAST_TWICE = 0.25;
/** On a lone page, this many sections or headings over the same labels are records, and fewer are labels. */
const LEAST_LONE_ROUNDS = 4;
/** A rule holds when this share of the tables keep to it. */
const MOSTLY = 0.8;

const pairFields = ({ fields }: Instance): Field[] => fields.filter(({ record, role }) => !record && role !== 'title');

/**
 * The labels that come round among others that do not, or that count their rounds. There are several, they take turns,
 * and no other label stands between them.
 */
function learnRounds(instances: readonly Instance[]): string[] | undefined {
  const tables = instances.map((instance) => pairFields(instance).filter(({ role }) => role === 'field'));
  const sequences = tables.map((fields) => fields.map(roundKey));
  const repeatedIn = (keys: string[]): string[] => [...tally(keys)].flatMap(([key, count]) => (count > 1 ? key : []));
  const repeating = sequences.filter((keys) => repeatedIn(keys).length > 1);
  const rounds = new Set(repeating.flatMap(repeatedIn));
  const takeTurns = (keys: string[]): boolean => {
    const run = keys.slice(
      keys.findIndex((key) => rounds.has(key)),
      keys.findLastIndex((key) => rounds.has(key)) + 1,
    );
    return run.every((key, at) => rounds.has(key) && key !== run[at - 1]);
  };
  if (repeating.length < LEAST_TWICE * instances.length || share(repeating, takeTurns) < MOSTLY) return undefined;
  const amongOthers = share(repeating, (keys) => keys.some((key) => !rounds.has(key))) >= MOSTLY;
  return amongOthers || tables.flat().some((field) => isCounted(field) && rounds.has(roundKey(field)))
    ? [...rounds]
    : undefined;
}

export function learnRepetition(
  instances: readonly Instance[],
): Pick<Pattern, 'several' | 'cycles' | 'rounds' | 'headed' | 'dependents'> {
  const pages = unique(instances.map(({ page }) => page)).length;
  const settings = [...groupBy(instances, ({ setting }) => setting).values()].map((same) =>
    uniqueBy(same, ({ grid }) => grid.fingerprint),
  );
  const pagesWith = (textsOf: (instance: Instance) => string[]): ((text: string) => boolean) => {
    const byPage = [...groupBy(instances, ({ page }) => page).values()];
    const counts = tally(byPage.flatMap((ofPage) => unique(ofPage.flatMap(textsOf))));
    return (text) =>
      pages === 1 ? counts.size < LEAST_LONE_ROUNDS : (counts.get(text) ?? 0) >= Math.max(2, pages / 2);
  };
  const isSection = pagesWith((instance) => pairFields(instance).flatMap(({ labels }) => labels.slice(0, -1)));
  const isHeading = pagesWith((instance) => [headingOf(instance.grid, instance.fields)]);

  const keysOf = (instance: Instance): string[] =>
    pairFields(instance)
      .map(({ labels }) => [...labels.slice(0, -1).filter(isSection), labels.at(-1) ?? ''].map(foldText).join('\n'))
      .filter((key, at, keys) => key !== keys[at - 1]);
  const keys = settings.map((same) => same.flatMap(keysOf));
  const repeats = sum(keys, (some) => some.length - unique(some).length);
  const distinctRepeated = unique(
    keys.flatMap((some) => [...tally(some)].flatMap(([key, count]) => (count > 1 ? key : []))),
  );
  const mostLabels = distinctRepeated.length >= unique(keys.flat()).length / 2;
  const comesRound = repeats > 0 && mostLabels && repeats >= LEAST_REPEATS * sum(keys, ({ length }) => length);

  const twins = settings.filter(
    (same, at) => same.length > 1 && unique(keys[at] ?? []).length < (keys[at]?.length ?? 0),
  );
  const underOwnHeadings = (same: Instance[]): boolean => {
    const headings = same.map(({ grid, fields }) => headingOf(grid, fields));
    return unique(headings).length === same.length && headings.every(Boolean) && headings.some(isHeading);
  };
  // Headings that name items are ever new, and those that name roles come from a short list.
  const headings = unique(instances.map(({ grid, fields }) => headingOf(grid, fields)));
  const fewHeadings = pages === 1 || share(headings, isHeading) >= 0.5;
  const headed = fewHeadings && share(twins, underOwnHeadings) > 0.5;

  const counts = instances.map((instance) => tally(keysOf(instance)));
  const oftenTwice = (key: string): boolean =>
    share(
      counts.filter((count) => count.has(key)),
      (count) => (count.get(key) ?? 0) > 1,
    ) >= LEAST_TWICE;
  const dependents = comesRound ? [] : distinctRepeated.filter((key) => oftenTwice(key) && !key.includes('\n'));
  const several = instances.length > pages;
  // Where whole tables repeat, each is a record already.
  const rounds = twins.length === 0 ? learnRounds(instances) : undefined;
  if (rounds)
    return { several, cycles: false, rounds, headed, dependents: dependents.filter((key) => !rounds.includes(key)) };
  return { several, cycles: comesRound && !headed, headed, dependents };
}
