/** The columns that a person wants from every site: reading them, and teaching those that have an example. */

import type { WantedColumn } from '../dataset/saved.ts';
import { draftTeaching, keepTeaching } from '../import/teaching.ts';
import { synonymsOf } from '../library/same-columns.ts';
import { loadStatistics } from '../library/statistics.ts';
import { TispError } from '../messages/errors.ts';
import type { PageLayouts } from '../project/page-layouts.ts';
import type { Workbook } from '../sheets/workbook.ts';
import { tablesFor } from '../views/gather/gather.ts';
import { holdersOf, isPageOf } from '../views/gather/match-wanted.ts';
import type { Context } from './command.ts';
import { askLibrary } from './in-library.ts';
import { fromTableFile } from './table-file.ts';

/** Later ones are seldom right. */
const SYNONYMS = 3;

export function readWanted(file: string, context: Context): Promise<WantedColumn[]> {
  return fromTableFile(file, context, () => context.pool.run('wantedColumns', { file }));
}

/** `except` is a project that is in use, and so cannot be indexed now. */
export async function withSynonyms(
  wanted: readonly WantedColumn[],
  library: string | undefined,
  context: Context,
  except?: string,
): Promise<WantedColumn[]> {
  if (library === undefined) return [...wanted];
  const statistics = await askLibrary(library, context, loadStatistics, except);
  const namesOf = ({ name, labels }: WantedColumn): string[] => [name, ...labels];
  return wanted.map((one) => {
    const beside = wanted.filter((other) => other !== one).flatMap(namesOf);
    return {
      ...one,
      synonyms: namesOf(one).flatMap((name) => synonymsOf(statistics, name, beside).slice(0, SYNONYMS)),
    };
  });
}

/**
 * An example that is no whole cell is taught on its page, under the wanted name. Gives whether some page has it.
 * Sites often have pages of the same name, and so each of those is tried.
 */
export async function teachExample(
  wanted: WantedColumn,
  workbook: Workbook,
  layouts: PageLayouts,
  context: Context,
): Promise<'found' | 'taught' | 'missing'> {
  const { name: column, example: value } = wanted;
  if (
    value === undefined ||
    (await tablesFor(workbook, [wanted], () => '')).some((table) => holdersOf(wanted, table).length > 0)
  )
    return 'found';
  const project = { layouts, datasets: workbook.allDatasets, pages: workbook.scan.pages };
  for (const { name: page } of project.pages.filter((one) => isPageOf(wanted, one))) {
    const draft = await draftTeaching({ column, examples: [{ page, value }] }, project, context).catch(
      (error: unknown) => {
        if (!(error instanceof TispError) || error.code !== 'usage') throw error;
      },
    );
    if (draft) return keepTeaching(draft, layouts).then(() => 'taught');
  }
  return 'missing';
}

export const exampleNotFound = ({ name, example, page }: WantedColumn): string =>
  `The example "${example}" of "${name}" was not found on ${page === undefined ? 'any page as a whole value. Give its Page' : `a page called "${page}"`}.`;
