/** A table as other authors would have written it. Training on these keeps one site's habits out of the weights. */

const withCells = (grid, change) => {
  const changed = new Map();
  const once = (cell) => changed.get(cell) ?? changed.set(cell, { ...cell, ...change(cell) }).get(cell);
  return { ...grid, rows: grid.rows.map((row) => ({ ...row, cells: row.cells.map(once) })) };
};

export const unlinked = (grid) =>
  withCells(grid, ({ content }) => ({
    clickable: false,
    content: content.map((part) => ('links' in part ? { ...part, links: [], clickable: false } : part)),
  }));

export const unstyled = (grid) => withCells(grid, () => ({ header: false, bold: false, style: '' }));

export const boldForTh = (grid) => withCells(grid, () => ({ header: false }));

export const withColons = (grid) =>
  withCells(grid, ({ header, column, columnSpan, text }) =>
    header && column === 0 && columnSpan === 1 ? { text: `${text}:` } : {},
  );

export const firstRows = (grid, count) => ({ ...grid, rows: grid.rows.slice(0, count) });

/** Without its titles and sections. */
export const fullRows = (grid) => ({ ...grid, rows: grid.rows.filter(({ cells }) => cells.length > 1) });

export const beheaded = (grid) => ({
  ...grid,
  rows: grid.rows.filter(({ cells }) => cells.length > 1 && !cells.slice(1).some(({ header }) => header)),
});

export const hasSpans = ({ rows }) =>
  rows.some(({ cells }) => cells.length > 1 && cells.some((cell) => cell.rowSpan * cell.columnSpan > 1));

/** For a table with no spans. */
export function someColumns(grid, from, count) {
  const rows = fullRows(grid).rows.map((row) => ({ ...row, cells: row.cells.slice(from, from + count) }));
  return withCells({ ...grid, rows, width: count }, ({ column }) => ({ column: column - from }));
}

function flowed(grid, cells, width) {
  const rows = Array.from({ length: Math.ceil(cells.length / width) }, (_, index) => ({
    index,
    foot: false,
    cells: cells.slice(index * width, (index + 1) * width).map((cell, column) => ({ ...cell, row: index, column })),
  }));
  return { ...grid, rows, width };
}

/** The links of one column, flowed into several as a menu is. For a table with no spans and no header. */
export function asMenu(grid, width) {
  const column = grid.rows[0]?.cells.findIndex((_, at) => grid.rows.every(({ cells }) => cells[at]?.clickable)) ?? -1;
  return flowed(grid, column < 0 ? [] : grid.rows.slice(0, 30).map(({ cells }) => cells[column]), width);
}

/** Each record in one cell, a line for each value, as a shop shows its goods. */
export function asCards(grid, width) {
  const cards = grid.rows.slice(0, 30).map(({ cells }) => {
    const own = cells.filter(({ text }) => text).slice(0, 4);
    const text = own.map((cell) => cell.text).join('\n');
    return {
      ...cells[0],
      content: own.flatMap(({ content }) => content),
      text,
      key: text,
      clickable: false,
      image: false,
      header: false,
    };
  });
  return flowed(grid, cards, width);
}
