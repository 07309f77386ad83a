/** Runs the command that the arguments name, and sets the status that the process ends with. */

import { CommanderError } from 'commander';
import { causeOf, systemCode, TispError, type ErrorCode } from '../../src-engine/messages/errors.ts';
import { buildProgram } from './program.ts';
import { INTERRUPTED, tell } from './session.ts';

const FAILED = 1;
const WRONG_USAGE = 2;
const STATUSES: Partial<Record<ErrorCode, number>> = { usage: WRONG_USAGE, strict: 3, cancelled: INTERRUPTED };

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  // Whoever was reading, such as `head`, has all that it wants.
  if (systemCode(error) === 'EPIPE') return 0;
  const advice = error instanceof TispError && error.code === 'not-a-project' ? ' Make one with "tisp new".' : '';
  tell([`tisp: ${causeOf(error)}${advice}`]);
  return (error instanceof TispError && STATUSES[error.code]) || FAILED;
}

export async function runProgram(): Promise<void> {
  // A failed write is both thrown and emitted, and is told once. With nowhere to tell anything, the work still counts.
  process.stdout.on('error', (error) => (process.exitCode ??= exitCodeFor(error)));
  process.stderr.on('error', () => undefined);
  try {
    await buildProgram().parseAsync();
  } catch (error) {
    process.exitCode ??= exitCodeFor(error);
  }
}
