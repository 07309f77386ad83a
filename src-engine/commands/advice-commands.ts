/** What the library's other sites suggest about a project's columns. None of it changes the project. */

import { z } from 'zod';
import { sameColumns as findSame, synonymsOf, type SameColumn } from '../library/same-columns.ts';
import { loadStatistics } from '../library/statistics.ts';
import { adjustmentDetail } from '../project/adjustment-detail.ts';
import { listAdjustments } from '../project/adjustment-list.ts';
import { History } from '../project/history.ts';
import { withProject } from '../project/project-file.ts';
import { commonValues } from '../sheets/select-rows.ts';
import { ownColumns } from '../sheets/subject-of.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { truePath } from '../paths/true-path.ts';
import { attributeOf } from '../webtables/terms.ts';
import { ownTurnsCommand } from './command.ts';
import { askLibrary } from './in-library.ts';
import { path } from './inputs.ts';

const [COMPARED_VALUES, MOST_COMPLETIONS] = [200, 4];

const about = z.object({ library: path, project: path });

interface Asked {
  dataset: string;
  name: string;
  beside: string[];
  values: string[];
}

async function askedColumns(workbook: Workbook, only?: { dataset: string; column: string }): Promise<Asked[]> {
  const asked: Asked[] = [];
  const datasets = only ? [workbook.sheet(only.dataset).dataset] : workbook.datasets.filter(({ hidden }) => !hidden);
  for (const dataset of datasets) {
    const [sheet, own] = [workbook.sheet(dataset.plan.id), ownColumns(dataset)];
    for (const column of only ? [sheet.column(only.column)] : own) {
      const { values } = await commonValues(sheet, column, COMPARED_VALUES);
      const beside = own.flatMap((other) => (other === column ? [] : other.name));
      asked.push({ dataset: dataset.name, name: column.name, beside, values: values.map(([value]) => value) });
    }
  }
  return asked;
}

/** Names for a column: those of the same column on other sites, and then those that tables like its own have. */
export const columnNames = ownTurnsCommand(
  about.extend({ dataset: z.string(), column: z.string() }),
  async (input, context) => {
    const project = truePath(input.project);
    const [asked] = (await context.turnOn(project, false, () =>
      context.workbooks.shown(input.project, context, (workbook) => askedColumns(workbook, input)),
    )) as [Asked];
    return askLibrary(
      input.library,
      context,
      async (db) => {
        const statistics = await loadStatistics(db);
        const same = await findSame(db, statistics, { ...asked, project });
        const taken = new Set([asked.name, ...asked.beside, ...same.map(({ name }) => name)].map(attributeOf));
        const completions = statistics.complete(
          asked.beside.slice(0, 2).map(attributeOf),
          taken.size + MOST_COMPLETIONS,
        );
        const usual = completions.flatMap(({ attribute }) =>
          taken.has(attribute) || asked.beside.length === 0 ? [] : attribute,
        );
        return { same, usual: usual.slice(0, MOST_COMPLETIONS) };
      },
      project,
    );
  },
);

/** Every column that another site seems to have under another name. */
export const sameColumns = ownTurnsCommand(about, async (input, context) => {
  const project = truePath(input.project);
  const columns = await context.turnOn(project, false, () =>
    context.workbooks.shown(input.project, context, (workbook) => askedColumns(workbook)),
  );
  return askLibrary(input.library, context, async (db, { warnings }) => {
    const statistics = await loadStatistics(db);
    const matches: { dataset: string; column: string; same: SameColumn[] }[] = [];
    for (const asked of columns) {
      const same = await findSame(db, statistics, { ...asked, project });
      if (same.length > 0) matches.push({ dataset: asked.dataset, column: asked.name, same });
    }
    return { matches, warnings };
  });
});

/** For the pending new labels, or the one with `id`: the column that other sites use the label in place of. */
export const sameLabels = ownTurnsCommand(about.extend({ id: z.int().optional() }), async (input, context) => {
  const project = truePath(input.project);
  const labels = await context.turnOn(project, false, () =>
    withProject(input.project, 'read', async (db) => {
      const history = await History.load(db);
      const found = [];
      for (const { id, kind, status, label } of await listAdjustments(db, history)) {
        if (status === 'pending' && kind === 'label-added' && id === (input.id ?? id))
          found.push({ id, label, columns: (await adjustmentDetail(db, history, id)).sameAs });
      }
      return found;
    }),
  );
  if (labels.length === 0) return [];
  return askLibrary(
    input.library,
    context,
    async (db) => {
      const statistics = await loadStatistics(db);
      return labels.flatMap(({ id, label, columns }) => {
        const names = synonymsOf(
          statistics,
          label,
          columns.map(({ name }) => name),
        );
        // A column that stands on the same page as the label is another column.
        const [same] = names.flatMap(
          (name) => columns.find((one) => one.missingHere && attributeOf(one.name) === name) ?? [],
        );
        return same ? { id, label, column: same.column, name: same.name } : [];
      });
    },
    project,
  );
});
