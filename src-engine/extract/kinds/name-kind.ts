/** Names for a kind of page, the best first. The first that no other kind has is taken. */

import { commonest, maxBy, share, unique } from '../../base/collections.ts';
import { foldText } from '../../html/fold-text.ts';
import { ownName, PAGE_SET, UNNAMED_KIND, type Pattern, type PageKind } from '../../model/model.ts';
import { hostOfUrl } from '../../paths/web-address.ts';
import type { Sample } from '../learn/learn-tables.ts';
import { LISTING_MARK, type Page } from '../page.ts';
import { currentOutline } from './outline.ts';
import { isPairs } from './sort-kinds.ts';
import { sharedNames } from './subject.ts';

export interface Naming {
  /** The names of other kinds. */
  taken: readonly string[];
  /** That of the folder or archive that the pages came in. */
  source?: string | undefined;
}

/** Headings that only mark a part of the page. */
const IDLE = /^((main|page) )?(contents?|menu|navigation)$|^untitled( document| page)?$/i;
const LONGEST = 40;
/** A page with a list and no more facts of its own than this is there for the list. */
const FACTS_OF_A_LISTING = 2;
const LINKING_PAGES = 3;
/** A shorter word is found in any host. */
const SHORTEST_WORD = 3;

/** The host that most of the links of the pages lead to. */
function linkedHost(pages: readonly Page[]): string | undefined {
  const links = pages.slice(0, LINKING_PAGES).flatMap(({ tree }) => [...tree.links.values()]);
  const hosts = links.flatMap((link) => (/^https?:/.test(link) && URL.canParse(link) ? hostOfUrl(link) : []));
  const host = commonest(hosts);
  return share(hosts, (other) => other === host) > 0.5 ? host : undefined;
}

/** The heading over the table that holds most of the pages' values. */
function mainHeading(samples: readonly Sample[], patterns: readonly Pattern[]): string | undefined {
  const main = maxBy(patterns.filter(isPairs), ({ evidence, labels }) => evidence.tables * labels.length);
  const headed = samples.some(({ tables }) =>
    [...tables].some(([grid, { pattern }]) => pattern.id === main?.id && grid.heading === main.name),
  );
  return main && headed && !main.several && samples.length > 1 ? main.name : undefined;
}

function steadyHeading(pages: readonly Page[]): string | undefined {
  const headings = unique(pages.map(({ names }) => names['h1[1]']));
  return pages.length > 1 && headings.length === 1 ? headings[0] : undefined;
}

/** Of several parts of a title, the host tells which is the site's name. Where none is, the host is a better one. */
function siteFirst(parts: readonly string[], host: string | undefined): readonly string[] {
  if (host === undefined || parts.length < 2) return parts;
  const isInHost = (word: string): boolean => word.length >= SHORTEST_WORD && host.includes(word);
  const site = parts.find(
    (part) =>
      foldText(part)
        .split(/\P{L}+/u)
        .every((word) => word.length < SHORTEST_WORD || isInHost(word)) && /[a-z]{3}/i.test(part),
  );
  return unique([site ?? host, ...parts]);
}

export function nameKind(
  kind: Omit<PageKind, 'name'>,
  patterns: readonly Pattern[],
  samples: readonly Sample[],
  { taken, source }: Naming,
): string {
  const outline = currentOutline(kind);
  if (outline?.error) return 'Error pages';
  if (kind.skeleton.includes(LISTING_MARK)) return 'Result pages';

  const pages = samples.map(({ page }) => page);
  const shown = patterns.flatMap(({ labels }) => labels.filter(({ aside, role }) => !aside && role !== 'title'));
  const facts = shown.filter(({ set }) => set === PAGE_SET);
  const hasList = patterns.some(
    ({ text, labels }) =>
      (text?.source === 'template' || (text?.source === 'embedded' && text.main)) &&
      labels.some(({ set, aside }) => set !== PAGE_SET && !aside),
  );
  const ownHost = kind.hosts.length === 1 ? kind.hosts[0] : undefined;
  const host = kind.hosts.length > 0 ? ownHost : linkedHost(pages);
  const shared = sharedNames(
    pages.map(({ names }) => names),
    kind.subject,
  ).filter((name) => !IDLE.test(name));
  const [site, ...sections] = siteFirst(shared, host);
  const [heading, steady] = [mainHeading(samples, patterns), steadyHeading(pages)];
  const own = site ?? (outline?.rich ? (host ?? heading) : (heading ?? ownHost));

  const ofListing = [...sections, steady === own ? undefined : steady, `${own ?? source ?? UNNAMED_KIND} list`];
  const ofDetails = [own, ...sections, steady, source, own ? heading : UNNAMED_KIND, host];
  const options = hasList && facts.length <= FACTS_OF_A_LISTING ? ofListing : ofDetails;
  const fitting = options.filter((name) => name === own || (name?.length ?? 0) <= LONGEST);
  const [first, second] = unique((facts.length > 0 ? facts : shown).map((label) => ownName(label)));
  const byLabels = [first, second].filter(Boolean).join(', ');
  const isFree = (name: string | undefined): boolean => !!name && !taken.includes(name) && !IDLE.test(name);
  return [...fitting, own && byLabels ? `${own}: ${byLabels}` : byLabels].find(isFree) ?? own ?? UNNAMED_KIND;
}
