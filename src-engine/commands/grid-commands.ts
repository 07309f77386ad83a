/** The commands behind the grid. They answer for the version that `overview` last showed. */

import { z } from 'zod';
import { maxBy, unique } from '../base/collections.ts';
import { likeliestSeparator, splitText } from '../dataset/amend.ts';
import { MOST_PARTS } from '../model/choices.ts';
import { isEditOf, isOutdated } from '../dataset/edits.ts';
import { PAGE_SET } from '../model/model.ts';
import { rowView } from '../model/row-view.ts';
import { TispError } from '../messages/errors.ts';
import { clipboardForms } from '../export/clipboard.ts';
import { commonValues, sumOf } from '../sheets/select-rows.ts';
import type { Origin } from '../sheets/sheet.ts';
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
const SPLIT_ROWS = 5;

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
    const origins = sheet.dataset.view || workbook.scan.edits.length === 0 ? [] : await sheet.origins(ids);
    const pages = new Set(origins.map(({ page }) => page));
    const edits = workbook.scan.edits.filter(
      (edit) => pages.has(edit.page) && (edit.now === undefined || isOutdated(edit)),
    );
    const marksAt = (origin: Origin | undefined): Record<string, 'edited' | 'outdated'> =>
      Object.fromEntries(
        columns.flatMap((column) =>
          edits.flatMap((edit) =>
            isEditOf(edit, origin, column) ? [[column, isOutdated(edit) ? 'outdated' : 'edited']] : [],
          ),
        ),
      );
    return {
      total: selected.length,
      rows: ids.map((id, at) => ({
        id,
        isTotal: totals.has(id),
        /** By the id of the column. */
        marks: edits.length > 0 ? marksAt(origins[at]) : undefined,
        cells: (cells[at] ?? []).map((cell): GridCell => {
          if (typeof cell?.value !== 'string') return cell?.value ?? null;
          return cell.misfit ? [cell.value.slice(0, SHOWN_LENGTH)] : cell.value.slice(0, SHOWN_LENGTH);
        }),
      })),
    };
  }),
);

/** What a person needs to edit a cell: its whole text, and its page and row. `row` is the id that `rows` gave. */
export const cellText = command(
  inDataset.extend({ row: z.int().min(0), column: z.string() }),
  ({ project, dataset, row, column }, context) =>
    context.workbooks.shown(project, context, async (workbook) => {
      const sheet = workbook.sheet(dataset);
      const [[cell], [origin]] = [await sheet.cells(sheet.column(column), [row]), await sheet.origins([row])];
      const { content = 0 } = workbook.scan.pages.find(({ name }) => name === origin?.page) ?? {};
      return {
        text: cell?.text ?? '',
        page: origin?.page ?? '',
        content,
        row: sheet.dataset.plan.set === PAGE_SET ? undefined : origin?.record,
      };
    }),
);

/** The first values of a column, cut at a separator. With none given, it is the usual one that most values have. */
export const trySplit = command(
  inDataset.extend({ column: z.string(), separator: z.string().min(1).optional() }),
  (input, context) =>
    context.workbooks.shown(input.project, context, async (workbook) => {
      const sheet = workbook.sheet(input.dataset);
      const texts: string[] = [];
      await sheet.each(sheet.column(input.column), ({ text }) => texts.length < LISTED_VALUES && texts.push(text));
      const separator = input.separator ?? likeliestSeparator(texts);
      const parts = texts.map((text) => splitText(text, separator, MOST_PARTS));
      const longest = maxBy(parts, ({ length }) => length) ?? [];
      return { separator, parts: longest.length, rows: unique([...parts.slice(0, SPLIT_ROWS), longest]) };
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
