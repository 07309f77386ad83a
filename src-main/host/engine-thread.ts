/**
 * The thread that runs the engine for a window. It holds SQLite connections, and ending it with a query in flight
 * would abort the whole process. So it ends only itself, after its commands have stopped.
 */

import { parentPort } from 'node:worker_threads';
import { Engine, type CommandInput, type CommandName, type Progress } from '../../src-engine/index.ts';
import type { Call, Reply } from './protocol.ts';
import { replyTo } from './replies.ts';

export type ToThread = Call | { cancel: string } | 'close';
export type FromThread = { id: string; progress: Progress } | { id: string; reply: Reply };

const PROGRESS_MILLISECONDS = 100;

const engine = new Engine();
const running = new Map<string, { stop: AbortController; done: Promise<void> }>();
const post = (message: FromThread): void => parentPort?.postMessage(message);

function start({ id, name, input }: Call): void {
  const stop = new AbortController();
  let postedAt = 0;
  const onProgress = (progress: Progress): void => {
    const rare = (progress.rows && progress.stage !== 'reading') || progress.found?.waiting;
    if (Date.now() - postedAt < PROGRESS_MILLISECONDS && progress.done !== progress.total && !rare) return;
    postedAt = Date.now();
    post({ id, progress });
  };
  const hooks = { onProgress, signal: stop.signal, windowed: true };
  const done = replyTo(() => engine.run(name as CommandName, input as CommandInput<CommandName>, hooks)).then(
    (reply) => {
      running.delete(id);
      post({ id, reply });
    },
  );
  running.set(id, { stop, done });
}

async function end(status: number): Promise<void> {
  for (const { stop } of running.values()) stop.abort();
  await Promise.allSettled([...running.values()].map(({ done }) => done));
  await engine.close().finally(() => process.exit(status));
}

process.on('uncaughtException', (error) => {
  console.error(error);
  void end(1);
});

parentPort?.on('message', (message: ToThread) => {
  if (message === 'close') void end(0);
  else if ('cancel' in message) running.get(message.cancel)?.stop.abort();
  else start(message);
});
