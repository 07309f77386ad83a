/** An export is written whole or not at all: beside its target first, and moved into place when it is complete. */

import { randomBytes } from 'node:crypto';
import { open, readdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { systemCode } from '../messages/errors.ts';
import type { Inputs } from '../project/own-sources.ts';
import { checkTarget, writeFailure } from './guard.ts';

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

/** It is given an empty file to fill, and for each target before its own, the file that was filled for it. */
export type Writer = (file: string, filled: ReadonlyMap<string, string>) => Promise<void>;

/** No target is touched until all are filled and have passed the guard. */
export async function writeWhole(writers: ReadonlyMap<string, Writer>, inputs: Inputs): Promise<void> {
  const partials = new Map<string, string>();
  let current = '';
  try {
    for (const [target, write] of writers) {
      const folder = dirname((current = target));
      // One may write in a folder without being allowed to list it, or to remove what others left there.
      await removeAbandoned(folder).catch(() => undefined);
      const partial = join(folder, `.tisp-${process.pid}-${randomBytes(6).toString('hex')}.partial`);
      const handle = await open(partial, 'wx');
      const filled = new Map(partials);
      partials.set(target, partial);
      await write(partial, filled)
        .then(() => handle.sync())
        .finally(() => handle.close());
    }
    for (const target of partials.keys()) await checkTarget(target, inputs);
    for (const [target, partial] of partials) await rename(partial, (current = target));
  } catch (error) {
    for (const partial of partials.values()) await rm(partial, { force: true });
    throw writeFailure(current, error);
  }
}

export function writeOne(target: string, content: Parameters<typeof writeFile>[1], inputs: Inputs): Promise<void> {
  return writeWhole(new Map([[target, (file: string) => writeFile(file, content)]]), inputs);
}
