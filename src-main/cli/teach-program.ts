/** `tisp teach` and `tisp check`. */

import type { Command } from 'commander';
import type { CommandResult } from '../../src-engine/index.ts';
import { plural } from '../../src-engine/messages/plural.ts';
import { addCommand, wholeNumber } from './flags.ts';
import { print, run, show } from './session.ts';
import { alignColumns } from './terminal.ts';

interface Teaching {
  page: string;
  value: string;
  row?: number;
  dataset?: string;
  list?: string;
  try?: boolean;
}

type Finding = CommandResult<'check'>[number];

const [SHOWN_VALUES, CELL_WIDTH] = [8, 60];

function outcomeLines({ pages, rows, filled, values }: CommandResult<'tryTeaching'>): string[] {
  const empty = values.filter(({ text }) => text === null).slice(0, SHOWN_VALUES / 2);
  const some = [...values.filter(({ text }) => text !== null).slice(0, SHOWN_VALUES - empty.length), ...empty];
  const { lines } = alignColumns(
    some.map(({ page, row, text }) => [rows > pages ? `${page}, row ${row}` : page, text ?? '(empty)']),
    CELL_WIDTH,
  );
  return [
    `It fills ${filled.toLocaleString('en-US')} of ${plural(rows, 'row')} on the ${plural(pages, 'page')} tried:`,
    ...lines.map((line) => `  ${line}`),
  ];
}

/** For a shell of the POSIX kind. Names come from pages, and so are never left unquoted. */
const quoted = (text: string): string => (/^\w[\w./-]*$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`);

/** The arguments of the command that mends a finding. */
function remedyArguments({ remedy, dataset = '', column, evidence }: Finding, project: string): string[] | undefined {
  const inDataset = ['--dataset', dataset];
  switch (remedy?.command) {
    case 'hideColumns':
      return [remedy.input.hidden ? 'hide' : 'show', project, ...remedy.input.columns, ...inDataset];
    case 'hideDataset':
      return ['show-dataset', project, dataset];
    case 'mergeColumns':
      return ['merge', project, ...remedy.input.columns, '--into', column ?? '', ...inDataset];
    case 'removePages':
      return ['remove', project, ...remedy.input.pages];
    case 'editCell':
      return [
        'edit',
        project,
        column ?? '',
        '--page',
        remedy.input.page,
        '--row',
        String(remedy.input.row),
        '--value',
        remedy.input.value,
        ...inDataset,
      ];
    case 'teach':
      return ['teach', project, 'COLUMN', '--page', remedy.input.page, '--value', remedy.input.value];
    case 'look':
      return remedy.input.at === 'review'
        ? ['adjustments', project]
        : ['edit', project, column ?? '', '--page', evidence[0]?.page ?? '', '--value', 'TEXT', ...inDataset];
    default:
      return undefined;
  }
}

function findingLines(findings: readonly Finding[], project: string): string[] {
  if (findings.length === 0) return ['Nothing to check.'];
  return findings.flatMap((one, at) => {
    const remedy = remedyArguments(one, project)?.map((part) => (/^--\w+$/.test(part) ? part : quoted(part)));
    return [
      ...(at > 0 ? [''] : []),
      `${one.title}. [${one.id}${one.dismissed ? ', dismissed' : ''}]`,
      ...one.evidence.map(({ text, page }) => `  ${page ? `${page}: ` : ''}${text}`),
      ...(remedy ? [`  Remedy: tisp ${remedy.join(' ')}`] : []),
    ];
  });
}

export function addTeachCommands(program: Command): void {
  addCommand(
    program,
    'teach <project> <column>',
    'make or correct a column, by one example of its values',
    'teach lights.tisp Postcode --page skerry.html --value "ZE2 9AS"',
  )
    .requiredOption('--page <name>', 'a page: its name, address or subject')
    .requiredOption('--value <text>', 'the value as it stands on that page, or "" if it has none')
    .option('--row <n>', 'its record, where a page has several (default: the first that has the value)', (text) =>
      wholeNumber(text),
    )
    .option('--dataset <name>', 'the dataset that the column is in (default: the likeliest)')
    .option('--list <name>', 'make a new dataset, with a row for each value like this one')
    .option('--try', 'only show what it would find')
    .action(async (project: string, column: string, { page, value, row, dataset, list, ...options }: Teaching) => {
      const lesson = { project, column, examples: [{ page, value, row }], dataset, list };
      if (options.try) return print(outcomeLines(await run('tryTeaching', lesson)));
      const taught = await run('teach', lesson);
      print([`${taught.summary}.`, ...outcomeLines(taught), `Pattern version ${taught.version}.`]);
    });

  addCommand(
    program,
    'check <project>',
    'list the reasons to doubt the data, the worst first, each with a remedy',
    'check lights.tisp',
  )
    .option('--json', 'print JSON')
    .option('--all', 'also the findings that were dismissed')
    .action(async (project: string, { all, ...options }: { json?: boolean; all?: boolean }) =>
      show(await run('check', { project, all }), options, (findings) => findingLines(findings, project)),
    );
}
