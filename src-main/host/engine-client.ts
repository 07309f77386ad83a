/** The engine, in a thread of its own. If that dies, its calls fail with a message and the next call starts another. */

import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import { TispError } from '../../src-engine/messages/errors.ts';
import type { CommandInput, CommandName, CommandResult, Hooks } from '../../src-engine/index.ts';
import type { FromThread, ToThread } from './engine-thread.ts';
import type { Reply } from './protocol.ts';

const STOPPED: Reply = {
  error: {
    code: 'engine-stopped',
    message: 'The engine stopped in the middle of its work. It has been restarted, and that work was undone.',
  },
};

export class EngineClient {
  private thread: Worker | undefined;
  private readonly calls = new Map<string, { hooks: Hooks; settle: (reply: Reply) => void }>();

  /** Starts the thread, so that it loads while the window does. */
  start(): Worker {
    if (this.thread) return this.thread;
    const thread = new Worker(createRequire(import.meta.url).resolve('#engine-thread'));
    thread.on('message', (message: FromThread) => {
      const call = this.calls.get(message.id);
      if ('reply' in message) call?.settle(message.reply);
      else call?.hooks.onProgress?.(message.progress);
    });
    thread.on('error', (error) => console.error(error));
    thread.on('exit', () => {
      this.thread = undefined;
      for (const { settle } of this.calls.values()) settle(STOPPED);
    });
    return (this.thread = thread);
  }

  async run<Name extends CommandName>(
    name: Name,
    input: CommandInput<Name>,
    hooks: Hooks = {},
  ): Promise<CommandResult<Name>> {
    const id = randomUUID();
    const cancel = (): void => this.post({ cancel: id });
    const reply = await new Promise<Reply>((settle) => {
      this.calls.set(id, { hooks, settle });
      this.post({ id, name, input });
      if (hooks.signal?.aborted) cancel();
      hooks.signal?.addEventListener('abort', cancel);
    });
    this.calls.delete(id);
    hooks.signal?.removeEventListener('abort', cancel);
    if ('error' in reply) throw new TispError(reply.error.code, reply.error.message);
    return reply.result as CommandResult<Name>;
  }

  /** Cancels what is running, and waits for it to be undone. */
  async close(): Promise<void> {
    if (!this.thread) return;
    this.post('close');
    await once(this.thread, 'exit');
  }

  private post(message: ToThread): void {
    this.start().postMessage(message);
  }
}
