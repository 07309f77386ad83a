/** A tar archive, read as it comes. Links in it are not followed. */

import { hash } from 'node:crypto';
import { pipeline, Readable, type Writable } from 'node:stream';
import { extract } from 'tar-stream';
import { getOrInsert } from '../../base/collections.ts';
import { MAX_PART_BYTES } from '../../messages/limits.ts';
import { drain, keptOpen, whole, ZeroCounter, type Bytes } from '../bytes.ts';
import { entryPath, mayBeInSideFolder, mayBePart, sideFoldersOf } from '../file-names.ts';
import { skipped, type FormatReader, type SourceFile, type Resource } from '../source-item.ts';
import { entryMaker } from './entries.ts';

interface TarEntry {
  path: string;
  size: number;
  bytes: Bytes;
  /** The file that it is a link to. */
  link: string | undefined;
}

const BLOCK = 512;
const MOST_HELD_BYTES = 256 * 2 ** 20;

async function* entriesOf(bytes: Bytes): AsyncGenerator<TarEntry> {
  const [tar, counter] = [extract(), new ZeroCounter()];
  pipeline(Readable.from(counter.counting(bytes)), tar as unknown as Writable, () => undefined);
  for await (const stream of tar) {
    const { name, type, size = 0, linkname } = stream.header;
    const path = entryPath(name);
    const entry = keptOpen(stream as Bytes);
    if (path && /file|link/.test(type ?? '')) yield { path, size, bytes: entry, link: linkname ?? undefined };
    await drain(entry);
  }
  if (counter.zerosAtEnd < BLOCK) throw new Error('it lacks the block that ends a tar archive');
}

/** A side folder is known by the files beside it, which may come after it. So this goes through the archive once more. */
async function listSideFolders(file: SourceFile): Promise<ReturnType<typeof sideFoldersOf>> {
  const paths: string[] = [];
  try {
    for await (const { path } of entriesOf(file.open())) paths.push(path);
  } catch {
    // The damage is reported when the reading itself gets there.
  }
  return sideFoldersOf(file.shown, paths);
}

/** So may the parts of a page. Each content is held once. */
async function gatherParts(file: SourceFile): Promise<Map<string, Resource>> {
  const [byPath, byHash] = [new Map<string, Resource>(), new Map<string, Resource>()];
  let room = MOST_HELD_BYTES;
  try {
    for await (const { path, size, bytes, link } of entriesOf(file.open())) {
      if (link || !mayBePart(path) || size > Math.min(room, MAX_PART_BYTES)) continue;
      const resource = { bytes: await whole(bytes) };
      const held = getOrInsert(byHash, hash('sha256', resource.bytes), () => resource);
      if (held === resource) room -= size;
      byPath.set(path, held);
    }
  } catch {
    // As above.
  }
  return byPath;
}

export const readTar: FormatReader = async function* (file, bytes, readFile) {
  let parts: Promise<Map<string, Resource>> | undefined;
  const fileOf = entryMaker(file, async (path) =>
    file.streamed ? undefined : (await (parts ??= gatherParts(file))).get(path),
  );
  let sideFolderOf: ReturnType<typeof sideFoldersOf> | undefined;
  for await (const { path, size, bytes: own, link } of entriesOf(bytes)) {
    const inner = fileOf(path, { size, open: () => own, streamed: true });
    const beside = mayBeInSideFolder(path);
    if (beside && !file.streamed) sideFolderOf ??= await listSideFolders(file);
    const passed = beside ? sideFolderOf?.(path) : undefined;
    if (passed) yield* passed;
    else if (beside && file.streamed)
      yield skipped(inner.shown, 'it may be part of a saved page; to tell, unpack the outer archive');
    else if (link) yield skipped(inner.shown, `it is only a link to ${link}`);
    else yield* readFile(inner);
  }
};
