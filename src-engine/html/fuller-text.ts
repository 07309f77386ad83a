/** Attributes that say more than the text of their element. */

import { valueType } from '../values/value-type.ts';
import { attribute, isAlone, type Element } from './parse-html.ts';
import { collapseSpace } from './white-space.ts';

const TOOLTIPS = new Set([
  'title',
  'aria-label',
  'data-title',
  'data-original-title',
  'data-bs-original-title',
  'data-tooltip',
]);
const CUT = /^(.{3,}?) ?(?:…|\.{2,})(.*)$/s;
/** `1.2k`, `3万` and `99+`. */
const ROUNDED = /^\D{0,3}\d[\d.,]* ?(?:[kmb]\b|[千万萬億亿]|\+|тыс|млн|mil|mio)/iu;
const [LONGEST_TEXT, LONGEST_TOOLTIP] = [40, 80];

export function tooltipOf({ attrs }: Element): string | undefined {
  for (const { name, value } of attrs) if (TOOLTIPS.has(name) && value !== '') return value;
  return undefined;
}

/** A text that was cut short, as one of the tooltips around it has it whole. Any other text as it is. */
export function uncut(text: string, tooltips: readonly string[]): string {
  if (!text.includes('…') && !text.includes('..')) return text;
  const [, start, end = ''] = CUT.exec(collapseSpace(text).trim()) ?? [];
  const completes = (whole: string): boolean =>
    start !== undefined && whole.length > start.length + end.length && whole.startsWith(start) && whole.endsWith(end);
  const whole = tooltips.map((tooltip) => collapseSpace(tooltip).trim()).findLast(completes);
  return whole === undefined ? text : text.replace(/\S(?:.*\S)?/s, () => whole);
}

const digitsIn = (text: string): number => text.match(/\d/g)?.length ?? 0;

/** The exact date for "3 days ago", the exact count for "1.2k", the words for an abbreviation or a row of signs. */
export function inFull(element: Element, text: string, tooltip: string | undefined): string | undefined {
  const stated =
    element.tagName === 'time' || element.tagName.endsWith('-time') ? attribute(element, 'datetime') : undefined;
  const full = collapseSpace(stated ?? tooltip ?? '').trim();
  if (text === '' || text.length > LONGEST_TEXT || full.length > LONGEST_TOOLTIP || text.includes(full))
    return undefined;
  if (element.tagName === 'abbr' && isAlone(element)) return full;
  if (stated !== undefined || /^[^\p{L}\p{N}\p{P}]+$/u.test(text)) return full;
  if (digitsIn(full) <= digitsIn(text)) return undefined;
  return ROUNDED.test(text) || (!/\d{4}/.test(text) && valueType(full) === 'Date') ? full : undefined;
}
