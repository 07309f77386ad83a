/** Files, folders and archives as a stream of pages. A file that cannot be read is reported and passed over. */

import { createReadStream, readFileSync, statSync, type Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { causeOf, TispError } from '../messages/errors.ts';
import { MAX_PART_BYTES } from '../messages/limits.ts';
import { Allowance, type Bytes } from './bytes.ts';
import { isIgnored, sideFolderTest } from './file-names.ts';
import { readFile } from './read-file.ts';
import { referencesOf } from './references.ts';
import { PartFinder, placesByPath } from './saved-parts.ts';
import { skipped, type Items, type Origin, type SourceFile, type SourceItem, type Resource } from './source-item.ts';

/** Waiting for a small file is several times quicker than having another thread stream it. */
const SMALL_FILE = 2 ** 20;
/** After this many, other work has its turn, such as a request to stop. */
const FILES_AT_A_TIME = 16;

export interface Source {
  /** As the user wrote it. */
  given: string;
  real: string;
  folder: boolean;
}

/** Fails for a path that does not exist, before any work is done. */
export async function resolveSources(paths: readonly string[]): Promise<Source[]> {
  const sources = new Map<string, Source>();
  for (const given of paths) {
    try {
      const real = await realpath(given);
      sources.set(real, { given, real, folder: (await stat(real)).isDirectory() });
    } catch (error) {
      const hint = /^https?:/i.test(given) ? ' TISP reads saved pages; save them to a folder first.' : '';
      throw new TispError('source-missing', `${given}: ${causeOf(error)}.${hint}`);
    }
  }
  return [...sources.values()];
}

function readPart(path: string): Resource | undefined {
  try {
    const details = statSync(path, { throwIfNoEntry: false });
    return details?.isFile() && details.size <= MAX_PART_BYTES ? { bytes: readFileSync(path) } : undefined;
  } catch {
    // One that cannot be read is a missing one.
    return undefined;
  }
}

const partsBelow = (folder: string): PartFinder =>
  new PartFinder({ placesFor: placesByPath, read: (path) => readPart(join(folder, path)) });

async function* readOneFile(path: string, shown: string, origin: Origin, named: boolean, finder?: PartFinder): Items {
  let details: Stats;
  try {
    details = statSync(path);
  } catch (error) {
    return yield skipped(shown, causeOf(error));
  }
  if (!details.isFile()) return yield skipped(shown, 'it is not an ordinary file');
  const { size } = details;
  async function* open(): Bytes {
    yield* size <= SMALL_FILE ? [readFileSync(path)] : createReadStream(path, { highWaterMark: SMALL_FILE });
  }
  const place = { name: basename(path), shown, origin, inside: named ? { source: path, path: '' } : origin };
  const partsOf: SourceFile['partsOf'] = finder && ((page) => finder.partsOf(referencesOf(page), origin.path));
  yield* readFile({ ...place, named, size, open, partsOf, onDisk: path, depth: 0, allowance: new Allowance(size) });
}

/** `visited` holds the real paths of the folders read so far, so that links cannot lead in a circle. */
async function* readFolder(source: Source, below: string, visited: Set<string>, finder: PartFinder): Items {
  const folder = join(source.real, below);
  const files: string[] = [];
  const folders: string[] = [];
  try {
    const real = await realpath(folder);
    if (visited.has(real)) return;
    visited.add(real);
    for (const entry of await readdir(folder, { withFileTypes: true })) {
      if (isIgnored(entry.name)) continue;
      const target = entry.isSymbolicLink() ? await stat(join(folder, entry.name)).catch(() => entry) : entry;
      (target.isDirectory() ? folders : files).push(entry.name);
    }
  } catch (error) {
    yield skipped(join(source.given, below), causeOf(error));
  }
  for (const [at, name] of files.sort().entries()) {
    if (at % FILES_AT_A_TIME === 0) await setImmediate();
    const origin = { source: source.real, path: posix.join(below, name) };
    yield* readOneFile(join(folder, name), join(source.given, origin.path), origin, false, finder);
  }
  const asSideFolder = sideFolderTest(files);
  for (const name of folders.sort()) {
    const path = posix.join(below, name);
    const side = asSideFolder(path, join(source.given, path));
    if (side) yield side;
    else yield* readFolder(source, path, visited, finder);
  }
}

/** The first page that a file would give as part of a folder. */
export async function firstPageIn(path: string): Promise<Extract<SourceItem, { type: 'page' }> | undefined> {
  for await (const item of readOneFile(path, path, { source: dirname(path), path: basename(path) }, false))
    if (item.type === 'page') return item;
  return undefined;
}

export async function* readSources(sources: readonly Source[]): Items {
  const visited = new Set<string>();
  for (const source of sources) {
    const { given, real } = source;
    if (source.folder) yield* readFolder(source, '', visited, partsBelow(real));
    else
      yield* readOneFile(real, given, { source: dirname(real), path: basename(real) }, true, partsBelow(dirname(real)));
  }
}
