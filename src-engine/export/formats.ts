import { extname } from 'node:path';
import { TispError } from '../messages/errors.ts';
import { SOURCE_ENDINGS } from '../paths/source-endings.ts';

export const FORMATS = ['xlsx', 'sqlite', 'csv', 'jsonl', 'pairs'] as const;

export type Format = (typeof FORMATS)[number];

const OTHER_EXTENSIONS = new Map<string, Format>([
  ['db', 'sqlite'],
  ['sqlite3', 'sqlite'],
  ['ndjson', 'jsonl'],
]);

/** The format asked for, else the one that the file's extension names. Nothing if neither is given. */
export function chooseFormat(format: Format | undefined, file: string | undefined): Format | undefined {
  if (file === undefined) {
    if (format !== 'xlsx' && format !== 'sqlite') return format;
    throw new TispError('usage', `The ${format} format needs a file: add -o FILE.`);
  }
  const extension = extname(file).slice(1).toLowerCase();
  if (extension === 'tisp' || SOURCE_ENDINGS.includes(extension))
    throw new TispError(
      'write-failed',
      `${file} cannot be written: .${extension} files are what TISP reads, and no export replaces one.`,
    );
  const chosen = format ?? FORMATS.find((name) => name === extension) ?? OTHER_EXTENSIONS.get(extension);
  if (chosen) return chosen;
  throw new TispError('usage', `${file}: its extension names no format. Use .${FORMATS.join(', .')}, or add --format.`);
}
