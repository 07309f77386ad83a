/** An export is written whole or not at all: beside its target first, and moved into place when it is complete. */

import { randomBytes } from 'node:crypto';
import { existsSync } from 'node:fs';
import { open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { causeOf, systemCode, TispError } from '../errors.ts';

const PARTIAL = /^\.tisp-\d+-[\da-f]{12}\.partial$/;

function hasEnded(processId: number): boolean {
  try {
    return !process.kill(processId, 0);
  } catch (error) {
    return systemCode(error) === 'ESRCH';
  }
}

/** An export that was killed could not take its partial file away. */
async function removeAbandoned(folder: string): Promise<void> {
  const abandoned = (await readdir(folder)).filter(
    (name) => PARTIAL.test(name) && hasEnded(Number(name.split('-')[1])),
  );
  for (const name of abandoned) await rm(join(folder, name), { force: true });
}

function failure(target: string, error: unknown): unknown {
  if (error instanceof TispError || systemCode(error) === '') return error;
  const cause = systemCode(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error);
  return new TispError('write-failed', `${target} cannot be written: ${cause}.`);
}

/** Only Windows keeps an open file from being replaced. Elsewhere Excel, LibreOffice and SQLite leave a file beside it. */
function checkNotOpen(target: string): void {
  const name = basename(target);
  const sign = [`~$${name}`, `.~lock.${name}#`, `${name}-wal`, `${name}-journal`].find((file) =>
    existsSync(join(dirname(target), file)),
  );
  if (sign === undefined) return;
  const advice = `Close it there, or if it is closed, remove ${sign} from its folder`;
  throw new TispError('write-failed', `${target} cannot be written: another program has it open. ${advice}.`);
}

/** Refuses, before any work is done, a target that is a folder, is in none, is open, or is one of the files being read. */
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
  checkNotOpen(target);
}

/** Each writer is given an empty file to fill. No target is touched until all have succeeded. */
export async function writeWhole(writers: ReadonlyMap<string, (file: string) => Promise<void>>): Promise<void> {
  const partials = new Map<string, string>();
  let current = '';
  try {
    for (const [target, write] of writers) {
      const folder = dirname((current = target));
      // One may write in a folder without being allowed to list it, or to remove what others left there.
      await removeAbandoned(folder).catch(() => undefined);
      const partial = join(folder, `.tisp-${process.pid}-${randomBytes(6).toString('hex')}.partial`);
      const handle = await open(partial, 'wx');
      partials.set(target, partial);
      await write(partial)
        .then(() => handle.sync())
        .finally(() => handle.close());
    }
    for (const target of partials.keys()) checkNotOpen(target);
    for (const [target, partial] of partials) await rename(partial, (current = target));
  } catch (error) {
    for (const partial of partials.values()) await rm(partial, { force: true });
    throw failure(current, error);
  }
}
