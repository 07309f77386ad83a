/** The sheets of a workbook, with their columns and types, so that other pages can be given the very same. */

import { z } from 'zod';
import { getOrInsert } from '../base/collections.ts';
import { setOf } from '../base/known-sets.ts';
import { stableId } from '../html/fold-text.ts';
import { isFormSource } from './form-columns.ts';
import { dataCell } from './data-rows.ts';
import type { Column, Dataset, FormSource } from './dataset.ts';
import type { PlacedRow } from './placed-row.ts';
import { BUILT_INS } from './plan.ts';

const mark = z.enum(['point', 'comma']);
const order = z.enum(['dmy', 'mdy']);
const locale = z
  .string()
  .regex(/^[a-z]{2,3}(-[A-Z]{2})?$/)
  .optional();
const share = z.number().min(0).max(1);

const typing = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text') }),
  z.object({
    type: z.enum(['integer', 'decimal']),
    mark,
    decimals: z.int().min(0).max(100).optional(),
    grouped: z.boolean(),
    unit: z.string().optional(),
  }),
  z.object({ type: z.literal('date'), order, locale }),
]);
const conversion = z.discriminatedUnion('to', [
  z.object({ to: z.literal('date'), order, locale }),
  z.object({
    to: z.literal('number'),
    mark,
    locale,
    withBare: z.boolean().optional(),
    unit: z.object({ name: z.string(), measure: z.string(), size: z.number().positive() }).optional(),
  }),
]);
const column = z.object({
  id: z.string(),
  name: z.string().min(1),
  source: z.union([
    z.object({ column: z.string(), labels: z.array(z.string()) }),
    z.enum(BUILT_INS),
    z.custom<FormSource>((text) => typeof text === 'string' && isFormSource(text)),
  ]),
  typing,
  derivation: z
    .discriminatedUnion('part', [
      z.object({ part: z.enum(['value', 'year', 'note']), conversion }),
      z.object({ part: z.literal('item'), key: z.string() }),
      z.object({ part: z.literal('link') }),
    ])
    .optional(),
  addedTo: z.string().optional(),
  /** Of the rows, how many it filled; of its texts, how many were not of its type. */
  fill: share,
  misfit: share,
  /** The hashes of its stock of words. */
  stock: z.array(z.string()).optional(),
});

/** `share` is that of all pages which had rows in it. */
export const sheetSetUp = z.object({
  id: z.string(),
  name: z.string(),
  pages: z.int().min(0),
  share,
  minorBecause: z.string().optional(),
  columns: z.array(column),
});

export type SheetSetUp = z.output<typeof sheetSetUp>;
export type SetColumn = SheetSetUp['columns'][number];

/** `datasets` are those that are shown, with their shown columns. */
export function setUpOf(datasets: readonly Dataset[], allPages: number): SheetSetUp[] {
  return datasets.map(({ plan, name, rows, pages, minorBecause, columns }) => ({
    ...{ id: plan.id, name, pages, share: Math.min(1, pages / allPages), minorBecause },
    columns: columns.map(
      ({ id, name: own, source, typing: type, derivation, addedTo, filled, misfits = 0, unconverted, stock }) => {
        const missed = unconverted?.count ?? 0;
        return {
          id,
          name: own,
          source,
          typing: type,
          derivation,
          addedTo,
          fill: Math.min(1, filled / rows),
          misfit: (misfits + missed) / (filled + missed || 1),
          stock: stock?.map((text) => stableId(text)),
        };
      },
    ),
  }));
}

export interface ColumnFit {
  /** The rows in which its source has a text, and those in which it has a value. */
  texts: number;
  filled: number;
  misfits: number;
  example?: { page: string; text: string };
  /** The rows in which it has none of its usual words, and another column has one. */
  moved: number;
  movedText?: string | undefined;
  /** Some text is like `1.210`, which may be whole; some other is a fraction. */
  dotted: boolean;
  fractions: boolean;
}

const DOTTED = /^[-−–+]?[1-9]\d{0,2}\.\d{3}$/;

const noFit = (): ColumnFit => ({ texts: 0, filled: 0, misfits: 0, moved: 0, dotted: false, fractions: false });

function movedText(stock: readonly string[], text: string, values: PlacedRow['values']): string | undefined {
  const isUsual = (one: string): boolean => setOf(stock).has(stableId(one));
  return isUsual(text) ? undefined : [...values.values()].find((other) => isUsual(other.text))?.text;
}

/** Counts how the rows of some pages fit a set-up. */
export class Fit {
  private readonly sheets: Map<string, SheetSetUp>;
  private readonly counts = new Map<string, { pages: number; rows: number }>();
  private readonly fits = new Map<SetColumn, ColumnFit>();

  constructor(readonly setUp: readonly SheetSetUp[]) {
    this.sheets = new Map(setUp.map((sheet) => [sheet.id, sheet]));
  }

  add(page: string, dataset: string, rows: readonly PlacedRow[]): void {
    const { pages, rows: before } = this.ofSheet(dataset);
    this.counts.set(dataset, { pages: pages + 1, rows: before + rows.length });
    for (const own of this.sheets.get(dataset)?.columns ?? []) {
      if (typeof own.source === 'string') continue;
      const fit = getOrInsert(this.fits, own, noFit);
      for (const { values, record } of rows) {
        const value = values.get(own.source.column);
        if (!value) continue;
        const cell = dataCell(own as Pick<Column, 'typing' | 'derivation'>, value.text, value.links, record.total);
        const isMisfit = cell ? cell.misfit === true : own.derivation?.part === 'value' && !record.total;
        fit.texts++;
        fit.filled += Number(cell !== undefined);
        fit.misfits += Number(isMisfit);
        if (DOTTED.test(value.text)) fit.dotted = true;
        else fit.fractions ||= typeof cell?.value === 'number' && !Number.isInteger(cell.value);
        if (isMisfit) fit.example ??= { page, text: value.text };
        const moved = own.stock && movedText(own.stock, value.text, values);
        fit.moved += Number(moved !== undefined);
        fit.movedText ??= moved;
      }
    }
  }

  ofSheet(dataset: string): { pages: number; rows: number } {
    return this.counts.get(dataset) ?? { pages: 0, rows: 0 };
  }

  ofColumn(own: SetColumn): ColumnFit {
    return this.fits.get(own) ?? noFit();
  }
}
