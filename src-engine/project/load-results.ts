/** The results of a project's latest captures, under its current version. */

import { getOrInsert, sum, tally } from '../collections.ts';
import { localeOf } from '../dataset/column-types.ts';
import { dataRow, withoutHidden, type Dataset } from '../dataset/dataset.ts';
import type { PlacedRow } from '../dataset/page-rows.ts';
import { pairsOf } from '../dataset/pairs.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import type { PageSummary, Results } from '../dataset/results.ts';
import { DatasetShaper } from '../dataset/shaper.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { plural } from '../plural.ts';
import { PAGE_SET } from '../tisp/model.ts';
import { pagesInResults } from './pages-in-results.ts';
import type { LaidOut, PageLayouts, StoredPage } from './page-layouts.ts';
import type { Watcher } from './progress.ts';

/** What one pass over all the rows shows. Renaming, hiding and reordering leave it true. */
export interface Scan {
  pages: StoredPage[];
  summaries: PageSummary[];
  shaper: DatasetShaper;
  /** The pages that have rows in each dataset, by its id. */
  holders: Map<string, StoredPage[]>;
  waiting: number;
  identityDoubts: string[];
  /** Some dataset has the names of columns in its cells. */
  namesColumns: boolean;
}

function summarise({ page, rows, waiting, dropped }: LaidOut): PageSummary {
  const { name, url, subject, capturedAt, failure, remark, unmatched, unreadRows } = page;
  const values = sum([...rows.values()].flat(), (row) => (row.dataset.reshaping ? 0 : row.values.size));
  const flaws = { partial: unmatched + unreadRows > 0, undecodable: page.undecodable > 0 };
  const summary = { remark, name, url, subject, capturedAt, values, ...flaws };
  if (failure !== null) return { ...summary, state: 'failed', reason: failure };
  if (waiting > 0) return { ...summary, state: 'waiting', reason: `${plural(waiting, 'value')} waiting for review` };
  const unread = [
    ...(dropped > 0 ? [`${plural(dropped, 'value')} left out by a rejection`] : []),
    ...(unmatched > 0 ? [`${plural(unmatched, 'table')} fit no pattern`] : []),
    ...(unreadRows > 0 ? [`${plural(unreadRows, 'row')} had no label`] : []),
    ...(remark ? [remark] : []),
    ...(page.undecodable ? ['some of its characters did not decode'] : []),
  ].join(', and ');
  if (values > 0) return { ...summary, state: 'read', reason: unread };
  const reason =
    page.kind === null ? 'it has no labelled values, and no siblings to be compared with' : 'its values are empty';
  return { ...summary, state: 'nothing found', reason: unread || reason };
}

/** `keep` is given every page as it is laid out. With `everySnapshot`, a page counts once for each that has it. */
export async function scanResults(
  layouts: PageLayouts,
  watcher: Watcher,
  {
    keep,
    everySnapshot = false,
  }: { keep?: (batch: readonly LaidOut[]) => Promise<void>; everySnapshot?: boolean } = {},
): Promise<Scan> {
  const { pages, doubts: identityDoubts } = await pagesInResults(layouts, everySnapshot, watcher);
  const languages = [...tally(pages.map(({ language }) => language).sort())].sort(([, a], [, b]) => b - a);
  const locales = languages.flatMap(([language]) => localeOf(language) ?? []);
  const shaper = new DatasetShaper(locales, layouts.datasets);
  const scan: Scan = {
    pages,
    summaries: [],
    shaper,
    holders: new Map(),
    waiting: 0,
    identityDoubts,
    namesColumns: false,
  };
  for await (const batch of layouts.layOut(pages, watcher)) {
    for (const laidOut of batch) {
      scan.summaries.push(summarise(laidOut));
      scan.waiting += laidOut.waiting;
      for (const [dataset, rows] of laidOut.rows) {
        getOrInsert(scan.holders, dataset.id, () => []).push(laidOut.page);
        shaper.add(laidOut.page, dataset, rows);
      }
    }
    await keep?.(batch);
  }
  scan.namesColumns = layouts.datasets.some(
    ({ id, set, reshaping }) => reshaping?.as === 'long' || (set === PAGE_SET && shaper.hasSeries(id)),
  );
  return scan;
}

/** `exports` tells the rows whose pairs are wanted. */
export function resultsOf(
  layouts: PageLayouts,
  scan: Scan,
  conventions: Conventions,
  watcher: Watcher,
  exports: (page: StoredPage, row: PlacedRow) => boolean = () => true,
): Results {
  const whole = scan.shaper.finish(layouts.datasets, conventions);
  // Pairs are those of the page's own table, in whichever form its dataset is.
  const original = ({ plan }: Dataset): DatasetPlan => (plan.reshaping?.as === 'long' ? plan.reshaping.from : plan);
  const byPlan = new Map(whole.map((dataset) => [original(dataset), dataset]));
  return {
    version: layouts.history.version,
    datasets: withoutHidden(whole),
    hidden: whole.flatMap(({ name: dataset, hidden, columns, plan }) =>
      hidden
        ? { dataset, because: plan.hiddenBecause }
        : columns.flatMap((one) =>
            one.hidden && !one.addedTo ? { dataset, column: one.name, because: one.hiddenBecause } : [],
          ),
    ),
    pages: scan.summaries,
    waiting: scan.waiting,
    identityDoubts: scan.identityDoubts,
    async *rows(dataset) {
      const { plan } = dataset;
      const sets = whole.some((other) => other.plan.parent === plan) ? undefined : layouts.setsOf(plan);
      for await (const batch of layouts.layOut(scan.holders.get(plan.id) ?? [], watcher, sets))
        yield batch.flatMap(({ page, rows }) => (rows.get(plan) ?? []).map((row) => dataRow(dataset, page, row)));
    },
    async *pairs(chosen) {
      const unwanted = new Set(whole.filter(({ plan }) => !chosen.some((one) => one.plan === plan)).map(original));
      for await (const batch of layouts.layOut(scan.pages, watcher)) {
        yield batch.flatMap(({ page, ...laidOut }) => {
          const plan = layouts.plans.get(page.kind ?? '');
          const wanted = (row: PlacedRow): boolean => !unwanted.has(row.dataset) && exports(page, row);
          return plan ? pairsOf({ ...laidOut, page: page.name, plan }, byPlan, wanted) : [];
        });
      }
    },
  };
}
