import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** One name for a file, by whichever link it is reached and whether or not it is there yet. */
export function truePath(given: string): string {
  const path = resolve(given);
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(truePath(dirname(path)), basename(path));
}
