/** What an import has found in its sources. */

import type { Origin } from '../sources/source-item.ts';

export interface Capture extends Origin {
  content: number;
  /** When it was made, and what its crawl calls its bytes, where its file says so. */
  at: string | null;
  digest: string | null;
  foundBy?: string | undefined;
}

export interface Skipped {
  file: string;
  reason: string;
}

/** The same for a file however it was reached: named itself, or found in any of the folders above it. */
export function locationOf({ source, path }: Origin): string {
  return `${source.replaceAll('\\', '/').replace(/\/$/, '')}/${path}`;
}
