/** The commands that list pages, and show one with its labels and values pointed out. */

import { z } from 'zod';
import { TispError } from '../errors.ts';
import { PAGE_STATES } from '../dataset/results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { summarisePages } from '../project/page-summaries.ts';
import { previewOf } from '../project/previews.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { projectCommand } from './command.ts';

const ids = z.array(z.string());

export const pages = projectCommand(
  'read',
  {
    state: z.enum(PAGE_STATES).optional(),
    search: z.string().default(''),
    from: z.int().min(0),
    count: z.int().min(0),
  },
  async ({ project, state, search, from, count }, context) => {
    const layouts = new PageLayouts(context.db, context.history);
    const scan = await context.workbooks.current(project, layouts, context, (workbook) => workbook.scan);
    const skipped = (await skippedFiles(context.db)).map(({ file, reason }) => {
      return { name: file, subject: '', url: null, state: 'failed', reason, values: 0, content: null } as const;
    });
    const read = summarisePages(scan, layouts.held).pages.map(
      ({ name, subject, url, state: own, reason, values }, at) => {
        return { name, subject, url, state: own, reason, values, content: scan.pages[at]?.content ?? null };
      },
    );
    const words = search.trim().toLowerCase();
    const found = [...read, ...skipped].filter(({ name, subject, reason }) =>
      [name, subject, reason].some((text) => text.toLowerCase().includes(words)),
    );
    const listed = found.filter((page) => page.state === (state ?? page.state));
    const counts = PAGE_STATES.map((one) => ({ state: one, pages: found.filter((page) => page.state === one).length }));
    return { counts, total: listed.length, pages: listed.slice(from, from + count) };
  },
);

/**
 * With `table`, that table is pointed out, or the values of `columns` in it. With neither, every table that is read.
 * Where no value is pointed out, it opens at the first of the `near` columns that it has.
 */
export const page = projectCommand(
  'read',
  { content: z.int(), table: z.string().optional(), columns: ids.optional(), near: ids.optional() },
  ({ content, table, columns, near }, context) =>
    previewOf(context, content, {
      table,
      near,
      values: columns && ((all) => all.filter(({ column }) => columns.includes(column))),
    }),
);

/** One cell in full, and its page. `row` is the id that `rows` gave. */
export const cell = projectCommand(
  'read',
  { dataset: z.string(), row: z.int().min(0), column: z.string() },
  async (input, context) => {
    const layouts = new PageLayouts(context.db, context.history);
    const { from, record, column, data } = await context.workbooks.current(
      input.project,
      layouts,
      context,
      async (workbook) => {
        const sheet = workbook.sheet(input.dataset);
        const [origin] = await sheet.origins([input.row]);
        const own = sheet.column(input.column);
        const [cells] = await sheet.rows([input.row], [own]);
        const stored = workbook.scan.pages.find(({ name }) => name === origin?.page);
        return { from: stored, record: origin?.record, column: own, data: cells?.[0] };
      },
    );
    if (!from) throw new TispError('unknown-id', 'The dataset no longer has this row.');
    const { source } = column;
    const preview = await previewOf(context, from.content, {
      values: (_, reading) => {
        const rows = [...layouts.place(from, reading).rows].find(([{ id }]) => id === input.dataset)?.[1];
        const row = rows?.find((one) => one.record.number === record);
        const value = typeof source === 'string' ? undefined : row?.values.get(source.column);
        return value ? [value.whole ?? value] : [];
      },
    });
    return {
      page: { name: from.name, subject: from.subject, url: from.url },
      labels: typeof source === 'string' ? [] : source.labels,
      text: data?.text ?? '',
      links: data?.links ?? [],
      preview,
    };
  },
);
