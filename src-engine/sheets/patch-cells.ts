/**
 * Follows a type, a merge or a decision on a label by laying out only the pages that it touches, and counting only its
 * columns again. It gives up, and changes nothing, where the decision reaches further: into rows, totals or other columns.
 */

import { getOrInsert, sum } from '../base/collections.ts';
import type { ColumnTally } from '../dataset/column-tally.ts';
import { valuesIn } from '../dataset/page-rows.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import { datedLines } from '../dataset/quantities/read-quantity.ts';
import type { StoredCell } from '../dataset/runs.ts';
import { isStatementAt } from '../html/embedded/statement.ts';
import { idFor } from '../model/choices.ts';
import type { LaidOut, PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import type { Watcher } from '../project/progress.ts';
import type { Scan } from '../project/scan.ts';
import type { SheetStore } from './sheet-store.ts';
import type { Touched } from './validity.ts';

interface Column {
  key: string;
  id: string;
  cells: StoredCell[];
  forMachines: boolean | undefined;
}

/** A dataset with touched columns. For each row: its page, its number there, and its kind. */
interface Table {
  plan: DatasetPlan;
  columns: Column[];
  pages: StoredPage[];
  numbers: StoredCell[];
  kinds: StoredCell[];
  rowsOf: Map<StoredPage, number[]>;
}

const textOf = (cell: StoredCell | undefined): string | undefined =>
  cell === null || cell === undefined ? undefined : String(Array.isArray(cell) ? cell[0] : cell);
const startsSeries = (cell: StoredCell | undefined): boolean => datedLines(textOf(cell) ?? '').length > 0;

async function tablesOf(
  { pages, shaper }: Scan,
  store: SheetStore,
  layouts: PageLayouts,
  touched: Touched,
): Promise<Table[]> {
  const byName = new Map(pages.map((page) => [page.name, page]));
  const tables: Table[] = [];
  for (const plan of layouts.datasets) {
    const columns: Column[] = [];
    for (const key of new Set([...plan.columns.map(({ label }) => label.column), ...shaper.columnsOf(plan.id)])) {
      const id = idFor.column(plan.kind, key);
      if (touched.columns.has(id))
        columns.push({
          key,
          id,
          cells: await store.column(plan.id, key),
          forMachines: shaper.tallyOf(plan.id, key)?.forMachines,
        });
    }
    if (columns.length === 0) continue;
    const own = (await store.column(plan.id, 'page')).map((name) => byName.get(String(name)) as StoredPage);
    const rowsOf: Table['rowsOf'] = new Map();
    own.forEach((page, row) => getOrInsert(rowsOf, page, () => []).push(row));
    const numbers = touched.changed.size > 0 ? await store.column(plan.id, 'row') : [];
    tables.push({ plan, columns, pages: own, numbers, kinds: await store.column(plan.id, 'kind'), rowsOf });
  }
  return tables;
}

/** Whether something else is made from a column whose cells change. */
function feedsOthers({ plan, columns }: Table, layouts: PageLayouts, { changed }: Touched): boolean {
  const own = columns.filter(({ id }) => changed.has(id));
  const isReshaped = layouts.datasets.some(({ reshaping }) => reshaping?.from === plan && reshaping.as !== 'series');
  return own.some(({ key }) => isReshaped || layouts.plans.get(plan.kind)?.splits.has(key));
}

/** Puts a page's values into the table's changed columns. Gives how many more it has than before, if all else is as it was. */
function patchPage(table: Table, page: StoredPage, laidOut: LaidOut, { changed }: Touched): number | undefined {
  const [places = [], rows = []] = [table.rowsOf.get(page), laidOut.rows.get(table.plan)];
  if (places.length !== rows.length || laidOut.edits.length > 0) return undefined;
  let gained = 0;
  for (const [at, { record, values }] of rows.entries()) {
    const row = places[at] as number;
    if (table.numbers[row] !== record.number || (table.kinds[row] === 'total') !== Boolean(record.total))
      return undefined;
    for (const column of table.columns.filter(({ id }) => changed.has(id))) {
      const [before, value] = [column.cells[row], values.get(column.key)];
      const now: StoredCell = value ? (value.links ? [value.text, ...value.links] : value.text) : null;
      const isHost = laidOut.reading.tables.some(({ host }) => host?.column === column.key);
      if (isHost || (textOf(before) !== textOf(now) && [before, now].some(startsSeries))) return undefined;
      if (value && (column.forMachines ??= isStatementAt(value.path)) !== isStatementAt(value.path)) return undefined;
      gained += Number(now !== null) - Number(textOf(before) !== undefined);
      column.cells[row] = now;
    }
  }
  return gained;
}

function tallyOf(
  { plan, pages, kinds }: Table,
  { key, cells, forMachines = false }: Column,
  { shaper }: Scan,
): ColumnTally {
  const tally = shaper.newTally(plan, key, forMachines);
  cells.forEach((cell, row) => {
    if (cell !== null) tally.add(textOf(cell) ?? '', pages[row] as StoredPage, kinds[row] === 'total', true);
    if (Array.isArray(cell) && cell.length > 1) tally.linked++;
  });
  return tally;
}

/** Says whether the scan and the store now hold the cells of the `layouts`. */
export async function patchCells(
  scan: Scan,
  store: SheetStore,
  layouts: PageLayouts,
  touched: Touched,
  watcher: Watcher,
): Promise<boolean> {
  const tables = await tablesOf(scan, store, layouts, touched);
  if (tables.some((table) => feedsOthers(table, layouts, touched))) return false;
  const holders = new Set(
    tables.flatMap(({ columns, pages }) =>
      columns.flatMap(({ id, cells }) =>
        touched.sources.has(id) ? pages.filter((_, row) => textOf(cells[row]) !== undefined) : [],
      ),
    ),
  );
  const counts = structuredClone(scan.counts);
  const hasHeldValues = (at: number): boolean => touched.labels && Boolean(counts.waiting[at] || counts.dropped[at]);
  const places = [...scan.pages.keys()].filter((at) => hasHeldValues(at) || holders.has(scan.pages[at] as StoredPage));
  const pages = places.map((at) => scan.pages[at] as StoredPage);

  let done = 0;
  for await (const batch of layouts.layOut(pages, { signal: watcher.signal }))
    for (const laidOut of batch) {
      const [at, page] = [places[done] as number, pages[done++] as StoredPage];
      const gains = tables.flatMap((table) => (table.plan.reshaping ? [] : patchPage(table, page, laidOut, touched)));
      if (gains.includes(undefined) || valuesIn(laidOut) !== (counts.values[at] ?? 0) + sum(gains, Number))
        return false;
      [counts.values[at], counts.waiting[at], counts.dropped[at]] = [
        valuesIn(laidOut),
        laidOut.waiting,
        laidOut.dropped,
      ];
    }

  scan.counts = counts;
  for (const table of tables)
    for (const column of table.columns) {
      scan.shaper.replaceTally(table.plan.id, column.key, tallyOf(table, column, scan));
      if (touched.changed.has(column.id)) store.replace(table.plan.id, column.key, column.cells);
    }
  return true;
}
