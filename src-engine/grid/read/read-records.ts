/** Reads the rows under a header: templates 1 and 3. Values go to labels by column, so a gap shifts nothing. */

import { chunks, getOrInsert, tally, unique } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import { isFilled, isLine, ownCells, type Cell, type Grid, type Line, type Row } from '../grid.ts';
import {
  canLabel,
  isEmphasised,
  isMultiCell,
  isNumeric,
  isSpanning,
  isTotalRow,
  holdsOwnLabels,
} from '../cell-looks.ts';
import { PAIR_ROWS, type HeaderRule } from '../../model/model.ts';
import { joinAcross, labelOf, type Field, type LocalRecord } from './field.ts';

export interface Block {
  rule: HeaderRule;
  /** The rule's index among the pattern's. */
  index: number;
  header: Row[];
  body: Row[];
  /** The sections that the block stands in, outermost first. */
  sections: string[];
}

interface HeaderColumn {
  from: number;
  to: number;
  labels: string[];
  unnamed: boolean;
  /** Its own label is alone under the one above, as a unit is, and means little without it. */
  qualifies?: boolean;
  cell: Cell;
  labelCells?: Cell[];
}

const covers = (cell: Cell, column: number): boolean => cell.column <= column && column < cell.column + cell.columnSpan;

function unnamedColumn(cell: Cell): HeaderColumn {
  return { from: cell.column, to: cell.column + 1, labels: [`Column ${cell.column + 1}`], unnamed: true, cell };
}

/** Each column of the header, with the labels above it from the top down. */
function headerColumns({ header }: Block, side: Cell | undefined, title: Cell | undefined): HeaderColumn[] {
  const lowest = header.at(-1)?.cells.filter((cell) => cell !== side) ?? [];

  // Cells run from left to right, so each row is gone over once.
  const reached = header.map(() => 0);
  function coverOf(cells: readonly Cell[], level: number, column: number): Cell | undefined {
    let at = reached[level] ?? 0;
    for (let cell = cells[at]; cell && cell.column + cell.columnSpan <= column;) cell = cells[++at];
    const found = cells[(reached[level] = at)];
    return found && covers(found, column) ? found : undefined;
  }

  return lowest.map((cell) => {
    const above = unique(header.flatMap(({ cells }, level) => coverOf(cells, level, cell.column) ?? []));

    const labels = above.filter((other) => other.text !== '' && other !== title && (canLabel(other) || other === cell));
    const named = isFilled(cell) || labels.some((other) => other.columnSpan === cell.columnSpan);
    const to = cell.column + cell.columnSpan;
    return named && labels.length > 0
      ? {
          from: cell.column,
          to,
          labels: labels.map(labelOf),
          unnamed: false,
          qualifies: labels.at(-2)?.columnSpan === cell.columnSpan,
          cell,
          labelCells: labels,
        }
      : { ...unnamedColumn(cell), to };
  });
}

/** A header that repeats across the page (`Name Score Name Score`) has several records in each row. */
function sideBySide(columns: HeaderColumn[]): HeaderColumn[][] {
  const named = columns.filter(({ unnamed }) => !unnamed);
  const names = named.map(({ labels }) => labels.join('\n'));
  const period = names.indexOf(names[0] ?? '', 1);
  const periodic = period >= 2 && names.length % period === 0 && names.every((name, at) => name === names[at % period]);
  if (!periodic) return [columns];
  return Array.from({ length: names.length / period }, (_, at) => named.slice(at * period, (at + 1) * period));
}

/** A label that stands twice (`Height Rank Weight Rank`) goes under the label before it. */
function tellApart(columns: HeaderColumn[], rule: HeaderRule): HeaderColumn[] {
  const counts = tally(columns.map(({ labels }) => labels.join('\n')));
  let before: string[] = [];
  return columns.map((column) => {
    const { labels } = column;
    const depends = (counts.get(labels.join('\n')) ?? 0) > 1 || rule.dependents.includes(foldText(labels.join(' ')));
    if (depends && before.length > 0) return { ...column, labels: [...before, ...labels.slice(-1)] };
    before = depends ? [] : labels;
    return column;
  });
}

