/**
 * Ties rules that were learned anew to the columns and record sets that their pattern had before, so that later pages
 * fill the same ones. Plain JSON, like the rest of a pattern.
 */

import type { Aside } from '../roles/asides.ts';

/** All that makes a field that of one column. A column's id is a function of its set and its labels. */
export interface Target {
  set: string;
  labels: string[];
  role: 'field' | 'sub-field' | 'title' | 'row-label';
  aside?: Aside | undefined;
  below?: boolean | undefined;
  /** Tables that have its label leave the column to it. */
  foremost?: boolean | undefined;
  subject?: boolean | undefined;
}

/** A node is known by its markup, by that and its position, or by that and the text before it. */
export const TRACED_BY = ['markup', 'position', 'lead'] as const;

export type TracedBy = (typeof TRACED_BY)[number];

/** The part of a text that follows the `count`th `opener`, up to the next `closer`. An empty one is that end of the text. */
export interface Cut {
  opener: string;
  count: number;
  closer: string;
}

/** The nodes that hold a value which the rules cut otherwise, or do not find. */
export interface Trace {
  /** `subject` is the page's subject, by the rule of its kind. */
  by: TracedBy | 'subject';
  keys: number[];
  /** Only the first such node counts. */
  first?: boolean | undefined;
  cut?: Cut | undefined;
}

export interface BoundColumn extends Target {
  /** The first of these that finds a value fills the column: the trace, and then the fields, as `keyedFields` has them. */
  trace?: Trace | undefined;
  fields: string[];
}

export interface BoundList {
  set: string;
  /** The blocks of the rules' lists that have its records. */
  blocks: string[];
  /** Or else the markup of the elements that open them. */
  openers?: number[] | undefined;
  /** Its records have no sections, whatever headings stand over them. */
  plain?: boolean | undefined;
}

export interface Binding {
  lists: BoundList[];
  columns: BoundColumn[];
  /** The fields and blocks that would make new columns. They are kept with the other text until a person takes them in. */
  withheld: string[];
  /** The columns that nothing fills any more, and those that many pages fill otherwise than they did. */
  lost: string[];
  unsure: string[];
  /** It was made from a patterns file, which has no values to go by. */
  fromFile?: boolean | undefined;
}

/** What a new reading of a kind's text does to the pages that it was learned from. */
export interface Differences {
  pages: number;
  /** How many values of shown columns it reads otherwise or not at all, and how many empty cells it fills. */
  changed: number;
  filled: number;
  /** The names of the shown columns that it leaves empty. */
  emptied: string[];
  samples: { page: string; label: string; value: string }[];
}
