import type { Writable } from 'node:stream';
import { z } from 'zod';
import type { Pool } from '../pool/pool.ts';
import type { Database } from '../project/database.ts';
import { History } from '../project/history.ts';
import type { Inputs } from '../project/own-sources.ts';
import type { Watcher } from '../project/progress.ts';
import { withProject } from '../project/project-file.ts';
import type { WorkbookCache } from '../views/workbook-cache.ts';
import { path } from './inputs.ts';
import type { Plan } from '../surfacing/plan.ts';
import type { Manners } from '../surfacing/visitor.ts';

/** What a host may give to one run of a command. */
export interface Hooks extends Watcher {
  /** Where an export goes when it has a format and no file. */
  stream?: Writable;
  /** The user has a window, so advice names no command-line flag. */
  windowed?: boolean;
  /** It is shown the plan of a crawl before anything is submitted. Without it, the crawl goes ahead. */
  confirm?: (plan: Proposal) => Promise<boolean>;
}

export interface Context extends Hooks {
  pool: Pool;
  workbooks: WorkbookCache;
  /** Runs the work in its turn on a file: reads go together, and a write has the file to itself. */
  turnOn: <Result>(path: string, writes: boolean, work: () => Promise<Result>) => Promise<Result>;
}

export interface ProjectContext extends Context {
  db: Database;
  history: History;
}

/** What a command on a project reads, and so never writes over. */
export const inputsOf = (project: string, { db }: { db: Database }): Inputs => ({ paths: [project], db });

export interface Command<Schema extends z.ZodType, Result> {
  input: Schema;
  /** It changes its project, and so has it to itself. */
  writes: boolean;
  /** It uses several files, and takes its turn on each by itself. */
  ownTurns?: true;
  run: (input: z.output<Schema>, context: Context) => Promise<Result>;
}

export function command<Schema extends z.ZodType, Result>(
  input: Schema,
  run: Command<Schema, Result>['run'],
): Command<Schema, Result> {
  return { input, writes: false, run };
}

export function ownTurnsCommand<Schema extends z.ZodType, Result>(
  input: Schema,
  run: Command<Schema, Result>['run'],
): Command<Schema, Result> {
  return { input, writes: false, ownTurns: true, run };
}

type ProjectInput<Shape extends z.ZodRawShape> = z.ZodObject<Shape & { project: typeof path }>;

/** A command that takes a `project` besides these arguments, and does its work in one transaction on it. */
export function projectCommand<Shape extends z.ZodRawShape, Result>(
  mode: 'read' | 'write',
  shape: Shape,
  run: (input: z.output<ProjectInput<Shape>>, context: ProjectContext) => Result | Promise<Result>,
): Command<ProjectInput<Shape>, Result> {
  return {
    input: z.object({ ...shape, project: path }),
    writes: mode === 'write',
    run: (input, context) =>
      withProject((input as { project: string }).project, mode, async (db) =>
        run(input, { ...context, db, history: await History.load(db) }),
      ),
  };
}

export interface Proposal extends Plan, Pick<Manners, 'budget'> {
  /** How many answers an unfinished crawl has, which are not asked for again. */
  kept: number;
}
