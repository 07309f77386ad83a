/** What a person makes of datasets: saved views, charts and notes. They are plain JSON, and are kept in the log. */

import { z } from 'zod';
import type { NamesById } from './names.ts';
import type { RowView } from '../model/row-view.ts';

const id = z.string();

export const MEASURES = ['count', 'distinct', 'sum', 'mean', 'median', 'min', 'max'] as const;

export const grouping = z.object({
  /** `period` gathers dates. */
  by: z.array(z.object({ column: id, period: z.enum(['year', 'month']).optional() })).max(5),
  /** A count with no column counts rows. */
  measures: z.array(z.object({ take: z.enum(MEASURES), column: id.optional() })).max(50),
});

export const calculation = z.object({
  left: id,
  operation: z.enum(['minus', 'plus', 'times', 'over', 'change']),
  right: id,
});

export const contextPart = z.discriminatedUnion('of', [
  z.object({ of: z.enum(['title', 'heading', 'lead', 'address', 'host', 'saved']) }),
  /** A step of the address's path, or of the file's where there is no address, from 0. */
  z.object({ of: z.literal('path'), step: z.int().min(0) }),
  z.object({ of: z.literal('query'), name: z.string() }),
]);

const CHART_KINDS = ['bar', 'line', 'scatter', 'histogram', 'timeline', 'map'] as const;

export const chartSpec = z.object({
  kind: z.enum(CHART_KINDS),
  /** Categories, numbers or dates. For a map: countries, coordinates, or latitudes beside `longitude`. */
  x: id,
  longitude: id.optional(),
  /** The number that is shown. Without it, rows are counted. */
  y: id.optional(),
  /** What is done with the numbers of rows that share a mark. */
  take: z.enum(['sum', 'mean', 'median', 'min', 'max']).default('sum'),
  colour: id.optional(),
});

export type Measure = (typeof MEASURES)[number];
export type Grouping = z.output<typeof grouping>;
export type Calculation = z.output<typeof calculation>;
export type ContextPart = z.output<typeof contextPart>;
export type ChartSpec = z.output<typeof chartSpec>;

/** A dataset of the project, or the project's copy of another project's. */
export type Other = { dataset: string } | { table: number };

interface ChosenRows {
  dataset: string;
  view: RowView;
  /** What each filtered column held when the filter was made, by its id: "numbers in km". */
  kinds?: Record<string, string>;
  /** For a filtered column that holds names, what they were when the filter was made. */
  names?: Record<string, NamesById>;
}

/** A table that a query reads, with the names that it and its columns had when the query was written. */
export interface QueryTable {
  id: string;
  name: string;
  columns: QueryColumn[];
}

export interface QueryColumn {
  id: string;
  name: string;
  /** Nothing for a column with no values. */
  type?: 'text' | 'numbers' | 'dates' | undefined;
  unit?: string | undefined;
  /** Those of the names among its values that the query has texts like. */
  names?: NamesById | undefined;
}

/** The name of a column of a query's result, and what its id ends in. */
type ResultKey = [name: string, key: string];

export interface QueryStart {
  as: 'sql';
  query: string;
  /** Without them, the names are those of the version that made the view. */
  tables?: QueryTable[];
  /** Of a query that has been edited. Otherwise the ids end in the names. */
  keys?: ResultKey[];
}

export const WANTED_TYPES = ['text', 'number', 'date'] as const;

/** A column that a person wants from every site. `labels` are the other names that it goes by. */
export const wantedColumn = z.object({
  name: z.string().min(1),
  labels: z.array(z.string()).default([]),
  type: z.enum(WANTED_TYPES).optional(),
  example: z.string().optional(),
  page: z.string().optional(),
  /** From the library, when the columns were given. */
  synonyms: z.array(z.string()).optional(),
});

export type WantedColumn = z.output<typeof wantedColumn>;

/** The columns that a person wants, from all the sites of a project. */
export interface GatherStart {
  as: 'gather';
  wanted: WantedColumn[];
  /** What a person has said fills them: by the id of a site's dataset and the wanted name, the id of a column, or null for none. */
  confirmed: Record<string, Record<string, string | null>>;
}

export type Start =
  | GatherStart
  | { as: 'file'; table: number }
  | ({ as: 'rows' } & ChosenRows)
  | ({ as: 'group' } & ChosenRows & Grouping)
  | QueryStart;

export type Step =
  | { as: 'extend'; key: string; other: Other; otherKey: string; columns: string[] }
  /** Each of the other's columns goes `into` one of the view's, or with none becomes a new one. */
  | { as: 'stack'; other: Other; columns: { column: string; into: string | null }[] }
  /** The columns of the pages that the links of `column` lead to. */
  | { as: 'follow'; column: string; other: { dataset: string } }
  | { as: 'context'; part: ContextPart }
  | ({ as: 'calculate'; name: string } & Calculation);

export interface SavedView {
  name: string;
  start: Start;
  /** The number of a step is in the ids of its columns, and is never used again. */
  steps: (Step & { number: number })[];
}

/** It finds a row again after new pages have moved it: by its page, and its `texts` in some `columns`. */
export interface RowKey {
  page: string;
  /** Of one of this project's pages, whose name may change. */
  pageId?: number | undefined;
  record: number;
  columns: string[];
  texts: string[];
  /** Other rows of its page had the same texts. */
  shared?: boolean;
  /** Further texts of the row by their columns, which tell it from such rows. */
  rest?: Record<string, string>;
}

export interface Note {
  dataset: string;
  column?: string | undefined;
  row?: RowKey | undefined;
  /** What the row was called, and what the cell held, when it was written. */
  rowName?: string | undefined;
  value?: string | undefined;
  text: string;
  at: string;
}

/** Each by its id, in the order in which they were made. */
export interface Saved {
  views: Record<string, SavedView>;
  charts: Record<string, { dataset: string; spec: ChartSpec }>;
  notes: Record<string, Note>;
}

/** `null` removes one. */
export type Saving = { [Kind in keyof Saved]?: Record<string, Saved[Kind][string] | null> };

export function combineSavings(inOrder: readonly Saving[]): Saved {
  const combined = <Kind extends keyof Saved>(kind: Kind): Saved[Kind] => {
    const latest = new Map<string, unknown>(inOrder.flatMap((saving) => Object.entries(saving[kind] ?? {})));
    return Object.fromEntries([...latest].filter(([, value]) => value !== null)) as Saved[Kind];
  };
  return { views: combined('views'), charts: combined('charts'), notes: combined('notes') };
}

/** What is known of a dataset that is a saved view, or an imported file. */
export interface ViewFacts {
  as: Start['as'];
  /** The id of the dataset whose rows it starts with. */
  from?: string | undefined;
  /** A sentence for its start, and one for each step. */
  about: string[];
  steps?: number;
  warnings: string[];
  /** In today's names, with the ids of the datasets and columns that it was written for. */
  query?: { text: string; reads: string[]; keys: ResultKey[] };
  /** Why it cannot be made at present. It then has no rows. */
  failure?: string;
  /** The ids of the columns that tell its rows apart, where they are not the rows of pages. */
  identity?: string[];
}
