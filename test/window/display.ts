/** Gives the window tests a display of their own on Linux, so that they need none and disturb none. */

import { spawn } from 'node:child_process';
import { once } from 'node:events';

export async function startDisplay() {
  if (process.platform !== 'linux') return () => {};
  const xvfb = spawn('Xvfb', ['-displayfd', '1', '-screen', '0', '1600x1000x24', '-nolisten', 'tcp']);
  await once(xvfb, 'spawn').catch(() => {
    throw new Error('The window tests need Xvfb. On Debian: apt-get install xvfb');
  });
  const [number] = await once(xvfb.stdout, 'data');
  process.env.DISPLAY = `:${String(number).trim()}`;
  delete process.env.WAYLAND_DISPLAY;
  return () => void xvfb.kill();
}

export default startDisplay;
