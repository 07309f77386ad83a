/** The verdict on a table that has no sibling to be compared with: WebTables' relational filter and header detector. */

import { commonest, share } from '../../base/collections.ts';
import { filledCells, isFilled, ownCells, type Cell, type Row } from '../grid.ts';
import { probability, WEIGHTS, type Weights } from '../../webtables/classifier.ts';
import { headerFeatures, stackedRows } from './header-rows.ts';
import { columnsOf, endsInColon, sampleOf, typeOf, type Sample, type Table } from './sample.ts';
import { tableFeatures } from './table-features.ts';
import { HEADING_WORD } from '../../webtables/heading-words.ts';
import type { TableKind } from '../../model/table-kind.ts';

export interface Verdict {
  kind: TableKind;
  /** The probability that it holds data. */
  data: number;
  /** The probability that it has a header, if it holds data. */
  headed: number;
  /** The indexes of its header's rows. */
  header: number[];
}

/** Row labels on the left, and one sort of value in all the other columns. */
function isMatrix(header: readonly Row[], body: readonly Row[]): boolean {
  const [labels = [], ...others] = columnsOf(body);
  if (others.length < 2 || labels[0]?.column !== 0) return false;
  if (header.every(({ cells }) => cells[0] !== undefined && !isFilled(cells[0]))) return true;
  const values = others.flat();
  const usual = commonest(values.map(typeOf));
  const marked = labels.every(({ header: th, bold }) => th || bold) && !values.every(({ bold }) => bold);
  return marked && share(values, (cell) => typeOf(cell) === usual) > 0.9;
}

/** The days of a month in rows of seven. */
function isCalendar({ full }: Sample): boolean {
  const cells = full.length >= 4 && full.length <= 8 ? filledCells(full) : [];
  const days = cells.filter(({ text }) => /^\d\d?$/.test(text));
  const weekApart = days.filter((day) =>
    days.some(({ column, text }) => column === day.column && Math.abs(Number(text) - Number(day.text)) === 7),
  );
  return weekApart.length >= 26 && weekApart.length >= 0.6 * cells.length;
}

/** Labels with a field beside each, to be filled in. */
function isForm({ fields = 0 }: Table, { full }: Sample): boolean {
  return fields >= full.length && share(full, (row) => ownCells(row).slice(0, 1).some(endsInColon)) > 0.5;
}

/** With fewer than two full rows there is nothing to compare, and only labels that are marked as such show data. */
function judgeSmall({ fields }: Table, { rows, full }: Sample): Verdict {
  const [top, ...below] = full.length > 0 ? full : rows;
  const [label, ...others] = top ? ownCells(top) : [];
  const values = [...others, ...filledCells(below)];
  const plain = values.every(
    (cell) => cell.text !== '' && cell.nested.length === 0 && !(cell.clickable && cell.content.length > 1),
  );
  const data =
    !fields &&
    label !== undefined &&
    (label.header || endsInColon(label)) &&
    plain &&
    (others.length > 0 || below.length > 1);
  const header = top && label?.header && others.every((cell) => cell.header) ? [top.index] : [];
  return {
    kind: !data ? 'layout' : header.length > 0 ? 'relational' : 'entity',
    data: Number(data),
    headed: header.length,
    header,
  };
}

/** Four plain cells are two labels with their values more often than a header with one record. */
function isTwoPairs({ full }: Sample): boolean {
  const rows = full.map(ownCells);
  const heads = ({ header, bold, text }: Cell): boolean => header || bold || HEADING_WORD.test(text);
  const labelled = ([label, , more]: readonly Cell[]): boolean =>
    label !== undefined && typeOf(label) === 'words' && !more;
  return rows.length === 2 && rows.every(labelled) && !rows[0]?.every(heads);
}

export function judgeTable(grid: Table, weights: Weights = WEIGHTS): Verdict {
  const sample = sampleOf(grid);
  const { full } = sample;
  if (full.length < 2) return judgeSmall(grid, sample);
  const features = tableFeatures(grid, sample);
  const data = isCalendar(sample) || isForm(grid, sample) ? 0 : probability(weights.data, features);
  const headed = probability(weights.header, headerFeatures(sample));
  const stack = headed >= 0.5 ? stackedRows(full) : [];
  const verdict = { data, headed, header: stack.map(({ index }) => index) };
  if (data < 0.5) return { ...verdict, kind: 'layout' };
  if (isTwoPairs(sample)) return { ...verdict, header: [], kind: 'entity' };
  if (stack.length > 0)
    return { ...verdict, kind: isMatrix(stack, full.slice(stack.length)) ? 'matrix' : 'relational' };
  const paired = share(full, (row) => ownCells(row).length % 2 === 0) > 0.5;
  return { ...verdict, kind: paired && probability(weights.entity, features) >= 0.5 ? 'entity' : 'relational' };
}
