/** What it means when a label stands more than once on a page: records, tables under headings, or a dependent label. */

import { groupBy, share, sum, tally, unique } from '../../collections.ts';
import { foldText } from '../../page/fold-text.ts';
import type { Grid } from '../../page/page.ts';
import type { Field } from '../apply/field.ts';
import type { Pattern } from '../model.ts';

export interface Instance {
  grid: Grid;
  page: number;
  /** Equal for tables that stand on one page under the same outer labels. */
  setting: unknown;
  fields: Field[];
}

/** Labels come round again when this share of them are repeats. */
const LEAST_REPEATS = 0.3;
/** On a lone page, this many sections or headings over the same labels are records, and fewer are labels. */
const LEAST_LONE_ROUNDS = 4;

const pairFields = ({ fields }: Instance): Field[] => fields.filter(({ record, role }) => !record && role !== 'title');

export function learnRepetition(
  instances: readonly Instance[],
): Pick<Pattern, 'several' | 'cycles' | 'headed' | 'dependents'> {
  const pages = unique(instances.map(({ page }) => page)).length;
  const settings = [...groupBy(instances, ({ setting }) => setting).values()].map((same) => [
    ...new Map(same.map((instance) => [instance.grid.fingerprint, instance])).values(),
  ]);
  const pagesWith = (textsOf: (instance: Instance) => string[]): ((text: string) => boolean) => {
    const byPage = [...groupBy(instances, ({ page }) => page).values()];
    const counts = tally(byPage.flatMap((ofPage) => unique(ofPage.flatMap(textsOf))));
    return (text) =>
      pages === 1 ? counts.size < LEAST_LONE_ROUNDS : (counts.get(text) ?? 0) >= Math.max(2, pages / 2);
  };
  const isSection = pagesWith((instance) => pairFields(instance).flatMap(({ labels }) => labels.slice(0, -1)));
  const isHeading = pagesWith(({ grid }) => [grid.heading]);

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

  const twins = settings.filter((same) => same.length > 1);
  const underOwnHeadings = (same: Instance[]): boolean =>
    unique(same.map(({ grid }) => grid.heading)).length === same.length &&
    same.every(({ grid }) => grid.heading && isHeading(grid.heading));
  const headed = comesRound && twins.length > 0 && share(twins, underOwnHeadings) > 0.5;

  const counts = instances.map((instance) => tally(keysOf(instance)));
  const mostlyTwice = (key: string): boolean =>
    share(
      counts.filter((count) => count.has(key)),
      (count) => (count.get(key) ?? 0) > 1,
    ) >= 0.5;
  const dependents = comesRound ? [] : distinctRepeated.filter((key) => mostlyTwice(key) && !key.includes('\n'));
  return { several: instances.length > pages, cycles: comesRound && !headed, headed, dependents };
}
