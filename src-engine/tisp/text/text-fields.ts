/** Values of a page's text in the form that those of its tables have, so that all that follows serves both. */

import { unique } from '../../base/collections.ts';
import { boxAround, joinRuns, pathOf, type Run } from '../../page/flow.ts';
import type { Cell, Grid, Line } from '../../grid/grid.ts';
import type { Field } from '../../grid/read/field.ts';
import { NO_NODE } from '../../html/flat-tree.ts';
import { PAIR_ROWS } from '../../model/model.ts';

/** Stands for the page's text where a table would. */
export function textGrid(): Grid {
  return { node: NO_NODE, path: '', rows: [], width: 0, heading: '', fingerprint: '' };
}

export function plainField(labels: string[], text: string, path: string, links: string[] = []): Field {
  const line: Line = {
    text,
    links,
    style: '',
    endStyle: '',
    boldLength: 0,
    heading: false,
    clickable: false,
    image: false,
    from: 0,
    to: 0,
  };
  const content = text === '' ? [] : [line];
  const cell: Cell = {
    node: NO_NODE,
    row: 0,
    column: 0,
    rowSpan: 1,
    columnSpan: 1,
    path,
    header: false,
    content,
    text,
    key: '',
    nested: [],
    bold: false,
    clickable: false,
    image: false,
    style: '',
  };
  return { labels, role: 'field', content, cell, header: PAIR_ROWS };
}

export function textField(labels: string[], runs: readonly Run[], labelRuns: readonly Run[] = []): Field {
  const [first = labelRuns[0], last = first] = [runs[0], runs.at(-1)];
  const box = first && last && boxAround(boxAround(first.box, last.box.from), last.box.to - 1);
  const links = unique(runs.map(({ link }) => link)).filter((link) => link !== undefined);
  const field = plainField(labels, joinRuns(runs), box ? pathOf(box) : '', links);
  field.text = { runs, labelRuns };
  return field;
}
