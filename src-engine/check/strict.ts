/** The reasons why a run that nobody watches must stop: its pages are not what the earlier ones were. */

import { whyMisfit, whyMoved } from '../dataset/as-set-up.ts';
import { withoutHidden } from '../dataset/dataset.ts';
import type { PageSummary } from '../dataset/results.ts';
import { Fit, setUpOf, type SheetSetUp } from '../dataset/set-up.ts';
import { StrictError, type Reason } from '../messages/errors.ts';
import { naming } from '../messages/naming.ts';
import { plural } from '../messages/plural.ts';
import { listAdjustments } from '../project/adjustment-list.ts';
import { isCut } from '../project/spoilt-captures.ts';
import { datasetsOf, scanResults } from '../project/load-results.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { StoredPage } from '../project/stored-pages.ts';
import { summarisePages } from '../project/page-summaries.ts';
import type { Watcher } from '../project/progress.ts';
import type { Scan } from '../project/scan.ts';
import { skippedFiles } from '../project/snapshots.ts';
import { loadTimeline } from '../project/timeline.ts';

/** A fill has dropped sharply if it is under this part of what it was, and chance would do that less often than this. */
const [SHARPLY, BY_CHANCE] = [0.6, 0.02];
/** A column that always had some texts of another type may have this many times as many. */
const MORE_MISFITS = 2;

/** The chance that no more than the share `now` of so many `pages` have what the share `before` had (Chernoff's bound). */
function isSharpDrop(before: number, now: number, pages: number): boolean {
  if (now >= SHARPLY * before) return false;
  const part = (own: number, expected: number): number => (own === 0 ? 0 : own * Math.log(own / expected));
  return Math.exp(-pages * (part(now, before) + part(1 - now, 1 - before))) < BY_CHANCE;
}

const percent = (share: number): string => `${Math.round(100 * share)}%`;

function inColumns(sheet: SheetSetUp, fit: Fit): Reason[] {
  const { pages, rows } = fit.ofSheet(sheet.id);
  return sheet.columns.flatMap((column): Reason | [] => {
    if (typeof column.source === 'string') return [];
    const own = fit.ofColumn(column);
    const place = { dataset: sheet.name, column: column.name };
    const name = `"${column.name}" of "${sheet.name}"`;
    if (own.misfits > MORE_MISFITS * column.misfit * own.texts)
      return { kind: 'type-misfit', ...place, message: `${name}: ${whyMisfit(column, own)}.` };
    const moved = whyMoved(own);
    if (moved) return { kind: 'values-moved', ...place, message: `${name}: ${moved}.` };
    // What is worked out from a text comes and goes with that, unless only it is shown.
    if (sheet.columns.some(({ id }) => id === column.addedTo) || !isSharpDrop(column.fill, own.filled / rows, pages))
      return [];
    return own.filled === 0
      ? {
          kind: 'column-gone',
          ...place,
          message: `The column ${name} has gone: ${percent(column.fill)} of the rows had it, and none has now.`,
        }
      : {
          kind: 'fill-dropped',
          ...place,
          message: `The column ${name} was filled in ${percent(column.fill)} of the rows, and is now in ${percent(own.filled / rows)}.`,
        };
  });
}

/** `pagesFor` gives how many of the new pages could have had rows in a sheet, and the share of such pages that had. */
function inSheets(fit: Fit, pagesFor: (sheet: SheetSetUp) => [pages: number, before: number]): Reason[] {
  return fit.setUp.flatMap((sheet): Reason[] => {
    const [[all, before], { pages }] = [pagesFor(sheet), fit.ofSheet(sheet.id)];
    const dataset = sheet.name;
    if (all === 0 || !isSharpDrop(before, pages / all, all)) return pages > 0 ? inColumns(sheet, fit) : [];
    if (pages === 0)
      return [{ kind: 'column-gone', dataset, message: `The dataset "${dataset}" has gone: no page has rows in it.` }];
    const message = `${percent(before)} of the pages had rows in "${dataset}", and ${percent(pages / all)} have now.`;
    return [{ kind: 'fill-dropped', dataset, message }, ...inColumns(sheet, fit)];
  });
}

