/**
 * Columns of other projects. A project keeps a copy of those that its views use, so that it is whole when it is moved
 * or mailed, and makes the copy again whenever the other project has changed.
 */

import { existsSync } from 'node:fs';
import { dirname, relative, resolve } from 'node:path';
import { unique } from '../base/collections.ts';
import { unitOf, type Column } from '../dataset/dataset.ts';
import { runsOf, type StoredCell, type TableContents } from '../dataset/runs.ts';
import { TispError } from '../messages/errors.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { withProject } from '../project/project-file.ts';
import { renamedFrom } from '../project/renames.ts';
import { stampsOf } from '../project/stamps.ts';
import { heldTables, holdTable, type CopyOrigin, type HeldTable } from '../sheets/held-tables.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { Workbook } from '../sheets/workbook.ts';
import { truePath } from '../paths/true-path.ts';
import { ViewBuilder } from './build-views.ts';
import { projectName, type Maker } from './making.ts';
import { unconvertedSource, unconvertedTexts } from './unread-values.ts';

export interface Copier extends Maker {
  /** Runs the work when no other command of this program is changing the file. */
  turnOn: <Result>(path: string, writes: boolean, work: () => Promise<Result>) => Promise<Result>;
}

export interface Copy {
  contents: TableContents;
  origin: CopyOrigin;
}

/** With a dataset of a project that is not the one being looked at. */
export function withOtherSheet<Result>(
  { project, dataset }: { project: string; dataset: string },
  copier: Copier,
  work: (sheet: Sheet, workbook: Workbook, db: Database) => Promise<Result>,
): Promise<Result> {
  return copier.turnOn(project, false, () =>
    withProject(project, 'read', async (db) => {
      const layouts = new PageLayouts(db, await History.load(db));
      const workbook = await Workbook.open(layouts, copier);
      try {
        workbook.present(layouts);
        const builder = new ViewBuilder(workbook, layouts, { ...copier, name: projectName(project) });
        return await work(await builder.sheetOf({ dataset }), workbook, db);
      } finally {
        await workbook.close();
      }
    }),
  );
}

/** Values are copied as they were read, and each row keeps its page, that page's address and its date. */
async function contentsOf(sheet: Sheet, { scan }: Workbook, ids: readonly string[]): Promise<TableContents> {
  const [rows, runs, columns] = [sheet.allRows(), [] as TableContents['runs'], [] as Column[]];
  for (const column of [...new Set(ids)].map((id) => sheet.column(id))) {
    const cells = rows.map((): StoredCell => null);
    await sheet.each(
      column,
      ({ value, links }, row) =>
        (cells[row] = links.length > 0 && typeof value === 'string' ? [value, ...links] : value),
    );
    const { id, name, typing, filled, width, note, doubtful, misfits, names, source } = column;
    const own =
      source === 'kind'
        ? source
        : { column: `column ${id}`, labels: typeof source === 'string' ? [name] : source.labels };
    columns.push({
      id,
      name,
      typing,
      filled,
      width,
      note,
      doubtful,
      misfits,
      names,
      source: own,
      unit: unitOf(column),
      hidden: false,
      readAs: undefined,
    });
    if (own !== 'kind') runs.push([own.column, runsOf(cells)]);
    const unconverted = await unconvertedTexts(sheet, column, rows);
    if (unconverted.size > 0)
      runs.push([unconvertedSource(id), runsOf(rows.map((row) => unconverted.get(row) ?? null))]);
  }
  const [origins, totals] = [await sheet.origins(rows), await sheet.totalRows()];
  const pages = new Map(scan.pages.map((page) => [page.name, page]));
  runs.push(
    ['page', runsOf(origins.map(({ page }) => page))],
    ['row', runsOf(origins.map(({ record }) => record))],
    ['url', runsOf(origins.map(({ page }) => pages.get(page)?.url ?? null))],
    ['saved', runsOf(origins.map(({ page }) => pages.get(page)?.capturedAt ?? null))],
    ['kind', runsOf(rows.map((row) => (totals.has(row) ? 'total' : 'data')))],
  );
  return { rows: rows.length, columns, runs };
}

/** `holder` is the project that is to keep it. */
export function copyColumns(
  holder: string,
  other: { project: string; dataset: string },
  columns: readonly string[],
  copier: Copier,
): Promise<Copy> {
  const project = truePath(other.project);
  return withOtherSheet(other, copier, async (sheet, workbook, db) => {
    const { identity, content: stamp } = await stampsOf(db);
    const paths = { project, relative: relative(dirname(truePath(holder)), project) };
    return {
      contents: await contentsOf(sheet, workbook, columns),
      origin: { ...paths, identity, stamp, dataset: other.dataset, name: sheet.dataset.name },
    };
  });
}

async function follow(
  holder: string,
  { id, at, columns }: HeldTable,
  origin: CopyOrigin,
  copier: Copier,
): Promise<void> {
  const stampsAt = (project: string): ReturnType<typeof stampsOf> =>
    copier.turnOn(project, false, () => withProject(project, 'read', stampsOf));
  const places = unique([resolve(dirname(truePath(holder)), origin.relative), origin.project]);
  const [first] = places.filter((path) => existsSync(path));
  if (first === origin.project) {
    const { identity, content } = await stampsAt(first).catch(() => ({ identity: '', content: '' }));
    if (identity === origin.identity && content === origin.stamp) return;
  }
  // One that has been renamed comes before whatever has taken its place.
  const paths: string[] = [];
  for (const place of places) paths.push(...(await renamedFrom(place, at)), place);
  for (const project of paths.filter((path) => existsSync(path))) {
    const { identity, content } = await stampsAt(project);
    if (identity !== origin.identity) continue;
    if (content === origin.stamp && project === origin.project) return;
    const copy = await copyColumns(
      holder,
      { project, dataset: origin.dataset },
      columns.map((column) => column.id),
      copier,
    );
    await copier.turnOn(holder, true, () =>
      withProject(holder, 'write', (db) => holdTable(db, copy.contents, copy.origin, id)),
    );
    return;
  }
  throw new TispError('project-unavailable', 'It has been moved, renamed or deleted.');
}

/** Brings a project's copies up to date. Gives the reason for each that stays as it was, by the id of its table. */
export async function followCopies(holder: string, copier: Copier): Promise<Map<number, string>> {
  const inUse = await copier.turnOn(holder, false, () =>
    withProject(holder, 'read', async (db) => {
      if (!(await db.get("SELECT 1 FROM held_tables WHERE origin ->> 'project' NOTNULL"))) return [];
      const [tables, { views }] = [await heldTables(db), (await History.load(db)).saved()];
      const steps = Object.values(views).flatMap((view) => view.steps);
      return steps.flatMap((step) => ('other' in step && 'table' in step.other && tables.get(step.other.table)) || []);
    }),
  );
  const outdated = new Map<number, string>();
  for (const table of inUse) {
    const origin = table.origin as CopyOrigin;
    await follow(holder, table, origin, copier).catch((error: unknown) => {
      if (!(error instanceof TispError) || error.code === 'cancelled') throw error;
      const why = error.message.replaceAll(origin.project, 'The file').replaceAll(holder, 'This project');
      outdated.set(table.id, `The project ${projectName(origin.project)} could not be followed. ${why}`);
    });
  }
  return outdated;
}
