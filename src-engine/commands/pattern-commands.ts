/** The commands that show patterns and correct them. */

import { z } from 'zod';
import { writeOne } from '../export/write-whole.ts';
import { findBindings } from '../import/bind-texts.ts';
import { correctedRows } from '../import/corrected-rows.ts';
import { PageRunner } from '../import/page-runner.ts';
import { correct as makeCorrection, draftFor } from '../import/corrections.ts';
import { pagesShowing, partlyRead, presenceOf } from '../project/evidence.ts';
import { toPatternsFile } from '../project/patterns-file.ts';
import { keyFor } from '../model/changes.ts';
import { TEMPLATES } from '../grid/correct/guidance.ts';
import { HIDDEN_BECAUSE, patternsInUse, SET_ASIDE_BECAUSE } from '../model/model.ts';
import { patternNotation, templatesOf } from '../model/notation.ts';
import { sketchOf } from '../model/sketch.ts';
import { headerRowsOf, kindOf } from '../model/table-kind.ts';
import { inputsOf, projectCommand } from './command.ts';
import { doubtsAboutViewsLeftOut } from './replay.ts';
import { inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';
import { builderWith } from './saving-views.ts';
import { withoutHidden } from '../dataset/dataset.ts';
import { setUpOf } from '../dataset/set-up.ts';
import { portableViews } from '../views/portable-views.ts';

/** What a pattern of text reads, by the source of its rules. */
const READ_FROM = {
  template: 'page',
  page: 'page',
  slot: 'picked',
  picked: 'picked',
  'json-ld': 'json-ld',
  embedded: 'embedded',
  taught: 'taught',
} as const;

const PROPOSED_SINCE = 'later pages have proposed it as a new table; approving that adjustment brings it back';

export const patterns = projectCommand('read', {}, async (_, { db, history }) => {
  const model = history.current();
  const presence = await presenceOf(db, [
    ...model.patterns.map(({ id }) => keyFor.table(id)),
    ...model.setAside.map(({ id }) => id),
  ]);
  const stillAside = new Set(history.frozen().setAside.map(({ id }) => id));
  const kinds = new Map(model.kinds.map(({ id, name }) => [id, name]));
  return {
    version: history.version,
    thresholds: model.thresholds,
    patterns: patternsInUse(model.patterns).map((pattern) => ({
      id: pattern.id,
      name: pattern.name,
      pageKind: kinds.get(pattern.kind) ?? '',
      template: templatesOf(pattern),
      kind: pattern.text ? null : kindOf(pattern),
      headerRows: headerRowsOf(pattern),
      context: pattern.context ?? null,
      pages: presence(keyFor.table(pattern.id)).pages,
      /** What it reads, if not a table. */
      text: pattern.text ? READ_FROM[pattern.text.source] : null,
      hiddenBecause: pattern.aside ? HIDDEN_BECAUSE[pattern.aside] : null,
      paths: pattern.paths.filter(Boolean),
      labels: pattern.labels.map((label) => ({
        column: label.column,
        label: [...label.outer, ...label.path],
        optional: label.optional,
      })),
      notation: patternNotation(pattern),
      evidence: pattern.evidence,
    })),
    setAside: model.setAside.map(({ id, path: at, sample, reason }) => {
      return {
        id,
        path: at,
        sample,
        reason: stillAside.has(id) ? SET_ASIDE_BECAUSE[reason] : PROPOSED_SINCE,
        pages: presence(id).pages,
      };
    }),
  };
});

/** The diagram of a pattern, and a page that shows it or a table set aside. */
export const table = projectCommand('read', { id: z.string() }, async ({ id }, { db, history }) => {
  const model = history.current();
  const pattern = model.patterns.find((one) => one.id === id);
  const [example] = await pagesShowing(db, [keyFor.table(id), id], 1);
  return { sketch: pattern ? sketchOf(pattern, model.merges) : null, example: example ?? null };
});

export const exportPatterns = projectCommand('read', { output: path }, async ({ project, output }, context) => {
  const { db, history, pool } = context;
  // A file has no pages, so rules of an earlier version are bound here, while the pages are at hand.
  const bound = await findBindings(db, history, new PageRunner(db, history, pool, context));
  if (bound) history.assume(bound.entry);
  const workbook = await inWorkbook(project, context, async (making) => {
    const { datasets, scan } = making.workbook;
    return {
      sheets: setUpOf(withoutHidden(datasets), scan.pages.length),
      ...(await portableViews(making, builderWith(project, context, making))),
    };
  });
  const file = toPatternsFile(history, workbook);
  await writeOne(output, `${JSON.stringify(file, null, 2)}\n`, inputsOf(project, context));
  const { model, views, viewsLeftOut } = file;
  return {
    patterns: patternsInUse(model.patterns).length,
    views: Object.keys(views).length,
    warnings: doubtsAboutViewsLeftOut(viewsLeftOut),
  };
});

const correction = {
  table: z.string(),
  sample: z.int().optional(),
  template: z.enum(TEMPLATES).optional(),
  headerRows: z.int().min(1).max(10).optional(),
  marks: z
    .array(z.object({ cell: z.string(), role: z.enum(['label', 'value']) }))
    .max(1000)
    .default([]),
};

/** What `correct` would make of a few pages. It changes nothing. */
export const tryCorrection = projectCommand('read', correction, async (input, { db, history, pool }) => {
  const draft = await draftFor(db, history, input, pool);
  return { pages: draft.pages, cells: draft.cells, ...(await correctedRows(db, history, draft)) };
});

/** Of the pages that hold the table, `lost` are those where it now gives nothing, and `partly` those with rows left out. */
export const correct = projectCommand('write', correction, async (input, context) => {
  const { db, history } = context;
  await makeCorrection(db, history, input, context);
  const presence = await presenceOf(db, [keyFor.table(input.table), input.table]);
  const [{ pages }, { pages: lost }] = [presence(keyFor.table(input.table)), presence(input.table)];
  return {
    version: history.version,
    summary: history.versions.at(-1)?.summary ?? '',
    pages,
    lost,
    partly: await partlyRead(db, keyFor.table(input.table)),
  };
});
