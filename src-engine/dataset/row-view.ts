/** Which of a dataset's rows are shown, and in what order. */

import { z } from 'zod';

const bound = z.union([z.number(), z.iso.date()]);

const filter = z.object({
  column: z.string(),
  contains: z.string().optional(),
  from: bound.optional(),
  to: bound.optional(),
  /** Values as text. An empty one stands for an empty cell. */
  only: z.array(z.string()).optional(),
  except: z.array(z.string()).optional(),
  /** Only the values that break the column's type. */
  odd: z.boolean().optional(),
});

export const rowView = z.object({
  sort: z.object({ column: z.string(), descending: z.boolean() }).optional(),
  filters: z.array(filter).default([]),
  search: z.string().default(''),
});

export type RowView = z.output<typeof rowView>;
export type Filter = z.output<typeof filter>;
