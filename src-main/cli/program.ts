/** The commands and flags of `tisp`. docs/reference/commands.md is generated from this file. */

import { Command } from 'commander';
import { FORMATS, StrictError, TispError, type CommandInput, type CommandResult } from '../../src-engine/index.ts';
import { DESCRIPTION, VERSION } from '../../src-engine/base/version.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { addDecisionCommands } from './decision-program.ts';
import { addExploreCommands } from './explore-program.ts';
import {
  addCommand,
  wholeNumber,
  withMatching,
  withOutput,
  withReading,
  withShaping,
  withStrict,
  withTarget,
} from './flags.ts';
import { libraryFile } from '../host/settings.ts';
import { addGatherCommands, offerLines, siteLines } from './gather-program.ts';
import { addViewCommands } from './view-program.ts';
import { addLibraryCommands } from './library-program.ts';
import { print, run, show, tell } from './session.ts';
import { addSurfaceCommand } from './surface-program.ts';
import { addTeachCommands } from './teach-program.ts';
import { addVerdictCommands } from './verdict-program.ts';
import * as views from './views.ts';

type Output = Omit<CommandInput<'export'>, 'project' | 'datasets' | 'views'> & {
  dataset?: string[];
  column?: string[];
  json?: boolean;
};
type Reading = Pick<CommandInput<'new'>, 'encoding' | 'learnFrom'> & { jobs?: number };

const LAST_PORT = 65_535;

/** With `--json`, a run that stops gives its reasons on standard output, which it has no other use for. */
async function strictly<Result>({ json }: { json?: boolean }, running: Promise<Result>): Promise<Result> {
  return running.catch((error: unknown) => {
    if (json && error instanceof StrictError) show({ reasons: error.reasons }, { json }, () => []);
    throw error;
  });
}

function showDelivery(
  delivery: CommandResult<'export'> & Partial<CommandResult<'extract'>>,
  { json, format, output }: Output,
): void {
  const isStreamed = format !== undefined && output === undefined;
  if (json && !isStreamed) show({ reasons: [], sites: delivery.sites }, { json }, () => []);
  else print(views.previewLines(delivery, process.stdout.columns || 120));
  tell([...siteLines(delivery.sites ?? []), ...views.deliveryNotes(delivery), ...offerLines(delivery.offers ?? [])]);
}

function showChoice({ summary, version }: CommandResult<'shape'>): void {
  print([`${summary}.`, `Pattern version ${version}. "tisp undo" takes it back.`]);
}

function showImport(result: CommandResult<'new'>): void {
  tell(
    result.imported
      ? [
          ...views.importNotes(result.imported),
          ...views.warningLines(result.warnings),
          ...views.hostLines(result.hosts),
          views.standingLine(result),
        ]
      : ['Made an empty project. Add pages with "tisp add".'],
  );
}

