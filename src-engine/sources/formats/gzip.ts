/** Whatever was compressed with gzip: a page, a crawl, a tar archive. */

import { createGunzip } from 'node:zlib';
import { through, type Bytes } from '../bytes.ts';
import type { FormatReader } from '../source-item.ts';

export const readGzip: FormatReader = function (file, bytes, readFile) {
  let unread: Bytes | undefined = bytes;
  const open = (): Bytes => {
    const compressed = unread ?? file.open();
    unread = undefined;
    return file.allowance.counting(through<Buffer>(compressed, createGunzip({ chunkSize: 64 * 1024 })));
  };
  const name = file.name.replace(/\.gz$/i, '').replace(/\.tgz$/i, '.tar');
  return readFile({ ...file, name, open, size: undefined, onDisk: undefined, depth: file.depth + 1 });
};
