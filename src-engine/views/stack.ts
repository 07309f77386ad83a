/** Union: the rows of another dataset below a view's own. */

import { unique } from '../base/collections.ts';
import { isNumeric, kindOfValues, statedUnit, unitOf, type Column, type DataCell } from '../dataset/dataset.ts';
import { NameRegister } from '../dataset/names.ts';
import { columnFor } from '../dataset/own-columns.ts';
import type { Step } from '../dataset/saved.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { adopted, labelOf, namesIn, type Made, type Making } from './making.ts';
import { computed, drawn, ViewSheet, type FedColumn, type Feed } from './view-sheet.ts';

const NOTHING = computed([]);

function stacked(upper: Feed, lower: Feed, split: number): Feed {
  return {
    async each(visit) {
      await upper.each(visit);
      await lower.each((cell, row) => visit(cell, row + split));
    },
    async cells(rows) {
      const above = (await upper.cells(rows.filter((row) => row < split))).values();
      const below = (await lower.cells(rows.flatMap((row) => (row < split ? [] : row - split)))).values();
      return rows.map((row) => (row < split ? above : below).next().value);
    },
    trace: (row) => (row < split ? upper.trace?.(row) : lower.trace?.(row - split)),
  };
}

/** With its unit, if it has one. */
function asText(feed: Feed, column: Column): Feed {
  const unit = isNumeric(column) && unitOf(column);
  const textOf = ({ value, links, misfit }: DataCell): DataCell => {
    const text = unit && !misfit ? `${value} ${unit}` : String(value);
    return { value: text, text, links };
  };
  return {
    ...feed,
    each: (visit) => feed.each((cell, row) => visit(textOf(cell), row)),
    cells: async (rows) => (await feed.cells(rows)).map((cell) => cell && textOf(cell)),
  };
}

function joined(upper: FedColumn, lower: FedColumn, split: number): FedColumn {
  // A name that has no unit says nothing against one that has.
  const named = statedUnit(upper.column) && statedUnit(lower.column);
  const withUnit = ({ column }: FedColumn): Column => (named ? { ...column, unit: statedUnit(column) } : column);
  const [a, b] = [withUnit(upper), withUnit(lower)];
  const doubt = !a.doubtful && b.doubtful ? { doubtful: true, note: b.note } : {};
  const column = {
    ...a,
    ...doubt,
    filled: a.filled + b.filled,
    width: Math.max(a.width, b.width),
    misfits: a.misfits ?? b.misfits,
  };
  const kinds = [a, b].map(kindOfValues);
  if (kinds[0] !== kinds[1]) {
    const plain = { typing: { type: 'text' }, derivation: undefined, unit: undefined, flag: undefined } as const;
    return {
      column: { ...column, ...plain, doubtful: true, note: `It stacks ${kinds.join(' and ')}, and so is text.` },
      feed: stacked(asText(upper.feed, a), asText(lower.feed, b), split),
    };
  }
  if ('decimals' in a.typing && 'decimals' in b.typing && a.typing.decimals !== b.typing.decimals)
    column.typing = { ...a.typing, type: 'decimal', decimals: undefined };
  return { column, feed: stacked(upper.feed, lower.feed, split) };
}

/** `own` is what the view's rows so far are said to come from. */
export async function stack(
  sheet: ViewSheet,
  step: Step & { as: 'stack' },
  making: Making,
  own: string,
): Promise<Made> {
  const other = await making.sheetOf(step.other);
  const [split, { rows: added }, { short, full }] = [sheet.dataset.rows, other.dataset, labelOf(other)];
  const targets = step.columns.flatMap(({ into }) => (into === null ? [] : sheet.column(into).id));
  if (new Set(targets).size < targets.length) throw new TispError('usage', 'Two columns cannot go into the same one.');
  const names = namesIn(sheet);
  const lower = (id: string): FedColumn => ({ column: other.column(id), feed: drawn(other, other.column(id)) });
  const sourceId = `${sheet.dataset.plan.id}#source`;
  const earlier = sheet.dataset.columns.find(({ id }) => id === sourceId);
  const sources = new NameRegister(earlier ? unique(await sheet.values(earlier)).map(String) : [own]);
  const theirs = sources.claim(short);
  const label = computed(new Array<string>(added).fill(theirs));
  const sourceNames = { ...(earlier?.names ?? { own }), [making.id]: theirs };
  const owns = new Array<string>(earlier ? 0 : split).fill(own);
  const source = earlier ? [] : [{ column: columnFor(sourceId, names.claim('Source'), owns), feed: computed(owns) }];
  const fed = sheet.fed.toSpliced(1, 0, ...source).map((upper): FedColumn => {
    const { column, feed } = upper;
    if (column.id === sourceId)
      return { column: { ...column, filled: split + added, names: sourceNames }, feed: stacked(feed, label, split) };
    const pair = step.columns.find(({ into }) => into === column.id);
    return pair ? joined(upper, lower(pair.column), split) : { column, feed: stacked(feed, NOTHING, split) };
  });
  const apart = step.columns.flatMap((pair) => (pair.into === null ? lower(pair.column) : []));
  for (const { column, feed } of apart.filter((one) => one.column.source !== 'kind')) {
    const name = names.claim(names.has(column.name) ? `${column.name}, ${short}` : column.name);
    fed.push({ column: adopted(column, `${making.id}/${column.id}`, name), feed: stacked(NOTHING, feed, split) });
  }
  const totals = new Set([...(await sheet.totalRows()), ...[...(await other.totalRows())].map((row) => row + split)]);
  // Every row says whether it is a total, though only one of the two datasets did.
  const at = fed.findIndex(({ column }) => column.source === 'kind');
  if (at >= 0 || totals.size > 0) {
    const kinds = Array.from({ length: split + added }, (_, row) => (totals.has(row) ? 'total' : 'data'));
    const { id = `${making.id}#kind`, name = names.claim('Row kind') } = fed[at]?.column ?? {};
    fed[at < 0 ? fed.length : at] = {
      column: { ...columnFor(id, name, kinds), source: 'kind' },
      feed: computed(kinds),
    };
  }
  const inputs = [
    { sheet, rowOf: (row: number) => (row < split ? row : -1) },
    { sheet: other, rowOf: (row: number) => Math.max(-1, row - split) },
  ];
  return {
    sheet: new ViewSheet({ ...sheet.dataset, rows: split + added }, fed, inputs, totals),
    about: `Stacked with ${plural(added, 'row')} of ${full}, in ${plural(targets.length, 'shared column')}.`,
    warnings: other.dataset.view?.warnings,
  };
}
