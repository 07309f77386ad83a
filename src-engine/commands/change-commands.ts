/** The commands that follow a site through its snapshots. */

import { z } from 'zod';
import { tally, uniqueBy } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { changesReport } from '../export/changes-report.ts';
import { chooseFormat } from '../export/formats.ts';
import { exportToFile, exportToStream } from '../export/write-export.ts';
import { loadReadings, PageLayouts } from '../project/page-layouts.ts';
import { byName } from '../project/stored-pages.ts';
import { findSnapshotChanges } from '../project/snapshot-changes.ts';
import { latestOf, loadTimeline, standingAt } from '../project/timeline.ts';
import { idFor } from '../model/choices.ts';
import { inputsOf, projectCommand, type ProjectContext } from './command.ts';
import { checkOutput } from './deliver.ts';
import { output, shaping } from './inputs.ts';

const { key, ignore } = shaping;
const span = { from: z.int().optional(), to: z.int().optional(), whole: z.boolean().optional(), key, ignore };
const listing = { search: z.string().default(''), most: z.int().min(0).optional() };

/** Values that wait for review are compared too: the page has them, whatever has been decided. */
const layoutsOf = (
  { db, history }: ProjectContext,
  input: Pick<z.output<typeof output>, 'key' | 'ignore'> = {},
): PageLayouts => new PageLayouts(db, history, { ...input, includePending: true, includeRenames: true });

const holding = (search: string, texts: readonly (string | null)[]): boolean =>
  texts.some((text) => text?.toLowerCase().includes(search.trim().toLowerCase()));

export const snapshots = projectCommand(
  'read',
  {},
  async (_, context) => (await loadTimeline(layoutsOf(context), context)).snapshots,
);

/** Keeps a person's word on whether a snapshot is the whole site. With `null`, its pages decide again. */
export const markSnapshot = projectCommand(
  'write',
  { snapshot: z.int(), whole: z.boolean().nullable() },
  async ({ snapshot, whole }, { db, history }) => {
    if (!(await db.get('SELECT 1 FROM captures WHERE snapshot = ?', snapshot)))
      throw new TispError('unknown-id', `There is no snapshot ${snapshot}.`);
    const summary =
      whole === null
        ? `Let the pages of snapshot ${snapshot} decide whether it is the whole site`
        : `Took snapshot ${snapshot} for ${whole ? 'the whole site' : 'a part of the site'}`;
    await history.append({ action: 'choose', choices: { [idFor.snapshot(snapshot)]: { whole } } }, 'person', summary);
    return { version: history.version, summary };
  },
);

/** By default, between the last two snapshots. `counts` are of all changes, and `total` of those that the search finds. */
export const changes = projectCommand('read', { ...span, ...listing }, async (input, context) => {
  const {
    from,
    to,
    matchedBy,
    warnings,
    changes: all,
  } = await findSnapshotChanges(layoutsOf(context, input), input, context);
  const counts = tally(all.map(({ change }) => change));
  const found = all.filter((one) => holding(input.search, Object.values(one) as (string | null)[]));
  return {
    ...{ from, to, matchedBy, warnings },
    counts: { added: counts.get('added') ?? 0, gone: counts.get('gone') ?? 0, changed: counts.get('changed') ?? 0 },
    total: found.length,
    changes: found.slice(0, input.most),
  };
});

export const exportChanges = projectCommand(
  'read',
  { ...span, ...output.pick({ output: true, format: true }).shape },
  async (input, context) => {
    const inputs = inputsOf(input.project, context);
    await checkOutput(input, inputs, context);
    const format = chooseFormat(input.format, input.output);
    if (!format || format === 'pairs')
      throw new TispError('usage', 'Changes are written as xlsx, sqlite, csv or jsonl.');
    const layouts = layoutsOf(context, input);
    const { timeline, ...compared } = await findSnapshotChanges(layouts, input, context);
    if (layouts.datasets.length === 0) throw new TispError('usage', 'The project has no data to compare.');
    const flawless = {
      state: 'read',
      reason: '',
      partial: false,
      leftOut: undefined,
      undecodable: false,
      remark: null,
      values: 0,
    } as const;
    const pages = uniqueBy(timeline.lineages.flatMap(({ captures }) => captures).toReversed(), ({ name }) => name).map(
      (page) => ({
        ...page,
        ...flawless,
      }),
    );
    const report = changesReport(compared, { version: context.history.version, pages });
    const written =
      input.output === undefined
        ? context.stream && (await exportToStream(report, format, context.stream))
        : await exportToFile(report, format, { target: input.output, inputs });
    return {
      files: written?.files ?? [],
      changes: compared.changes.length,
      matchedBy: compared.matchedBy,
      warnings: [...compared.warnings, ...(written?.warnings ?? [])],
    };
  },
);

/** Every subject, with the snapshots that have it. */
export const subjects = projectCommand('read', listing, async ({ search, most }, context) => {
  const timeline = await loadTimeline(layoutsOf(context), context);
  const found = timeline.lineages
    .filter(
      (lineage) =>
        latestOf(lineage).kind !== null && holding(search, [latestOf(lineage).subject, latestOf(lineage).name]),
    )
    .sort((a, b) => byName(latestOf(a), latestOf(b)));
  return {
    total: found.length,
    subjects: found.slice(0, most).map((lineage) => {
      const { subject, name: page } = latestOf(lineage);
      return { subject, page, snapshots: lineage.captures.map((one) => one.capturedIn), missing: !standingAt(lineage) };
    }),
  };
});

/** The values of one subject's own row, in each snapshot that has it. */
export const subjectHistory = projectCommand(
  'read',
  { page: z.string(), subject: z.string() },
  async (input, context) => {
    const layouts = layoutsOf(context);
    const { lineages } = await loadTimeline(layouts, context);
    const lineage = lineages.find(({ captures }) =>
      captures.some(({ name, subject }) => name === input.page && subject === input.subject),
    )?.captures;
    if (!lineage) throw new TispError('unknown-id', 'The project has no such page.');
    const readingOf = await loadReadings(
      context.db,
      lineage.map(({ content }) => content),
    );
    const plan = layouts.plans.get(lineage.findLast(({ kind }) => kind !== null)?.kind ?? '')?.datasets[0];
    const rows = lineage.map((page) => plan && layouts.place(page, readingOf(page.content)).rows.get(plan)?.[0]);
    return {
      captures: lineage.map(({ capturedIn, capturedAt }) => ({ snapshot: capturedIn, at: capturedAt })),
      columns: (plan?.columns ?? []).flatMap(({ name, hidden, label }) => {
        const values = rows.map((row) => row?.values.get(label.column)?.text ?? null);
        return hidden || values.every((value) => value === null) ? [] : { name, values };
      }),
    };
  },
);
