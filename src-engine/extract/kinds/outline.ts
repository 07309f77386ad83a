/**
 * Tells the templates of one site apart. Its pages share their header, footer and style sheets, so what counts is the
 * markup around the text that is their own.
 */

import { groupBy, maxBy, tally } from '../../base/collections.ts';

import type { Page } from '../page.ts';
import { ERROR_MARK } from '../../page/text-marks.ts';
import { setOf } from '../../base/known-sets.ts';

export interface Outline {
  /** The marks of the text that most pages of a kind have as their own. */
  own: string[];
  /** The other marks that they have: those of the site's furniture, and rare ones. */
  others: string[];
}

/** With fewer marks than this, a page has little markup, and its tables and labels must say what it is. */
const ENOUGH_MARKS = 4;
const [LEAST_LIKENESS, LEAST_LIKENESS_IF_POOR] = [0.5, 0.75];
/** A mark is furniture if it has the same text on this share of a site's pages. */
const FURNITURE = 0.6;
/** Bounds the size of a pattern file. */
const MOST_OTHERS = 1500;

const isLabel = (mark: string): boolean => mark.startsWith(':');

export function isRich({ own }: Outline): boolean {
  return (
    (!own.some(isLabel) && own.length >= 2 * ENOUGH_MARKS) ||
    own.filter((mark) => !isLabel(mark) && !/ (t[dh]|caption)$/.test(mark)).length >= ENOUGH_MARKS
  );
}

/** From 0 to 1. Marks that the kind has never had count half, since any page may bring some. */
export function likeness(page: Page, { own, others }: Outline): number {
  if (page.marks.has(ERROR_MARK) !== setOf(own).has(ERROR_MARK)) return 0;
  const labelled = own.some(isLabel);
  const marks = [...page.marks.keys()].filter((mark) => labelled || !isLabel(mark));
  const shared = marks.filter((mark) => setOf(own).has(mark)).length;
  const novel = marks.filter((mark) => !setOf(own).has(mark) && !setOf(others).has(mark)).length;
  return shared === 0 ? 0 : shared / Math.sqrt(own.length * (shared + novel / 2));
}

export function fitsOutline(page: Page, outline: Outline): boolean {
  const labelled = outline.own.some(isLabel);
  return (
    likeness(page, outline) >=
    (outline.own.length >= ENOUGH_MARKS || labelled ? LEAST_LIKENESS : LEAST_LIKENESS_IF_POOR)
  );
}

/** The marks of a site's furniture. */
export function furnitureOf(pages: readonly Page[]): Set<string> {
  const texts = tally(
    pages.flatMap((page) =>
      [...page.marks].flatMap(([mark, text]) => (isLabel(mark) || mark === ERROR_MARK ? [] : `${mark}\n${text}`)),
    ),
  );
  const least = Math.max(2, FURNITURE * pages.length);
  return new Set([...texts].flatMap(([both, count]) => (count >= least ? both.slice(0, both.indexOf('\n')) : [])));
}

export function outlineOf(pages: readonly Page[], furniture: ReadonlySet<string>): Outline {
  const counts = [...tally(pages.flatMap((page) => [...page.marks.keys()]))].sort(([, a], [, b]) => b - a);
  const byRole = groupBy(counts, ([mark, count]) => count >= pages.length / 2 && !furniture.has(mark));
  const [own = [], others = []] = [true, false].map((role) => byRole.get(role)?.map(([mark]) => mark));
  const dressed = own.filter((mark) => !isLabel(mark));
  if (dressed.length < ENOUGH_MARKS) return { own, others: others.slice(0, MOST_OTHERS) };
  return { own: dressed, others: others.filter((mark) => !isLabel(mark)).slice(0, MOST_OTHERS) };
}

/** The pages of one site by their templates, the largest group first. */
export function sortByOutline(pages: readonly Page[], furniture: ReadonlySet<string>): Page[][] {
  const presence = tally(pages.flatMap((page) => [...page.marks.keys()]));
  const neutral = [...presence].flatMap(([mark, count]) =>
    furniture.has(mark) || (count === 1 && pages.length > 3 && mark !== ERROR_MARK) ? mark : [],
  );
  const outline = (some: readonly Page[]): Outline => ({ own: outlineOf(some, new Set(neutral)).own, others: neutral });
  let groups: { pages: Page[]; outline: Outline }[] = [];
  // The second pass compares each page with whole groups, and not with the few pages that had come before it.
  for (const pass of [1, 2]) {
    groups = groups
      .sort((a, b) => b.pages.length - a.pages.length)
      .flatMap((group) => (group.pages.length > 1 ? { pages: [], outline: outline(group.pages) } : []));
    for (const page of pages) {
      const fitting = groups.filter((group) => fitsOutline(page, group.outline));
      const group = pass === 1 ? maxBy(fitting, (one) => likeness(page, one.outline)) : fitting[0];
      if (group) group.pages.push(page);
      else groups.push({ pages: [page], outline: outline([page]) });
    }
  }
  return groups.flatMap((group) => (group.pages.length > 0 ? [group.pages] : [])).sort((a, b) => b.length - a.length);
}
