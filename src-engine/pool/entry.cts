/**
 * What a thread of the pool starts with. Piscina would load an ES module with `require`, and Node ends the whole
 * process if a thread is stopped in the middle of that.
 */

const tasks = import('./tasks.ts') as Promise<unknown> as Promise<Record<string, (task: unknown) => unknown>>;

export = async ({ name, task }: { name: string; task: unknown }): Promise<unknown> => (await tasks)[name]?.(task);
