/** One run of the command line: the engine, the progress bar, Ctrl-C, and the two output streams. */

import { Engine, type CommandInput, type CommandName, type CommandResult, type Hooks } from '../../src-engine/index.ts';
import { printable, ProgressBar } from './terminal.ts';

/** The shell's status for a program ended by Ctrl-C. */
export const INTERRUPTED = 130;

export async function run<Name extends CommandName>(
  name: Name,
  input: CommandInput<Name>,
  { jobs, confirm }: { jobs?: number | undefined } & Pick<Hooks, 'confirm'> = {},
): Promise<CommandResult<Name>> {
  const engine = new Engine({ jobs });
  const bar = new ProgressBar(process.stderr);
  const cancel = new AbortController();
  // The first Ctrl-C stops the work at its next step, and undoes it. A second one ends the process at once.
  const interrupt = (): void => cancel.abort();
  process.once('SIGINT', interrupt);
  try {
    return await engine.run(name, input, {
      stream: process.stdout,
      signal: cancel.signal,
      confirm,
      onProgress: (progress) =>
        progress.stage === 'exporting' && process.stdout.isTTY && !('output' in input)
          ? bar.clear()
          : bar.draw(progress),
    });
  } finally {
    process.off('SIGINT', interrupt);
    bar.clear();
    await engine.close();
  }
}

/** Data goes to standard output. */
export function print(lines: readonly string[]): void {
  if (lines.length > 0) process.stdout.write(`${printable(lines.join('\n'))}\n`);
}

/** All that is said about the data goes to standard error. */
export function tell(lines: readonly string[]): void {
  if (lines.length > 0) process.stderr.write(`${printable(lines.join('\n'))}\n`);
}

export function show<Result>(
  result: Result,
  { json }: { json?: boolean },
  asLines: (result: Result) => string[],
): void {
  if (json) process.stdout.write(`${JSON.stringify(result, null, 2)}\n`);
  else print(asLines(result));
}
