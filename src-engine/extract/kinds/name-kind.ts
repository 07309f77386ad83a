/** Names for a kind of page, the best first. The first that no other kind has is taken. */

import { commonest, maxBy, share, sum, unique } from '../../base/collections.ts';
import { LISTING_MARK, type Page } from '../page.ts';
import { ERROR_MARK } from '../../page/text-marks.ts';
import { ownName, PAGE_SET, type PageKind, type Pattern } from '../../model/model.ts';
import { isRich } from './outline.ts';
import { hostOfUrl } from './page-kinds.ts';
import { sharedNames } from './subject.ts';
import type { Sample } from '../learn/learn-tables.ts';
import { isPairs } from './sort-kinds.ts';

const UNNAMED = 'Records';
/** Headings that only mark a part of the page. */
const IDLE = /^((main|page) )?(contents?|menu|navigation)$/i;
const LONGEST = 40;

/** The host that most of the links of the pages lead to. */
function linkedHost(pages: readonly Page[]): string | undefined {
  const links = pages
    .slice(0, 3)
    .flatMap(({ flow }) =>
      flow.runs.flatMap(({ link }) => (link && /^https?:/.test(link) && URL.canParse(link) ? hostOfUrl(link) : [])),
    );
  const host = commonest(links);
  return share(links, (other) => other === host) > 0.5 ? host : undefined;
}

/** The heading over the table that holds most of the pages' values. */
function mainHeading(samples: readonly Sample[], patterns: readonly Pattern[]): string | undefined {
  const main = maxBy(patterns.filter(isPairs), ({ evidence, labels }) => evidence.tables * labels.length);
  const headed = samples.some(({ tables }) =>
    [...tables].some(([grid, { pattern }]) => pattern.id === main?.id && grid.heading === main.name),
  );
  return main && headed && !main.several && samples.length > 1 ? main.name : undefined;
}

export function nameKind(
  { subject, hosts, outline, skeleton }: Omit<PageKind, 'name'>,
  patterns: readonly Pattern[],
  samples: readonly Sample[],
  taken: readonly string[],
): string {
  const pages = samples.map(({ page }) => page);
  const shown = patterns.flatMap(({ labels }) => labels.filter(({ aside, role }) => !aside && role !== 'title'));
  const facts = shown.filter(({ set }) => set === PAGE_SET);
  if (outline?.own.includes(ERROR_MARK)) return 'Error pages';
  if (skeleton.includes(LISTING_MARK)) return 'Result pages';

  const [site, ...sections] = sharedNames(
    pages.map(({ names }) => names),
    subject,
  );
  const host = hosts.length === 1 ? hosts[0] : linkedHost(pages);
  const heading = mainHeading(samples, patterns);
  const own =
    site ?? (outline && isRich(outline) ? (host ?? heading) : (heading ?? (hosts.length === 1 ? host : undefined)));
  const listed =
    sum(patterns, ({ text }) => (text?.source === 'page' ? text.cards.filter(({ aside }) => !aside).length : 0)) > 0 &&
    facts.length <= 2;
  const h1 = commonest(pages.map(({ names }) => names['h1[1]']));
  const steady = pages.length > 1 && pages.every(({ names }) => names['h1[1]'] === h1) && h1 !== own ? h1 : undefined;
  const byLabels = unique((facts.length > 0 ? facts : shown).map((label) => ownName(label)))
    .slice(0, 2)
    .join(', ');
  const options = listed
    ? [...sections, steady, `${own ?? UNNAMED} list`]
    : [own ?? UNNAMED, ...sections, steady, heading, host];
  const isFree = (name: string | undefined): boolean => !!name && !taken.includes(name) && !IDLE.test(name);
  return (
    [...options.filter((name) => name === own || (name?.length ?? 0) <= LONGEST), byLabels].find(isFree) ??
    own ??
    UNNAMED
  );
}
