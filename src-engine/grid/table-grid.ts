/** A `<table>` as a grid: spans expanded by the HTML standard's table model, nested tables lifted out (section 2). */

import { getOrInsert } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { MAX_CELLS } from '../messages/limits.ts';
import { childElements, endOf, FIELD, has, HIDES, pathOf, signatureOf, tagOf, UNDISPLAYED } from '../html/flat-tree.ts';
import type { FlatTree } from '../html/flat-tree.ts';
import { foldText, stableId } from '../html/fold-text.ts';
import { readContent, isBoldAt, type Source } from './cell-lines.ts';
import { filledCells, isGrid, isLine, ownCells, type Cell, type Grid, type Row } from './grid.ts';
import type { ImpliedRow } from './implied-tables.ts';

/** The HTML standard's own limit. */
const MAX_COLUMN_SPAN = 1000;
/** Browsers draw the head first and the foot last, wherever they stand in the source. */
const DRAWING_ORDER = ['caption', 'thead', 'tbody', 'tfoot'];
/** A cell with nothing but one of these only separates its neighbours. */
const SEPARATOR = /^[:：|»›]$/;
/** Longer texts are compared by their opening alone: no label is that long. */
const KEY_LENGTH = 200;
const NO_SPANS = { columns: 1, rows: 1 };
const NO_GRIDS: Grid[] = [];

type Place = Pick<Cell, 'row' | 'column' | 'rowSpan' | 'columnSpan' | 'path' | 'header'>;

