/**
 * New labels whose values are gathered with the others, though they are not approved. Approving or rejecting one then
 * only shows or hides a column, however many pages have it.
 */

import { getOrInsert, groupBy, sum } from '../base/collections.ts';
import type { PageRows } from '../dataset/page-rows.ts';
import { datedLines } from '../dataset/quantities/read-quantity.ts';
import { keyFor } from '../model/changes.ts';
import { idFor } from '../model/choices.ts';
import type { LaidOut, PageLayouts, StoredReading } from './page-layouts.ts';
import type { PlacedRow } from '../dataset/placed-row.ts';

export interface SpareLabel {
  /** The id of its column. */
  column: string;
  /** The places of the pages that have it, and how many values each has. */
  pages: number[];
  counts: number[];
  /** On some page it would also make a row, change a total or start a series, so a decision on it changes the cells. */
  entangled: boolean;
}

const allRows = ({ rows }: PageRows): PlacedRow[] => [...rows.values()].flat();
export const valuesIn = (laidOut: PageRows): number =>
  sum([...laidOut.rows], ([{ reshaping }, rows]) => (reshaping ? 0 : sum(rows, ({ values }) => values.size)));

export class SpareLabels {
  /** By the key of the adjustment. */
  readonly labels = new Map<string, SpareLabel>();
  private readonly placeWithThem: PageLayouts['place'];

  /** Only a label that would have a column to itself can be spare. */
  constructor(layouts: PageLayouts) {
    const kinds = new Map(layouts.history.baseline().patterns.map(({ id, kind }) => [id, kind]));
    const proposed = layouts.history.live.flatMap(({ key, change }) => {
      if (change.kind !== 'label-added' || !layouts.held.has(key)) return [];
      const [kind = '', { column }] = [kinds.get(change.pattern), change.label];
      const plan = layouts.plans.get(kind);
      const own = plan && !plan.labels.has(column) && ![...plan.merges].flat().includes(column);
      return own ? { key, column: idFor.column(kind, column) } : [];
    });
    for (const [column, [only, rival]] of groupBy(proposed, (one) => one.column))
      if (only && !rival) this.labels.set(only.key, { column, pages: [], counts: [], entangled: false });
    this.placeWithThem = layouts.placer(new Set(this.labels.keys()));
  }

  /** The page with their values in its rows, where that changes nothing else. `at` is its place among the pages. */
  widen(laidOut: LaidOut, at: number): LaidOut {
    const texts = this.labels.size > 0 && laidOut.waiting + laidOut.dropped > 0 ? this.textsOn(laidOut.reading) : [];
    if (texts.length === 0) return laidOut;
    const wider = this.placeWithThem(laidOut.page, laidOut.reading);
    const [before, after] = [allRows(laidOut), allRows(wider)];
    const apart =
      before.length === after.length &&
      before.every(
        ({ dataset, record }, n) => dataset === after[n]?.dataset && record.total === after[n].record.total,
      ) &&
      valuesIn(wider) === valuesIn(laidOut) + sum(texts, ([, some]) => some.length) &&
      texts.every(([, some]) => some.every((text) => datedLines(text).length === 0));
    for (const [label, { length }] of texts) {
      label.entangled ||= !apart;
      if (!apart) continue;
      label.pages.push(at);
      label.counts.push(length);
    }
    return apart ? wider : laidOut;
  }

  private textsOn({ tables, records }: StoredReading): [SpareLabel, string[]][] {
    const texts = new Map<SpareLabel, string[]>();
    for (const some of records.values()) {
      for (const { values } of some) {
        for (const { table, column, text } of values) {
          const label = this.labels.get(keyFor.label(tables[table]?.pattern ?? '', column));
          if (label) getOrInsert(texts, label, () => []).push(text);
        }
      }
    }
    return [...texts];
  }
}
