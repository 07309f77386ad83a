/** How the text of a kind of page is read. Plain JSON, like the rest of a pattern. */

import type { StoredTemplate } from '../template/stored-template.ts';
import type { Aside } from './asides.ts';
import type { Cuts } from './pieces.ts';
import type { Repeat } from './repeats.ts';
import type { OwnTexts } from './texts.ts';

export interface ColumnRule {
  /** Those of its pieces. Several, where pages differ in the markup around the value. */
  keys: string[];
  /** What no other column's values are like, by which it is known in markup that the sample lacked. */
  settings: string[];
  /** For a value with no label. */
  name?: string | undefined;
  /** It names the page's subject. */
  subject?: boolean | undefined;
  /** Its column comes after those of the main facts and the tables. */
  below?: boolean | undefined;
  /** Tables have its label too, on fewer pages. */
  foremost?: boolean | undefined;
  /** Nearly every page fills it. */
  usual?: boolean | undefined;
  aside?: Aside | undefined;
}

/** A template with the role of each of its slots. */
export interface Wrapper {
  template: StoredTemplate;
  own: OwnTexts;
  cuts: Cuts;
  columns: ColumnRule[];
  /** Why the labels of a dress that the sample did not have are hidden. */
  asideDresses: [string, Aside][];
}

export interface ListRule extends Repeat {
  name: string;
  /** The dresses of the headings over groups of its records. */
  groups: string[];
  /** The names in the row above its records, a cell each. */
  header?: string[] | undefined;
  /** The name of a column that only the first record of each group fills, for all of them. */
  carried?: string | undefined;
  wrapper: Wrapper;
  /** It is what its pages are there for. */
  main: boolean;
  aside?: Aside | undefined;
}

export interface PageRules {
  source: 'template';
  wrapper: Wrapper;
  lists: ListRule[];
  /** No text of the page names its subject, so its `title` does. */
  titled?: boolean | undefined;
}

/** One value that a person pointed at. It is read whatever else reads the same text. */
export interface PickRules {
  source: 'slot';
  wrapper: Wrapper;
}

export interface StatementRules {
  source: 'json-ld';
  /** Types of thing that say the same on every page, properties that hold lists, and those that repeat what is shown. */
  ignored: string[];
  lists: string[];
  copies: string[];
}

/** For JSON in scripts, microdata and OpenGraph. A key is the labels of a statement, a line each. */
export interface EmbeddedRules {
  source: 'embedded';
  /** The things that hold data. Columns are named by their labels below these. */
  records: string[];
  /** Those that are read, and why some are hidden. */
  properties: [key: string, aside: Aside | null][];
  lists: string[];
  /** The list that its pages are there for. */
  main?: string | undefined;
}

/** Those of a project or a patterns file of format 5 or before. They read nothing until they are bound to a template. */
export interface UnboundRules {
  source: 'page' | 'picked';
}

export type TextRules = PageRules | PickRules | StatementRules | EmbeddedRules | UnboundRules;
