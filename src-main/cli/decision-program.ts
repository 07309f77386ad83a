/** The decisions of the window as commands. Their flags are made from the arguments that the engine describes. */

import { Option, type Command } from 'commander';
import { z } from 'zod';
import { argumentsOf, READ_AS, type CommandInput, type CommandName } from '../../src-engine/index.ts';
import { addCommand, several, wholeNumber } from './flags.ts';
import { print, run } from './session.ts';

interface Decision {
  /** The names of its arguments are those of the engine's. */
  usage: string;
  summary: string;
  example: string;
  command: CommandName;
  /** Arguments that the command's name stands for. */
  fixed?: object;
}

const DECISIONS: Decision[] = [
  {
    usage: 'edit <column>',
    command: 'editCell',
    summary: 'type over a cell',
    example: 'Keeper --page skerry.html --value "Ada Holm"',
  },
  {
    usage: 'remove [pages...]',
    command: 'removePages',
    summary: 'take pages out of the results',
    example: 'login.html',
  },
  {
    usage: 'restore <pages...>',
    command: 'restorePages',
    summary: 'put back pages that were removed',
    example: 'login.html',
  },
  {
    usage: 'keep <columns...>',
    command: 'keepColumns',
    summary: 'show only these columns, in this order',
    example: 'Subject Height Range',
  },
  {
    usage: 'hide <columns...>',
    command: 'hideColumns',
    fixed: { hidden: true },
    summary: 'leave columns out of exports',
    example: 'Page',
  },
  {
    usage: 'show <columns...>',
    command: 'hideColumns',
    fixed: { hidden: false },
    summary: 'show hidden columns',
    example: 'Page',
  },
  {
    usage: 'rename <column> <name>',
    command: 'renameColumn',
    summary: 'give a column another name',
    example: 'Subject Light',
  },
  {
    usage: 'move <column>',
    command: 'moveColumn',
    summary: 'put a column in another place',
    example: 'Range --before Height',
  },
  {
    usage: 'type <column> [readAs]',
    command: 'retypeColumn',
    fixed: { readAs: null },
    summary: `read a column as ${READ_AS.join(', ')}, or as its values suggest`,
    example: 'Built text',
  },
  {
    usage: 'merge <columns...>',
    command: 'mergeColumns',
    summary: 'fill the gaps of one column with the values of others',
    example: 'Colour Paint --into Daymark',
  },
  {
    usage: 'unmerge <column>',
    command: 'splitColumn',
    summary: 'take back the merges into a column',
    example: 'Daymark',
  },
  {
    usage: 'split-column <column> <separator>',
    command: 'textToColumns',
    summary: 'cut a column into several, at a text or at "\\n" for a line break',
    example: 'Position ","',
  },
  { usage: 'delete <column>', command: 'deleteColumn', summary: 'delete a taught column', example: 'Postcode' },
  {
    usage: 'sort [columns...]',
    command: 'sortRows',
    summary: 'keep a sort by these columns in turn, or with none take it off',
    example: 'Country Height --descending Height',
  },
  {
    usage: 'filter <column>',
    command: 'filterRows',
    summary: 'keep a filter on a column, or with no test take it off',
    example: 'Built --from 1900',
  },
  {
    usage: 'rename-dataset <dataset> <name>',
    command: 'renameDataset',
    summary: 'give a dataset another name',
    example: 'Keepers Staff',
  },
  {
    usage: 'hide-dataset <dataset>',
    command: 'hideDataset',
    fixed: { hidden: true },
    summary: 'leave a dataset, or the Summary or Links sheet, out of exports',
    example: 'Links',
  },
  {
    usage: 'show-dataset <dataset>',
    command: 'hideDataset',
    fixed: { hidden: false },
    summary: 'show a hidden dataset or sheet',
    example: 'Links',
  },
  {
    usage: 'convert <column>',
    command: 'convertColumn',
    fixed: { convert: true },
    summary: 'put a number or a date beside a column of text',
    example: 'Height --unit ft',
  },
  {
    usage: 'subject [column]',
    command: 'chooseSubject',
    fixed: { column: null },
    summary: 'say which column names what the rows are about',
    example: '"Register number"',
  },
  {
    usage: 'join',
    command: 'joinDetails',
    summary: 'save a view of a listing with the columns of the pages that it links to',
    example: '',
  },
  {
    usage: 'match <dataset> <column> [from]',
    command: 'confirmMatch',
    fixed: { from: null },
    summary: 'say which column of a site fills one of those of "tisp gather", or that none does',
    example: 'Openings Company Employer',
  },
  {
    usage: 'dismiss <findings...>',
    command: 'dismiss',
    summary: 'take findings of "tisp check" off its list',
    example: '5f0c2a9be1d4',
  },
  { usage: 'undo', command: 'undo', summary: 'take back the latest decision or import', example: '' },
  { usage: 'redo', command: 'redo', summary: 'restore what "tisp undo" took back', example: '' },
];

type Property = z.core.JSONSchema.JSONSchema;

const numberOrText = (text: string): number | string =>
  text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text;

function flagFor(name: string, { type, anyOf, description }: Property, required: boolean): Option {
  if (type === 'boolean') return new Option(`--${name}`, description);
  const value = type === 'integer' ? 'n' : ['dataset', 'page'].includes(name) ? 'name' : 'value';
  const option = new Option(
    `--${name} <${value}>`,
    description + (type === 'array' ? '; can be given several times' : ''),
  ).makeOptionMandatory(required);
  if (type === 'integer') return option.argParser((text) => wholeNumber(text));
  if (type === 'array') return option.argParser(several);
  return anyOf?.some((one) => one.type === 'number') ? option.argParser(numberOrText) : option;
}

export function addDecisionCommands(program: Command): void {
  for (const { usage, summary, example, command, fixed } of DECISIONS) {
    const [name = '', ...rest] = usage.split(' ');
    const added = addCommand(
      program,
      [name, '<project>', ...rest].join(' '),
      summary,
      `${name} lights.tisp ${example}`.trim(),
    );
    const positional = added.registeredArguments.map((argument) => argument.name());
    const { properties = {}, required = [] } = z.toJSONSchema(argumentsOf(command), { io: 'input' });
    for (const [key, property] of Object.entries(properties as Record<string, Property>))
      if (property.description && !positional.includes(key))
        added.addOption(flagFor(key, property, required.includes(key)));
    added.action(async () => {
      const given = positional.flatMap((key, at): [string, unknown][] =>
        added.processedArgs[at] === undefined ? [] : [[key, added.processedArgs[at]]],
      );
      const input = { ...fixed, ...added.opts(), ...Object.fromEntries(given) } as CommandInput<CommandName>;
      const decided = (await run(command, input)) as { summary: string; version: number };
      print([decided.summary ? `${decided.summary}.` : 'Nothing changed.', `Pattern version ${decided.version}.`]);
    });
  }
}
