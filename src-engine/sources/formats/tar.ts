/** A tar archive, read as it comes. Links and devices in it are passed over. */

import { pipeline, Readable, type Writable } from 'node:stream';
import { extract } from 'tar-stream';
import { drain, type Bytes } from '../bytes.ts';
import { entryPath, mayBeInSideFolder, sideFoldersOf } from '../file-names.ts';
import { skipped, type FormatReader, type SourceFile } from '../source-item.ts';
import { entryMaker } from './entries.ts';

interface TarEntry {
  path: string;
  size: number;
  bytes: Bytes;
  /** The file that it is a second name for. */
  link: string | undefined;
}

async function* entriesOf(bytes: Bytes): AsyncGenerator<TarEntry> {
  const tar = extract();
  pipeline(Readable.from(bytes), tar as unknown as Writable, () => undefined);
  for await (const stream of tar) {
    const { name, type, size = 0, linkname } = stream.header;
    const path = entryPath(name);
    // The reader of an entry may stop early, and that must not end the archive.
    const chunks = (stream as Bytes)[Symbol.asyncIterator]();
    const entry = { [Symbol.asyncIterator]: () => ({ next: () => chunks.next() }) };
    if (path && (type === 'file' || type === 'link')) yield { path, size, bytes: entry, link: linkname ?? undefined };
    await drain(entry);
  }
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

export const readTar: FormatReader = async function* (file, bytes, readFile) {
  const fileOf = entryMaker(file);
  let sideFolderOf: ReturnType<typeof sideFoldersOf> | undefined;
  for await (const { path, size, bytes: own, link } of entriesOf(bytes)) {
    const inner = fileOf(path, { size, open: () => own, streamed: true });
    const beside = mayBeInSideFolder(path);
    if (beside && !file.streamed) sideFolderOf ??= await listSideFolders(file);
    const passed = beside ? sideFolderOf?.(path) : undefined;
    if (passed) yield* passed;
    else if (link) yield skipped(inner.shown, `it is only a second name for ${link}`);
    else yield* readFile(inner);
  }
};
