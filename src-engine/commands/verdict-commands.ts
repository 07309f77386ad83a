/** The verdicts on each table (kind, header, subject column, types, title), and overruling them. */

import { z } from 'zod';
import { groupBy, maxBy } from '../base/collections.ts';
import * as choose from '../dataset/choose.ts';
import type { Column, Dataset } from '../dataset/dataset.ts';
import { TispError } from '../messages/errors.ts';
import { correct } from '../import/corrections.ts';
import { pagesShowing, presenceOf } from '../project/evidence.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { subjectOf } from '../sheets/subject-of.ts';
import { keyFor } from '../model/changes.ts';
import { combineChoices, idFor, READ_AS } from '../model/choices.ts';
import type { TemplateChoice } from '../grid/correct/guidance.ts';
import { SET_ASIDE_BECAUSE, type Pattern } from '../model/model.ts';
import { headerRowsOf, kindOf, TABLE_KINDS, type TableKind } from '../model/table-kind.ts';
import { projectCommand, type ProjectContext } from './command.ts';

interface Home {
  /** The one that takes most of its columns. */
  dataset: Dataset | undefined;
  columns: { dataset: Dataset; column: Column }[];
}

/** Where the columns of each pattern have gone. */
function homeFinder(datasets: readonly Dataset[]): (pattern: Pattern) => Home {
  const all = datasets.flatMap((dataset) => dataset.columns.map((column) => ({ dataset, column })));
  const byId = groupBy(all, ({ column }) => column.id);
  return ({ kind, labels }) => {
    const columns = labels.flatMap(({ column }) => byId.get(idFor.column(kind, column))?.slice(0, 1) ?? []);
    return {
      columns,
      dataset: maxBy(
        groupBy(columns, ({ dataset }) => dataset),
        ([, own]) => own.length,
      )?.[0],
    };
  };
}

const isHidden = ({ columns }: Home): boolean =>
  columns.every(({ dataset, column }) => dataset.hidden || column.hidden);

export const tables = projectCommand('read', { only: z.string().optional() }, ({ project, only }, context) => {
  const { db, history } = context;
  const layouts = new PageLayouts(db, history);
  const { patterns, setAside } = layouts.model;
  return context.workbooks.current(project, layouts, context, async (workbook) => {
    const presence = await presenceOf(db, [
      ...patterns.map(({ id }) => keyFor.table(id)),
      ...setAside.map(({ id }) => id),
    ]);
    const homeOf = homeFinder(workbook.datasets);
    const read = [];
    for (const pattern of patterns.filter(({ id, text }) => !text && id === (only ?? id))) {
      const home = homeOf(pattern);
      const [{ id, evidence }, headerRows] = [pattern, headerRowsOf(pattern)];
      const own = home.dataset && pattern.recordSets.some((set) => set.id === home.dataset?.plan.set);
      read.push({
        id,
        title: (own && home.dataset?.name) || pattern.name,
        context: pattern.context ?? null,
        kind: kindOf(pattern),
        hidden: isHidden(home),
        headerRows,
        // No markup says that a table has no header.
        source:
          evidence.source === 'markup' && kindOf(pattern) !== 'entity' && headerRows === 0 ? 'guess' : evidence.source,
        confidence: evidence.source === 'person' ? null : (evidence.confidence ?? null),
        pages: presence(keyFor.table(id)).pages,
        page: (await pagesShowing(db, [keyFor.table(id)], 1))[0]?.name ?? null,
        dataset: home.dataset?.name ?? null,
        subject: (home.dataset && (await subjectOf(workbook.sheet(home.dataset.plan.id))).column?.name) ?? null,
        columns: home.columns.map(({ column: { name, typing } }) => ({ name, type: typing.type })),
      });
    }
    const aside = setAside.map(({ id, sample, reason }) => ({
      id,
      sample,
      reason: SET_ASIDE_BECAUSE[reason],
      pages: presence(id).pages,
    }));
    return { tables: read, setAside: aside };
  });
});

function templateFor(kind: TableKind | undefined, headerRows: number | undefined): TemplateChoice | undefined {
  if (kind === 'layout' || (kind === undefined && headerRows === undefined)) return undefined;
  if (kind === 'entity' ? headerRows : kind === 'matrix' && headerRows === 0)
    throw new TispError('usage', kind === 'entity' ? 'An entity table has no header rows.' : 'A matrix has a header.');
  return kind === 'entity' ? 'beside' : kind === 'matrix' ? 'both' : headerRows === 0 ? 'none' : 'top';
}

