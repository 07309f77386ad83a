/** Decisions on adjustments, and going back. Each appends one entry to the log. */

import type { DatasetPlan, KindPlan } from '../dataset/plan.ts';
import { TispError } from '../messages/errors.ts';
import { plural } from '../messages/plural.ts';
import { keyFor, type Change } from '../model/changes.ts';
import { idFor } from '../model/choices.ts';
import { homeKind } from '../model/model.ts';
import { changeDescriber } from '../model/describe-change.ts';
import type { Database } from './database.ts';
import { swapImport } from './displaced.ts';
import type { Adjustment, Author, Entry, History } from './history.ts';
import { approving, rejecting } from './merge-verdicts.ts';
import { planDatasets } from '../dataset/plan-datasets.ts';

export function adjustmentsById(history: History, ids: readonly number[]): Adjustment[] {
  return ids.map((id) => {
    const adjustment = history.adjustments[id - 1];
    if (!adjustment) throw new TispError('unknown-id', `There is no adjustment ${id}. "tisp adjustments" lists them.`);
    return adjustment;
  });
}

/** Gives the adjustments whose status changed. If nothing did, there is no new version. */
export async function decide(
  history: History,
  action: 'approve' | 'reject',
  chosen: readonly Adjustment[],
  by: Author,
): Promise<Adjustment[]> {
  const { choices, ...verdicts } = (action === 'approve' ? approving : rejecting)(history, chosen);
  const approve = verdicts.approve.filter(({ status }) => status !== 'approved');
  const reject = verdicts.reject.filter(({ status }) => status !== 'rejected');
  const [own, others] = action === 'approve' ? [approve, reject] : [reject, approve];
  const merges = Object.keys(choices).length > 0;
  const [first = merges ? chosen[0] : undefined] = own;
  if (!first) return [];
  const what =
    chosen.length === 1
      ? `no. ${first.id}: ${changeDescriber(history.everything())(first.change).summary}`
      : plural(own.length, 'adjustment');
  const summary = `${action === 'approve' ? 'Approved' : 'Rejected'} ${what}${by === 'automatic' ? ' (automatically)' : ''}`;
  const idsOf = (some: Adjustment[]): number[] => some.map(({ id }) => id);
  const entry: Entry =
    merges || others.length > 0
      ? { action: 'choose', choices, approve: idsOf(approve), reject: idsOf(reject) }
      : { action, adjustments: idsOf(own) };
  await history.append(entry, by, summary);
  return [...own, ...others];
}

/** The label that a change would bring, with its pattern. */
function newLabelOf(change: Change): { pattern: string; column: string } | undefined {
  if (change.kind === 'label-renamed') return { pattern: change.pattern, column: change.from };
  return change.kind === 'label-added' ? { pattern: change.pattern, column: change.label.column } : undefined;
}

/** The approved columns of the dataset that a new label would join. */
export function sameAsCandidates(
  history: History,
  change: Change,
  plans: Map<string, KindPlan>,
): DatasetPlan['columns'] {
  const fresh = newLabelOf(change);
  const { kind } = history.baseline().patterns.find(({ id }) => id === fresh?.pattern) ?? {};
  const plan = plans.get(homeKind(history.current(), kind ?? ''));
  const home = plan?.homes.get(plan.labels.get(fresh?.column ?? '')?.set ?? 'none');
  const approved = new Set(history.current().patterns.flatMap(({ labels }) => labels.map(({ column }) => column)));
  const merged = planDatasets(history.current()).get(kind ?? '')?.merges;
  return (home?.columns ?? []).filter(
    ({ label: { column } }) => column !== fresh?.column && approved.has(column) && !merged?.has(column),
  );
}

/** Approves a new label as another name for a column. That settles any rename proposed for it, one way or the other. */
export async function declareSame(history: History, id: number, column: string): Promise<void> {
  const [{ change }] = adjustmentsById(history, [id]) as [Adjustment];
  const model = history.everything();
  const fresh = newLabelOf(change);
  const target = sameAsCandidates(history, change, planDatasets(model)).find(({ label }) => label.column === column);
  const kind = model.patterns.find((pattern) => pattern.id === fresh?.pattern)?.kind;
  if (!fresh || !target || kind === undefined)
    throw new TispError('usage', 'Only a new column can be the same as another, and only as one of its own dataset.');
  const keys = [keyFor.label(fresh.pattern, fresh.column), keyFor.optional(fresh.pattern, column)];
  const [approve, reject]: [number[], number[]] = [[], []];
  for (const other of history.live) {
    const into = other.change.kind === 'label-renamed' && other.change.from === fresh.column && other.change.into;
    if (keys.includes(other.key) || into === column) approve.push(other.id);
    else if (into) reject.push(other.id);
  }
  const choices = { [idFor.column(homeKind(model, kind), fresh.column)]: { mergedInto: column } };
  const summary = `Took "${changeDescriber(model)(change).label}" as another name for "${target.name}"`;
  await history.append({ action: 'choose', choices, approve, reject }, 'person', summary);
}

export function checkVersion(history: History, version: number): void {
  if (version < 1 || version > history.version)
    throw new TispError('unknown-id', `There is no version ${version}. "tisp history" lists them.`);
}

export async function revert(history: History, to: number): Promise<void> {
  checkVersion(history, to);
  await history.append({ action: 'revert', to }, 'person', `Reverted to version ${to}`);
}

/** Undo and redo are reverts, to just before a decision and back to it. With nothing to take back they do nothing. */
export async function step(db: Database, history: History, direction: 'undo' | 'redo'): Promise<void> {
  const decision = (direction === 'undo' ? history.undoable : history.redoable).at(-1);
  if (!decision) return;
  if (decision.snapshot !== undefined) await swapImport(db, decision.snapshot);
  const to = direction === 'undo' ? decision.from : decision.version;
  const summary = `${direction === 'undo' ? 'Undid' : 'Redid'}: ${decision.summary}`;
  await history.append({ action: 'revert', to, step: direction }, 'person', summary);
}
