/** `tisp gather`, and how the command line reports what was taken from where. */

import type { Command } from 'commander';
import type { CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { libraryFile } from '../host/settings.ts';
import { addCommand } from './flags.ts';
import { run, show, tell } from './session.ts';
import { alignColumns } from './terminal.ts';
import { warningLines } from './views.ts';

type Extracted = CommandResult<'extract'>;

const BECAUSE = {
  person: 'as you said',
  example: 'by your example',
  label: 'by its label',
  subject: "the page's subject",
  synonym: 'by a synonym in your library',
  values: 'by values that other sites have too',
  form: 'by the form of its values',
};

export function siteLines(sites: NonNullable<Extracted['sites']>): string[] {
  return sites.flatMap(({ site, dataset, rows, columns }) => {
    const lines = columns.map(({ column, from, because, filled, offers }) => {
      const names = (some: typeof from): string => some.map(({ name }) => `"${name}"`).join(', ');
      if (!because) return [column, 'not found', offers.length > 0 ? `perhaps ${names(offers)}` : ''];
      return [column, names(from) || 'left empty', `${BECAUSE[because]}, ${Math.round(100 * filled)}% filled`];
    });
    return [
      `${site}: ${plural(rows, 'row')} of "${dataset.name}"`,
      ...alignColumns(lines).lines.map((line) => `  ${line}`),
    ];
  });
}

export const offerLines = (offers: Extracted['offers']): string[] =>
  offers
    .slice(0, 1)
    .map(
      ({ listing, details }) =>
        `The links of "${listing.name}" lead to the pages of "${details.name}". --join gives one table of both.`,
    );

export function addGatherCommands(program: Command): void {
  addCommand(
    program,
    'gather <project> [file]',
    'save a view of the columns in a table from all its sites, or show what fills them',
    'gather jobs.tisp wanted.csv',
  )
    .option('--json', 'print JSON')
    .action(async (project: string, file: string | undefined, options: { json?: boolean }) => {
      const saved = file === undefined ? undefined : await run('gather', { project, file, library: libraryFile() });
      const { sites, dataset } = await run('gathering', { project });
      const reported =
        dataset === null
          ? []
          : sites.map(({ site, dataset: own, rows, page, columns }) => ({ site, dataset: own, rows, page, columns }));
      show(reported, options, siteLines);
      tell(
        saved
          ? [`${saved.summary}.`, ...warningLines(saved.warnings)]
          : dataset === null
            ? ['The project has no such view yet. Give a table of columns.']
            : [],
      );
    });
}
