/**
 * Reads the middle of a very long table a part at a time, so that its cells are never all in memory. Each part is read
 * between the table's ends. That gives what the whole would where every row is a plain record, which is checked as it goes.
 */

import { unique } from '../../base/collections.ts';
import type { Pattern } from '../../model/model.ts';
import { isEmphasised, isMultiCell, isTotalRow } from '../cell-looks.ts';
import { ownCells, type Grid, type Row } from '../grid.ts';
import type { Field } from './field.ts';
import { readTable } from './read-table.ts';

/** The table has rows that hang on others, such as sections or totals, and must be read whole. */
export class IrregularTable extends Error {}

/** Some rows of a table, and what they give. */
export interface Part {
  rows: Row[];
  fields: readonly Field[];
}

function readsRowByRow({ layouts, cycles, rounds }: Pattern): boolean {
  const [layout] = layouts;
  if (!layout || layouts.length > 1 || cycles || rounds || layout.headersBelow) return false;
  return layout.headers.every(({ repeats, entries, interleaved }) => repeats && !entries?.keys.length && !interleaved);
}

const hasStub = ({ cells }: Row): boolean => cells.slice(0, 1).some(isEmphasised);

/** Nothing in it bears on how other rows are read, beyond what the `model` row does. */
function isPlain(row: Row, model: Row): boolean {
  return (
    isMultiCell(row) && !isTotalRow(row) && hasStub(row) === hasStub(model) && ownCells(row).some(({ bold }) => !bold)
  );
}

const labelsKey = (labels: readonly string[]): string => labels.join('\n');

/** Tells the parts whose rows are records like the `model`. `ends` are the fields of all the rows that the grid has. */
function likenessTo(model: Part, ends: readonly Field[]): (part: Part) => boolean {
  const [row, record] = [model.rows[0], model.fields[0]?.record];
  const known = new Set(ends.map(({ labels }) => labelsKey(labels)));
  // A row that leaves the first column empty may go on from the one above.
  const first = ends.find((field) => field.record?.block === record?.block && !field.unnamed);
  if (!row || !record || !first) return () => false;
  return ({ rows, fields }) => {
    const labels = unique(fields.map((field) => field.labels));
    const firsts = new Set(labels.filter((own) => labelsKey(own) === labelsKey(first.labels)));
    const opened = unique(fields.filter((field) => firsts.has(field.labels)).map(({ cell }) => cell.row));
    return (
      opened.length === rows.length &&
      rows.every((own, at) => own.index === opened[at] && isPlain(own, row)) &&
      fields.every((field) => field.record?.block === record.block && field.record.section === record.section) &&
      labels.every((own) => known.has(labelsKey(own)))
    );
  };
}

/** `fields` are those of the rows that the grid has. The parts are in the order of the table. */
export function* partsOf(grid: Grid, pattern: Pattern, fields: readonly Field[]): Generator<Part> {
  const { rows, middle } = grid;
  if (!middle) {
    yield { rows, fields };
    return;
  }

  const cut = rows.findIndex(({ index }) => index > middle.from);
  const resumed = fields.findIndex(({ cell }) => cell.row > middle.from);
  const rowAt = (at: number): Part => ({
    rows: rows.slice(at, at + 1),
    fields: fields.filter(({ cell }) => cell.row === rows[at]?.index),
  });
  const [above, below] = [rowAt(cut - 1), rowAt(cut)];
  const isLike = likenessTo(above, fields);
  if (!readsRowByRow(pattern) || cut < 0 || !isLike(above) || !isLike(below)) throw new IrregularTable();

  yield { rows: rows.slice(0, cut), fields: fields.slice(0, resumed) };
  for (const own of middle.parts()) {
    const all = readTable({ ...grid, rows: [...rows.slice(0, cut), ...own, ...rows.slice(cut)] }, pattern);
    const part = { rows: own, fields: all.slice(resumed, resumed - fields.length) };
    if (!isLike(part)) throw new IrregularTable();
    yield part;
  }
  yield { rows: rows.slice(cut), fields: fields.slice(resumed) };
}
