/** Gives the window tests the packaged application. TISP_EXECUTABLE names one that is installed elsewhere. */

import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const UNPACKED = join(
  import.meta.dirname,
  `../release/linux${process.arch === 'x64' ? '' : `-${process.arch}`}-unpacked`,
);

export default function setUp(project) {
  if (process.env.TISP_EXECUTABLE) return project.provide('packagedExecutable', process.env.TISP_EXECUTABLE);
  if (process.platform !== 'linux') throw new Error('Install the package, and name its program in TISP_EXECUTABLE.');
  // Inside the checkout, a module that the package lacks would be found in the checkout's node_modules.
  const copy = mkdtempSync(join(tmpdir(), 'tisp-package-'));
  cpSync(UNPACKED, copy, { recursive: true, verbatimSymlinks: true });
  project.provide('packagedExecutable', join(copy, 'tisp-desktop'));
  return () => rmSync(copy, { recursive: true });
}
