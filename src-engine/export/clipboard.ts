/** Cells for the clipboard, in the two forms that spreadsheets paste. In both, text stays text. */

import { stringify } from 'csv-stringify/sync';
import type { DataCell } from '../dataset/dataset.ts';
import { escapeHtml } from '../html/escape-html.ts';

type Pasted = Pick<DataCell, 'value'> & { date?: boolean };

/** For spreadsheets that ignore the formats. An apostrophe may show, so `+44 20` and `-5 C` go without. */
const FORMULA = /^(?==|[+@-].*(?:\p{L}\(|[|!]))/su;

function htmlCell(cell: Pasted | undefined): string {
  if (!cell) return '<td></td>';
  if (typeof cell.value === 'number') return `<td x:num="${cell.value}" sdval="${cell.value}">${cell.value}</td>`;
  // Without their text formats, Excel and LibreOffice would make 351 of `0351`, and run `=A1`.
  const format = cell.date ? '' : ` style='mso-number-format:"\\@"' sdnum="1033;0;@"`;
  const text = escapeHtml(cell.value.replace(FORMULA, "'"));
  return `<td${format}>${text.replaceAll('\n', '<br style="mso-data-placement:same-cell">')}</td>`;
}

export function clipboardForms(rows: readonly (Pasted | undefined)[][]): { text: string; html: string } {
  const values = rows.map((row) => row.map((cell) => cell?.value));
  return {
    text: stringify(values, { delimiter: '\t', escape_formulas: true, eof: false }),
    html: `<table>${rows.map((row) => `<tr>${row.map(htmlCell).join('')}</tr>`).join('')}</table>`,
  };
}
