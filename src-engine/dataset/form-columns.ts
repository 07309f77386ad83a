/** The form values that led a crawl to a page, as columns after those that are read from it. */

import { remembering } from '../base/remember.ts';
import { idFor } from '../model/choices.ts';
import type { Column, PageInfo, FormSource } from './dataset.ts';
import { NameRegister } from './names.ts';
import type { DatasetPlan } from './plan.ts';

const WIDTH = 16;

export const isFormSource = (source: string): source is FormSource => source.startsWith('Form: ');

const parse = remembering(
  (json): ReadonlyMap<FormSource, string> =>
    new Map((JSON.parse(json) as [string, string][]).map(([label, value]) => [`Form: ${label}`, value])),
);

export const formValuesOf = ({ foundBy }: PageInfo): ReadonlyMap<FormSource, string> => parse(foundBy ?? '[]');

/** `counts` has the number of rows that fill each. They stay text, as they were submitted. */
export function formColumns(
  { id, choices }: DatasetPlan,
  counts: ReadonlyMap<FormSource, number>,
  others: readonly Column[],
): Column[] {
  const names = new NameRegister(counts.size > 0 ? others.map(({ name }) => name) : []);
  return [...counts.keys()].sort().map((source) => {
    const own = idFor.builtIn(id, source);
    const planned = { id: own, name: names.claim(choices[own]?.name ?? source), hidden: choices[own]?.hidden ?? false };
    return {
      ...planned,
      readAs: undefined,
      source,
      typing: { type: 'text' },
      filled: counts.get(source) ?? 0,
      width: WIDTH,
    };
  });
}
