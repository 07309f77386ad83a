/** The formats that are text, each as a stream of pieces. */

import { stringify } from 'csv-stringify/sync';
import type { Dataset } from '../dataset/dataset.ts';
import type { Results } from '../dataset/results.ts';
import type { AdjustmentView } from '../project/adjustment-list.ts';

/** As Excel wants it: CRLF, an apostrophe before text that it would run as a formula, and a byte order mark in front. */
const CSV = { record_delimiter: 'windows', escape_formulas: true, quoted_match: /[\n;\t]/ } as const;

const jsonLines = (items: readonly object[]): string => items.map((item) => `${JSON.stringify(item)}\n`).join('');

type Member = [key: string, json: string];

/** An object would put the keys that are numbers, such as years, before all others. */
const objectOf = (members: readonly Member[]): string =>
  `{${members.map(([key, json]) => `${JSON.stringify(key)}:${json}`).join(',')}}`;

export async function* pairsText(results: Results): AsyncGenerator<string> {
  for await (const pairs of results.pairs(results.datasets)) yield jsonLines(pairs);
}

/** One object a row, with its columns as keys. `_dataset` names its dataset, and `_links` holds addresses by column. */
export async function* jsonLinesText(results: Results): AsyncGenerator<string> {
  for (const dataset of results.datasets) {
    const keys = dataset.columns.map(({ name }) => (/^_+(dataset|links)$/.test(name) ? `_${name}` : name));
    for await (const rows of results.rows(dataset)) {
      const lines = rows.map((row) => {
        const values = keys.map((key, at): Member => [key, JSON.stringify(row[at]?.value ?? null)]);
        const links = keys.flatMap((key, at): Member[] =>
          row[at]?.links.length ? [[key, JSON.stringify(row[at].links)]] : [],
        );
        const last: Member[] = links.length > 0 ? [['_links', objectOf(links)]] : [];
        return `${objectOf([['_dataset', JSON.stringify(dataset.name)], ...values, ...last])}\n`;
      });
      yield lines.join('');
    }
  }
}

export function adjustmentsCsv(adjustments: readonly AdjustmentView[]): string {
  const header = ['Number', 'Adjustment', 'Kind', 'Pages', 'Example', 'Proposed', 'Status', 'Decided', 'By', 'Version'];
  const rows = adjustments.map((one) => {
    const { id, summary, kind, pages, example, proposedAt, status, decidedAt, decidedBy, version } = one;
    return [id, summary, kind, pages, example, proposedAt, status, decidedAt, decidedBy, version];
  });
  return stringify([header, ...rows], { ...CSV, bom: true });
}

export const csvHeader = ({ columns }: Dataset): string =>
  stringify([columns.map(({ name }) => name)], { ...CSV, bom: true });

export async function* csvText(results: Results, dataset: Dataset | undefined): AsyncGenerator<string> {
  if (!dataset) return;
  yield csvHeader(dataset);
  for await (const rows of results.rows(dataset))
    yield stringify(
      rows.map((row) => row.map((cell) => cell?.value)),
      CSV,
    );
}
