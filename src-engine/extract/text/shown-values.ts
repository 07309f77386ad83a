/** Whether what a page states for machines is what it shows to people. */

import { share } from '../../base/collections.ts';
import { isLine } from '../../grid/grid.ts';
import type { Field } from '../../grid/read/field.ts';
import { squeeze } from '../../roles/column-features.ts';
import { parseDate } from '../../values/dates.ts';
import { parseNumber } from '../../values/numbers.ts';

export interface ShownValues {
  /** Its values and their lines, squeezed, and the numbers and dates in them as programs write those. */
  forms: Set<string>;
  /** All of them, squeezed and joined. */
  text: string;
  /** How many there are beside the subject, and how many of them are in lists. */
  count: number;
  inRecords: number;
}

/** Of prose, a site may state only the opening. A shorter part of a value, such as a street, is worth its own column. */
const OPENING_LENGTH = 60;
/** A line with a number in it that is longer than this is about more than the number. */
const FIGURE_LENGTH = 24;
const MOST_OF_THEM = 0.85;

function programForms(line: string): string[] {
  if (line.length > FIGURE_LENGTH || !/\d/.test(line)) return [];
  const [digits = '', ...others] = line.match(/-?\d(?:[\d.,' ]*\d)?/g) ?? [];
  const numbers =
    others.length > 0 ? [] : (['point', 'comma'] as const).map((mark) => parseNumber(digits, mark)?.value);
  const dates = (['dmy', 'mdy'] as const).map((order) => parseDate(line, order));
  return [...numbers, ...dates].flatMap((form) => (form === undefined ? [] : `=${form}`));
}

export function shownValues(fields: readonly Field[]): ShownValues {
  const shown = fields.filter(({ aside }) => !aside);
  const values = shown.map(({ content }) => content.filter(isLine).flatMap(({ text }) => text.split('\n')));
  const wholes = values.map((lines) => squeeze(lines.join('')));
  const forms = new Set([...wholes, ...values.flat().flatMap((line) => [squeeze(line), ...programForms(line)])]);
  const facts = shown.filter(({ role, record }) => role !== 'title' || record);
  return {
    forms,
    text: wholes.join(''),
    count: facts.length,
    inRecords: facts.filter(({ record }) => record?.repeats).length,
  };
}

export function isShown(text: string, { forms, text: all }: ShownValues): boolean {
  const key = squeeze(text);
  if (forms.has(key) || forms.has(`=${/^-?[\d.]+$/.test(text) ? Number(text) : text.replace(/T00:00.*/, '')}`))
    return true;
  return key.length >= OPENING_LENGTH && all.includes(key.slice(0, OPENING_LENGTH));
}

/** Of one property on the pages of a sample. */
export function isCopy(statements: readonly { page: number; text: string }[], shown: readonly ShownValues[]): boolean {
  return share(statements, ({ page, text }) => isShown(text, shown[page] as ShownValues)) >= MOST_OF_THEM;
}
