/** Tells apart sites that run the same software, and so are one family, by what they call themselves. */

import { commonest, groupBy, unique } from '../../base/collections.ts';
import { textOf, textsOf } from '../../html/flat-tree.ts';
import { foldText } from '../../html/fold-text.ts';
import type { PageKind } from '../../model/model.ts';
import { hostOfUrl } from '../../paths/web-address.ts';
import type { Page } from '../page.ts';
import { titleParts } from './subject.ts';

const HOME_LINK = /^((https?:)?\/\/[^/?#]+\/?|\/)(index\.\w+)?$/i;
const SMALL_PRINT = /(©|\(c\)|copyright).{0,120}/gi;
/** The small print is within this many characters of the end of a page. */
const CLOSING_LENGTH = 2000;
/** A shorter name is found in any text. */
const SHORTEST_NAME = 3;
/** A site that gives each record a host of its own has more hosts than this, and is not known by them. */
const MOST_HOSTS = 3;

export function hostOf({ addresses: [address] }: Page): string | undefined {
  return address && hostOfUrl(address.url);
}

/** Without digits, which count versions and years. */
const lettersOf = (text: string): string => foldText(text).replace(/\P{L}+/gu, '');

/**
 * The end of a page's title, in folded letters, if its link home, its small print or its host says the same.
 * A category or a town may stand in the title too, and is in none of those.
 */
function siteOf(page: Page): string | undefined {
  const { tree, names } = page;
  const parts = titleParts(names.title ?? '');
  if (parts.length < 2) return undefined;
  const homeLinks = [...tree.links].flatMap(([node, address]) => (HOME_LINK.test(address) ? textsOf(tree, node) : []));
  const witnesses = [
    hostOf(page) ?? '',
    ...homeLinks.map((node) => textOf(tree, node)),
    ...(tree.text.slice(-CLOSING_LENGTH).match(SMALL_PRINT) ?? []),
  ].map(lettersOf);
  return [parts.at(-1), parts[0]]
    .map((part) => lettersOf(part ?? ''))
    .find((name) => name.length >= SHORTEST_NAME && witnesses.some((text) => text.includes(name)));
}

/** A title may name its site at one end and a department at the other, and the page bear out either. */
const mayBeOf = (site: string, page: Page): boolean =>
  lettersOf(page.names.title ?? '').includes(site) || siteOf(page) === undefined;

const namedSites = (pages: readonly Page[]): string[] => pages.flatMap((page) => siteOf(page) ?? []);

/** The one site that the pages say they are of. */
export function commonSite(pages: readonly Page[]): string | undefined {
  const sites = namedSites(pages);
  const site = 2 * sites.length >= pages.length ? commonest(sites) : undefined;
  return site && pages.every((page) => mayBeOf(site, page)) ? site : undefined;
}

/** The pages of a family by their sites. Those that name none stay with the largest. */
export function sortIntoSites(family: Page[]): Page[][] {
  const sites = namedSites(family);
  const site = commonest(sites);
  // Names that most pages have to themselves are those of subjects or authors.
  if (site === undefined || 2 * unique(sites).length > family.length) return [family];
  const hosts = new Set(family.flatMap((page) => (siteOf(page) === site && hostOf(page)) || []));
  const groups = groupBy(family, (page) => mayBeOf(site, page) || hosts.has(hostOf(page) ?? ''));
  const others = groups.get(false);
  return others ? [groups.get(true) ?? [], ...sortIntoSites(others)] : [family];
}

/** How a page shows that it is not of a kind's site, if it does. */
export function signOfAnotherSite(page: Page, { site, hosts }: PageKind): 'name' | 'host' | undefined {
  const host = hostOf(page);
  if (host !== undefined && hosts.includes(host)) return undefined;
  if (site !== undefined && !mayBeOf(site, page)) return 'name';
  const elsewhere = host !== undefined && hosts.length > 0 && hosts.length <= MOST_HOSTS;
  return elsewhere && (site === undefined || siteOf(page) === undefined) ? 'host' : undefined;
}
