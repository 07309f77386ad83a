/** Cells as they are stored: each column by itself, in runs of rows. */

import { chunks } from '../base/collections.ts';
import type { Column } from './dataset.ts';

/** A text, a text with its links, or a number that needs no reading. */
export type StoredCell = string | [string, ...string[]] | number | null;

/** Projects hold imported files in runs of this length, so it cannot change without a migration. */
export const ROWS_PER_RUN = 128;

/** A table that is ready to be stored. `runs` has the JSON of each run, by the source of its column. */
export interface TableContents {
  rows: number;
  columns: Column[];
  runs: [source: string, runs: string[]][];
}

export const runsOf = (cells: readonly StoredCell[]): string[] =>
  Array.from(chunks(cells, ROWS_PER_RUN), (run) => JSON.stringify(run));

/** `JSON.parse` enters each text of up to ten characters in V8's table of names, which is slow where they all differ. */
const SHORT_RUN = ROWS_PER_RUN * '"1234567890",'.length;
const PLAIN_TEXTS = /^\["[^"\\]*(?:","[^"\\]*)*"\]$/;

export function cellsOf(run: string): StoredCell[] {
  return run.length < SHORT_RUN && PLAIN_TEXTS.test(run)
    ? run.slice(2, -2).split('","')
    : (JSON.parse(run) as StoredCell[]);
}

export const sourceOf = ({ source }: Column): string => (typeof source === 'string' ? source : source.column);
