/** The flags that several commands share. */

import { InvalidArgumentError, Option, type Command } from 'commander';
import { FORMATS } from '../../src-engine/index.ts';

const MOST_JOBS = 64;

export function wholeNumber(text: string, most = Number.MAX_SAFE_INTEGER): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1.');
  if (Number(text) > most) throw new InvalidArgumentError(`It can be ${most} at most.`);
  return Number(text);
}

export function addCommand(parent: Command, usage: string, summary: string, example: string): Command {
  return parent.command(usage).description(summary).addHelpText('after', `\nExample:\n  tisp ${example}`);
}

export const lowerCase = (option: Option, choices: readonly string[]): Option =>
  option.choices(choices).argParser((text) => {
    if (choices.includes(text.toLowerCase())) return text.toLowerCase();
    throw new InvalidArgumentError(`Choose from ${choices.join(', ')}.`);
  });

export const several = (name: string, names: string[] = []): string[] => [...names, name];

export function withTarget(command: Command, formats: readonly string[] = FORMATS): Command {
  return command
    .option('-o, --output <file>', 'the file to write; its extension gives the format')
    .addOption(
      lowerCase(new Option('--format <format>', 'the format; text formats go to standard output without -o'), formats),
    );
}

export function withShaping(command: Command): Command {
  return command
    .option('--split-list <column>', 'give each item of its lists a row, in a dataset of their own', several)
    .option('--yes-no <column>', 'give each item of its lists a column of yes and no', several)
    .option('--long <dataset>', 'give each cell of this table a row', several)
    .option('--link <column>', 'put the addresses that its cells link to in a column', several)
    .option('--address', "put each page's address in a column");
}

export function withMatching(command: Command): Command {
  return command
    .option('--key <column>', 'the column that tells which rows are the same in different snapshots', several)
    .option('--ignore <column>', 'report no changes in this column', several);
}

export function withOutput(command: Command): Command {
  withTarget(command)
    .option('--dataset <name>', 'only this dataset; can be given several times', several)
    .option('--column <name>', 'only this column; given several times, these in this order', several)
    .option('--all-datasets', 'give minor datasets their sheets or CSV files too')
    .option('--include-doubtful', 'include the columns and datasets that are hidden as doubtful')
    .option('--plain', 'put no numbers or dates beside text, and gather no series');
  return withConventions(withShaping(command));
}

export function withStrict(command: Command): Command {
  return command
    .option(
      '--strict',
      'exit 3, and write no export, if a column has gone or thinned, a type or a page fails, or adjustments wait',
    )
    .option('--json', 'print the reasons of --strict as JSON');
}

export function withConventions(command: Command): Command {
  return command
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

export function withReading(command: Command): Command {
  return command
    .option('--learn-from <n>', 'make version 1 from only this many pages; the rest adjust it', (text) =>
      wholeNumber(text),
    )
    .option('--encoding <label>', 'read pages in this encoding, whatever they declare')
    .option('--jobs <n>', 'threads that read pages (default: one for each core, up to 8)', (text) =>
      wholeNumber(text, MOST_JOBS),
    );
}
