import { TispError } from '../messages/errors.ts';

export interface Progress {
  stage: 'collecting' | 'learning' | 'reading' | 'exporting' | 'indexing' | 'surfacing' | 'importing';
  done: number;
  /** Unknown while files are still being found. */
  total?: number;
  /** Of a crawl, whose `done` counts requests. `waiting` is the seconds that the site has asked for, or a back-off. */
  found?: { records: number; submissions: number; waiting?: number | undefined };
  /** The pages just read. Their labels and values are provisional. */
  rows?: { subject: string; values: [string, string][] }[];
}

/** How long work reports to its host, and how the host stops it. */
export interface Watcher {
  onProgress?: (progress: Progress) => void;
  signal?: AbortSignal;
}

export const cancellation = (): TispError => new TispError('cancelled', 'Cancelled. Nothing was changed.');

/** Reports progress. Work stops here, or where it waits for the pool, so never in the middle of a query. */
export function report({ onProgress, signal }: Watcher, progress: Progress): void {
  if (signal?.aborted) throw cancellation();
  onProgress?.(progress);
}
