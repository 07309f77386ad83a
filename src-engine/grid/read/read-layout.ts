/** Reads a table's rows by a layout (section 3.3), top to bottom: blocks of records, pair rows and lone cells. */

import { getOrInsert, unique } from '../../base/collections.ts';
import { numberless } from '../../html/fold-text.ts';
import { isFilled, ownCells, type Cell, type Content, type Row } from '../grid.ts';
import { canLabel, hasColon, isEmphasised, isMultiCell, holdsOwnLabels, mayHead, shapeOf } from '../cell-looks.ts';
import { PAIR_ROWS, type Layout } from '../../model/model.ts';
import { type Field, type LocalRecord } from './field.ts';
import { blockAt, headerRuleOf } from './find-blocks.ts';
import { setOf } from '../../base/known-sets.ts';
import { contentOf, guessRoles, pairsOf, type Pair } from './pair-rows.ts';
import { parallelFields, runsInParallel } from './parallel-lines.ts';
import { readRecords } from './read-records.ts';
import { headersFirst, loneCellOf } from './row-roles.ts';
import { Sections } from './sections.ts';

export interface Reading {
  layout: Layout;
  /** How many header rules the pattern's earlier layouts have. */
  headerOffset: number;
  /** Headings that vary each open a record. */
  cycles: boolean;
  isKnown: (key: string) => boolean;
}

const ROWS_ABOVE_TITLE = 3;

/** Rows are often shaded in turn, so a further item of a value need not have the first one's style. */
function isItemLike(cell: Cell, first: Cell): boolean {
  if (cell.style === first.style) return true;
  const alike = cell.column === first.column && cell.bold === first.bold && cell.clickable === first.clickable;
  return alike && cell.content.length === 1 && first.content.length === 1 && !cell.image && !holdsOwnLabels(cell);
}

class LayoutReader {
  readonly fields: Field[] = [];
  private readonly sections = new Sections();
  /** A label that has had no value yet, and the field that lone values are added to. */
  private waiting: Cell | undefined;
  private open: Field | undefined;
  /** The last field of each pair in the row, which a row with an empty label continues. */
  private above: (Field | undefined)[] = [];
  private readonly columnRecords = new Map<number, LocalRecord>();
  private valueColumns: number[] = [];
  /** The row below a title that is known by its form. What stands alone there goes with it. */
  private underTitle = -1;

  constructor(private readonly reading: Reading) {}

  read(rows: readonly Row[]): void {
    const { layout, headerOffset } = this.reading;
    if (layout.wide) {
      const starts = rows.flatMap((row) =>
        row.cells.filter((_, index) => layout.shapes[shapeOf(row)]?.[index] === 'V'),
      );
      this.valueColumns = unique(starts.map(({ column }) => column)).sort((a, b) => a - b);
    }
    let first = true;
    for (let at = 0; at < rows.length; at++) {
      const row = rows[at] as Row;
      const block = blockAt(rows, at, layout, first);
      if (block) {
        this.beginRow();
        const index = headerOffset + layout.headers.indexOf(block.rule);
        if (!block.rule.overPairs) {
          for (const field of readRecords({ ...block, index, sections: this.sections.path })) this.fields.push(field);
          this.sections.settle();
        }
        [first, at, this.above] = [false, block.end - 1, []];
        continue;
      }
      const lone = loneCellOf(row, layout.shapes);
      if (this.isHead(row)) for (const cell of ownCells(row)) this.readHead(cell);
      else if (lone) this.readLone(lone, this.isTop(rows, at), rows[at + 1]);
      else this.readPairRow(row);
    }
    if (this.waiting && hasColon(this.waiting)) this.addField([this.waiting], this.waiting, []);
  }

  /** Whether a row stands where a title does. Pictures and their captions may come before it. */
  private isTop(rows: readonly Row[], at: number): boolean {
    if (at > ROWS_ABOVE_TITLE || this.waiting || this.sections.path.length > 0) return false;
    if (this.fields.some(({ labels }) => labels.length > 0)) return false;
    const opening = rows.slice(at, ROWS_ABOVE_TITLE + 1).map((row) => loneCellOf(row, this.reading.layout.shapes));
    const emphasised = opening.findIndex((cell) => !cell || isEmphasised(cell));
    return emphasised === 0 || (at === 0 && !opening[emphasised]);
  }

  private get isOpening(): boolean {
    return (
      this.sections.path.length === 0 &&
      this.fields.every(({ role, labels }) => role === 'title' || labels.length === 0)
    );
  }

