/** Which of some saved pages a link leads to: by its address, or in a mirror by the name that its file was given. */

import { getOrInsert, groupBy } from '../base/collections.ts';
import { pageAddress } from './web-address.ts';

export interface Saved {
  url: string | null;
  source: string;
  path: string;
}

/** It stands for the folder that a page with no address came in. */
const LOCAL = 'http://saved.invalid/';

/** A mirror escapes a name, and the links to it escape that again. */
function unescaped(text: string): string {
  const once = text.replace(/(?:%[\da-f]{2})+/gi, (escapes) =>
    Buffer.from(escapes.replaceAll('%', ''), 'hex').toString(),
  );
  return once === text ? text : unescaped(once);
}

/** Without what a mirror adds to make a file of an address. On Windows it writes `@` for `?`, and `+` for the colon of a port. */
function bare(place: string): string {
  return unescaped(place)
    .replace(/^(?:www\.)?([^/?+]+)(?:\+(?=\d+\/))?/, (whole, host: string) => (whole.endsWith('+') ? `${host}:` : host))
    .replace(/@(?=[^/@]*=)/, '?')
    .replace(/\.html$/, '')
    .replace(/(^|\/)index(?:\.html?)?(?=$|\?)/, '$1')
    .replace(/\/(?=$|\?)/, '');
}

const placeOf = (url: string): string => (pageAddress(url) ?? url).replace(/^https?:\/\//i, '');

/** The names that the page at a link may have, the likeliest first. */
function placesFor(link: string, { path }: Saved): string[] {
  const folders = path.replace(/\?.*/s, '').split('/').slice(0, -1);
  const roots = [...folders.keys(), folders.length].map((depth) =>
    folders
      .slice(0, depth)
      .map((folder) => `${folder}/`)
      .join(''),
  );
  if (/^(https?:)?\/\//i.test(link)) return roots.map((root) => root + placeOf(link.replace(/^\/\//, 'http://')));
  const base = LOCAL + path.replace(/[%#]/g, encodeURIComponent);
  if (/^[a-z][a-z\d+.-]*:/i.test(link) || !URL.canParse(link, base)) return [];
  const place = placeOf(new URL(link, base).href).slice(placeOf(LOCAL).length);
  return link.startsWith('/') ? roots.map((root) => root + place) : [place];
}

/** Gives nothing where several pages would do. */
export function linkFollower<Page extends Saved>(
  pages: readonly Page[],
): (link: string, from: Saved) => Page | undefined {
  const exact = groupBy(pages, ({ url, path }) => (url === null ? path : unescaped(placeOf(url))));
  const loose = new Map<string, Page[]>();
  for (const page of pages)
    for (const key of new Set([page.path, ...(page.url === null ? [] : [placeOf(page.url)])].map(bare)))
      getOrInsert(loose, key, () => []).push(page);
  return (link, from) => {
    for (const place of placesFor(link, from)) {
      const found = exact.get(unescaped(place)) ?? loose.get(bare(place));
      const near = found && found.length > 1 ? found.filter(({ source }) => source === from.source) : found;
      if (near) return near.length === 1 ? near[0] : undefined;
    }
    return undefined;
  };
}
