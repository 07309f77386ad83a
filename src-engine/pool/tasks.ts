/** The work that runs in the pool. These threads never load SQLite, so one that dies takes nothing else with it. */

import { unique } from '../base/collections.ts';
import { causeOf } from '../messages/errors.ts';
import type { Page } from '../extract/page.ts';
import { hasHardlyAnyText } from '../extract/kinds/empty-pages.ts';
import { familyMarksOf, type FamilyMarks } from '../extract/kinds/families.ts';
import { marksOf } from '../extract/kinds/marks.ts';
import { GAVE_ERROR } from '../model/remarks.ts';
import { CUT_SHORT } from '../html/trim-cut.ts';
import type { Interpretation } from '../extract/interpret-page.ts';
import { findLeftOut } from '../extract/left-out.ts';
import type { LeftOut } from '../model/left-out.ts';
import { straysOn } from '../extract/bind/strays.ts';
import type { PatternChange } from '../model/changes.ts';
import { findChanges } from '../model/find-changes.ts';
import { learnSite, type Lesson } from '../extract/learn/learn-site.ts';
import type { Round } from '../extract/learn/learn-tables.ts';
import { ownName, PAGE_SET, sameSets, TABLE_TITLE } from '../model/model.ts';
import { subjectOf } from '../extract/kinds/subject.ts';
import { readPage, saysNothing, type ReadingOptions } from '../extract/read-page.ts';
import { addTaught } from '../teach/read-taught.ts';
import { loadForLearning, open, pack, unpack, type Packed, type SharedModels, type StoredHtml } from './task-inputs.ts';
import type { TableRead } from '../model/records.ts';
import { writeRecords } from '../model/stored-records.ts';

export { bindKind, placePage, relearn } from './binding-tasks.ts';
export { drawChart, fileTables, surroundings, wantedColumns } from './exploring-tasks.ts';
export { forms, outline } from './form-tasks.ts';
export { queryWithRegexp } from './query-task.ts';
export { pick } from './picking-task.ts';
export { applyTaught, teach } from './teaching-task.ts';
export { draft, preview } from './viewing-tasks.ts';

export interface PageResult {
  kind: string | null;
  subject: string;
  title: string;
  language: string;
  addresses: Page['addresses'];
  /** Some of its bytes were not valid in its encoding. */
  undecodable: boolean;
  remark: string | null;
  tables: TableRead[];
  /** Each record set with its records, as they are stored. */
  records: [string, string][];
  changes: PatternChange[];
  /** The ids of the tables that it has and that give it no values: set aside, or corrected so that they do not fit. */
  setAside: string[];
  /** How many tables nothing explains, and the tables set aside earlier that they resemble. */
  unmatched: number;
  resembles: string[];
  /** For a page that has text and is of no known kind: the marks by which to find its siblings. */
  family: FamilyMarks | undefined;
  leftOut: LeftOut[];
  /** The sorts of text in sight that it has no column for. */
  strays: number[];
  /** The page's first labels and values, to be shown while the import goes on. */
  glimpse: [string, string][];
  packed: Packed | undefined;
}

export interface Failure {
  failure: string;
}

const [GLIMPSED_VALUES, GLIMPSED_LENGTH] = [8, 60];

function glimpseOf({ records, sightings }: Interpretation): PageResult['glimpse'] {
  const labels = [...sightings.values()].map((sighting) => sighting.labels);
  const firsts = [PAGE_SET, ...records.keys()].map((set) =>
    (records.get(set)?.[0]?.values ?? []).flatMap(({ column, text }): PageResult['glimpse'] => {
      const label = labels.find((byColumn) => byColumn.has(column))?.get(column);
      return label?.aside || label?.role === 'title' ? [] : [[ownName(label), text.slice(0, GLIMPSED_LENGTH)]];
    }),
  );
  return firsts.find(({ length }) => length > 0)?.slice(0, GLIMPSED_VALUES) ?? [];
}

