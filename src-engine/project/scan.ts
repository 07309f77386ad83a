/** What is kept of a pass over the stored results. */

import type { EditedCell } from '../dataset/edits.ts';
import type { Fit } from '../dataset/set-up.ts';
import { DatasetShaper } from '../dataset/shaper.ts';
import type { StoredPage } from './stored-pages.ts';
import type { RemovedPage } from './pages-in-results.ts';

/** What one pass over all the rows shows. Renaming, hiding and reordering leave it true. */
export interface Scan {
  pages: StoredPage[];
  removed: RemovedPage[];
  /** For each page, how many values it shows, has waiting and has lost to rejections. */
  counts: Record<'values' | 'waiting' | 'dropped', number[]>;
  shaper: DatasetShaper;
  /** The places of the pages that have rows in each dataset, by its id. */
  holders: Map<string, number[]>;
  identityDoubts: string[];
  edits: EditedCell[];
  /** Only where the pages are to be given the sheets of a patterns file. */
  fit?: Fit | undefined;
  /** Some dataset has the names of columns in its cells. */
  namesColumns: boolean;
}
