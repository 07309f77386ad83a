/** Finds the kind of a page, and the pattern of each of its tables: by path first, and then by labels (section 3.5). */

import { getOrInsert, groupBy, maxBy, share, tally, unique } from '../base/collections.ts';
import { foldText } from '../html/fold-text.ts';
import { allGrids, filledCells, isCommented, ownCells, type Grid } from '../grid/grid.ts';
import type { Page } from './page.ts';
import { unpadded } from '../grid/decoration.ts';
import { isMarkedLabel, isMultiCell, mayHoldData } from '../grid/cell-looks.ts';
import {
  homeKind,
  loosePath,
  placeOf,
  type Model,
  type PageKind,
  type Pattern,
  type SetAside,
} from '../model/model.ts';
import { chooseKind, type TableFit } from './kinds/choose-kind.ts';
import { addBoundTexts } from './bind/read-bound.ts';
import { allWords } from '../grid/siblings/table-words.ts';
import type { TableMatch } from '../grid/read/field.ts';
import { setOf } from '../base/known-sets.ts';
import { readTable, vocabularyOf } from '../grid/read/read-table.ts';
import { unreadRows } from '../grid/read/unread-rows.ts';

export interface PageMatch {
  kind: PageKind | undefined;
  tables: Map<Grid, TableMatch>;
  setAside: Map<Grid, SetAside>;
  /** Tables that may hold data and that nothing explains. */
  unmatched: Grid[];
  /** Those of them that a corrected pattern knows and finds nothing in, with its id. */
  misread: Map<Grid, string>;
}

interface Fit extends TableMatch, TableFit {
  grid: Grid;
}

/** The share of a table's labels that its pattern must know: anywhere, at the pattern's own path, and on a redesigned page. */
const LEAST_KNOWN = 0.5;
const LEAST_KNOWN_IN_PLACE = 0.2;
const STRONGLY_KNOWN = 0.8;
const MANY_LABELS = 6;
const CANDIDATE_PATTERNS = 6;
const JUDGED_ROWS = 200;
/** A word of more patterns than this does not help to find one. */
const COMMON_WORD_PATTERNS = 200;

const isHeadless = ({ layouts }: Pattern): boolean =>
  layouts.some(({ headers }) => headers.some(({ keys }) => keys.length === 0));

const isUnreadable = ({ reason }: SetAside): boolean => reason === 'no-template' || reason === 'layout';

function hasHeaderRow(grid: Grid, pattern: Pattern): boolean {
  const top = grid.rows.find(isMultiCell);
  const cells = top ? ownCells(top) : [];
  const knownPair =
    cells.length === 2 &&
    vocabularyOf(pattern).has(cells[0]?.key ?? '') &&
    !vocabularyOf(pattern).has(cells[1]?.key ?? '');
  return cells.length > 0 && cells.every((cell) => cell.header) && !knownPair;
}

function fitOf(grid: Grid, pattern: Pattern): Fit | undefined {
  if (isCommented(grid) !== (pattern.aside === 'commented')) return undefined;
  const loose = loosePath(grid.path);
  const exact = setOf(pattern.paths).has(placeOf(grid.path, pattern.several));
  const inPlace = exact || pattern.paths.some((path) => loosePath(path) === loose);
  const headers = pattern.layouts.flatMap((layout) => layout.headers);
  if (isHeadless(pattern)) {
    const top = grid.rows.find(isMultiCell);
    if (!inPlace || !top || top.cells.length !== headers[0]?.width || top.cells.some(isMarkedLabel)) return undefined;
    return { grid, pattern, fields: readTable(grid, pattern), score: exact ? 0.5 : 0.25, strong: false };
  }
  const fields = readTable(grid, pattern);
  // Patterns are learned from the opening rows of a long table, and so it is judged by those.
  const opening = new Set<string>();
  fields.forEach(({ unnamed, cell, labels }, at) => {
    if (!unnamed && (at < JUDGED_ROWS || cell.row < JUDGED_ROWS)) opening.add(labels.at(-1) ?? '');
  });
  const labels = [...opening].map(foldText);
  const known = labels.filter((key) => vocabularyOf(pattern).has(key)).length;
  const fit = known / Math.max(1, labels.length + (headers.length > 0 ? 0 : unreadRows(grid, pattern, fields).length));
  const least = inPlace && known >= 2 && headers.length === 0 ? LEAST_KNOWN_IN_PLACE : LEAST_KNOWN;
  const learnedHere = exact && known === labels.length && known > 0;
  if ((fit < least && !learnedHere) || (known < 2 && !inPlace && vocabularyOf(pattern).size > 1)) return undefined;
  if (headers.length === 0 && fit < 1 && hasHeaderRow(grid, pattern)) return undefined;
  const score = known * fit + (exact ? 0.5 : 0) + 0.25 * (known / vocabularyOf(pattern).size);
  // Any two sites about one thing share a few labels.
  const enough = known >= Math.max(3, Math.min(MANY_LABELS, vocabularyOf(pattern).size / 2));
  return { grid, pattern, fields, score, strong: fit >= STRONGLY_KNOWN && (enough || exact) };
}

