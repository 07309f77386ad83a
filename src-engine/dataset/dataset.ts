/** Datasets as exports see them: named, typed and rectangular. */

import { TispError } from '../messages/errors.ts';
import type { BuiltIn, DatasetPlan, PlannedColumn } from './plan.ts';
import type { Measured, Conversion } from './quantities/choose-measure.ts';
import { CURRENCY } from '../values/vocabulary.ts';
import { currencyName, knownUnit } from './quantities/units.ts';
import type { ViewFacts } from './saved.ts';
import type { TypeChoice } from './type-choice.ts';

export interface PageInfo {
  name: string;
  subject: string;
  url: string | null;
  /** The snapshot that first brought its content. */
  snapshot: number;
  /** When it was captured, if its file says so, and otherwise when it was added. */
  capturedAt: string;
  /** Where the rows of all snapshots are given: the one that this capture is in. */
  shownIn?: number;
  /** The site has been saved again since, without it. */
  missing?: boolean;
  /** The form values that led a crawl to it, as JSON. */
  foundBy?: string | null;
}

export interface Column extends TypeChoice, PlannedColumn, Partial<Pick<Measured, 'unconverted' | 'units'>> {
  /** The id of an extracted column, or which of the product's own it is. */
  source: { column: string; labels: string[] } | BuiltIn | FormSource;
  filled: number;
  /** How many of its cells have a link. */
  linked?: number;
  /** Its different texts, where a few words fill it. */
  stock?: string[] | undefined;
  /** How many characters wide it should be shown. */
  width: number;
  /** How it is worked out from the text of its source, and the id of the column that has that text. */
  derivation?: Derivation;
  addedTo?: string;
  /** The ids of the two columns that it is calculated from. */
  operands?: string[] | undefined;
  /** The unit of numbers that were copied or calculated. */
  unit?: string | undefined;
}

export interface Dataset {
  name: string;
  hidden: boolean;
  plan: DatasetPlan;
  columns: Column[];
  rows: number;
  /** How many pages have rows in it. */
  pages: number;
  /** How many rows it has in all, where a filter leaves some out. */
  outOf?: number;
  /** Why it gets no sheet unless it is asked for. */
  minorBecause?: string;
  /** It is not read from the pages: a saved view, an imported file, or a list of the product's own. */
  view?: ViewFacts;
}

export interface DataCell {
  value: string | number;
  /** As the page has it. */
  text: string;
  links: readonly string[];
  /** It is not of its column's type, and stays text. */
  misfit?: true;
}

/** In the order of the columns. */
export type DataRow = (DataCell | undefined)[];
const MONEY = new RegExp(`^(?:${CURRENCY})$`, 'u');

export function columnOf({ columns, name }: Dataset, id: string): Column {
  const column = columns.find((one) => one.id === id);
  if (!column)
    throw new TispError(
      'unknown-id',
      `"${name}" no longer has a column that is needed. It may have been merged or retyped.`,
    );
  return column;
}

export const isNumeric = ({ typing }: Column): boolean => typing.type === 'integer' || typing.type === 'decimal';

export function unitOf({ derivation, typing, unit }: Column): string | undefined {
  const conversion = derivation?.part === 'value' ? derivation.conversion : undefined;
  const own = conversion?.to === 'number' ? conversion.unit?.name : 'unit' in typing && typing.unit?.replace('#', '');
  return unit ?? (own || undefined);
}

/** Failing a unit of its values, the one that ends its name: `Length (km)`. */
export function statedUnit(column: Column): string | undefined {
  const [, written = ''] = /[([]([^()[\]]+)[)\]]$/.exec(column.name) ?? [];
  return unitOf(column) ?? (MONEY.test(written) ? currencyName(written) : knownUnit(written)?.name);
}

/** Only values of one kind can be compared, or stand under one type. */
export function kindOfValues(column: Column): string {
  if (!isNumeric(column)) return column.typing.type === 'date' ? 'dates' : 'text';
  return unitOf(column) ? `numbers in ${unitOf(column)}` : 'numbers';
}

/** `order` has the ids of those that a person has put in order. The others come after them. */
export function inOrder(columns: readonly Column[], order: readonly string[]): Column[] {
  const places = new Map(order.map((column, at) => [column, at]));
  const placeOf = ({ id, addedTo = '' }: Column): number => places.get(id) ?? places.get(addedTo) ?? places.size;
  return columns.toSorted((a, b) => placeOf(a) - placeOf(b));
}

export function withoutHidden(datasets: readonly Dataset[]): Dataset[] {
  return datasets.flatMap((dataset) =>
    dataset.hidden ? [] : { ...dataset, columns: dataset.columns.filter(({ hidden }) => !hidden) },
  );
}

export type Derivation =
  { part: 'value' | 'year' | 'note'; conversion: Conversion } | { part: 'item'; key: string } | { part: 'link' };

/** It is also the column's first name. */
export type FormSource = `Form: ${string}`;
