/** Datasets that are made from the cells of another: series by year, the items of a list, and a matrix in long form. */

import { picker } from '../base/collections.ts';
import { idFor, type Choices } from '../model/choices.ts';
import { PAGE_SET, PAIR_ROWS, type Label } from '../model/model.ts';
import { listItems } from './list-items.ts';
import { withGivenNames, type NameRegister } from './names.ts';
import { BUILT_INS, DATASET_NAME_LENGTH, type DatasetPlan, type PlannedColumn, type Reshaping } from './plan.ts';
import { splitQualifiers, yearIn } from './quantities/qualifiers.ts';
import { datedLines } from './quantities/read-quantity.ts';
import type { PlacedRow } from './placed-row.ts';

type Source = DatasetPlan['columns'][number];

/** By the name of each column, how its text is treated. */
const COLUMNS: Record<Reshaping['as'], Record<string, PlannedColumn['holds']>> = {
  series: { Indicator: 'text', Year: undefined, Value: 'amounts', Unit: 'text', Note: 'text', Text: 'text' },
  list: { Item: undefined, Amount: undefined, Note: 'text' },
  long: { Column: 'text', Value: undefined },
};

/** These say which column a row was made from. */
const NAMING = ['Indicator', 'Column'];

const reshapedColumn = (dataset: string, name: string): string => `${dataset} ${name}`;

function planOf(reshaping: Reshaping, id: string, name: string, choices: Choices): DatasetPlan {
  const { from } = reshaping;
  const kept = reshaping.as === 'long' ? reshaping.stubs : [];
  const own = Object.entries(COLUMNS[reshaping.as]).map(([plain, holds]): Source => {
    const column = reshapedColumn(id, plain);
    const label: Label = {
      column,
      set: id,
      outer: [],
      path: [plain],
      role: 'field',
      header: PAIR_ROWS,
      optional: true,
      since: Infinity,
    };
    const choice = choices[idFor.column(from.kind, column)];
    const readAs = choice?.readAs ?? undefined;
    const planned = { id: idFor.column(from.kind, column), name: plain, hidden: choice?.hidden ?? false, readAs };
    const names = NAMING.includes(plain)
      ? Object.fromEntries(from.columns.map((one) => [one.id, one.name]))
      : undefined;
    return { ...planned, label, holds, names };
  });
  const builtIns = BUILT_INS.map((key): PlannedColumn => {
    const builtIn = idFor.builtIn(id, key);
    return { ...from.builtIns[key], id: builtIn, hidden: choices[builtIn]?.hidden ?? false };
  });
  const all = [...builtIns, ...kept, ...own];
  const names = withGivenNames(all.map((column) => ({ name: column.name, given: choices[column.id]?.name })));
  const named = <One extends PlannedColumn>(column: One): One => ({ ...column, name: names[all.indexOf(column)] });
  const nested = reshaping.as === 'long' ? from.parent : from.set === PAGE_SET ? undefined : from;
  return {
    ...from,
    id,
    set: id,
    name: choices[id]?.name ?? name,
    hidden: choices[id]?.hidden ?? from.hidden,
    order: choices[id]?.order ?? [],
    parent: nested,
    reshaping,
    columns: [...kept, ...own].map(named),
    builtIns: Object.fromEntries(
      BUILT_INS.map((key, at) => [key, named(builtIns[at] as PlannedColumn)]),
    ) as DatasetPlan['builtIns'],
  };
}

/** Each dataset, and after it those that are made from it. `names` has the names of all the others. */
export function withReshaped(plans: readonly DatasetPlan[], names: NameRegister, choices: Choices): DatasetPlan[] {
  const claim = (name: string): string => names.claim(name, DATASET_NAME_LENGTH);
  const parents = new Set(plans.map(({ parent }) => parent));
  const series: DatasetPlan[] = [];
  const others = plans.flatMap((from) => {
    const lists = from.columns.flatMap(({ id, name, label: { column } }) =>
      choices[id]?.list === 'rows'
        ? planOf({ as: 'list', from, column }, idFor.reshaped(id, 'list'), claim(`${name} list`), choices)
        : [],
    );
    if (from.set === PAGE_SET) {
      const name = claim(names.has('By year') ? `${from.name} by year` : 'By year');
      series.push(planOf({ as: 'series', from }, idFor.reshaped(from.id, 'series'), name, choices));
    }
    if (!choices[from.id]?.long || from.set === PAGE_SET || parents.has(from) || lists.length > 0)
      return [from, ...lists];
    const labelled = from.columns.filter(({ label }) => label.role === 'row-label');
    const stubs = labelled.length > 0 ? labelled : from.columns.slice(0, 1);
    return [from, planOf({ as: 'long', from, stubs }, idFor.reshaped(from.id, 'long'), from.name, choices)];
  });
  return [...others, ...series];
}

const columnsWith = picker(({ label }: DatasetPlan['columns'][number]) => label.column);

/** For each new row: the column that it comes from, and its texts by the names of its own columns. */
function cellsOf(reshaping: Reshaping, { values }: PlacedRow): [string, Record<string, string>][] {
  if (reshaping.as === 'list') {
    const text = values.get(reshaping.column)?.text;
    return (text ? listItems(text) : []).map(({ name, amount, note }) => [
      reshaping.column,
      { Item: name, Amount: amount, Note: note },
    ]);
  }
  return columnsWith(reshaping.from.columns, values.keys()).flatMap(
    ({ name, hidden, label: { column } }): [string, Record<string, string>][] => {
      const text = hidden ? undefined : values.get(column)?.text;
      if (text === undefined) return [];
      if (reshaping.as === 'long')
        return reshaping.stubs.some(({ label }) => label.column === column)
          ? []
          : [[column, { Column: name, Value: text }]];
      return datedLines(text).map(({ line, quantity }) => {
        const { qualifiers } = splitQualifiers(line);
        const { year = yearIn(qualifiers.join('; ')), unit, note = qualifiers.join('; ') } = quantity ?? {};
        const Note = note
          .replace(/(?<=^|; )(\d{4})(?:[,;]? |$)/, (all, one) => (Number(one) === year ? '' : all))
          .replace(/; $/, '');
        const Year = String(year ?? '');
        return [column, { Indicator: name, Year, Value: line, Unit: unit?.name ?? '', Note, Text: line }];
      });
    },
  );
}

/** `rows` are those that one page has in the dataset that `dataset` is made from. */
export function reshapedRows(dataset: DatasetPlan, reshaping: Reshaping, rows: readonly PlacedRow[]): PlacedRow[] {
  const long = reshaping.as === 'long';
  let number = 0;
  return rows.flatMap((row) =>
    cellsOf(reshaping, row).flatMap(([source, texts]) => {
      const origin = row.values.get(source);
      if (!origin) return [];
      const stubs = long
        ? [...row.values].filter(([column]) => reshaping.stubs.some(({ label }) => label.column === column))
        : [];
      const own = Object.entries(texts).flatMap(([name, text]) => {
        const links = long && name === 'Value' ? origin.links : undefined;
        return text === ''
          ? []
          : [[reshapedColumn(dataset.id, name), { ...origin, text, links, whole: origin }] as const];
      });
      return {
        dataset,
        record: { ...row.record, number: ++number, section: long ? row.record.section : undefined },
        parent: long ? row.parent : dataset.parent && row,
        values: new Map([...stubs, ...own]),
      };
    }),
  );
}
