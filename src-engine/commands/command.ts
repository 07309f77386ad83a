import type { Writable } from 'node:stream';
import type { z } from 'zod';
import type { Pool } from '../pool/pool.ts';
import type { Watcher } from '../project/progress.ts';

/** What a host may give to one run of a command. */
export interface Hooks extends Watcher {
  /** Where an export goes when it has a format and no file. */
  stream?: Writable;
}

export interface Context extends Hooks {
  pool: Pool;
}

export interface Command<Schema extends z.ZodType, Result> {
  input: Schema;
  run: (input: z.output<Schema>, context: Context) => Promise<Result>;
}

export function command<Schema extends z.ZodType, Result>(
  input: Schema,
  run: Command<Schema, Result>['run'],
): Command<Schema, Result> {
  return { input, run };
}
