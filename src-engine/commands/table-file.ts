/** A CSV or xlsx file that a person has named. */

import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { causeOf, TispError } from '../messages/errors.ts';
import { MAX_TABLE } from '../messages/limits.ts';
import type { Context } from './command.ts';

/** Fails with a message that names the file. */
export async function fromTableFile<Item>(
  file: string,
  { windowed }: Context,
  read: () => Promise<Item[] | { failure: string }>,
): Promise<Item[]> {
  const refuse = (why: string): never => {
    throw new TispError('bad-table', `${windowed ? basename(file) : file}: ${why.replace(/\.?$/, '.')}`);
  };
  const details = await stat(file).catch((error: unknown) => refuse(causeOf(error)));
  if (!details.isFile()) refuse('it is a folder or a device, not a file');
  if (details.size > MAX_TABLE.bytes)
    refuse(`it is ${Math.ceil(details.size / 2 ** 20)} MB; the limit is ${MAX_TABLE.bytes / 2 ** 20} MB`);
  const items = await read().catch((error: unknown) => refuse(`it could not be read: ${causeOf(error)}`));
  return 'failure' in items ? refuse(items.failure) : items;
}
