/** The pages in a zip archive. Entry names only ever name pages; nothing is unpacked to disk. */

import { posix } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import type { Entry, ZipFile } from 'yauzl';
import { getOrInsert, groupBy } from '../collections.ts';
import { causeOf } from '../errors.ts';
import { isIgnored, judgeByContent, judgeByName, sideFolderTest, type Origin, type SourceItem } from './source-item.ts';

interface Named {
  name: string;
  entry: Entry;
}

async function readEntry(zip: ZipFile, entry: Entry, file: string, origin: Origin): Promise<SourceItem> {
  if (entry.isEncrypted())
    return { type: 'skipped', file, reason: 'it is protected by a password; unpack the archive first' };
  try {
    const bytes = await buffer(await zip.openReadStreamPromise(entry));
    if (crc32(bytes) === entry.crc32) return judgeByContent(file, bytes, origin);
    return { type: 'skipped', file, reason: 'it is damaged: its checksum does not match' };
  } catch (error) {
    return { type: 'skipped', file, reason: `it cannot be unpacked: ${causeOf(error)}` };
  }
}

/** Tells, once for each side folder, what to report of it. */
function sideFolders(entries: readonly Named[]): (name: string) => { folder: string; item: SourceItem } | undefined {
  const byFolder = groupBy(entries, ({ name }) => posix.dirname(name));
  const tests = new Map<string, ReturnType<typeof sideFolderTest>>();
  return (name) => {
    for (let folder = posix.dirname(name); folder !== '.'; folder = posix.dirname(folder)) {
      const parent = posix.dirname(folder);
      const beside = (): string[] => (byFolder.get(parent) ?? []).map((file) => posix.basename(file.name));
      const item = getOrInsert(tests, parent, () => sideFolderTest(beside()))(folder);
      if (item) return { folder, item };
    }
    return undefined;
  };
}

/** `shown` is the archive's name for the user, and `origin.path` its place in a folder, if it was found in one. */
export async function* readZip(file: string, shown: string, origin: Origin): AsyncGenerator<SourceItem> {
  const yauzl = await import('yauzl');
  const entries: Named[] = [];
  let zip: ZipFile | undefined;
  try {
    zip = await yauzl.openPromise(file, { decodeStrings: false, autoClose: false });
    for await (const entry of zip.eachEntry()) {
      const name = yauzl.getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false);
      const parts = name.split('/').filter((part) => !/^\.{0,2}$/.test(part));
      if (!name.endsWith('/') && parts.length > 0 && !parts.some(isIgnored))
        entries.push({ name: parts.join('/'), entry });
    }
  } catch (error) {
    zip?.close();
    yield {
      type: 'skipped',
      file: shown,
      reason: `it is not a whole zip archive (${causeOf(error).replace(/\.\s.*$/, '')})`,
    };
    return;
  }

  try {
    const sideFolderOf = sideFolders(entries);
    const reported = new Set<string>();
    const copies = new Map<string, number>();
    for (const { name, entry } of entries) {
      const side = sideFolderOf(name);
      if (side && !reported.has(side.folder))
        yield side.item.type === 'skipped' ? { ...side.item, file: `${shown}: ${side.folder}` } : side.item;
      if (side) {
        reported.add(side.folder);
        continue;
      }
      const copy = (copies.get(name) ?? 0) + 1;
      copies.set(name, copy);
      const path = posix.join(origin.path, copy === 1 ? name : `${name} (${copy})`);
      const label = `${shown}: ${name}`;
      yield (
        judgeByName(label, entry.uncompressedSize, false) ?? (await readEntry(zip, entry, label, { ...origin, path }))
      );
    }
  } finally {
    zip.close();
  }
}
