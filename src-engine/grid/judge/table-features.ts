/** What a table looks like as a whole. No feature knows a topic, a site or a class name. */

import { distinctness, mean, share, sum, uniformity } from '../../base/collections.ts';
import { filledCells, isFilled, isLine, ownCells, type Cell } from '../grid.ts';
import type { Features } from '../../webtables/classifier.ts';
import { columnsOf, endsInColon, hasLink, typeOf, type Sample, type Table } from './sample.ts';
import { HEADING_WORD } from '../../webtables/heading-words.ts';
import { textShape } from '../../values/text-type.ts';

const logLength = ({ text }: Cell): number => Math.log2(1 + text.length);
const isNumber = (cell: Cell): boolean => ['number', 'year', 'measure'].includes(typeOf(cell));
const hasDigit = ({ text }: Cell): boolean => /\d/.test(text);
const linksIn = ({ content }: Cell): number => sum(content.filter(isLine), ({ links }) => links.length);

function spread(values: readonly number[]): number {
  const centre = mean(values, (value) => value);
  return Math.sqrt(mean(values, (value) => (value - centre) ** 2));
}

const range = (values: readonly number[]): number =>
  values.length === 0 ? 0 : Math.max(...values) - Math.min(...values);

function cellFeatures(prefix: string, cells: readonly Cell[]): Features {
  const features = {
    length: mean(cells, logLength),
    words: share(cells, (cell) => typeOf(cell) === 'words'),
    numbers: share(cells, isNumber),
    digits: share(cells, hasDigit),
    prose: share(cells, (cell) => typeOf(cell) === 'prose'),
    images: share(cells, ({ image }) => image),
    clickable: share(cells, ({ clickable }) => clickable),
    linked: share(cells, hasLink),
    lines: mean(cells, ({ content }) => Math.min(content.length, 8)),
    th: share(cells, ({ header }) => header),
    bold: share(cells, ({ bold }) => bold),
    colons: share(cells, endsInColon),
    distinct: distinctness(cells.map(({ key }) => key)),
    uniform: uniformity(cells.map(typeOf)),
  };
  return Object.fromEntries(Object.entries(features).map(([name, value]) => [`${prefix}.${name}`, value]));
}

export function tableFeatures(grid: Table, { rows, full }: Sample): Features {
  const cells = filledCells(rows);
  const body = full.length > 2 ? full.slice(1) : full;
  const columns = columnsOf(body);
  const top = full[0] ? ownCells(full[0]) : [];
  const places = full.flatMap((row) => row.cells);
  const perColumn = (measure: (column: Cell[]) => number): number[] => columns.map(measure);
  return {
    rows: rows.length,
    fullRows: full.length,
    fullShare: full.length / Math.max(1, rows.length),
    columns: columns.length,
    cellsPerRow: mean(full, (row) => ownCells(row).length),
    regular: uniformity(full.map((row) => row.cells.map(({ column }) => column).join())),
    empty: share(places, (cell) => !isFilled(cell)),
    spans: share(cells, ({ columnSpan }) => columnSpan > 1),
    rowSpans: share(cells, ({ rowSpan }) => rowSpan > 1),
    nested: share(cells, ({ nested }) => nested.length > 0),
    fieldsPerRow: (grid.fields ?? 0) / Math.max(1, grid.rows.length),
    signs: share(cells, (cell) => typeOf(cell) === 'sign'),
    links: mean(cells, (cell) => Math.min(linksIn(cell), 12)),
    longest: Math.max(0, ...cells.map(logLength)),
    typedColumns: mean(columns, (column) => uniformity(column.map(typeOf))),
    shapedColumns: mean(columns, (column) => uniformity(column.map(({ text }) => textShape(text)))),
    numberColumns: perColumn((column) => Number(share(column, isNumber) > 0.7)).filter(Boolean).length,
    plainColumns: share(columns, (column) => share(column, (cell) => hasLink(cell) || cell.image) < 0.3),
    lengthSpread: mean(columns, (column) => spread(column.map(logLength))),
    // The columns of a grid of cards or links are all alike, and those of records are not.
    lengthContrast: range(perColumn((column) => mean(column, logLength))),
    numberContrast: range(perColumn((column) => share(column, isNumber))),
    linkContrast: range(perColumn((column) => share(column, hasLink))),
    alike: uniformity(
      columns.flat().map(({ text }) =>
        text
          .replace(/[\p{L} ]+/gu, 'a')
          .replace(/\d+/g, '0')
          .slice(-6),
      ),
    ),
    topHeadingWords: share(top, ({ text }) => text.length < 40 && HEADING_WORD.test(text)),
    firstHeadingWords: share(columns[0] ?? [], ({ text }) => text.length < 40 && HEADING_WORD.test(text)),
    ...cellFeatures('all', cells),
    ...cellFeatures('top', top),
    ...cellFeatures('first', columns[0] ?? []),
    ...cellFeatures('rest', columns.slice(1).flat()),
  };
}
