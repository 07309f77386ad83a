/** What the rest of the engine knows of a page. */

import type { Grid } from '../grid/grid.ts';
import type { CommentTree } from '../html/comment-trees.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import type { ScriptData } from '../html/embedded/scripts.ts';
import type { Statement } from '../html/embedded/statement.ts';
import type { LinkBase } from '../html/resolve-url.ts';
import type { Address } from '../paths/web-address.ts';

/** In the skeleton of such a page. It may share all its markup with the pages of its records, and is of another kind. */
export const LISTING_MARK = ' listing';

/** All that is taken from the parsed document. It is plain data, and is what goes between threads. */
export interface FlatPage {
  tree: FlatTree;
  /** The comments that hold tables. */
  comments: CommentTree[];
  /** The address that links are relative to, and the encoding of their queries. */
  base: LinkBase;
  /** What it states in JSON-LD, and in attributes. */
  statements: Statement[];
  attributed: Statement[];
  scriptData: ScriptData[];
  /** How many of its JSON-LD scripts are not JSON. */
  brokenScripts: number;
  /** It has scripts. */
  scripted: boolean;
  /** Texts that may name the page's subject, by the place where each stands. */
  names: Record<string, string>;
  /** The classes, ids and style sheets that mark the page's template. */
  skeleton: string[];
  /** Equal for pages with equal text. */
  fingerprint: string;
  addresses: Address[];
  language: string;
}

export interface Page extends FlatPage {
  /** Tables that are inside no other. */
  grids: Grid[];
}
