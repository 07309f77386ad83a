/** Whether pages come from one template, judged by their markup outside the text. */

import { groupBy, tally } from '../../base/collections.ts';
import { LISTING_MARK, type Page } from '../page.ts';

/** Pages of one site share well over half of their marks, and pages of different sites under a fifth. */
const LEAST_LIKENESS = 0.4;
/** Marks that any two pages are credited with, so that pages with hardly any are alike and not unlike. */
const FREE_MARKS = 5;

export const bothOrNeitherList = (marks: readonly string[], others: ReadonlySet<string>): boolean =>
  marks.includes(LISTING_MARK) === others.has(LISTING_MARK);

export function sameTemplate(marks: readonly string[], others: ReadonlySet<string>): boolean {
  if (!bothOrNeitherList(marks, others)) return false;
  const shared = marks.filter((mark) => others.has(mark)).length;
  if (shared === 0 && Math.max(marks.length, others.size) > FREE_MARKS) return false;
  return (shared + FREE_MARKS) / Math.sqrt((marks.length + FREE_MARKS) * (others.size + FREE_MARKS)) >= LEAST_LIKENESS;
}

export function hostOfUrl(url: string): string {
  return new URL(url).hostname.replace(/^www\./, '');
}

export function hostOf({ addresses: [address] }: Page): string | undefined {
  return address && hostOfUrl(address.url);
}

/** The marks that at least half of the pages have. */
export function commonSkeleton(pages: readonly Page[]): string[] {
  const counts = tally(pages.flatMap((page) => page.skeleton));
  return [...counts].flatMap(([mark, count]) => (count >= pages.length / 2 ? mark : []));
}

/** Each page joins the first family whose founder it resembles. */
export class Families {
  private readonly founders: Set<string>[] = [];

  /** The number of the page's family. */
  place(skeleton: readonly string[]): number {
    const known = this.founders.findIndex((marks) => sameTemplate(skeleton, marks));
    return known >= 0 ? known : this.founders.push(new Set(skeleton)) - 1;
  }
}

export function sortIntoFamilies(pages: readonly Page[]): Page[][] {
  const families = new Families();
  return [...groupBy(pages, ({ skeleton }) => families.place(skeleton)).values()];
}
