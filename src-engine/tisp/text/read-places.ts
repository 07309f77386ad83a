/** Reads the values that have no label, and notices those in places that no sibling had. */

import { sum } from '../../base/collections.ts';
import { joinRuns } from '../../page/flow.ts';
import type { Field } from '../../grid/read/field.ts';
import { setOf } from '../../base/known-sets.ts';
import { findPieces } from './pieces.ts';
import type { Template } from './rules.ts';
import { textField } from './text-fields.ts';
import { isLinked, runsOf, type Unit } from './units.ts';
import { kindOf } from './value-kinds.ts';
import { hasWords, type View } from './view.ts';

export type Placed = [at: number, field: Field];

/** A page is partly unread when this many of its texts, and this share of them, are in unknown places. */
const [LEAST_UNKNOWN, UNKNOWN_SHARE] = [4, 0.2];

const stem = (key: string): string => key.replace(/ (#\d+|at \S*|is \w+|of .*)$/, '');

/** A value whose form says what it is gets a column, which a later batch proposes. Much other text is counted as unread. */
function readStrangers(view: View, pieces: readonly Unit[][]): Placed[] {
  const own = pieces.filter((units) => units.every(({ runs }) => !runs[0]?.zone && !runs[0]?.panel));
  let unknown = 0;
  const placed = own.flatMap((units): Placed[] => {
    const runs = runsOf(view, units);
    const kind = kindOf(joinRuns(runs));
    if (kind && kind !== 'Year' && kind !== 'Location')
      return [[units[0]?.at ?? 0, textField([`Unlabelled ${kind.toLowerCase()}`], runs)]];
    unknown += sum(units, (unit) => Number(!isLinked(unit)));
    return [];
  });
  if (unknown < LEAST_UNKNOWN) return placed;
  const texts = view.runs.filter((run) => !run.zone && !run.clickable && hasWords(run)).length;
  view.unread += Number(unknown >= UNKNOWN_SHARE * texts);
  return placed;
}

/** A piece that is split on other pages, and cannot be here, is counted in `unread`. */
export function readPlaces(view: View, template: Template, withStrangers = false): Placed[] {
  if (template.places.length === 0) return [];
  const pieces = findPieces(view, template);
  const placed = template.places.flatMap(({ key, name, title, long, aside }): Placed[] => {
    const units = pieces.get(key);
    if (!units) return [];
    pieces.delete(key);
    const field = textField([name], runsOf(view, units));
    return [[units[0]?.at ?? 0, { ...field, role: title ? 'title' : 'field', subject: title, below: long, aside }]];
  });
  const shown = new Set(template.places.flatMap(({ key, aside }) => (aside || key === stem(key) ? [] : stem(key))));
  const left = [...pieces].filter(([key]) => !setOf(template.dropped).has(key));
  view.unread += left.filter(([key]) => shown.has(stem(key))).length;
  // With no siblings to compare, a page has no known places.
  if (!withStrangers || template.fixed.length === 0) return placed;
  return [
    ...placed,
    ...readStrangers(
      view,
      left.flatMap(([key, units]) => (shown.has(stem(key)) ? [] : [units])),
    ),
  ];
}
