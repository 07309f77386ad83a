/** The rows that a filtered export keeps. A row that is left out takes with it all that is nested in it, or on its page. */

import { getOrInsert } from '../base/collections.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import type { RowView } from '../model/row-view.ts';
import type { Keeper } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Watcher } from '../project/progress.ts';
import { selectRows } from '../sheets/select-rows.ts';
import type { Origin } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { PAGE_SET } from '../model/model.ts';
import { isNarrowed } from './start-rows.ts';
import type { PlacedRow } from '../dataset/placed-row.ts';
import type { Scan } from '../project/scan.ts';

export interface KeptRows {
  /** The numbers of the rows, in their order, for each dataset of the workbook that is sorted or loses some. */
  rows: Map<string, number[]>;
  keeps: Keeper;
  /** Whether a dataset is under one that is filtered. */
  isUnderFilter: (plan: DatasetPlan) => boolean;
}

const keyOf = ({ page, record }: Origin): string => `${record} ${page}`;

/** `passed` has the keys of the rows that pass each filtered dataset's own filters. */
function keeperOf(passed: ReadonlyMap<string, ReadonlySet<string>>): Keeper {
  return ({ page, rows }) => {
    const passes = ({ dataset, record }: PlacedRow): boolean =>
      passed.get(dataset.id)?.has(keyOf({ page: page.name, record: record.number })) ?? true;
    const [own] = [...rows].find(([{ set }]) => set === PAGE_SET)?.[1] ?? [];
    const isPageKept = !own || passes(own);
    const isKept = (row: PlacedRow): boolean => isPageKept && passes(row) && (!row.parent || isKept(row.parent));
    // A row of a long form is a cell of the page's table, and stands for that cell's pair.
    const longForms = [...rows].filter(([{ id, reshaping }]) => reshaping?.as === 'long' && passed.has(id));
    const tables = new Set(longForms.map(([{ reshaping }]) => reshaping?.from));
    const keptValues = longForms.flatMap(([, some]) =>
      some.filter(isKept).flatMap(({ values }) => [...values.values()]),
    );
    const cells = new Set(keptValues.map((value) => value.whole ?? value));
    return (row, value) => isKept(row) && (!value || !tables.has(row.dataset) || cells.has(value));
  };
}

/** `views` are by the id of their dataset. */
export async function keptRows(
  workbook: Workbook,
  { layouts, scan }: { layouts: PageLayouts; scan: Scan },
  views: Readonly<Record<string, RowView>>,
  watcher: Watcher,
): Promise<KeptRows> {
  const [rows, passed] = [new Map<string, number[]>(), new Map<string, Set<string>>()];
  for (const [id, view] of Object.entries(views)) {
    const sheet = workbook.sheet(id);
    const selected = await selectRows(sheet, view);
    rows.set(id, selected);
    if (!sheet.dataset.view && isNarrowed(view)) passed.set(id, new Set((await sheet.origins(selected)).map(keyOf)));
  }
  const keeps = keeperOf(passed);
  const kinds = new Set(
    layouts.datasets.flatMap(({ id, set, kind }) => (set === PAGE_SET && passed.has(id) ? kind : [])),
  );
  const isUnderFilter = ({ set, kind, parent }: DatasetPlan): boolean =>
    (set !== PAGE_SET && kinds.has(kind)) || (parent !== undefined && (passed.has(parent.id) || isUnderFilter(parent)));

  const under = workbook.datasets.filter(({ plan }) => isUnderFilter(plan));
  const kept = new Map<string, Set<string>>();
  const places = new Set(under.flatMap(({ plan }) => scan.holders.get(plan.id) ?? []));
  const pages = scan.pages.filter((_, at) => places.has(at));
  for await (const batch of layouts.layOut(pages, watcher))
    for (const laidOut of batch) {
      const [isKept, page] = [keeps(laidOut), laidOut.page.name];
      for (const { dataset, record } of [...laidOut.rows.values()].flat().filter((row) => isKept(row)))
        getOrInsert(kept, dataset.id, () => new Set()).add(keyOf({ page, record: record.number }));
    }
  for (const { id } of under.map(({ plan }) => plan)) {
    const sheet = workbook.sheet(id);
    const own = rows.get(id) ?? sheet.allRows();
    const keys = (await sheet.origins(own)).map(keyOf);
    rows.set(
      id,
      own.filter((_, at) => kept.get(id)?.has(keys[at] ?? '')),
    );
  }
  return { rows, keeps, isUnderFilter };
}
