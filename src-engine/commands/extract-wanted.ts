/** `extract` with a table of wanted columns: each site is learned alone, and all give one sheet. */

import { dirname } from 'node:path';
import { groupBy, sum } from '../base/collections.ts';
import { reasonsInBatch, stopFor } from '../check/strict.ts';
import type { WantedColumn } from '../dataset/saved.ts';
import { chooseFormat } from '../export/formats.ts';
import { standaloneReport, type Report } from '../export/report.ts';
import { importCopies, importPages, type ImportReport } from '../import/import-pages.ts';
import { itemsOf } from '../import/stored-items.ts';
import { TispError, type Reason } from '../messages/errors.ts';
import { ARCHIVE_ENDING, hostOf, hostsAmong, siteNamer } from '../paths/site-names.ts';
import type { Capture } from '../project/captures.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { latestPages, type StoredPage } from '../project/stored-pages.ts';
import { summarisePages } from '../project/page-summaries.ts';
import { setAutomatic, withTemporaryProject } from '../project/project-file.ts';
import { Workbook } from '../sheets/workbook.ts';
import type { Source } from '../sources/read-sources.ts';
import { chooseTables, type Part } from '../views/gather/choose-tables.ts';
import { doubtsAboutSites, gatheredSheet, reportOf, tablesFor, type SiteReport } from '../views/gather/gather.ts';
import type { SiteTable } from '../views/gather/site-tables.ts';
import type { Context } from './command.ts';
import { chooseColumns, writeReport } from './deliver.ts';
import { doubtsAboutDatasets } from './doubts.ts';
import type { Extracted, Extraction } from './extraction.ts';
import { exampleNotFound, readWanted, teachExample, withSynonyms } from './wanted-columns.ts';

/** Each site that has been read. Its workbook outlasts its temporary project. */
class Sites {
  readonly workbooks: Workbook[] = [];
  readonly imports: ImportReport[] = [];
  readonly reasons: Reason[] = [];
  readonly failures: string[] = [];
  readonly withExample = new Set<WantedColumn>();

  constructor(
    private readonly wanted: readonly WantedColumn[],
    private readonly input: Extraction,
    private readonly context: Context,
  ) {}

  /** A source with no page that can be read stops no other. */
  async read(sources: readonly Source[]): Promise<void> {
    const { input, context } = this;
    await this.inProject(async (db, history) => {
      this.imports.push(await importPages(db, history, sources, { ...input, temporary: true }, context));
      const pages = await latestPages(new PageLayouts(db, history));
      const hosts = hostsAmong(pages);
      if (hosts.length < 2) return this.keep(db, history);
      for (const same of groupBy(pages, (page) => hosts.find((host) => host === hostOf(page))).values()) {
        const ids = JSON.stringify(same.map(({ id }) => id));
        const captures = await db.all<Capture>(
          'SELECT *, found_by AS foundBy FROM captures WHERE page IN (SELECT value FROM json_each(?)) ORDER BY id',
          ids,
        );
        await this.inProject(async (own, its) => {
          await importCopies(own, its, itemsOf(db, captures), new Date().toISOString(), context);
          await this.keep(own, its);
        });
      }
    }).catch((error: unknown) => {
      if (!(error instanceof TispError) || error.code !== 'no-pages') throw error;
      this.failures.push(error.message);
    });
  }

  private inProject(work: (db: Database, history: History) => Promise<void>): Promise<void> {
    return withTemporaryProject(async (db) => {
      await setAutomatic(db, true);
      await work(db, await History.load(db));
    });
  }

  private async keep(db: Database, history: History): Promise<void> {
    const { input, context, workbooks } = this;
    const open = async (): Promise<[Workbook, PageLayouts]> => {
      const layouts = new PageLayouts(db, history);
      const workbook = await Workbook.open(layouts, context);
      workbooks.push(workbook);
      workbook.present(layouts, { decimal: input.decimal, dateOrder: input.dateOrder });
      return [workbook, layouts];
    };
    let [workbook, layouts] = await open();
    for (const one of this.wanted) {
      const outcome = await teachExample(one, workbook, layouts, context);
      if (outcome !== 'missing') this.withExample.add(one);
      if (outcome !== 'taught') continue;
      await workbooks.pop()?.close();
      [workbook, layouts] = await open();
    }
    if (input.strict) this.reasons.push(...(await reasonsInBatch(layouts, workbook.scan)));
  }
}

