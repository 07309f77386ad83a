/**
 * A template is a tree that a site's pages fit. Each of its nodes sorts the children of a page's node into groups, by
 * their signatures, and each group tells its members apart by one rule. A node that a page lacks is optional, and one
 * that it has several times is a repeat. Nodes are found by key and not by place, so a block that has moved still fits.
 */

import type { FlatTree } from '../html/flat-tree.ts';

/** A node of a page. */
export interface Occurrence {
  tree: FlatTree;
  node: number;
}

/** What a template is of: a page, or one record. It is some children of a node, since a record may have no wrapper. */
export interface Scope extends Occurrence {
  children: readonly number[];
}

/** The hashes of the texts that may be labels: short ones that several pages have. */
export type Anchors = ReadonlySet<number>;

/** Hashes of the markup and the anchors at the start of a subtree. */
export type Features = ReadonlySet<number>;

export type Rule =
  /** All members are one node: the only one, or the records of a list. */
  | { by: 'nothing' }
  /** Each is a node of its own, as the cells of a row are. */
  | { by: 'position' }
  /** A member goes by the label that opens it, or else by the last label before it. */
  | { by: 'label'; marked: boolean }
  /** Blocks that differ in content alone go to the prototype that they are most like. */
  | { by: 'likeness'; prototypes: Features[] };

export interface Group {
  /** The commonest of its signatures. */
  name: string;
  tag: string;
  features: Features;
  rule: Rule;
}

export interface TemplateNode {
  /** A hash of the keys on the way to it, so that every thread and run arrives at the same one. */
  id: string;
  /** The subtree's hash, where it is the template's own: the same on most pages. It then has no children. */
  fixed: number | undefined;
  /** By the name of each of their signatures. */
  groups: Map<string, Group>;
  /** By key. Alternatives are one node under several. */
  children: Map<string, TemplateNode>;
}

export interface Template {
  root: TemplateNode;
  anchors: Anchors;
}
