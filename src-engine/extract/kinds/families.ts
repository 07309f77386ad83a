/** A family is the pages that one program has made, judged by their markup and by the text that frames them. */

import { crc32 } from 'node:zlib';
import { groupBy, tally, unique } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import { has, hashOf, isText, sizeOf, STAND_IN, type FlatTree } from '../../html/flat-tree.ts';
import type { Frame, PageKind } from '../../model/model.ts';
import { LISTING_MARK, type Page } from '../page.ts';
import { marksOf } from './marks.ts';
import { titleParts } from './subject.ts';

export type FamilyMarks = Pick<PageKind, 'skeleton' | 'frame'>;

/** Pages of one site share well over half of their classes or framing texts, and pages of different sites under a fifth. */
const LEAST_LIKENESS = 0.4;
/** Classes that any two pages are credited with, so that pages with hardly any are alike and not unlike. */
const FREE_MARKS = 5;
/** A site's menu and its small print are among this many texts from either end of a page. */
const FRAMING_TEXTS = 20;
/** Any two sites have "Home" and "Contact". */
const LEAST_SHARED_TEXTS = 4;
/** With hardly a frame, nearly all paths must agree, and they must be more than those of a bare table. */
const [LEAST_LIKENESS_OF_PATHS, LEAST_PATHS] = [0.8, 5];
/** Bounds the size of a patterns file. */
const MOST_PATHS = 300;

const countShared = <Mark>(marks: readonly Mark[], others: readonly Mark[]): number =>
  marks.filter((mark) => setOf(others).has(mark)).length;

function framingTexts(tree: FlatTree, from: number, step: 1 | -1): number[] {
  const texts: number[] = [];
  for (let node = from; node > 0 && node < sizeOf(tree) && texts.length < FRAMING_TEXTS; node += step) {
    const length = (tree.textEnd[node] as number) - (tree.textStart[node] as number);
    if (isText(tree, node) && !has(tree, node, STAND_IN) && length > 2) texts.push(hashOf(tree, node));
  }
  return texts;
}

export function familyMarksOf(page: Page): Required<FamilyMarks> {
  const { tree, names, skeleton } = page;
  const inTitle = titleParts(names.title ?? '').map((part) => crc32(part) | 0);
  const texts = unique([...inTitle, ...framingTexts(tree, 1, 1), ...framingTexts(tree, sizeOf(tree) - 1, -1)]);
  const paths = [...marksOf(page).byPath].flatMap(([key, { holder }]) => (holder === 'label' ? [] : key));
  return { skeleton, frame: { texts, paths: paths.slice(0, MOST_PATHS) } };
}

export const bothOrNeitherList = (first: FamilyMarks, second: FamilyMarks): boolean =>
  setOf(first.skeleton).has(LISTING_MARK) === setOf(second.skeleton).has(LISTING_MARK);

function haveLikeClasses(marks: readonly string[], others: readonly string[]): boolean {
  const shared = countShared(marks, others);
  if (shared === 0 && Math.max(marks.length, others.length) > FREE_MARKS) return false;
  return (
    (shared + FREE_MARKS) / Math.sqrt((marks.length + FREE_MARKS) * (others.length + FREE_MARKS)) >= LEAST_LIKENESS
  );
}

/** It holds across builds, which may give every class and style sheet a new name. */
function haveLikeFrames(first: Frame, second: Frame): boolean {
  const [texts, paths] = [countShared(first.texts, second.texts), countShared(first.paths, second.paths)];
  const ofTexts = texts / Math.sqrt(first.texts.length * second.texts.length);
  const ofPaths = paths / Math.sqrt(first.paths.length * second.paths.length);
  if (texts >= LEAST_SHARED_TEXTS && ofTexts >= LEAST_LIKENESS && ofPaths >= LEAST_LIKENESS) return true;
  return texts > 0 && paths >= LEAST_PATHS && ofPaths >= LEAST_LIKENESS_OF_PATHS;
}

export function sameFamily(first: FamilyMarks, second: FamilyMarks): boolean {
  if (!bothOrNeitherList(first, second)) return false;
  if (haveLikeClasses(first.skeleton, second.skeleton)) return true;
  return first.frame !== undefined && second.frame !== undefined && haveLikeFrames(first.frame, second.frame);
}

/** The marks that at least half of the pages have. */
export function commonFamilyMarks(pages: readonly Page[]): Required<FamilyMarks> {
  const common = <Mark>(lists: readonly Mark[][]): Mark[] =>
    [...tally(lists.flat())].flatMap(([mark, count]) => (2 * count >= pages.length ? [mark] : []));
  const frames = pages.flatMap((page) => familyMarksOf(page).frame ?? []);
  return {
    skeleton: common(pages.map(({ skeleton }) => skeleton)),
    frame: { texts: common(frames.map(({ texts }) => texts)), paths: common(frames.map(({ paths }) => paths)) },
  };
}

/** Each page joins the first family whose founder it resembles. */
export class Families {
  private readonly founders: FamilyMarks[] = [];

  /** The number of the page's family. */
  place(marks: FamilyMarks): number {
    const known = this.founders.findIndex((founder) => sameFamily(marks, founder));
    return known >= 0 ? known : this.founders.push(marks) - 1;
  }
}

export function sortIntoFamilies(pages: readonly Page[]): Page[][] {
  const families = new Families();
  return [...groupBy(pages, (page) => families.place(familyMarksOf(page))).values()];
}
