/** What a table is there for, where that is not to hold the page's data. */

import { share, sum, tally, unique, uniqueBy } from '../../base/collections.ts';
import { hasColon, isEmphasised } from '../cell-looks.ts';
import { labelKey } from '../decoration.ts';
import type { Field } from '../read/field.ts';
import { filledCells, isGrid, isLine, type Cell, type Content, type Grid } from '../grid.ts';
import { readTable } from '../read/read-table.ts';
import { PAIR_ROWS, type SetAsideReason } from '../../model/model.ts';
import type { Draft } from './learn-pattern.ts';

const WITNESSES = 12;
/** A value of this many lines is a part of the page. */
const MANY_LINES = 8;
/** Longer text is a sentence, unless its markup calls it a label. */
const LABEL_WORDS = 8;
/** Among fewer different tables, a true label may well be in only one. */
const LEAST_TO_RECUR = 3;
/** Records with no header are cards when this share of their cells have several lines. */
const CARD_CELLS = 1 / 3;

const textLength = (lines: Content): number =>
  sum(lines, (part) => (isLine(part) && !part.image ? part.text.length : 0));

function holdsOnlyParts(witnesses: readonly Grid[]): boolean {
  const cells = witnesses.flatMap(({ rows }) => filledCells(rows));
  return (
    cells.length <= 2 * witnesses.length ||
    cells.some(({ content, image }) => image || content.length > 2 || content.some(isGrid))
  );
}

/** Its labels are in the text of its cells, or are signs, sentences, pictures or texts that no sibling has. */
function lacksLabels(witnesses: readonly Grid[], fields: readonly Field[]): boolean {
  const holders = tally(witnesses.flatMap(({ rows }) => unique(filledCells(rows).map(labelKey))));
  const labelCells = fields.flatMap((field) => field.labelCells ?? []);
  // Old sites draw all their labels. One picture among texts is an ornament.
  const drawn = unique(labelCells.flatMap(({ image, key }) => (image ? key : []))).length > 1;
  const isSound = (cell: Cell): boolean => {
    if (cell.header) return true;
    if (!/[\p{L}\d]/u.test(cell.text) || (cell.image && !drawn) || cell.text.split(/\s/).length > LABEL_WORDS)
      return false;
    return hasColon(cell) || witnesses.length < LEAST_TO_RECUR || (holders.get(cell.key) ?? 0) > 1;
  };
  const isLabelled = ({ header, labelCells: own = [], unnamed }: Field): boolean =>
    header !== PAIR_ROWS || unnamed === true || own.some(isSound);
  return share(fields, isLabelled) < 0.5;
}

/** Rows of one cell and one look are a list, though a few pages have some items in common. */
function listsItems(witnesses: readonly Grid[], fields: readonly Field[]): boolean {
  const isPlainRow = ({ cell, labelCells: [label] = [] }: Field): boolean =>
    label !== undefined &&
    label.column === cell.column &&
    label.style === cell.style &&
    !label.header &&
    !hasColon(label);
  const uses = tally(fields.map(({ labels }) => labels.join('\n')));
  const steady = share([...uses.values()], (count) => count >= witnesses.length);
  return share(fields, isPlainRow) > 0.5 && steady < 0.5;
}

/** Its values are whole blocks of the page, under a heading or two. */
function framesBlocks(fields: readonly Field[]): boolean {
  const labels = unique(fields.map((field) => field.labels[0]));
  const isHeaded = ({ cell: { content } }: Field): boolean => content.some((part) => isLine(part) && part.heading);
  const isBlock = (field: Field): boolean =>
    (labels.length === 1 && field.cell.content.some(isGrid)) ||
    field.cell.content.length >= MANY_LINES ||
    isHeaded(field);
  const isSection = (field: Field): boolean => isHeaded(field) && field.cell.content.length > 1;
  if (labels.length === 1 && share(fields, ({ role }) => role === 'sub-field') > 0.5) return true;
  return share(fields, labels.length <= 2 ? isBlock : isSection) > 0.5;
}

function laysOutCards(fields: readonly Field[]): boolean {
  return fields.every(({ unnamed }) => unnamed) && share(fields, ({ cell }) => cell.content.length > 1) >= CARD_CELLS;
}

/** The pattern would leave most of the table's own text unread. */
function isMostlyUnread(witnesses: readonly Grid[], fields: readonly Field[]): boolean {
  const used = new Set(
    fields.flatMap(({ cell, labelCells = [] }) => [cell, ...labelCells].flatMap(({ content }) => content)),
  );
  for (const { content } of fields) for (const part of content) used.add(part);
  const plain = witnesses
    .flatMap(({ rows }) => filledCells(rows))
    .filter((cell) => !cell.clickable && !isEmphasised(cell));
  return (
    textLength(plain.flatMap(({ content }) => content.filter((part) => !used.has(part)))) > 2 * textLength([...used])
  );
}

/** The table only holds parts of the page in place, and is no grid of labels and values, or of records. */
export function isLayout(grids: readonly Grid[], draft: Draft | SetAsideReason): boolean {
  const witnesses = uniqueBy(grids, ({ fingerprint }) => fingerprint).slice(0, WITNESSES);
  if (typeof draft === 'string') return draft === 'saved' && holdsOnlyParts(witnesses);
  const read = witnesses.flatMap((grid) => readTable(grid, draft));
  const fields = read.filter(({ role }) => role !== 'title');
  return (
    lacksLabels(witnesses, fields) ||
    listsItems(witnesses, fields) ||
    framesBlocks(fields) ||
    laysOutCards(fields) ||
    isMostlyUnread(witnesses, read)
  );
}
