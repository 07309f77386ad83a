/** The work that runs in the pool. These threads never load SQLite, so one that dies takes nothing else with it. */

import { sum, unique } from '../collections.ts';
import { causeOf } from '../errors.ts';
import type { Page } from '../page/page.ts';
import { interpretPage, type Interpretation, type TableRead } from '../tisp/apply/interpret-page.ts';
import { unreadRemarks, unreadRows } from '../tisp/apply/unread-rows.ts';
import type { PatternChange } from '../tisp/changes.ts';
import { findChanges } from '../tisp/find-changes.ts';
import { learnSite, type Lesson } from '../tisp/learn/learn-site.ts';
import type { Round } from '../tisp/learn/learn-tables.ts';
import { ownName, PAGE_SET, TABLE_TITLE } from '../tisp/model.ts';
import { subjectOf } from '../tisp/subject.ts';
import { load, loadForLearning, unpack, type SharedModels, type StoredHtml } from './task-inputs.ts';

export { draft, preview } from './viewing-tasks.ts';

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
  /** The ids of the tables that it has and that give it no values: set aside, or corrected so that they do not fit. */
  setAside: string[];
  /** How many tables nothing explains, and the tables set aside earlier that they resemble. */
  unmatched: number;
  resembles: string[];
  /** Rows of matched tables that have text and no label. */
  unreadRows: number;
  /** The page's first labels and values, to be shown while the import goes on. */
  glimpse: [string, string][];
}

export interface Failure {
  failure: string;
}

const [GLIMPSED_VALUES, GLIMPSED_LENGTH] = [8, 60];

function glimpseOf({ records, sightings }: Interpretation): PageResult['glimpse'] {
  const firsts = [PAGE_SET, ...records.keys()].map((set) => records.get(set)?.[0]?.values ?? []);
  const values = firsts.find(({ length }) => length > 0)?.slice(0, GLIMPSED_VALUES) ?? [];
  const labels = [...sightings.values()].map((sighting) => sighting.labels);
  return values.map(({ column, text }) => [
    ownName(labels.find((byColumn) => byColumn.has(column))?.get(column)),
    text.slice(0, GLIMPSED_LENGTH),
  ]);
}

/** A page for the learner. One that fails here fails again when it is read, and is reported then. */
export function survey(html: StoredHtml): Page | Failure {
  try {
    return loadForLearning(html);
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
    const interpretation = interpretPage(page.grids, match.tables);
    const { tables, records, sightings, title } = interpretation;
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
      setAside: unique([...[...match.setAside.values()].map(({ id }) => id), ...match.misread.values()]),
      unmatched: match.unmatched.length,
      unreadRows: sum(
        [...match.tables],
        ([grid, { pattern, fields }]) => unreadRows(grid, pattern, fields) + unreadRemarks(grid, pattern, fields),
      ),
      glimpse: glimpseOf(interpretation),
      resembles: unique(match.unmatched.flatMap((grid) => matcher.resembling(grid)).map(({ id }) => id)),
    };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}
