/** Views that start with the rows of a dataset, or of an imported file. */

import { ChosenType } from '../dataset/chosen-type.ts';
import { kindOfValues, type Column } from '../dataset/dataset.ts';
import { nameNow, type NamesById } from '../dataset/names.ts';
import { datasetFor } from '../dataset/own-columns.ts';
import type { RowView } from '../model/row-view.ts';
import { TispError } from '../messages/errors.ts';
import { HeldSheet, type FileOrigin, type HeldTable } from '../sheets/held-tables.ts';
import { selectRows } from '../sheets/select-rows.ts';
import type { SheetStore } from '../sheets/sheet-store.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Choices } from '../model/choices.ts';
import type { Made } from './making.ts';
import { counted, drawn, ViewSheet, type FedColumn } from './view-sheet.ts';

export const isNarrowed = ({ filters, search }: RowView): boolean => filters.length > 0 || search.trim() !== '';

/** Its filters in words, to follow the name of a dataset. */
export function filterClause(sheet: Sheet, { filters, search }: RowView): string {
  const parts = filters.map(({ column, contains, from, to, only, except, odd }) => {
    const listed = (values: string[]): string =>
      values.length > 3
        ? `one of ${values.length} values`
        : values.map((value) => (value ? `"${value}"` : 'empty')).join(' or ');
    const tests = [
      contains && `contains "${contains}"`,
      from !== undefined && `is at least ${from}`,
      to !== undefined && `is at most ${to}`,
      only && `is ${listed(only)}`,
      except && `is not ${listed(except)}`,
      odd && 'breaks its type',
    ];
    return `"${sheet.column(column).name}" ${tests.filter(Boolean).join(' and ')}`;
  });
  if (search.trim() !== '') parts.push(`some cell contains "${search.trim()}"`);
  return parts.length > 0 ? `, where ${parts.join(', and ')}` : '';
}

/** For the filters whose meaning hangs on a column's type and unit. */
export function filteredKinds(sheet: Sheet, { filters }: RowView): Record<string, string> {
  const bound = filters.filter(({ from, to, only, except }) => (from ?? to ?? only ?? except) !== undefined);
  return Object.fromEntries(bound.map(({ column }) => [column, kindOfValues(sheet.column(column))]));
}

/** For the filters on columns that hold names, those names. */
export function filteredNames(sheet: Sheet, { filters }: RowView): Record<string, NamesById> {
  return Object.fromEntries(
    filters.flatMap(({ column, only = [], except = [] }) => {
      const listed = Object.entries(sheet.column(column).names ?? {}).filter(([, name]) =>
        [...only, ...except].includes(name),
      );
      return listed.length > 0 ? [[column, Object.fromEntries(listed)]] : [];
    }),
  );
}

/** With the names among their values as they are now. */
export function filtersNow(sheet: Sheet, view: RowView, before: Readonly<Record<string, NamesById>> = {}): RowView {
  const filters = view.filters.map((filter) => {
    const [was = {}, now = {}] = [before[filter.column], sheet.column(filter.column).names];
    const follow = (value: string): string => nameNow(value, was, now) ?? value;
    return { ...filter, only: filter.only?.map(follow), except: filter.except?.map(follow) };
  });
  return { ...view, filters };
}

/** "At least 1,000" is another filter once metres have become kilometres. */
export function checkKinds(sheet: Sheet, kinds: Readonly<Record<string, string>> = {}): void {
  for (const [id, kind] of Object.entries(kinds)) {
    const column = sheet.column(id);
    if (kindOfValues(column) !== kind)
      throw new TispError(
        'usage',
        `Its filter was made for ${kind}, and "${column.name}" now holds ${kindOfValues(column)}. Set the column's type or unit back, or save the view again.`,
      );
  }
}

async function showing(base: Sheet, id: string, rows?: number[]): Promise<ViewSheet> {
  const own = (column: string): string => `${id}/${column}`;
  const fed: FedColumn[] = [];
  for (const column of base.dataset.columns) {
    const shown = {
      column: {
        ...column,
        id: own(column.id),
        addedTo: column.addedTo && own(column.addedTo),
        operands: column.operands?.map(own),
      },
      feed: drawn(base, column, rows),
    };
    fed.push(rows && rows.length < base.dataset.rows ? await counted(shown) : shown);
  }
  const totals = await base.totalRows();
  const dataset = datasetFor(id, '', [], rows?.length ?? base.dataset.rows);
  return new ViewSheet(
    { ...dataset, plan: { ...dataset.plan, set: base.dataset.plan.set } },
    fed,
    [{ sheet: base, rowOf: (row) => rows?.[row] ?? row }],
    rows ? new Set([...rows.keys()].filter((at) => totals.has(rows[at] ?? -1))) : totals,
  );
}

export async function startWithRows(base: Sheet, view: RowView, id: string): Promise<Made> {
  const rows = isNarrowed(view) || view.sort ? await selectRows(base, view) : undefined;
  return {
    sheet: await showing(base, id, rows),
    about: `The rows of "${base.dataset.name}"${filterClause(base, view)}.`,
    warnings: base.dataset.view?.warnings,
  };
}

/** A column whose type a person chose is read again, and loses those that stood beside it. */
async function retyped(sheet: HeldSheet, id: string, choices: Choices): Promise<Column[]> {
  const columns: Column[] = [];
  for (const column of sheet.table.columns) {
    const readAs = choices[`${id}/${column.addedTo ?? column.id}`]?.readAs;
    if (!readAs) columns.push(column);
    if (!readAs || column.addedTo) continue;
    const chosen = new ChosenType(readAs, undefined);
    await sheet.each(column, ({ text }) => chosen.add(text));
    columns.push({ ...column, note: undefined, flag: undefined, doubtful: undefined, readAs, ...chosen.choice() });
  }
  return columns;
}

export async function startWithFile(table: HeldTable, store: SheetStore, id: string, choices: Choices): Promise<Made> {
  const { file, sheet, warnings } = table.origin as FileOrigin;
  const columns = await retyped(new HeldSheet(table, store), id, choices);
  return {
    sheet: await showing(new HeldSheet({ ...table, columns }, store), id),
    about: `Imported from ${sheet ? `the sheet "${sheet}" of ` : ''}${file} on ${table.at.slice(0, 10)}.`,
    warnings,
  };
}
