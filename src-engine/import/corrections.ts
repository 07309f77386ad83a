/** Corrects how a table is read, or brings back one that was set aside. These alone among decisions read pages again. */

import { uniqueBy } from '../base/collections.ts';
import { TispError } from '../messages/errors.ts';
import type { Pool } from '../pool/pool.ts';
import type { DraftResult } from '../pool/viewing-tasks.ts';
import { adjustPattern, keyFor, keyOf } from '../model/changes.ts';
import type { Guidance } from '../grid/correct/guidance.ts';
import { applyCorrection, isPattern, touchedBy, type Correction } from '../model/correction.ts';
import type { Model, Pattern, SetAside } from '../model/model.ts';
import type { Database } from '../project/database.ts';
import { pagesShowing, type PageRef } from '../project/evidence.ts';
import type { History } from '../project/history.ts';
import { applyTaught } from './apply-taught.ts';
import { bindTexts } from './bind-texts.ts';
import { PageRunner } from './page-runner.ts';
import type { Watcher } from '../project/progress.ts';
import { findingsOn, readBatch } from './read-batch.ts';
import { recordBatch, recordSightings } from './record-batch.ts';
import { contentsShowing, shelve, swapReadings } from '../project/shelf.ts';
import { storedHtml, type Content } from '../project/content-store.ts';

export interface CorrectionRequest extends Guidance {
  /** The id of a pattern, or of a table set aside. */
  table: string;
  /** The content whose table the marks were made on. */
  sample?: number | undefined;
}

export type Tools = Watcher & { pool: Pool };

/** Enough pages to meet the usual shapes of row, and few enough to answer each click at once. */
const WITNESSES = 8;

export async function draftFor(
  db: Database,
  history: History,
  { table, sample, ...guidance }: CorrectionRequest,
  pool: Pool,
): Promise<DraftResult & { was: Pattern | SetAside; pages: PageRef[]; given: PageRef[] }> {
  const model = history.frozen();
  const was = [...model.patterns, ...model.setAside].find(({ id }) => id === table);
  if (was && isPattern(was) && was.text)
    throw new TispError('usage', 'This pattern reads no table. Hide its columns, or click text on a page to add one.');
  const pages = await pagesShowing(db, [keyFor.table(table), table], WITNESSES);
  const ordered = uniqueBy([...pages.filter(({ content }) => content === sample), ...pages], ({ content }) => content);
  const htmlOf = await storedHtml(
    db,
    ordered.map(({ content }) => content),
  );
  const draft =
    was && (await pool.run('draft', { pages: ordered.map(({ content }) => htmlOf(content)), model, was, guidance }));
  if (!was || !draft) throw new TispError('unknown-id', 'No page of the project shows this table now.');
  return { ...draft, was, pages, given: ordered };
}

/** What adjustments have proposed stays for them to decide. `before` is the pattern without any of them. */
function withoutProposed(pattern: Pattern, before: Pattern | undefined, proposed: ReadonlySet<string>): Pattern {
  const labels = pattern.labels.flatMap((label) => {
    if (proposed.has(keyFor.label(pattern.id, label.column))) return [];
    return { ...label, optional: label.optional && !proposed.has(keyFor.optional(pattern.id, label.column)) };
  });
  const recordSets = pattern.recordSets.map((set) => ({
    ...set,
    repeats: set.repeats && !proposed.has(keyFor.repeat(set.id)),
  }));
  return { ...pattern, labels, recordSets, paths: before?.paths ?? pattern.paths };
}

/** The columns that a pattern had before keep their order among themselves, and their age. */
function inFormerOrder(pattern: Pattern, before: Pattern | undefined, version: number): Pattern {
  const now = new Map(pattern.labels.map((label) => [label.column, label]));
  const staying = (before?.labels ?? []).filter(({ column }) => now.has(column));
  const stays = new Set(staying.map(({ column }) => column));
  const labels = pattern.labels.map((label) => {
    const former = stays.has(label.column) ? staying.shift() : undefined;
    const since = (former ?? before?.labels[0])?.since ?? version;
    return { ...(now.get(former?.column ?? label.column) ?? label), since };
  });
  return { ...pattern, labels };
}

/** Their stored text takes the place of what was just read, and so of what was taught from that. */
const withKeptText = ({ boundUpTo }: History, contents: readonly Content[]): Content[] =>
  contents.filter(({ id }) => id <= boundUpTo);

/** Reads the pages that a correction touches again, and logs it with all that they then show. */
async function recordCorrection(
  db: Database,
  history: History,
  draft: Correction,
  summary: string,
  tools: Tools,
): Promise<void> {
  const runner = new PageRunner(db, history, tools.pool, tools, history.version + 1);
  await bindTexts(db, history, runner);
  const { pattern, pageKind } = draft;
  const proposed = new Set(history.live.map(({ key }) => key));
  const before = history.baseline().patterns.find(({ id }) => id === pattern.id);
  const correction: Correction = { ...draft, pattern: withoutProposed(pattern, before, proposed) };
  const corrected = (model: Model): Model =>
    applyCorrection({ ...model, kinds: [...model.kinds, ...(pageKind ? [pageKind] : [])] }, correction);

  const contents = await contentsShowing(db, touchedBy(correction, []));
  await shelve(db, contents);
  const models = { frozen: corrected(history.frozen()), baseline: corrected(history.baseline()).patterns };
  const findings = await findingsOn(db, runner, contents, models);
  await applyTaught(db, runner, withKeptText(history, contents), models.frozen);
  await recordSightings(
    db,
    findings.filter(({ change }) => proposed.has(keyOf(change))),
  );
  const shown = findings.flatMap(({ change }) =>
    proposed.has(keyOf(change)) || change.kind === 'label-renamed' ? [] : change,
  );
  const own = shown.filter((change) => change.pattern === pattern.id);
  correction.pattern = inFormerOrder(adjustPattern(correction.pattern, own), before, history.version + 1);
  correction.changes = shown.filter((change) => change.pattern !== pattern.id);
  await history.append({ action: 'correct', correction }, 'person', summary);
}

export async function correct(db: Database, history: History, request: CorrectionRequest, tools: Tools): Promise<void> {
  const { pattern, pageKind, was } = await draftFor(db, history, request, tools.pool);
  if (pattern.labels.length === 0)
    throw new TispError('usage', 'Read this way, the table gives no values. Mark a label, or pick another template.');
  const summary = isPattern(was) ? `Corrected the table "${was.name}"` : `Brought back the table "${pattern.name}"`;
  await recordCorrection(db, history, { pattern, pageKind, was, changes: [] }, summary, tools);
}

/**
 * After a revert, or a decision on new rules of text. Pages that have no reading under what is now in force are read
 * again, as a new batch would be.
 */
export async function followCorrections(
  db: Database,
  history: History,
  tools: Tools,
  automatic = false,
): Promise<void> {
  const contents = await swapReadings(db, history);
  if (contents.length === 0) return;
  const runner = new PageRunner(db, history, tools.pool, tools);
  await bindTexts(db, history, runner);
  const models = { frozen: history.frozen(), baseline: history.baseline().patterns };
  await recordBatch(db, history, await readBatch(db, runner, contents, models), contents.length, automatic);
  await applyTaught(db, runner, withKeptText(history, contents), models.frozen);
}
