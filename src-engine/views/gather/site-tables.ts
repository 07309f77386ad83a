/** The datasets of a site that wanted columns could come from, each with a sample of every column. */

import { commonest, groupBy } from '../../base/collections.ts';
import type { Column } from '../../dataset/dataset.ts';
import { PAGE_SET } from '../../model/model.ts';
import type { StoredPage } from '../../project/stored-pages.ts';
import type { Sheet } from '../../sheets/sheet.ts';
import type { Workbook } from '../../sheets/workbook.ts';
import type { RowMap } from '../view-sheet.ts';

export interface SiteColumn {
  column: Column;
  /** For a column of the page, in a table of its records: the sheet that has it, and each record's row there. */
  sheet: Sheet;
  map?: RowMap | undefined;
  /** The number or date beside it. */
  beside: Column | undefined;
  taught: boolean;
  /** For each row of the table's sample. */
  texts: (string | undefined)[];
}

export interface SiteTable {
  site: string;
  sheet: Sheet;
  /** For each row. */
  pages: StoredPage[];
  /** The rows of the sample. */
  sampled: number[];
  columns: SiteColumn[];
}

export type SiteNamer = (page: StoredPage) => string;

const SAMPLED_ROWS = 200;

async function columnsOf(sheet: Sheet, rows: readonly number[], map?: RowMap): Promise<SiteColumn[]> {
  const { columns, plan } = sheet.dataset;
  const found: SiteColumn[] = [];
  // A column that a person has hidden is still theirs to gather, and one hidden as a copy may have the better label.
  for (const column of columns.filter(
    ({ source, addedTo }) => (typeof source === 'object' || source === 'subject' || source === 'section') && !addedTo,
  )) {
    const cells = await sheet.cells(
      column,
      rows.map((row) => Math.max(0, map?.[row] ?? row)),
    );
    const beside = columns.find(({ addedTo, derivation }) => addedTo === column.id && derivation?.part === 'value');
    const taught = plan.columns.some(({ id, label }) => id === column.id && label.taught);
    found.push({ column, sheet, map, beside, taught, texts: cells.map((cell) => cell?.text) });
  }
  return found;
}

/** `named` are the names of pages whose rows must be in the samples. */
export async function siteTables(
  workbook: Workbook,
  siteOf: SiteNamer,
  named: (page: StoredPage) => boolean,
): Promise<SiteTable[]> {
  const byName = new Map(workbook.scan.pages.map((page) => [page.name, page]));
  const tables: SiteTable[] = [];
  for (const ofKind of groupBy(
    workbook.datasets.filter(({ plan }) => !plan.reshaping),
    ({ plan }) => plan.kind,
  ).values()) {
    const pageSheet = ofKind.flatMap(({ plan }) => (plan.set === PAGE_SET ? workbook.sheet(plan.id) : []))[0];
    const rowOfPage = new Map((await pageSheet?.origins(pageSheet.allRows()))?.map(({ page }, row) => [page, row]));
    for (const { plan, rows } of ofKind.filter(
      ({ hidden, minorBecause, plan: { set } }) => !hidden && (!minorBecause || set === PAGE_SET),
    )) {
      const sheet = workbook.sheet(plan.id);
      const pages = (await sheet.origins(sheet.allRows())).map(({ page }) => byName.get(page) as StoredPage);
      const step = Math.max(1, Math.floor(rows / SAMPLED_ROWS));
      const sampled = [...pages.keys()].filter((row) => row % step === 0 || named(pages[row] as StoredPage));
      const above =
        pageSheet && pageSheet !== sheet
          ? await columnsOf(
              pageSheet,
              sampled,
              pages.map(({ name }) => rowOfPage.get(name) ?? -1),
            )
          : [];
      const own = (await columnsOf(sheet, sampled)).filter(
        ({ column }) => column.source !== 'subject' || plan.set === PAGE_SET,
      );
      tables.push({
        site: commonest(pages.map(siteOf)) ?? '',
        sheet,
        pages,
        sampled,
        columns: [...own, ...above.filter(({ column }) => column.source !== 'subject')],
      });
    }
  }
  return tables;
}
