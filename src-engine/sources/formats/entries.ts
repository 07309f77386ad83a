import { posix } from 'node:path';
import type { SourceFile } from '../source-item.ts';

/** Makes the files of one archive. A second entry with the same path is another file, and gets a number. */
export function entryMaker(
  archive: SourceFile,
): (path: string, own: Pick<SourceFile, 'size' | 'open' | 'streamed'>) => SourceFile {
  const copies = new Map<string, number>();
  return (path, own) => {
    const copy = (copies.get(path) ?? 0) + 1;
    copies.set(path, copy);
    const { inside, shown, depth, allowance } = archive;
    const origin = { ...inside, path: posix.join(inside.path, copy === 1 ? path : `${path} (${copy})`) };
    const place = { name: posix.basename(path), shown: `${shown}: ${path}`, origin, inside: origin };
    return { ...place, ...own, named: false, depth: depth + 1, allowance };
  };
}
