import { posix } from 'node:path';
import { referencesOf } from '../references.ts';
import { PartFinder, placesByPath, type Holder } from '../saved-parts.ts';
import type { SourceFile } from '../source-item.ts';

/** Makes the files of one archive. A second entry with the same path is another file, and gets a number. `read` gives any entry. */
export function entryMaker(
  archive: SourceFile,
  read: Holder['read'],
): (path: string, own: Pick<SourceFile, 'size' | 'open' | 'streamed'>) => SourceFile {
  const copies = new Map<string, number>();
  const finder = new PartFinder({ placesFor: placesByPath, read });
  return (path, own) => {
    const copy = (copies.get(path) ?? 0) + 1;
    copies.set(path, copy);
    const { inside, shown, depth, allowance } = archive;
    const origin = { ...inside, path: posix.join(inside.path, copy === 1 ? path : `${path} (${copy})`) };
    const place = { name: posix.basename(path), shown: `${shown}: ${path}`, origin, inside: origin };
    const partsOf: SourceFile['partsOf'] = (page) => finder.partsOf(referencesOf(page), path);
    return { ...place, ...own, partsOf, named: false, depth: depth + 1, allowance };
  };
}
