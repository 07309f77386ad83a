/** A `<table>` as a grid: spans expanded by the HTML standard's table model, nested tables lifted out (section 2). */

import { getOrInsert } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import { MAX_CELLS } from '../messages/limits.ts';
import { readContent, type Surroundings } from './cell-content.ts';
import { foldText, stableId } from '../html/fold-text.ts';
import type { ImpliedRow } from './implied-tables.ts';
import { filledCells, isGrid, isLine, ownCells, type Cell, type Grid, type Row } from './grid.ts';
import { attribute, type Element } from '../html/parse-html.ts';
import { isBold, isHidden } from '../html/style-rules.ts';
import { stepsOf, xpathFinder } from '../html/xpath.ts';

/** The HTML standard's own limit. */
const MAX_COLUMN_SPAN = 1000;
/** Browsers draw the head first and the foot last, wherever they stand in the source. */
const DRAWING_ORDER = ['caption', 'thead', 'tbody', 'tfoot'];
/** A cell with nothing but one of these only separates its neighbours. */
const SEPARATOR = /^[:：|»›]$/;
/** Longer texts are compared by their opening alone: no label is that long. */
const KEY_LENGTH = 200;
const NO_GRIDS: Grid[] = [];

type Place = Pick<Cell, 'row' | 'column' | 'rowSpan' | 'columnSpan' | 'path' | 'header'>;

function children({ childNodes }: Element, tags: readonly string[]): [Element, string][] {
  const found: [Element, string][] = [];
  stepsOf(childNodes).forEach((step, at) => {
    const child = childNodes[at] as Element;
    if (step && tags.includes(child.tagName)) found.push([child, step]);
  });
  return found;
}

/** Reads digits and ignores what follows, as browsers do: `colspan="2;"` is 2. */
function span(cell: Element, name: string): number {
  const written = attribute(cell, name);
  const value = written === undefined ? 1 : Number.parseInt(written, 10);
  return value >= 0 ? value : 1;
}

