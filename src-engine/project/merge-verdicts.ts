/**
 * That one column is another can be said twice: by the verdict on a rename, and by a choice, which overrules it. Each
 * decision on one of the two carries what it means for the other, so that the log says what the data has.
 */

import { unique, uniqueBy } from '../base/collections.ts';
import { keyFor, type Change } from '../model/changes.ts';
import { idFor, type Choices } from '../model/choices.ts';
import { homeKind } from '../model/model.ts';
import type { Adjustment, History } from './history.ts';

export interface Verdicts {
  approve: Adjustment[];
  reject: Adjustment[];
  choices: Choices;
}

type Rename = Adjustment & { change: Change & { kind: 'label-renamed' } };

const isRename = (adjustment: Adjustment): adjustment is Rename => adjustment.change.kind === 'label-renamed';
const isApproved = ({ status }: Adjustment): boolean => status === 'approved';

/**
 * A renamed label is at once a new label and a missing one, so approving the rename settles those two as well. A new
 * layout is also a new kind of page.
 */
export function settledBy({ change }: Adjustment, history: History): Adjustment[] {
  if (change.kind === 'new-layout') return history.live.filter(({ key }) => key === keyFor.kind(change.from));
  if (change.kind !== 'label-renamed') return [];
  const keys = [keyFor.label(change.pattern, change.from), keyFor.optional(change.pattern, change.into)];
  return history.live.filter(({ key }) => keys.includes(key));
}

/** The id that choices know a pattern's column by. */
function columnIds(history: History): (pattern: string, column: string) => string {
  const model = history.baseline();
  const kinds = new Map(model.patterns.map(({ id, kind }) => [id, homeKind(model, kind)]));
  return (pattern, column) => idFor.column(kinds.get(pattern) ?? '', column);
}

/** A label is the new name of one column at most. */
export function approving(history: History, chosen: readonly Adjustment[]): Verdicts {
  const renames = uniqueBy(chosen.filter(isRename), ({ change }) => change.from);
  const layouts = chosen.filter(({ change }) => change.kind === 'new-layout');
  const approve = unique([...chosen, ...[...renames, ...layouts].flatMap((one) => settledBy(one, history))]);
  if (renames.length === 0) return { approve, reject: [], choices: {} };
  const [idOf, made, choices] = [columnIds(history), history.current().choices, {} as Choices];
  for (const { pattern, from, into } of renames.map(({ change }) => change)) {
    const chosenInto = made[idOf(pattern, from)]?.mergedInto;
    if (chosenInto !== undefined && chosenInto !== into) choices[idOf(pattern, from)] = { mergedInto: into };
    if (made[idOf(pattern, into)]?.mergedInto === from) choices[idOf(pattern, into)] = { mergedInto: null };
  }
  const rivals = history.live
    .filter(isRename)
    .filter((other) => isApproved(other) || chosen.includes(other))
    .filter((other) => renames.some((own) => own !== other && own.change.from === other.change.from));
  return { approve: approve.filter((one) => !rivals.includes(one as Rename)), reject: rivals, choices };
}

/** A label that is rejected is no longer another name for anything, should it be approved again. */
export function rejecting(history: History, chosen: readonly Adjustment[]): Verdicts {
  const [idOf, made, choices] = [columnIds(history), history.current().choices, {} as Choices];
  const rejected = new Set(chosen.map(({ id }) => id));
  const after = history.modelWith((one) => isApproved(one) && !rejected.has(one.id));
  const left = new Set(after.patterns.flatMap(({ labels }) => labels.map(({ column }) => column)));
  const lost = new Set<string>();
  for (const { change } of chosen) {
    if (change.kind === 'label-renamed' && made[idOf(change.pattern, change.from)]?.mergedInto === change.into)
      choices[idOf(change.pattern, change.from)] = { mergedInto: null };
    if (change.kind !== 'label-added' || left.has(change.label.column)) continue;
    const id = idOf(change.pattern, change.label.column);
    if (made[id]?.mergedInto) choices[id] = { mergedInto: null };
    lost.add(change.label.column);
  }
  const renames = history.live
    .filter(isRename)
    .filter((one) => isApproved(one) && (lost.has(one.change.from) || lost.has(one.change.into)));
  return { approve: [], reject: unique([...chosen, ...renames]), choices };
}

/** The numbers of the renames that a merge, or a split, settles. */
export function settledByChoices(history: History, choices: Choices): { approve?: number[]; reject?: number[] } {
  if (Object.values(choices).every(({ mergedInto }) => mergedInto === undefined)) return {};
  const [idOf, approve, reject] = [columnIds(history), [] as number[], [] as number[]];
  for (const rename of history.live.filter(isRename)) {
    const { pattern, from, into } = rename.change;
    const chosenInto = choices[idOf(pattern, from)]?.mergedInto;
    if (chosenInto === into && !isApproved(rename)) approve.push(rename.id);
    if (chosenInto !== undefined && chosenInto !== into && isApproved(rename)) reject.push(rename.id);
  }
  return { approve, reject };
}
