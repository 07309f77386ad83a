/** Tables that are made of other elements: by ARIA roles, or as a CSS grid under a row of bold headers. */

import { chunks } from '../base/collections.ts';
import { attribute, classesOf, isElement, type Element } from '../html/parse-html.ts';
import { BOLD_CLASS } from '../html/style-rules.ts';

export interface ImpliedRow {
  element: Element;
  cells: { element: Element; header: boolean }[];
}

const TABLE_ROLES = ['table', 'grid', 'treegrid'];

const roleOf = (element: Element): string => attribute(element, 'role') ?? '';
const isTable = (element: Element): boolean => TABLE_ROLES.includes(roleOf(element));

function withRole(parent: Element, role: RegExp): Element[] {
  return parent.childNodes
    .filter(isElement)
    .flatMap((child) =>
      role.test(roleOf(child)) ? child : isTable(child) || child.tagName === 'table' ? [] : withRole(child, role),
    );
}

function gridRows(grid: Element): ImpliedRow[] {
  const [, byClass, byStyle] =
    /\bgrid-cols-(\d+)|grid-template-columns:\s*repeat\((\d+)/.exec(
      `${attribute(grid, 'class')} ${attribute(grid, 'style')}`,
    ) ?? [];
  const width = Number(byClass ?? byStyle ?? 0);
  const items = width >= 2 ? grid.childNodes.filter(isElement) : [];
  const isBold = (item: Element): boolean =>
    /^(b|strong)$/.test(item.tagName) || classesOf(item).some((name) => BOLD_CLASS.test(name));
  const headed =
    items.length > width &&
    items.length % width === 0 &&
    items.slice(0, width).every(isBold) &&
    !items.slice(width, 2 * width).every(isBold);
  return [...chunks(headed ? items : [], width)].map((some, at) => ({
    element: grid,
    cells: some.map((element) => ({ element, header: at === 0 })),
  }));
}

/** None for an element that is no such table. */
export function impliedRows(element: Element): ImpliedRow[] {
  if (element.attrs.length === 0 || element.childNodes.length < 1) return [];
  if (!isTable(element))
    return element.childNodes.length >= 4 && element.attrs.some(({ value }) => value.includes('grid-'))
      ? gridRows(element)
      : [];
  const rows = withRole(element, /^row$/).map((row) => {
    const cells = withRole(row, /^(cell|gridcell|columnheader|rowheader)$/);
    return { element: row, cells: cells.map((cell) => ({ element: cell, header: roleOf(cell).endsWith('header') })) };
  });
  return rows.some(({ cells }) => cells.length > 1) ? rows : [];
}
