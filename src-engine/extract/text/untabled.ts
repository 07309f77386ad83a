/** A page without the texts that its tables' patterns have used. Its template reads all the rest. */

import { filledCells, isLine, type Cell, type Content, type Grid, type Line } from '../../grid/grid.ts';
import { isDatedName, type Field } from '../../grid/read/field.ts';
import { partsOf, type Part } from '../../grid/read/long-table.ts';
import {
  endOf,
  has,
  HIDDEN,
  isText,
  MUTE,
  NO_NODE,
  parentOf,
  tagOf,
  TEXT,
  textOf,
  type FlatTree,
} from '../../html/flat-tree.ts';
import { labelText } from '../../html/fold-text.ts';
import type { Pattern } from '../../model/model.ts';

export type Tables = ReadonlyMap<Grid, { pattern: Pattern; fields: readonly Field[] }>;

/** A nested table that no pattern reads is part of its cell's text. */
export function linesOf(content: Content, tables: Tables): Line[] {
  if (content.every(isLine)) return content;
  const holdsData = (grid: Grid): boolean =>
    tables.has(grid) || filledCells(grid.rows).some(({ nested }) => nested.some(holdsData));
  return content.flatMap((part) =>
    isLine(part)
      ? part
      : holdsData(part)
        ? []
        : filledCells(part.rows).flatMap((cell) => linesOf(cell.content, tables)),
  );
}

/** The lines of a table's values, and those of its labels, headers and sections. */
function usedLines({ rows, fields }: Part, tables: Tables): Line[] {
  const [used, words, labelCells, valueCells] = [[] as Line[], new Set<string>(), new Set<Cell>(), new Set<Cell>()];
  for (const { labels, record, content, cell, labelCells: own = [] } of fields) {
    for (const label of labels) words.add(label);
    if (record) words.add(record.section);
    for (const line of linesOf(content, tables)) used.push(line);
    for (const label of own) labelCells.add(label);
    valueCells.add(cell);
  }
  for (const cell of filledCells(rows)) {
    const isLabel = labelCells.has(cell) || (!valueCells.has(cell) && (cell.header || words.has(labelText(cell.text))));
    for (const line of cell.content) if (isLine(line) && (isLabel || line.text.endsWith(':'))) used.push(line);
  }
  return used;
}

function muteLine(tree: FlatTree, { from, to }: Line): void {
  for (let node = from; node < to; node++) {
    const shows = !has(tree, node, HIDDEN) || has(tree, from, HIDDEN) || tagOf(tree, parentOf(tree, node)) === 'span';
    if (shows && tagOf(tree, node) === TEXT) tree.flags[node] = (tree.flags[node] as number) | MUTE;
  }
}

/** Makes mute what has nothing left to say. The table itself keeps its place among its siblings. */
function muteEmptied(tree: FlatTree, table: number): void {
  let lastSaid = Infinity;
  for (let node = endOf(tree, table) - 1; node > table; node--) {
    if (has(tree, node, MUTE)) continue;
    if (tagOf(tree, node) === TEXT) lastSaid = node;
    else if (lastSaid >= endOf(tree, node)) tree.flags[node] = (tree.flags[node] as number) | MUTE;
  }
}

/** A heading that names the records right below it, or is their `Section`, has been used. An `h1` may be the page's subject too. */
function muteSection(tree: FlatTree, { node: table, heading }: Grid): void {
  let last = table;
  while (last > 0 && !isText(tree, --last));
  if (textOf(tree, last) === heading && tagOf(tree, parentOf(tree, last)) !== 'h1')
    tree.flags[last] = (tree.flags[last] as number) | MUTE;
}

export function untabled(whole: FlatTree, tables: Tables): FlatTree {
  const read = [...tables].filter(([{ node }, { pattern }]) => node !== NO_NODE && !pattern.text);
  if (read.length === 0) return whole;
  const tree = { ...whole, flags: whole.flags.slice() };
  for (const [grid, { pattern, fields }] of read) {
    const isUsed = grid.heading === pattern.name || isDatedName(grid.heading, pattern.name);
    if (isUsed && fields.some(({ record }) => record)) muteSection(tree, grid);
    for (const part of partsOf(grid, pattern, fields)) for (const line of usedLines(part, tables)) muteLine(tree, line);
  }
  for (const [{ node }] of read) muteEmptied(tree, node);
  return tree;
}
