/** Values of a page's text in the form that those of its tables have, so that all that follows serves both. */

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
    linkedColon: false,
    image: false,
    struck: false,
    full: undefined,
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
