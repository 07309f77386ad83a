/** The commands that put single cells and pages right. Each is one decision in the log. */

import { basename } from 'node:path';
import { z } from 'zod';
import { unique } from '../base/collections.ts';
import { columnOf } from '../dataset/dataset.ts';
import { chooseEdit } from '../dataset/edits.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { idFor, type Choices } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import { findPage } from '../project/find-page.ts';
import { loadReadings } from '../project/page-layouts.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { choosing, inDataset, record } from './choosing.ts';
import { projectCommand } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

const LONGEST_CELL = 32_767;

/** With no `value`, the cell has the page's own text again. */
export const editCell = projectCommand(
  'write',
  {
    ...inDataset,
    column: z.string(),
    page: z.string().describe('the page of its row'),
    row: z.int().min(1).optional().describe('its number in the column "Row", where a page has several rows'),
    value: z.string().max(LONGEST_CELL).optional().describe("the new text (default: the page's own again)"),
  },
  (input, context) =>
    choosing(input, context, async (dataset, { scan }, layouts) => {
      const [page, column] = [findPage(scan.pages, input.page), columnOf(dataset, input.column)];
      if (input.row === undefined && dataset.plan.set !== PAGE_SET && column.source !== 'subject')
        throw new TispError('usage', `"${dataset.name}" has several rows a page. Say which with --row.`);
      const laidOut = layouts.place(page, (await loadReadings(context.db, [page.content]))(page.content));
      const text = input.value?.replace(/\r\n?/g, '\n').trim().toWellFormed() ?? null;
      return chooseEdit({ dataset, column, page, record: input.row ?? 1 }, laidOut, text);
    }),
);

/** For edits whose rows have gone, by the ids that `check` gives. */
export const dropEdits = projectCommand(
  'write',
  { edits: z.array(z.string().startsWith('cell ')).min(1) },
  ({ edits }, context) =>
    record(
      {
        choices: Object.fromEntries(edits.map((id) => [id, { edit: null }])),
        summary: `Dropped ${plural(edits.length, 'edit')}`,
      },
      context,
    ),
);

const marking = (ids: readonly string[], removed: boolean): Choices =>
  Object.fromEntries(ids.map((id) => [id, { removed }]));
const counted = (names: readonly string[]): string =>
  names.length === 1 ? (names[0] ?? '') : plural(names.length, 'page');

/** They give no rows, now or from later captures. Files that were skipped are taken off the list. */
export const removePages = projectCommand(
  'write',
  {
    pages: z.array(z.string()).default([]),
    failed: z.boolean().default(false).describe('all the pages and files that could not be read'),
  },
  async ({ project, pages: given, failed }, context) => {
    const [{ pages }, skipped] = await inWorkbook(
      project,
      context,
      async ({ workbook, layouts }) => [workbook.scan, await skippedFiles(layouts)] as const,
    );
    const files = unique(skipped.flatMap(({ file }) => (failed || given.includes(file) ? file : [])));
    const named = given.flatMap((name) => (files.includes(name) ? [] : findPage(pages, name)));
    const chosen = unique([...named, ...pages.filter(({ failure }) => failed && failure !== null)]);
    if (chosen.length + files.length === 0)
      throw new TispError('usage', failed ? 'No page or file has failed.' : 'Name the pages to remove.');
    const choices = marking([...chosen.map(idFor.page), ...files.map(idFor.skipped)], true);
    return record(
      {
        choices,
        summary: `Removed ${counted([...chosen.map(({ name }) => name), ...files.map((file) => basename(file))])}`,
      },
      context,
    );
  },
);

export const restorePages = projectCommand('write', { pages: z.array(z.string()).min(1) }, async (input, context) => {
  const removed = await inWorkbook(input.project, context, ({ workbook }) => workbook.scan.removed);
  const chosen = unique(input.pages.map((name) => findPage(removed, name, 'No page that was removed is')));
  return record(
    {
      choices: marking(
        chosen.flatMap(({ marks }) => marks),
        false,
      ),
      summary: `Put ${counted(chosen.map(({ name }) => name))} back`,
    },
    context,
  );
});
