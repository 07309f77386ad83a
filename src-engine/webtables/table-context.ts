/** What a page says just above a table: its subject is often there, and not in the table. */

import { unique } from '../base/collections.ts';
import { has, HEADING, holds, isText, nodeAt, parentOf, STAND_IN, tagOf, type FlatTree } from '../html/flat-tree.ts';
import { isInFurniture } from '../html/furniture.ts';

const LEAD_LENGTH = 240;
const NODES_SEARCHED = 8000;

export interface Surroundings {
  /** Those that it stands under, outermost first. */
  headings: string[];
  /** The line that leads into it. */
  lead: string;
}

function isInEarlierTable(tree: FlatTree, node: number, table: number): boolean {
  for (let at = node; !holds(tree, at, table); at = parentOf(tree, at)) if (tagOf(tree, at) === 'table') return true;
  return false;
}

function headingLevel(tree: FlatTree, node: number): number {
  let at = node;
  while (has(tree, parentOf(tree, at), HEADING)) at = parentOf(tree, at);
  return has(tree, at, HEADING) ? Number(tagOf(tree, at).slice(1)) : Infinity;
}

/** The line of a text, up to that text's end. */
function lineTo({ text, textEnd }: FlatTree, node: number): string {
  const end = textEnd[node] as number;
  return text
    .slice(text.lastIndexOf('\n', end - 1) + 1, end)
    .slice(0, LEAD_LENGTH)
    .toWellFormed();
}

/** The element at an XPath, or the nearest above it that holds text. */
function nodeNear(tree: FlatTree, path: string): number {
  return nodeAt(tree, path) ?? nodeNear(tree, path.slice(0, path.lastIndexOf('/')));
}

export function surroundingsOf(tree: FlatTree, path: string): Surroundings {
  const table = nodeNear(tree, path);
  const headings: string[] = [];
  let lead: string | undefined;
  let outermost = Infinity;
  for (let node = table - 1; node > Math.max(0, table - NODES_SEARCHED); node--) {
    if (!isText(tree, node) || has(tree, node, STAND_IN)) continue;
    lead ??= isInFurniture(tree, node) || isInEarlierTable(tree, node, table) ? '' : lineTo(tree, node);
    const level = headingLevel(tree, node);
    if (level >= outermost || isInFurniture(tree, node)) continue;
    headings.unshift(lineTo(tree, node));
    outermost = level;
  }
  return { headings, lead: lead ?? '' };
}

export function contextOf(tree: FlatTree, path: string): string {
  if (nodeAt(tree, path) === undefined) return '';
  const { headings, lead } = surroundingsOf(tree, path);
  return unique([...headings, lead])
    .filter(Boolean)
    .join(' › ');
}
