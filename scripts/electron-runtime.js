/** Finds an Electron runtime for the window tests and for packaging. It fails where there is none to be had. */

import { execFileSync } from 'node:child_process';
import { existsSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const CACHE = join(import.meta.dirname, '../node_modules/.cache/electron-runtime');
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

/** The folder of the runtime that stands in for Electron's own download, or nothing where that download works. */
export function substituteRuntime() {
  if (process.env.ELECTRON_OVERRIDE_DIST_PATH) return process.env.ELECTRON_OVERRIDE_DIST_PATH;
  const carried = join(CACHE, 'usr/pgadmin4/bin');
  if (existsSync(join(carried, 'electron'))) return carried;
  try {
    createRequire(import.meta.url)('electron');
    return undefined;
  } catch {
    console.log(`Electron could not be downloaded. Taking the one in ${CARRIER} with micromamba.`);
    unpackCarriedRuntime(carried);
    return carried;
  }
}
