/** A column whose type a person chose. Values that are not of that type stay text, and are counted. */

import { getOrInsert, maxBy } from '../base/collections.ts';
import type { ReadAs } from '../model/choices.ts';
import { splitUnit, type Typing } from './column-types.ts';
import { parseDate } from '../values/dates.ts';
import { parseNumber } from '../values/numbers.ts';
import type { TypeChoice } from './type-choice.ts';

/** The values that are written in one way: as dates, or as numbers with the same unit. */
interface Form {
  count: number;
  example: string;
  decimals: Set<number>;
  grouped: boolean;
}

const EXAMPLE_LENGTH = 40;
/** In a column with more units than this, the later ones are not told from text. */
const MOST_FORMS = 200;

export class ChosenType {
  private count = 0;
  /** By unit. Text that is neither number nor date is under `undefined`. */
  private readonly forms = new Map<string | undefined, Form>();
  private readonly mark: 'point' | 'comma';
  private readonly order: 'dmy' | 'mdy';

  constructor(
    private readonly readAs: ReadAs,
    private readonly locale: string | undefined,
  ) {
    this.mark = readAs === 'number-comma' ? 'comma' : 'point';
    this.order = readAs === 'date-mdy' ? 'mdy' : 'dmy';
  }

  add(text: string): void {
    if (this.readAs === 'text') return;
    const split = this.readAs.startsWith('number') ? splitUnit(text) : undefined;
    const number = split && parseNumber(split.digits, this.mark);
    const unit = number
      ? split.unit
      : this.readAs.startsWith('date') && parseDate(text, this.order, this.locale)
        ? ''
        : undefined;
    const form = getOrInsert(
      this.forms,
      this.forms.size < MOST_FORMS || this.forms.has(unit) ? unit : undefined,
      () => {
        const example = text.slice(0, EXAMPLE_LENGTH).replaceAll('\n', ' ').toWellFormed();
        return { count: 0, example, decimals: new Set<number>(), grouped: false };
      },
    );
    this.count++;
    form.count++;
    form.decimals.add(number?.decimals ?? 0);
    form.grouped ||= number?.grouped ?? false;
  }

  /** Only the commonest unit is read. Numbers in another would not be comparable with those. */
  choice(): TypeChoice {
    const { readAs, mark, order, locale } = this;
    if (readAs === 'text') return { typing: { type: 'text' } };
    const [unit = '', form] =
      maxBy(
        [...this.forms].filter(([key]) => key !== undefined),
        ([, { count }]) => count,
      ) ?? [];
    const most = Math.max(0, ...(form?.decimals ?? []));
    const decimals = form && form.decimals.size > 1 ? undefined : most;
    const typing: Typing = readAs.startsWith('date')
      ? { type: 'date', order, locale }
      : { type: most > 0 ? 'decimal' : 'integer', mark, decimals, grouped: form?.grouped ?? false, unit };
    const unitNote = unit && `The unit "${unit.replace('#', '').trim()}" is left off.`;
    const misfits = this.count - (form?.count ?? 0);
    if (misfits === 0) return { typing, note: unitNote || undefined };

    const { example = '' } = [...this.forms.values()].find((other) => other !== form) ?? {};
    const noun = (plural: string): string =>
      `${typing.type === 'date' ? 'date' : 'number'}${plural}${unit && ' in that unit'}`;
    const note =
      misfits === 1
        ? `"${example}" is not a ${noun('')}, and stays text.`
        : `${misfits.toLocaleString('en-US')} values, such as "${example}", are not ${noun('s')}, and stay text.`;
    return { typing, note: `${unitNote} ${note}`.trim(), misfits, doubtful: true };
  }
}