function remarkOn(page: Page, { records, sightings }: Interpretation): string | null {
  if (page.brokenScripts > 0) return 'some JSON-LD is not valid, and was left out';
  const hidden = new Set(
    [...sightings.values()].flatMap(({ labels }) =>
      [...labels.values()].flatMap(({ aside, column }) => (aside ? column : [])),
    ),
  );
  const empty = [...records.values()].flat().every(({ values }) => values.every(({ column }) => hidden.has(column)));
  if (empty && marksOf(page).error) return GAVE_ERROR;
  return empty && page.scripted && hasHardlyAnyText(page.tree)
    ? 'nothing shows until scripts run, which TISP never lets them do; save such pages from a browser once they have loaded'
    : null;
}

/** A page for the learner. One that fails here fails again when it is read, and is reported then. */
export function survey(html: StoredHtml): Packed | Failure {
  try {
    return pack(open(html));
  } catch (error) {
    return { failure: causeOf(error) };
  }
}

/** A page that cannot be loaded is reported when it is read. */
function unlessRefused(source: StoredHtml | Packed): Page | undefined {
  try {
    return loadForLearning(source);
  } catch {
    return undefined;
  }
}

export function learn(task: {
  pages: (StoredHtml | Packed)[];
  models: SharedModels;
  round: Round;
  reopened: string[];
}): Lesson {
  const pages = task.pages.flatMap((source) => unlessRefused(source) ?? []);
  return learnSite(pages, unpack(task.models).matcher, task.round, new Set(task.reopened));
}

export interface Reading extends ReadingOptions {
  source: StoredHtml | Packed;
  /** If the learner will want the page, it comes back packed. */
  keep: boolean;
}

/** A message costs as much as reading a small page, so several go in one. */
export function read({ pages, models }: { pages: Reading[]; models: SharedModels }): (PageResult | Failure)[] {
  return pages.map((page) => resultOf(page, models));
}

function resultOf(task: Reading, models: SharedModels): PageResult | Failure {
  const { matcher, baseline } = unpack(models);
  try {
    const loaded = open(task.source);
    const { undecodable, cutShort } = loaded;
    const { page, match, waits, interpretation } = readPage(loaded.page, matcher, task);
    const family = match.kind || saysNothing(page) ? undefined : familyMarksOf(page);

    const { tables, records, sightings, title } = interpretation;
    addTaught(
      { ...page, title: page.names.title ?? '', tables, records, sameSets: sameSets(matcher.model) },
      waits ? [] : matcher.taughtFor(match.kind),
    );
    return {
      kind: match.kind?.id ?? null,
      subject:
        interpretation.subject ?? subjectOf({ ...page.names, [TABLE_TITLE]: title ?? '' }, match.kind?.subject ?? null),
      title: page.names.title ?? '',
      language: page.language,
      addresses: page.addresses,
      undecodable,
      remark: cutShort ? CUT_SHORT : remarkOn(page, interpretation),
      tables,
      records: [...records].map(([set, some]) => [set, writeRecords(some)]),
      changes: [...sightings]
        .flatMap(([pattern, sighting]) => findChanges(baseline.get(pattern.id) ?? pattern, sighting))
        // What a cut page lacks says nothing of the site.
        .filter(({ kind }) => !cutShort || (kind !== 'label-optional' && kind !== 'label-renamed')),
      setAside: unique([...[...match.setAside.values()].map(({ id }) => id), ...match.misread.values()]),
      unmatched: match.unmatched.length,
      leftOut: waits ? [] : findLeftOut(match, interpretation, matcher.knowsOwnText(match.kind)),
      family,
      strays: straysOn(page, match.tables),
      glimpse: glimpseOf(interpretation),
      resembles: unique(match.unmatched.flatMap((grid) => matcher.resembling(grid)).map(({ id }) => id)),
      packed: task.keep && (!match.kind || match.unmatched.length > 0) ? pack(loaded) : undefined,
    };
  } catch (error) {
    return { failure: causeOf(error) };
  }
}
