/** The labelled tables of the shared corpus. Each has a `group`, its host or page, which is never split between folds. */

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { loadPage } from '../../dist/src-engine/extract/load-page.js';
import { allGrids } from '../../dist/src-engine/grid/grid.js';
import { openHtml } from '../../dist/src-engine/html/open-html.js';
import { allElements } from '../../dist/src-engine/html/parse-html.js';
import { xpathFinder } from '../../dist/src-engine/html/xpath.js';
import { groupBy } from '../../dist/src-engine/base/collections.js';

export const FOLDS = 5;
export const hashOf = (text) => createHash('sha1').update(text).digest().readUInt32BE();
export const foldOf = (group) => hashOf(group) % FOLDS;

export const readLines = (...path) =>
  readFileSync(join(...path), 'utf8')
    .split('\n')
    .filter(Boolean);
export const readJsonLines = (...path) => readLines(...path).map((line) => JSON.parse(line));

export const hostOf = (url) => (URL.canParse(url) ? new URL(url).hostname.split('.').slice(-2).join('.') : url);
const opened = (html) => openHtml(Buffer.from(html), 'utf-8');
const byPath = (page) => new Map(allGrids(loadPage(page).grids).map((grid) => [grid.path, grid]));

/** Takes away every class, id and role, which are what the labels of `wikipedia/` were made from. */
function stripped(html) {
  const page = opened(html);
  for (const element of allElements(page.document))
    element.attrs = element.attrs.filter(({ name }) => !['class', 'id', 'role'].includes(name));
  return page;
}

/** `grid` has its `th`, and `plain` has them rewritten to `td`. Both are missing for a table that is empty or a bare frame. */
export function* wikipediaTables(corpus) {
  const labels = groupBy(readJsonLines(corpus, 'wikipedia/table_classes.jsonl'), ({ page }) => page);
  for (const [page, tables] of labels) {
    const { html } = openHtml(readFileSync(join(corpus, 'wikipedia', page)));
    const bare = stripped(html);
    const pathOf = xpathFinder();
    const paths = allElements(bare.document).flatMap((element) => (element.tagName === 'table' ? pathOf(element) : []));
    const [grids, plain] = [
      byPath(bare),
      byPath(stripped(html.replace(/<(\/?)th(?=[\s>])/g, '<$1td').replace(/<(\/?)thead/g, '<$1tbody'))),
    ];
    for (const { table_index: at, label } of tables)
      yield { group: page, label, grid: grids.get(paths[at]), plain: plain.get(paths[at]) };
  }
}

/** The labels are in `form-tables.tsv`, and are model-labelled. */
export function* formTables(corpus) {
  const pages = JSON.parse(readFileSync(join(corpus, 'forms/index.json'), 'utf8'));
  const labels = parse(readFileSync(join(import.meta.dirname, 'form-tables.tsv')), { delimiter: '\t', columns: true });
  for (const [page, tables] of groupBy(labels, (row) => row.page)) {
    const grids = byPath(openHtml(readFileSync(join(corpus, 'forms', page))));
    for (const { table, label } of tables) yield { group: hostOf(pages[page].url), label, grid: grids.get(table) };
  }
}

export function* headerRowTables(corpus) {
  for (const { url, html, row_labels: rows } of readJsonLines(corpus, 'header-rows/tables.jsonl'))
    yield { group: hostOf(url), rows, grid: loadPage(opened(html)).grids[0] };
}

/** The tables of T2Dv2 that have a key column. */
export function* keyedTables(corpus) {
  for (const file of readdirSync(join(corpus, 't2dv2/property')).sort()) {
    const properties = parse(readFileSync(join(corpus, 't2dv2/property', file)), {
      relax_quotes: true,
      relax_column_count: true,
    });
    const key = properties.find(([, , isKey]) => isKey === 'True');
    const { relation, url } = JSON.parse(
      readFileSync(join(corpus, 't2dv2/tables', file.replace(/csv$/, 'json')), 'utf8'),
    );
    const columns = relation.map(([name, ...texts]) => ({ name, texts }));
    if (key) yield { group: hostOf(url), columns, subject: Number(key[3]) };
  }
}