/** A model, indexed for reading many pages. */
export class Matcher {
  private readonly byWord = new Map<string, Pattern[]>();
  private readonly byPlace = new Map<string, Pattern[]>();
  private readonly asideByFingerprint = new Map<string, SetAside>();
  private readonly textsByKind: Map<string, Pattern[]>;
  private readonly asideByPlace: Map<string, SetAside[]>;
  private readonly asideByWord = new Map<string, SetAside[]>();

  /** Patterns that a person corrected or brought back, by id. */
  private readonly corrected: Map<string, Pattern>;

  constructor(readonly model: Model) {
    const ids = new Set([...model.superseded, ...model.broughtBack].map(({ id }) => id));
    this.corrected = new Map(model.patterns.flatMap((pattern) => (ids.has(pattern.id) ? [[pattern.id, pattern]] : [])));
    const setAside = [...model.setAside, ...model.broughtBack];
    this.textsByKind = groupBy(
      model.patterns.filter(({ text }) => text),
      ({ kind }) => kind,
    );
    for (const pattern of [...model.patterns, ...model.superseded.filter(({ id }) => this.corrected.has(id))]) {
      if (pattern.text) continue;
      for (const word of vocabularyOf(pattern)) getOrInsert(this.byWord, unpadded(word), () => []).push(pattern);
      const wordless = ![...vocabularyOf(pattern)].some((key) => /\p{L}/u.test(key));
      const places = isHeadless(pattern) || wordless || pattern.rounds ? unique(pattern.paths.map(loosePath)) : [];
      for (const place of places) getOrInsert(this.byPlace, place, () => []).push(pattern);
    }
    for (const entry of setAside) {
      for (const fingerprint of entry.fingerprints) this.asideByFingerprint.set(fingerprint, entry);
      if (!isUnreadable(entry)) for (const key of entry.keys) getOrInsert(this.asideByWord, key, () => []).push(entry);
    }
    const unreadable = setAside.filter(isUnreadable);
    this.asideByPlace = groupBy(unreadable, ({ path }) => loosePath(path));
  }

  private fitsOf(grid: Grid, words: readonly string[], misread: PageMatch['misread']): Fit[] {
    const hits = tally(words.flatMap((word) => this.byWord.get(word)?.slice(0, COMMON_WORD_PATTERNS) ?? []));
    const rank = ([pattern, count]: [Pattern, number]): number => count + count / vocabularyOf(pattern).size;
    const ranked = [...hits].sort((a, b) => rank(b) - rank(a)).slice(0, CANDIDATE_PATTERNS);
    const likely = ranked.filter(([, count]) => count >= (ranked[0]?.[1] ?? 0) / 2).map(([pattern]) => pattern);
    return unique([...likely, ...(this.byPlace.get(loosePath(grid.path)) ?? [])]).flatMap((pattern) => {
      const fit = fitOf(grid, pattern);
      const read = fit && this.corrected.has(pattern.id) ? this.asCorrected(grid, pattern.id) : fit;
      if (fit && this.corrected.has(pattern.id)) misread.set(grid, pattern.id);
      return fit && read ? { ...fit, ...read } : [];
    });
  }

  /** A table in which the corrected pattern finds nothing is not explained by it. */
  private asCorrected(grid: Grid, id: string): TableMatch | undefined {
    const pattern = this.corrected.get(id);
    const fields = pattern ? readTable(grid, pattern) : [];
    return pattern && fields.some(({ role }) => role !== 'title') ? { pattern, fields } : undefined;
  }

