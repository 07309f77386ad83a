/** Octopus's Context: what a page says around a row, as a column. */

import { unescape } from 'node:querystring';
import { chunks, getOrInsert, groupBy, unique } from '../base/collections.ts';
import { parseNumber } from '../values/numbers.ts';
import { columnFor } from '../dataset/own-columns.ts';
import type { ContextPart, Step } from '../dataset/saved.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import { report } from '../project/progress.ts';
import type { Sheet } from '../sheets/sheet.ts';
import type { Workbook } from '../sheets/workbook.ts';
import type { Surroundings } from '../webtables/table-context.ts';
import { namesIn, type Made, type Making } from './making.ts';
import { computed, type ViewSheet } from './view-sheet.ts';
import { storedHtml } from '../project/content-store.ts';

interface OnPage {
  page: StoredPage;
  dataset: string;
  record: number;
}

type Texts = (string | undefined)[];

const PAGES_AT_ONCE = 32;
const [SAMPLED_ROWS, MOST_STEPS, EXAMPLES] = [24, 8, 3];
const NAMES = {
  title: 'Page title',
  heading: 'Heading',
  lead: 'Line above',
  address: 'Address',
  host: 'Host',
  saved: 'Saved on',
};

/** Parsing a page takes far longer than any other part of a view, so what it gave is kept with the workbook. */
const parsed = new WeakMap<Workbook, Map<string, Surroundings>>();

const nameOf = (part: ContextPart): string =>
  part.of === 'path' ? `Address part ${part.step + 1}` : part.of === 'query' ? `Address: ${part.name}` : NAMES[part.of];

const urlOf = ({ url }: StoredPage): URL | undefined => (url && URL.canParse(url) ? new URL(url) : undefined);

function stepsOf(page: StoredPage): string[] {
  const path = urlOf(page)?.pathname;
  const steps = (path ?? page.path).split(/[\\/]/).filter(Boolean);
  return steps.map((step) => (path ? unescape(step) : step).replace(/\.[sx]?html?$/i, ''));
}

/** Nothing for a row that is not from one of this project's pages. */
async function pagesOf(sheet: Sheet, rows: readonly number[], { workbook }: Making): Promise<(OnPage | undefined)[]> {
  const pages = new Map(workbook.scan.pages.map((page) => [page.name, page]));
  return (await sheet.origins(rows)).map(({ page: name, record }, at) => {
    const [page, { dataset } = sheet] = [pages.get(name), sheet.trace(rows[at] ?? 0)?.sheet];
    return page && !dataset.view ? { page, dataset: dataset.plan.id, record } : undefined;
  });
}

async function surroundingsOf(
  places: readonly (OnPage | undefined)[],
  making: Making,
): Promise<(Surroundings | undefined)[]> {
  const { workbook, layouts, pool } = making;
  const known = parsed.get(workbook) ?? new Map<string, Surroundings>();
  parsed.set(workbook, known);
  const keyOf = ({ page, dataset, record }: OnPage): string => `${page.content} ${dataset} ${record}`;
  const wanted = groupBy(
    places.flatMap((place) => (place && !known.has(keyOf(place)) ? place : [])),
    ({ page }) => page,
  );
  let done = 0;
  for await (const batch of layouts.layOut([...wanted.keys()], { signal: making.signal })) {
    for (const some of chunks(batch, PAGES_AT_ONCE)) {
      report(making, { stage: 'reading', done: (done += some.length), total: wanted.size });
      const htmlOf = await storedHtml(
        layouts.db,
        some.map(({ page }) => page.content),
      );
      await Promise.all(
        some.map(async ({ page, rows, reading }) => {
          const datasets = new Set(wanted.get(page)?.map(({ dataset }) => dataset));
          const byPath = new Map<string, string[]>();
          for (const [{ id }, own] of rows)
            for (const { record, values } of datasets.has(id) ? own : []) {
              // A row that gathers a whole page stands where its first table does.
              const all = [...values.values()].map(({ table, path }) => ({ table: reading.tables[table]?.path, path }));
              const path = all.find(({ table }) => table)?.table ?? all[0]?.path ?? '';
              getOrInsert(byPath, path, () => []).push(keyOf({ page, dataset: id, record: record.number }));
            }
          const found = await pool.run('surroundings', { html: htmlOf(page.content), paths: [...byPath.keys()] });
          [...byPath.values()].forEach((keys, at) => keys.forEach((key) => known.set(key, found[at] as Surroundings)));
        }),
      );
    }
  }
  return places.map((place) => place && known.get(keyOf(place)));
}

