/** The work that runs in the pool. These threads never load SQLite, so one that dies takes nothing else with it. */

import { inflateRawSync } from 'node:zlib';
import { sum, unique } from '../collections.ts';
import { causeOf } from '../errors.ts';
import { loadPage } from '../page/load-page.ts';
import { filledCells, type Grid, type Page } from '../page/page.ts';
import { decodeHtml } from '../page/parse-html.ts';
import { interpretPage, type TableRead } from '../tisp/apply/interpret-page.ts';
import { Matcher } from '../tisp/apply/match-tables.ts';
import { unreadRemarks, unreadRows } from '../tisp/apply/unread-rows.ts';
import type { PatternChange } from '../tisp/changes.ts';
import { findChanges } from '../tisp/find-changes.ts';
import { learnSite, type Lesson } from '../tisp/learn/learn-site.ts';
import type { Round } from '../tisp/learn/learn-tables.ts';
import { TABLE_TITLE, type Model, type Pattern } from '../tisp/model.ts';
import { subjectOf } from '../tisp/subject.ts';

export interface StoredHtml {
  deflated: Uint8Array;
  encoding: string | null;
}

export interface Models {
  /** What pages are read with. */
  frozen: Model;
  /** The patterns as they were first proposed. Pages are compared with these, so that each page counts as evidence. */
  baseline: Pattern[];
}

/** `Models` as JSON in shared memory: a thread parses it once, however many pages it is sent. */
export interface SharedModels {
  token: string;
  json: SharedArrayBuffer;
}

export interface PageResult {
  kind: string | null;
  subject: string;
  title: string;
  language: string;
  addresses: Page['addresses'];
  /** Some of its bytes were not valid in its encoding. */
  undecodable: boolean;
  tables: TableRead[];
  /** Each record set with its records, as JSON. */
  records: [string, string][];
  changes: PatternChange[];
  setAside: string[];
  /** How many tables nothing explains, and the tables set aside earlier that they resemble. */
  unmatched: number;
  resembles: string[];
  /** Rows of matched tables that have text and no label. */
  unreadRows: number;
}

export interface Failure {
  failure: string;
}

/** The learner sees this many rows from the top of a long table, and a few from its end. */
const SURVEYED_ROWS = 300;
const SURVEYED_LAST_ROWS = 3;
const REPLACEMENT = '\ufffd';

let cached: { token: string; matcher: Matcher; baseline: Map<string, Pattern> } | undefined;

function unpack({ token, json }: SharedModels): NonNullable<typeof cached> {
  if (cached?.token !== token) {
    const { frozen, baseline } = JSON.parse(Buffer.from(json).toString()) as Models;
    cached = {
      token,
      matcher: new Matcher(frozen),
      baseline: new Map(baseline.map((pattern) => [pattern.id, pattern])),
    };
  }
  return cached;
}

function load({ deflated, encoding }: StoredHtml): { page: Page; undecodable: boolean } {
  const bytes = inflateRawSync(deflated);
  const html = decodeHtml(bytes, encoding ?? undefined);
  return { page: loadPage(html), undecodable: html.includes(REPLACEMENT) && !bytes.includes(REPLACEMENT) };
}

function shorten(grid: Grid): void {
  grid.rows.splice(SURVEYED_ROWS, Math.max(0, grid.rows.length - SURVEYED_ROWS - SURVEYED_LAST_ROWS));
  for (const cell of filledCells(grid.rows)) cell.nested.forEach(shorten);
}

/** A page for the learner. One that fails here fails again when it is read, and is reported then. */
export function survey(html: StoredHtml): Page | Failure {
  try {
    const { page } = load(html);
    page.grids.forEach(shorten);
    return page;
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

export function learn(task: { pages: Page[]; models: SharedModels; round: Round; reopened: string[] }): Lesson {
  return learnSite(task.pages, unpack(task.models).matcher, task.round, new Set(task.reopened));
}

export function read(task: { html: StoredHtml; models: SharedModels }): PageResult | Failure {
  const { matcher, baseline } = unpack(task.models);
  try {
    const { page, undecodable } = load(task.html);
    const match = matcher.match(page);
    const { tables, records, sightings, title } = interpretPage(page.grids, match.tables);
    return {
      kind: match.kind?.id ?? null,
      subject: subjectOf({ ...page.names, [TABLE_TITLE]: title ?? '' }, match.kind?.subject ?? null),
      title: page.names.title ?? '',
      language: page.language,
      addresses: page.addresses,
      undecodable,
      tables,
      records: [...records].map(([set, some]) => [set, JSON.stringify(some)]),
      changes: [...sightings].flatMap(([pattern, sighting]) =>
        findChanges(baseline.get(pattern.id) ?? pattern, sighting),
      ),
      setAside: unique([...match.setAside.values()].map(({ id }) => id)),
      unmatched: match.unmatched.length,
      unreadRows: sum(
        [...match.tables],
        ([grid, { pattern, fields }]) => unreadRows(grid, pattern, fields) + unreadRemarks(grid, pattern, fields),
      ),
      resembles: unique(match.unmatched.flatMap((grid) => matcher.resembling(grid)).map(({ id }) => id)),
    };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}
