/** The sort and the filters that a dataset keeps, as far as they still mean what they did. */

import type { Filter, KeptView, RowView } from '../model/row-view.ts';
import type { Chosen } from './choose.ts';
import { columnOf, unitOf, type Column, type Dataset } from './dataset.ts';

type Kept = KeptView['filters'][number];

/** A filter that is not applied, since its column has changed. It applies again if the change is undone. */
export interface Lapsed {
  filter: Filter;
  name: string;
  because: string;
}

export interface ShownView extends Pick<RowView, 'sort' | 'filters'> {
  lapsed: Lapsed[];
}

/** What the filter takes the column to hold. A search of its text, or for its empty cells, suits any type. */
function holding({ from, to, odd, only = [], except = [] }: Filter, column: Column): string {
  const { typing } = column;
  const listsValues = [...only, ...except].some((value) => value !== '');
  if (!listsValues && !odd && (from ?? to) === undefined) return '';
  const reading = 'mark' in typing ? typing.mark : 'order' in typing ? typing.order : '';
  return JSON.stringify([typing.type.replace('decimal', 'integer'), unitOf(column), listsValues && reading]);
}

function lapseOf({ was, ...filter }: Kept, now: Column | undefined): Lapsed | undefined {
  if (!now) return { filter, name: was.name, because: 'the column has gone' };
  if (was.holding === holding(filter, now)) return undefined;
  const isUnit = was.unit && unitOf(now) && was.unit !== unitOf(now);
  return { filter, name: now.name, because: `its ${isUnit ? 'unit' : 'type'} has changed` };
}

/** As in a spreadsheet, a hidden column still sorts and filters. */
export function shownView({ columns }: Dataset, kept: KeptView | null | undefined): ShownView {
  const columnAt = ({ column }: { column: string }): Column | undefined => columns.find(({ id }) => id === column);
  const [first, ...thenBy] = kept?.sort ? [kept.sort, ...(kept.sort.thenBy ?? [])].filter(columnAt) : [];
  const view: ShownView = { sort: first && { ...first, thenBy }, filters: [], lapsed: [] };
  for (const { was, ...filter } of kept?.filters ?? []) {
    const lapse = lapseOf({ ...filter, was }, columnAt(filter));
    if (lapse) view.lapsed.push(lapse);
    else view.filters.push(filter);
  }
  return view;
}

const withView = ({ plan }: Dataset, view: KeptView, summary: string): Chosen => ({
  choices: { [plan.id]: { view } },
  summary,
});

/** With no keys, the rows are in the order of their pages. */
export function chooseSort(
  dataset: Dataset,
  kept: KeptView | null | undefined,
  keys: readonly { column: string; descending: boolean }[],
): Chosen {
  const [first, ...thenBy] = keys;
  const words = keys.map(
    ({ column, descending }) => `"${columnOf(dataset, column).name}"${descending ? ', descending' : ''}`,
  );
  const summary = first
    ? `Sorted "${dataset.name}" by ${words.join(', then by ')}`
    : `Took the sort off "${dataset.name}"`;
  return withView(dataset, { sort: first && { ...first, thenBy }, filters: kept?.filters ?? [] }, summary);
}

/** A filter that tests nothing takes the column's filter off. */
export function chooseFilter(dataset: Dataset, kept: KeptView | null | undefined, filter: Filter): Chosen {
  const { column: id, ...tests } = filter;
  const others = kept?.filters.filter(({ column }) => column !== id) ?? [];
  if (Object.values(tests).every((test) => test === undefined)) {
    const name =
      dataset.columns.find((one) => one.id === id)?.name ?? kept?.filters.find(({ column }) => column === id)?.was.name;
    return withView(
      dataset,
      { sort: kept?.sort, filters: others },
      `Took the filter off "${name ?? columnOf(dataset, id).name}"`,
    );
  }
  const column = columnOf(dataset, id);
  const was = { name: column.name, holding: holding(filter, column), unit: unitOf(column) };
  return withView(
    dataset,
    { sort: kept?.sort, filters: [...others, { ...filter, was }] },
    `Filtered "${dataset.name}" by "${column.name}"`,
  );
}
