/** A row for each group of another dataset's rows, with their counts, sums and averages. */

import { groupBy } from '../base/collections.ts';
import { measure, MEASURE_WORDS } from '../dataset/arithmetic.ts';
import { isNumeric, unitOf, type Column, type DataCell } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { columnFor, datasetFor, typingOfResults, type Values } from '../dataset/own-columns.ts';
import type { RowView } from '../model/row-view.ts';
import type { Grouping } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { compareValues, dataRows } from '../sheets/select-rows.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Made } from './making.ts';
import { filterClause, startWithRows } from './start-rows.ts';
import { unreadValues } from './unread-values.ts';
import { computed, ViewSheet, type FedColumn } from './view-sheet.ts';

type Value = DataCell['value'] | undefined;

const PERIODS = { year: (date: string) => Number(date.slice(0, 4)), month: (date: string) => date.slice(0, 7) };

async function keysOf(sheet: Sheet, { column: id, period }: Grouping['by'][number]): Promise<Value[]> {
  const [column, keys] = [sheet.column(id), [] as Value[]];
  if (period && column.typing.type !== 'date')
    throw new TispError('usage', `"${column.name}" is not a column of dates.`);
  await sheet.each(
    column,
    ({ value, misfit }, row) => (keys[row] = period && !misfit ? PERIODS[period](String(value)) : value),
  );
  return keys;
}

function checkMeasure(take: Grouping['measures'][number]['take'], column: Column | undefined): void {
  const dated = column?.typing.type === 'date' && (take === 'min' || take === 'max');
  if (take === 'count' || (column && (take === 'distinct' || dated || isNumeric(column)))) return;
  throw new TispError(
    'usage',
    `${MEASURE_WORDS[take]} needs a column of numbers${column ? `, and "${column.name}" is not one` : ''}.`,
  );
}

export async function groupRows(base: Sheet, view: RowView, { by, measures }: Grouping, id: string): Promise<Made> {
  if (by.length + measures.length === 0) throw new TispError('usage', 'Choose something to group by, or to work out.');
  const { rows, totals } = await dataRows(base, view);
  const keys: Value[][] = [];
  for (const one of by) keys.push(await keysOf(base, one));
  const keyOf = (row = 0): Value[] => keys.map((own) => own[row]);
  const groups = by.length === 0 ? [rows] : [...groupBy(rows, (row) => JSON.stringify(keyOf(row))).values()];
  groups.sort(([a = 0], [b = 0]) => keys.reduce((order, own) => order || compareValues(own[a], own[b]), 0));

  const [names, fed, warnings] = [new NameRegister(), [] as FedColumn[], [...(base.dataset.view?.warnings ?? [])]];
  const add = (name: string, values: Values, from: Partial<Column> = {}): unknown =>
    fed.push({
      column: { ...columnFor(`${id}/${fed.length}`, names.claim(name), values), ...from },
      feed: computed(values),
    });
  const doubtOf = ({ doubtful, note }: Column): Partial<Column> => (doubtful ? { doubtful, note } : {});
  by.forEach(({ column: key, period }, at) => {
    const column = base.column(key);
    const values = groups.map(([row = 0]) => keys[at]?.[row]);
    const kept = { unit: unitOf(column), names: column.names, unconverted: column.unconverted, ...doubtOf(column) };
    add(period ? `${column.name} (${period})` : column.name, values, kept);
  });
  for (const { take, column: measured } of measures) {
    const column = measured === undefined ? undefined : base.column(measured);
    checkMeasure(take, column);
    if (!column) {
      add(
        'Rows',
        groups.map(({ length }) => length),
      );
      continue;
    }
    const counts = take === 'count' || take === 'distinct';
    const values = counts ? await keysOf(base, { column: column.id }) : await base.values(column);
    const results = groups.map((group) =>
      measure(
        take,
        group.flatMap((row) => values[row] ?? []),
      ),
    );
    add(
      `${MEASURE_WORDS[take]} of ${column.name}`,
      results,
      counts ? {} : { typing: typingOfResults(results), unit: unitOf(column), ...doubtOf(column) },
    );
    if (!counts) warnings.push(...(await unreadValues(base, column, rows)));
  }
  const grouped =
    by.length > 0
      ? `grouped by ${by.map(({ column }) => `"${base.column(column).name}"`).join(' and ')}`
      : 'taken together';
  const dataset = datasetFor(id, '', [], groups.length);
  const identity = fed.slice(0, by.length).map(({ column }) => column.id);
  const inputs = [{ sheet: (await startWithRows(base, view, id)).sheet }];
  return {
    sheet: new ViewSheet({ ...dataset, view: { as: 'group', about: [], warnings: [], identity } }, fed, inputs),
    about: `The rows of "${base.dataset.name}"${filterClause(base, view)}, ${grouped}${totals > 0 ? `, without ${plural(totals, 'row')} of totals` : ''}.`,
    warnings: [...new Set(warnings)],
  };
}
