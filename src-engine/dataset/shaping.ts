/** A person's choices about the form of the data, checked against the plan and put into words for the log. */

import { unique } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { combineChoices, idFor, type ListAs } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import type { Chosen } from './choose.ts';
import type { DatasetPlan, PlannedColumn } from './plan.ts';

type Named = Pick<PlannedColumn, 'id' | 'name'>;

/** Columns and datasets by their names, as the command line gives them. */
export interface Shaping {
  splitList?: string[] | undefined;
  yesNo?: string[] | undefined;
  long?: string[] | undefined;
  link?: string[] | undefined;
  address?: boolean | undefined;
  key?: string[] | undefined;
  ignore?: string[] | undefined;
}

function refuse(why: string): never {
  throw new TispError('usage', why);
}

export function chooseQuantity({ id, name }: Named, quantity: boolean, unit: string | null): Chosen {
  const summary = unit
    ? `Gave "${name}" in ${unit}`
    : quantity
      ? `Put a number or date beside "${name}"`
      : `Left "${name}" as text alone`;
  return { choices: { [id]: { quantity, unit } }, summary };
}

export function chooseLink({ id, name }: Named, link: boolean): Chosen {
  return {
    choices: { [id]: { link }, [idFor.added(id, 'link')]: { hidden: false } },
    summary: link ? `Put the links of "${name}" in a column` : `Took the column of links off "${name}"`,
  };
}

export function chooseAddress({ id, builtIns }: DatasetPlan, address: boolean): Chosen {
  return {
    choices: { [id]: { address }, [builtIns.address.id]: { hidden: false } },
    summary: `${address ? 'Added' : 'Took off'} the addresses of the pages`,
  };
}

export function chooseList(dataset: DatasetPlan, { id, name }: Named, list: ListAs | null): Chosen {
  if (dataset.reshaping) refuse(`"${dataset.name}" is made from other cells, and its own cannot be split.`);
  if (list === 'rows' && dataset.choices[dataset.id]?.long)
    refuse(`"${dataset.name}" is in long form. Make it wide first.`);
  const summary = list
    ? `Split the lists of "${name}" into ${list === 'rows' ? 'rows' : 'yes/no columns'}`
    : `Kept the lists of "${name}" in their cells`;
  return { choices: { [id]: { list } }, summary };
}

/** Why a dataset cannot have a row for each of its cells, if it cannot. */
export function whyNotLong(dataset: DatasetPlan, all: readonly DatasetPlan[]): string | undefined {
  if (dataset.set === PAGE_SET || dataset.reshaping) return 'it is not a table of the pages';
  if (all.some(({ parent }) => parent === dataset)) return 'the rows of another dataset belong to its rows';
  return dataset.columns.length < 2 ? 'it has only one column' : undefined;
}

export function chooseLong(given: DatasetPlan, all: readonly DatasetPlan[], long: boolean): Chosen {
  const dataset = given.reshaping?.as === 'long' ? given.reshaping.from : given;
  const why = long ? whyNotLong(dataset, all) : undefined;
  if (why) refuse(`"${dataset.name}" has no long form: ${why}.`);
  return { choices: { [dataset.id]: { long } }, summary: `Made "${dataset.name}" ${long ? 'long' : 'wide'}` };
}

export function chooseTotals(given: DatasetPlan, totals: boolean): Chosen {
  const { id, name } = given.reshaping?.from ?? given;
  return {
    choices: { [id]: { totals } },
    summary: totals ? `Marked the totals of "${name}"` : `Took all rows of "${name}" as data`,
  };
}

export function chooseKey({ id, name }: DatasetPlan, column: Named | undefined): Chosen {
  const summary = `Matched the rows of "${name}" ${column ? `by "${column.name}"` : 'automatically'}`;
  return { choices: { [id]: { key: column?.id ?? null } }, summary };
}

export function chooseIgnored({ id, name }: Named, ignored: boolean): Chosen {
  return { choices: { [id]: { ignored } }, summary: `${ignored ? 'Ignored' : 'Reported'} changes in "${name}"` };
}

/** A page can also be known by its subject, or by the name of its file without the folder. */
export function keyColumns({ set, builtIns, columns }: DatasetPlan): PlannedColumn[] {
  return [...(set === PAGE_SET ? [builtIns.subject, builtIns.page] : []), ...columns];
}

/** A name stands for every shown column that has it. `DATASET/COLUMN` names one. */
export function shapingChoices(all: readonly DatasetPlan[], shaping: Shaping): Chosen {
  const plans = all.filter(({ reshaping, hidden }) => !reshaping && !hidden);
  const isNamed = (wanted: string, ...names: string[]): boolean =>
    names.some((name) => name.toLowerCase() === wanted.trim().toLowerCase());
  function each(
    names: readonly string[] = [],
    choose: (dataset: DatasetPlan, column: PlannedColumn) => Chosen,
    columnsOf = (plan: DatasetPlan): PlannedColumn[] => plan.columns,
  ): Chosen[] {
    return names.flatMap((wanted) => {
      const found = plans.flatMap((plan) =>
        columnsOf(plan).flatMap((column) =>
          isNamed(wanted, column.name, `${plan.name}/${column.name}`) ? choose(plan, column) : [],
        ),
      );
      if (found.length === 0)
        throw new TispError('unknown-id', `No dataset has a column "${wanted}" that is read from the pages.`);
      return found;
    });
  }
  const long = (shaping.long ?? []).map((wanted) => {
    const dataset = plans.find(({ name }) => isNamed(wanted, name));
    if (!dataset) throw new TispError('unknown-id', `There is no dataset "${wanted}".`);
    return chooseLong(dataset, all, true);
  });
  const chosen = [
    ...each(shaping.splitList, (dataset, column) => chooseList(dataset, column, 'rows')),
    ...each(shaping.yesNo, (dataset, column) => chooseList(dataset, column, 'yes-no')),
    ...long,
    ...each(shaping.link, (_, column) => chooseLink(column, true)),
    ...(shaping.address ? all.map((dataset) => chooseAddress(dataset, true)) : []),
    ...each(shaping.key, chooseKey, keyColumns),
    ...each(shaping.ignore, (_, column) => chooseIgnored(column, true)),
  ];
  const choices = combineChoices(chosen.map((one) => one.choices));
  const torn = plans.find(
    ({ id, columns }) => choices[id]?.long && columns.some((one) => choices[one.id]?.list === 'rows'),
  );
  if (torn) refuse(`"${torn.name}" cannot both be long and have its lists split into rows.`);
  return { choices, summary: unique(chosen.map(({ summary }) => summary)).join('; ') };
}
