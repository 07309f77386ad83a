/** Records as a list for each field. That is half as long as an object for each value, and quicker to parse. */

import { getOrInsert } from '../base/collections.ts';
import type { DataRecord, Value } from './records.ts';

/** How many values a record has; and its other fields, unless it has only the number that follows the one before. */
type Head = number | [values: number, fields: Omit<DataRecord, 'values'>];

/** From `places` on, each list has an item for each value. */
export type RecordLists = [
  heads: Head[],
  columns: string[],
  /** In `columns`. */
  places: number[],
  tables: number[],
  /** From the order of the value before. */
  steps: number[],
  paths: string[],
  texts: (string | [text: string, ...links: string[]])[],
];

function headOf({ values, ...fields }: DataRecord, before: number): Head {
  const { number, parent, section, total } = fields;
  const isPlain = number === before + 1 && (parent ?? section ?? total) === undefined;
  return isPlain ? values.length : [values.length, fields];
}

export function toLists(records: readonly DataRecord[]): RecordLists {
  const lists: RecordLists = [[], [], [], [], [], [], []];
  const [heads, columns, places, tables, steps, paths, texts] = lists;
  const placeOf = new Map<string, number>();
  let number = 0;
  let order = 0;
  for (const record of records) {
    heads.push(headOf(record, number));
    number = record.number;
    for (const value of record.values) {
      places.push(getOrInsert(placeOf, value.column, () => columns.push(value.column) - 1));
      tables.push(value.table);
      steps.push(value.order - order);
      paths.push(value.path);
      texts.push(value.links ? [value.text, ...value.links] : value.text);
      order = value.order;
    }
  }
  return lists;
}

export function fromLists([heads, columns, places, tables, steps, paths, texts]: RecordLists): DataRecord[] {
  let number = 0;
  let order = 0;
  let at = -1;
  function nextValue(): Value {
    const text = texts[++at] ?? '';
    const column = columns[places[at] as number] as string;
    const table = tables[at] as number;
    const path = paths[at] as string;
    order += steps[at] as number;
    return typeof text === 'string'
      ? { column, text, table, path, order }
      : { column, text: text[0], table, path, order, links: text.slice(1) };
  }
  return heads.map((head): DataRecord => {
    // A list that grows by itself takes room for seventeen items.
    const values = new Array<Value>(typeof head === 'number' ? head : head[0]);
    for (let place = 0; place < values.length; place++) values[place] = nextValue();
    if (typeof head === 'number') return { number: ++number, values };
    number = head[1].number;
    return Object.assign({ number, values }, head[1]);
  });
}
