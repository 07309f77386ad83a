/** Files, folders and zip archives as a stream of pages. A file that cannot be read is reported and passed over. */

import { readdir, readFile, realpath, stat } from 'node:fs/promises';
import { basename, dirname, join, posix } from 'node:path';
import { causeOf, TispError } from '../errors.ts';
import { isIgnored, judgeByContent, judgeByName, sideFolderTest, type Origin, type SourceItem } from './source-item.ts';
import { readZip } from './zip.ts';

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

async function* readOneFile(file: string, shown: string, origin: Origin, named: boolean): AsyncGenerator<SourceItem> {
  if (/\.zip$/i.test(file)) {
    yield* readZip(file, shown, named ? { source: file, path: '' } : origin);
    return;
  }
  try {
    const details = await stat(file);
    if (!details.isFile()) yield { type: 'skipped', file: shown, reason: 'it is not an ordinary file' };
    else yield judgeByName(shown, details.size, named) ?? judgeByContent(shown, await readFile(file), origin);
  } catch (error) {
    yield { type: 'skipped', file: shown, reason: causeOf(error) };
  }
}

/** `visited` holds the real paths of the folders read so far, so that links cannot lead in a circle. */
async function* readFolder(source: Source, below: string, visited: Set<string>): AsyncGenerator<SourceItem> {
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
    yield { type: 'skipped', file: join(source.given, below), reason: causeOf(error) };
  }
  for (const name of files.sort()) {
    const origin = { source: source.real, path: posix.join(below, name) };
    yield* readOneFile(join(folder, name), join(source.given, origin.path), origin, false);
  }
  const asSideFolder = sideFolderTest(files);
  for (const name of folders.sort()) {
    const path = posix.join(below, name);
    const side = asSideFolder(path);
    if (side) yield side.type === 'skipped' ? { ...side, file: join(source.given, path) } : side;
    else yield* readFolder(source, path, visited);
  }
}

export async function* readSources(sources: readonly Source[]): AsyncGenerator<SourceItem> {
  const visited = new Set<string>();
  for (const source of sources) {
    const { given, real } = source;
    if (source.folder) yield* readFolder(source, '', visited);
    else yield* readOneFile(real, given, { source: dirname(real), path: basename(real) }, true);
  }
}
