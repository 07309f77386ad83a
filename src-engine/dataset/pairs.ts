/** Values in Wang notation: `label` is the first dimension and `row` the second. */

import { picker } from '../base/collections.ts';
import { PAGE_SET } from '../model/model.ts';
import type { Dataset } from './dataset.ts';
import type { PageRows } from './page-rows.ts';
import type { DatasetPlan, KindPlan } from './plan.ts';
import type { TableRead, Value } from '../model/records.ts';
import type { PlacedRow } from './placed-row.ts';

export interface Pair {
  page: string;
  dataset: string;
  /** Outermost first. */
  label: string[];
  /** Row labels or record numbers, outermost first. Left out for a value that occurs once a page. */
  row?: string[];
  value: string;
  /** The page's own text, where a person has edited the value. */
  was?: string;
  links: string[];
  path: string;
}

export interface PairSource extends Pick<PageRows, 'rows'> {
  page: string;
  tables: readonly TableRead[];
  plan: KindPlan;
}

const inPlanOrder = picker((dataset: DatasetPlan) => dataset);

/** A page's pairs, in the order on screen. */
export function pairsOf(
  { page, tables, plan, rows }: PairSource,
  datasets: ReadonlyMap<DatasetPlan, Dataset>,
  wanted: (row: PlacedRow, value: Value) => boolean,
): Pair[] {
  const dimensions = new Map<PlacedRow, string[]>();
  const isRowLabel = (column: string): boolean => plan.labels.get(column)?.role === 'row-label';
  const ordered: [number, Pair][] = [];
  // Plans list a parent before its children, so a parent row's dimension is there when a child needs it.
  for (const dataset of inPlanOrder(plan.datasets, rows.keys()).filter(({ reshaping }) => !reshaping)) {
    const sectioned = datasets.get(dataset)?.columns.some(({ source }) => source === 'section');
    const counts = new Map<PlacedRow | undefined, number>();
    for (const row of rows.get(dataset) ?? []) {
      const number = (counts.get(row.parent) ?? 0) + 1;
      counts.set(row.parent, number);
      const labels = [...row.values].flatMap(([column, { text }]) => (isRowLabel(column) ? text : []));
      const section = sectioned && row.record.section ? [row.record.section] : [];
      const above = (row.parent && dimensions.get(row.parent)) ?? [];
      const dimension = [...above, ...section, ...(labels.length > 0 ? labels : [String(number)])];
      dimensions.set(row, dimension);
      for (const [column, value] of row.values) {
        if (!wanted(row, value)) continue;
        const { column: own, text, links = [], table, path, order, was } = value;
        const label = plan.labels.get(plan.moved.has(own) ? own : column);
        if (!label || plan.hiddenColumns.has(column) || (isRowLabel(column) && row.values.size > labels.length))
          continue;
        const place = dataset.set === PAGE_SET ? {} : { row: dimension };
        const at = (tables[table]?.path ?? '') + path;
        ordered.push([
          order,
          {
            page,
            dataset: dataset.name,
            label: [...label.outer, ...label.path],
            ...place,
            value: text,
            ...(was !== undefined && { was }),
            links,
            path: at,
          },
        ]);
      }
    }
  }
  return ordered.sort(([a], [b]) => a - b).map(([, pair]) => pair);
}
