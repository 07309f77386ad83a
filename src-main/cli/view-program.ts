/** Saved views and notes on the command line. The engine knows datasets and columns by their ids, and a person by their names. */

import type { Command } from 'commander';
import {
  MEASURES,
  TispError,
  type CommandInput,
  type CommandName,
  type CommandResult,
} from '../../src-engine/index.ts';
import { libraryFile } from '../host/settings.ts';
import { addCommand, several, wholeNumber } from './flags.ts';
import { print, run } from './session.ts';

type Dataset = CommandResult<'overview'>['datasets'][number];
type Lists = Partial<Record<string, string[]>>;

const OPERATIONS = ['plus', 'minus', 'times', 'over', 'change'];

function named<Item extends { name: string }>(items: readonly Item[], given: string, what: string): Item {
  const found = items.find(({ name }) => name.toLowerCase() === given.toLowerCase());
  if (found) return found;
  throw new TispError(
    'unknown-id',
    `There is no ${what} "${given}". There are: ${items.map(({ name }) => `"${name}"`).join(', ')}.`,
  );
}

const datasetOf = async (project: string, name: string): Promise<Dataset> =>
  named((await run('overview', { project })).datasets, name, 'dataset');
const columnOf = ({ columns }: Dataset, name: string): string => named(columns, name, 'column').id;

async function decide<Name extends CommandName>(name: Name, input: CommandInput<Name>): Promise<void> {
  const { summary, version } = (await run(name, input)) as { summary: string; version: number };
  print([`${summary}.`, `Pattern version ${version}.`]);
}

function addStarts(add: (usage: string, summary: string, example: string) => Command): void {
  const shown = ({
    id,
    shown: { sort, filters },
  }: Dataset): { dataset: string; view: CommandInput<'saveRows'>['view'] } => ({
    dataset: id,
    view: { sort, filters },
  });
  add(
    'rows <project> <dataset> <name>',
    'the rows that its kept sort and filters leave',
    'Sectors "Red sectors"',
  ).action(async (project: string, dataset: string, name: string) =>
    decide('saveRows', { project, name, ...shown(await datasetOf(project, dataset)) }),
  );
  add(
    'query <project> <name> <query>',
    'the result of a query, or a new query for such a view',
    `Colours 'SELECT DISTINCT Colour FROM Sectors'`,
  ).action(async (project: string, name: string, query: string) => {
    const known = (await run('overview', { project })).datasets.find(
      (one) => one.name.toLowerCase() === name.toLowerCase() && one.view?.query,
    );
    await (known
      ? decide('editQuery', { project, dataset: known.id, query })
      : decide('saveQuery', { project, name, query }));
  });
  const group = add(
    'group <project> <dataset> <name>',
    'a row for each group, with the number of its rows',
    'Sectors "By colour" --by Colour --max Range',
  )
    .option('--by <column>', 'a column to group by; can be given several times', several)
    .option('--by-year <column>', 'the same, by the year of a date', several)
    .option('--by-month <column>', 'the same, by its month', several);
  for (const measure of MEASURES.filter((one) => one !== 'count'))
    group.option(`--${measure} <column>`, `that of a column in each group`, several);
  group.action(async (project: string, given: string, name: string, options: Lists) => {
    const dataset = await datasetOf(project, given);
    const columnsOf = (flag: string): { column: string }[] =>
      options[flag]?.map((own) => ({ column: columnOf(dataset, own) })) ?? [];
    const periods = [['by'], ['byYear', 'year'], ['byMonth', 'month']] as const;
    const by = periods.flatMap(([flag, period]) => columnsOf(flag).map((one) => ({ ...one, period })));
    const measures = MEASURES.flatMap(
      (take) =>
        (take === 'count'
          ? { take }
          : columnsOf(take).map((one) => ({ ...one, take }))) as CommandInput<'group'>['measures'],
    );
    await decide('group', { project, name, by, measures, ...shown(dataset) });
  });
}

