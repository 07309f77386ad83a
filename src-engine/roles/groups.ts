/** A heading that is printed once over a group of records applies to each of them. */

import { groupBy, share, unique } from '../base/collections.ts';
import { has, HEADING, parentOf } from '../html/flat-tree.ts';
import { labelText } from '../html/fold-text.ts';
import { rangeOf } from '../template/scope.ts';
import type { Scope } from '../template/template.ts';
import { dressOf } from './label-candidates.ts';
import { indexAt, joinTexts, type Aligned, type Text } from './texts.ts';

export interface RecordList {
  page: Aligned;
  records: Scope[];
}

/** A heading is among this many texts before its first record. */
const NEAR_TEXTS = 12;
const [LEAST_GROUPED, MOST_LEVELS, HEADING_LENGTH] = [0.15, 2, 120];

/** For each record, the lines between it and the one before, by their dress. */
function linesAbove({ page: { tree, texts }, records }: RecordList): Map<string, Text[]>[] {
  let reached = 0;
  return records.map((record) => {
    const [from, to] = rangeOf(record).map((node) => indexAt(texts, node)) as [number, number];
    const gap = texts.slice(Math.max(reached, from - NEAR_TEXTS), from).filter(({ taken }) => !taken);
    reached = to;
    const lines = [...groupBy(gap, ({ line }) => line).values()].filter((line) => line.some(({ worded }) => worded));
    return new Map(lines.map((line) => [dressOf(tree, parentOf(tree, (line[0] as Text).node)), line]));
  });
}

/** The dresses of the headings: lines that stand above the first record and between later ones, and differ. */
export function learnGroups(lists: readonly RecordList[]): string[] {
  const pages = lists.map(linesAbove);
  const dresses = unique(pages.flatMap((gaps) => gaps.slice(1).flatMap((gap) => [...gap.keys()])));
  // A leading story may stand before the first heading, where markup shows that to be one.
  const opensList = (gaps: Map<string, Text[]>[], dress: string): boolean => {
    const { tree } = (lists[pages.indexOf(gaps)] as RecordList).page;
    return gaps[0]?.has(dress) === true || has(tree, gaps[1]?.get(dress)?.[0]?.node ?? 0, HEADING);
  };
  const heads = (dress: string): boolean => {
    const texts = pages.map((gaps) => gaps.flatMap((gap) => (gap.has(dress) ? joinTexts(gap.get(dress) ?? []) : [])));
    const grouped = pages.filter((_, page) => unique(texts[page] ?? []).length > 1);
    return (
      grouped.length >= LEAST_GROUPED * pages.length &&
      share(grouped, (gaps) => opensList(gaps, dress)) > 0.5 &&
      share(texts.flat(), ({ length }) => length <= HEADING_LENGTH) > 0.9
    );
  };
  return dresses.filter(heads).slice(0, MOST_LEVELS);
}

/** For each record, the heading in each dress that it stands under. */
export function groupsOf(list: RecordList, dresses: readonly string[]): (Text[] | undefined)[][] {
  let current: (Text[] | undefined)[] = [];
  return dresses.length === 0
    ? []
    : linesAbove(list).map((gap) => (current = dresses.map((dress, level) => gap.get(dress) ?? current[level])));
}

export const headingText = (line: readonly Text[] | undefined): string => labelText(joinTexts(line ?? []));
