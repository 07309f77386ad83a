/** The command map: all that a user can do. Every host, and every test, goes through it. */

import type { z } from 'zod';
import { getOrInsert } from '../base/collections.ts';
import { checkInput } from '../messages/check-input.ts';
import { TispError } from '../messages/errors.ts';
import { takeEarlyPool } from './early-pool.ts';
import { Pool } from '../pool/pool.ts';
import { truePath } from '../paths/true-path.ts';
import { Turns } from '../base/turns.ts';
import { WorkbookCache } from '../views/workbook-cache.ts';
import * as advice from './advice-commands.ts';
import * as change from './change-commands.ts';
import * as check from './check-commands.ts';
import * as choice from './choice-commands.ts';
import type { Command, Context, Hooks } from './command.ts';
import * as combine from './combine-commands.ts';
import * as explore from './explore-commands.ts';
import { importTables } from './file-commands.ts';
import * as grid from './grid-commands.ts';
import * as history from './history-commands.ts';
import { extract } from './extract-command.ts';
import * as gather from './gather-commands.ts';
import { addPages, createProject, forgetInterrupted, interrupted, rescan, sources, split } from './import-commands.ts';
import * as library from './library-commands.ts';
import * as mend from './mend-commands.ts';
import * as note from './note-commands.ts';
import * as page from './page-commands.ts';
import * as pattern from './pattern-commands.ts';
import * as publish from './publish-commands.ts';
import { exportResults, overview, status } from './result-commands.ts';
import * as review from './review-commands.ts';
import * as surface from './surface-commands.ts';
import * as teaching from './teach-commands.ts';
import * as verdict from './verdict-commands.ts';
import * as view from './view-commands.ts';

const commands = {
  extract,
  new: createProject,
  add: addPages,
  sources,
  rescan,
  interrupted,
  forgetInterrupted,
  split,
  status,
  overview,
  export: exportResults,
  ...grid,
  ...choice,
  ...change,
  ...page,
  ...pattern,
  ...teaching,
  ...mend,
  ...check,
  ...review,
  ...history,
  ...verdict,
  ...library,
  ...advice,
  ...surface,
  import: importTables,
  ...view,
  ...combine,
  ...gather,
  ...explore,
  ...note,
  ...publish,
};

export type CommandName = keyof typeof commands;
export type CommandInput<Name extends CommandName> = z.input<(typeof commands)[Name]['input']>;
export type CommandResult<Name extends CommandName> = Awaited<ReturnType<(typeof commands)[Name]['run']>>;

/** The arguments of a command, for a host that builds its own interface from them. */
export const argumentsOf = (name: CommandName): z.ZodType => commands[name].input;

const IMPORTS: CommandName[] = ['new', 'add', 'rescan', 'surface'];

/** These show or write saved views, and so first bring up to date what those take from other projects. */
const FOLLOWING: CommandName[] = ['overview', 'status', 'export', 'sql', 'publish'];

export class Engine {
  private readonly pool: Pool;
  private readonly workbooks: WorkbookCache;
  private readonly arrivals = new Map<string, Turns>();
  private readonly turns = new Map<string, Turns>();

  /** `jobs` is the number of threads that read pages; by default, one for each core. */
  constructor({ jobs }: { jobs?: number | undefined } = {}) {
    this.pool = (jobs === undefined && takeEarlyPool()) || new Pool(jobs);
    this.workbooks = new WorkbookCache(this.pool);
  }

  async run<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    hooks: Hooks = {},
  ): Promise<CommandResult<Name>> {
    if (!Object.hasOwn(commands, name)) throw new TispError('usage', `There is no command "${name}".`);
    const chosen = commands[name] as unknown as Command<z.ZodType<{ project?: string }>, CommandResult<Name>>;
    const parsed = checkInput(chosen.input, input);
    const context = { ...hooks, pool: this.pool, workbooks: this.workbooks, turnOn: this.turnOn };
    const run = (): Promise<CommandResult<Name>> => chosen.run(parsed, context);
    const { project } = parsed;
    if (project === undefined) return run();
    // Following takes turns of its own. Later commands wait behind it, or they would run before this one.
    const { running } = await getOrInsert(this.arrivals, truePath(project), () => new Turns()).take(true, async () => {
      if (FOLLOWING.includes(name)) await this.workbooks.follow(project, context);
      return { running: chosen.ownTurns ? run() : this.turnOn(project, chosen.writes, run) };
    });
    const result = await running;
    if (chosen.ownTurns && !IMPORTS.includes(name)) return result;
    // The command has succeeded. What follows only saves time later, so a read-only file or a full disk is no failure.
    const passOver = (error: unknown): void => {
      if (!(error instanceof TispError)) throw error;
    };
    if (IMPORTS.includes(name))
      await this.turnOn(project, false, () => this.workbooks.prepare(project, hooks)).catch(passOver);
    if (this.workbooks.hasUnsaved(project))
      await this.turnOn(project, true, () => this.workbooks.save(project)).catch(passOver);
    return result;
  }

  private readonly turnOn: Context['turnOn'] = (path, writes, work) =>
    getOrInsert(this.turns, truePath(path), () => new Turns()).take(writes, work);

  /** Ends the threads. */
  async close(): Promise<void> {
    await this.workbooks.close();
    await this.pool.close();
  }
}
