/** Gives a column its type, and the columns that stand beside it. */

import type { Choices } from '../model/choices.ts';
import type { ColumnAdder } from './added-columns.ts';
import type { ColumnTally } from './column-tally.ts';
import type { Typing } from './column-types.ts';
import type { Column } from './dataset.ts';
import type { PlannedColumn } from './plan.ts';
import { chooseMeasure } from './quantities/choose-measure.ts';
import type { SiteReadings, TypeChoice, typeChooser } from './type-choice.ts';

export interface Typist {
  choose: ReturnType<typeof typeChooser>;
  site: SiteReadings;
  plain: boolean;
  /** A file that a person imported is still theirs to look at, and may be typed on a guess. */
  guesses?: boolean;
}

interface Setting {
  choices: Choices;
  rows: number;
  /** It is a table of records, in which a number in brackets may be negative. */
  accounts: boolean;
}

const TEXT: Typing = { type: 'text' };
const STAYS_TEXT = 'Its values fit two readings, and the pages do not decide which, so it stays text.';

/** `1976.20` under "Object number" is not the same as `1976.2`. */
function asCode(name: string, choice: TypeChoice): TypeChoice {
  const isCode =
    choice.typing.type === 'decimal' &&
    /\b(no\.?|number|id|code|ref\.?|reference|version)$/i.test(name) &&
    /\s|^(id|code|ref|version)/i.test(name);
  return isCode ? { typing: TEXT } : choice;
}

/** A column with its type, and after it those that are worked out from its text. */
export function typedColumns(
  planned: PlannedColumn & Pick<Column, 'source'>,
  { profile, quantities, chosen, items, filled, length, forMachines }: ColumnTally,
  { choices, rows, accounts }: Setting,
  adder: ColumnAdder,
  { choose, site, plain, guesses }: Typist,
): Column[] {
  const { guess, ...type } =
    chosen?.choice() ?? (planned.holds ? { typing: TEXT } : asCode(planned.name, choose(profile, forMachines)));
  const column: Column = { ...planned, filled, width: length / filled, ...type };
  if (planned.holds === 'amounts') {
    const measured = chosen ? undefined : chooseMeasure({ name: '', rows }, quantities, site, { quantity: true });
    if (!measured?.conversion) return [{ ...column, ...measured }];
    return [{ ...column, ...measured, width: 12, derivation: { part: 'value', conversion: measured.conversion } }];
  }
  const choice = choices[planned.id];
  if (guess && !guesses) {
    const measured =
      plain || planned.hiddenBecause
        ? undefined
        : chooseMeasure({ name: planned.name, rows }, quantities, site, { quantity: true, ...choice });
    const text = { ...column, typing: TEXT, note: STAYS_TEXT };
    if (!measured?.conversion) return [text];
    const { note, flag } = type;
    return [
      { ...text, doubtful: false, note: undefined, flag: undefined },
      ...adder.measured(text, { ...measured, note, flag, doubtful: true }),
    ];
  }
  if (planned.hiddenBecause || planned.holds) return [column];
  // A column that stays text for want of a decision, or because it holds codes, has had its answer.
  const open = column.typing.type === 'text' && !chosen && !column.doubtful && !plain;
  const coded = profile.marks.size > 0 && profile.filled > 0 && !choice?.quantity;
  const measured =
    open && !coded
      ? chooseMeasure({ name: planned.name, rows }, accounts ? quantities.asAccounts() : quantities, site, choice)
      : undefined;
  const flags = items ? adder.yesOrNo(column, items) : [];
  return measured?.conversion
    ? [column, ...adder.measured(column, measured), ...flags]
    : [{ ...column, ...measured }, ...flags];
}
