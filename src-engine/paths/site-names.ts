/** What the site of a saved page is called, where pages of several stand together. */

import { basename, dirname } from 'node:path';
import { getOrInsert, groupBy, tally } from '../base/collections.ts';
import { hostOfUrl } from './web-address.ts';

export interface Sourced {
  url: string | null;
  source: string;
  path: string;
}

export const ARCHIVE_ENDING = /(\.(zip|tar|t?gz|warc|wacz|har))+$/i;
/** Names that fit any pages. */
export const IDLE_NAME =
  /^((saved|web|html|raw|my|new)[-_ ]?)?(pages?|html?|files?|sites?|data|docs?|documents|downloads?|desktop|folder|archive|crawl|input|in|out|output|www|te?mp|home|users|test)?[-_ \d]*$/i;
/** A host with fewer pages is an advert or a frame that a crawl has picked up. */
const LEAST_PAGES = 2;

/** In a mirror, the first folder is the host. */
export function hostOf({ url, path }: Sourced): string | undefined {
  return url === null ? /^(?:www\.)?((?:[\w-]+\.)+[a-z]{2,})(?:[:+]\d+)?\//i.exec(path)?.[1] : hostOfUrl(url);
}

/** The hosts that are sites of their own, among the pages of one source. */
export function hostsAmong(pages: readonly Sourced[]): string[] {
  return [...tally(pages.flatMap((page) => hostOf(page) ?? []))].flatMap(([host, count]) =>
    count >= LEAST_PAGES ? host : [],
  );
}

/** A source with one site gives it its name, as `boats` does for `boats/pages`. Otherwise a site is called by its host. */
export function siteNamer(pages: readonly Sourced[]): (page: Sourced) => string {
  const sources = [...groupBy(pages, ({ source }) => source)].map(([place, some]) => {
    const own = basename(place).replace(ARCHIVE_ENDING, '');
    return { place, name: /^(pages|html)$/i.test(own) ? basename(dirname(place)) : own, hosts: hostsAmong(some) };
  });
  const [names, hosts] = [tally(sources.map(({ name }) => name)), tally(sources.flatMap((source) => source.hosts))];
  const byPlace = new Map(sources.map((source) => [source.place, source]));
  const known = new Map<Sourced, string>();
  function nameOf(page: Sourced): string {
    const { place = '', name = '', hosts: own = [] } = byPlace.get(page.source) ?? {};
    const host = own.length === 1 ? own[0] : own.find((one) => one === hostOf(page));
    const isUnique = names.get(name) === 1;
    // A site that was saved into several sources is still one.
    if (host !== undefined && (own.length > 1 || hosts.get(host) !== 1 || IDLE_NAME.test(name) || !isUnique))
      return host;
    return isUnique ? name : `${basename(dirname(place))}/${basename(place)}`;
  }
  return (page) => getOrInsert(known, page, () => nameOf(page));
}
