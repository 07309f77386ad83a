/**
 * Sorts the tables of sibling pages into groups of sibling tables (section 2). Each page's tables are paired with the
 * groups so far; one that finds no partner is saved as a group of its own, which a later page may join.
 */

import { getOrInsert, groupBy, share, tally } from '../../base/collections.ts';
import { filledCells, type Cell, type Grid } from '../grid.ts';
import { isEmphasised, isMarkedLabel, isNumeric } from '../cell-looks.ts';
import { loosePath, type Thresholds } from '../../model/model.ts';
import { matchPercentage, tableTree, type Tree } from './simple-tree-match.ts';
import { stableMarriage } from '../../base/stable-marriage.ts';
import { labelOverlap, tableWords, type TableWords } from './table-words.ts';
import { adjustThreshold, classifyMatch } from './thresholds.ts';

export interface Member {
  /** The index of its page. */
  page: number;
  grid: Grid;
}

export interface SiblingGroup {
  members: Member[];
  /** The match percentage of each later member with the first. */
  percentages: number[];
}

interface Table extends Member {
  words: TableWords;
  tree: Tree;
  place: string;
}

interface Group extends SiblingGroup {
  members: Table[];
  first: Table;
  known: Set<string>;
  places: Set<string>;
}

/** The share of labels that siblings have in common; at the same path, pages may vary much more. */
const LEAST_OVERLAP = 0.5;
const LEAST_OVERLAP_IN_PLACE = 0.2;
/** Two groups are one table, standing twice on a page, when they share this much in both directions. */
const TWIN_OVERLAP = 0.8;
const TWIN_OVERLAP_IN_PLACE = 0.6;
const TWIN_WITNESSES = 12;
/** Each table is compared with the groups that share most words with it, so that many groups stay cheap. */
const CANDIDATE_GROUPS = 12;
/** A word in more groups than this ("Name", "Yes") does not help to find one. */
const COMMON_WORD_GROUPS = 60;
/** Tables that share no text are taken for siblings when this many stand at one path. */
const LEAST_WORDLESS_SIBLINGS = 3;

class Groups {
  readonly list: Group[] = [];
  private readonly byWord = new Map<string, Group[]>();

  start(table: Table): void {
    const group: Group = { members: [], percentages: [], first: table, known: new Set(), places: new Set() };
    this.list.push(group);
    this.join(group, table);
  }

  join(group: Group, table: Table): void {
    group.members.push(table);
    group.places.add(table.place);
    for (const word of table.words.all) {
      if (!group.known.has(word)) getOrInsert(this.byWord, word, () => []).push(group);
      group.known.add(word);
    }
  }

  candidates(table: Table): Group[] {
    const sharing = tally(table.words.all.flatMap((word) => this.byWord.get(word)?.slice(0, COMMON_WORD_GROUPS) ?? []));
    const ranked = [...sharing].sort(([, a], [, b]) => b - a);
    return ranked.slice(0, CANDIDATE_GROUPS).map(([group]) => group);
  }
}

function pairPages(pages: readonly Table[][], thresholds: Thresholds): { groups: Groups; seen: number[] } {
  const groups = new Groups();
  const seen: number[] = [];
  for (const tables of pages) {
    const proposals = tables.flatMap((suitor) =>
      groups.candidates(suitor).flatMap((partner) => {
        const samePlace = partner.places.has(suitor.place);
        const overlap = labelOverlap(suitor.words, partner.known, samePlace);
        const least = samePlace && suitor.words.header.length === 0 ? LEAST_OVERLAP_IN_PLACE : LEAST_OVERLAP;
        const unlike = suitor.words.markedHeader !== partner.first.words.markedHeader;
        if (overlap < (unlike ? TWIN_OVERLAP : least)) return [];
        const percentage = matchPercentage(suitor.tree, partner.first.tree);
        const score = overlap + percentage / 100 + (suitor.grid.path === partner.first.grid.path ? 0.05 : 0);
        return [{ suitor, partner, score, percentage }];
      }),
    );
    const unpaired = new Set(tables);
    for (const { suitor, partner, percentage } of stableMarriage(proposals)) {
      seen.push(percentage);
      if (classifyMatch(percentage, thresholds) === 'false') continue;
      groups.join(partner, suitor);
      partner.percentages.push(percentage);
      unpaired.delete(suitor);
    }
    for (const table of unpaired) groups.start(table);
  }
  return { groups, seen };
}

function absorb(group: Group, other: Group): void {
  for (const table of other.members.splice(0)) {
    group.members.push(table);
    group.percentages.push(matchPercentage(table.tree, group.first.tree));
  }
}

/** Pairing is one to one, so a table that stands several times on a page starts several groups. */
function mergeTwins(groups: Groups): void {
  const fits = ({ words, place, grid }: Table, group: Group): boolean => {
    // A row of links to the sections of a table has that table's words, and is not its twin.
    if ((grid.rows.length === 1) !== (group.first.grid.rows.length === 1) && words.header.length > 0) return false;
    const least = words.header.length === 0 && group.places.has(place) ? TWIN_OVERLAP_IN_PLACE : TWIN_OVERLAP;
    return labelOverlap({ ...words, openCorner: false }, group.known, false) >= least;
  };
  const within = (a: Group, b: Group): boolean =>
    share(a.members.slice(0, TWIN_WITNESSES), (table) => fits(table, b)) > 0.5;
  for (const group of groups.list.toReversed()) {
    const twin = groups
      .candidates(group.first)
      .find((other) => other !== group && other.members.length > 0 && within(group, other) && within(other, group));
    if (twin) absorb(twin, group);
  }
}

/** Records without a header, and frames around free text, share nothing but their place. */
function mergeWordless(groups: Groups): void {
  const topRow = (group: Group): Cell[] => filledCells(group.first.grid.rows.slice(0, 1));
  const isUnmarked = (group: Group): boolean =>
    !filledCells(group.first.grid.rows).some(
      topRow(group).some(isNumeric) && group.first.grid.width > 2 ? isMarkedLabel : isEmphasised,
    );
  const lone = groups.list.filter((group) => group.members.length === 1 && isUnmarked(group));
  for (const [first, ...others] of groupBy(lone, ({ first }) => `${first.place} ${first.grid.width}`).values()) {
    const headless = first !== undefined && first.first.grid.width > 2 && topRow(first).some(isNumeric);
    if (!first || (others.length + 1 < LEAST_WORDLESS_SIBLINGS && !headless)) continue;
    for (const other of others) absorb(first, other);
  }
}

export function groupSiblingTables(
  pages: readonly Member[][],
  initial: Thresholds,
): { groups: SiblingGroup[]; thresholds: Thresholds } {
  const tables = pages.map((members) =>
    members.map(({ page, grid }): Table => {
      return { page, grid, words: tableWords(grid), tree: tableTree(grid), place: loosePath(grid.path) };
    }),
  );
  const trial = pairPages(tables, initial);
  const thresholds = adjustThreshold(adjustThreshold(initial, 'exact', trial.seen), 'sibling', trial.seen);
  const isFalse = (percentage: number, by: Thresholds): boolean => classifyMatch(percentage, by) === 'false';
  const moved = trial.seen.some((percentage) => isFalse(percentage, initial) !== isFalse(percentage, thresholds));
  const { groups } = moved ? pairPages(tables, thresholds) : trial;
  mergeTwins(groups);
  mergeWordless(groups);
  for (const group of groups.list) group.members.sort((a, b) => a.page - b.page);
  return { groups: groups.list.filter((group) => group.members.length > 0), thresholds };
}
