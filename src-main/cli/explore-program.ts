/** `tisp import`, `tisp sql` and `tisp publish`. */

import { InvalidArgumentError, Option, type Command } from 'commander';
import { FORMATS, SEPARATORS, TispError, type CommandInput, type CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { addCommand, several, wholeNumber, withConventions, withTarget } from './flags.ts';
import { run, show, tell } from './session.ts';
import { alignColumns } from './terminal.ts';
import { datasetLine, warningLines } from './views.ts';

type Json = { json?: boolean };

function separator(text: string): string {
  const [name] =
    Object.entries(SEPARATORS).find((pair) => pair.includes(text.toLowerCase().replace('\\t', '\t'))) ?? [];
  if (name) return name;
  throw new InvalidArgumentError(`Choose from ${Object.keys(SEPARATORS).join(', ')}.`);
}

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) > 0) return Number(text);
  throw new InvalidArgumentError('It must be a number of seconds above 0.');
}

function resultLines({ columns, rows }: CommandResult<'sql'>): string[] {
  return alignColumns([columns, ...rows.map((row) => row.map((value) => String(value ?? '')))]).lines;
}

export function addExploreCommands(program: Command): void {
  withConventions(
    addCommand(
      program,
      'import <project> <file...>',
      'add CSV and xlsx files as datasets; it makes the project if need be',
      'import lights.tisp keepers.csv',
    )
      .option('--encoding <label>', 'the encoding of a CSV file (default: UTF-8)')
      .addOption(
        new Option('--separator <name>', 'comma, semicolon, tab or bar (default: found from the file)').argParser(
          separator,
        ),
      )
      .option(
        '--header-row <n>',
        'the row that names the columns, or 0 for none (default: found from the file)',
        (text) => (text === '0' ? 0 : wholeNumber(text)),
      ),
  )
    .option('--json', 'print JSON')
    .action(
      async (project: string, files: string[], options: Omit<CommandInput<'import'>, 'project' | 'files'> & Json) => {
        const result = await run('import', { ...options, project, files });
        show(result, options, ({ datasets }) => datasets.map(datasetLine));
        tell([...result.remarks, ...warningLines(result.warnings)]);
        if (result.failed.length > 0)
          throw new TispError('bad-table', result.failed.map(({ message }) => message).join('\n'));
      },
    );

  withTarget(
    addCommand(
      program,
      'sql <project> <query>',
      'run a query that only reads, on the tables of an SQLite export',
      `sql lights.tisp 'SELECT Colour, count(*) FROM Sectors GROUP BY 1'`,
    ),
    FORMATS.filter((format) => format !== 'pairs'),
  )
    .option('--timeout <seconds>', 'stop the query after this long (default: 10)', seconds)
    .option('--json', 'print an array with an object for each row')
    .action(
      async (
        project: string,
        query: string,
        options: Pick<CommandInput<'sql'>, 'output' | 'format'> & { timeout?: number } & Json,
      ) => {
        const written = options.output !== undefined || options.format !== undefined;
        if (written && options.json) throw new TispError('usage', 'Give --json, or a file or format, but not both.');
        const result = await run('sql', { ...options, project, query, seconds: options.timeout });
        const objects = result.rows.map((row) => Object.fromEntries(result.columns.map((name, at) => [name, row[at]])));
        if (!written) show(objects, options, () => resultLines(result));
        tell([
          ...result.files.map((file) => `Wrote ${plural(result.total, 'row')} to ${file}`),
          ...warningLines(result.warnings),
        ]);
      },
    );

  addCommand(
    program,
    'publish <project>',
    'write a dataset as one web page, with its kept charts, notes and sources',
    'publish lights.tisp -o lights.html',
  )
    .requiredOption('-o, --output <file>', 'the HTML file to write')
    .option('--dataset <name>', 'the dataset or view (default: the first)')
    .option('--column <name>', 'only this column; can be given several times', several)
    .option('--title <text>', "the page's title (default: the dataset's name)")
    .option('--no-notes', 'leave the notes out')
    .action(async (project: string, options: Omit<CommandInput<'publish'>, 'project'> & { column?: string[] }) => {
      const { rows, charts, notes, warnings } = await run('publish', { ...options, project, columns: options.column });
      tell([
        `Wrote ${plural(rows, 'row')}, ${plural(charts, 'chart')} and ${plural(notes, 'note')} to ${options.output}`,
        ...warningLines(warnings),
      ]);
    });
}
