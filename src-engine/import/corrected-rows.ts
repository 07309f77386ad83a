/** The rows that a table gives on a few pages, laid out as the datasets have them: now, and after a correction. */

import { unique } from '../base/collections.ts';
import { gateMaker } from '../dataset/gate.ts';
import { layOutPage } from '../dataset/page-rows.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';
import { clipped } from '../messages/clipped.ts';
import { applyCorrection } from '../model/correction.ts';
import { homeKind, type Model } from '../model/model.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { loadReadings, type StoredReading } from '../project/page-layouts.ts';
import type { draftFor } from './corrections.ts';

export interface Extract {
  columns: string[];
  rows: { page: string; cells: string[] }[];
  /** On all of the pages given, of which `columns` and `rows` show the first. */
  columnCount: number;
}

const SHOWN = { columns: 30, length: 90, rows: 8, rowsOfAPage: 3 };

function extractOf(model: Model, table: string, pages: readonly { name: string; reading: StoredReading }[]): Extract {
  const plan = planDatasets(model, true).get(
    homeKind(model, model.patterns.find(({ id }) => id === table)?.kind ?? ''),
  );
  const gate = gateMaker(new Map(), model)('', []);
  const rows = pages.flatMap(({ name, reading: { tables, records } }) => {
    const page = { name, subject: '', url: null, snapshot: 0, capturedAt: '' };
    const placed = [...layOutPage(records, plan, gate, { page, edits: [] }).rows].flatMap(([{ reshaping }, some]) =>
      reshaping ? [] : some,
    );
    const own = placed.map(
      ({ values }) => new Map([...values].filter(([, value]) => tables[value.table]?.pattern === table)),
    );
    return own
      .filter(({ size }) => size > 0)
      .slice(0, SHOWN.rowsOfAPage)
      .map((values) => ({ page: name, values }));
  });
  const planned = unique(plan?.datasets.flatMap(({ columns, reshaping }) => (reshaping ? [] : columns)) ?? []);
  const all = planned.filter(({ label }) => rows.some(({ values }) => values.has(label.column)));
  const columns = all.slice(0, SHOWN.columns);
  return {
    columns: columns.map(({ name }) => name),
    columnCount: all.length,
    rows: rows.slice(0, SHOWN.rows).map(({ page, values }) => {
      const texts = columns.map(({ label }) => values.get(label.column)?.text ?? '');
      return { page, cells: texts.map((text) => clipped(text.replaceAll('\n', ' / '), SHOWN.length)) };
    }),
  };
}

export async function correctedRows(
  db: Database,
  history: History,
  { pattern, pageKind, was, given, readings }: Awaited<ReturnType<typeof draftFor>>,
): Promise<{ before: Extract; after: Extract }> {
  const model = history.current(true);
  const corrected = applyCorrection(
    { ...model, kinds: [...model.kinds, ...(pageKind ? [pageKind] : [])] },
    { pattern, was, changes: [] },
  );
  const storedOf = await loadReadings(
    db,
    given.map(({ content }) => content),
  );
  const pages = given.flatMap(({ name, content }, at) =>
    [readings.get(at) ?? []].flat().map((reading) => ({ name, content, reading })),
  );
  return {
    before: extractOf(
      model,
      was.id,
      pages.map(({ name, content }) => ({ name, reading: storedOf(content) })),
    ),
    after: extractOf(corrected, pattern.id, pages),
  };
}
