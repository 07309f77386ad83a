/** What a source gives, one file at a time, and which files are pages. */

import { extname } from 'node:path';
import { MAX_PAGE_BYTES } from '../limits.ts';

export interface Origin {
  /** The absolute path of the folder or archive that the user named, or of a named file's folder. */
  source: string;
  /** The path below it, with `/`. */
  path: string;
}

export type SourceItem =
  | ({ type: 'page'; bytes: Buffer } & Origin)
  /** Something that may have been a page. `file` names it for the user. */
  | { type: 'skipped'; file: string; reason: string }
  /** A picture, a style sheet or the like, which nobody expects to be read. */
  | { type: 'other' };

const PAGE_EXTENSION = /^\.(x?html?|shtml?|php\d?|aspx?|jspx?|cfml?|cgi|do|action)$/i;
const OTHER_EXTENSION = new RegExp(
  '^\\.(css|m?js|json|map|png|jpe?g|gif|svg|webp|avif|ico|bmp|tiff?|woff2?|ttf|otf|eot|mp[34]|webm|ogg|wav|swf|' +
    'pdf|docx?|xlsx?|pptx?|od[tsp]|csv|tsv|jsonl|md|log|ini|db|sqlite|tisp|tisp-journal)$',
  'i',
);
const UNSUPPORTED_ARCHIVE = /\.(warc|wacz|mht|mhtml|har|webarchive|tar|tgz|gz|bz2|xz|7z|rar|zip)$/i;
/** Browsers put a page's pictures and frames in a folder named after it, in the user's language. */
const SIDE_FOLDER =
  /^(.+)[_.-](?:files|dateien|fichiers|archivos|arquivos|ficheiros|bestanden|file|filer|pliki|soubory|tiedostot)$/i;
const MARKUP = /<(?:!doctype html|html|head|body|meta|title|table|div|h1|p|dl|ul)[\s>]/i;
/** Files that can hold markup as it is, without being pages. */
const BINARY_SIGNATURE = /^(%PDF-|PK\p{Cc}|\x89PNG|GIF8|\xff\xd8\xff|SQLite format)/u;
const SNIFFED_BYTES = 64 * 1024;

export function isIgnored(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX';
}

/** Whether a folder holds the parts of a saved page, given the names of the files beside it. */
export function sideFolderTest(fileNames: readonly string[]): (folder: string) => SourceItem | undefined {
  const stems = new Set(fileNames.flatMap((name) => [name, name.slice(0, name.length - extname(name).length)]));
  const besidePages = fileNames.some((name) => PAGE_EXTENSION.test(extname(name)));
  return (folder) => {
    const stem = SIDE_FOLDER.exec(folder.split('/').at(-1) ?? '')?.[1];
    if (stem !== undefined && stems.has(stem)) return { type: 'other' };
    if (!besidePages || !folder.endsWith('_files')) return undefined;
    return {
      type: 'skipped',
      file: folder,
      reason: 'it is named like the side folder of a saved page; to read it, name it as a source',
    };
  };
}

/** What a file's name and size say before it is read. Nothing means that it is worth reading. */
export function judgeByName(file: string, size: number, named: boolean): SourceItem | undefined {
  if (UNSUPPORTED_ARCHIVE.test(file))
    return { type: 'skipped', file, reason: 'archives of this kind are not read here; unpack it first' };
  if (!named && OTHER_EXTENSION.test(extname(file))) return { type: 'other' };
  if (size <= MAX_PAGE_BYTES) return undefined;
  const megabytes = (bytes: number): number => Math.ceil(bytes / 2 ** 20);
  return {
    type: 'skipped',
    file,
    reason: `it is ${megabytes(size)} MB; the limit for a page is ${megabytes(MAX_PAGE_BYTES)} MB`,
  };
}

export function judgeByContent(file: string, bytes: Buffer, origin: Origin): SourceItem {
  if (bytes.length === 0) return { type: 'skipped', file, reason: 'it is empty' };
  const opening = bytes.toString('latin1', 0, SNIFFED_BYTES);
  // Without its zero bytes, markup in UTF-16 looks like any other.
  const hasMarkup = MARKUP.test(opening.replaceAll('\0', ''));
  const binary = BINARY_SIGNATURE.test(opening) || (!hasMarkup && opening.includes('\0'));
  if (binary) return { type: 'skipped', file, reason: 'it is a binary file, not a web page' };
  if (hasMarkup || PAGE_EXTENSION.test(extname(file))) return { type: 'page', bytes, ...origin };
  return { type: 'skipped', file, reason: 'it holds no HTML' };
}
