/** A page's kind is the one that it fits best, by its outline and by its tables. */

import { maxBy, sum } from '../../base/collections.ts';
import type { PageKind } from '../../model/model.ts';
import type { Page } from '../page.ts';
import { bothOrNeitherList, familyMarksOf, sameFamily } from './families.ts';
import { BEST_FIT_OF_A_PART, currentOutline, fitOfOutline } from './outline.ts';
import { signOfAnotherSite } from './sites.ts';

export interface TableFit {
  /** About the number of its labels that its pattern knows. */
  score: number;
  /** Sure enough to place a page whose markup is unlike its kind's. */
  strong: boolean;
}

/** A perfect fit of an outline counts as this many known labels. */
const WEIGHT_OF_OUTLINE = { rich: 20, poor: 2 };

/** `fitsOf` gives the page's tables that a kind has patterns for. */
export function chooseKind(
  page: Page,
  kinds: readonly PageKind[],
  fitsOf: (kind: PageKind) => readonly TableFit[],
  hasNewTables: () => boolean,
): PageKind | undefined {
  const family = familyMarksOf(page);
  // Without tables, the outline that fits best wins, however little markup it has. Tables outweigh a part of an outline.
  const hasKnownTables = kinds.some((kind) => fitsOf(kind).length > 0);
  function scoreOf(kind: PageKind): number | undefined {
    const [fits, outline] = [fitsOf(kind), currentOutline(kind)];
    if ((fits.length === 0 && !outline) || !bothOrNeitherList(family, kind)) return undefined;
    const alike = sameFamily(family, kind);
    if (!alike && !fits.some(({ strong }) => strong)) return undefined;
    const elsewhere = signOfAnotherSite(page, kind);
    // A site that has moved keeps its tables and its name. Another that runs the same software has only the tables.
    if (elsewhere === 'name' || (elsewhere && !alike)) return undefined;
    const ofTables = sum(fits, ({ score }) => score);
    if (!alike) return ofTables / 2;

    // With little markup to go by, a page whose tables are all new is of another kind.
    const outlined = outline && !elsewhere && (outline.rich || fits.length > 0 || !hasNewTables());
    const fit = outlined ? fitOfOutline(page, outline) : 0;
    const counts = !hasKnownTables || (outline?.rich && (fits.length > 0 || fit >= BEST_FIT_OF_A_PART));
    const ofOutline = fit * WEIGHT_OF_OUTLINE[counts ? 'rich' : 'poor'];
    return fits.length > 0 || ofOutline > 0 ? ofTables + ofOutline : undefined;
  }
  return maxBy(kinds, (kind) => scoreOf(kind) ?? -Infinity);
}
