/** The pool of threads that parse, learn and read. */

import { createHash } from 'node:crypto';
import { createRequire } from 'node:module';
import { availableParallelism } from 'node:os';
import { Piscina } from 'piscina';
import type { Models, SharedModels } from './task-inputs.ts';
import type * as tasks from './tasks.ts';

type Tasks = typeof tasks;
type Outcome<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;

/** Past this many threads, the one that stores results is what an import waits for. */
const MOST_DEFAULT_JOBS = 8;
/** Enough for a page at the limits; a thread that needs more ends, and only its page fails. */
const THREAD_HEAP_MB = 3072;

export class Pool {
  private threads: Piscina | undefined;
  private running = 0;

  constructor(readonly jobs: number = Math.min(availableParallelism(), MOST_DEFAULT_JOBS)) {}

  /** Starts the threads, so that they load while the caller does other work. */
  start(): Piscina {
    return (this.threads ??= new Piscina({
      filename: createRequire(import.meta.url).resolve('#pool-tasks'),
      // It loads some task at once, and takes long to find that there is no default one.
      name: 'read' satisfies keyof Tasks,
      minThreads: this.jobs,
      maxThreads: this.jobs,
      resourceLimits: { maxOldGenerationSizeMb: THREAD_HEAP_MB, maxYoungGenerationSizeMb: 96 },
    }));
  }

  /** The `signal` ends the thread that has the task. */
  async run<Name extends keyof Tasks>(
    name: Name,
    task: Parameters<Tasks[Name]>[0],
    signal?: AbortSignal,
  ): Promise<Outcome<Name>> {
    this.running++;
    return (await this.start()
      .run(task, { name, signal })
      .finally(() => this.running--)) as Outcome<Name>;
  }

  /** An idle thread keeps all the memory that it once needed. This ends them, unless some have work. */
  async rest(): Promise<void> {
    if (this.running === 0) await this.close();
  }

  async close(): Promise<void> {
    const { threads } = this;
    this.threads = undefined;
    await threads?.destroy();
  }
}

export function shareModels(models: Models): SharedModels {
  const text = JSON.stringify(models);
  const json = new SharedArrayBuffer(Buffer.byteLength(text));
  Buffer.from(json).write(text);
  return { token: createHash('sha1').update(text).digest('hex'), json };
}
