/** The one guard of every output: no project, no source and no open file is ever replaced. */

import { existsSync } from 'node:fs';
import { open, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { causeOf, systemCode, TispError } from '../messages/errors.ts';
import { isSource, type Inputs } from '../project/own-sources.ts';

/** A damaged project is known by its name alone. */
const OWN_ENDING = /\.tisp(-crawl)?(-journal)?$/i;
/** A SQLite header with the `application_id` of a project, a crawl or a library. */
const OWN_HEADER = /^SQLite format 3[^]{53}TIS[PCL]/;
const HEADER_BYTES = 72;

const cannotWrite = (target: string, why: string): TispError =>
  new TispError('write-failed', `${target} cannot be written: ${why}.`);

export function writeFailure(target: string, error: unknown): unknown {
  if (error instanceof TispError || systemCode(error) === '') return error;
  return cannotWrite(target, systemCode(error) === 'ENOENT' ? 'its folder does not exist' : causeOf(error));
}

/** A character for each byte. */
export async function openingOf(file: string, bytes: number): Promise<string> {
  const handle = await open(file);
  const { buffer, bytesRead } = await handle.read(Buffer.alloc(bytes), 0, bytes, 0).finally(() => handle.close());
  return buffer.toString('latin1', 0, bytesRead);
}

/** Only Windows keeps an open file from being replaced. Elsewhere Excel, LibreOffice and SQLite leave a file beside it. */
function signOfBeingOpen(file: string): string | undefined {
  const name = basename(file);
  return [`~$${name}`, `.~lock.${name}#`, `${name}-wal`, `${name}-journal`].find((sign) =>
    existsSync(join(dirname(file), sign)),
  );
}

/** Why a file must stay as it is, if it must. */
export async function whyKept(file: string, inputs: Inputs): Promise<string | undefined> {
  const existing = await stat(file).catch(() => undefined);
  const sign = signOfBeingOpen(file);
  const isOpen =
    sign && `another program has it open. Close it there, or if it is closed, remove ${sign} from its folder`;
  if (!existing) return isOpen;
  if (!existing.isFile()) return 'it is a folder or a device, not a file';
  const isProject = 'it is a TISP project, crawl or library. Choose another name';
  if (OWN_ENDING.test(file)) return isProject;
  // This comes before the file is opened: closing it would end the lock that SQLite holds on the project.
  if (await isSource(file, inputs)) return 'it is a file that the data comes from. Choose another name';
  const header = await openingOf(file, HEADER_BYTES).catch((error: unknown) => {
    throw writeFailure(file, error);
  });
  return OWN_HEADER.test(header) ? isProject : isOpen;
}

/** Call it before any long work too, so that what would fail at the end fails at once. */
export async function checkTarget(target: string, inputs: Inputs): Promise<void> {
  await stat(dirname(target)).catch((error: unknown) => {
    throw writeFailure(target, error);
  });
  const why = await whyKept(target, inputs);
  if (why) throw cannotWrite(target, why);
}
