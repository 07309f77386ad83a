/** Whether pages come from one template, judged by their markup outside the text. */

import { tally } from '../collections.ts';
import type { Page } from '../page/page.ts';

/** Pages of one site share well over half of their marks, and pages of different sites under a fifth. */
const LEAST_LIKENESS = 0.4;
/** Marks that any two pages are credited with, so that pages with hardly any are alike and not unlike. */
const FREE_MARKS = 5;

export function sameTemplate(marks: readonly string[], others: ReadonlySet<string>): boolean {
  const shared = marks.filter((mark) => others.has(mark)).length;
  return (shared + FREE_MARKS) / Math.sqrt((marks.length + FREE_MARKS) * (others.size + FREE_MARKS)) >= LEAST_LIKENESS;
}

export function hostOf(page: Page): string | undefined {
  const [address] = page.addresses;
  return address && new URL(address.url).hostname.replace(/^www\./, '');
}

/** The marks that at least half of the pages have. */
export function commonSkeleton(pages: readonly Page[]): string[] {
  const counts = tally(pages.flatMap((page) => page.skeleton));
  return [...counts].flatMap(([mark, count]) => (count >= pages.length / 2 ? mark : []));
}

/** Each page joins the first family whose founder it resembles. */
export function sortIntoFamilies(pages: readonly Page[]): Page[][] {
  const families: { marks: Set<string>; pages: Page[] }[] = [];
  for (const page of pages) {
    const family = families.find(({ marks }) => sameTemplate(page.skeleton, marks));
    if (family) family.pages.push(page);
    else families.push({ marks: new Set(page.skeleton), pages: [page] });
  }
  return families.map((family) => family.pages);
}