/** Pages that are named one by one are of their folder. */
const placeOf = ({ real, folder }: Source): string => (folder || ARCHIVE_ENDING.test(real) ? real : dirname(real));

function together([first, ...others]: readonly ImportReport[]): ImportReport {
  const entries = Object.entries(first ?? {}).map(([name, own]: [string, unknown]) => {
    const all = [own, ...others.map((other) => other[name as keyof ImportReport])];
    return [name, name === 'snapshot' ? own : typeof own === 'number' ? sum(all, Number) : all.flat()];
  });
  return Object.fromEntries(entries) as ImportReport;
}

const columnsGone = (parts: readonly Part[], wanted: readonly WantedColumn[]): Reason[] =>
  reportOf(parts, wanted).flatMap(({ site, columns }) =>
    columns.flatMap(({ column, because }): Reason | [] =>
      because
        ? []
        : { kind: 'column-gone', dataset: site, column, message: `${site} has no sure match for "${column}".` },
    ),
  );

const linesOf = ({ site, columns }: SiteReport): NonNullable<Report['takenFrom']> =>
  columns.map(({ column, from, because }) => ({
    site,
    column,
    from: because ? `${from.map(({ name }) => `"${name}"`).join(', ')}, by ${because}` : 'not found',
  }));

export async function extractWanted(
  input: Extraction,
  file: string,
  sources: readonly Source[],
  context: Context,
): Promise<Extracted> {
  if (input.patterns !== undefined || input.join)
    throw new TispError('usage', `Give --columns or ${input.join ? '--join' : '--patterns'}, but not both.`);
  if (chooseFormat(input.format, input.output) === 'pairs')
    throw new TispError('usage', 'Pairs have no columns to choose. Choose another format.');
  const wanted = await withSynonyms(await readWanted(file, context), input.library, context);
  const sites = new Sites(wanted, input, context);
  try {
    for (const same of groupBy(sources, placeOf).values()) await sites.read(same);
    if (sites.workbooks.length === 0) throw new TispError('no-pages', sites.failures.join('\n'));
    const pages = sites.workbooks.flatMap(({ scan }) => scan.pages);
    const siteOf = siteNamer(pages);
    const tables: SiteTable[] = [];
    for (const workbook of sites.workbooks) tables.push(...(await tablesFor(workbook, wanted, siteOf)));
    const chosen = chooseTables(tables, { as: 'gather', wanted, confirmed: {} });
    if (input.strict)
      stopFor([
        ...columnsGone(chosen, wanted),
        ...sites.reasons,
        ...sites.failures.map((message): Reason => ({ kind: 'pages-failed', message })),
      ]);

    const sheet = await gatheredSheet(chosen, wanted, siteOf, 'sites', 'Sites');
    const datasets = chooseColumns([sheet.dataset], [], input.onlyColumns);
    const warnings = [
      ...sites.failures,
      ...wanted.flatMap((one) => (sites.withExample.has(one) ? [] : exampleNotFound(one))),
      ...doubtsAboutSites(chosen, wanted, pages, siteOf),
      ...doubtsAboutDatasets([sheet.dataset]),
    ];
    const summaries = sites.workbooks.flatMap(({ scan }) =>
      summarisePages(scan).pages.map((page, at) => ({
        ...page,
        name: `${siteOf(scan.pages[at] as StoredPage)}/${page.name}`,
      })),
    );
    const imported = together(sites.imports);
    const report = {
      ...standaloneReport(sheet.dataset, ({ columns }) => sheet.batches(sheet.allRows(), columns), {
        version: 1,
        pages: summaries,
        warnings,
      }),
      datasets,
    };
    const taken = reportOf(chosen, wanted);
    const delivery = await writeReport(
      { ...report, skipped: imported.skipped, takenFrom: taken.flatMap(linesOf) },
      input,
      { paths: [] },
      context,
    );
    return { ...delivery, imported, offers: [], sites: taken };
  } finally {
    for (const workbook of sites.workbooks) await workbook.close();
  }
}
