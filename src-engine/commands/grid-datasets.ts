/** Datasets and columns as the window knows them. */

import { isKeyColumn, mergedInto } from '../dataset/choose.ts';
import { unitOf, type Column, type Dataset } from '../dataset/dataset.ts';
import { shownView, type ShownView } from '../dataset/kept-view.ts';
import type { KeptView } from '../model/row-view.ts';
import type { DatasetPlan, Reshaping } from '../dataset/plan.ts';
import { keyColumns, whyNotLong } from '../dataset/shaping.ts';
import type { ListAs } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';

export interface GridColumn extends Pick<
  Column,
  | 'id'
  | 'name'
  | 'hidden'
  | 'hiddenBecause'
  | 'typing'
  | 'readAs'
  | 'filled'
  | 'width'
  | 'note'
  | 'doubtful'
  | 'addedTo'
  | 'units'
  | 'operands'
> {
  /** Its labels on the page. None for a column that the product adds. */
  labels: string[];
  /** It says where a row comes from. */
  key: boolean;
  editable: boolean;
  taught: boolean;
  /** Whether its links are in a column beside it. Nothing if it has none. */
  link: boolean | undefined;
  /** The names of the columns whose values go into it. */
  merged: string[];
  /** It is worked out from the text of another. */
  derived: boolean;
  /** The unit that its numbers are in. */
  unit: string | undefined;
  list: ListAs | null;
  /** Its changes are not reported. */
  ignored: boolean;
}

export interface GridDataset extends Pick<Dataset, 'name' | 'hidden' | 'rows' | 'minorBecause' | 'view'> {
  id: string;
  hiddenBecause: string | undefined;
  /** The kind of page that it is from. */
  kind: string;
  /** It has several rows a page. */
  child: boolean;
  /** How it is made from the cells of another, and the id of that. */
  made: { as: Reshaping['as']; from: string } | undefined;
  mayBeLong: boolean;
  /** Whether its totals are marked. Nothing if it has none. */
  totals: boolean | undefined;
  /** The id of the column that its rows are matched by, if a person chose one, and those that could be. */
  matchedBy: string | null;
  keys: string[];
  columns: GridColumn[];
  /** Its sort and its filters. */
  shown: ShownView;
}

export function gridDataset(
  dataset: Dataset,
  all: readonly DatasetPlan[],
  kept: KeptView | null | undefined,
): GridDataset {
  const { plan, name, hidden, rows, columns, minorBecause, view } = dataset;
  const taught = new Set(view ? [] : plan.columns.flatMap((column) => (column.label.taught ? column.id : [])));
  const { id, hiddenBecause, choices, reshaping } = plan;
  const gridColumn = (column: Column): GridColumn => {
    const { typing, readAs, filled, width, note, doubtful, source, addedTo, units, operands, derivation } = column;
    return {
      ...{ id: column.id, name: column.name, hidden: column.hidden, hiddenBecause: column.hiddenBecause },
      ...{ typing, readAs, filled, width, note, doubtful, addedTo, units, operands },
      labels: typeof source === 'string' ? [] : source.labels,
      key: isKeyColumn(column),
      editable: !view && !reshaping && !derivation && (typeof source === 'object' || source === 'subject'),
      taught: taught.has(column.id),
      link: column.linked && !view ? choices[column.id]?.link === true : undefined,
      merged: mergedInto(plan, column.id).map((part) => part.name),
      derived: derivation !== undefined,
      unit: unitOf(column),
      list: choices[column.id]?.list ?? null,
      ignored: choices[column.id]?.ignored === true,
    };
  };
  return {
    ...{ id, name, hidden, hiddenBecause, minorBecause, rows, view },
    kind: plan.kind,
    child: !view && plan.set !== PAGE_SET,
    made: reshaping && { as: reshaping.as, from: reshaping.from.id },
    mayBeLong: !view && whyNotLong(plan, all) === undefined,
    totals:
      (!view && columns.some(({ source }) => source === 'kind')) ||
      (choices[reshaping?.from.id ?? id]?.totals === false ? false : undefined),
    matchedBy: choices[id]?.key ?? null,
    keys: reshaping || view ? [] : keyColumns(plan).map((column) => column.id),
    columns: columns.map(gridColumn),
    shown: shownView(dataset, kept),
  };
}
