/** A record in its place: a row of a dataset. */

import type { DatasetPlan } from './plan.ts';
import type { DataRecord, Value } from '../model/records.ts';

export interface PlacedRow {
  dataset: DatasetPlan;
  record: DataRecord;
  parent: PlacedRow | undefined;
  /** By column. */
  values: Map<string, Value & { /** The cell that it is a part of. */ whole?: Value }>;
}
