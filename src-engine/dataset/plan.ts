/** The plan of a dataset: its name, and the place and name of every column. */

import type { Choice, Choices, ReadAs } from '../model/choices.ts';
import type { Label, RecordSet } from '../model/model.ts';
import type { Finder } from '../model/taught.ts';
import type { NamesById } from './names.ts';

export const BUILT_INS = [
  'subject',
  'page',
  'address',
  'snapshot',
  'saved',
  'present',
  'row',
  'parent',
  'section',
  'kind',
] as const;

export type BuiltIn = (typeof BUILT_INS)[number];

export interface PlannedColumn {
  id: string;
  name: string;
  hidden: boolean;
  /** Why it was hidden before any person had a say. */
  hiddenBecause?: string | undefined;
  readAs: ReadAs | undefined;
  /** In a dataset made from another: it is only ever text, or it gives the number in its text, whatever the unit. */
  holds?: 'text' | 'amounts' | undefined;
  /** Its values are these names of columns, datasets or projects, and change when those are renamed. */
  names?: NamesById | undefined;
}

export interface DatasetPlan {
  id: string;
  kind: string;
  name: string;
  hidden: boolean;
  hiddenBecause: string | undefined;
  /** `PAGE_SET` for the dataset with one row a page. */
  set: string;
  /** The dataset of records that its tables are nested in. */
  parent: DatasetPlan | undefined;
  /** `mergedInto` is the id of the column that takes this one's values. A part is cut from another column. */
  columns: (PlannedColumn & { label: Label; mergedInto?: string; isPart?: true })[];
  builtIns: Record<BuiltIn, PlannedColumn>;
  /** The ids of the columns that a person has put in order. */
  order: readonly string[];
  /** All that a person has said, for the columns that only the values show a need of. */
  choices: Choices;
  /** How it is made from another dataset, if it is. */
  reshaping?: Reshaping;
}

export interface KindPlan {
  datasets: DatasetPlan[];
  recordSets: Map<string, RecordSet>;
  /** The dataset that each record set's values go into: its own if it repeats, else its parent's. */
  homes: Map<string, DatasetPlan>;
  labels: Map<string, Label>;
  /** From a renamed column to the one that it is now part of. */
  merges: Map<string, string>;
  /** Those of them that are one label under another heading. */
  moved: Set<string>;
  hiddenColumns: Set<string>;
  /** Taught columns whose values are still stored. */
  deleted: Set<string>;
  /** From the record sets of a new layout to those that they stand for. */
  sameSets: Map<string, string>;
  /** The columns that are cut at a separator, and those that were taught from the names or addresses of pages. */
  splits: Map<string, NonNullable<Choice['split']>>;
  fromFiles: Map<string, Finder>;
}

/** Exports use these for their own tables and sheets, and Excel keeps the last for itself. */
export const RESERVED_NAMES = [
  'pages',
  'pairs',
  'columns',
  'adjustments',
  'summary',
  'links',
  'history',
  'pairs_by_page',
];
export const DATASET_NAME_LENGTH = 60;

/** The second name is used where the site has a label like the first. */
export const BUILT_IN_NAMES: Record<BuiltIn, [string, string]> = {
  subject: ['Subject', 'Page subject'],
  page: ['Page', 'Source page'],
  address: ['Page address', 'Source page address'],
  snapshot: ['Snapshot', 'Snapshot number'],
  saved: ['Saved on', 'Page saved on'],
  present: ['In latest snapshot', 'Page in latest snapshot'],
  row: ['Row', 'Row number'],
  parent: ['Parent row', 'Parent row number'],
  section: ['Section', 'Row section'],
  kind: ['Row kind', 'Kind of row'],
};

/** For a dataset that no pattern gives. */
export function standalonePlan(id: string, name: string, choices: Choices = {}): DatasetPlan {
  const builtIns = Object.fromEntries(
    BUILT_INS.map((one) => [one, { id: one, name: BUILT_IN_NAMES[one][0], hidden: false, readAs: undefined }]),
  ) as DatasetPlan['builtIns'];
  const shown = { hidden: false, hiddenBecause: undefined };
  return { id, kind: '', name, ...shown, set: id, parent: undefined, columns: [], builtIns, order: [], choices };
}

export type Reshaping = { from: DatasetPlan } & (
  | { as: 'series' }
  | { as: 'list'; column: string }
  /** `stubs` are the columns that say which row of the matrix it is. */
  | { as: 'long'; stubs: DatasetPlan['columns'] }
);