export function buildProgram(): Command {
  const program = new Command('tisp')
    .description(`${DESCRIPTION}.`)
    .version(VERSION)
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.');
  const add = (usage: string, summary: string, example: string): Command =>
    addCommand(program, usage, summary, example);
  const addView = (name: string, summary: string): Command =>
    add(`${name} <project>`, summary, `${name} lights.tisp`).option('--json', 'print JSON');

  const extract = add(
    'extract <source...>',
    'turn pages into a dataset in one step, keeping no project',
    'extract saved-pages -o lights.xlsx',
  );
  withStrict(withReading(withOutput(extract)))
    .option('--patterns <file>', 'give the sheets of the project that "tisp patterns -o" saved')
    .option(
      '--columns <file>',
      'one sheet of the columns in this CSV or xlsx table, from all the sites; --json prints its report',
    )
    .option('--join', 'first give a listing with the columns of the pages that it links to')
    .action(async (sources: string[], options: Output & Reading & { patterns?: string; columns?: string }) => {
      const input = {
        ...options,
        sources,
        datasets: options.dataset,
        onlyColumns: options.column,
        library: libraryFile(),
      };
      const result = await strictly(options, run('extract', input, options));
      // The export's own warnings name the pages that were cut short.
      tell(views.importNotes({ ...result.imported, cut: [], spoilt: [] }));
      showDelivery(result, options);
    });

  withReading(
    add('new <project> [source...]', 'make a project from files, folders and archives', 'new lights.tisp saved-pages'),
  )
    .option('--automatic', 'let adjustments other than renames approve themselves')
    .action(async (project: string, sources: string[], options: Reading & { automatic?: boolean }) => {
      showImport(await run('new', { ...options, project, sources }, options));
    });

  withStrict(
    withReading(
      add('add <project> <source...>', 'add pages to a project, as a new snapshot', 'add lights.tisp later-pages.zip'),
    ),
  ).action(async (project: string, sources: string[], options: Reading & { strict?: boolean; json?: boolean }) => {
    const { reasons, ...result } = await run('add', { ...options, project, sources }, options);
    showImport(result);
    show({ reasons }, options, () => []);
    if (reasons.length > 0) throw new StrictError(reasons, 'The pages were added, and "tisp undo" takes them out.');
  });

  addSurfaceCommand(program);

  add(
    'split <project>',
    'make a project for each host that the pages come from, beside this one',
    'split crawl.tisp',
  ).action(async (project: string) => print(views.splitLines(await run('split', { project }))));

  addView('status', 'show the pages, datasets and waiting values of a project').action(
    async (project: string, options: { json?: boolean }) => {
      show(await run('status', { project }), options, views.statusLines);
      const { sources } = (await run('interrupted', { project })) ?? {};
      if (sources)
        tell([`An import of ${sources.join(', ')} was interrupted. Run it again, and it goes on where it stopped.`]);
    },
  );

  addView('patterns', 'show the patterns, and the tables set aside')
    .option('-o, --output <file>', 'save them as JSON, for "tisp extract --patterns"')
    .action(async (project: string, { output, ...options }: { json?: boolean; output?: string }) => {
      if (output === undefined) return show(await run('patterns', { project }), options, views.patternLines);
      const written = await run('exportPatterns', { project, output });
      const withViews = written.views > 0 ? ` and ${plural(written.views, 'view')}` : '';
      tell([
        `Wrote ${plural(written.patterns, 'pattern')}${withViews} to ${output}`,
        ...views.warningLines(written.warnings),
      ]);
    });

  addView('history', 'list the versions of the patterns').action(async (project: string, options: { json?: boolean }) =>
    show(await run('history', { project }), options, views.historyLines),
  );

  addView('adjustments', 'list the proposed changes to the patterns').action(
    async (project: string, options: { json?: boolean }) =>
      show(await run('adjustments', { project }), options, views.adjustmentLines),
  );

  for (const [name, effect] of [
    ['approve', 'their values join the exports'],
    ['reject', 'their values stay out, and they do not come back'],
  ] as const) {
    add(`${name} <project>`, `${name} adjustments: ${effect}`, `${name} lights.tisp 2 5`)
      .argument('[id...]', 'from "tisp adjustments"', (text, ids: number[] = []) => [...ids, wholeNumber(text)])
      .option('--all', 'all that are pending, renames included')
      .action(async (project: string, ids: number[], { all = false }: { all?: boolean }) => {
        if (all === ids.length > 0)
          throw new TispError('usage', `Give the ids of the adjustments to ${name}, or --all, but not both.`);
        print(views.decisionLines(await run(name, { project, ids: all ? 'all' : ids })));
      });
  }

  add('revert <project>', 'go back to a version; later decisions become pending again', 'revert lights.tisp 1')
    .argument('<version>', 'from "tisp history"', (text) => wholeNumber(text))
    .action(async (project: string, to: number) =>
      print(views.decisionLines(await run('revert', { project, version: to }))),
    );

  withStrict(
    withOutput(add('export <project>', 'write the datasets of a project', 'export lights.tisp -o lights.sqlite')),
  )
    .option('--include-pending', 'include the values that are waiting for review')
    .option('--as-shown', 'with the sorts and filters that the project keeps')
    .option('--history', 'a row for each snapshot that has it, and not only the latest')
    .action(async (project: string, options: Output) => {
      const input = { ...options, project, datasets: options.dataset, onlyColumns: options.column };
      showDelivery(await strictly(options, run('export', input)), options);
    });

  withMatching(
    withShaping(
      add(
        'shape <project>',
        'keep choices about the form of the data, as a version',
        'shape lights.tisp --split-list Daymark',
      ),
    ),
  ).action(async (project: string, options: Omit<CommandInput<'shape'>, 'project'>) => {
    showChoice(await run('shape', { ...options, project }));
  });

  withMatching(
    withTarget(
      addView('changes', 'list what was added, has gone or has changed between two snapshots'),
      FORMATS.filter((format) => format !== 'pairs'),
    ),
  )
    .option('--from <snapshot>', 'the earlier one (default: the one before the later)', (text) => wholeNumber(text))
    .option('--to <snapshot>', 'the later one (default: the latest)', (text) => wholeNumber(text))
    .option('--whole', 'take the later one for the whole site, however few pages it has')
    .action(async (project: string, options: Omit<CommandInput<'exportChanges'>, 'project'> & { json?: boolean }) => {
      if (options.output !== undefined || options.format) {
        if (options.json) throw new TispError('usage', 'Give --json, or a file or format, but not both.');
        const { files, changes, matchedBy, warnings } = await run('exportChanges', { ...options, project });
        return tell([
          ...files.map((file) => `Wrote ${plural(changes, 'change')} to ${file}`),
          ...views.matchLines(matchedBy),
          ...views.warningLines(warnings),
        ]);
      }
      const compared = await run('changes', { ...options, project });
      show(compared.changes, options, views.changeLines);
      tell(views.changeNotes(compared));
    });

  add('snapshot <project>', 'say whether a snapshot is the whole site, as a version', 'snapshot lights.tisp 2 --whole')
    .argument('<snapshot>', 'its number, from "tisp changes"', (text) => wholeNumber(text))
    .option('--whole', 'the pages that it lacks have gone')
    .option('--partial', 'it only adds pages, or changes some')
    .option('--automatic', 'let its pages decide')
    .action(async (project: string, snapshot: number, options: { whole?: true; automatic?: true }) => {
      if (Object.keys(options).length !== 1)
        throw new TispError('usage', 'Give one of --whole, --partial and --automatic.');
      showChoice(
        await run('markSnapshot', { project, snapshot, whole: options.automatic ? null : Boolean(options.whole) }),
      );
    });

  addTeachCommands(program);
  addDecisionCommands(program);
  addViewCommands(program);
  addGatherCommands(program);
  addExploreCommands(program);
  addVerdictCommands(program);
  addLibraryCommands(program);

  add('serve [project]', 'open the window in a browser, from a server on this machine only', 'serve lights.tisp')
    .option('--port <n>', 'the port on 127.0.0.1 (default: a free one)', (text) => wholeNumber(text, LAST_PORT))
    .action(async (project: string | undefined, { port }: { port?: number }) => {
      const { serveUntilInterrupted } = await import('./serve.ts');
      await serveUntilInterrupted(project, port);
    });

  return program;
}
