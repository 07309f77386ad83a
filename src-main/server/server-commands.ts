/** What a browser needs in place of native dialogs. Files come and go through a folder that lasts as long as the server. */

import { mkdtemp, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { z } from 'zod';
import { causeOf, TispError } from '../../src-engine/messages/errors.ts';
import { naturalOrder } from '../../src-engine/base/natural-order.ts';
import { SOURCE_ENDING, TABLE_ENDINGS } from '../../src-engine/paths/source-endings.ts';
import { hostCommand } from '../host/host.ts';

export interface Listing {
  folder: string;
  parent: string | null;
  entries: { name: string; path: string; isFolder: boolean }[];
  /** How many more it has. */
  more: number;
}

const LISTED = 500;
const WANTED = {
  folders: SOURCE_ENDING,
  files: SOURCE_ENDING,
  tables: new RegExp(`\\.(${TABLE_ENDINGS.join('|')})$`, 'i'),
  project: /\.tisp$/i,
};

async function listFolder(given: string, wanted: RegExp): Promise<Listing> {
  const folder = resolve(given);
  const found = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw new TispError('source-missing', `${folder}: ${causeOf(error)}.`);
  });
  const all = await Promise.all(
    found.map(async (entry) => {
      const path = join(folder, entry.name);
      const target = entry.isSymbolicLink() ? await stat(path).catch(() => entry) : entry;
      return { name: entry.name, path, isFolder: target.isDirectory() };
    }),
  );
  const entries = all
    .filter(({ name, isFolder }) => !name.startsWith('.') && (isFolder || wanted.test(name)))
    .sort((a, b) => Number(b.isFolder) - Number(a.isFolder) || naturalOrder.compare(a.name, b.name));
  const parent = dirname(folder) === folder ? null : dirname(folder);
  return { folder, parent, entries: entries.slice(0, LISTED), more: Math.max(0, entries.length - LISTED) };
}

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the window's types derive from this map
export const serverCommands = (transfers: string) => ({
  listFolder: hostCommand(
    { folder: z.string(), what: z.enum(['folders', 'files', 'tables', 'project']) },
    ({ folder, what }) => listFolder(folder, WANTED[what]),
  ),
  /** A path in a new folder, for a file to be uploaded to or downloaded from. */
  transferPath: hostCommand({ name: z.string() }, async ({ name }) =>
    join(await mkdtemp(join(transfers, 'files-')), basename(name)),
  ),
});
