/** The values of a page, as they are stored. */

export interface Value {
  column: string;
  text: string;
  links?: string[];
  /** An index into the page's tables, and the cell's XPath below that table. */
  table: number;
  path: string;
  /** Its place among all the values of the page. */
  order: number;
}

export interface DataRecord {
  /** From 1, within its page and record set. */
  number: number;
  /** The number of the record that its table is nested in. */
  parent?: number;
  section?: string;
  total?: true;
  values: Value[];
}

export interface TableRead {
  pattern: string;
  path: string;
  /** The table and column in whose cell it is nested. */
  host?: { table: number; column: string };
}
