/** The packages that npm installs for production, but that the desktop application never loads. */

import { readFileSync } from 'node:fs';

const NEVER_LOADED = [
  // These fetch or compile the SQLite binding, at install time.
  /^(prebuild-install|node-gyp|node-addon-api|tar)$/,
  // Stand-ins for Node's own modules, for the Bare runtime.
  /^bare-/,
  /^@types\//,
  // The command line is not in the application.
  /^commander$/,
];

/** Goes by name, so a package stays if any version of anything that stays depends on it. */
export function unusedPackages() {
  const { packages } = JSON.parse(readFileSync(new URL('../package-lock.json', import.meta.url), 'utf8'));
  const installed = Object.entries(packages)
    .filter(([, { dev }]) => !dev)
    .map(([path, { dependencies, optionalDependencies, peerDependencies }]) => ({
      name: path.split('node_modules/').at(-1),
      needs: Object.keys({ ...dependencies, ...optionalDependencies, ...peerDependencies }),
    }));
  // The lock file names the root with the empty string. A set's loop also visits what is added on the way.
  const used = new Set(['']);
  for (const user of used) {
    const needs = installed.flatMap(({ name, needs }) => (name === user ? needs : []));
    for (const name of needs) if (!NEVER_LOADED.some((pattern) => pattern.test(name))) used.add(name);
  }
  return [...new Set(installed.map(({ name }) => name))].filter((name) => !used.has(name));
}
