/** One click on a cell, as a change to a layout. It holds for the cell's whole row or column, on every page. */

import { unique } from '../../base/collections.ts';
import { filledCells, isFilled, type Cell, type Row } from '../grid.ts';
import { blockAt, headerRuleOf, type FoundBlock } from '../read/find-blocks.ts';
import { headersFirst } from '../read/row-roles.ts';
import { isMultiCell, shapeOf } from '../cell-looks.ts';
import type { HeaderRule, Layout } from '../../model/model.ts';
import { headerOver, noHeader } from '../learn/header-rules.ts';
import { headerOnTop, isWide, layoutFor, pairShapes, type Table } from './guidance.ts';

interface Click {
  layout: Layout;
  /** The sample table first, and then its siblings. */
  tables: readonly Table[];
  row: Row;
  cell: Cell;
  /** The cell's place in its row. */
  place: number;
  asLabel: boolean;
}

function blockAround(given: Table, row: Row, layout: Layout): FoundBlock | undefined {
  const isHeader = (one: Row): boolean => headerRuleOf(one, layout, false) !== undefined;
  const rows = layout.headersBelow ? headersFirst(given, isHeader) : given;
  for (let at = 0, first = true; at < rows.length; at++) {
    const block = blockAt(rows, at, layout, first);
    if (!block) continue;
    if ([...block.header, ...block.body].some(({ index }) => index === row.index)) return block;
    [first, at] = [false, block.end - 1];
  }
  return undefined;
}

function withRule(layout: Layout, rule: HeaderRule, change: Partial<HeaderRule>): Layout {
  return { ...layout, headers: layout.headers.map((one) => (one === rule ? { ...rule, ...change } : one)) };
}

function withRoles(layout: Layout, row: Row, roles: string | undefined): Layout {
  const others = Object.entries(layout.shapes).filter(([shape]) => shape !== shapeOf(row));
  const shapes = Object.fromEntries(roles ? [...others, [shapeOf(row), roles] as const] : others);
  return { ...layout, shapes, wide: isWide(shapes) };
}

function markLone({ layout, tables: [rows = []], row, cell, asLabel }: Click): Layout {
  const without = (list: string[], item: string): string[] => list.filter((other) => other !== item);
  const titled = row === rows[0] ? !asLabel : layout.titled;
  if (asLabel) return { ...layout, titled, loneLabels: unique([...layout.loneLabels, cell.key]) };
  return {
    ...layout,
    titled,
    loneLabels: without(layout.loneLabels, cell.key),
    labelStyles: without(layout.labelStyles, cell.style),
    valueStyles: unique([...layout.valueStyles, cell.style]),
  };
}

function asHeader({ layout, tables, row }: Click): Layout {
  const onTop = tables[0]?.find(isMultiCell) === row;
  const headers = layout.headers.filter(({ keys }) => keys.length > 0);
  const rule = onTop ? headerOnTop(tables, 0) : headerOver([row], true);
  return { ...(onTop ? withRoles(layout, row, undefined) : layout), headers: [...headers, rule] };
}

function markHeader({ layout, tables, row, place, asLabel }: Click, { rule, header }: FoundBlock): Layout {
  if (asLabel) return layout;
  const own = new Set(filledCells([row]).map(({ key }) => key));
  if (header.length > 1) return withRule(layout, rule, { keys: rule.keys.filter((key) => !own.has(key)) });
  const headers = layout.headers.filter((other) => other !== rule);
  const hasSideLabels = rule.stubs > 0 || rule.overPairs || (row.cells.length === 2 && place === 1);
  if (hasSideLabels || headers.length > 0) {
    const roles = pairShapes(tables, (at) => at === 0)[shapeOf(row)];
    return withRoles({ ...layout, headers }, row, layout.shapes[shapeOf(row)] ?? roles);
  }
  return layoutFor('none', tables, layout);
}

function markRecord(click: Click, { rule, body }: FoundBlock): Layout {
  const { layout, tables, row, place, asLabel } = click;
  if (!asLabel) return withRule(layout, rule, { stubs: Math.min(rule.stubs, place) });
  if (rule.keys.length === 0) {
    if (row === body[0]) return asHeader(click);
    const shapes = pairShapes(tables, (at) => at === place);
    return { ...layout, headers: [], shapes, wide: isWide(shapes) };
  }
  if (place <= rule.stubs && place < row.cells.length - 1)
    return withRule(layout, rule, { stubs: Math.max(rule.stubs, place + 1), repeats: true });
  if (row.index !== body[0]?.index) return asHeader(click);
  return withRule(layout, rule, { keys: unique([...rule.keys, ...filledCells([row]).map(({ key }) => key)]) });
}

function markPair(click: Click): Layout {
  const { layout, tables, row, place, asLabel } = click;
  const before = layout.shapes[shapeOf(row)] ?? row.cells.map((cell) => (isFilled(cell) ? 'V' : '-')).join('');
  const put = (roles: string, role: string): string => roles.slice(0, place) + role + roles.slice(place + 1);
  const roles = put(before, asLabel ? 'L' : 'V');
  if (!roles.includes('V')) {
    const opens = tables[0]?.find(isMultiCell) === row || row.cells.filter(isFilled).length > 2;
    return opens ? asHeader(click) : withRoles(layout, row, put(before.replaceAll('L', 'V'), 'L'));
  }
  if (roles.includes('L')) return withRoles(layout, row, roles);
  const rest = withRoles(layout, row, undefined);
  const unlabelled = rest.headers.length === 0 && Object.keys(rest.shapes).length === 0;
  return unlabelled ? { ...rest, headers: [noHeader(tables)] } : rest;
}

/** A path that names no cell of the first table changes nothing. */
export function markCell(layout: Layout, tables: readonly Table[], path: string, role: 'label' | 'value'): Layout {
  const rows = tables[0] ?? [];
  const row = rows.find(({ cells }) => cells.some((cell) => cell.path === path));
  const place = row?.cells.findIndex((cell) => cell.path === path) ?? 0;
  const cell = row?.cells[place];
  if (!row || !cell) return layout;
  const click = { layout, tables, row, cell, place, asLabel: role === 'label' };
  const block = blockAround(rows, row, layout);
  if (block?.header.some(({ index }) => index === row.index)) return markHeader(click, block);
  if (!isMultiCell(row)) return markLone(click);
  return block ? markRecord(click, block) : markPair(click);
}
