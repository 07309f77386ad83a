/** Gathers units into pieces, each one value, under a key that says where it stands. */

import { getOrInsert, groupBy } from '../../base/collections.ts';
import { mapOf, setOf } from '../../base/known-sets.ts';
import type { Template } from './rules.ts';
import { countedWord, isLinked, leadKey, textOfUnit, unitsOf, type Unit } from './units.ts';
import { roughKindOf } from './value-kinds.ts';
import { keyOf, type View } from './view.ts';

/** A piece that has words of its own to say what it is. */
export const isWorded = (key: string): boolean => /^(after|before) /.test(key);

/** Units by the words that open or close them, or else by their slot. */
export function groupUnits(view: View, units: readonly Unit[], template: Template): Map<string, Unit[]> {
  return groupBy(units, ({ slot, lead, landmark, tail, at, runs }) => {
    if (lead && setOf(template.leads).has(leadKey(view, lead))) return `after ${keyOf(lead)}`;
    const word = tail && countedWord(view, at + runs.length);
    if (word && setOf(template.tails).has(word)) return `before ${word}`;
    return setOf(template.crowded).has(slot) ? `${slot} after ${landmark ? keyOf(landmark) : ''}` : slot;
  });
}

/** What sort of value each line is. Those between the lines of an address are part of it. */
export function sortsOf(units: readonly Unit[]): (string | undefined)[] {
  const kinds = units.map((unit) => roughKindOf(textOfUnit(unit)) ?? (isLinked(unit) ? 'Link' : undefined));
  const from = kinds.indexOf('Address');
  const last = kinds.findLastIndex((kind) => kind === 'Address' || kind === 'Location');
  // A street with no postcode after it goes on to its town.
  const to =
    last === from &&
    /^\d/.test(units[from] ? textOfUnit(units[from]) : '') &&
    !textOfUnit(units[from] as Unit).includes(',')
      ? from + 1
      : last;
  return kinds.map((kind, at) =>
    from >= 0 && from <= at && at <= to && (!kind || kind === 'Location') ? 'Address' : kind,
  );
}

/** Sets apart the lines whose sort has a column of its own. */
export function splitBySort(key: string, units: readonly Unit[], { byKind }: Template): Map<string, Unit[]> {
  const sorts = byKind.length > 0 ? sortsOf(units) : [];
  const parts = new Map<string, Unit[]>();
  units.forEach((unit, at) => {
    const own = `${key} is ${sorts[at]}`;
    getOrInsert(parts, setOf(byKind).has(own) ? own : key, () => []).push(unit);
  });
  return parts;
}

/** The folded word, in the singular, of a value such as "4 beds". */
export function wordOf(unit: Unit): string | undefined {
  const [, word] = /^\W?\d[\d.,+]* (\p{L}[\p{L} .]{1,20})$/u.exec(textOfUnit(unit)) ?? [];
  return word?.toLowerCase().replace(/s$/, '');
}

function split(view: View, key: string, units: Unit[], template: Template): [string, Unit[]][] {
  if (setOf(template.byWord).has(key)) return [...groupBy(units, (unit) => `${key} of ${wordOf(unit) ?? ''}`)];
  if (setOf(template.byPosition).has(key))
    return [...groupBy(units, ({ box }) => `${key} at ${view.slots.position(box)}`)];
  return [...splitBySort(key, units, template)].flatMap(([part, own]): [string, Unit[]][] => {
    if (mapOf(template.byCount).get(part) === own.length) return own.map((unit, at) => [`${part} #${at + 1}`, [unit]]);
    // Pages often say a thing twice, for wide and for narrow screens.
    const copies = own.every((unit) => textOfUnit(unit) === textOfUnit(own[0] as Unit));
    return [[part, copies ? own.slice(0, 1) : own]];
  });
}

export function findPieces(view: View, template: Template): Map<string, Unit[]> {
  const groups = groupUnits(view, unitsOf(view, template), template);
  return new Map([...groups].flatMap(([key, units]) => split(view, key, units, template)));
}
