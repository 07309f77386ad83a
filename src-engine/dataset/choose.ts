/** A person's choices about a dataset, checked against it and put into words for the log. */

import { sum, unique } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { idFor, MOST_PARTS, type Choices, type OwnSheet, type ReadAs } from '../model/choices.ts';
import { columnOf, type Column, type Dataset } from './dataset.ts';
import { DATASET_NAME_LENGTH, RESERVED_NAMES, type DatasetPlan } from './plan.ts';

export interface Chosen {
  choices: Choices;
  summary: string;
}

const COLUMN_NAME_LENGTH = 250;
const READ_AS_WORDS: Record<ReadAs, string> = {
  text: 'text',
  'number-point': 'numbers with a decimal point',
  'number-comma': 'numbers with a decimal comma',
  'date-dmy': 'dates with the day first',
  'date-mdy': 'dates with the month first',
};

function refuse(why: string): never {
  throw new TispError('usage', why);
}

/** These say which page and row each row is. */
export const isKeyColumn = ({ source }: Column): boolean =>
  source === 'page' || source === 'snapshot' || source === 'row' || source === 'parent';

export function extractedColumn(dataset: Dataset, id: string): Column & { source: { column: string } } {
  const column = columnOf(dataset, id);
  const { source } = column;
  return typeof source === 'string' || column.derivation
    ? refuse(`"${column.name}" is not read from the pages.`)
    : { ...column, source };
}

