/** The command map: all that a user can do. Every host, and every test, goes through it. */

import type { z } from 'zod';
import { TispError } from '../errors.ts';
import { Pool } from '../pool/pool.ts';
import type { Command, Hooks } from './command.ts';
import { addPages, createProject, extract } from './import-commands.ts';
import { exportPatterns, exportResults, patterns, status } from './result-commands.ts';
import { adjustments, approve, history, reject, revert } from './review-commands.ts';

const commands = {
  extract,
  new: createProject,
  add: addPages,
  status,
  patterns,
  exportPatterns,
  history,
  adjustments,
  approve,
  reject,
  revert,
  export: exportResults,
};

export type CommandName = keyof typeof commands;
export type CommandInput<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type CommandResult<Name extends CommandName> = Awaited<ReturnType<(typeof commands)[Name]['run']>>;

export class Engine {
  private readonly pool: Pool;

  /** `jobs` is the number of threads that read pages; by default, one for each core. */
  constructor({ jobs }: { jobs?: number | undefined } = {}) {
    this.pool = new Pool(jobs);
  }

  async run<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    hooks: Hooks = {},
  ): Promise<CommandResult<Name>> {
    const chosen = commands[name] as unknown as Command<z.ZodType, CommandResult<Name>>;
    const parsed = chosen.input.safeParse(input);
    if (parsed.success) return chosen.run(parsed.data, { ...hooks, pool: this.pool });
    throw new TispError(
      'usage',
      parsed.error.issues.map(({ path, message }) => `${path.join('.')}: ${message}.`).join('\n'),
    );
  }

  /** Ends the threads. */
  close(): Promise<void> {
    return this.pool.close();
  }
}
