/** Reads the rows under a header: templates 1 and 3. Values go to labels by column, so a gap shifts nothing. */

import { chunks } from '../../base/collections.ts';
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
import { goesOn, type Columns } from './entries.ts';
import {
  cellsUnder,
  headerColumns,
  joinSigns,
  sideBySide,
  tellApart,
  unnamedColumn,
  type HeaderColumn,
} from './header-columns.ts';

export interface Block {
  rule: HeaderRule;
  /** The rule's index among the pattern's. */
  index: number;
  header: Row[];
  body: Row[];
  /** The sections that the block stands in, outermost first. */
  sections: string[];
}

/** Spanning rows that each follow a record, and close the table, describe those records. Otherwise they open sections. */
function spanningRowsAreNotes(body: readonly Row[]): boolean {
  const spanning = body.filter(isSpanning);
  const [first, last] = [body[0], body.at(-1)];
  if (!first || !last || isSpanning(first) || spanning.some((row) => ownCells(row).some(isEmphasised))) return false;
  return isSpanning(last) || spanning.some((row) => row.cells.length > 1);
}

/** Where sections stand out, plain spanning rows that only ever follow a record describe it too. */
function plainRowsAreNotes(body: readonly Row[]): boolean {
  const standsOut = (row: Row): boolean => ownCells(row).some(isEmphasised);
  const plain = [...body.entries()].filter(([, row]) => isSpanning(row) && !standsOut(row));
  const followsRecord = ([at]: [number, Row]): boolean => at > 0 && !isSpanning(body[at - 1] as Row);
  return (
    plain.length > 1 && plain.every(followsRecord) && body.slice(0, 1).some((row) => isSpanning(row) && standsOut(row))
  );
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
  const parts = sideBySide(headerColumns(block.header, side, title)).map((columns) => tellApart(columns, rule));
  const edge = parts.at(-1)?.at(-1)?.to ?? 0;
  const notes = rule.width > 1 && spanningRowsAreNotes(body);
  const plainNotes = rule.width > 1 && plainRowsAreNotes(body);
  const fields: Field[] = [];
  const labelsOf = new Map<HeaderColumn, string[]>();
  let section = title ? labelOf(title) : (block.sections.at(-1) ?? '');
  let last: LocalRecord | undefined;
  /** The row that opened the last record, and where that record's fields start. */
  let entry: { columns: Columns; from: number } | undefined;
  const entries = parts.length === 1 ? rule.entries : undefined;
  const firstNamed = Math.max(0, parts[0]?.findIndex(({ unnamed }) => !unnamed) ?? 0);
  const plainStubs = !body.some((row) => isMultiCell(row) && row.cells.slice(0, 1).some(isEmphasised));

  function addField(column: HeaderColumn, cells: Cell[], record: LocalRecord, stub: boolean): void {
    let labels = labelsOf.get(column);
    if (!labels)
      labelsOf.set(column, (labels = [...outer, ...(stub && column.unnamed ? ['Row label'] : column.labels)]));
    // An icon beside the text under one label is decoration.
    const shown = cells.length > 1 && cells.some((cell) => !cell.image) ? cells.filter((cell) => !cell.image) : cells;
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
  function extendField(column: HeaderColumn, cells: Cell[], record: LocalRecord, from: number): void {
    const field = fields.slice(from).find(({ labels }) => labels === labelsOf.get(column));
    if (field?.content.length) field.content = [...field.content, ...joinAcross(cells)];
    else addField(column, cells, record, false);
  }
  const name = `header ${header}`;
  const newRecord = (total: boolean): LocalRecord => ({
    block: name,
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
      entry = undefined;
      if (!notes && !(plainNotes && !isEmphasised(lone))) section = opens ? labelOf(lone) : section;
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
      if (entries && entry && last && !total && goesOn(entry.columns, under, firstNamed, entries)) {
        for (const [position, own] of under.entries())
          if (own.length > 0) extendField(columns[position] as HeaderColumn, own, last, entry.from);
        continue;
      }
      if (entries?.blank === 'ditto' && !total && under[firstNamed]?.length === 0)
        under[firstNamed] = entry?.columns[firstNamed] ?? [];
      entry = total ? undefined : { columns: under, from: fields.length };
      const record = (last = newRecord(total));
      columns.forEach((column, position) => {
        // The word "Total" across several columns is not a value of each.
        const all = under[position] ?? [];
        const own = total ? all.filter((cell) => cell !== cells[0] || cell.column >= column.from) : all;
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
