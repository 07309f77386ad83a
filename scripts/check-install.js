/** Installs the package outside the checkout, from a tarball and from git, and uses it as a stranger would. */

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { lendBinding } from './install-check/lend-binding.js';
import { USES } from './install-check/uses.js';

const ROOT = join(import.meta.dirname, '..');

const asked = process.argv.slice(2);
const scratch = mkdtempSync(join(tmpdir(), 'tisp-install-'));
const env = {
  ...process.env,
  // `npm run` adds the checkout's tools, which would stand in for any that the package fails to declare.
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.endsWith(join('node_modules', '.bin')))
    .join(delimiter),
  ...lendBinding(scratch),
};
const run = (cwd, program, ...args) => execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

/** Each gives what `npm install` is to be told. */
const SOURCES = {
  tarball() {
    const folder = mkdtempSync(join(scratch, 'pack-'));
    run(ROOT, 'npm', 'pack', '--pack-destination', folder);
    return join(folder, readdirSync(folder)[0]);
  },
  git: () => `git+${pathToFileURL(ROOT)}#${run(ROOT, 'git', 'rev-parse', 'HEAD').trim()}`,
};

async function step(name, work) {
  const started = Date.now();
  try {
    await work();
    console.log(`ok      ${name} (${Math.round((Date.now() - started) / 1000)} s)`);
    return true;
  } catch (error) {
    console.error(`FAILED  ${name}\n${error.message}\n${error.stdout ?? ''}`);
    process.exitCode = 1;
    return false;
  }
}

function install(source, project) {
  if (!Object.hasOwn(SOURCES, source)) throw new Error(`The sources are: ${Object.keys(SOURCES).join(', ')}.`);
  mkdirSync(project);
  writeFileSync(join(project, 'package.json'), JSON.stringify({ private: true, type: 'module' }));
  run(project, 'npm', 'install', '--prefer-offline', SOURCES[source]());
}

for (const source of asked.length > 0 ? asked : Object.keys(SOURCES)) {
  const project = join(scratch, source);
  if (!(await step(`${source}: npm install`, () => install(source, project)))) continue;
  for (const [name, use] of Object.entries(USES)) await step(`${source}: ${name}`, () => use(project));
}
if (process.exitCode) console.error(`The installations are kept in ${scratch}.`);
else rmSync(scratch, { recursive: true });
