/** The commands that write a chart as a picture, and a dataset as a web page. */

import { extname } from 'node:path';
import { z } from 'zod';
import type { Figure } from '../charts/figure.ts';
import { unique } from '../base/collections.ts';
import type { Column } from '../dataset/dataset.ts';
import { rowView } from '../model/row-view.ts';
import { chartSpec } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { makeFigure } from '../explore/make-figure.ts';
import { sourcesOf } from '../explore/sources-of.ts';
import { publishedPage, rowAnchor, type Publication } from '../export/published-page.ts';
import { writeOne } from '../export/write-whole.ts';
import { plural } from '../messages/plural.ts';
import { resultsOf } from '../project/load-results.ts';
import { selectRows } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { usable } from '../views/build-views.ts';
import { projectName } from '../views/making.ts';
import { notesOn } from '../views/notes.ts';
import { filterClause, isNarrowed } from '../views/start-rows.ts';
import { unconvertedIn } from '../views/unread-values.ts';
import { command, inputsOf, projectCommand } from './command.ts';
import { chooseDatasets } from './deliver.ts';
import { doubtsAboutDatasets } from './doubts.ts';
import { inWorkbook } from './in-workbook.ts';
import { path } from './inputs.ts';

/** A browser takes several seconds to lay out a table of this many. */
const MOST_CELLS = 250_000;

function checkEnding(output: string, endings: readonly string[]): void {
  if (!endings.includes(extname(output).toLowerCase()))
    throw new TispError('usage', `${output}: its name must end in ${endings.join(' or ')}.`);
}

/** `picture` is the SVG that `chart` gave, or in Base64 a PNG that the window has made of it. */
export const savePicture = command(z.object({ output: path, picture: z.string() }), async ({ output, picture }) => {
  const isSvg = picture.startsWith('<svg');
  checkEnding(output, [isSvg ? '.svg' : '.png']);
  await writeOne(output, Buffer.from(picture, isSvg ? 'utf8' : 'base64'), { paths: [] });
  return { files: [output] };
});

function chosenColumns({ dataset }: Sheet, names: readonly string[] | undefined): Column[] {
  if (!names?.length) return dataset.columns.filter(({ hidden }) => !hidden);
  return unique(names.map((name) => name.toLowerCase())).map((wanted) => {
    const column = dataset.columns.find(({ name }) => name.toLowerCase() === wanted);
    if (column) return column;
    throw new TispError('unknown-id', `"${dataset.name}" has no column "${wanted}".`);
  });
}

/** The dataset and the columns go by their names. By default it has the first dataset, its shown columns and its kept charts. */
export const publish = projectCommand(
  'read',
  {
    output: path,
    dataset: z.string().optional(),
    columns: z.array(z.string()).optional(),
    view: rowView.prefault({}),
    charts: z.array(chartSpec).optional(),
    title: z.string().optional(),
    notes: z.boolean().default(true),
  },
  async (input, context) => {
    const { project, output, view } = input;
    checkEnding(output, ['.html', '.htm']);
    const saved = context.history.saved();
    const { figures, ...publication } = await inWorkbook(project, context, async ({ workbook, layouts }) => {
      const offered = workbook.allDatasets.filter(({ hidden }) => !hidden || input.dataset !== undefined);
      const [dataset] = chooseDatasets(offered, input.dataset === undefined ? [] : [input.dataset]);
      if (!dataset) throw new TispError('no-pages', 'The project has no data to publish.');
      const sheet = usable(workbook.sheet(dataset.plan.id));
      const [columns, ids, totals] = [
        chosenColumns(sheet, input.columns),
        await selectRows(sheet, view),
        await sheet.totalRows(),
      ];
      if (ids.length * columns.length > MOST_CELLS)
        throw new TispError(
          'over-limit',
          `A page holds up to ${plural(MOST_CELLS, 'cell')}, and this has ${plural(ids.length, 'row')} of ${plural(columns.length, 'column')}. Choose fewer columns, or filter or group the rows.`,
        );
      const specs =
        input.charts ?? Object.values(saved.charts).flatMap((one) => (one.dataset === dataset.plan.id ? one.spec : []));
      const made: Figure[] = [];
      for (const spec of specs) made.push(await makeFigure(sheet, view, spec));
      const [shown, named] = [new Set(ids), new Set(columns.map(({ id }) => id))];
      const notes = (input.notes ? await notesOn(workbook, sheet, saved.notes) : []).filter(
        ({ row, column, lost }) =>
          !lost && (row === undefined || shown.has(row)) && (column === undefined || named.has(column)),
      );
      const unconverted = [];
      for (const column of columns) unconverted.push(await unconvertedIn(sheet, column, ids));
      const { waiting } = resultsOf(layouts, workbook.scan, {}, context);
      const filtered = `Of ${plural(dataset.rows, 'row')}, it shows ${ids.length.toLocaleString('en-US')}${filterClause(sheet, view)}.`;
      return {
        title: input.title?.trim() || dataset.name,
        about: [...(dataset.view?.about ?? []), ...(isNarrowed(view) ? [filtered] : [])],
        warnings: [
          ...doubtsAboutDatasets([{ ...dataset, columns }], true),
          ...(waiting > 0
            ? [`The project has ${plural(waiting, 'value')} waiting for review, which are left out.`]
            : []),
        ],
        columns,
        unconverted: unconverted.map(({ texts }) => texts),
        caveats: unconverted.flatMap(({ caveats }) => caveats),
        rows: (await sheet.rows(ids, columns)).map((cells, at) => ({
          id: ids[at] ?? 0,
          cells,
          isTotal: totals.has(ids[at] ?? -1),
        })),
        notes: notes.map((note) => ({ ...note, place: [note.rowName, note.columnName].filter(Boolean).join(', ') })),
        sources: await sourcesOf(sheet, ids, workbook, projectName(project)),
        date: new Date().toISOString().slice(0, 10),
        figures: made,
      };
    });
    const charts: Publication['charts'] = [];
    for (const figure of figures) {
      const marks = figure.marks.map((mark) => ({
        ...mark,
        href: mark.rows === 1 ? `#${rowAnchor(mark.row)}` : undefined,
      }));
      charts.push(await context.pool.run('drawChart', { ...figure, marks }));
    }
    await writeOne(output, publishedPage({ ...publication, charts }), inputsOf(project, context));
    const { rows, notes, caveats } = publication;
    const warnings = [...caveats, ...publication.warnings];
    return { files: [output], rows: rows.length, charts: charts.length, notes: notes.length, warnings };
  },
);
