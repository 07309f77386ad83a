/** Saved views as a patterns file must have them. It cannot hold an imported file, nor a copy of another project's columns. */

import { z } from 'zod';
import { calculation, contextPart, grouping, wantedColumn, type SavedView } from '../dataset/saved.ts';
import { rowView } from '../model/row-view.ts';

const id = z.string();
const names = z.record(id, z.string());
const other = z.object({ dataset: id });
const chosenRows = { dataset: id, view: rowView, kinds: names.optional(), names: z.record(id, names).optional() };
const queryColumn = z.object({
  id,
  name: z.string(),
  type: z.enum(['text', 'numbers', 'dates']).optional(),
  unit: z.string().optional(),
  names: names.optional(),
});
const number = z.int();

export const savedView: z.ZodType<SavedView> = z.object({
  name: z.string().min(1),
  start: z.discriminatedUnion('as', [
    z.object({ as: z.literal('rows'), ...chosenRows }),
    z.object({ as: z.literal('group'), ...chosenRows, ...grouping.shape }),
    z.object({
      as: z.literal('sql'),
      query: z.string(),
      tables: z.array(z.object({ id, name: z.string(), columns: z.array(queryColumn) })),
      keys: z.array(z.tuple([z.string(), z.string()])).optional(),
    }),
    z.object({
      as: z.literal('gather'),
      wanted: z.array(wantedColumn),
      confirmed: z.record(id, z.record(z.string(), id.nullable())),
    }),
  ]),
  steps: z.array(
    z.discriminatedUnion('as', [
      z.object({ as: z.literal('extend'), number, key: id, other, otherKey: id, columns: z.array(id) }),
      z.object({
        as: z.literal('stack'),
        number,
        other,
        columns: z.array(z.object({ column: id, into: id.nullable() })),
      }),
      z.object({ as: z.literal('follow'), number, column: id, other }),
      z.object({ as: z.literal('context'), number, part: contextPart }),
      z.object({ as: z.literal('calculate'), number, name: z.string(), ...calculation.shape }),
    ]),
  ),
});
