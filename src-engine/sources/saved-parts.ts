/** Finds the style sheets and frames of a page among what was saved with it. Nothing outside its source is looked at. */

import { createHash } from 'node:crypto';
import { posix } from 'node:path';
import { unescape } from 'node:querystring';
import { mayBePart, mayBeInSideFolder } from './file-names.ts';
import { whyNoPage } from './formats/page-test.ts';
import { referencesOf, type PartRole, type References } from './references.ts';
import type { Resource, SavedPart, SavedParts } from './source-item.ts';

/** A folder, an archive or a crawl. */
export interface Holder {
  /** The places where it may keep what an address names, the likeliest first. `from` is the place of the file that has the address. */
  placesFor: (address: string, role: PartRole, from: string, base: string) => string[];
  read: (place: string) => Promise<Resource | undefined> | Resource | undefined;
}

/** A frame in a frame may have a sheet that imports another. */
const DEEPEST = 4;
const REMEMBERED = { places: 2000, bytes: 64 * 2 ** 20 };

export const hashOfParts = (parts: SavedParts): string =>
  createHash('sha256')
    .update(JSON.stringify([...parts].map(([address, { hash }]) => [address, hash])))
    .digest('hex');

export function savedPart({ bytes, charset }: Resource, parts: SavedParts = new Map()): SavedPart {
  const hash = createHash('sha256')
    .update(bytes)
    .update(`${charset ?? ''} ${hashOfParts(parts)}`)
    .digest('hex');
  return { bytes, charset, hash, parts };
}

export class PartFinder {
  private readonly known = new Map<string, SavedPart | undefined>();
  private knownBytes = 0;

  constructor(private readonly holder: Holder) {}

  /** `place` is the page's own. */
  async partsOf({ base, addresses }: References, place: string, depth = 0): Promise<SavedParts> {
    if (depth === 0 && (this.known.size > REMEMBERED.places || this.knownBytes > REMEMBERED.bytes)) {
      this.known.clear();
      this.knownBytes = 0;
    }
    const parts = new Map<string, SavedPart>();
    for (const [address, role] of depth < DEEPEST ? addresses : []) {
      for (const candidate of this.holder.placesFor(address, role, place, base)) {
        const part = this.known.has(candidate) ? this.known.get(candidate) : await this.load(candidate, role, depth);
        if (!part) continue;
        parts.set(address, part);
        break;
      }
    }
    return parts;
  }

  private async load(place: string, role: PartRole, depth: number): Promise<SavedPart | undefined> {
    // A sheet that imports itself finds nothing.
    this.known.set(place, undefined);
    const resource = await this.holder.read(place);
    if (!resource || (role === 'frame' && whyNoPage(resource.bytes, false))) return undefined;
    const part = savedPart(
      resource,
      await this.partsOf(referencesOf(resource.bytes, resource.charset), place, depth + 1),
    );
    this.known.set(place, part);
    this.knownBytes += resource.bytes.length;
    return part;
  }
}

function parseUrl(address: string, base?: string): URL | undefined {
  return URL.canParse(address, base) ? new URL(address, base) : undefined;
}

/** For containers that keep everything by its URL. */
export const placesByUrl: Holder['placesFor'] = (address, _role, from, base) => {
  const url = parseUrl(address, (base && parseUrl(base, from)?.href) || parseUrl(from)?.href);
  return url ? [url.href.replace(/#.*/, '')] : [];
};

/** The form in which those are looked up. */
export const urlPlace = (url: string): string => placesByUrl(url, 'sheet', '', '')[0] ?? '';

/** For a container of one page, which has its parts at hand. */
export function partsAmong(resources: ReadonlyMap<string, Resource>, page: Resource, url: string): Promise<SavedParts> {
  const finder = new PartFinder({ placesFor: placesByUrl, read: (place) => resources.get(place) });
  return finder.partsOf(referencesOf(page.bytes, page.charset), url);
}

/**
 * For files, by their paths below the source. A mirror has its site's root, or a folder named for the host, at any level
 * above the page. A frame outside a side folder is a page of its own.
 */
export const placesByPath: Holder['placesFor'] = (address, role, from) => {
  const [, host, path = '', query = ''] =
    /^(?:(?:https?:)?\/\/([^/?#]+))?([^?#]*)(\?[^#]*)?/i.exec(address.replaceAll('\\', '/')) ?? [];
  const folders = from.split('/').map((_, at, all) => all.slice(0, all.length - 1 - at).join('/'));
  const paths = (path.startsWith('/') ? folders : folders.slice(0, 1)).map((folder) =>
    posix.join(folder || '.', host ?? '.', unescape(path)),
  );
  // wget keeps a query in the file's name.
  const endings = query ? [query, `${query}.css`, `@${query.slice(1)}`, `@${query.slice(1)}.css`, ''] : [''];
  return paths
    .flatMap((one) => endings.map((ending) => posix.normalize(one + unescape(ending))))
    .filter((one) => !/^\.\.\/|^\/|\0|\\/.test(one) && (role === 'sheet' ? mayBePart(one) : mayBeInSideFolder(one)));
};