function checkName(given: string, longest: number, taken: readonly string[]): string {
  const name = given
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim()
    .toWellFormed();
  if (!/[^\s']/.test(name)) refuse('A name cannot be empty.');
  if (name.length > longest) refuse(`A name can have ${longest} characters at most.`);
  const clash = taken.find((other) => other.toLowerCase() === name.toLowerCase());
  return clash === undefined ? name : refuse(`The name "${clash}" is taken. Choose another.`);
}

export function checkColumnName(given: string, taken: readonly string[]): string {
  return checkName(given, COLUMN_NAME_LENGTH, taken);
}

export function checkDatasetName(given: string, others: readonly Dataset[]): string {
  const name = checkName(
    given,
    DATASET_NAME_LENGTH,
    others.map((other) => other.name),
  );
  if (RESERVED_NAMES.includes(name.toLowerCase()) || /^sqlite_/i.test(name))
    refuse(`Exports keep the name "${name}" for a sheet of their own. Choose another.`);
  return name;
}

export function renameDataset(dataset: Dataset, all: readonly Dataset[], given: string): Chosen {
  const name = checkDatasetName(
    given,
    all.filter((other) => other !== dataset),
  );
  return { choices: { [dataset.plan.id]: { name } }, summary: `Renamed the dataset "${dataset.name}" to "${name}"` };
}

export function hideDataset({ plan, name }: Dataset, hidden: boolean): Chosen {
  return { choices: { [plan.id]: { hidden } }, summary: `${hidden ? 'Hid' : 'Showed'} the dataset "${name}"` };
}

export function hideSheet(sheet: OwnSheet, hidden: boolean): Chosen {
  return {
    choices: { [idFor.sheet(sheet)]: { hidden } },
    summary: hidden ? `Left the ${sheet} sheet out of workbooks` : `Put the ${sheet} sheet back in workbooks`,
  };
}

const givenUp = (name: string): string => `${name} (hidden)`;

/** A hidden column gives its name up. */
export function renameColumn(dataset: Dataset, id: string, given: string): Chosen {
  const column = columnOf(dataset, id);
  const others = dataset.columns.filter((other) => other !== column);
  const name = checkColumnName(
    given,
    others.flatMap((other) => (other.hidden ? [] : other.name)),
  );
  const yielding = others.filter((other) => other.name.toLowerCase() === name.toLowerCase());
  const choices = {
    ...Object.fromEntries(yielding.map((other) => [other.id, { name: givenUp(other.name) }])),
    [id]: { name },
  };
  return { choices, summary: `Renamed the column "${column.name}" to "${name}"` };
}

export function retypeColumn(dataset: Dataset, id: string, readAs: ReadAs | null): Chosen {
  const { name } = extractedColumn(dataset, id);
  const summary = readAs ? `Read "${name}" as ${READ_AS_WORDS[readAs]}` : `Let the values of "${name}" decide its type`;
  return { choices: { [id]: { readAs } }, summary };
}

export function hideColumns(dataset: Dataset, ids: readonly string[], hidden: boolean): Chosen {
  const columns = ids.map((id) => columnOf(dataset, id));
  if (hidden && dataset.columns.every((column) => column.hidden || columns.includes(column)))
    refuse(`"${dataset.name}" would have no column left. Hide the dataset instead.`);
  const what = columns.length === 1 ? `the column "${columns[0]?.name}"` : plural(columns.length, 'column');
  const choices = Object.fromEntries(ids.map((id) => [id, { hidden }]));
  return { choices, summary: `${hidden ? 'Hid' : 'Showed'} ${what}` };
}

/** They are shown in this order, under these `names` if any. All others are hidden, also those that later pages bring. */
export function keepColumns(dataset: Dataset, ids: readonly string[], names: readonly string[] = []): Chosen {
  const choices: Choices = {
    [dataset.plan.id]: { order: unique([...ids, ...dataset.columns.map(({ id }) => id)]), only: true },
  };
  const taken: string[] = [];
  for (const [at, id] of [...ids.entries()].filter(([place, one]) => ids.indexOf(one) === place)) {
    const { name } = columnOf(dataset, id);
    taken.push(checkColumnName(names[at] ?? name, taken));
    choices[id] = taken.at(-1) === name ? { hidden: false } : { hidden: false, name: taken.at(-1) };
  }
  for (const { id, name } of dataset.columns.filter((column) => !ids.includes(column.id)))
    choices[id] = taken.some((given) => given.toLowerCase() === name.toLowerCase())
      ? { hidden: true, name: givenUp(name) }
      : { hidden: true };
  return { choices, summary: `Kept only ${plural(taken.length, 'column')} of "${dataset.name}"` };
}

/** Without its first column, a taught list has no rows, and so all of it goes. */
export function deleteColumn({ plan }: Dataset, id: string, opensRecords: boolean): Chosen {
  const column = plan.columns.find((one) => one.id === id);
  if (!column?.label.taught)
    refuse('Only a taught column can be deleted. Hide any other: its values then stay in the project.');
  const going = opensRecords ? plan.columns.filter(({ label }) => label.taught) : [column];
  const summary = opensRecords ? `Deleted the list "${plan.name}"` : `Deleted the column "${column.name}"`;
  return { choices: Object.fromEntries(going.map((one) => [one.id, { removed: true }])), summary };
}

/** As Text to Columns does: the parts take the column's place. `parts` is the most that any of its cells has. */
export function textToColumns(dataset: Dataset, id: string, separator: string, parts: number): Chosen {
  const { name } = extractedColumn(dataset, id);
  if (dataset.plan.reshaping) refuse(`"${dataset.name}" is made from other cells, and its own cannot be split.`);
  if (dataset.plan.columns.some((one) => one.id === id && one.isPart))
    refuse(`"${name}" is a part already. Teach a column by example to take a part of it.`);
  const shown = separator === ' ' ? 'a space' : separator === '\n' ? 'a line break' : `"${separator}"`;
  if (parts < 2) refuse(`No value of "${name}" has ${shown}.`);
  const split = { separator, parts: Math.min(MOST_PARTS, parts) };
  const added = Array.from({ length: split.parts }, (_, at) => idFor.part(id, at + 1));
  const order = unique(dataset.columns.flatMap((column) => (column.id === id ? [id, ...added] : column.id)));
  return {
    choices: { [id]: { split, hidden: true }, [dataset.plan.id]: { order } },
    summary: `Split "${name}" at ${shown} into ${split.parts} columns`,
  };
}

export function moveColumn(dataset: Dataset, id: string, before: string | null): Chosen {
  const [column, next] = [columnOf(dataset, id), before === null ? undefined : columnOf(dataset, before)];
  if (column === next) refuse('A column cannot go before itself.');
  // The columns that were put beside it go with it.
  const moving = dataset.columns.filter((other) => other === column || (other.addedTo === id && next?.addedTo !== id));
  const order = dataset.columns.flatMap((other) => (moving.includes(other) ? [] : other.id));
  order.splice(next ? order.indexOf(next.id) : order.length, 0, ...moving.map((one) => one.id));
  const summary = `Moved the column "${column.name}" ${next ? `before "${next.name}"` : 'to the end'}`;
  return { choices: { [dataset.plan.id]: { order } }, summary };
}

/** `clashes` counts, for the id of each column, its rows that have a different value in the target. */
export function mergeColumns(dataset: Dataset, clashes: ReadonlyMap<string, number>, target: string): Chosen {
  const [columns, into] = [
    [...clashes.keys()].map((id) => extractedColumn(dataset, id)),
    extractedColumn(dataset, target),
  ];
  if (dataset.plan.reshaping) refuse(`"${dataset.name}" is made from other cells, and its columns cannot be merged.`);
  if (clashes.has(target)) refuse('A column cannot be merged with itself.');
  for (const from of columns) {
    // The merged column has one type, under which `6.200` might be another number than it is now.
    if (from.readAs !== into.readAs && into.readAs !== 'text')
      refuse(
        `"${from.name}" and "${into.name}" are set to different types, so values could change. Give them the same type first.`,
      );
    if (clashes.get(from.id) === from.filled)
      refuse(`Nothing would move: wherever "${from.name}" has a value, "${into.name}" has a different one.`);
  }
  const clashing = sum([...clashes.values()], Number);
  const rest = clashing > 0 ? `, but for ${plural(clashing, 'row')} with a different value in each` : '';
  const merged = Object.fromEntries(columns.map(({ id }) => [id, { mergedInto: into.source.column }]));
  const what = columns.length === 1 ? `the column "${columns[0]?.name}"` : plural(columns.length, 'column');
  return {
    choices: { ...merged, [target]: { mergedInto: null } },
    summary: `Merged ${what} into "${into.name}"${rest}`,
  };
}

/** The columns whose values go into this one. */
export function mergedInto({ columns }: DatasetPlan, id: string): DatasetPlan['columns'] {
  return columns.filter((column) => column.mergedInto === id);
}

export function splitColumn(dataset: Dataset, id: string): Chosen {
  const { name } = columnOf(dataset, id);
  const parts = mergedInto(dataset.plan, id);
  if (parts.length === 0) refuse(`No column is merged into "${name}".`);
  const choices = Object.fromEntries(parts.map((part) => [part.id, { mergedInto: null }]));
  return { choices, summary: `Split ${parts.map((part) => `"${part.name}"`).join(', ')} from "${name}"` };
}

export function chooseSubject(dataset: Dataset, id: string | null): Chosen {
  const name = id === null ? undefined : extractedColumn(dataset, id).name;
  const summary = name
    ? `Made "${name}" the subject of "${dataset.name}"`
    : `Let the values of "${dataset.name}" decide its subject`;
  return { choices: { [dataset.plan.id]: { subject: id } }, summary };
}