  /** Whether a row opens with a cell of a style in which the siblings' texts vary, and which is no known label. */
  private isHead(row: Row): boolean {
    const { layout, isKnown } = this.reading;
    if (!layout.headStyles || this.waiting) return false;
    const [cell, ...others] = ownCells(row);
    if (!cell || !mayHead(cell) || isKnown(cell.key) || setOf(layout.loneLabels).has(cell.key)) return false;
    if (layout.titleForms?.includes(numberless(cell.key))) return false;
    const { anywhere, opening, pairs } = layout.headStyles;
    if (isMultiCell(row)) return others.length === 1 && pairs.includes(cell.style) && this.isOpening;
    return anywhere.includes(cell.style) || (opening.includes(cell.style) && this.isOpening);
  }

  /** Above the labels it is the title, or a line of the subtitle. Further down it has no label, unless it opens a record. */
  private readHead(cell: Cell): void {
    const [title, subtitle] = this.isOpening ? this.fields.filter(({ role }) => role === 'title') : [];
    this.beginRow();
    this.above = [];
    if (subtitle) this.extend(subtitle, cell, cell.content);
    else if (title && this.reading.cycles) this.extend(title, cell, cell.content);
    else if (this.isOpening || this.reading.cycles) this.addTitle(cell);
    else this.fields.push({ labels: [], role: 'title', content: cell.content, cell, header: PAIR_ROWS });
  }

  /** A lone label that no lone value followed opens a section. */
  private beginRow(): void {
    if (this.waiting) this.sections.enter(this.waiting);
    this.waiting = this.open = undefined;
  }

  private addField(labelCells: Cell[], cell: Cell, content: Content): Field {
    const { labels, subField } = this.sections.labelsFor(labelCells);
    const field: Field = {
      labels,
      role: subField ? 'sub-field' : 'field',
      content: [...content],
      cell,
      labelCells,
      header: PAIR_ROWS,
    };
    this.fields.push(field);
    return field;
  }

  private addTitle(cell: Cell, record?: LocalRecord): void {
    const earlier =
      (this.reading.layout.titleForms ?? this.reading.layout.headStyles) && !record && !this.reading.cycles
        ? this.fields.filter(({ role }) => role === 'title').length
        : 0;
    this.fields.push({
      labels: [earlier === 0 ? 'Title' : earlier === 1 ? 'Subtitle' : `Subtitle ${earlier}`],
      role: 'title',
      content: [...cell.content],
      cell,
      header: PAIR_ROWS,
      record,
      unnamed: true,
    });
  }

  /** Text that no label stands over. It gives values only where it has `Label: value` lines. */
  private addUnlabelled(cell: Cell): void {
    this.fields.push({ labels: [], role: 'field', content: cell.content, cell, header: PAIR_ROWS });
  }

  private extend(field: Field, cell: Cell, content: Content): void {
    if (field.content.length === 0) field.cell = cell;
    for (const part of content) field.content.push(part);
  }

  private isLoneLabel(cell: Cell, next: Row | undefined): boolean {
    const { layout } = this.reading;
    if (!canLabel(cell)) return false;
    if (setOf(layout.loneLabels).has(cell.key)) return true;
    if (holdsOwnLabels(cell) && !cell.header) return false;
    if (hasColon(cell) || cell.header) return true;
    if (setOf(layout.valueStyles).has(cell.style)) return false;
    if (setOf(layout.labelStyles).has(cell.style)) return !cell.clickable || cell.bold;
    if (this.waiting) return false;
    const below = next && loneCellOf(next, layout.shapes);
    const takesTurn = layout.alternates && below !== undefined && !setOf(layout.loneLabels).has(below.key);
    return cell.bold || takesTurn;
  }

