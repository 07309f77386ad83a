/** The commands that list pages, and show one with its labels and values pointed out. */

import { z } from 'zod';
import { TispError } from '../messages/errors.ts';
import { isEditOf } from '../dataset/edits.ts';
import { PAGE_STATES } from '../dataset/results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { summarisePages } from '../project/page-summaries.ts';
import { previewOf } from '../project/previews.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { HeldSheet } from '../sheets/held-tables.ts';
import type { Place } from '../sheets/sheet.ts';
import { projectName } from '../views/making.ts';
import { projectCommand } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

const ids = z.array(z.string());
/** All that the shown columns have taken from the page is shaded, so that what was left stands out. */
const shaded = z.boolean().optional();
const LISTED_STATES = [...PAGE_STATES, 'removed'] as const;

export const pages = projectCommand(
  'read',
  {
    state: z.enum(LISTED_STATES).optional(),
    search: z.string().default(''),
    from: z.int().min(0),
    count: z.int().min(0),
  },
  async ({ project, state, search, from, count }, context) => {
    const layouts = new PageLayouts(context.db, context.history);
    const scan = await context.workbooks.current(project, layouts, context, (workbook) => workbook.scan);
    const skipped = (await skippedFiles(layouts)).map(({ file, reason }) => {
      return { name: file, subject: '', url: null, state: 'failed', reason, values: 0, content: null } as const;
    });
    const read = summarisePages(scan).pages.map(({ name, subject, url, state: own, reason, values }, at) => {
      return { name, subject, url, state: own, reason, values, content: scan.pages[at]?.content ?? null };
    });
    const removed = scan.removed.map(({ name, subject, url, content }) => {
      return { name, subject, url, state: 'removed', reason: 'a person removed it', values: 0, content } as const;
    });
    const words = search.trim().toLowerCase();
    const found = [...read, ...skipped, ...removed].filter(({ name, subject, reason }) =>
      [name, subject, reason].some((text) => text.toLowerCase().includes(words)),
    );
    const listed = found.filter((page) => (state ? page.state === state : page.state !== 'removed'));
    const counts = LISTED_STATES.map((one) => ({
      state: one,
      pages: found.filter((page) => page.state === one).length,
    }));
    return { counts, total: listed.length, pages: listed.slice(from, from + count) };
  },
);

/**
 * With `table`, that table is pointed out, or the values of `columns` in it. With neither, every table that is read.
 * Where no value is pointed out, it opens at the first of the `near` columns that it has.
 */
export const page = projectCommand(
  'read',
  {
    content: z.int(),
    table: z.string().optional(),
    columns: ids.optional(),
    near: ids.optional(),
    shaded,
    found: z.array(z.object({ path: z.string(), text: z.string() })).optional(),
  },
  ({ content, table, columns, near, shaded, found }, context) =>
    previewOf(context, content, {
      table,
      near,
      shaded,
      found,
      values: columns && ((all) => all.filter(({ column }) => columns.includes(column))),
    }),
);

/** Where a value is kept that is not on one of the project's pages. */
function elsewhere(
  place: Place | undefined,
  record = 0,
): { says: string; open?: { project: string; dataset: string; row: number; column?: string } } {
  const { origin } = place?.sheet instanceof HeldSheet ? place.sheet.table : {};
  if (!place || !origin) return { says: 'This row is worked out from others, and has no page of its own.' };
  if ('file' in origin)
    return {
      says: `Row ${record.toLocaleString('en-US')} of ${origin.sheet ? `the sheet "${origin.sheet}" in ` : ''}${origin.file}.`,
    };
  const { project, dataset, name } = origin;
  return {
    says: `From "${name}" in the project ${projectName(project)}.`,
    open: { project, dataset, row: place.row, column: place.column?.name },
  };
}

/** One cell in full, and its page. `row` is the id that `rows` gave. */
export const cell = projectCommand(
  'read',
  { dataset: z.string(), row: z.int().min(0), column: z.string(), shaded },
  async (input, context) => {
    const { layouts, workbook, place, origin, from, source, data } = await inWorkbook(
      input.project,
      context,
      async (making) => {
        const sheet = making.workbook.sheet(input.dataset);
        if (input.row >= sheet.dataset.rows) throw new TispError('unknown-id', 'The dataset no longer has this row.');
        const column = sheet.column(input.column);
        const traced = sheet.trace(input.row, column);
        const [[own], [found]] = [
          await sheet.cells(column, [input.row]),
          (await traced?.sheet.origins([traced.row])) ?? [],
        ];
        const stored = traced?.sheet.dataset.view
          ? undefined
          : making.workbook.scan.pages.find(({ name }) => name === found?.page);
        return { ...making, place: traced, origin: found, from: stored, source: column.source, data: own };
      },
    );
    const whole = {
      labels: typeof source === 'string' ? [] : source.labels,
      text: data?.text ?? '',
      links: data?.links ?? [],
      record: origin?.record,
      edit: workbook.scan.edits.find((one) => isEditOf(one, origin, place?.column?.addedTo ?? place?.column?.id)),
    };
    if (!from) {
      const page = { name: origin?.page ?? '', subject: '', url: null };
      return { ...whole, page, preview: undefined, elsewhere: elsewhere(place, origin?.record) };
    }
    const read = place?.column?.source;
    const preview = await previewOf(context, from.content, {
      shaded: input.shaded,
      values: (_, reading) => {
        const rows = [...layouts.place(from, reading).rows].find(
          ([{ id }]) => id === place?.sheet.dataset.plan.id,
        )?.[1];
        const row = rows?.find((one) => one.record.number === origin?.record);
        const value = typeof read === 'object' ? row?.values.get(read.column) : undefined;
        const own = value?.whole ?? value;
        return own && own.table >= 0 ? [own] : [];
      },
    });
    return { ...whole, page: { name: from.name, subject: from.subject, url: from.url }, preview, elsewhere: undefined };
  },
);
