/** A list of changes as a report with one dataset, so that every format can write it. */

import { chunks } from '../base/collections.ts';
import type { Typing } from '../dataset/column-types.ts';
import type { Column, DataRow, Dataset } from '../dataset/dataset.ts';
import { standalonePlan } from '../dataset/plan.ts';
import type { Compared, SnapshotChange } from '../project/snapshot-changes.ts';
import { standaloneReport, type Report } from './report.ts';
import { plainCell } from '../dataset/data-rows.ts';

const ROWS_PER_BATCH = 5000;
const NUMBER: Typing = { type: 'integer', mark: 'point', decimals: 0, grouped: false };
const COLUMNS: [name: string, field: keyof SnapshotChange | 'number' | 'from' | 'to', width: number][] = [
  ['Subject', 'subject', 30],
  ['Change', 'change', 8],
  ['Dataset', 'dataset', 16],
  ['Row key', 'row', 16],
  ['Column', 'column', 18],
  ['Old', 'old', 24],
  ['New', 'new', 24],
  ['Page', 'page', 16],
  ['From snapshot', 'from', 0],
  ['To snapshot', 'to', 0],
  ['Number', 'number', 0],
];

/** `about` says what the project holds. */
export function changesReport(
  { changes, from, to, warnings }: Compared,
  about: Pick<Report, 'version' | 'pages'>,
): Report {
  const records = changes.map((change, at) => ({ ...change, from, to, number: at + 1 }));
  const columns = COLUMNS.map(([name, field, width]): Column => {
    const source = field === 'page' ? 'page' : field === 'number' ? 'row' : { column: field, labels: [name] };
    const filled = records.filter((record) => record[field] !== null).length;
    return {
      id: field,
      name,
      hidden: false,
      readAs: undefined,
      source,
      typing: width ? { type: 'text' } : NUMBER,
      filled,
      width,
    };
  });
  const plan = standalonePlan('changes', 'Changes');
  const dataset: Dataset = { name: 'Changes', hidden: false, plan, columns, rows: changes.length, pages: 0 };
  function* rows(): Generator<DataRow[]> {
    for (const some of chunks(records, ROWS_PER_BATCH))
      yield some.map((record) => COLUMNS.map(([, field]) => plainCell(record[field])));
  }
  return standaloneReport(dataset, rows, { ...about, warnings });
}
