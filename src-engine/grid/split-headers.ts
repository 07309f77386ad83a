/** Some sites keep a header in view by putting it in a table of its own, above the table of records. */

import { stableId } from '../html/fold-text.ts';
import { filledCells, type Grid } from './grid.ts';

function isHeaderOf(head: Grid, body: Grid): boolean {
  const labels = filledCells(head.rows);
  return (
    head.rows.length <= 2 &&
    head.width >= 2 &&
    body.heading === '' &&
    labels.every((cell) => cell.header && cell.nested.length === 0) &&
    head.rows.at(-1)?.cells.length === body.rows[0]?.cells.length &&
    !filledCells(body.rows.slice(0, 1)).some((cell) => cell.header)
  );
}

/** Joins each table of nothing but headers to the headless table of the same width that follows it. */
export function joinSplitHeaders(grids: readonly Grid[]): Grid[] {
  const joined: Grid[] = [];
  for (const grid of grids) {
    const head = joined.at(-1);
    if (!head || !isHeaderOf(head, grid)) {
      joined.push(grid);
      continue;
    }
    const shift = (head.rows.at(-1)?.index ?? 0) + 1;
    for (const row of head.rows) row.index -= shift;
    for (const cell of new Set(head.rows.flatMap((row) => row.cells))) cell.row -= shift;
    const fingerprint = stableId(head.fingerprint, grid.fingerprint);
    joined[joined.length - 1] = { ...grid, rows: [...head.rows, ...grid.rows], heading: head.heading, fingerprint };
  }
  return joined;
}
