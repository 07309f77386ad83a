/** The commands and flags of `tisp`. docs/commands.md is generated from this file. */

import { createRequire } from 'node:module';
import { Command, InvalidArgumentError, Option } from 'commander';
import { FORMATS, TispError, type CommandInput, type CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/plural.ts';
import { print, run, tell } from './session.ts';
import * as views from './views.ts';

type Output = Pick<CommandInput<'export'>, 'output' | 'format' | 'decimal' | 'dateOrder' | 'includeDoubtful'> & {
  dataset?: string[];
};
type Reading = Pick<CommandInput<'new'>, 'encoding' | 'learnFrom'> & { jobs?: number };

const MOST_JOBS = 64;
const LAST_PORT = 65_535;

function wholeNumber(text: string, most = Number.MAX_SAFE_INTEGER): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  if (Number(text) > most) throw new InvalidArgumentError(`It can be ${most} at most.`);
  return Number(text);
}

function withOutput(command: Command): Command {
  const lowerCase = (option: Option, choices: readonly string[]): Option =>
    option.choices(choices).argParser((text) => {
      if (choices.includes(text.toLowerCase())) return text.toLowerCase();
      throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
    });
  return command
    .option('-o, --output <file>', 'the file to write; its extension gives the format')
    .addOption(
      lowerCase(new Option('--format <format>', 'the format; text formats go to standard output without -o'), FORMATS),
    )
    .option('--dataset <name>', 'only this dataset; can be given several times', (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option('--include-doubtful', 'include the columns and datasets that are hidden as doubtful')
    .addOption(
      lowerCase(new Option('--decimal <mark>', 'the decimal mark, in columns that fit both (1,200)'), [
        'point',
        'comma',
      ]),
    )
    .addOption(
      lowerCase(new Option('--date-order <order>', 'day or month first, in columns that fit both (03/04/2031)'), [
        'dmy',
        'mdy',
      ]),
    );
}

function withReading(command: Command): Command {
  return command
    .option('--learn-from <n>', 'make version 1 from only this many pages; the rest adjust it', (text) =>
      wholeNumber(text),
    )
    .option('--encoding <label>', 'read pages in this encoding, whatever they declare')
    .option('--jobs <n>', 'threads that read pages (default: one for each core, up to 8)', (text) =>
      wholeNumber(text, MOST_JOBS),
    );
}

function showDelivery(delivery: CommandResult<'export'>): void {
  print(views.previewLines(delivery, process.stdout.columns || 120));
  tell(views.deliveryNotes(delivery));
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

function show<Result>(result: Result, { json }: { json?: boolean }, asLines: (result: Result) => string[]): void {
  if (json) process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
  else print(asLines(result));
}

export function buildProgram(): Command {
  const { version, description } = createRequire(import.meta.url)('#package') as {
    version: string;
    description: string;
  };
  const program = new Command('tisp')
    .description(`${description}.`)
    .version(version)
    .exitOverride()
    .showHelpAfterError('Add --help for the usage.');
  const add = (usage: string, summary: string, example: string): Command =>
    program.command(usage).description(summary).addHelpText('after', `\nExample:\n  tisp ${example}`);
  const addView = (name: string, summary: string): Command =>
    add(`${name} <project>`, summary, `${name} lights.tisp`).option('--json', 'print JSON');

  withReading(
    withOutput(
      add(
        'extract <source...>',
        'turn pages into a dataset in one step, keeping no project',
        'extract saved-pages -o lights.xlsx',
      ),
    ),
  )
    .option('--patterns <file>', 'start from patterns saved with "tisp patterns -o"')
    .action(async (sources: string[], options: Output & Reading & { patterns?: string }) => {
      const result = await run('extract', { ...options, sources, datasets: options.dataset }, options.jobs);
      tell(views.importNotes(result.imported));
      showDelivery(result);
    });

  withReading(
    add('new <project> [source...]', 'make a project from files, folders and archives', 'new lights.tisp saved-pages'),
  )
    .option('--automatic', 'let adjustments other than renames approve themselves')
    .action(async (project: string, sources: string[], options: Reading & { automatic?: boolean }) => {
      showImport(await run('new', { ...options, project, sources }, options.jobs));
    });

  withReading(
    add('add <project> <source...>', 'add pages to a project, as a new snapshot', 'add lights.tisp later-pages.zip'),
  ).action(async (project: string, sources: string[], options: Reading) =>
    showImport(await run('add', { ...options, project, sources }, options.jobs)),
  );

  add(
    'split <project>',
    'make a project for each host that the pages come from, beside this one',
    'split crawl.tisp',
  ).action(async (project: string) => print(views.splitLines(await run('split', { project }))));

  addView('status', 'show the pages, datasets and waiting values of a project').action(
    async (project: string, options: { json?: boolean }) =>
      show(await run('status', { project }), options, views.statusLines),
  );

  addView('patterns', 'show the patterns, and the tables set aside')
    .option('-o, --output <file>', 'save them as JSON, for "tisp extract --patterns"')
    .action(async (project: string, { output, ...options }: { json?: boolean; output?: string }) => {
      if (output === undefined) return show(await run('patterns', { project }), options, views.patternLines);
      tell([`Wrote ${plural((await run('exportPatterns', { project, output })).patterns, 'pattern')} to ${output}`]);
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

  withOutput(add('export <project>', 'write the datasets of a project', 'export lights.tisp -o lights.sqlite'))
    .option('--include-pending', 'include the values that are waiting for review')
    .action(async (project: string, options: Output & { includePending?: boolean }) => {
      showDelivery(await run('export', { ...options, project, datasets: options.dataset }));
    });

  add('serve [project]', 'open the window in a browser, from a server on this machine only', 'serve lights.tisp')
    .option('--port <n>', 'the port on 127.0.0.1 (default: a free one)', (text) => wholeNumber(text, LAST_PORT))
    .action(async (project: string | undefined, { port }: { port?: number }) => {
      const { serveUntilInterrupted } = await import('./serve.ts');
      await serveUntilInterrupted(project, port);
    });

  return program;
}
