/** `npm start`: opens the desktop window, or serves it to a browser where there can be none. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { causeOf } from '../src-engine/messages/errors.ts';
import { serveUntilInterrupted } from './cli/serve.ts';
import { tell } from './cli/session.ts';
import { ROOT } from './host/root.ts';

/** A runtime that fails sooner than this has shown no window. */
const START_MILLISECONDS = 10_000;

/** Gives the reason why there is no window, or nothing once the window has been used and closed. */
async function openWindow(files: readonly string[]): Promise<string | undefined> {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY)
    return 'There is no display';
  const started = Date.now();
  try {
    // The package gives the path of the runtime, which it downloads on first use.
    const runtime = createRequire(import.meta.url)('electron') as string;
    const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    const [status] = (await once(spawn(runtime, [...flags, ROOT, ...files], { stdio: 'inherit' }), 'exit')) as [
      number | null,
    ];
    if (status !== 0 && Date.now() - started < START_MILLISECONDS) return 'The Electron runtime did not start';
    process.exitCode = status ?? 1;
    return undefined;
  } catch {
    return 'The Electron runtime is missing, and could not be downloaded';
  }
}

// npm runs its scripts in the package's folder, and the files were named from another.
process.chdir(process.env.INIT_CWD ?? '.');
const files = process.argv.slice(2);
const obstacle = await openWindow(files);
if (obstacle) {
  tell([`${obstacle}, so TISP is served to a browser instead.`]);
  await serveUntilInterrupted(files[0]).catch((error: unknown) => {
    tell([`tisp: ${causeOf(error)}`]);
    process.exitCode = 1;
  });
}
