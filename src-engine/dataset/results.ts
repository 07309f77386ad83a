/** Everything that an export can hold. Rows and pairs are streamed, and can be gone through more than once. */

import type { LeftOut } from '../model/left-out.ts';
import type { DataRow, Dataset } from './dataset.ts';
import type { EditedCell } from './edits.ts';
import type { Pair } from './pairs.ts';

export const PAGE_STATES = ['read', 'waiting', 'nothing found', 'failed'] as const;

export type PageState = (typeof PAGE_STATES)[number];

export interface PageSummary {
  name: string;
  url: string | null;
  subject: string;
  state: PageState;
  /** Why it is not simply `read`. */
  reason: string;
  /** Some of its text is in no column in sight, for want of a label. */
  partial: boolean;
  /** That text. Pages that were read into a project of format 5 or below have no record of it. */
  leftOut?: LeftOut[] | undefined;
  undecodable: boolean;
  /** Why some of it, or all, could not be read. */
  remark: string | null;
  values: number;
  /** When its latest capture was made, if its file says so, and otherwise when it was added. */
  capturedAt: string;
}

export interface Results {
  version: number;
  /** Without the datasets and columns that are hidden. */
  datasets: Dataset[];
  withHidden?: Dataset[];
  /** `because` is given for those that are hidden as doubtful. */
  hidden: { dataset: string; column?: string; because: string | undefined }[];
  pages: PageSummary[];
  /** Values that hang on pending adjustments, and are left out. */
  waiting: number;
  /** A batch at a time, by page name and then the order on screen. */
  rows: (dataset: Dataset) => AsyncIterable<DataRow[]> | Iterable<DataRow[]>;
  pairs: (datasets: readonly Dataset[]) => AsyncIterable<Pair[]> | Iterable<Pair[]>;
  /** The notes on some datasets, as one more dataset. Nothing if they have none. */
  notesOn?: (datasets: readonly Dataset[]) => Promise<Dataset | undefined>;
  /** Doubts about which pages are the same. */
  identityDoubts: string[];
  edits: EditedCell[];
}
