/**
 * Tells the templates of one site apart. Its pages share their header, footer and style sheets, so what counts is the
 * markup around the text that is their own.
 */

import { getOrInsert, tally } from '../../base/collections.ts';
import { setOf } from '../../base/known-sets.ts';
import type { Outline, OutlineMarks, PageKind } from '../../model/model.ts';
import type { Page } from '../page.ts';
import { marksOf, mix, VIEWS, type Mark, type Marks, type View } from './marks.ts';

/** For each view, the marks that say nothing of a page's kind. */
export type Furniture = Record<View, ReadonlySet<number>>;

/** With fewer marks than this, a page has little markup, and its tables and labels must say what it is. */
const ENOUGH_MARKS = 4;
/** Few marks agree by chance, and so do paths: one `div` is like another. */
const LEAST_LIKENESS = { byClass: 0.5, byPath: 0.75, poor: 0.75 };
/** Below this likeness in what they say once, two pages share only a list, as a product's page does with a listing. */
const LEAST_LIKENESS_OUTSIDE_LISTS = 0.25;
/** A mark is furniture if it has the same text on this share of a site's pages. */
const FURNITURE = 0.6;
/** What a page may say in the place of a missing part: "No results. Try other words." */
const NOTICE = { marks: 2, labels: 1, length: 200 };
/** This many of the things that a kind says once show a page to be of it, whatever else the page lacks. */
const TELLING_MARKS = 3;
/** A page that is only a part of its kind fits worse than any that is like its kind. */
export const BEST_FIT_OF_A_PART = 0.5;
/** Bounds the size of a patterns file. */
const MOST_OTHERS = 1500;

/** Kinds that an earlier reader learned have outlines that cannot be compared with a page. */
export function currentOutline({ outline }: Pick<PageKind, 'outline'>): Outline | undefined {
  return outline && 'byPath' in outline ? outline : undefined;
}

const cosine = (shared: number, first: number, second: number): number =>
  shared === 0 ? 0 : shared / Math.sqrt(first * second);

function fitOfMarks(
  marks: Marks,
  { own, once, titles, others, labelled }: OutlineMarks,
  view: View,
  rich: boolean,
): number {
  const novel: Mark[] = [];
  // A few paths are no sign of a kind, on a page with labels that the kind lacks.
  const labelsCount = labelled || (view === 'byPath' && own.length < ENOUGH_MARKS);
  let [shared, sharedOnce, novelLabels] = [0, 0, 0];
  for (const [key, mark] of marks) {
    if (setOf(own).has(key)) shared++;
    else if (!setOf(others).has(key)) {
      if (labelsCount || mark.holder !== 'label') novel.push(mark);
      else novelLabels++;
    }
    if (setOf(once).has(key)) sharedOnce++;
  }
  const novelOnce = novel.filter(({ blocks }) => blocks === 1);
  const novelTitle = novelOnce.some(({ holder }) => holder === 'title');
  const sharesOnlyLists =
    Math.max(once.length, novelOnce.length) > 1 &&
    cosine(sharedOnce, once.length, sharedOnce + novelOnce.length) < LEAST_LIKENESS_OUTSIDE_LISTS &&
    (novelTitle || titles.some((key) => !marks.has(key)));
  // Where a kind has little markup, a main heading is no sign of it: a form to sign in has one too.
  const sharesOnlyTitles = !rich && shared > 0 && shared === titles.filter((key) => marks.has(key)).length;
  if (sharesOnlyLists || (sharesOnlyTitles && shared < own.length)) return 0;

  // Marks that the kind has never had count half, since any page may bring some.
  const likeness = cosine(shared, own.length, shared + novel.length / 2);
  if (likeness >= LEAST_LIKENESS[own.length >= ENOUGH_MARKS || labelled ? view : 'poor']) return likeness;
  const hasOwnFacts = novel.some(
    ({ holder, blocks }) => novelLabels > NOTICE.labels || (holder === 'cell' && blocks > 1),
  );
  const isPart =
    view === 'byClass' &&
    !labelled &&
    !novelTitle &&
    own.length > once.length - sharedOnce &&
    sharedOnce >= Math.min(TELLING_MARKS, once.length / 2) &&
    novel.length <= NOTICE.marks &&
    (!hasOwnFacts || sharedOnce >= TELLING_MARKS) &&
    novel.reduce((total, { length }) => total + length, 0) <= NOTICE.length;
  return isPart ? (BEST_FIT_OF_A_PART * (1 + likeness)) / 2 : 0;
}