/** The cells of a row under each column. Both lists run left to right. */
function cellsUnder(columns: readonly HeaderColumn[], cells: readonly Cell[]): Cell[][] {
  let first = 0;
  return columns.map(({ from, to }) => {
    while (cells[first] && (cells[first] as Cell).column + (cells[first] as Cell).columnSpan <= from) first++;
    const under: Cell[] = [];
    for (let at = first; cells[at] && (cells[at] as Cell).column < to; at++) under.push(cells[at] as Cell);
    return under;
  });
}

const [BEFORE_NUMBER, AFTER_NUMBER] = [/^(?:[A-Z]{0,2}\p{Sc} ?\(?|\()$/u, /^(?:[)%\p{Sc}] ?){1,2}$/u];

/** In accounts, `$` and `)` have columns of their own, with no label. They go to the number beside them. */
function joinSigns(columns: readonly HeaderColumn[], under: Cell[][]): void {
  under.forEach((cells, at) => {
    const [sign] = cells;
    if (!sign || cells.length > 1) return;
    const [before, after] = [under[at - 1], under[at + 1]];
    const [left, right] = [before?.at(-1), after?.[0]];
    const opens = BEFORE_NUMBER.test(sign.text) && right && isNumeric(right) && !/^\p{Sc}/u.test(right.text);
    if (opens && columns[at]?.unnamed) after?.unshift(...cells.splice(0));
    else if (opens && columns[at + 1]?.unnamed) cells.push(...(after?.splice(0) ?? []));
    else if (AFTER_NUMBER.test(sign.text) && columns[at]?.unnamed) {
      const number = left ? before : under[at - 2];
      if (number?.some(isNumeric)) number.push(...cells.splice(0));
    }
  });
}

/** Spanning rows that each follow a record, and close the table, describe those records. Otherwise they open sections. */
function spanningRowsAreNotes(body: readonly Row[]): boolean {
  const spanning = body.filter(isSpanning);
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last || isSpanning(first) || spanning.some((row) => ownCells(row).some(isEmphasised))) return false;
  return isSpanning(last) || spanning.some((row) => row.cells.length > 1);
}

/** A section whose row has empty cells in place of a span. */
function isEmphasisedAlone(row: Row): boolean {
  return !isMultiCell(row) && row.cells.slice(0, 1).some(isEmphasised);
}

/** Bold numbers under plain ones, with nothing to say whose they are. */
function isUnnamedTotal(row: Row, body: readonly Row[]): boolean {
  const allBold = (one: Row): boolean => ownCells(one).every((cell) => cell.bold);
  const unnamed = !row.cells.slice(0, 1).some(isFilled) && ownCells(row).every(isNumeric);
  return unnamed && body.length > 2 && allBold(row) && body.filter(allBold).length === 1;
}

/** The total in the last row is that of the whole table, unless each section closes with one and it is the last section's. */
function closesAllSections(body: readonly Row[]): boolean {
  const [before, others] = [body.at(-2), body.slice(0, -1)];
  return (
    others.filter(isSpanning).length > 1 && before !== undefined && (isTotalRow(before) || !others.some(isTotalRow))
  );
}

function withoutColon(part: Line | Grid): Line | Grid {
  return isLine(part) ? { ...part, text: part.text.replace(/(?<=.)\s*:$/, '') } : part;
}

/** Reads each row of the header with its share of the rows, and joins what they give into one record for each turn. */
function readInterleaved(block: Block): Field[] {
  const { header, body, rule } = block;
  const fields: Field[] = [];
  for (const turn of chunks(
    body.filter((row) => !isSpanning(row)),
    header.length,
  )) {
    let record: LocalRecord | undefined;
    for (const [at, row] of turn.entries()) {
      const [labels, values] = [header[at] as Row, row].map((one) => ({
        ...one,
        cells: one.cells.filter((cell) => cell.row === one.index),
      }));
      for (const field of readStacked({
        ...block,
        rule: { ...rule, stubs: 0 },
        header: [labels as Row],
        body: [values as Row],
      })) {
        fields.push({ ...field, record: (record ??= field.record) });
      }
    }
  }
  return fields;
}

export function readRecords(block: Block): Field[] {
  return block.rule.interleaved && block.header.length > 1 && block.body.length > 0
    ? readInterleaved(block)
    : readStacked(block);
}

