/** Copies files from the browser's machine to the server's. */

import { CallError, type Caller, type Sources } from './platform.ts';

/** `path` starts with the name of the folder or file that the user chose. */
export interface Upload {
  path: string;
  file: File;
}

const AT_ONCE = 4;

export const fileUrl = (path: string): string => `file?path=${encodeURIComponent(path)}`;

export async function filesOf(entries: readonly FileSystemEntry[], found: Upload[] = []): Promise<Upload[]> {
  for (const entry of entries) {
    if (entry.isFile) {
      const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
      found.push({ path: entry.fullPath.slice(1), file });
      continue;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const next = (): Promise<FileSystemEntry[]> =>
      new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await next(); some.length > 0; some = await next()) await filesOf(some, found);
  }
  return found;
}

export function uploading(call: Caller, list: () => Upload[] | Promise<Upload[]>): Sources {
  return async ({ onProgress, signal }) => {
    const uploads = await list();
    if (uploads.length === 0) throw new CallError('no-pages', 'There are no files in that folder.');
    const folder = await call('transferPath', { name: 'Uploaded pages' });
    const queue = uploads.values();
    let done = 0;
    const work = async (): Promise<void> => {
      for (const { path, file } of queue) {
        if (signal?.aborted) throw new CallError('cancelled', 'Cancelled. Nothing was changed.');
        const response = await fetch(fileUrl(`${folder}/${path}`), { method: 'PUT', body: file });
        if (!response.ok) throw new CallError('write-failed', `${path} could not be sent: ${await response.text()}`);
        onProgress?.({ stage: 'collecting', done: ++done, total: uploads.length });
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
    return [...new Set(uploads.map(({ path }) => `${folder}/${path.split('/')[0]}`))];
  };
}