  private readLone(cell: Cell, top: boolean, next: Row | undefined): void {
    const { layout, cycles } = this.reading;
    const known = setOf(layout.loneLabels).has(cell.key);
    const titleLike = cell.nested.length === 0 && !cell.image && (isEmphasised(cell) || (top && !holdsOwnLabels(cell)));
    const above = this.above.at(-1);
    if (above && above === this.fields.at(-1) && !this.waiting && !known && layout.runOnStyles?.includes(cell.style)) {
      this.extend(above, cell, cell.content);
    } else if (
      this.fields.every(({ role, labels }) => role === 'title' || labels.length === 0) &&
      layout.titleForms?.includes(numberless(cell.key))
    ) {
      this.beginRow();
      this.addTitle(cell);
      this.underTitle = cell.row + 1;
    } else if (
      cell.row === this.underTitle &&
      !known &&
      !cell.image &&
      canLabel(cell) &&
      !holdsOwnLabels(cell) &&
      !hasColon(cell) &&
      next &&
      loneCellOf(next, layout.shapes)
    ) {
      this.addTitle(cell);
    } else if (!known && titleLike && !hasColon(cell) && (top ? layout.titled : cycles && !this.waiting)) {
      this.beginRow();
      this.addTitle(cell);
    } else if (this.isLoneLabel(cell, next)) {
      // Of two like labels, the first is a field left empty if the second has its value below.
      const below = next && loneCellOf(next, layout.shapes);
      const like = this.waiting?.style === cell.style && below !== undefined && !this.isLoneLabel(below, undefined);
      if (this.waiting && like) this.addField([this.waiting], this.waiting, []);
      else this.beginRow();
      [this.waiting, this.open] = [cell, undefined];
    } else if (this.waiting) {
      const label = this.waiting;
      this.waiting = undefined;
      this.open = this.addField([label], cell, cell.content);
    } else if (this.open && (this.open.content.length === 0 || isItemLike(cell, this.open.cell) || layout.alternates)) {
      this.extend(this.open, cell, cell.content);
    } else {
      this.beginRow();
      this.addUnlabelled(cell);
    }
  }

  private readPairRow(row: Row): void {
    const { layout } = this.reading;
    const roles = layout.shapes[shapeOf(row)] ?? guessRoles(row, layout.shapes, this.reading.isKnown);
    const pairs = roles ? pairsOf(row, roles) : [];
    const [only] = pairs.length === 1 && !isMultiCell(row) ? (pairs[0]?.labels ?? []) : [];
    this.beginRow();
    const isSection =
      only &&
      (setOf(layout.loneLabels).has(only.key) ||
        ((only.bold || only.header) && setOf(layout.labelStyles).has(only.style)));
    if (isSection && canLabel(only) && !this.reading.isKnown(only.key)) {
      this.waiting = only;
      return;
    }
    if (!roles) for (const cell of row.cells) if (cell.row === row.index && isFilled(cell)) this.addUnlabelled(cell);
    pairs.forEach((pair, position) => {
      this.above[position] = this.readPair(pair, row, this.above[position]);
    });
  }

  private readPair({ labels, values }: Pair, row: Row, above: Field | undefined): Field | undefined {
    const filled = values.map(({ cell }) => cell).filter(isFilled);
    const [first] = filled;
    if (!labels.every(canLabel)) {
      for (const cell of [...labels, ...filled]) if (cell.row === row.index) this.addUnlabelled(cell);
      return undefined;
    }
    if (this.reading.layout.wide && filled.length > 0) return void this.readColumns(labels, values);
    const content = contentOf({ labels, values });
    const continues = labels.every((cell) => cell.row < row.index);
    if (!continues && labels.length === 1 && first && filled.length === 1 && runsInParallel(labels[0] as Cell, first)) {
      this.fields.push(...parallelFields(labels[0] as Cell, first, this.sections.path));
      return undefined;
    }
    if (!continues) {
      const field = this.addField(labels, first ?? (labels[0] as Cell), content);
      this.open = first ? undefined : field;
      return field;
    }
    if (!first || first.row < row.index) return above;
    const heading = labels.length === 0 && first.bold && canLabel(first) && !above?.cell.bold;
    if (heading) this.addTitle(first);
    else if (above && this.fields.at(-1)?.role !== 'title') this.extend(above, first, content);
    else this.addUnlabelled(first);
    return above;
  }

  /** Template 2 with n > 1. A value that spans several columns belongs to each. */
  private readColumns(labelCells: Cell[], values: Pair['values']): void {
    const labels = labelCells.length > 0 ? this.sections.labelsFor(labelCells).labels : undefined;
    for (const column of this.valueColumns) {
      const cell = values.find(
        (value) => value.cell.column <= column && column < value.cell.column + value.cell.columnSpan,
      )?.cell;
      const record = getOrInsert(this.columnRecords, column, () => ({
        block: 'columns',
        section: '',
        total: false,
        repeats: true,
      }));
      if (cell && labels)
        this.fields.push({ labels, role: 'field', content: cell.content, cell, labelCells, header: PAIR_ROWS, record });
      else if (cell && isFilled(cell)) this.addTitle(cell, record);
    }
  }
}

export function readLayout(rows: readonly Row[], reading: Reading): Field[] {
  const { layout } = reading;
  const reader = new LayoutReader(reading);
  reader.read(layout.headersBelow ? headersFirst(rows, (row) => headerRuleOf(row, layout, false) !== undefined) : rows);
  return reader.fields;
}
