/** A project's datasets, as an export would give them, cut into the parts that the library indexes. */

import { chunks, groupBy, unique } from '../base/collections.ts';
import type { Column, DataRow } from '../dataset/dataset.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import type { Sheet } from '../sheets/sheet.ts';
import { ownColumns, subjectOf } from '../sheets/subject-of.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { PAGE_SET } from '../model/model.ts';
import { hostOfUrl } from '../paths/web-address.ts';
import { keyColumnsOf } from './joinable.ts';
import { ROWS_PER_PART, type IndexedDataset, type Part } from './part.ts';

const CELLS_PER_READ = 1_000_000;

interface Source {
  pages: ReadonlyMap<string, StoredPage>;
  identity: string;
}

async function* partsOf(sheet: Sheet, { pages, identity }: Source): AsyncGenerator<Part> {
  const { dataset } = sheet;
  const columns = ownColumns(dataset);
  const subject = (await subjectOf(sheet)).column;
  const file = dataset.view && { name: (await sheet.origins([0]))[0]?.page ?? '', subject: '', url: null };
  const places = dataset.columns.filter(({ source }) => source === 'page' || source === 'section');
  const builtIn = (row: DataRow, source: Column['source']): string => {
    const at = places.findIndex((column) => column.source === source);
    return at < 0 ? '' : (row[columns.length + at]?.text ?? '');
  };
  for (const ids of chunks([...Array(dataset.rows).keys()], Math.ceil(CELLS_PER_READ / columns.length))) {
    const rows = await sheet.rows(ids, [...columns, ...places]);
    let [turn, last] = [0, ''];
    const tables = groupBy(rows.keys(), (at) => {
      const place = JSON.stringify(places.map((_, offset) => rows[at]?.[columns.length + offset]?.text));
      if (place !== last) [turn, last] = [turn + 1, place];
      return turn;
    });
    for (const some of [...tables.values()].flatMap((table) => [...chunks(table, ROWS_PER_PART)])) {
      const own = some.map((at) => rows[at] as DataRow);
      const used = [...columns.keys()].filter((at) => own.some((row) => row[at]));
      const page = file ?? pages.get(builtIn(own[0] as DataRow, 'page'));
      if (!page || used.length === 0) continue;
      yield {
        page: page.name,
        pageSubject: page.subject,
        url: page.url,
        site: (page.url && hostOfUrl(page.url)) || identity,
        section: builtIn(own[0] as DataRow, 'section'),
        firstRow: ids[some[0] ?? 0] ?? 0,
        names: used.map((at) => columns[at]?.name ?? ''),
        rows: own.map((row) => used.map((at) => row[at]?.text ?? '')),
        subject: used.findIndex((at) => columns[at] === subject),
      };
    }
  }
}

/** With imported files, if the workbook has them. Hidden datasets and columns, and values that wait for review, are left out. */
export function datasetsIn(workbook: Workbook, { model }: PageLayouts, identity: string): IndexedDataset[] {
  const pages = new Map(workbook.scan.pages.map((page) => [page.name, page]));
  const contexts = groupBy(
    model.patterns.flatMap(({ recordSets, context }) => (context ? recordSets.map(({ id }) => ({ id, context })) : [])),
    ({ id }) => id,
  );
  return workbook.allDatasets.flatMap((dataset) => {
    const { plan, name, hidden, rows } = dataset;
    const madeUp = new Set(
      plan.columns.flatMap(({ id, label }) =>
        (label.role === 'title' || label.doubt === 'unnamed') && !plan.choices[id]?.name ? id : [],
      ),
    );
    const columns = ownColumns(dataset).map((column) => ({
      name: column.name,
      labelled: !madeUp.has(column.id) && !/^Column \d+$/.test(column.name),
    }));
    if (hidden || columns.length === 0) return [];
    const context = unique(contexts.get(plan.set)?.map((one) => one.context) ?? []).join('\n');
    const parts = { [Symbol.asyncIterator]: () => partsOf(workbook.sheet(plan.id), { pages, identity }) };
    return {
      key: plan.id,
      name,
      context,
      child: plan.set !== PAGE_SET || plan.reshaping !== undefined,
      rows,
      columns,
      parts,
      keys: { [Symbol.asyncIterator]: () => keyColumnsOf(workbook.sheet(plan.id)) },
    };
  });
}
