/** Whatever was compressed with gzip: a page, a crawl, a tar archive. */

import { createGunzip } from 'node:zlib';
import { drain, keptOpen, through, ZeroCounter, type Bytes } from '../bytes.ts';
import type { FormatReader } from '../source-item.ts';

/** zlib takes zeros after a member for the end of the file, even where they are a hole in it. */
async function* gunzipped(compressed: Bytes): Bytes {
  const [gunzip, counter] = [createGunzip({ chunkSize: 64 * 1024 }), new ZeroCounter()];
  const input = counter.counting(compressed);
  try {
    yield* through<Buffer>(keptOpen(input), gunzip);
    await drain(input);
    if (counter.size - counter.zerosAtEnd > gunzip.bytesWritten) throw new Error('there is a hole in it');
  } finally {
    await input.return();
  }
}

export const readGzip: FormatReader = function (file, bytes, readFile) {
  let unread: Bytes | undefined = bytes;
  const open = (): Bytes => {
    const compressed = unread ?? file.open();
    unread = undefined;
    return file.allowance.counting(gunzipped(compressed));
  };
  const name = file.name.replace(/\.gz$/i, '').replace(/\.tgz$/i, '.tar');
  return readFile({ ...file, name, open, size: undefined, onDisk: undefined, depth: file.depth + 1 });
};
