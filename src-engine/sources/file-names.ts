/** What a file's name says about it. */

import { extname, posix } from 'node:path';
import { addIfNew, getOrInsert, groupBy } from '../base/collections.ts';
import { OTHER, skipped, type SourceItem } from './source-item.ts';

const PAGE_EXTENSION = /^\.(x?html?|shtml?|php\d?|aspx?|jspx?|cfml?|cgi|do|action)$/i;
const OTHER_EXTENSION = new RegExp(
  '^\\.(css|m?js|json|map|png|jpe?g|gif|svgz?|webp|avif|ico|bmp|tiff?|woff2?|ttf|otf|eot|mp[34]|webm|ogg|wav|swf|' +
    'pdf|docx?|xlsx?|pptx?|od[tsp]|csv|tsv|jsonl|md|log|ini|db|sqlite|tisp|tisp-journal|cdxj?|idx|orig)$',
  'i',
);
/** What HTTrack and wget leave beside a mirror. HTTrack's cache holds every page a second time. */
const MIRROR_PARTS = /^(hts-cache|hts-log\.txt|robots\.txt|cookies\.txt|sitemap\.xml)$/;
/** Browsers put a page's pictures and frames in a folder named after it, in the user's language. */
const SIDE_FOLDER =
  /^(.+)(?:[_.](?:files|fichiers|archivos|arquivos|ficheiros|bestanden|file|pliki|soubory)|[_.-](?:dateien|filer|tiedostot))$/i;

/** wget keeps a query in the name, after `?`, or after `@` on Windows. It may add `.html` behind that. */
function extensionOf(name: string): string {
  return extname(/\.html?$/i.test(name) ? name : name.replace(/\?.*|@[^@]*=.*/, ''));
}

export const isNamedAsPage = (name: string): boolean => PAGE_EXTENSION.test(extensionOf(name));

export const isNamedAsOther = (name: string): boolean => OTHER_EXTENSION.test(extensionOf(name));

/** Endings that a page's own name can have too, as `Node.js` has, or a HAR file's. */
export const mayBeMisnamed = (name: string): boolean => /^\.(js|json|md)$/i.test(extensionOf(name));

export function isIgnored(name: string): boolean {
  return name.startsWith('.') || name === '__MACOSX' || MIRROR_PARTS.test(name);
}

/** The path of an archive's entry as a page's name. It never leads anywhere. Nothing means that it is ignored. */
export function entryPath(name: string): string | undefined {
  const parts = name.split('/').filter((part) => !/^\.{0,2}$/.test(part));
  return name.endsWith('/') || parts.length === 0 || parts.some(isIgnored) ? undefined : parts.join('/');
}

export const mayBeInSideFolder = (path: string): boolean =>
  path
    .split('/')
    .slice(0, -1)
    .some((part) => SIDE_FOLDER.test(part));

/** A page may name any file as its style sheet. Only these are believed. */
export const mayBePart = (path: string): boolean =>
  /\.css(?:$|[?@])/i.test(path) || (mayBeInSideFolder(path) && !isNamedAsOther(posix.basename(path)));

/** Whether a folder holds the parts of a saved page, given the names of the files beside it. */
export function sideFolderTest(
  fileNames: readonly string[],
): (folder: string, shown: string) => SourceItem | undefined {
  const stems = new Set(fileNames.flatMap((name) => [name, name.slice(0, name.length - extname(name).length)]));
  const besidePages = fileNames.some(isNamedAsPage);
  return (folder, shown) => {
    const stem = SIDE_FOLDER.exec(posix.basename(folder))?.[1];
    if (stem !== undefined && stems.has(stem)) return OTHER;
    if (!besidePages || !folder.endsWith('_files')) return undefined;
    return skipped(shown, 'it is named like the side folder of a saved page; to read it, name it as a source');
  };
}

/** For an entry in a side folder of an archive, what to report: the folder the first time, and then nothing. */
export function sideFoldersOf(archive: string, paths: readonly string[]): (path: string) => SourceItem[] | undefined {
  const byFolder = groupBy(paths, (path) => posix.dirname(path));
  const tests = new Map<string, ReturnType<typeof sideFolderTest>>();
  const reported = new Set<string>();
  return (path) => {
    for (let folder = posix.dirname(path); folder !== '.'; folder = posix.dirname(folder)) {
      const parent = posix.dirname(folder);
      const beside = (): string[] => (byFolder.get(parent) ?? []).map((file) => posix.basename(file));
      const item = getOrInsert(tests, parent, () => sideFolderTest(beside()))(folder, `${archive}: ${folder}`);
      if (item) return addIfNew(reported, folder) ? [item] : [];
    }
    return undefined;
  };
}

/** Without what a mirror adds to make a file of an address. */
const bare = (path: string): string => path.replace(/(\/index)?\.html$|\/$/, '');

/** Where a mirror keeps the page at a URL. */
export const mirrorPathOf = (url: string): string => bare(url.replace(/^https?:\/\//, ''));

/** Whether the file is at one of those paths, below any folder. */
export function isMirrorOf(file: string, mirrorPaths: ReadonlySet<string>): boolean {
  const parts = bare(file).split('/');
  return parts.some((_, at) => mirrorPaths.has(parts.slice(at).join('/')));
}
