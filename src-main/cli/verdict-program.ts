/** `tisp tables` and `tisp overrule`. */

import { InvalidArgumentError, Option, type Command } from 'commander';
import { READ_AS, TABLE_KINDS, type CommandInput, type CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { addCommand, lowerCase, wholeNumber } from './flags.ts';
import { print, run, show } from './session.ts';

type Overruling = CommandInput<'overrule'>;
type Types = NonNullable<Overruling['types']>;

const SOURCES = { siblings: 'comparing pages', markup: 'its markup', guess: 'its text', person: 'a person' };

function tableLines({ tables, setAside }: CommandResult<'tables'>): string[] {
  const read = tables.flatMap((table) => {
    const { id, title, kind, hidden, headerRows, source, confidence, pages, page, context, subject, columns } = table;
    const header = kind === 'entity' ? '' : `, ${headerRows === 0 ? 'no header' : plural(headerRows, 'header row')}`;
    const details = [
      `${kind}${header}; from ${SOURCES[source]}${confidence === null ? '' : `, ${Math.floor(confidence)}% sure`}${hidden ? '; hidden' : ''}`,
      `On ${pages === 1 ? page : plural(pages, 'page')}${context ? `, under: ${context}` : ''}`,
      ...(subject && kind !== 'entity' ? [`Subject column: ${subject}`] : []),
      `Columns: ${columns.map(({ name, type }) => `${name} (${type})`).join(', ')}`,
    ];
    return [`${id}  ${title}`, ...details.map((line) => `  ${line}`), ''];
  });
  const aside = setAside.flatMap(({ id, sample, reason }) => [`${id}  "${sample}"`, `  ${reason}`]);
  return [
    ...(read.length > 0 ? read : ['No table gives values.']),
    ...(aside.length > 0 ? ['Set aside:', ...aside] : []),
  ];
}

function typeChoice(text: string, earlier: Types = []): Types {
  const at = text.lastIndexOf('=');
  const readAs = READ_AS.find((type) => type === text.slice(at + 1).toLowerCase());
  if (at < 1 || !readAs) throw new InvalidArgumentError(`Write COLUMN=TYPE, with one of ${READ_AS.join(', ')}.`);
  return [...earlier, { column: text.slice(0, at), readAs }];
}

export function addVerdictCommands(program: Command): void {
  addCommand(
    program,
    'tables <project>',
    "show each table's kind, header, subject column, types and title",
    'tables lights.tisp',
  )
    .option('--json', 'print JSON')
    .action(async (project: string, options: { json?: boolean }) =>
      show(await run('tables', { project }), options, tableLines),
    );

  addCommand(
    program,
    'overrule <project>',
    'say how a table is to be read, as a version',
    'overrule lights.tisp 3f2a --header-rows 0',
  )
    .argument('<table>', 'its id from "tisp tables", or the first four characters of that')
    .addOption(
      lowerCase(
        new Option('--kind <kind>', 'layout hides it; any other brings back one that was set aside'),
        TABLE_KINDS,
      ),
    )
    .option('--header-rows <n>', 'how many rows its header has, from 0', (text) =>
      text === '0' ? 0 : wholeNumber(text, 10),
    )
    .option('--subject <column>', 'the column that names what each row is about')
    .option('--title <name>', 'the name of its dataset')
    .option('--type <column=type>', `read a column as ${READ_AS.join(', ')}`, typeChoice)
    .action(async (project: string, table: string, { type, ...options }: Partial<Overruling> & { type?: Types }) => {
      const { summary, version } = await run('overrule', { ...options, project, table, types: type });
      print([`${summary}.`, `Pattern version ${version}. "tisp revert" takes it back.`]);
    });
}