function readStacked(block: Block): Field[] {
  const { rule, index: header, body } = block;
  // A label on the left that spans the header and its records names the whole block.
  const corner = block.header[0]?.cells[0];
  const side =
    corner && corner.rowSpan > block.header.length && canLabel(corner) && body.some((row) => row.cells[0] === corner)
      ? corner
      : undefined;
  const outer = [...(rule.repeats ? [] : block.sections), ...(side ? [labelOf(side)] : [])];
  const title =
    rule.variedGroups && block.header.length > 1 && corner?.rowSpan === 1 && isFilled(corner) ? corner : undefined;
  const parts = sideBySide(headerColumns(block, side, title)).map((columns) => tellApart(columns, rule));
  const edge = parts.at(-1)?.at(-1)?.to ?? 0;
  const notes = rule.width > 1 && spanningRowsAreNotes(body);
  const fields: Field[] = [];
  const labelsOf = new Map<HeaderColumn, string[]>();
  let section = title ? labelOf(title) : (block.sections.at(-1) ?? '');
  let last: LocalRecord | undefined;
  const plainStubs = !body.some((row) => isMultiCell(row) && row.cells.slice(0, 1).some(isEmphasised));

  function addField(column: HeaderColumn, cells: Cell[], record: LocalRecord, stub: boolean): void {
    const labels = getOrInsert(labelsOf, column, () => [
      ...outer,
      ...(stub && column.unnamed ? ['Row label'] : column.labels),
    ]);
    // An icon beside the text under one label is decoration.
    const shown = cells.some((cell) => !cell.image) ? cells.filter((cell) => !cell.image) : cells;
    const cell = shown[0] ?? column.cell;
    const content = stub ? joinAcross(shown).map(withoutColon) : joinAcross(shown);
    fields.push({
      labels,
      role: stub ? 'row-label' : column.qualifies ? 'sub-field' : 'field',
      content,
      cell,
      labelCells: column.labelCells,
      header,
      record,
      unnamed: column.unnamed,
    });
  }
  const newRecord = (total: boolean): LocalRecord => ({
    block: `header ${header}`,
    section,
    total,
    repeats: rule.repeats || parts.length > 1,
  });

  for (const [at, row] of body.entries()) {
    const lone =
      rule.width > 1 && (isSpanning(row) || (plainStubs && isEmphasisedAlone(row))) ? ownCells(row)[0] : undefined;
    if (lone && isTotalRow(row) && holdsOwnLabels(lone)) {
      fields.push({ labels: [], role: 'field', content: lone.content, cell: lone, header: PAIR_ROWS });
      continue;
    }
    if (lone) {
      const closesTable = at === body.length - 1 && body.filter(isSpanning).length === 1;
      // In a table that opens with no section, a link across a row is a "More" and not a section.
      const opens = canLabel(lone) && (!lone.clickable || lone.header || isSpanning(body[0] as Row));
      if (!notes) section = opens ? labelOf(lone) : section;
      else if (last && !closesTable) addField({ ...unnamedColumn(lone), labels: ['Note'] }, [lone], last, false);
      continue;
    }
    const total = isTotalRow(row) || (at === body.length - 1 && isUnnamedTotal(row, body));
    if (total && at === body.length - 1 && !notes && closesAllSections(body)) section = block.sections.at(-1) ?? '';
    const cells = row.cells.filter((cell) => isFilled(cell) && cell !== side);
    for (const part of parts) {
      const beyond = part === parts.at(-1) ? cells.filter((cell) => cell.column >= edge).map(unnamedColumn) : [];
      const columns = beyond.length > 0 ? [...part, ...beyond] : part;
      const under = cellsUnder(columns, cells);
      if (under.every(({ length }) => length === 0)) continue;
      if (columns.some(({ unnamed }) => unnamed)) joinSigns(columns, under);
      const record = (last = newRecord(total));
      columns.forEach((column, position) => {
        // The word "Total" across several columns is not a value of each.
        const own = (under[position] ?? []).filter((cell) => !total || cell !== cells[0] || cell.column >= column.from);
        if (own.length > 0) addField(column, own, record, position < rule.stubs);
        else if (!column.unnamed && fields.length < columns.length) addField(column, [], record, position < rule.stubs);
      });
    }
  }
  if (!last) {
    const record = newRecord(false);
    parts[0]?.forEach((column, position) => {
      if (!column.unnamed) addField(column, [], record, position < rule.stubs);
    });
  }
  return fields;
}
