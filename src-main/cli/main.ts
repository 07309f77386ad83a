#!/usr/bin/env node
import { CommanderError } from 'commander';
import { causeOf, systemCode, TispError } from '../../src-engine/messages/errors.ts';
import { buildProgram } from './program.ts';
import { INTERRUPTED, tell } from './session.ts';
import { optimiseSparingly, saveMemoryOnceLarge } from './v8-settings.ts';

const FAILED = 1;
const WRONG_USAGE = 2;

function exitCodeFor(error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : WRONG_USAGE;
  // Whoever was reading, such as `head`, has all that it wants.
  if (systemCode(error) === 'EPIPE') return 0;
  const advice = error instanceof TispError && error.code === 'not-a-project' ? ' Make one with "tisp new".' : '';
  tell([`tisp: ${causeOf(error)}${advice}`]);
  if (!(error instanceof TispError)) return FAILED;
  return error.code === 'usage' ? WRONG_USAGE : error.code === 'cancelled' ? INTERRUPTED : FAILED;
}

optimiseSparingly();
saveMemoryOnceLarge();
// A failed write is both thrown and emitted, and is told once. With nowhere to tell anything, the work still counts.
process.stdout.on('error', (error) => (process.exitCode ??= exitCodeFor(error)));
process.stderr.on('error', () => undefined);
try {
  await buildProgram().parseAsync();
} catch (error) {
  process.exitCode ??= exitCodeFor(error);
}
