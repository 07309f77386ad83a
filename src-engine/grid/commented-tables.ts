/** Tables inside comments: some sites keep data there for a script to show, and others leave old tables behind. */

import { stableId } from '../html/fold-text.ts';
import { allGrids, type Grid } from './grid.ts';
import { isElement, parseHtml, type Comment, type Element, type Parent } from '../html/parse-html.ts';
import type { GridLifter } from './table-grid.ts';

function outermostTables(parent: Parent): Element[] {
  return parent.childNodes
    .filter(isElement)
    .flatMap((child) => (child.tagName === 'table' ? child : outermostTables(child)));
}

/** Their paths go to the comment, and on from there as if its text were part of the page. */
export function commentedGrids(comment: Comment, pathOf: (element: Element) => string, lifter: GridLifter): Grid[] {
  const parent = comment.parentNode;
  const number = (parent?.childNodes.filter(({ nodeName }) => nodeName === '#comment').indexOf(comment) ?? 0) + 1;
  const path = `${parent && isElement(parent) ? pathOf(parent) : ''}/comment()[${number}]`;
  const grids = outermostTables(parseHtml(comment.data)).map((table) => lifter.lift(table, ''));
  for (const grid of allGrids(grids)) {
    grid.path = grid.path.replace('/html/body', path);
    grid.fingerprint = stableId('commented', grid.fingerprint);
  }
  return grids.filter(({ rows }) => rows.length > 0);
}
