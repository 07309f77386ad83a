/** A project that was begun from a few pages is learned again once it has more, if that reads them otherwise. */

import { commonest, groupBy, sum } from '../base/collections.ts';
import type { Dataset } from '../dataset/dataset.ts';
import { clipped } from '../messages/clipped.ts';
import type { Glance, LearnedAgain } from '../model/changes.ts';
import { removedPages } from '../model/choices.ts';
import { PAGE_SET } from '../model/model.ts';
import { hasCorrectedTables, LEAST_SIBLINGS } from '../project/adjustment-list.ts';
import type { Capture } from '../project/captures.ts';
import type { Database } from '../project/database.ts';
import type { History } from '../project/history.ts';
import { resultsOf, scanResults } from '../project/load-results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { withTemporaryProject } from '../project/project-file.ts';
import type { Items } from '../sources/source-item.ts';
import { columnTexts, isShown, pairByTexts, type ColumnTexts } from './column-texts.ts';
import { itemsOf } from './stored-items.ts';

/** From this many pages on, more seldom teach anything that adjustments could not. */
const ENOUGH_PAGES = 8;
/** It is proposed if this share of the values is new, gone, or under another label. */
const DIFFERENT = 0.1;
/** A column that shares this much with one of the new reading goes on as that: the old one may be nearly empty. */
const CARRIED = 0.03;
const COMPARED_PAGES = 60;
const GLANCE = { datasets: 3, columns: 12, rows: 5, length: 60 };

interface Reading {
  columns: ColumnTexts[];
  glances: Glance[];
}

async function readingOf(layouts: PageLayouts): Promise<Reading> {
  const scan = await scanResults(layouts, {});
  const results = resultsOf(layouts, scan, { plain: true }, {});
  async function glanceAt(dataset: Dataset): Promise<Glance> {
    const first: string[][] = [];
    for await (const rows of results.rows(dataset)) {
      first.push(
        ...rows
          .slice(0, GLANCE.rows)
          .map((row) => row.slice(0, GLANCE.columns).map((cell) => clipped(cell?.text ?? '', GLANCE.length))),
      );
      if (first.length >= GLANCE.rows) break;
    }
    const columns = dataset.columns.slice(0, GLANCE.columns).map(({ name }) => name);
    return { name: dataset.name, rows: dataset.rows, columns, first: first.slice(0, GLANCE.rows) };
  }
  const glances: Glance[] = [];
  for (const dataset of results.datasets.slice(0, GLANCE.datasets)) glances.push(await glanceAt(dataset));
  const pages = scan.pages
    .toSorted((a, b) => Number(a.path > b.path) - Number(a.path < b.path))
    .slice(0, COMPARED_PAGES);
  return { columns: await columnTexts(layouts, pages, ({ path }) => path), glances };
}

/** By labels and texts, since names and ids may differ for no reason. With `onlyLosses`, new values do not count. */
function differs(before: Reading, after: Reading, onlyLosses: boolean): boolean {
  const cellsOf = ({ columns }: Reading): Set<string> =>
    new Set(
      columns
        .filter((one) => isShown(one) && !one.column.label.taught)
        .flatMap(({ dataset, column, texts }) =>
          [...texts].map((text) => `${dataset.set === PAGE_SET} ${column.label.path.at(-1)} ${text}`),
        ),
    );
  const [was, is] = [cellsOf(before), cellsOf(after)];
  const kindsOf = ({ columns }: Reading): number =>
    new Set(columns.filter(isShown).map(({ dataset }) => dataset.kind)).size;
  const shared = sum([...was], (cell) => Number(is.has(cell)));
  return (
    is.size > 0 &&
    (shared < (1 - DIFFERENT) * Math.max(was.size, onlyLosses ? 0 : is.size) || kindsOf(after) < kindsOf(before))
  );
}

/** A kind, or a record set, goes on as the one that most of its columns go on in. */
function idsBetween(before: Reading, after: Reading): [string, string][] {
  const pairs = [
    ...pairByTexts(
      before.columns.filter(({ column }) => !column.label.taught),
      after.columns,
      CARRIED,
    ),
  ];
  const mostly = (idOf: (one: ColumnTexts) => string): [string, string][] =>
    [...groupBy(pairs, ([was]) => idOf(was))].map(([id, same]) => [
      id,
      commonest(same.map(([, is]) => idOf(is))) ?? id,
    ]);
  const [first, largest] = [before, after].map(
    ({ columns }) => commonest(columns.map(({ dataset }) => dataset.kind)) ?? '',
  );
  const ids = [
    [first, largest || first] as [string, string],
    ...mostly(({ dataset }) => dataset.kind),
    ...mostly(({ dataset }) => dataset.set),
    ...mostly(({ column }) => column.label.column),
  ];
  // A list may turn out to be the pages' own values, whose set has an empty id.
  return [...new Map(ids)].filter(([from, into]) => from !== '' && from !== into).sort();
}

/** How many pages the patterns in force were learned from, and how many the last try had. */
async function learnedFrom(db: Database, history: History): Promise<{ former: number; tried: number }> {
  const first = await db.get<{ pages: number }>(
    'SELECT count(*) AS pages FROM contents GROUP BY snapshot ORDER BY snapshot LIMIT 1',
  );
  const all = history.adjustments.flatMap(({ id, change }) =>
    change.kind === 'learned-again' ? { id, pages: change.pages } : [],
  );
  const former = all.find(({ id }) => id === history.epoch)?.pages ?? first?.pages ?? 0;
  return { former, tried: Math.max(former, all.at(-1)?.pages ?? 0) };
}

/** It is tried each time that the pages have doubled. `learn` imports pages into an empty project. */
export async function proposeLearningAgain(
  db: Database,
  history: History,
  learn: (db: Database, items: Items) => Promise<History>,
): Promise<void> {
  const { former, tried } = await learnedFrom(db, history);
  const isRejected = history.live.some(
    ({ change, status }) => change.kind === 'learned-again' && status === 'rejected',
  );
  if (former >= ENOUGH_PAGES || isRejected || hasCorrectedTables(history)) return;
  const captures = await db.all<Capture>(
    `SELECT captures.*, found_by AS foundBy FROM pages JOIN captures ON captures.id = capture
     WHERE pages.id NOT IN (SELECT value FROM json_each(?)) ORDER BY captures.id`,
    JSON.stringify([...removedPages(history.choices())]),
  );
  if (captures.length < Math.max(LEAST_SIBLINGS, 2 * tried)) return;
  const [model, after] = await withTemporaryProject(async (own) => {
    const learned = await learn(own, itemsOf(db, captures));
    return [learned.current(), await readingOf(new PageLayouts(own, learned))] as const;
  });
  const before = await readingOf(new PageLayouts(db, history, { includePending: true }));
  // New rules of text that are waiting already would bring the new values, and ask less.
  const isOffered = history.live.some(({ change, status }) => change.kind === 'text-relearned' && status === 'pending');
  if (!differs(before, after, isOffered && former >= LEAST_SIBLINGS)) return;
  const ids = idsBetween(before, after);
  const change: LearnedAgain = {
    kind: 'learned-again',
    model,
    pages: captures.length,
    formerPages: former,
    ids,
    before: before.glances,
    after: after.glances,
  };
  const { thresholds } = history.frozen();
  await history.append(
    { action: 'propose', changes: [change], setAside: [], thresholds },
    'automatic',
    'Proposed to learn again',
  );
}
