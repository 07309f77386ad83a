/** What a timeline is made of. */

import type { StoredCapture } from './stored-pages.ts';

/** One subject. */
export interface Lineage {
  /** One for each snapshot that has a usable one, the earliest first. */
  captures: StoredCapture[];
  /** The one in the results. */
  shown: StoredCapture;
  /** Failed downloads of it, which took the place of no other capture. */
  spoilt: StoredCapture[];
  /** The snapshots in which it went. */
  goneIn: number[];
  /** It was a listing, whose records other pages have taken over. */
  absorbed?: boolean;
}