/** A hidden row is folded away and is read, unless it is a script's blank form or the spare of a label that shows. */
function withoutStandbys(rows: Row[], hidden: ReadonlySet<Row>): Row[] {
  if (!rows.some((row) => hidden.has(row))) return rows;
  const shownLabels = new Set(rows.flatMap((row) => (hidden.has(row) ? [] : row.cells[0]?.key)));
  const isStandby = ({ cells }: Row): boolean =>
    cells.some(({ text }) => /\{\{|\$\{|<%/.test(text)) ||
    (cells.length === 2 && cells[0]?.key !== '' && shownLabels.has(cells[0]?.key));
  return rows.filter((row) => !hidden.has(row) || !isStandby(row));
}

function dressOf(element: Element): string {
  return attribute(element, 'class') ?? attribute(element, 'bgcolor') ?? '';
}

export class GridLifter {
  readonly around: Surroundings;
  private readonly pathOf = xpathFinder();
  /** One copy of each style, however many cells have it. */
  private readonly styles = new Map<string, string>();
  private readonly hiddenRows = new Set<Row>();
  private cellCount = 0;
  private fieldCount = 0;

  constructor(around: Omit<Surroundings, 'lift' | 'meetField'>) {
    this.around = {
      ...around,
      lift: (table, heading) => this.lift(table, heading),
      meetField: () => this.fieldCount++,
    };
  }

  lift(table: Element, heading: string): Grid {
    const parts = children(table, DRAWING_ORDER).sort(
      ([a], [b]) => DRAWING_ORDER.indexOf(a.tagName) - DRAWING_ORDER.indexOf(b.tagName),
    );
    const allRows: Row[] = [];
    const fieldsBefore = this.fieldCount;
    for (const [part, path] of parts) {
      if (part.tagName !== 'caption') this.readRowGroup(part, path, allRows);
      else {
        const place = { row: allRows.length, column: 0, rowSpan: 1, columnSpan: 1, path, header: true };
        allRows.push({ index: allRows.length, cells: [this.readCell(part, part, place)], foot: false });
      }
    }
    return this.finish(table, allRows, heading, this.fieldCount - fieldsBefore);
  }

  liftImplied(table: Element, implied: readonly ImpliedRow[], heading: string): Grid {
    const above = this.pathOf(table).length;
    const rows = implied.map(({ element: tr, cells }, row) => {
      this.count(cells.length);
      const read = cells.map(({ element, header }, column) =>
        this.readCell(element, tr, {
          row,
          column,
          rowSpan: 1,
          columnSpan: 1,
          path: this.pathOf(element).slice(above),
          header,
        }),
      );
      return { index: row, cells: read, foot: false };
    });
    return this.finish(table, rows, heading);
  }

  private finish(table: Element, allRows: readonly Row[], heading: string, fields = 0): Grid {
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
      path: this.pathOf(table),
      rows,
      width: cells.reduce((width, cell) => Math.max(width, cell.column + 1), 0),
      heading,
      fields,
      fingerprint: stableId(texts.join('\t')),
    };
  }

  /** Spans end with their row group. */
  private readRowGroup(group: Element, groupPath: string, rows: Row[]): void {
    const elements = children(group, ['tr']);
    const end = rows.length + elements.length;
    let above: Cell[] = [];
    for (const [tr, rowPath] of elements) {
      const index = rows.length;
      const spanning = above.filter((cell) => cell.row + cell.rowSpan > index);
      const cells: Cell[] = [];
      let column = 0;
      let next = 0;
      for (const [element, path] of this.shownCells(tr)) {
        for (let cell = spanning[next]; cell && cell.column <= column; cell = spanning[++next]) {
          cells.push(cell);
          column = Math.max(column, cell.column + cell.columnSpan);
        }
        const columnSpan = Math.min(span(element, 'colspan') || 1, MAX_COLUMN_SPAN);
        const rowSpan = Math.min(span(element, 'rowspan') || Infinity, end - index);
        this.count(rowSpan * columnSpan);
        const header = element.tagName === 'th' || group.tagName === 'thead';
        const place = { row: index, column, rowSpan, columnSpan, path: groupPath + rowPath + path, header };
        cells.push(this.readCell(element, tr, place));
        column += columnSpan;
      }
      above = cells.concat(spanning.slice(next));
      const row = { index, cells: above, foot: group.tagName === 'tfoot' };
      rows.push(row);
      if (isHidden(this.around.appearanceOf(tr))) this.hiddenRows.add(row);
    }
  }

  /** A hidden cell takes no place. A row whose cells are all hidden is folded away, and a reader can unfold it. */
  private shownCells(tr: Element): [Element, string][] {
    const cells = children(tr, ['td', 'th']);
    const shown = cells.filter(([cell]) => this.around.appearanceOf(cell).display !== 'none');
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

  private readCell(element: Element, tr: Element, place: Place): Cell {
    const appearance = this.around.appearanceOf(element);
    const boldCell = isBold(appearance, isBold(this.around.appearanceOf(tr), element.tagName === 'th'));
    let content = readContent(element, boldCell, this.around);
    const [only] = content;
    const separator = content.length === 1 && only !== undefined && isLine(only) && SEPARATOR.test(only.text);
    if (separator || (isHidden(appearance) && appearance.display !== 'none')) content = content.filter(isGrid);

    const lines = content.filter(isLine);
    const [first] = lines;
    const text = lines.length > 1 ? lines.map((line) => line.text).join('\n') : (first?.text ?? '');
    const bold = first !== undefined && (first.heading || lines.every((line) => line.boldLength === line.text.length));
    const style = `${element.tagName}|${bold ? 'bold' : ''}|${dressOf(tr)}|${dressOf(element)}|${first?.style ?? ''}`;
    // Written out field by field: a cell made by spreading `place` is several times slower and larger.
    return {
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
