/** Tells the values that may be shown from those that hang on an adjustment which is not approved. */

import { keyFor } from '../model/changes.ts';
import { placeOf, type Model } from '../model/model.ts';
import type { TableRead } from '../model/records.ts';

/** In rising order of weight: a value that hangs on a rejected adjustment is not waiting for anything. */
export const SHOWN = 0;
export const WAITING = 1;
export const DROPPED = 2;

/** The verdicts for one page. */
export interface PageGate {
  value: (table: number, column: string) => number;
  /** For a set that has several records under one parent. */
  repetition: (set: string) => number;
}

const OPEN: PageGate = { value: () => SHOWN, repetition: () => SHOWN };

/** `held` gives the verdict of each adjustment that is not approved, by key. `everything` holds all proposed tables. */
export function gateMaker(
  held: ReadonlyMap<string, number>,
  everything: Model,
): (kind: string, tables: readonly TableRead[]) => PageGate {
  if (held.size === 0) return () => OPEN;
  const several = new Set(everything.patterns.filter((pattern) => pattern.several).map(({ id }) => id));
  const verdict = (key: string): number => held.get(key) ?? SHOWN;
  return (kind, tables) => {
    const ofTable: number[] = [];
    const value = (table: number, column: string): number =>
      Math.max(ofTable[table] ?? SHOWN, verdict(keyFor.label(tables[table]?.pattern ?? '', column)));
    for (const { pattern, path, host } of tables) {
      const place = keyFor.path(pattern, placeOf(path, several.has(pattern)));
      const above = host ? value(host.table, host.column) : SHOWN;
      ofTable.push(Math.max(verdict(keyFor.kind(kind)), verdict(keyFor.table(pattern)), verdict(place), above));
    }
    return { value, repetition: (set) => verdict(keyFor.repeat(set)) };
  };
}