function findTable(wanted: string, { history }: ProjectContext): string {
  const { patterns, setAside } = history.current();
  const named = patterns.filter(({ name, text }) => !text && name.toLowerCase() === wanted.toLowerCase());
  const byId = [...patterns.filter(({ text }) => !text), ...setAside].filter(
    ({ id }) => wanted.length >= 4 && id.startsWith(wanted),
  );
  const [found, other] = byId.length > 0 ? byId : named;
  if (found && !other) return found.id;
  throw new TispError(
    'unknown-id',
    `${found ? 'There are several tables' : 'There is no table'} "${wanted}". Give its id from "tisp tables".`,
  );
}

function columnNamed({ columns }: Home, wanted: string): Home['columns'][number] {
  const found = columns.find(({ column }) => column.name.toLowerCase() === wanted.toLowerCase());
  if (found) return found;
  throw new TispError(
    'unknown-id',
    `The table has no column "${wanted}". It has ${columns.map(({ column }) => `"${column.name}"`).join(', ')}.`,
  );
}

/** A table that is called layout has its columns hidden, and calling it anything else shows them. */
function hiding({ columns }: Home, { name }: Pattern, hidden: boolean): choose.Chosen {
  const ids = [...groupBy(columns, ({ dataset }) => dataset)].flatMap(([{ plan }, own]) => {
    const whole = plan.columns.every(({ id }) => own.some(({ column }) => column.id === id));
    return [...(whole || !hidden ? [plan.id] : []), ...(whole && hidden ? [] : own.map(({ column }) => column.id))];
  });
  const choices = Object.fromEntries(ids.map((id) => [id, { hidden }]));
  return { choices, summary: `Took the table "${name}" for ${hidden ? 'layout' : 'data'}` };
}

const overruling = {
  table: z.string(),
  kind: z.enum(TABLE_KINDS).optional(),
  headerRows: z.int().min(0).max(10).optional(),
  subject: z.string().optional(),
  title: z.string().optional(),
  types: z.array(z.object({ column: z.string(), readAs: z.enum(READ_AS) })).default([]),
};

/** A new kind or header reads the table's pages again, and is a version of its own. */
export const overrule = projectCommand('write', overruling, async (input, context) => {
  const { db, history } = context;
  const { kind, headerRows, subject, title, types } = input;
  const [table, template, before] = [findTable(input.table, context), templateFor(kind, headerRows), history.version];
  const known = history.current().patterns.find(({ id }) => id === table);
  if (template && !(known && kind === kindOf(known) && headerRows === undefined))
    await correct(db, history, { table, template, headerRows: headerRows || undefined, marks: [] }, context);
  const pattern = history.current().patterns.find(({ id }) => id === table);
  if (!pattern)
    throw new TispError('usage', 'This table is set aside. Give it a kind other than layout to bring it back.');

  const chosen = await context.workbooks.current(
    input.project,
    new PageLayouts(db, history),
    context,
    ({ datasets }) => {
      const home = homeFinder(datasets)(pattern);
      const about = (name: string): [Dataset, string] => {
        const { dataset, column } = columnNamed(home, name);
        return [dataset, column.id];
      };
      return [
        ...(kind && (kind === 'layout') !== isHidden(home) ? [hiding(home, pattern, kind === 'layout')] : []),
        ...(subject === undefined ? [] : [choose.chooseSubject(...about(subject))]),
        ...(title === undefined || !home.dataset ? [] : [choose.renameDataset(home.dataset, datasets, title)]),
        ...types.map(({ column, readAs }) => choose.retypeColumn(...about(column), readAs)),
      ];
    },
  );
  const choices = combineChoices(chosen.map((one) => one.choices));
  if (chosen.length > 0)
    await history.append({ action: 'choose', choices }, 'person', chosen.map(({ summary }) => summary).join('; '));
  if (history.version === before)
    throw new TispError('usage', 'That changes nothing. Give another kind, header, subject, title or type.');
  return {
    version: history.version,
    summary: history.versions
      .slice(before)
      .map(({ summary }) => summary)
      .join('; '),
  };
});
