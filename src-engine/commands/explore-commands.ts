/** The commands that summarise, query and chart. None of them changes a dataset. */

import { z } from 'zod';
import { rowView } from '../model/row-view.ts';
import { chartSpec } from '../dataset/saved.ts';
import { chartIdeas as ideasFor } from '../explore/chart-ideas.ts';
import { makeFigure } from '../explore/make-figure.ts';
import { profileOf, type Profile } from '../explore/profile.ts';
import { chooseFormat, FORMATS } from '../export/formats.ts';
import { standaloneReport } from '../export/report.ts';
import { exportToFile, exportToStream } from '../export/write-export.ts';
import { plural } from '../messages/plural.ts';
import { resultsOf } from '../project/load-results.ts';
import { dataRows } from '../sheets/select-rows.ts';
import { sheetOfAnswer } from '../views/sql/answer-sheet.ts';
import { QUERY_SECONDS, runSql, type Answer } from '../views/sql/run-sql.ts';
import { command, inputsOf, projectCommand } from './command.ts';
import { checkOutput } from './deliver.ts';
import { inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';
import { nextId } from './saving-views.ts';

const id = z.string();
const shownRows = z.object({ project: path, dataset: id, view: rowView.prefault({}) });

export const profiles = command(shownRows.extend({ columns: z.array(id) }), (input, context) =>
  context.workbooks.shown(input.project, context, async (workbook) => {
    const sheet = workbook.sheet(input.dataset);
    const [{ rows, totals }, found] = [await dataRows(sheet, input.view), [] as Profile[]];
    for (const column of input.columns) found.push(await profileOf(sheet, sheet.column(column), rows));
    return { rows: rows.length, totals, profiles: found };
  }),
);

function withoutHidden(answer: Answer): Answer {
  const { columns, rows } = answer;
  if (!columns.some(({ hidden }) => hidden)) return answer;
  const isShown = (_: unknown, at: number): boolean => !columns[at]?.hidden;
  return { ...answer, columns: columns.filter(isShown), rows: rows.map((row) => row.filter(isShown)) };
}

/** The result goes to `output`, or in a `format` to the stream. With neither, its first `limit` rows are given. */
export const sql = projectCommand(
  'read',
  {
    query: z.string(),
    /** The view whose query this is to replace. It may use what that does, though it is hidden. */
    editing: id.optional(),
    seconds: z.number().positive().default(QUERY_SECONDS),
    limit: z.int().min(0).optional(),
    output: path.optional(),
    format: z.enum(FORMATS).exclude(['pairs']).optional(),
  },
  async (input, context) => {
    const inputs = inputsOf(input.project, context);
    await checkOutput(input, inputs, context);
    const format = chooseFormat(input.format, input.output);
    return inWorkbook(input.project, context, async (making) => {
      const { workbook, layouts } = making;
      const tables = workbook.allDatasets.map(({ plan, name, hidden }) => ({ id: plan.id, name, hidden }));
      const unhidden = input.editing === undefined ? [] : workbook.sheet(input.editing).dataset.view?.query?.reads;
      const answer = withoutHidden(await runSql(input.query, tables, making, { seconds: input.seconds, unhidden }));
      const { waiting, version } = resultsOf(layouts, workbook.scan, {}, context);
      const warnings = [
        ...answer.warnings,
        ...(waiting > 0 ? [`The tables leave out ${plural(waiting, 'value')} waiting for review.`] : []),
      ];
      const [columns, { rows }] = [answer.columns.map(({ name }) => name), answer];
      if (!format) return { columns, rows: rows.slice(0, input.limit), total: rows.length, warnings, files: [] };
      const sheet = sheetOfAnswer(answer, 'result', 'Result');
      const own = standaloneReport(sheet.dataset, () => sheet.batches(sheet.allRows(), sheet.dataset.columns), {
        version,
        pages: [],
        warnings,
      });
      const written =
        input.output === undefined
          ? await exportToStream(own, format, context.stream as never)
          : await exportToFile(own, format, { target: input.output, inputs });
      return {
        columns,
        rows: [],
        total: rows.length,
        warnings: [...warnings, ...written.warnings],
        files: written.files,
      };
    });
  },
);

/** A chart of each kind that fits, the most fitting first, and those that are kept with the dataset. */
export const charts = projectCommand('read', { dataset: id, column: id.optional() }, (input, context) =>
  inWorkbook(input.project, context, async ({ workbook }) => {
    const sheet = workbook.sheet(input.dataset);
    const kept = Object.entries(context.history.saved().charts).filter(([, { dataset }]) => dataset === input.dataset);
    return { ideas: await ideasFor(sheet, input.column), kept: kept.map(([own, { spec }]) => ({ id: own, spec })) };
  }),
);

/** As SVG, in which each mark's element has its place among `marks` in `data-mark`. */
export const chart = command(
  shownRows.extend({ spec: chartSpec }),
  async ({ project, dataset, view, spec }, context) => {
    const figure = await context.workbooks.shown(project, context, (workbook) =>
      makeFigure(workbook.sheet(dataset), view, spec),
    );
    const marks = figure.marks.map(({ name, tip, row, rows, filters }) => ({ name, tip, row, rows, filters }));
    return { title: figure.title, remarks: figure.remarks, marks, svg: await context.pool.run('drawChart', figure) };
  },
);

/** Keeps a chart with its dataset, to be seen again and published. */
export const keepChart = projectCommand(
  'write',
  { dataset: id, spec: chartSpec },
  async ({ project, dataset, spec }, context) => {
    const { title } = await inWorkbook(project, context, ({ workbook }) =>
      makeFigure(workbook.sheet(dataset), rowView.parse({}), spec),
    );
    const summary = `Kept the ${spec.kind === 'map' ? 'map' : 'chart'} "${title}"`;
    await context.history.append(
      { action: 'save', charts: { [nextId(context, 'chart')]: { dataset, spec } } },
      'person',
      summary,
    );
    return { version: context.history.version, summary };
  },
);

export const removeChart = projectCommand('write', { chart: id }, async (input, { history }) => {
  const summary = input.chart in history.saved().charts ? 'Removed a chart' : '';
  if (summary) await history.append({ action: 'save', charts: { [input.chart]: null } }, 'person', summary);
  return { version: history.version, summary };
});
