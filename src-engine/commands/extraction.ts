/** What `extract` is given, and what it gives. */

import { z } from 'zod';
import type { ImportReport } from '../import/import-pages.ts';
import type { SiteReport } from '../views/gather/gather.ts';
import type { LinkOffer } from '../views/link-offers.ts';
import type { Delivery } from './deliver.ts';
import { learning, output, path } from './inputs.ts';

export const extraction = output.extend({
  sources: z.array(path).min(1),
  patterns: path.optional(),
  /** A table of the columns that are wanted from every site, and the library whose synonyms help to find them. */
  columns: path.optional(),
  library: path.optional(),
  /** The first dataset is a listing's records with the columns of the pages that they link to. */
  join: z.boolean().optional(),
  ...learning,
});

export type Extraction = z.output<typeof extraction>;

export interface Extracted extends Delivery {
  imported: ImportReport;
  /** Listings that `join` could join. */
  offers: LinkOffer[];
  /** With `columns`: what was taken from where. */
  sites?: SiteReport[];
}
