/** A `<table>` as a grid: spans expanded by the HTML standard's table model, nested tables lifted out (section 2). */

import { joined, rememberingPairs } from '../base/remember.ts';
import { TispError } from '../messages/errors.ts';
import { MAX_CELLS } from '../messages/limits.ts';
import { childElements, endOf, FIELD, has, HIDES, parentOf, pathOf, signatureOf } from '../html/flat-tree.ts';
import { tagOf, UNDISPLAYED, type FlatTree } from '../html/flat-tree.ts';
import { foldText, stableId } from '../html/fold-text.ts';
import { ABRIDGING, canAbridge, fingerprintOfLong, type Abridging } from './abridge.ts';
import { readContent, isBoldAt, type Source } from './cell-lines.ts';
import { filledCells, isGrid, isLine, ownCells } from './grid.ts';
import type { Cell, Grid, Middle, Row } from './grid.ts';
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

const between = rememberingPairs((dress, inner) => `|${dress}|${inner}`);

function countFields(tree: FlatTree, table: number): number {
  let count = 0;
  for (let node = table; node < endOf(tree, table); node++) if (has(tree, node, FIELD)) count++;
  return count;
}

function fingerprintOf(cells: readonly Cell[]): string {
  const texts = cells.map(({ column, text, nested }) =>
    nested.length === 0 ? `${column} ${text}` : `${column} ${text}${nested.map((grid) => grid.fingerprint).join()}`,
  );
  return stableId(texts.join('\t'));
}

export class GridLifter implements Source {
  private readonly hiddenRows = new Set<Row>();
  private cellCount = 0;

  constructor(
    readonly tree: FlatTree,
    readonly resolve: Source['resolve'],
    private readonly abridging?: Abridging,
  ) {}

  lift(table: number, heading: string): Grid {
    const { tree } = this;
    const order = (part: number): number => DRAWING_ORDER.indexOf(tagOf(tree, part));
    const parts = childElements(tree, table).filter((part) => order(part) >= 0);
    const allRows: Row[] = [];
    let middle: Middle | undefined;
    for (const part of parts.sort((a, b) => order(a) - order(b))) {
      const index = (allRows.at(-1)?.index ?? -1) + 1;
      if (tagOf(tree, part) === 'caption') {
        const path = tree.steps[part] as string;
        const place = { row: index, column: 0, rowSpan: 1, columnSpan: 1, path, header: true };
        allRows.push({ index, cells: [this.readCell(part, part, place)], foot: false });
        continue;
      }
      const elements = childElements(tree, part).filter((child) => tagOf(tree, child) === 'tr');
      const own = middle ? undefined : this.middleOf(part, elements, index);
      if (!own) this.readRows(elements, index, allRows);
      else {
        const resumed = own.from + own.nodes.length;
        this.readRows(elements.slice(0, own.from - index), index, allRows);
        this.readRows(elements.slice(resumed - index), resumed, allRows);
        middle = own;
      }
    }
    return this.finish(table, allRows, heading, countFields(tree, table), middle);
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

  private finish(table: number, allRows: readonly Row[], heading: string, fields = 0, middle?: Middle): Grid {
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
    const isLong = (allRows.at(-1)?.index ?? 0) >= (this.abridging ?? ABRIDGING).long;
    return {
      node: table,
      path: pathOf(this.tree, table),
      rows,
      width: cells.reduce((width, cell) => Math.max(width, cell.column + 1), 0),
      heading,
      fields,
      fingerprint: isLong ? fingerprintOfLong(this.tree, table) : fingerprintOf(cells),
      middle,
    };
  }

  /** `elements` are the rows of the group, and `index` is that of the first. */
  private middleOf(group: number, elements: readonly number[], index: number): Middle | undefined {
    const { tree, resolve, abridging } = this;
    if (!abridging || !canAbridge(tree, group, elements, abridging)) return undefined;
    const { opening, closing, part } = abridging;
    const [from, nodes] = [index + opening, elements.slice(opening, -closing)];
    function* parts(): Generator<Row[]> {
      for (let at = 0; at < nodes.length; at += part) {
        const rows: Row[] = [];
        new GridLifter(tree, resolve).readRows(nodes.slice(at, at + part), from + at, rows);
        yield rows.filter((row) => ownCells(row).length > 0);
      }
    }
    return { from, nodes, parts };
  }

  /** The `elements` are of one row group, with which their spans end. `index` is that of the first. */
  private readRows(elements: readonly number[], index: number, rows: Row[]): void {
    const { tree } = this;
    const group = parentOf(tree, elements[0] ?? 0);
    const end = index + elements.length;
    let above: Cell[] = [];
    for (const tr of elements) {
      const rowPath = `${tree.steps[group]}${tree.steps[tr]}`;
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
      const row = { index: index++, cells: above, foot: tagOf(tree, group) === 'tfoot' };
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

    const lines = content.every(isLine) ? content : content.filter(isLine);
    const [first] = lines;
    const text = lines.length > 1 ? lines.map((line) => line.text).join('\n') : (first?.text ?? '');
    const bold = first !== undefined && (first.heading || lines.every((line) => line.boldLength === line.text.length));
    const style = joined(
      joined(joined(tag, bold ? '|bold|' : '||'), signatureOf(tree, tr).dress),
      between(dress, first?.style ?? ''),
    );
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
      style,
    };
  }
}
