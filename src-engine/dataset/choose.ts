/** A person's choices about a dataset, checked against it and put into words for the log. */

import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import type { Choices, ReadAs } from '../model/choices.ts';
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

/** These say which page and row each row is, and exports have them as keys. */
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

export function renameColumn(dataset: Dataset, id: string, given: string): Chosen {
  const column = columnOf(dataset, id);
  const others = dataset.columns.flatMap((other) => (other === column ? [] : other.name));
  const name = checkColumnName(given, others);
  return { choices: { [id]: { name } }, summary: `Renamed the column "${column.name}" to "${name}"` };
}

export function retypeColumn(dataset: Dataset, id: string, readAs: ReadAs | null): Chosen {
  const { name } = extractedColumn(dataset, id);
  const summary = readAs ? `Read "${name}" as ${READ_AS_WORDS[readAs]}` : `Let the values of "${name}" decide its type`;
  return { choices: { [id]: { readAs } }, summary };
}

export function hideColumns(dataset: Dataset, ids: readonly string[], hidden: boolean): Chosen {
  const columns = ids.map((id) => columnOf(dataset, id));
  const key = columns.find(isKeyColumn);
  if (key) refuse(`"${key.name}" says where each row comes from, and cannot be hidden.`);
  const what = columns.length === 1 ? `the column "${columns[0]?.name}"` : plural(columns.length, 'column');
  const choices = Object.fromEntries(ids.map((id) => [id, { hidden }]));
  return { choices, summary: `${hidden ? 'Hid' : 'Showed'} ${what}` };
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

/** `clashes` counts the rows that have different values in the two. */
export function mergeColumns(dataset: Dataset, id: string, target: string, clashes: number): Chosen {
  const [from, into] = [extractedColumn(dataset, id), extractedColumn(dataset, target)];
  if (dataset.plan.reshaping) refuse(`"${dataset.name}" is made from other cells, and its columns cannot be merged.`);
  if (id === target) refuse('A column cannot be merged with itself.');
  // The merged column has one type, under which `6.200` might be another number than it is now.
  if (from.readAs !== into.readAs && into.readAs !== 'text')
    refuse(
      `"${from.name}" and "${into.name}" are set to different types, so values could change. Give them the same type first.`,
    );
  if (clashes === from.filled)
    refuse(`Nothing would move: wherever "${from.name}" has a value, "${into.name}" has a different one.`);
  const rest = clashes > 0 ? `, but for ${plural(clashes, 'row')} with a different value in each` : '';
  const choices = { [id]: { mergedInto: into.source.column }, [target]: { mergedInto: null } };
  return { choices, summary: `Merged the column "${from.name}" into "${into.name}"${rest}` };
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
