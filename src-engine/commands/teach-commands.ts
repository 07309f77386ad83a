/** The commands that teach a column by example. */

import { z } from 'zod';
import { sum } from '../base/collections.ts';
import { naturalOrder } from '../base/natural-order.ts';
import { pointedAt } from '../import/picks.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { draftTeaching, keepTeaching, readyPages, type Draft, type Project } from '../import/teaching.ts';
import { idFor } from '../model/choices.ts';
import { projectCommand, type ProjectContext } from './command.ts';
import { inWorkbook } from './in-workbook.ts';

const SHOWN_LENGTH = 300;
const SHOWN_ROWS = 500;

const lesson = {
  column: z.string(),
  examples: z
    .array(
      z.object({
        page: z.string(),
        value: z.string().max(20_000),
        row: z.int().min(1).optional(),
        at: z.string().optional(),
      }),
    )
    .min(1)
    .max(100),
  dataset: z.string().optional(),
  list: z.string().optional(),
};

const projectOf = (path: string, context: ProjectContext): Promise<Project> =>
  inWorkbook(path, context, ({ layouts, workbook }) => ({
    layouts,
    datasets: workbook.allDatasets,
    pages: workbook.scan.pages,
  }));

export interface Outcome {
  dataset: string;
  column: string;
  /** Of the pages that were tried: how many there are, their rows, and how many of those have a value. */
  pages: number;
  rows: number;
  filled: number;
  /** Some of them, in the order of their pages. Those with examples are among them. */
  values: {
    page: string;
    subject: string;
    content: number;
    row: number;
    text: string | null;
    path: string | undefined;
    isExample: boolean;
  }[];
}

function outcomeOf({ pattern, dataset, pages, values }: Draft): Outcome {
  const { examples, opensRecords } = pattern.text;
  const rows = pages.flatMap(({ name: page, subject, content }, at) =>
    (values[at] ?? []).slice(0, SHOWN_ROWS).map(({ record: row, text, path }) => {
      const isExample = examples.some(
        (one) => one.content === content && (opensRecords ? one.text === text : (one.record ?? 1) === row),
      );
      return { page, subject, content, row, text: text?.slice(0, SHOWN_LENGTH) ?? null, path, isExample };
    }),
  );
  return {
    dataset,
    column: idFor.column(pattern.kind, pattern.labels[0]?.column ?? ''),
    pages: pages.length,
    rows: sum(values, ({ length }) => length),
    filled: values.flat().filter(({ text }) => text !== null).length,
    values: rows.slice(0, SHOWN_ROWS).sort((a, b) => naturalOrder.compare(a.page, b.page)),
  };
}

/** What a click on a page, or a selection in it, means. It changes nothing. */
export const pointAt = projectCommand(
  'read',
  {
    content: z.int(),
    element: z.int().min(0),
    text: z.string().default(''),
    offset: z.int().min(0).default(0),
    selected: z.string().optional(),
  },
  async (input, { db, history, pool }) => (await pointedAt(new PageLayouts(db, history), input, pool)) ?? null,
);

/** Parses the pages that examples on this one will be tried on, while a person is still looking for the first. */
export const prepareTeaching = projectCommand('read', { page: z.string() }, async ({ project, page }, context) =>
  readyPages(page, await projectOf(project, context), context),
);

/** What `teach` would find, on up to a hundred pages. It changes nothing. */
export const tryTeaching = projectCommand('read', lesson, async ({ project, ...request }, context) =>
  outcomeOf(await draftTeaching(request, await projectOf(project, context), context)),
);

export const teach = projectCommand('write', lesson, async ({ project: path, ...request }, context) => {
  const [project, { history }] = [await projectOf(path, context), context];
  const draft = await draftTeaching(request, project, context);
  await keepTeaching(draft, project.layouts);
  return { ...outcomeOf(draft), version: history.version, summary: history.versions.at(-1)?.summary ?? '' };
});