async function textsOf(part: ContextPart, places: readonly (OnPage | undefined)[], making: Making): Promise<Texts> {
  const each = (read: (page: StoredPage) => string | null | undefined): Texts =>
    places.map((place) => (place && read(place.page)) || undefined);
  switch (part.of) {
    case 'title': {
      const titles = await making.layouts.db.all<{ content: number; title: string }>(
        'SELECT content, title FROM readings',
      );
      const byContent = new Map(titles.map(({ content, title }) => [content, title]));
      return each(({ content }) => byContent.get(content));
    }
    case 'heading':
    case 'lead':
      return (await surroundingsOf(places, making)).map(
        (one) => (part.of === 'lead' ? one?.lead : one?.headings.at(-1)) || undefined,
      );
    case 'address':
      return each(({ url }) => url);
    case 'host':
      return each((page) => urlOf(page)?.hostname);
    case 'saved':
      return each(({ capturedAt }) => capturedAt.slice(0, 10));
    case 'path':
      return each((page) => stepsOf(page)[part.step]);
    case 'query':
      return each((page) => urlOf(page)?.searchParams.get(part.name));
  }
}

/** The parts that some rows, spread over the sheet, have. Those that differ between the rows come first. */
export async function contextParts(
  sheet: Sheet,
  making: Making,
): Promise<{ part: ContextPart; name: string; examples: string[] }[]> {
  const { rows } = sheet.dataset;
  const spread = unique(
    Array.from({ length: Math.min(rows, SAMPLED_ROWS) }, (_, at) =>
      Math.floor((at * rows) / Math.min(rows, SAMPLED_ROWS)),
    ),
  );
  const places = await pagesOf(sheet, spread, making);
  const names = unique(places.flatMap((place) => [...((place && urlOf(place.page))?.searchParams.keys() ?? [])]));
  const parts: ContextPart[] = [
    ...(['title', 'heading', 'lead'] as const).map((of) => ({ of })),
    ...Array.from({ length: MOST_STEPS }, (_, step) => ({ of: 'path' as const, step })),
    ...names.slice(0, MOST_STEPS).map((name) => ({ of: 'query' as const, name })),
    ...(['address', 'host', 'saved'] as const).map((of) => ({ of })),
  ];
  const offered = [];
  for (const part of parts) {
    const examples = unique((await textsOf(part, places, making)).filter((text) => text !== undefined)).slice(
      0,
      EXAMPLES,
    );
    if (examples.length > 0) offered.push({ part, name: nameOf(part), examples });
  }
  return offered.sort((a, b) => Number(b.examples.length > 1) - Number(a.examples.length > 1));
}

export async function addContext(sheet: ViewSheet, { part }: Step & { as: 'context' }, making: Making): Promise<Made> {
  const texts = await textsOf(part, await pagesOf(sheet, sheet.allRows(), making), making);
  const whole = texts.every(
    (text) => text === undefined || (String(parseNumber(text, 'point')?.value) === text && !text.includes('.')),
  );
  const values = whole ? texts.map((text) => text && Number(text)) : texts;
  const column = columnFor(making.id, namesIn(sheet).claim(nameOf(part)), values);
  const page = sheet.dataset.columns.find(({ source }) => source === 'page');
  return {
    sheet: sheet.adding([{ column, feed: computed(values) }], page?.id),
    about: `"${column.name}" is from each row's page.`,
  };
}
