/** How the desktop application is packaged. docs/installing.md says which of these packages have been run. */

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Arch } from 'electron-builder';
import { substituteRuntime } from './scripts/electron-runtime.js';
import { unusedPackages } from './scripts/unused-packages.js';

/** The SQLite binding is the one that npm installed here. A package for another system would build, and not start. */
function refuseOtherSystems({ electronPlatformName, arch }) {
  const [wanted, here] = [`${electronPlatformName} ${Arch[arch]}`, `${process.platform} ${process.arch}`];
  if (wanted !== here) throw new Error(`The SQLite binding here is for ${here}. Package for ${wanted} on that system.`);
}

/** electron-builder leaves Electron's demonstration app in a runtime that it has not downloaded itself. */
function removeDefaultApp({ appOutDir, packager }) {
  rmSync(join(packager.getResourcesDir(appOutDir), 'default_app.asar'), { force: true });
}

function runtimeOptions() {
  const electronDist = substituteRuntime();
  if (!electronDist) return {};
  const version = join(electronDist, 'version');
  return { electronDist, ...(existsSync(version) && { electronVersion: readFileSync(version, 'utf8').trim() }) };
}

/** @type {import('electron-builder').Configuration} */
export default {
  appId: 'org.tisp.desktop',
  icon: 'resources/icon.png',
  artifactName: '${productName}-${version}-${os}-${arch}.${ext}',
  directories: { output: 'release' },
  ...runtimeOptions(),
  // sqlite3 is N-API, so the binding that Node loads serves Electron too.
  npmRebuild: false,
  // The window is in English only.
  electronLanguages: ['en'],
  files: [
    'LICENSE',
    'dist/app',
    'dist/src-engine/**/*.{js,json}',
    'dist/tasks',
    'dist/src-main/host/*.js',
    'resources/{icon.png,sample-site*/**}',
    `!**/node_modules/{${unusedPackages().join()}}/**`,
    '!**/node_modules/**/*.{map,ts,mts,cts,c,h}',
    // The sources of the binding, what compiling it left behind, and ExcelJS's builds for browsers.
    '!**/node_modules/sqlite3/{src,deps,node-addon-api}/**',
    '!**/node_modules/sqlite3/build/!(Release){,/**}',
    '!**/node_modules/sqlite3/build/Release/{.deps,!(node_sqlite3.node)}{,/**}',
    '!**/node_modules/exceljs/dist/**',
    // Outlines that no map uses.
    '!**/node_modules/world-atlas/{land-*,*-10m}.json',
  ],
  beforePack: refuseOtherSystems,
  afterPack: removeDefaultApp,
  fileAssociations: [
    { ext: 'tisp', name: 'TISP project', description: 'TISP project', mimeType: 'application/x-tisp' },
  ],
  // `tisp` on the PATH is the command line.
  linux: { target: 'AppImage', executableName: 'tisp-desktop', syncDesktopName: true, category: 'Office' },
  // Unsigned, it is reported as damaged on Apple Silicon. Signed ad hoc, it cannot load Electron under the hardened runtime.
  mac: {
    target: 'dmg',
    category: 'public.app-category.productivity',
    identity: '-',
    hardenedRuntime: false,
    minimumSystemVersion: '13.0',
  },
  win: { target: 'nsis' },
  // electron-builder registers file types only in an installation for all users.
  nsis: { perMachine: true, oneClick: false },
};
