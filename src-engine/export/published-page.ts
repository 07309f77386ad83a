/** A dataset as one web page that needs no other file. It has no script, and its policy lets it run and fetch nothing. */

import { isNumeric, type Column, type DataCell, type DataRow } from '../dataset/dataset.ts';
import { escapeHtml as escape } from '../html/escape-html.ts';
import { plural } from '../messages/plural.ts';

export interface PageSource {
  name: string;
  url: string | null;
  saved: string;
}

export interface Publication {
  title: string;
  /** How the rows were made, and what to check in them. */
  about: string[];
  warnings: string[];
  /** As SVG. */
  charts: string[];
  columns: Column[];
  /** For each column, the texts that gave it no value, by the id of their row; and what is to be said of them. */
  unconverted: ReadonlyMap<number, string>[];
  caveats: string[];
  rows: { id: number; cells: DataRow; isTotal: boolean }[];
  notes: { row: number | undefined; column: string | undefined; place: string; text: string; since: string }[];
  sources: ReadonlyMap<string, PageSource[]>;
  date: string;
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";
const STYLE = `
body { max-width: 1100px; margin: 0 auto; padding: 32px 20px; font: 15px/1.5 system-ui, sans-serif; color: #1c2127; background: #fff }
h1 { margin: 0 0 8px; font-size: 28px; line-height: 1.2 }
h2 { margin: 36px 0 8px; font-size: 18px }
h3 { margin: 16px 0 4px; font-size: 15px }
p { margin: 4px 0 }
a { color: #1d5fbf }
h1, p, li { overflow-wrap: anywhere }
figure { margin: 24px 0 }
svg { max-width: 100%; height: auto }
.soft { color: #59626d }
.table { max-height: 80vh; overflow: auto; border: 1px solid #c8ced6; border-radius: 6px }
table { width: 100%; border-spacing: 0; font-size: 13.5px }
th, td { padding: 5px 10px; border-bottom: 1px solid #e3e6ea; text-align: left; vertical-align: top }
td, .note { white-space: pre-line }
th { position: sticky; top: 0; background: #f6f7f9; vertical-align: bottom }
tr { scroll-margin-top: 80px }
.number { text-align: right; font-variant-numeric: tabular-nums }
td.number { white-space: nowrap }
.unconverted { color: #8a4b00; font-style: italic; white-space: pre-line }
.total { font-weight: 600 }
:target { background: #fdeebf }
.sources { columns: 320px; padding: 0; list-style: none; font-size: 13.5px }
@media print { .table { max-height: none; overflow: visible } }`;

export const rowAnchor = (row: number): string => `row-${row + 1}`;

/** Only an address on the web is a link. */
const linked = (text: string, url: string | null | undefined): string =>
  url && /^https?:\/\//i.test(url) && URL.canParse(url)
    ? `<a href="${escape(url)}" rel="noreferrer nofollow">${escape(text)}</a>`
    : escape(text);

function cellHtml({ value, links }: DataCell, { typing }: Column): string {
  if (typeof value === 'string') return linked(value, links.length === 1 ? links[0] : undefined);
  const { decimals, grouped = false } = 'decimals' in typing ? typing : { decimals: undefined };
  if (decimals === undefined || decimals > 20) return String(value);
  return value.toLocaleString('en-US', {
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
    useGrouping: grouped,
  });
}

function unconvertedHtml(text: string | undefined): string {
  return text === undefined ? '' : `<span class="unconverted" title="It did not convert">${escape(text)}</span>`;
}

function* tableHtml({ columns, rows, notes, unconverted }: Publication): Generator<string> {
  const marks = new Map<string, string>();
  notes.forEach(({ row, column }, at) => {
    const place = `${row} ${column ?? columns[0]?.id}`;
    if (row !== undefined || column !== undefined)
      marks.set(
        place,
        `${marks.get(place) ?? ''}<sup> <a href="#note-${at + 1}" aria-label="Note ${at + 1}">[${at + 1}]</a></sup>`,
      );
  });
  const kind = (column: Column): string => (isNumeric(column) ? ' class="number"' : '');
  const heads = columns.map(
    (column) =>
      `<th scope="col"${kind(column)}>${escape(column.name)}${marks.get(`undefined ${column.id}`) ?? ''}</th>`,
  );
  yield `<div class="table" role="region" aria-label="Table" tabindex="0"><table><thead><tr>${heads.join('')}</tr></thead><tbody>`;
  for (const { id, cells, isTotal } of rows) {
    const own = columns.map((column, at) => {
      const content = cells[at] ? cellHtml(cells[at], column) : unconvertedHtml(unconverted[at]?.get(id));
      return `<td${kind(column)}>${content}${marks.get(`${id} ${column.id}`) ?? ''}</td>`;
    });
    yield `<tr id="${rowAnchor(id)}"${isTotal ? ' class="total"' : ''}>${own.join('')}</tr>`;
  }
  yield '</tbody></table></div>';
}

function* bodyHtml(publication: Publication): Generator<string> {
  const { title, about, warnings, charts, rows, notes, sources, date } = publication;
  yield `<h1>${escape(title)}</h1><p class="soft">${plural(rows.length, 'row')}. Published with TISP on ${date}.</p>`;
  for (const svg of charts) yield `<figure>${svg}</figure>`;
  yield '<h2>Table</h2>';
  for (const caveat of publication.caveats) yield `<p class="soft">${escape(caveat)}</p>`;
  yield* tableHtml(publication);
  if (notes.length > 0) yield '<h2>Notes</h2><ol>';
  for (const [at, { row, place, text, since }] of notes.entries()) {
    const where = row === undefined ? escape(place) : `<a href="#${rowAnchor(row)}">${escape(place)}</a>`;
    yield `<li id="note-${at + 1}"><strong>${where}:</strong> <span class="note">${escape(text)}</span> <span class="soft">${escape(since)}</span></li>`;
  }
  if (notes.length > 0) yield '</ol>';
  if (about.length + warnings.length > 0) yield '<h2>How it was made</h2>';
  for (const line of [...about, ...warnings]) yield `<p>${escape(line)}</p>`;
  if (sources.size > 0) yield '<h2>Sources</h2>';
  for (const [group, own] of sources) {
    yield `<h3>${escape(group)}</h3><ul class="sources">`;
    for (const { name, url, saved } of own)
      yield `<li>${linked(url ?? name, url)} <span class="soft">${escape(saved.slice(0, 10))}</span></li>`;
    yield '</ul>';
  }
}

export function* publishedPage(publication: Publication): Generator<string> {
  yield `<!doctype html>\n<html lang="en"><head><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1"><meta http-equiv="x-dns-prefetch-control" content="off">
<title>${escape(publication.title)}</title><style>${STYLE}</style></head><body><main>\n`;
  for (const piece of bodyHtml(publication)) yield `${piece}\n`;
  yield '</main></body></html>\n';
}
