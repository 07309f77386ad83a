/** A column whose type a person chose. Values that are not of that type stay text, and are counted. */

import type { ReadAs } from '../tisp/choices.ts';
import { withoutLeadingZeros } from './column-types.ts';
import { parseDate } from './dates.ts';
import { parseNumber } from './numbers.ts';
import type { TypeChoice } from './type-choice.ts';

const EXAMPLE_LENGTH = 40;

export class ChosenType {
  private misfits = 0;
  private example = '';
  private readonly decimals = new Set<number>();
  private grouped = false;

  constructor(
    private readonly readAs: ReadAs,
    private readonly locale: string | undefined,
  ) {}

  private get mark(): 'point' | 'comma' {
    return this.readAs === 'number-comma' ? 'comma' : 'point';
  }

  private get order(): 'dmy' | 'mdy' {
    return this.readAs === 'date-mdy' ? 'mdy' : 'dmy';
  }

  add(text: string): void {
    if (this.readAs === 'text') return;
    const number = this.readAs.startsWith('number') && parseNumber(withoutLeadingZeros(text), this.mark);
    if (number) {
      this.decimals.add(number.decimals);
      this.grouped ||= number.grouped;
    } else if (number === undefined || !parseDate(text, this.order, this.locale)) {
      this.misfits++;
      this.example ||= text.slice(0, EXAMPLE_LENGTH).replaceAll('\n', ' ').toWellFormed();
    }
  }

  choice(): TypeChoice {
    const { readAs, misfits, example, mark, order, locale, grouped } = this;
    if (readAs === 'text') return { typing: { type: 'text' } };
    const most = Math.max(0, ...this.decimals);
    const typing: TypeChoice['typing'] = readAs.startsWith('date')
      ? { type: 'date', order, locale }
      : { type: most > 0 ? 'decimal' : 'integer', mark, decimals: this.decimals.size > 1 ? undefined : most, grouped };
    if (misfits === 0) return { typing };
    const noun = typing.type === 'date' ? 'date' : 'number';
    const note =
      misfits === 1
        ? `"${example}" is not a ${noun}, and stays text.`
        : `${misfits.toLocaleString('en-US')} values, such as "${example}", are not ${noun}s, and stay text.`;
    return { typing, note, misfits, doubtful: true };
  }
}
