/** What a person can say about a misread table, and the layouts that follow from it. Nothing here is guessed. */

import { groupBy } from '../../base/collections.ts';
import { isFilled, type Row } from '../grid.ts';
import { isMultiCell, shapeOf } from '../cell-looks.ts';
import { headerOver, noHeader } from '../learn/header-rules.ts';
import type { HeaderRule, Layout } from '../../model/model.ts';

/** Labels along the top (template 1), down the side (2), beside each value (2 | 2), both ways (3), or none. */
export const TEMPLATES = ['top', 'side', 'beside', 'both', 'none'] as const;

export type TemplateChoice = (typeof TEMPLATES)[number];

export interface Guidance {
  /** Without one, the marks adjust the table's present reading. */
  template?: TemplateChoice | undefined;
  /** How many rows the labels along the top take. */
  headerRows?: number | undefined;
  /** Cells of the sample table by their paths, in the order in which they were clicked. */
  marks: { cell: string; role: 'label' | 'value' }[];
}

export type Table = readonly Row[];

/** A header from the first rows of each table. */
export function headerOnTop(tables: readonly Table[], stubs: number, depth = 1): HeaderRule {
  const multi = tables.map((rows) => rows.filter(isMultiCell));
  const tops = multi.flatMap((rows) => rows.slice(0, depth));
  const { width } = headerOver(
    multi.flatMap((rows) => rows.slice(depth - 1, depth)),
    true,
  );
  return { ...headerOver(tops, stubs > 0 || multi.some(({ length }) => length > depth + 1), stubs), width };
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
export function layoutFor(template: TemplateChoice, tables: readonly Table[], learned: Layout, headerRows = 1): Layout {
  const plain = { ...learned, fromColumn: 0, headers: [], headersBelow: false, shapes: {}, rowLabels: [], wide: false };
  if (template === 'none') return { ...plain, headers: [noHeader(tables)] };
  if (template === 'top' || template === 'both')
    return { ...plain, headers: [headerOnTop(tables, Number(template === 'both'), headerRows)] };
  const shapes = pairShapes(tables, (place) => (template === 'side' ? place === 0 : place % 2 === 0), learned.shapes);
  return { ...plain, shapes, wide: isWide(shapes) };
}
