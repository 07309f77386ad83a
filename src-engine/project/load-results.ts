/** The results of a project's latest captures, under its current version. */

import { getOrInsert, tally } from '../base/collections.ts';
import { localeOf } from '../dataset/column-types.ts';
import { withoutHidden, type DataRow, type Dataset } from '../dataset/dataset.ts';
import { asSetUp } from '../dataset/as-set-up.ts';
import { Fit } from '../dataset/set-up.ts';
import { editedCell } from '../dataset/edits.ts';
import { mainFirst } from '../dataset/main-first.ts';
import { markMinor } from '../dataset/minor.ts';
import { pairsOf, type Pair } from '../dataset/pairs.ts';
import type { DatasetPlan } from '../dataset/plan.ts';
import type { Results } from '../dataset/results.ts';
import { DatasetShaper } from '../dataset/shaper.ts';
import type { Conventions } from '../dataset/type-choice.ts';
import { PAGE_SET } from '../model/model.ts';
import { askedFor } from './asked-for.ts';
import { pagesInResults } from './pages-in-results.ts';
import type { LaidOut, PageLayouts } from './page-layouts.ts';
import type { StoredPage } from './stored-pages.ts';
import { summarisePages } from './page-summaries.ts';
import type { Watcher } from './progress.ts';
import { valuesIn } from '../dataset/page-rows.ts';
import type { Value } from '../model/records.ts';
import type { PlacedRow } from '../dataset/placed-row.ts';
import { dataRow } from '../dataset/data-rows.ts';
import type { Scan } from './scan.ts';

/** So few typed rows, or pairs, are written and gone before the garbage collector would move them. */
const ROWS_PER_BATCH = 500;

interface Scanning {
  /** It is given every page as it is laid out. */
  keep?: (page: LaidOut) => Promise<void>;
  /** A page counts once for each snapshot that has it. */
  everySnapshot?: boolean;
  /** Only these pages. */
  pages?: StoredPage[];
  /** It counts how the rows fit a set-up, which the datasets are then given. */
  fit?: Fit | undefined;
}

export async function scanResults(
  layouts: PageLayouts,
  watcher: Watcher,
  { keep, everySnapshot = false, pages: only, fit = layouts.setUp && new Fit(layouts.setUp) }: Scanning = {},
): Promise<Scan> {
  const {
    pages,
    removed,
    doubts: identityDoubts,
  } = only ? { pages: only, removed: [], doubts: [] } : await pagesInResults(layouts, everySnapshot, watcher);
  const languages = [...tally(pages.map(({ language }) => language).sort())].sort(([, a], [, b]) => b - a);
  const locales = languages.flatMap(([language]) => localeOf(language) ?? []);
  const shaper = new DatasetShaper(locales, !layouts.onlyPairs);
  const counts: Scan['counts'] = { values: [], waiting: [], dropped: [] };
  const holders: Scan['holders'] = new Map();
  const edits: Scan['edits'] = [];
  for await (const batch of layouts.layOutLazily(pages, watcher)) {
    for (const laidOut of batch) {
      const { page } = laidOut;
      const at = counts.values.push(valuesIn(laidOut)) - 1;
      counts.waiting.push(laidOut.waiting);
      counts.dropped.push(laidOut.dropped);
      edits.push(...laidOut.edits.map((one) => editedCell(one, page.name, layouts.plans.get(page.kind ?? ''))));
      for (const [dataset, rows] of laidOut.rows) {
        getOrInsert(holders, dataset.id, () => []).push(at);
        shaper.add(page, dataset, rows);
        fit?.add(page.name, dataset.id, rows);
      }
      if (keep) await keep(laidOut);
    }
  }
  const namesColumns = layouts.datasets.some(
    ({ id, set, reshaping }) => reshaping?.as === 'long' || (set === PAGE_SET && shaper.hasSeries(id)),
  );
  return { pages, removed, counts, shaper, holders, identityDoubts, edits, fit, namesColumns };
}

/** Hidden ones too. */
export function datasetsOf(scan: Scan, layouts: PageLayouts, conventions: Conventions): Dataset[] {
  const datasets = scan.shaper.finish(layouts.datasets, conventions);
  markMinor(datasets, askedFor(layouts));
  const ordered = mainFirst(datasets, layouts.plans);
  return scan.fit ? asSetUp(ordered, layouts.datasets, scan.fit, conventions.plain) : ordered;
}

/** For a page, whether one of its rows is wanted; and with a `value`, whether the pair of that is. */
export type Keeper = (page: LaidOut) => (row: PlacedRow, value?: Value) => boolean;

export function resultsOf(
  layouts: PageLayouts,
  scan: Scan,
  conventions: Conventions,
  watcher: Watcher,
  keeps: Keeper = () => () => true,
): Results {
  const whole = datasetsOf(scan, layouts, conventions);
  // Pairs are those of the page's own table, in whichever form its dataset is.
  const original = ({ plan }: Dataset): DatasetPlan => (plan.reshaping?.as === 'long' ? plan.reshaping.from : plan);
  const byPlan = new Map(whole.map((dataset) => [original(dataset), dataset]));
  return {
    version: layouts.history.version,
    datasets: withoutHidden(whole),
    withHidden: whole,
    hidden: whole.flatMap(({ name: dataset, hidden, columns, plan }) =>
      hidden
        ? { dataset, because: plan.hiddenBecause }
        : columns.flatMap((one) =>
            one.hidden && !one.addedTo ? { dataset, column: one.name, because: one.hiddenBecause } : [],
          ),
    ),
    ...summarisePages(scan),
    identityDoubts: scan.identityDoubts,
    edits: scan.edits,
    async *rows(dataset) {
      const { plan } = dataset;
      const pages = (scan.holders.get(plan.id) ?? []).map((at) => scan.pages[at] as StoredPage);
      for await (const batch of layouts.layOutLazily(pages, watcher, plan)) {
        let some: DataRow[] = [];
        for (const laidOut of batch) {
          const isKept = keeps(laidOut);
          for (const row of laidOut.rows.get(plan) ?? []) {
            if (!isKept(row) || some.push(dataRow(dataset, laidOut.page, row)) < ROWS_PER_BATCH) continue;
            yield some;
            some = [];
          }
        }
        yield some;
      }
    },
    async *pairs(chosen) {
      const plans = new Set(chosen.map(({ plan }) => plan));
      const unwanted = new Set(whole.filter(({ plan }) => !plans.has(plan)).map(original));
      for await (const batch of layouts.layOutLazily(scan.pages, watcher)) {
        let some: Pair[] = [];
        for (const laidOut of batch) {
          const { page, rows, reading } = laidOut;
          const [plan, isKept] = [layouts.plans.get(page.kind ?? ''), keeps(laidOut)];
          const wanted = (row: PlacedRow, value: Value): boolean => !unwanted.has(row.dataset) && isKept(row, value);
          const pairs = plan ? pairsOf({ page: page.name, tables: reading.tables, rows, plan }, byPlan, wanted) : [];
          for (const pair of pairs) {
            if (some.push(pair) < ROWS_PER_BATCH) continue;
            yield some;
            some = [];
          }
        }
        yield some;
      }
    },
  };
}
