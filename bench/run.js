/** `npm run bench` prints tables of docs/figures.md. `npm run bench -- table kill` runs only those parts. */

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { files } from './files.js';
import { kill } from './kill.js';
import { limits } from './past-limits.js';
import { project } from './project.js';
import { heavy, million, pages, sample, table } from './scale.js';

const PARTS = { sample, pages, heavy, million, table, project, files, limits, kill };

const asked = process.argv.slice(2);
if (asked.some((name) => !Object.hasOwn(PARTS, name)))
  throw new Error(`The parts are: ${Object.keys(PARTS).join(', ')}.`);
if (asked.length === 1) {
  const scratch = mkdtempSync(join(tmpdir(), 'tisp-bench-'));
  try {
    await PARTS[asked[0]](scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
} else {
  // A command's peak memory starts at that of its parent, so each part has a process of its own.
  for (const name of asked.length > 0 ? asked : Object.keys(PARTS))
    execFileSync(process.execPath, [import.meta.filename, name], { stdio: 'inherit' });
}
