/** Groups the pages of one site by their outlines. */

import { maxBy, share } from '../../base/collections.ts';
import type { Outline } from '../../model/model.ts';
import type { Page } from '../page.ts';
import type { View } from './marks.ts';
import { fitOfOutline, outlineOf, usageOf, type Furniture } from './outline.ts';

interface Group {
  pages: Page[];
  outline: Outline;
}

/** Among more pages than this, a mark that only one has is that page's whim. */
const FEW_PAGES = 3;
/** Two groups are one kind if this share of the pages of either fit the other. */
const MOST = 0.75;

const largestFirst = (groups: readonly Group[]): Group[] =>
  groups.filter(({ pages }) => pages.length > 0).sort((a, b) => b.pages.length - a.pages.length);

export function sortByOutline(pages: readonly Page[], furniture: Furniture): Page[][] {
  const neutralIn = (view: View): number[] =>
    usageOf(pages, view).flatMap(({ key, pages: count }) =>
      furniture[view].has(key) || (count === 1 && pages.length > FEW_PAGES) ? key : [],
    );
  const [inClasses, inPaths] = [neutralIn('byClass'), neutralIn('byPath')];
  const neutral = { byClass: new Set(inClasses), byPath: new Set(inPaths) };
  const groupOf = (some: Page[]): Group => {
    const { byClass, byPath, ...rest } = outlineOf(some, neutral);
    const views = { byClass: { ...byClass, others: inClasses }, byPath: { ...byPath, others: inPaths } };
    return { pages: some, outline: { ...rest, ...views } };
  };
  const place = (groups: Group[]): Group[] => {
    for (const page of pages) {
      const fits = groups.map((group) => ({ group, fit: fitOfOutline(page, group.outline) }));
      const best = maxBy(fits, ({ fit }) => fit);
      if (best && best.fit > 0) best.group.pages.push(page);
      else groups.push(groupOf([page]));
    }
    return largestFirst(groups).map((group) => groupOf(group.pages));
  };
  // The second pass compares each page with whole groups, and not with the few pages that had come before it.
  const seeds = place([]).filter((group) => group.pages.length > 1);
  const groups = place(seeds.map(({ outline }) => ({ pages: [], outline })));
  return largestFirst(joinVariants(groups)).map((group) => group.pages);
}

/** Pages with an optional block, or without their list, fit each other best and are still of the others' kind. */
function joinVariants(groups: readonly Group[]): Group[] {
  const fitsInto = ({ pages }: Group, { outline }: Group): boolean =>
    share(pages, (page) => fitOfOutline(page, outline) > 0) >= MOST;
  const joined: { founder: Group; pages: Page[] }[] = [];
  for (const group of groups) {
    const known = joined.find(({ founder }) => fitsInto(group, founder) || fitsInto(founder, group));
    if (known) known.pages.push(...group.pages);
    else joined.push({ founder: group, pages: [...group.pages] });
  }
  return joined.map(({ founder, pages }) => ({ pages, outline: founder.outline }));
}