function addSteps(add: (usage: string, summary: string, example: string) => Command): void {
  add(
    'calculate <project> <dataset> <name> <left> <operation> <right>',
    `a column from two others: ${OPERATIONS.join(', ')}`,
    'Sectors Width To minus From',
  ).action(
    async (
      project: string,
      given: string,
      name: string,
      left: string,
      operation: CommandInput<'calculate'>['operation'],
      right: string,
    ) => {
      const dataset = await datasetOf(project, given);
      await decide('calculate', {
        project,
        dataset: dataset.id,
        name,
        left: columnOf(dataset, left),
        operation,
        right: columnOf(dataset, right),
      });
    },
  );
  add(
    'context <project> <dataset> <part>',
    "a column of what each row's page says around it; a wrong part lists them",
    'Sectors "Page title"',
  ).action(async (project: string, given: string, part: string) => {
    const { id: dataset } = await datasetOf(project, given);
    await decide('addContext', {
      project,
      dataset,
      part: named(await run('contextParts', { project, dataset }), part, 'part').part,
    });
  });
  const OTHER_PROJECT = ['--project <file>', 'the project that has the other dataset (default: the same)'] as const;
  add(
    'extend <project> <dataset> <column> <other> <key>',
    "the other dataset's columns, where its key is the column",
    'Sectors Subject Keepers Light',
  )
    .option(...OTHER_PROJECT)
    .option('--column <name>', 'only this column of the other; can be given several times', several)
    .action(
      async (
        project: string,
        given: string,
        column: string,
        name: string,
        key: string,
        options: { project?: string; column?: string[] },
      ) => {
        const [dataset, other] = [await datasetOf(project, given), await datasetOf(options.project ?? project, name)];
        const otherKey = columnOf(other, key);
        const columns =
          options.column?.map((own) => columnOf(other, own)) ??
          other.columns.flatMap((one) => (one.hidden || one.key || one.id === otherKey ? [] : one.id));
        const joined = { project: options.project ?? project, dataset: other.id, column: otherKey };
        await decide('extend', {
          project,
          dataset: dataset.id,
          column: columnOf(dataset, column),
          other: joined,
          columns,
        });
      },
    );
  add(
    'stack <project> <dataset> <other>',
    "the other dataset's rows below its own, with like columns as one",
    'Sectors Sectors --project buoys.tisp',
  )
    .option(...OTHER_PROJECT)
    .action(async (project: string, given: string, name: string, options: { project?: string }) => {
      const [{ id: dataset }, { id }] = [
        await datasetOf(project, given),
        await datasetOf(options.project ?? project, name),
      ];
      const pairing = { project, dataset, other: { project: options.project ?? project, dataset: id } };
      const { pairs } = await run('tryStack', { ...pairing, library: libraryFile() });
      await decide('stack', { ...pairing, columns: pairs.map(({ id: column, into }) => ({ column, into })) });
    });
}

export function addViewCommands(program: Command): void {
  const view = program
    .command('view')
    .description('save a view, which follows new pages and is exported like any dataset');
  const add = (usage: string, summary: string, example: string): Command =>
    addCommand(view, usage, summary, `view ${usage.split(' ')[0]} lights.tisp ${example}`);
  addStarts(add);
  addSteps(add);
  add('remove <project> <view>', 'remove a view or an imported file', 'Colours')
    .option('--last-step', 'only the last step of the view')
    .action(async (project: string, name: string, options: { lastStep?: boolean }) =>
      decide('removeView', { ...options, project, dataset: (await datasetOf(project, name)).id }),
    );

  addCommand(
    program,
    'note <project> <dataset> <text>',
    'add a note on a row, a column or a cell',
    'note lights.tisp Sectors "In miles" --column Range',
  )
    .option('--column <name>', 'its column')
    .option('--row <n>', 'its row, counted from 1 as in an export', (text) => wholeNumber(text))
    .action(async (project: string, name: string, text: string, { column, row }: { column?: string; row?: number }) => {
      const dataset = await datasetOf(project, name);
      await decide('addNote', {
        project,
        dataset: dataset.id,
        text,
        column: column && columnOf(dataset, column),
        row: row && row - 1,
      });
    });
}
