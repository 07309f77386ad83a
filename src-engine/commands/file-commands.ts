/** Imports CSV and xlsx files as datasets. */

import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { z } from 'zod';
import type { SavedView } from '../dataset/saved.ts';
import { causeOf, TispError } from '../messages/errors.ts';
import { tableReading } from '../files/raw-table.ts';
import type { FileTable } from '../files/read-tables.ts';
import { plural } from '../messages/plural.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { report } from '../project/progress.ts';
import { withNewProject, withProject } from '../project/project-file.ts';
import { holdTable } from '../sheets/held-tables.ts';
import { truePath } from '../paths/true-path.ts';
import { ownTurnsCommand, type ProjectContext } from './command.ts';
import { viewOf, type DatasetView } from './deliver.ts';
import { doubtsAboutDatasets } from './doubts.ts';
import { inWorkbook } from './in-workbook.ts';
import { learning, path } from './inputs.ts';
import { nextId } from './saving-views.ts';
import { fromTableFile } from './table-file.ts';

interface Read {
  file: string;
  tables: FileTable[];
}

interface Imported {
  version: number;
  summary: string;
  datasets: (DatasetView & { id: string })[];
  /** What was left out as not being data. */
  remarks: string[];
  warnings: string[];
}

async function store(project: string, read: readonly Read[], context: ProjectContext): Promise<Imported> {
  const { db, history } = context;
  const views: Record<string, SavedView> = {};
  for (const { file, tables } of read)
    for (const table of tables) {
      const sheet = tables.length > 1 ? table.sheet : undefined;
      const origin = { file: basename(file), path: truePath(file), sheet, warnings: table.warnings };
      const held = await holdTable(db, table, origin);
      const name = (sheet ?? basename(file, extname(file))).replace(/[\s\p{Cc}]+/gu, ' ').trim() || 'Table';
      views[`${nextId(context, 'view')}-${held}`] = { name, start: { as: 'file', table: held }, steps: [] };
    }
  const summary = `Imported ${read.length === 1 ? basename(read[0]?.file ?? '') : plural(read.length, 'file')}`;
  await history.append({ action: 'save', views }, 'person', summary);
  const datasets = await inWorkbook(project, context, ({ workbook }) =>
    Object.keys(views).map((id) => workbook.sheet(id).dataset),
  );
  return {
    version: history.version,
    summary,
    datasets: datasets.map((dataset) => ({ ...viewOf(dataset), id: dataset.plan.id })),
    remarks: read.flatMap(({ file, tables }) =>
      tables.flatMap(({ remarks, sheet }) =>
        remarks.map((remark) => `${basename(file)}${tables.length > 1 ? `, ${sheet}` : ''}: ${remark}`),
      ),
    ),
    warnings: doubtsAboutDatasets(datasets, context.windowed),
  };
}

/** It makes the project if need be. A file that cannot be read is in `failed`, and stops no other. */
export const importTables = ownTurnsCommand(
  tableReading.extend({ project: path, files: z.array(path).min(1), encoding: learning.encoding }),
  async ({ project, files, ...reading }, context) => {
    const [read, failed] = [[] as Read[], [] as { file: string; message: string }[]];
    for (const file of files) {
      report(context, { stage: 'importing', done: read.length + failed.length, total: files.length });
      await fromTableFile(file, context, () =>
        context.pool.run('fileTables', { file, reading: { ...reading, windowed: context.windowed } }),
      ).then(
        (tables) => read.push({ file, tables }),
        (error: unknown) => failed.push({ file, message: causeOf(error) }),
      );
    }
    await context.pool.rest();
    if (read.length === 0) throw new TispError('bad-table', failed.map(({ message }) => message).join('\n'));
    report(context, { stage: 'importing', done: files.length, total: files.length });
    const work = async (db: Database): Promise<Imported> =>
      store(project, read, { ...context, db, history: await History.load(db) });
    const imported = await context.turnOn(project, true, () =>
      existsSync(project) ? withProject(project, 'write', work) : withNewProject(project, false, work),
    );
    return { ...imported, failed };
  },
);
