/** Learns the tables of pages that share a template: a pattern for each group of siblings, or a reason to set it aside. */

import { share, tally, unique, uniqueBy } from '../../base/collections.ts';
import { stableId } from '../../html/fold-text.ts';
import { allGrids, filledCells, isCommented, isGrid, type Grid } from '../../grid/grid.ts';
import { isInFurniture } from '../../html/furniture.ts';
import { marksOf } from '../kinds/marks.ts';
import type { Page } from '../page.ts';
import { judgeTable } from '../../grid/judge/judge-table.ts';
import { contextOf } from '../../webtables/table-context.ts';
import type { Field } from '../../grid/read/field.ts';
import type { PageMatch } from '../match-tables.ts';
import { readTable } from '../../grid/read/read-table.ts';
import type { Pattern, SetAside, SetAsideReason, Thresholds } from '../../model/model.ts';
import { groupSiblingTables, type Member, type SiblingGroup } from '../../grid/siblings/sibling-tables.ts';
import { allWords } from '../../grid/siblings/table-words.ts';
import { learnPattern } from '../../grid/learn/learn-pattern.ts';
import { isLayout } from '../../grid/learn/table-purpose.ts';
import { asideOf } from './table-aside.ts';

/** A page in the learner's hands. Its tables move from `unmatched` to `tables` as patterns are made for them. */
export interface Sample extends PageMatch {
  page: Page;
}

export interface LearnedTables {
  patterns: Pattern[];
  setAside: SetAside[];
  thresholds: Thresholds;
}

export interface Round {
  /** How many pages the batch has. */
  population: number;
  /** More pages are to come, so tables with too few siblings here can wait for theirs. */
  patient: boolean;
  /** The name of the folder or archive that the pages came in. */
  source?: string | undefined;
}

/** A patient round learns nothing from fewer pages than this. */
const LEAST_PAGES_WHEN_PATIENT = 4;
const KEPT_KEYS = 30;
const FRAMED_MARKS = 6;
const SAMPLE_LENGTH = 60;
const CONTEXT_WITNESSES = 5;
/** A table that is judged to be layout gets a warning from this probability of data. */
const PERHAPS_DATA = 0.05;

const depthOf = ({ members }: SiblingGroup): number => members[0]?.grid.path.split('/table').length ?? 0;

/** Whether the page has more to it than its tables, and a pattern for that: its kind has one, or is about to. */
function textIsRead({ page, kind, unmatched }: Sample): boolean {
  const framed =
    marksOf(page).byClass.size >= FRAMED_MARKS ||
    unmatched.some(({ path }) => path.split('/table').length > 2) ||
    page.grids.length > unmatched.length;
  return framed && (!kind || kind.outline !== undefined);
}

function setAsideEntry(id: string, grids: Grid[], reason: SetAsideReason): SetAside {
  const distinct = uniqueBy(grids, ({ fingerprint }) => fingerprint);
  const first = grids[0] as Grid;
  const words = tally(distinct.flatMap((grid) => allWords(grid)));
  const keys = [...words].flatMap(([word, count]) => (count >= distinct.length * 0.8 ? word : []));
  const texts = filledCells(first.rows.slice(0, 6)).map(({ text }) =>
    text.slice(0, SAMPLE_LENGTH).replaceAll('\n', ' '),
  );
  return {
    id,
    reason,
    path: first.path,
    sample: texts.filter(Boolean).join(' | ').slice(0, SAMPLE_LENGTH).toWellFormed(),
    fingerprints: distinct.map(({ fingerprint }) => fingerprint),
    keys: keys.slice(0, KEPT_KEYS),
    width: first.width,
  };
}

/** What most of the pages say above the table. */
function sharedContext(placed: readonly { sample: Sample; grid: Grid }[]): string | undefined {
  const texts = placed.slice(0, CONTEXT_WITNESSES).map(({ sample, grid }) => contextOf(sample.page.tree, grid.path));
  const parts = texts.map((text) => text.split(' › '));
  const shared = unique(parts.flat()).filter((part) => share(parts, (own) => own.includes(part)) > 0.5);
  return shared.join(' › ') || undefined;
}

export function learnTables(samples: readonly Sample[], initial: Thresholds, round: Round): LearnedTables {
  const hosts = new Map<Grid, Field>();
  const noteHosts = (fields: readonly Field[]): void => {
    for (const field of fields) for (const grid of allGrids(field.content.filter(isGrid))) hosts.set(grid, field);
  };
  for (const { tables } of samples) for (const { fields } of tables.values()) noteHosts(fields);

  const members = (commented: boolean): Member[][] =>
    samples.map(({ unmatched }, page) =>
      unmatched.flatMap((grid) => (isCommented(grid) === commented ? { page, grid } : [])),
    );
  const { groups: shown, thresholds } = groupSiblingTables(members(false), initial);
  const groups = [...shown, ...groupSiblingTables(members(true), initial).groups];
  const learned: LearnedTables = { patterns: [], setAside: [], thresholds };
  const withText = new Set(samples.filter(textIsRead));
  const population = round.patient ? samples.length : Math.max(samples.length, round.population);

  // Outer tables come first, so that it is known which of the inner ones stand under a label.
  for (const group of groups.sort((a, b) => depthOf(a) - depthOf(b))) {
    const placed = group.members.map(({ page, grid }) => ({ sample: samples[page] as Sample, grid }));
    if (round.patient && unique(placed.map(({ sample }) => sample)).length < LEAST_PAGES_WHEN_PATIENT) continue;
    const fresh = placed.filter(({ sample, grid }) => !sample.setAside.has(grid));
    const [first] = fresh;
    if (!first) continue;
    const id = stableId(first.sample.page.fingerprint, first.grid.path);
    const grids = group.members.map(({ grid }) => grid);
    const alone = grids.every(({ fingerprint }) => fingerprint === first.grid.fingerprint);
    const verdict = alone ? judgeTable(first.grid) : undefined;
    const learnt = learnPattern(group, { thresholds, population, hostOf: (grid) => hosts.get(grid) }, verdict);
    const free = !isCommented(first.grid) && !grids.some((grid) => hosts.has(grid));
    const draft = free && withText.has(first.sample) && isLayout(grids, learnt) ? 'layout' : learnt;
    if (typeof draft === 'string') {
      const own = fresh.map(({ grid }) => grid);
      const inContent = !isInFurniture(first.sample.page.tree, first.grid.node);
      const doubtful = draft === 'judged-layout' && inContent && (verdict?.data ?? 0) >= PERHAPS_DATA;
      learned.setAside.push({ ...setAsideEntry(id, own, draft), ...(doubtful && { doubtful }) });
      continue;
    }
    const replaces = unique(placed.flatMap(({ sample, grid }) => sample.setAside.get(grid)?.id ?? []));
    const pattern: Pattern = {
      id,
      kind: '',
      ...draft,
      replaces,
      aside: asideOf(placed.map(({ sample, grid }) => ({ tree: sample.page.tree, grid }))),
      context: sharedContext(placed),
    };
    learned.patterns.push(pattern);
    for (const { sample, grid } of placed) {
      const fields = readTable(grid, pattern);
      sample.tables.set(grid, { pattern, fields });
      noteHosts(fields);
    }
  }
  return learned;
}