function ofPages(kind: Reason['kind'], pages: string[], opening: (count: string) => string): Reason[] {
  return naming(pages, (count) => opening(plural(count, 'page'))).map((message) => ({ kind, message, pages }));
}

/** `isKnown` tells the kinds of page that were expected, and `spoilt` are failed downloads that an earlier capture stands in for. */
async function inPages(
  layouts: PageLayouts,
  scan: Scan,
  isKnown: (kind: string | null) => boolean,
  spoilt: readonly StoredPage[] = [],
): Promise<Reason[]> {
  const pages = summarisePages(scan).pages.map((page, at) => ({
    ...page,
    stored: scan.pages[at] as StoredPage,
  }));
  const hasFailed = ({ state, stored }: PageSummary & { stored: StoredPage }): boolean =>
    state === 'failed' || isCut(stored);
  const failed = [...pages.filter(hasFailed), ...spoilt].map(({ name }) => name);
  const strangers = pages.filter(
    (page) => !hasFailed(page) && (page.state === 'nothing found' || !isKnown(page.stored.kind)),
  );
  const pending = (await listAdjustments(layouts.db, layouts.history)).filter(({ status }) => status === 'pending');
  const waiting = naming(
    pending.map(({ summary }) => summary),
    (count) => `${plural(count, 'adjustment')} ${count > 1 ? 'wait' : 'waits'} for review`,
  );
  return [
    ...ofPages(
      'pages-failed',
      [...failed, ...(await skippedFiles(layouts)).map(({ file }) => file)],
      (count) => `${count} could not be read whole`,
    ),
    ...ofPages(
      'no-pattern',
      strangers.map(({ name }) => name),
      (count) => `No pattern fits ${count}`,
    ),
    ...waiting.map((message): Reason => ({ kind: 'adjustments-wait', message })),
  ];
}

export function stopFor(reasons: Reason[]): void {
  if (reasons.length > 0) throw new StrictError(reasons);
}

/** For pages that are read without a project. With a patterns file, `kinds` are those that it knows. */
export async function reasonsInBatch(layouts: PageLayouts, scan: Scan, kinds?: ReadonlySet<string>): Promise<Reason[]> {
  const sheets = scan.fit ? inSheets(scan.fit, ({ share }) => [scan.pages.length, share]) : [];
  return [...sheets, ...(await inPages(layouts, scan, (kind) => kinds?.has(kind ?? '') ?? true))];
}

/** For the latest import of a project, beside all that came before it. It need not have every kind of page. */
export async function reasonsInProject(layouts: PageLayouts, watcher: Watcher): Promise<Reason[]> {
  const { snapshots, lineages } = await loadTimeline(layouts, watcher);
  const isLatest = ({ capturedIn }: StoredPage): boolean => capturedIn === snapshots.at(-1)?.snapshot;
  const earlier = lineages.flatMap(({ captures }) => captures.findLast((capture) => !isLatest(capture)) ?? []);
  const fresh = lineages.flatMap(({ captures }) => captures.filter(isLatest));
  const spoilt = lineages.flatMap((lineage) =>
    lineage.captures.some(isLatest) ? [] : lineage.spoilt.filter(isLatest).slice(-1),
  );
  const before = withoutHidden(datasetsOf(await scanResults(layouts, watcher, { pages: earlier }), layouts, {}));
  const fit = new Fit(setUpOf(before, earlier.length));
  const scan = await scanResults(layouts, watcher, { pages: fresh, fit });
  const ofKind = (pages: readonly StoredPage[], id: string): number =>
    pages.filter(({ kind }) => id.startsWith(`${kind}:`)).length;
  const sheets = inSheets(fit, ({ id, pages }) => [ofKind(fresh, id), Math.min(1, pages / ofKind(earlier, id))]);
  return [...sheets, ...(await inPages(layouts, scan, (kind) => layouts.plans.has(kind ?? ''), spoilt))];
}
