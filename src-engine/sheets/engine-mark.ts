/** Tells this engine from any other, which might count or convert in another way, whatever its version number says. */

import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';

/** The code between the stored records and the cells. */
const FOLDERS = ['dataset', 'dataset/quantities', 'project', 'sheets', 'model', 'values'];

let mark: string | undefined;

function hashCode(): string {
  const hash = createHash('sha1');
  for (const folder of FOLDERS.map((name) => join(import.meta.dirname, '..', name))) {
    const files = readdirSync(folder).filter((name) => extname(name) === extname(import.meta.filename));
    for (const name of files.sort()) hash.update(readFileSync(join(folder, name)));
  }
  return hash.digest('hex');
}

export const engineMark = (): string => (mark ??= hashCode());
