/** Which of a dataset's rows are shown, and in what order. */

import { z } from 'zod';

const bound = z.union([z.number(), z.iso.date()]);

export const filter = z.object({
  column: z.string(),
  contains: z.string().optional().describe('only rows whose cell has this text'),
  from: bound.optional().describe('only rows from this number or date (2031-04-03) on'),
  to: bound.optional().describe('only rows up to this number or date'),
  /** Values as text. An empty one stands for an empty cell. */
  only: z.array(z.string()).optional().describe('only rows with this value'),
  except: z.array(z.string()).optional().describe('no rows with this value'),
  /** Only the values that break the column's type. */
  odd: z.boolean().optional(),
});

const sortKey = z.object({ column: z.string(), descending: z.boolean() });
/** Rows that are equal in its column go by those of `thenBy`. */
const sort = sortKey.extend({ thenBy: z.array(sortKey).optional() }).optional();

export const rowView = z.object({
  sort,
  filters: z.array(filter).default([]),
  search: z.string().default(''),
});

/** The sort and the filters that a dataset keeps. Each filter notes its column as it was, since a change may undo its meaning. */
export const keptView = z.object({
  sort,
  filters: z.array(
    filter.extend({ was: z.object({ name: z.string(), holding: z.string(), unit: z.string().optional() }) }),
  ),
});

export type KeptView = z.output<typeof keptView>;
export type RowView = z.output<typeof rowView>;
export type Filter = z.output<typeof filter>;
