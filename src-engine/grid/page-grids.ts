/** The tables of a page, each with the heading that stands above it. */

import type { CommentTree } from '../html/comment-trees.ts';
import { AFTER_BREAK, endOf, has, holdsTag, NO_NODE, parentOf, signatureOf, sizeOf } from '../html/flat-tree.ts';
import { STAND_IN, tagOf, TEXT, textOf, type FlatTree } from '../html/flat-tree.ts';
import { stableId } from '../html/fold-text.ts';
import { BOLD, headingLevel } from '../html/tags.ts';
import type { Abridging } from './abridge.ts';
import { readContent, type Source } from './cell-lines.ts';
import { isAction } from './cell-looks.ts';
import { allGrids, isLine, type Grid, type Line } from './grid.ts';
import { impliedRows, mayImplyTable } from './implied-tables.ts';
import { joinSplitHeaders } from './split-headers.ts';
import { GridLifter } from './table-grid.ts';

export interface Heading {
  node: number;
  text: string;
}

/** A line of a heading that only does something: a link such as Edit, or part of a form. */
function isControl(tree: FlatTree, heading: number, { text, clickable, from }: Line): boolean {
  for (let node = from; node > heading; node = parentOf(tree, node)) if (tagOf(tree, node) === 'form') return true;
  return clickable && !text.includes(' ') && isAction(text);
}

/** Those that have text, in the order of the source. One that was left open around a table is none. */
export function headingsOf(tree: FlatTree): Heading[] {
  const lifter = new GridLifter(tree, () => undefined);
  const headings: Heading[] = [];
  for (let node = 0; node < sizeOf(tree); node++) {
    if (headingLevel(tagOf(tree, node)) === 0 || holdsTag(tree, node, 'table')) continue;
    const lines = readContent(lifter, node, true).filter(isLine);
    const texts = lines.flatMap((line, at) => (line.image || (at > 0 && isControl(tree, node, line)) ? [] : line.text));
    if (texts.length > 0) headings.push({ node, text: texts.join('\n') });
    node = endOf(tree, node) - 1;
  }
  return headings;
}

/** The last text between two nodes, if it is bold: with nothing after it, that serves as a heading on many pages. */
function boldTextBefore(tree: FlatTree, node: number, since: number): string {
  const isWritten = (at: number): boolean => tagOf(tree, at) === TEXT && !has(tree, at, STAND_IN);
  let last = node - 1;
  while (last >= since && !isWritten(last)) last--;
  if (last < since || !BOLD.has(tagOf(tree, parentOf(tree, last)))) return '';
  let first = last;
  while (!has(tree, first, AFTER_BREAK) && isWritten(first - 1) && parentOf(tree, first - 1) === parentOf(tree, last))
    first--;
  return tree.text.slice(tree.textStart[first], tree.textEnd[last]).replaceAll('\n', ' ');
}

const PANEL_HEAD = /(?:^|\s)(?:card|panel|box|accordion)[-_]{1,2}(?:header|heading|title)(?:\s|$)/;

/** What names a panel as a heading would: the `summary` or the head above it, or its tab. By the node where it begins to hold. */
function panelNames(tree: FlatTree): Map<number, string> {
  const [names, tabs, panels] = [new Map<number, string>(), [] as string[], [] as number[]];
  for (let node = 0; node < sizeOf(tree); node++) {
    const { tag, role, classes } = signatureOf(tree, node);
    if (role === 'tab') tabs.push(textOf(tree, node));
    else if (role === 'tabpanel') panels.push(node);
    else if ((tag === 'summary' || (classes !== '' && PANEL_HEAD.test(classes))) && !textOf(tree, node).includes('\n'))
      names.set(node, textOf(tree, node));
  }
  if (tabs.length === panels.length) panels.forEach((node, at) => names.set(node, tabs[at] ?? ''));
  return names;
}

/** Tables that are inside no other. */
export function shownGrids(tree: FlatTree, resolve: Source['resolve'], abridging?: Abridging): Grid[] {
  const lifter = new GridLifter(tree, resolve, abridging);
  const headings = new Map(headingsOf(tree).map(({ node, text }) => [node, text]));
  const [panels, grids] = [panelNames(tree), [] as Grid[]];
  let heading = '';
  /** Where the last heading or table ends. */
  let since = 0;
  for (let node = 0; node < sizeOf(tree); node++) {
    const signature = signatureOf(tree, node);
    const implied = signature.tag !== 'table' && mayImplyTable(signature) ? impliedRows(tree, node) : undefined;
    if (signature.tag === 'table' || implied?.length) {
      const above = boldTextBefore(tree, node, since) || heading;
      const grid = implied ? lifter.liftImplied(node, implied, above) : lifter.lift(node, above);
      if (grid.rows.length > 0) {
        grids.push(grid);
        [heading, since] = ['', endOf(tree, node)];
      }
      node = endOf(tree, node) - 1;
    } else if (headings.has(node)) {
      [heading, since] = [headings.get(node) ?? '', endOf(tree, node)];
      node = since - 1;
    } else if (panels.get(node)) [heading, since] = [panels.get(node) ?? '', node];
  }
  return joinSplitHeaders(grids);
}

/** Its nodes are those of the comment's tree, and would be taken for the page's. */
function forgetNodes(grid: Grid): void {
  grid.node = NO_NODE;
  for (const cell of grid.rows.flatMap(({ cells }) => cells)) {
    cell.node = NO_NODE;
    for (const line of cell.content.filter(isLine)) line.from = line.to = 0;
  }
}

/** Their paths go to the comment, and on from there as if its text were part of the page. */
export function commentedGrids({ path, tree }: CommentTree, resolve: Source['resolve']): Grid[] {
  const lifter = new GridLifter(tree, resolve);
  const grids: Grid[] = [];
  for (let node = 0; node < sizeOf(tree); node = tagOf(tree, node) === 'table' ? endOf(tree, node) : node + 1)
    if (tagOf(tree, node) === 'table') grids.push(lifter.lift(node, ''));
  for (const grid of allGrids(grids)) {
    grid.path = grid.path.replace('/html/body', path);
    grid.fingerprint = stableId('commented', grid.fingerprint);
    forgetNodes(grid);
  }
  return grids.filter(({ rows }) => rows.length > 0);
}
