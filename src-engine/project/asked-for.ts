import { patternsOf, type Change } from '../model/changes.ts';
import type { Pattern } from '../model/model.ts';
import type { PageLayouts } from './page-layouts.ts';

/** The ids of the datasets with values that a person has approved, or has corrected the reading of. */
export function askedFor({ history, model, plans }: PageLayouts): Set<string> {
  const patterns = new Map(model.patterns.map((pattern) => [pattern.id, pattern]));
  const homeOf = (pattern: string, set: string): string | [] =>
    plans.get(patterns.get(pattern)?.kind ?? '')?.homes.get(set)?.id ?? [];
  const homesOf = (pattern: Pattern | undefined): string[] =>
    pattern?.labels.flatMap(({ set }) => homeOf(pattern.id, set)) ?? [];
  const filledBy = (change: Change): string | string[] => {
    if (change.kind === 'label-added') return homeOf(change.pattern, change.label.set);
    if (change.kind === 'text-relearned')
      return change.labels.flatMap(({ set, aside }) => (aside ? [] : homeOf(change.pattern, set)));
    if (change.kind === 'rows-repeat') return homeOf(change.pattern, change.set);
    return change.kind === 'new-path' ? homesOf(patterns.get(change.pattern)) : patternsOf(change).flatMap(homesOf);
  };
  const approved = history.live.filter(({ status, decision }) => status === 'approved' && decision?.by === 'person');
  return new Set([
    ...approved.flatMap(({ change }) => filledBy(change)),
    ...history.correctionsInForce().flatMap((version) => homesOf(history.corrections.get(version)?.pattern)),
  ]);
}
