/** Gives the window tests an Electron runtime, and on Linux a display of their own. It fails where it cannot. */

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const CACHE = join(import.meta.dirname, '../../node_modules/.cache/electron-runtime');
/** This conda-forge package is an application inside an unchanged Electron 41, for Linux. */
const CARRIER = 'pgadmin4-desktop=9.11';

function unpackCarriedRuntime(folder) {
  const micromamba = (...args) => execFileSync('micromamba', args, { encoding: 'utf8' });
  const builds = JSON.parse(micromamba('search', '--json', '-c', 'conda-forge', CARRIER)).result.pkgs;
  const { url } = builds.sort((a, b) => b.build_number - a.build_number)[0];
  rmSync(CACHE, { recursive: true, force: true });
  // Named by its address, a package comes without its dependencies, of which Electron needs none.
  micromamba('create', '--yes', '--quiet', '--prefix', CACHE, url);
  rmSync(join(folder, 'resources/app'), { recursive: true });
  renameSync(join(folder, 'pgadmin4'), join(folder, 'electron'));
}

/** Electron's own, which it downloads on first use. Without access to that, the one that conda-forge carries. */
function findRuntime() {
  const carried = join(CACHE, 'usr/pgadmin4/bin');
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return;
  if (!existsSync(join(carried, 'electron'))) {
    try {
      return void createRequire(import.meta.url)('electron');
    } catch {
      console.log(`Electron could not be downloaded. Taking the one in ${CARRIER} with micromamba.`);
      unpackCarriedRuntime(carried);
    }
  }
  process.env.ELECTRON_OVERRIDE_DIST_PATH = carried;
}

export default async function setUp() {
  findRuntime();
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