  /** Moves the tables that were brought back to the page's own. They give a page its kind only if it has no others. */
  private bringBack(match: PageMatch): PageMatch {
    const { patterns, kinds } = this.model;
    for (const [grid, { id }] of match.setAside) {
      const read = this.asCorrected(grid, id);
      if (!read) continue;
      const { kind } = read.pattern;
      if (!match.kind && patterns.every((other) => other.kind !== kind || this.corrected.has(other.id)))
        match.kind = kinds.find((one) => one.id === kind);
      if (match.kind?.id !== kind) continue;
      match.tables.set(grid, read);
      match.setAside.delete(grid);
    }
    return match;
  }

  /** A table with no template is known again by its place and by what text it keeps from page to page. */
  private unreadableLike(grid: Grid, words: readonly string[]): SetAside | undefined {
    return this.asideByPlace.get(loosePath(grid.path))?.find(({ keys, width }) => {
      if (keys.length > 0) return share(keys, (key) => words.includes(key)) >= 0.5;
      return width === grid.width && !filledCells(grid.rows).some(isMarkedLabel);
    });
  }

  /** Tables set aside earlier that an unmatched one may be a sibling of. */
  resembling(grid: Grid): SetAside[] {
    const words = allWords(grid);
    const hits = tally(words.flatMap((word) => this.asideByWord.get(word)?.slice(0, COMMON_WORD_PATTERNS) ?? []));
    return [...hits].flatMap(([entry, count]) =>
      count >= Math.max(1, Math.min(entry.keys.length, words.length) / 3) ? entry : [],
    );
  }

  /** The page's tables, and then its text by the patterns of its kind. */
  read(page: Page, given?: string): PageMatch {
    const match = this.match(page, given);
    this.addTexts(page, match);
    return match;
  }

  addTexts(page: Page, { kind, tables }: PageMatch): void {
    addBoundTexts(page, tables, this.textsByKind.get(kind?.id ?? '') ?? [], kind?.subject ?? null);
  }

  /** The columns that a person has taught for a kind. They are read last, from the records of the other patterns. */
  taughtFor(kind: PageKind | undefined): Pattern[] {
    const patterns = this.textsByKind.get(homeKind(this.model, kind?.id ?? '')) ?? [];
    return patterns.filter(({ text }) => text?.source === 'taught');
  }

  /** Whether sibling pages have shown which text of the kind is its template's own. */
  knowsOwnText(kind: PageKind | undefined): boolean {
    const patterns = this.textsByKind.get(kind?.id ?? '') ?? [];
    return patterns.some(({ text, evidence }) => text?.source === 'template' && evidence.source === 'siblings');
  }

  /** Tables only. `given` is the id of the page's kind, where that is settled. */
  match(page: Page, given?: string): PageMatch {
    const setAside = new Map<Grid, SetAside>();
    const open = new Map<Grid, string[]>();
    for (const grid of allGrids(page.grids).filter(mayHoldData)) {
      const entry = this.asideByFingerprint.get(grid.fingerprint);
      if (entry) setAside.set(grid, entry);
      else open.set(grid, allWords(grid));
    }
    const misread: PageMatch['misread'] = new Map();
    const fitsByKind = groupBy(
      [...open].flatMap(([grid, words]) => this.fitsOf(grid, words, misread)),
      ({ pattern }) => pattern.kind,
    );
    const hasNewTables = (): boolean => [...open].some(([grid, words]) => !this.unreadableLike(grid, words));
    const bestFits = ({ id }: PageKind): Fit[] =>
      [...groupBy(fitsByKind.get(id) ?? [], ({ grid }) => grid).values()].flatMap(
        (ofGrid) => maxBy(ofGrid, ({ score }) => score) ?? [],
      );
    const { kinds } = this.model;
    const kind = kinds.find(({ id }) => id === given) ?? chooseKind(page, kinds, bestFits, hasNewTables);
    const tables = new Map<Grid, TableMatch>(kind && bestFits(kind).map((fit) => [fit.grid, fit]));
    const unmatched: Grid[] = [];
    for (const [grid, words] of open) {
      const entry = tables.has(grid) || misread.has(grid) ? undefined : this.unreadableLike(grid, words);
      if (entry) setAside.set(grid, entry);
      else if (!tables.has(grid)) unmatched.push(grid);
    }
    for (const grid of tables.keys()) misread.delete(grid);
    return this.bringBack({ kind, tables, setAside, unmatched, misread });
  }
}
