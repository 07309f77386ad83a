/** The commands of `tisp` that use the library. */

import type { Command } from 'commander';
import { TispError } from '../../src-engine/index.ts';
import { libraryFile } from '../host/settings.ts';
import { addCommand, wholeNumber } from './flags.ts';
import * as views from './library-views.ts';
import { run, show, tell } from './session.ts';
import { warningLines } from './views.ts';

interface Options {
  json?: boolean;
  library?: string;
  limit?: number;
}

const MOST_RESULTS = 1000;

const given = ({ library = libraryFile(), limit }: Options): { library: string; limit: number | undefined } => ({
  library,
  limit,
});

function answer<Result extends { warnings: string[]; note?: string | null }>(
  result: Result,
  options: Options,
  asLines: (result: Result) => string[],
): void {
  show(result, options, asLines);
  tell([...(result.note ? [result.note] : []), ...warningLines(result.warnings)]);
}

function addUsingLibrary(parent: Command, usage: string, summary: string, example: string): Command {
  return addCommand(parent, usage, summary, example)
    .option('--library <file>', 'the library (default: library.sqlite in the TISP folder)')
    .option('--json', 'print JSON');
}

function addUpkeep(library: Command): void {
  addUsingLibrary(
    library,
    'add <project...>',
    'index projects, and keep them current from now on',
    'library add lights.tisp',
  ).action(async (projects: string[], options: Options) => {
    const result = await run('libraryAdd', { ...given(options), projects });
    answer(result, options, views.projectLines);
    if (result.failed.length > 0) throw new TispError('project-unavailable', result.failed.join('\n'));
  });
  addUsingLibrary(library, 'list', 'show the projects of the library', 'library list').action(
    async (options: Options) => answer(await run('library', given(options)), options, views.projectLines),
  );
  addUsingLibrary(
    library,
    'remove <project...>',
    'take projects out of the library; their files stay',
    'library remove lights.tisp',
  ).action(async (projects: string[], options: Options) =>
    answer(await run('libraryRemove', { ...given(options), projects }), options, views.projectLines),
  );
  addUsingLibrary(library, 'rebuild', 'make the index again from the projects', 'library rebuild').action(
    async (options: Options) => answer(await run('libraryRebuild', given(options)), options, views.projectLines),
  );
  addUsingLibrary(
    library,
    'matches <project>',
    "list a project's columns and new labels that other sites have under other names",
    'library matches lights.tisp',
  ).action(async (project: string, options: Options) => {
    const input = { ...given(options), project };
    answer({ ...(await run('sameColumns', input)), labels: await run('sameLabels', input) }, options, views.matchLines);
  });
}

export function addLibraryCommands(program: Command): void {
  addUpkeep(
    addCommand(program, 'library', 'keep an index of the datasets of several projects', 'library add lights.tisp'),
  );
  const addQuestion = (usage: string, summary: string, example: string): Command =>
    addUsingLibrary(program, usage, summary, example).option('--limit <n>', 'give this many at most', (text) =>
      wholeNumber(text, MOST_RESULTS),
    );

  addQuestion(
    'search <words...>',
    'find tables in the library, and cells that the words ask for',
    'search latte calories',
  ).action(async (words: string[], options: Options) =>
    answer(await run('search', { ...given(options), words: words.join(' ') }), options, (found) =>
      views.searchLines(found, process.stdout.columns || 120),
    ),
  );
  addQuestion(
    'suggest <attribute...>',
    'complete a schema: the attributes that go with these',
    'suggest height',
  ).action(async (attributes: string[], options: Options) =>
    answer(await run('suggest', { ...given(options), attributes }), options, views.suggestionLines),
  );
  addQuestion(
    'synonyms [context...]',
    'find attributes that mean the same, in tables that have these',
    'synonyms name',
  ).action(async (context: string[], options: Options) =>
    answer(await run('synonyms', { ...given(options), context }), options, views.synonymLines),
  );
  addQuestion('values <attribute...>', 'list the values that columns of this name have', 'values country').action(
    async (words: string[], options: Options) =>
      answer(await run('values', { ...given(options), attribute: words.join(' ') }), options, views.valueLines),
  );
  addQuestion('properties <entity...>', 'list what the library knows about something', 'properties latte').action(
    async (words: string[], options: Options) =>
      answer(await run('properties', { ...given(options), entity: words.join(' ') }), options, views.propertyLines),
  );
}
