/** The evidence for one adjustment: what it would change, its values, and a page that differs beside one that fits. */

import {
  evidenceOf,
  isPatternChange,
  keyFor,
  patternsOf,
  type Change,
  type LearnedAgain,
  type NewLayout,
} from '../model/changes.ts';
import { labelsByColumn, patternsInUse, type Model } from '../model/model.ts';
import { sketchOf, type Sketch } from '../model/sketch.ts';
import type { Database } from './database.ts';
import { adjustmentsById, sameAsCandidates } from './decisions.ts';
import { pagesShowing, type PageRef } from './evidence.ts';
import type { Adjustment, History } from './history.ts';
import { settledBy } from './merge-verdicts.ts';
import { loadReadings } from './page-layouts.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';

/** The arguments for the `page` command. */
export interface Exhibit extends PageRef {
  table?: string | undefined;
  columns?: string[] | undefined;
  near?: string[];
}

export interface AdjustmentDetail {
  patterns: { before: Sketch | null; after: Sketch }[];
  samples: { page: string; label: string; value: string }[];
  differs: Exhibit | null;
  fits: Exhibit | null;
  /** The columns that a new label can be declared the same as, likeliest first. */
  sameAs: { column: string; name: string; missingHere: boolean }[];
  /** For learning again: the first rows, as they are and as they would be. */
  glances?: Pick<LearnedAgain, 'before' | 'after'>;
  /** For a new layout: which of its columns goes into which. */
  layout?: Pick<NewLayout, 'pairs' | 'pagesInBoth'>;
}

const [SAMPLED_PAGES, SAMPLES, SAMPLE_LENGTH] = [6, 6, 200];

/** The columns to point out on a page that differs, and on one that fits. */
function columnsOf(change: Change): [differs?: string[], fits?: string[]] {
  if (change.kind === 'label-added') return [[change.label.column]];
  if (change.kind === 'label-optional') return [undefined, [change.column]];
  return change.kind === 'label-renamed' ? [[change.from], [change.into]] : [];
}

/** The columns that stand before the one that a change is about, the nearest first. */
function neighboursOf({ patterns }: Model, table: string | undefined, [column]: readonly string[]): string[] {
  const columns = patterns.find(({ id }) => id === table)?.labels.map((label) => label.column) ?? [];
  return columns.slice(0, Math.max(0, columns.indexOf(column ?? ''))).reverse();
}

function patternsAround(
  history: History,
  adjustment: Adjustment,
  tables: readonly string[],
): AdjustmentDetail['patterns'] {
  const { change } = adjustment;
  const own = new Set([adjustment, ...settledBy(adjustment, history)].map(({ id }) => id));
  const brought = patternsOf(change).length > 0;
  // A change to a table that is itself pending is shown as if that table were approved.
  const stands = (other: Adjustment): boolean => other.status === 'approved' || patternsOf(other.change).length > 0;
  const before = history.modelWith((other) => stands(other) && !own.has(other.id));
  const after = history.modelWith((other) => stands(other) || own.has(other.id));
  return patternsInUse(after.patterns).flatMap((pattern) => {
    if (!tables.includes(pattern.id)) return [];
    const earlier = brought ? undefined : before.patterns.find(({ id }) => id === pattern.id);
    return { before: earlier ? sketchOf(earlier, before.merges) : null, after: sketchOf(pattern, after.merges) };
  });
}

async function samplesOn(
  db: Database,
  model: Model,
  pages: readonly PageRef[],
  tables: readonly string[],
  columns: readonly string[] | undefined,
): Promise<AdjustmentDetail['samples']> {
  const readingOf = await loadReadings(
    db,
    pages.map(({ content }) => content),
  );
  const labels = labelsByColumn(model);
  return pages
    .flatMap(({ name, content }) => {
      const reading = readingOf(content);
      return [...reading.records.values()]
        .flatMap((records) => records.slice(0, SAMPLES).flatMap(({ values }) => values))
        .filter(
          ({ column, table }) => columns?.includes(column) ?? tables.includes(reading.tables[table]?.pattern ?? ''),
        )
        .slice(0, Math.ceil(SAMPLES / pages.length))
        .map(({ column, text }) => ({
          page: name,
          label: labels.get(column)?.path.at(-1) ?? '',
          value: text.slice(0, SAMPLE_LENGTH),
        }));
    })
    .slice(0, SAMPLES);
}

export async function adjustmentDetail(db: Database, history: History, id: number): Promise<AdjustmentDetail> {
  const [adjustment] = adjustmentsById(history, [id]) as [Adjustment];
  const { change } = adjustment;
  const key = evidenceOf(change);
  const bare = { patterns: [], samples: [], differs: null, fits: null, sameAs: [] };
  if (change.kind === 'learned-again') return { ...bare, glances: { before: change.before, after: change.after } };
  if (change.kind === 'new-layout') {
    const [[differs = null], [fits = null]] = [
      await pagesShowing(db, [key], 1),
      await pagesShowing(db, [keyFor.kind(change.into)], 1),
    ];
    return { ...bare, differs, fits, layout: { pairs: change.pairs, pagesInBoth: change.pagesInBoth } };
  }
  const tables = isPatternChange(change) ? [change.pattern] : patternsOf(change).map((one) => one.id);
  const table = change.kind === 'new-page-kind' ? undefined : tables[0];
  const [differing, fitting] = columnsOf(change);
  const model = history.everything();
  const near = neighboursOf(model, table, differing ?? fitting ?? []);

  const peers =
    change.kind === 'new-page-kind'
      ? history.current().kinds.map((kind) => keyFor.kind(kind.id))
      : [change.kind === 'new-table' ? keyFor.kind(change.pattern.kind) : keyFor.table(change.pattern)];
  const showing = await pagesShowing(db, [key], SAMPLED_PAGES);
  const [fits] = await pagesShowing(db, peers, 1, [key]);
  const sampled = change.kind === 'label-optional' ? await pagesShowing(db, peers, SAMPLED_PAGES, [key]) : showing;

  const missing = await db.all<{ element: string }>(
    'SELECT element FROM sightings WHERE content = ?',
    showing[0]?.content ?? 0,
  );
  const gone = new Set(missing.map(({ element }) => element));
  const sameAs = sameAsCandidates(history, change, planDatasets(model)).map(({ label, name }) => {
    return { column: label.column, name, missingHere: gone.has(keyFor.optional(table ?? '', label.column)) };
  });
  return {
    patterns: patternsAround(history, adjustment, tables),
    samples:
      change.kind === 'text-relearned'
        ? change.differences.samples
        : await samplesOn(db, model, sampled, tables, differing ?? fitting),
    differs: showing[0] ? { ...showing[0], table, columns: differing, near } : null,
    fits: fits ? { ...fits, table: change.kind === 'new-table' ? undefined : table, columns: fitting, near } : null,
    sameAs: sameAs.sort((a, b) => Number(b.missingHere) - Number(a.missingHere)),
  };
}
