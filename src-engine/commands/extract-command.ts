/** From pages to an export in one step, through a temporary project. */

import { reasonsInBatch, stopFor } from '../check/strict.ts';
import type { Results } from '../dataset/results.ts';
import type { SavedView } from '../dataset/saved.ts';
import { chooseFormat } from '../export/formats.ts';
import { loadXlsx } from '../export/write-export.ts';
import { importPages } from '../import/import-pages.ts';
import { TispError } from '../messages/errors.ts';
import { History } from '../project/history.ts';
import { resultsOf, scanResults } from '../project/load-results.ts';
import { PageLayouts } from '../project/page-layouts.ts';
import { readPatternsFile, startFromPatterns } from '../project/patterns-file.ts';
import { setAutomatic, withTemporaryProject } from '../project/project-file.ts';
import type { Progress } from '../project/progress.ts';
import type { Scan } from '../project/scan.ts';
import { Workbook } from '../sheets/workbook.ts';
import { resolveSources } from '../sources/read-sources.ts';
import { ViewBuilder } from '../views/build-views.ts';
import { joinedView, NO_DETAILS } from '../views/follow-links.ts';
import { linkOffers } from '../views/link-offers.ts';
import { viewedResults } from '../views/viewed-results.ts';
import { command, type Context } from './command.ts';
import { checkOutput, deliver } from './deliver.ts';
import { extractWanted } from './extract-wanted.ts';
import { extraction, type Extracted, type Extraction } from './extraction.ts';
import { checkFit, doubtsAboutReplay, kindsOf } from './replay.ts';

/** Only views need the cells in a store. */
async function withResults<Result>(
  layouts: PageLayouts,
  input: Extraction,
  context: Context,
  work: (results: Results, scan: Scan) => Promise<Result>,
): Promise<Result> {
  const { views } = layouts.history.saved();
  if (layouts.onlyPairs || (Object.keys(views).length === 0 && !input.join)) {
    const scan = await scanResults(layouts, context);
    return work(resultsOf(layouts, scan, input, context), scan);
  }
  const workbook = await Workbook.open(layouts, context);
  try {
    const { scan } = workbook;
    workbook.present(layouts, input);
    const [offer] = input.join ? await linkOffers(resultsOf(layouts, scan, input, context), scan.pages) : [];
    if (input.join && !offer) throw new TispError('usage', NO_DETAILS);
    const joined: Record<string, SavedView> = offer ? { 'view-0': joinedView(offer, 'view-0') } : {};
    workbook.views = await new ViewBuilder(workbook, layouts, context, { views: { ...joined, ...views } }).all();
    const results = await viewedResults(workbook, layouts, { shaped: { layouts, scan, conventions: input } }, context);
    const isJoined = ({ plan }: Results['datasets'][number]): number => Number(plan.id in joined);
    return await work({ ...results, datasets: results.datasets.toSorted((a, b) => isJoined(b) - isJoined(a)) }, scan);
  } finally {
    await workbook.close();
  }
}

export const extract = command(extraction, async (input, context): Promise<Extracted> => {
  await checkOutput(input, { paths: [...input.sources, input.patterns ?? [], input.columns ?? []].flat() }, context);
  const sources = await resolveSources(input.sources);
  if (input.columns !== undefined) return extractWanted(input, input.columns, sources, context);
  const patterns = input.patterns === undefined ? undefined : await readPatternsFile(input.patterns);
  return withTemporaryProject(async (db) => {
    const history = await History.load(db);
    await setAutomatic(db, true);
    if (patterns) await startFromPatterns(history, patterns);
    const format = chooseFormat(input.format, input.output);
    // This thread has little to do while the pool learns. A failure to load is reported when the workbook is written.
    const onProgress = (progress: Progress): void => {
      if (format === 'xlsx' && progress.stage === 'learning' && progress.done === progress.total)
        loadXlsx().catch(() => undefined);
      context.onProgress?.(progress);
    };
    const imported = await importPages(db, history, sources, { ...input, temporary: true }, { ...context, onProgress });
    const onlyPairs = format === 'pairs';
    const layouts = new PageLayouts(db, history, { ...input, onlyPairs, setUp: patterns?.sheets, keepsRows: true });
    return withResults(layouts, input, context, async (results, scan) => {
      if (patterns) checkFit(patterns, input.patterns ?? '', results, scan);
      if (input.strict) stopFor(await reasonsInBatch(layouts, scan, patterns && kindsOf(patterns)));
      const offers = input.join || onlyPairs ? [] : await linkOffers(results, scan.pages);
      const warnings = patterns ? doubtsAboutReplay(patterns, results, scan) : [];
      return { imported, offers, ...(await deliver(layouts, results, input, context, warnings)) };
    });
  });
});