/** From 0, for a page that is not of the outline's kind, to 1. */
export function fitOfOutline(page: Page, outline: Outline): number {
  const marks = marksOf(page);
  if (marks.error !== outline.error) return 0;
  return Math.max(...VIEWS.map((view) => fitOfMarks(marks[view], outline[view], view, outline.rich)));
}

function byView<Result>(make: (view: View) => Result): Record<View, Result> {
  return { byClass: make('byClass'), byPath: make('byPath') };
}

export function furnitureOf(pages: readonly Page[]): Furniture {
  const least = Math.max(2, FURNITURE * pages.length);
  return byView((view) => {
    const placed = pages.flatMap((page) => [...marksOf(page)[view]].filter(([, { holder }]) => holder !== 'label'));
    const texts = tally(placed.map(([key, { opening }]) => mix(key, opening)));
    return new Set(placed.flatMap(([key, { opening }]) => ((texts.get(mix(key, opening)) ?? 0) >= least ? key : [])));
  });
}

interface Usage {
  key: number;
  holder: Mark['holder'];
  /** How many pages have the mark, and how many of them have it in several blocks. */
  pages: number;
  repeating: number;
}

/** The commonest first. */
export function usageOf(pages: readonly Page[], view: View): Usage[] {
  const usage = new Map<number, Usage>();
  for (const page of pages) {
    for (const [key, { holder, blocks }] of marksOf(page)[view]) {
      const one = getOrInsert(usage, key, () => ({ key, holder, pages: 0, repeating: 0 }));
      one.pages++;
      if (blocks > 1) one.repeating++;
    }
  }
  return [...usage.values()].sort((a, b) => b.pages - a.pages);
}

const keysOf = (usage: readonly Usage[]): number[] => usage.map(({ key }) => key);

function outlineMarks(pages: readonly Page[], view: View, furniture: Furniture): OutlineMarks & { rich: boolean } {
  const isOwn = (one: Usage): boolean => 2 * one.pages >= pages.length && !furniture[view].has(one.key);
  const all = usageOf(pages, view);
  const places = all.filter(({ holder }) => holder !== 'label');
  const ownPlaces = places.filter(isOwn);
  const labelled = ownPlaces.length < ENOUGH_MARKS && all.some((one) => one.holder === 'label' && isOwn(one));
  const counted = labelled ? all : places;
  const once = ownPlaces.filter((one) => 2 * one.repeating < one.pages);
  const outsideCells = ownPlaces.filter(({ holder }) => holder !== 'cell');
  return {
    own: keysOf(counted.filter(isOwn)),
    once: keysOf(once),
    titles: keysOf(once.filter(({ holder }) => holder === 'title')),
    others: keysOf(counted.filter((one) => !isOwn(one))).slice(0, MOST_OTHERS),
    labelled,
    rich: ownPlaces.length >= 2 * ENOUGH_MARKS || outsideCells.length >= ENOUGH_MARKS,
  };
}

export function outlineOf(pages: readonly Page[], furniture: Furniture): Outline {
  const { rich: richInClasses, ...byClass } = outlineMarks(pages, 'byClass', furniture);
  const { rich: richInPaths, ...byPath } = outlineMarks(pages, 'byPath', furniture);
  // Where the pages are of several builds, no class is on half of them.
  const rich = richInClasses || (byClass.own.length === 0 && richInPaths);
  return { byClass, byPath, rich, error: pages.every((page) => marksOf(page).error) };
}
