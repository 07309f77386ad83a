/** Writes what a batch has shown into the log: as version 1 if it is the first, and otherwise as adjustments. */

import { groupBy } from '../base/collections.ts';
import { isOtherText } from '../extract/bind/read-bound.ts';
import { plural } from '../messages/plural.ts';
import {
  adjustPattern,
  applyChanges,
  keyFor,
  keyOf,
  needsAPerson,
  patternsOf,
  type Change,
  type PatternChange,
} from '../model/changes.ts';
import { emptyModel, labelsByColumn, patternsInUse, type Model, type Pattern } from '../model/model.ts';
import type { Database } from '../project/database.ts';
import { decide } from '../project/decisions.ts';
import type { Adjustment, History } from '../project/history.ts';
import type { BatchResult, Finding } from './read-batch.ts';

/** A label that this share of a batch lacks may have gone from the site. */
const GONE = 0.5;

/** Two labels that any page shows together are two columns, whatever the other pages suggest. */
function isPlausible({ change }: Finding, findings: BatchResult['findings']): boolean {
  if (change.kind !== 'label-renamed') return true;
  const without = new Set(findings.get(keyFor.optional(change.pattern, change.into))?.evidence);
  return (
    findings.get(keyFor.label(change.pattern, change.from))?.evidence.every((content) => without.has(content)) ?? false
  );
}

/** A new table or kind is proposed whole, with all that the batch showed of it. */
function wholeProposals({ changes, findings }: BatchResult): Change[] {
  const byPattern = groupBy(
    [...findings.values()].map(({ change }) => change),
    ({ pattern }) => pattern,
  );
  const folded = changes
    .flatMap(patternsOf)
    .map((pattern): Pattern => adjustPattern(pattern, byPattern.get(pattern.id) ?? []));
  const byKind = groupBy(folded, ({ kind }) => kind);
  const kinds = changes.flatMap((change) =>
    change.kind === 'new-page-kind' ? { ...change, patterns: byKind.get(change.pageKind.id) ?? [] } : [],
  );
  const fresh = new Set(kinds.map(({ pageKind }) => pageKind.id));
  return [
    ...kinds,
    ...folded.flatMap((pattern): Change[] => (fresh.has(pattern.kind) ? [] : [{ kind: 'new-table', pattern }])),
  ];
}

/** The hidden column of other text asks nothing of a person, unless it would be all that a sheet has, and so hide it. */
function isImplied(change: PatternChange, { patterns }: Model): boolean {
  if (change.kind !== 'label-added' || !change.label.aside || !isOtherText({ labels: change.label.path })) return false;
  const kind = patterns.find(({ id }) => id === change.pattern)?.kind;
  return patterns.some((one) => one.kind === kind && one.labels.some(({ set }) => set === change.label.set));
}

/**
 * Tells the adjustments that would hold back no value in sight, and so are no question for a person: those about what is
 * hidden, and labels that only some pages lack. One that a whole batch lacks may have gone, or have been renamed.
 */
function idleAmong(
  made: readonly Adjustment[],
  model: Model,
  findings: readonly Finding[],
  pages: number,
): (one: Adjustment) => boolean {
  const labels = labelsByColumn(model);
  const renamed = new Set(
    made.flatMap(({ change }) => (change.kind === 'label-renamed' ? [change.from, change.into] : [])),
  );
  const evidence = new Map(findings.map(({ change, evidence: contents }) => [keyOf(change), contents.length]));
  const isHidden = (pattern: Pattern | undefined): boolean => pattern?.labels.every(({ aside }) => aside) === true;
  return ({ change, key }) => {
    if (change.kind === 'label-added') return change.label.aside !== undefined && !renamed.has(change.label.column);
    if (change.kind === 'label-optional')
      return (
        !renamed.has(change.column) &&
        (labels.get(change.column)?.aside !== undefined || (evidence.get(key) ?? 0) < GONE * pages)
      );
    if (change.kind === 'new-table') return isHidden(change.pattern);
    return (
      (change.kind === 'new-path' || change.kind === 'rows-repeat') &&
      isHidden(model.patterns.find(({ id }) => id === change.pattern))
    );
  };
}

export function recordSightings(db: Database, findings: readonly Finding[]): Promise<void> {
  return db.insert(
    'INSERT OR IGNORE INTO sightings',
    findings.flatMap(({ change, evidence }) => evidence.map((content) => [keyOf(change), content])),
  );
}

export async function recordBatch(
  db: Database,
  history: History,
  result: BatchResult,
  pages: number,
  automatic: boolean,
): Promise<void> {
  const { setAside, thresholds, findings } = result;
  const whole = wholeProposals(result);
  if (!history.learned) {
    const model = applyChanges({ ...emptyModel(), thresholds, setAside }, whole);
    const summary = `Learned ${plural(patternsInUse(model.patterns).length, 'pattern')} from ${plural(pages, 'page')}`;
    return history.append({ action: 'learn', model }, 'automatic', summary);
  }

  const fresh = new Set(whole.flatMap(patternsOf).map(({ id }) => id));
  const shown = [...findings.values()].filter(
    (finding) => !fresh.has(finding.change.pattern) && isPlausible(finding, findings),
  );
  await recordSightings(db, shown);

  const before = history.adjustments.length;
  const proposed = new Set(history.live.map(({ key }) => key));
  const model = history.baseline();
  const found = groupBy(
    shown.flatMap(({ change }) => (proposed.has(keyOf(change)) ? [] : change)),
    (change) => isImplied(change, model),
  );
  const changes = [...whole.filter((change) => !proposed.has(keyOf(change))), ...(found.get(false) ?? [])];
  const summary = `${plural(pages, 'page')} proposed ${plural(changes.length, 'adjustment')}`;
  await history.append(
    { action: 'propose', changes, implied: found.get(true), setAside, thresholds },
    'automatic',
    summary,
  );
  const made = history.adjustments.slice(before);
  const isSafe = automatic
    ? ({ change }: Adjustment): boolean => !needsAPerson(change)
    : idleAmong(made, history.everything(), shown, pages);
  await decide(history, 'approve', made.filter(isSafe), 'automatic');
}
