/** What the folder or archive that pages came in says of them, for a dataset that they themselves give no name. */

import { basename, dirname } from 'node:path';
import { ARCHIVE_ENDING, IDLE_NAME } from '../paths/site-names.ts';
import type { Source } from '../sources/read-sources.ts';

/** A program has made it up: its letters and digits, or its cases, take turns. */
const MADE_UP = /^te?mp|\d\p{L}|\p{L}\d+\p{L}|\p{Lu}\p{Lu}\p{Ll}|\p{Ll}\p{Lu}(?!\p{Ll}{2})/u;

const tells = (name: string): boolean => /\p{L}{2}/u.test(name) && !IDLE_NAME.test(name) && !MADE_UP.test(name);

export function sourceName(sources: readonly Source[]): string | undefined {
  const [source] = sources;
  if (!source || sources.length > 1 || !(source.folder || ARCHIVE_ENDING.test(source.real))) return undefined;
  const own = basename(source.real).replace(ARCHIVE_ENDING, '');
  // `boats/pages` holds boats, but `anna/Downloads` does not hold Anna.
  const outer = /^(pages|html)$/i.test(own) ? [basename(dirname(source.real))] : [];
  return [own, ...outer].find(tells)?.replaceAll('_', ' ');
}
