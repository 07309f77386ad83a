/** What stands behind a window, in Electron and in a browser alike: the engine's commands, and the host's own. */

import { z } from 'zod';
import { checkInput } from '../../src-engine/messages/check-input.ts';
import type { CommandInput, CommandName, Hooks, Progress } from '../../src-engine/index.ts';
import type { EngineClient } from './engine-client.ts';
import type { Reply } from './protocol.ts';
import { replyTo } from './replies.ts';

export interface HostCommand<Schema extends z.ZodType, Result> {
  input: Schema;
  run: (input: z.output<Schema>, hooks: Hooks) => Result;
}

export function hostCommand<Shape extends z.ZodRawShape, Result>(
  shape: Shape,
  run: HostCommand<z.ZodObject<Shape>, Result>['run'],
): HostCommand<z.ZodObject<Shape>, Result> {
  return { input: z.object(shape), run };
}

const call = z.object({ id: z.string().max(100), name: z.string().max(100), input: z.unknown() });

export class Host {
  private readonly running = new Map<string, AbortController>();
  private readonly own: Map<string, HostCommand<z.ZodType, unknown>>;

  constructor(
    private readonly engine: EngineClient,
    own: Record<string, { input: z.ZodType; run: (input: never, hooks: Hooks) => unknown }>,
  ) {
    this.own = new Map(Object.entries(own)) as typeof this.own;
  }

  /** The message is whatever the window sent, and is checked here. */
  answer(message: unknown, onProgress: (call: string, progress: Progress) => void): Promise<Reply> {
    return replyTo(async () => {
      const { id, name, input } = checkInput(call, message);
      const stop = new AbortController();
      const hooks: Hooks = { signal: stop.signal, onProgress: (progress) => onProgress(id, progress) };
      const own = this.own.get(name);
      this.running.set(id, stop);
      try {
        return await (own
          ? own.run(checkInput(own.input, input), hooks)
          : this.engine.run(name as CommandName, input as CommandInput<CommandName>, hooks));
      } finally {
        this.running.delete(id);
      }
    });
  }

  cancel(id: unknown): void {
    if (typeof id === 'string') this.running.get(id)?.abort();
  }

  /** For a window that has been reloaded, and can no longer follow its calls. */
  cancelAll(): void {
    for (const stop of this.running.values()) stop.abort();
  }
}
