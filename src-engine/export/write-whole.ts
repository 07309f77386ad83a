/** An export is written whole or not at all: beside its target first, and moved into place when it is complete. */

import { randomBytes } from 'node:crypto';
import { open, rename, rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { causeOf, systemCode, TispError } from '../errors.ts';

function failure(target: string, error: unknown): unknown {
  if (error instanceof TispError || systemCode(error) === '') return error;
  const cause = systemCode(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
  return new TispError('write-failed', `${target} cannot be written: ${cause}.`);
}

/** Refuses, before any work is done, a target that is a folder, is in none, or is one of the files being read. */
export async function checkTarget(target: string, inputs: readonly string[]): Promise<void> {
  await stat(dirname(target)).catch((error: unknown) => {
    throw failure(target, error);
  });
  const existing = await stat(target).catch(() => undefined);
  if (!existing) return;
  if (!existing.isFile())
    throw new TispError('write-failed', `${target} cannot be written: it is a folder or a device, not a file.`);
  for (const input of await Promise.all(inputs.map((path) => stat(path).catch(() => undefined)))) {
    if (input?.ino === existing.ino && input.dev === existing.dev) {
      throw new TispError('write-failed', `${target} cannot be written: it is the file that the data comes from.`);
    }
  }
}

/** Each writer is given an empty file to fill. No target is touched until all have succeeded. */
export async function writeWhole(writers: ReadonlyMap<string, (file: string) => Promise<void>>): Promise<void> {
  const partials = new Map<string, string>();
  let current = '';
  try {
    for (const [target, write] of writers) {
      const partial = join(dirname((current = target)), `.tisp-${randomBytes(6).toString('hex')}.partial`);
      const handle = await open(partial, 'wx');
      partials.set(target, partial);
      await write(partial)
        .then(() => handle.sync())
        .finally(() => handle.close());
    }
    for (const [target, partial] of partials) await rename(partial, (current = target));
  } catch (error) {
    for (const partial of partials.values()) await rm(partial, { force: true });
    throw failure(current, error);
  }
}
