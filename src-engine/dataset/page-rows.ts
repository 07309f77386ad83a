/** Lays out the values of one page as rows of its kind's datasets. */

import { getOrInsert, picker, sum, tally } from '../base/collections.ts';
import type { Edit } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import { amend, type PlacedEdit } from './amend.ts';
import type { PageInfo } from './dataset.ts';
import { SHOWN, WAITING, type PageGate } from './gate.ts';
import type { DatasetPlan, KindPlan } from './plan.ts';
import { reshapedRows } from './reshape.ts';
import { markTotals } from './totals.ts';
import type { DataRecord } from '../model/records.ts';
import type { PlacedRow } from './placed-row.ts';

export interface PageRows {
  rows: Map<DatasetPlan, PlacedRow[]>;
  /** How many values hang on pending adjustments, and on rejected ones. */
  waiting: number;
  dropped: number;
  edits: PlacedEdit[];
}

export const valuesIn = (laidOut: PageRows): number =>
  sum([...laidOut.rows], ([{ reshaping }, rows]) => (reshaping ? 0 : sum(rows, ({ values }) => values.size)));

const madeFrom = picker((dataset: DatasetPlan) => dataset.reshaping?.from ?? dataset);

/** `plan` is missing for a page whose kind is not approved. With `only`, no other dataset is reshaped. */
export function layOutPage(
  records: ReadonlyMap<string, DataRecord[]>,
  plan: KindPlan | undefined,
  gate: PageGate,
  { page, edits }: { page: PageInfo; edits: readonly Edit[] },
  only?: DatasetPlan,
): PageRows {
  const placed = new Map<DataRecord, PlacedRow>();
  const crowding = new Map<string, Map<number | undefined, number>>();

  /** The row for a record's values, or the verdict that keeps it from having one. */
  function rowFor(set: string, record: DataRecord | undefined): PlacedRow | number {
    const dataset = plan?.homes.get(set);
    if (!plan || !dataset || !record) return WAITING;
    const own = plan.sameSets.get(set) ?? set;
    const recordSet = plan.recordSets.get(own);
    const above = recordSet && rowFor(recordSet.parent, records.get(recordSet.parent)?.[(record.parent ?? 1) - 1]);
    if (typeof above === 'number') return above;
    if (above && dataset.set !== own) {
      const counts = getOrInsert(crowding, set, () => tally((records.get(set) ?? []).map(({ parent }) => parent)));
      return (counts.get(record.parent) ?? 0) > 1 ? Math.max(WAITING, gate.repetition(set)) : above;
    }
    return getOrInsert(placed, record, () => ({
      dataset,
      record,
      parent: above?.dataset.set === PAGE_SET ? undefined : above,
      values: new Map(),
    }));
  }

  let [waiting, dropped] = [0, 0];
  rowFor(PAGE_SET, records.get(PAGE_SET)?.[0]);
  for (const [set, some] of records) {
    for (const record of some) {
      for (const value of record.values) {
        if (plan?.deleted.has(value.column)) continue;
        const verdict = gate.value(value.table, value.column);
        const row = verdict === SHOWN ? rowFor(set, record) : verdict;
        if (typeof row !== 'number') row.values.set(value.column, value);
        else if (row === WAITING) waiting++;
        else dropped++;
      }
    }
  }
  const rows = new Map<DatasetPlan, PlacedRow[]>();
  for (const row of placed.values()) getOrInsert(rows, row.dataset, () => []).push(row);
  const placedEdits = plan ? amend([...placed.values()], plan, page, edits) : [];
  for (const some of rows.values()) some.sort((a, b) => a.record.number - b.record.number);
  for (const dataset of plan ? madeFrom(plan.datasets, rows.keys()) : []) {
    const { reshaping, choices, id } = dataset;
    const own = rows.get(reshaping?.from ?? dataset) ?? [];
    const made = reshaping && (only ?? dataset) === dataset ? reshapedRows(dataset, reshaping, own) : [];
    if (made.length > 0) rows.set(dataset, made);
    if (reshaping) continue;
    if (choices[id]?.totals === false) for (const row of own) row.record = { ...row.record, total: undefined };
    else if (own.length > 1) markTotals(own);
  }
  return { rows, waiting, dropped, edits: placedEdits };
}
