/** Gives the window tests an Electron runtime, and on Linux a display of their own. It fails where it cannot. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { substituteRuntime } from '../../scripts/electron-runtime.js';

export default async function setUp() {
  const runtime = substituteRuntime();
  if (runtime) process.env.ELECTRON_OVERRIDE_DIST_PATH = runtime;
  if (process.platform !== 'linux') return;
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp'], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  await once(xvfb, 'spawn').catch(() => {
    throw new Error('The window tests need Xvfb. On Debian: apt-get install xvfb');
  });
  const [number] = await once(xvfb.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  return () => void xvfb.kill();
}
