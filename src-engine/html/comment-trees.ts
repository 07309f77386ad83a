/** Tables inside comments: some sites keep data there for a script to show, and others leave old tables behind. */

import type { FlatTree } from './flat-tree.ts';
import { flatten, type Surroundings } from './flatten.ts';
import { isElement, parseHtml, type Comment, type Element } from './parse-html.ts';

/** A comment's text, as a page of its own. */
export interface CommentTree {
  /** The XPath of the comment. */
  path: string;
  tree: FlatTree;
}

export function commentTree(comment: Comment, pathOf: (element: Element) => string, around: Surroundings): CommentTree {
  const parent = comment.parentNode;
  const number = (parent?.childNodes.filter(({ nodeName }) => nodeName === '#comment').indexOf(comment) ?? 0) + 1;
  return {
    path: `${parent && isElement(parent) ? pathOf(parent) : ''}/comment()[${number}]`,
    tree: flatten(parseHtml(comment.data), around),
  };
}
