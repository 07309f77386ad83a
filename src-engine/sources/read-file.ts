/** One file, whatever its format. One that cannot be read is reported, and what came of it before that is kept. */

import { causeOf, systemCode, TispError } from '../messages/errors.ts';
import { MAX_ARCHIVE_DEPTH, MAX_PAGE_BYTES } from '../messages/limits.ts';
import { peek, tooLarge } from './bytes.ts';
import { isNamedAsOther, mayBeMisnamed } from './file-names.ts';
import { readGzip } from './formats/gzip.ts';
import { readHtml } from './formats/html.ts';
import { opensAsPage } from './formats/page-test.ts';
import { OTHER, skipped, type FormatReader, type Items, type SourceFile } from './source-item.ts';

interface Format {
  /** How it opens, and how it is named. The first counts for more: browsers unpack downloads and keep their names. */
  opening?: RegExp;
  ending: RegExp;
  /** Most imports need none of these libraries, so each is loaded when its format is met. */
  reader: () => Promise<FormatReader>;
}

/** Many formats open as a zip archive does, so that counts only for a file with no ending. */
const ZIP: Format = { ending: /\.(zip|wacz)$/i, reader: async () => (await import('./formats/zip.ts')).readZip };

const FORMATS: Format[] = [
  // eslint-disable-next-line no-control-regex -- gzip's signature has one
  { opening: /^\x1f\x8b/, ending: /\.t?gz$/i, reader: () => Promise.resolve(readGzip) },
  { opening: /^WARC\/\d/, ending: /\.warc$/i, reader: async () => (await import('./formats/warc.ts')).readWarc },
  {
    opening: /^[^]{257}ustar(\0| {2}\0)/,
    ending: /\.tar$/i,
    reader: async () => (await import('./formats/tar.ts')).readTar,
  },
  ZIP,
  {
    opening: /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*content-type: *multipart\/related/i,
    ending: /\.mht(ml?)?$/i,
    reader: async () => (await import('./formats/mhtml.ts')).readMhtml,
  },
  { opening: /^\W*\{\s*"log"\s*:/, ending: /\.har$/i, reader: async () => (await import('./formats/har.ts')).readHar },
  { ending: /\.webarchive$/i, reader: async () => (await import('./formats/webarchive.ts')).readWebarchive },
];

const UNSUPPORTED_ARCHIVE = /\.(bz2|xz|zst|7z|rar|arc)$/i;
const OPENING_BYTES = 2048;
export const READ_IN_PART = '; the pages before that were read';

function formatOf(name: string, opening: string): Format | undefined {
  if (!name.includes('.') && opening.startsWith('PK\x03\x04')) return ZIP;
  const known = FORMATS.find((format) => format.opening?.test(opening));
  const looksLikePage = /^(\xef\xbb\xbf)?\s*<(?!\?xml|!doctype plist|plist)/i.test(opening);
  const plainName = name.replace(/\.gz$/i, '');
  return known ?? (looksLikePage ? undefined : FORMATS.find(({ ending }) => ending.test(plainName)));
}

function reasonFor(error: unknown, pages: number): string {
  const kept = pages > 0 ? READ_IN_PART : '';
  const plain = error instanceof TispError || /^E[A-Z]+$/.test(systemCode(error));
  return (plain ? causeOf(error) : `it is damaged or cut short (${causeOf(error).replace(/\.(\s.*)?$/s, '')})`) + kept;
}

async function* itemsOf(file: SourceFile, doubted: boolean): Items {
  const { name, size = 0, depth } = file;
  const { opening, bytes, close } = await peek(file.open(), OPENING_BYTES);
  try {
    const format = opening === '' ? undefined : formatOf(name, opening);
    if (doubted && !format && !opensAsPage(opening)) return yield OTHER;
    if (!format && size > MAX_PAGE_BYTES) throw tooLarge(size);
    if (format && depth > MAX_ARCHIVE_DEPTH)
      throw new TispError('over-limit', `it is inside more than ${MAX_ARCHIVE_DEPTH} archives`);
    yield* (format ? await format.reader() : readHtml)(file, bytes, readFile);
  } finally {
    await close();
  }
}

export async function* readFile(file: SourceFile): Items {
  const { name, shown, named, depth, allowance } = file;
  if (UNSUPPORTED_ARCHIVE.test(name))
    return yield skipped(shown, 'archives of this kind are not read here; unpack it first');
  const doubted = !named && isNamedAsOther(name.replace(/\.gz$/i, ''));
  if (doubted && !mayBeMisnamed(name)) return yield OTHER;
  const counts = { page: 0, revisit: 0, skipped: 0, sheet: 0, other: 0 };
  try {
    for await (const item of itemsOf(file, doubted)) {
      counts[item.type]++;
      yield item;
    }
  } catch (error) {
    if (allowance.spent && depth > 0) throw error;
    return yield skipped(shown, reasonFor(error, counts.page));
  }
  const isArchive = FORMATS.some(({ ending }) => ending.test(name));
  if (isArchive && depth === 0 && counts.page + counts.skipped + counts.revisit === 0)
    yield skipped(
      shown,
      counts.other + counts.sheet > 0
        ? 'it holds only pictures, scripts, redirects or the like'
        : 'there is nothing in it',
    );
}
