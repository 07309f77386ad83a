import { once } from 'node:events';
import { resolve } from 'node:path';
import { startServer } from '../server/server.ts';
import { print, run, tell } from './session.ts';

export async function serveUntilInterrupted(project?: string, port?: number): Promise<void> {
  // A project that cannot be opened is reported here, and not in a browser that may be on another machine.
  if (project !== undefined) await run('history', { project });
  const server = await startServer({ project: project && resolve(project), port });
  tell(['Open this address in a browser. Anyone who has it can use TISP as you. Ctrl-C stops the server.']);
  print([server.url]);
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
  await server.close();
}
