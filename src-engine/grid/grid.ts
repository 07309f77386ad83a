/** A table as rows of cells, with its spans expanded and its nested tables lifted out (section 2). */

/** One line of a cell, as a reader sees it. */
export interface Line {
  text: string;
  links: string[];
  /** The class, or else the tag, of the elements that its first and last words are in; empty directly in the cell. */
  style: string;
  endStyle: string;
  /** How many characters at its start are bold. */
  boldLength: number;
  heading: boolean;
  /** All of its words are in links or buttons. */
  clickable: boolean;
  /** One link runs across its first colon, as in a title. */
  linkedColon: boolean;
  /** It stands in for an image. */
  image: boolean;
  /** It is struck out, as an old price is. */
  struck: boolean;
  /** What an attribute says more exactly than its text: the date for "3 days ago". */
  full: string | undefined;
  /** Its texts are among the nodes from `from` up to, and without, `to`. Any others there are hidden, or stand-ins. */
  from: number;
  to: number;
}

/** What a cell holds, in order: lines, and the tables lifted out of it. */
export type Content = (Line | Grid)[];

export interface Cell {
  /** Its element in the page's tree. */
  node: number;
  /** Where it starts, from 0, with spans expanded. */
  row: number;
  column: number;
  rowSpan: number;
  columnSpan: number;
  /** XPath below its table. */
  path: string;
  content: Content;
  /** Its own lines, without those of nested tables. */
  text: string;
  /** The text folded for comparison. */
  key: string;
  nested: Grid[];
  /** A `th` or a caption, or a cell in `thead`. */
  header: boolean;
  /** Bold throughout, or opening with a heading. */
  bold: boolean;
  clickable: boolean;
  /** Its text comes from an image. */
  image: boolean;
  /** Equal for cells that the page dresses alike. */
  style: string;
}

export interface Row {
  index: number;
  /** Every cell that covers the row, left to right, including those that span down into it. */
  cells: Cell[];
  /** In `tfoot`. */
  foot: boolean;
}

export interface Grid {
  /** Its element in the page's tree. In a comment, a table and its cells have `NO_NODE`, and their lines no range. */
  node: number;
  /** XPath of the table. */
  path: string;
  /** Its caption first, if any. Rows in which nothing starts are left out. */
  rows: Row[];
  width: number;
  /** The heading that stands above it with no other table between. */
  heading: string;
  /** Equal for grids with equal text, nested grids included. */
  fingerprint: string;
  /** How many form fields it holds, those of nested tables included. */
  fields?: number | undefined;
  /** What `rows` lacks of a very long table. */
  middle?: Middle | undefined;
}

/** Rows that are lifted only when they are asked for. They have no `th`, no spans and no nested table. */
export interface Middle {
  /** The index of the first. */
  from: number;
  /** Their `tr` elements. */
  nodes: readonly number[];
  parts: () => Iterable<Row[]>;
}

export function isGrid(part: Line | Grid): part is Grid {
  return 'rows' in part;
}

export function isLine(part: Line | Grid): part is Line {
  return !isGrid(part);
}

/** It is inside a comment, and so is not shown. */
export function isCommented({ path }: Grid): boolean {
  return path.includes('/comment()');
}

export function isFilled(cell: Cell): boolean {
  return cell.content.length > 0;
}

/** The cells that start in a row and hold something. */
export function ownCells(row: Row): readonly Cell[] {
  const isOwn = (cell: Cell): boolean => cell.row === row.index && isFilled(cell);
  return row.cells.every(isOwn) ? row.cells : row.cells.filter(isOwn);
}

/** Every cell that holds something, once, in reading order. */
export function filledCells(rows: readonly Row[]): Cell[] {
  const cells: Cell[] = [];
  for (const row of rows) for (const cell of row.cells) if (cell.row === row.index && isFilled(cell)) cells.push(cell);
  return cells;
}

/** The grids and all that are nested in them, each before those inside it. */
export function allGrids(grids: readonly Grid[], found: Grid[] = []): Grid[] {
  for (const grid of grids) {
    found.push(grid);
    for (const row of grid.rows) {
      for (const cell of row.cells) if (cell.nested.length > 0 && cell.row === row.index) allGrids(cell.nested, found);
    }
  }
  return found;
}
