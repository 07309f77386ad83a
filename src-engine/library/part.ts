/** What the library indexes: the rows that one page gives to one dataset, which a reader would call a table. */

import type { KeyColumn } from './joinable.ts';

/** A longer table is several parts, so that a search reads only those that match. */
export const ROWS_PER_PART = 100;

export interface Part {
  page: string;
  pageSubject: string;
  url: string | null;
  /** Its page's host, or for a page with no address a mark of its project. */
  site: string;
  /** The section or title that its rows stand under. */
  section: string;
  /** The place of its first row in the dataset, from 0. */
  firstRow: number;
  /** Of the columns that have a value in it. */
  names: string[];
  rows: string[][];
  /** The index of its subject column. With -1, its rows are about its page's subject. */
  subject: number;
}

export interface IndexedDataset {
  /** Its id in its project. */
  key: string;
  name: string;
  context: string;
  /** It has several rows a page. */
  child: boolean;
  rows: number;
  /** `labelled` is false for a name that the product made up. */
  columns: { name: string; labelled: boolean }[];
  parts: AsyncIterable<Part> | Iterable<Part>;
  /** The columns that it could be joined on. */
  keys?: AsyncIterable<KeyColumn>;
}

export const entitiesOf = ({ rows, subject, pageSubject }: Part): string[] =>
  rows.map((cells) => (subject < 0 ? pageSubject : (cells[subject] ?? '')));
