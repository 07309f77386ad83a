/** Datasets and columns by their ids, or by the names that a person gives for them. */

import { TispError } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import type { Column, Dataset } from './dataset.ts';

const isNamed = ({ name }: { name: string }, given: string): boolean =>
  name.toLowerCase() === given.trim().toLowerCase();
const quoted = (some: readonly { name: string }[]): string[] => some.map(({ name }) => `"${name}"`);

export const columnNamed = ({ columns }: Dataset, given: string): Column | undefined =>
  columns.find(({ id }) => id === given) ?? columns.find((column) => isNamed(column, given));

export function findColumn(dataset: Dataset, given: string): Column {
  const column = columnNamed(dataset, given);
  if (column) return column;
  const [others = ''] = naming(quoted(dataset.columns.filter(({ hidden }) => !hidden)), () => 'It has');
  throw new TispError('unknown-id', `"${dataset.name}" has no column "${given}". ${others}`);
}

/** Where none is given, it is the one that has the columns: a shown one of the pages, if there is a choice. */
export function findDataset(
  all: readonly Dataset[],
  given: string | undefined,
  columns: readonly string[] = [],
): Dataset {
  const having = all.filter((dataset) =>
    given === undefined
      ? columns.every((column) => columnNamed(dataset, column))
      : dataset.plan.id === given || isNamed(dataset, given),
  );
  const likely = having.filter(({ hidden, view, plan }) => !hidden && !view && !plan.reshaping);
  const [first, ...others] = likely.length > 0 ? likely : having;
  if (first && others.length === 0) return first;
  if (first)
    throw new TispError(
      'usage',
      `That fits the datasets ${quoted([first, ...others]).join(', ')}. Say which with --dataset.`,
    );
  const lacking = columns.filter((column) => !all.some((dataset) => columnNamed(dataset, column)));
  const wanted = (lacking.length > 0 ? lacking : columns).map((column) => `"${column}"`).join(' and ');
  const what = given === undefined ? `No dataset has ${wanted}` : `There is no dataset "${given}"`;
  throw new TispError('unknown-id', `${what}. "tisp status --json" lists the datasets and their columns.`);
}