/** A hidden row is folded away and is read, unless it is a script's blank form or the spare of a label that shows. */
function withoutStandbys(rows: Row[], hidden: ReadonlySet<Row>): Row[] {
  if (!rows.some((row) => hidden.has(row))) return rows;
  const shownLabels = new Set(rows.flatMap((row) => (hidden.has(row) ? [] : row.cells[0]?.key)));
  const isStandby = ({ cells }: Row): boolean =>
    cells.some(({ text }) => /\{\{|\$\{|<%/.test(text)) ||
    (cells.length === 2 && cells[0]?.key !== '' && shownLabels.has(cells[0]?.key));
  return rows.filter((row) => !hidden.has(row) || !isStandby(row));
}

function countFields(tree: FlatTree, table: number): number {
  let count = 0;
  for (let node = table; node < endOf(tree, table); node++) if (has(tree, node, FIELD)) count++;
  return count;
}

export class GridLifter implements Source {
  /** One copy of each style, however many cells have it. */
  private readonly styles = new Map<string, string>();
  private readonly hiddenRows = new Set<Row>();
  private cellCount = 0;

  constructor(
    readonly tree: FlatTree,
    readonly resolve: Source['resolve'],
  ) {}

  lift(table: number, heading: string): Grid {
    const { tree } = this;
    const order = (part: number): number => DRAWING_ORDER.indexOf(tagOf(tree, part));
    const parts = childElements(tree, table).filter((part) => order(part) >= 0);
    const allRows: Row[] = [];
    for (const part of parts.sort((a, b) => order(a) - order(b))) {
      if (tagOf(tree, part) !== 'caption') this.readRowGroup(part, allRows);
      else {
        const path = tree.steps[part] as string;
        const place = { row: allRows.length, column: 0, rowSpan: 1, columnSpan: 1, path, header: true };
        allRows.push({ index: allRows.length, cells: [this.readCell(part, part, place)], foot: false });
      }
    }
    return this.finish(table, allRows, heading, countFields(tree, table));
  }

  liftImplied(table: number, implied: readonly ImpliedRow[], heading: string): Grid {
    const above = pathOf(this.tree, table).length;
    const rows = implied.map(({ node: tr, cells }, row) => {
      this.count(cells.length);
      const read = cells.map(({ node, header }, column) => {
        const path = pathOf(this.tree, node).slice(above);
        return this.readCell(node, tr, { row, column, rowSpan: 1, columnSpan: 1, path, header });
      });
      return { index: row, cells: read, foot: false };
    });
    return this.finish(table, rows, heading);
  }

  private finish(table: number, allRows: readonly Row[], heading: string, fields = 0): Grid {
    const rows = withoutStandbys(
      allRows.filter((row) => ownCells(row).length > 0),
      this.hiddenRows,
    );
    const cells = filledCells(rows);
    // Where every cell of several like rows is a `th`, that is the table's font and marks no labels.
    if (
      rows.length > 1 &&
      cells.every((cell) => cell.header && cell.columnSpan === 1) &&
      rows.every((row) => row.cells.length > 1)
    ) {
      for (const cell of cells) cell.header = cell.bold = false;
    }
    const texts = cells.map(
      (cell) => `${cell.column} ${cell.text}` + cell.nested.map((grid) => grid.fingerprint).join(),
    );
    return {
      node: table,
      path: pathOf(this.tree, table),
      rows,
      width: cells.reduce((width, cell) => Math.max(width, cell.column + 1), 0),
      heading,
      fields,
      fingerprint: stableId(texts.join('\t')),
    };
  }

  /** Spans end with their row group. */
  private readRowGroup(group: number, rows: Row[]): void {
    const { tree } = this;
    const elements = childElements(tree, group).filter((child) => tagOf(tree, child) === 'tr');
    const end = rows.length + elements.length;
    let above: Cell[] = [];
    for (const tr of elements) {
      const rowPath = `${tree.steps[group]}${tree.steps[tr]}`;
      const index = rows.length;
      const spanning = above.filter((cell) => cell.row + cell.rowSpan > index);
      const cells: Cell[] = [];
      let column = 0;
      let next = 0;
      for (const node of this.shownCells(tr)) {
        for (let cell = spanning[next]; cell && cell.column <= column; cell = spanning[++next]) {
          cells.push(cell);
          column = Math.max(column, cell.column + cell.columnSpan);
        }
        const spans = tree.spans.get(node) ?? NO_SPANS;
        const columnSpan = Math.min(spans.columns || 1, MAX_COLUMN_SPAN);
        const rowSpan = Math.min(spans.rows || Infinity, end - index);
        this.count(rowSpan * columnSpan);
        const header = tagOf(tree, node) === 'th' || tagOf(tree, group) === 'thead';
        const place = { row: index, column, rowSpan, columnSpan, path: rowPath + tree.steps[node], header };
        cells.push(this.readCell(node, tr, place));
        column += columnSpan;
      }
      above = cells.concat(spanning.slice(next));
      const row = { index, cells: above, foot: tagOf(tree, group) === 'tfoot' };
      rows.push(row);
      if (has(tree, tr, HIDES)) this.hiddenRows.add(row);
    }
  }

  /** A hidden cell takes no place. A row whose cells are all hidden is folded away, and a reader can unfold it. */
  private shownCells(tr: number): number[] {
    const { tree } = this;
    const cells = childElements(tree, tr).filter((child) => tagOf(tree, child) === 'td' || tagOf(tree, child) === 'th');
    const shown = cells.filter((cell) => !has(tree, cell, UNDISPLAYED));
    return shown.length > 0 ? shown : cells;
  }

  private count(cells: number): void {
    this.cellCount += cells;
    if (this.cellCount > MAX_CELLS) {
      throw new TispError(
        'over-limit',
        `its tables hold more than the limit of ${MAX_CELLS.toLocaleString('en')} cells`,
      );
    }
  }

  private readCell(node: number, tr: number, place: Place): Cell {
    const { tree } = this;
    const { tag, dress } = signatureOf(tree, node);
    let content = readContent(this, node, isBoldAt(tree, node, isBoldAt(tree, tr, tag === 'th')));
    const [only] = content;
    const separator = content.length === 1 && only !== undefined && isLine(only) && SEPARATOR.test(only.text);
    if (separator || (has(tree, node, HIDES) && !has(tree, node, UNDISPLAYED))) content = content.filter(isGrid);

    const lines = content.filter(isLine);
    const [first] = lines;
    const text = lines.length > 1 ? lines.map((line) => line.text).join('\n') : (first?.text ?? '');
    const bold = first !== undefined && (first.heading || lines.every((line) => line.boldLength === line.text.length));
    const style = `${tag}|${bold ? 'bold' : ''}|${signatureOf(tree, tr).dress}|${dress}|${first?.style ?? ''}`;
    // Written out field by field: a cell made by spreading `place` is several times slower and larger.
    return {
      node,
      row: place.row,
      column: place.column,
      rowSpan: place.rowSpan,
      columnSpan: place.columnSpan,
      path: place.path,
      header: place.header,
      content,
      text,
      key: foldText(text.slice(0, KEY_LENGTH)),
      nested: lines.length === content.length ? NO_GRIDS : content.filter(isGrid),
      bold,
      clickable: first !== undefined && lines.every((line) => line.clickable),
      image: first?.image ?? false,
      style: getOrInsert(this.styles, style, () => style),
    };
  }
}
