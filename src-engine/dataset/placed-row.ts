/** A record in its place: a row of a dataset. */

import type { DatasetPlan } from './plan.ts';
import type { DataRecord, Value } from '../model/records.ts';

export interface PlacedValue extends Value {
  /** The cell of the page that it is a part of, or that it has replaced. */
  whole?: Value | undefined;
  /** The page's own text, where a person has edited it. */
  was?: string | undefined;
}

export interface PlacedRow {
  dataset: DatasetPlan;
  record: DataRecord;
  parent: PlacedRow | undefined;
  /** By column. */
  values: Map<string, PlacedValue>;
}
