/** A stretch of a page's text as it is being read: what has been taken, and what is passed over. */

import { hash } from 'node:crypto';
import type { Box, Run, Span } from '../../page/flow.ts';
import { foldText } from '../../html/fold-text.ts';
import { rememberingPairs } from '../../base/remember.ts';
import type { Wardrobe } from './rules.ts';
import { Slots } from './slots.ts';

/** Longer texts are compared by their opening alone. */
const KEY_LENGTH = 120;

export function keyOf(run: Run): string {
  return (run.key ??= foldText(run.text.slice(0, KEY_LENGTH)));
}

const markFor = rememberingPairs((slot, key) => hash('md5', `${slot} ${key}`, 'base64').slice(0, 8));

export const hasWords = ({ text }: Pick<Run, 'text'>): boolean => /[\p{L}\p{N}]/u.test(text);
export const endsInColon = ({ text }: Pick<Run, 'text'>): boolean =>
  (text.endsWith(':') && text !== '::') || text.endsWith('：');

export class View implements Span {
  readonly slots: Slots;
  readonly from: number;
  readonly to: number;
  /** Runs that a table, a card or a label has. */
  readonly taken: Set<Run>;
  /** Help text, icons and links such as "See details", which a reader looks past. */
  readonly passed = new Set<Run>();
  /** How many values were found that no column fits. */
  unread = 0;

  /** `runs` are those of the whole page. */
  constructor(
    readonly runs: readonly Run[],
    readonly root: Box,
    wardrobe: Wardrobe,
    taken: Iterable<Run> = [],
  ) {
    this.slots = new Slots(wardrobe, root);
    [this.from, this.to] = [root.from, root.to];
    this.taken = new Set(taken);
  }

  /** For a trial reading, which leaves this one as it is. */
  copy(): View {
    return Object.assign(Object.create(View.prototype) as View, this, { taken: new Set(this.taken) });
  }

  at(index: number): Run {
    return this.runs[index] as Run;
  }

  /** The index of the first run from here on that is not passed over, or `to`. */
  next(index: number): number {
    while (index < this.to && this.passed.has(this.at(index))) index++;
    return index;
  }

  /** The runs that are neither taken nor passed over. */
  free({ from, to }: Span = this): Run[] {
    return this.runs.slice(from, to).filter((run) => !this.taken.has(run) && !this.passed.has(run));
  }

  take({ from, to }: Span): void {
    for (let index = from; index < to; index++) this.taken.add(this.at(index));
  }

  /** Stands for a run's text in its slot. */
  markOf(run: Run): string {
    return markFor(this.slots.place(run.box), keyOf(run));
  }
}
