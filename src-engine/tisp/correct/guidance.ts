/** What a person can say about a misread table, and the layouts that follow from it. Nothing here is guessed. */

import { commonest, groupBy, unique } from '../../collections.ts';
import { filledCells, isFilled, type Row } from '../../page/page.ts';
import { isMultiCell, shapeOf } from '../cell-looks.ts';
import { PLAIN_RECORDS } from '../learn/header-rules.ts';
import type { HeaderRule, Layout } from '../model.ts';

/** Labels along the top (template 1), down the side (2), beside each value (2 | 2), both ways (3), or none. */
export const TEMPLATES = ['top', 'side', 'beside', 'both', 'none'] as const;

export type TemplateChoice = (typeof TEMPLATES)[number];

export interface Guidance {
  /** Without one, the marks adjust the table's present reading. */
  template?: TemplateChoice | undefined;
  /** Cells of the sample table by their paths, in the order in which they were clicked. */
  marks: { cell: string; role: 'label' | 'value' }[];
}

export type Table = readonly Row[];

export function headerOver(rows: readonly Row[], repeats: boolean, stubs = 0): HeaderRule {
  const keys = unique(filledCells(rows).map(({ key }) => key));
  return { ...PLAIN_RECORDS, keys, width: commonest(rows.map(({ cells }) => cells.length)) ?? 0, stubs, repeats };
}

/** A header from the first row of each table. */
export function headerOnTop(tables: readonly Table[], stubs: number): HeaderRule {
  const multi = tables.map((rows) => rows.filter(isMultiCell));
  const tops = multi.flatMap((rows) => rows.slice(0, 1));
  return headerOver(tops, stubs > 0 || multi.some(({ length }) => length > 2), stubs);
}

export function noHeader(tables: readonly Table[]): HeaderRule {
  const tops = tables.flatMap((rows) => rows.find(isMultiCell) ?? []);
  return { ...headerOver(tops, true), keys: [] };
}

/** The roles of every shape of row, in these tables and among those `known` from others. Empty columns are spacers. */
export function pairShapes(
  tables: readonly Table[],
  isLabel: (place: number) => boolean,
  known: Layout['shapes'] = {},
): Layout['shapes'] {
  const used = new Map(Object.entries(known).map(([shape, roles]) => [shape, [...roles].map((role) => role !== '-')]));
  for (const [shape, rows] of groupBy(tables.flat().filter(isMultiCell), shapeOf))
    used.set(
      shape,
      shape.split(',').map((_, at) => rows.some(({ cells }) => cells[at] && isFilled(cells[at]))),
    );
  return Object.fromEntries(
    [...used].map(([shape, columns]) => {
      let place = 0;
      const roles = columns.map((filled) => (!filled ? '-' : isLabel(place++) ? 'L' : 'V')).join('');
      return [shape, roles.replace(/L(?=-*$)/, 'V')];
    }),
  );
}

/** Most shapes have one label and several values, so that each column of values is a record. */
export function isWide(shapes: Layout['shapes']): boolean {
  const all = Object.values(shapes);
  return all.filter((roles) => /^[-L]*L-*V[-U]*V[-UV]*$/.test(roles)).length > all.length / 2;
}

/** `learned` gives the reading of rows with one cell, about which a template says nothing. */
export function layoutFor(template: TemplateChoice, tables: readonly Table[], learned: Layout): Layout {
  const plain = { ...learned, fromColumn: 0, headers: [], headersBelow: false, shapes: {}, rowLabels: [], wide: false };
  if (template === 'none') return { ...plain, headers: [noHeader(tables)] };
  if (template === 'top' || template === 'both')
    return { ...plain, headers: [headerOnTop(tables, Number(template === 'both'))] };
  const shapes = pairShapes(tables, (place) => (template === 'side' ? place === 0 : place % 2 === 0), learned.shapes);
  return { ...plain, shapes, wide: isWide(shapes) };
}
