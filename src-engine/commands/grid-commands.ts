/** The commands behind the grid. They answer for the version that `overview` last showed. */

import { z } from 'zod';
import { rowView } from '../dataset/row-view.ts';
import { TispError } from '../messages/errors.ts';
import { clipboardForms } from '../export/clipboard.ts';
import { commonValues, sumOf } from '../sheets/select-rows.ts';
import { subjectOf } from '../sheets/subject-of.ts';
import { keptRows } from '../views/kept-rows.ts';
import { command, projectCommand } from './command.ts';
import { inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';

/** A text in a list is one that is not of its column's type. */
export type GridCell = string | number | [string] | null;

/** More of a text than a cell has room for. `cell` gives all of it. */
const SHOWN_LENGTH = 300;
const MOST_CELLS = 1_000_000;
const LISTED_VALUES = 200;

const inDataset = z.object({ project: path, dataset: z.string() });
const range = inDataset.extend({
  view: rowView.prefault({}),
  from: z.int().min(0),
  count: z.int().min(0),
  columns: z.array(z.string()),
});

function checkSize(rows: number, columns: number): void {
  if (rows * columns <= MOST_CELLS) return;
  const limit = MOST_CELLS.toLocaleString('en-US');
  throw new TispError('over-limit', `Up to ${limit} cells can be copied at once. Select fewer, or export the dataset.`);
}

export const rows = command(range, ({ project, dataset, view, from, count, columns }, context) =>
  context.workbooks.shown(project, context, async (workbook) => {
    const sheet = workbook.sheet(dataset);
    const selected = await workbook.select(sheet, view);
    const ids = selected.slice(from, from + count);
    checkSize(ids.length, columns.length);
    const cells = await sheet.rows(
      ids,
      columns.map((id) => sheet.column(id)),
    );
    const totals = await sheet.totalRows();
    return {
      total: selected.length,
      rows: ids.map((id, at) => ({
        id,
        isTotal: totals.has(id),
        cells: (cells[at] ?? []).map((cell): GridCell => {
          if (typeof cell?.value !== 'string') return cell?.value ?? null;
          return cell.misfit ? [cell.value.slice(0, SHOWN_LENGTH)] : cell.value.slice(0, SHOWN_LENGTH);
        }),
      })),
    };
  }),
);

export const copy = command(range.extend({ header: z.boolean().default(false) }), (input, context) =>
  context.workbooks.shown(input.project, context, async (workbook) => {
    const sheet = workbook.sheet(input.dataset);
    const ids = (await workbook.select(sheet, input.view)).slice(input.from, input.from + input.count);
    checkSize(ids.length, input.columns.length);
    const columns = input.columns.map((id) => sheet.column(id));
    const cells = (await sheet.rows(ids, columns)).map((row) =>
      row.map((cell, at) => cell && { value: cell.value, date: columns[at]?.typing.type === 'date' && !cell.misfit }),
    );
    const header = input.header ? [columns.map(({ name }) => ({ value: name }))] : [];
    return clipboardForms([...header, ...cells]);
  }),
);

export const sum = command(range, ({ project, dataset, view, from, count, columns }, context) =>
  context.workbooks.shown(project, context, async (workbook) => {
    const sheet = workbook.sheet(dataset);
    const ids = (await workbook.select(sheet, view)).slice(from, from + count);
    return sumOf(
      sheet,
      ids,
      columns.map((id) => sheet.column(id)),
    );
  }),
);

/** How many rows an export with these sorts and filters has, in each dataset that they bear on. */
export const exportedRows = projectCommand('read', { views: z.record(z.string(), rowView) }, (input, context) =>
  inWorkbook(input.project, context, async ({ workbook, layouts }) => {
    const { rows } = await keptRows(workbook, { layouts, scan: workbook.scan }, input.views, context);
    return Object.fromEntries([...rows].map(([id, { length }]) => [id, length]));
  }),
);

/** The commonest, or `all`, of those that contain the `search`. */
export const columnValues = command(
  inDataset.extend({ column: z.string(), search: z.string().default(''), all: z.boolean().default(false) }),
  ({ project, dataset, column, search, all }, context) =>
    context.workbooks.shown(project, context, (workbook) => {
      const sheet = workbook.sheet(dataset);
      return commonValues(sheet, sheet.column(column), all ? Infinity : LISTED_VALUES, search);
    }),
);

/** The column that names what each row is about. */
export const subject = command(inDataset, ({ project, dataset }, context) =>
  context.workbooks.shown(project, context, async (workbook) => {
    const { column, chosen } = await subjectOf(workbook.sheet(dataset));
    return { column: column?.id ?? null, chosen };
  }),
);
