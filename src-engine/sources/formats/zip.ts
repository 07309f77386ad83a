/** A zip archive, and WACZ, which is one of crawls. Entry names only ever name pages; nothing is unpacked to disk. */

import { isUtf8 } from 'node:buffer';
import { constants } from 'node:fs';
import { crc32 } from 'node:zlib';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { causeOf, TispError } from '../../messages/errors.ts';
import { MAX_PART_BYTES } from '../../messages/limits.ts';
import { whole, type Bytes } from '../bytes.ts';
import { entryPath, sideFoldersOf } from '../file-names.ts';
import { OTHER, skipped, type FormatReader, type Resource } from '../source-item.ts';
import { entryMaker } from './entries.ts';

const OPTIONS = { decodeStrings: false, autoClose: false };
const NAMES_IN_UTF8 = 0x800;

const isLink = (entry: Entry): boolean =>
  ((entry.externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK;

async function* checked(zip: ZipFile, entry: Entry): Bytes {
  let sum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as Bytes) {
    sum = crc32(chunk, sum);
    yield chunk;
  }
  if (sum !== entry.crc32) throw new TispError('no-pages', 'it is damaged: its checksum does not match');
}

/** Its list of entries is at its end, so one that is not on disk must fit in memory. */
const tooLargeInside = (): TispError =>
  new TispError('over-limit', 'it is a large zip archive inside another archive; unpack the outer one first');

export const readZip: FormatReader = async function* (file, bytes, readFile) {
  const content = file.onDisk ?? (await whole(bytes, tooLargeInside));
  const entries: { path: string; entry: Entry }[] = [];
  let zip: ZipFile | undefined;
  try {
    zip = await (typeof content === 'string'
      ? yauzl.openPromise(content, OPTIONS)
      : yauzl.fromBufferPromise(content, OPTIONS));
    for await (const entry of zip.eachEntry()) {
      // Some tools write names in UTF-8 without saying so.
      const flags = entry.generalPurposeBitFlag | (isUtf8(entry.fileNameRaw) ? NAMES_IN_UTF8 : 0);
      const path = entryPath(yauzl.getFileNameLowLevel(flags, entry.fileNameRaw, entry.extraFields, false));
      if (path) entries.push({ path, entry });
    }
  } catch (error) {
    zip?.close();
    yield skipped(file.shown, `it is not a whole zip archive (${causeOf(error).replace(/\.\s.*$/, '')})`);
    return;
  }

  const opened = zip;
  const paths = entries.map(({ path }) => path);
  const isWacz = paths.includes('datapackage.json') && paths.some((path) => /^archive\/.*\.warc/.test(path));
  const byPath = new Map(entries.map(({ path, entry }) => [path, entry]));
  async function readPart(path: string): Promise<Resource | undefined> {
    const entry = byPath.get(path);
    if (!entry || isLink(entry) || entry.isEncrypted() || entry.uncompressedSize > MAX_PART_BYTES) return undefined;
    // A damaged sheet is a missing one, and costs no page.
    return whole(file.allowance.counting(checked(opened, entry))).then(
      (bytes) => ({ bytes }),
      () => undefined,
    );
  }
  const [sideFolderOf, fileOf] = [sideFoldersOf(file.shown, paths), entryMaker(file, readPart)];
  try {
    for (const { path, entry } of entries) {
      const passed = isWacz && !path.startsWith('archive/') ? [OTHER] : sideFolderOf(path);
      const inner = fileOf(path, {
        size: entry.uncompressedSize,
        open: () => file.allowance.counting(checked(opened, entry)),
      });
      if (passed) yield* passed;
      else if (isLink(entry)) yield skipped(inner.shown, 'it is only a link to another file');
      else if (entry.isEncrypted())
        yield skipped(inner.shown, 'it is protected by a password; unpack the archive first');
      else yield* readFile(inner);
    }
  } finally {
    zip.close();
  }
};
