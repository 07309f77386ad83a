/** Cells and types as the grid writes them. A number has the format that it gets in Excel. */

import Calendar from '@lucide/svelte/icons/calendar';
import Hash from '@lucide/svelte/icons/hash';
import Type from '@lucide/svelte/icons/type';
import type { Result } from '../platform/platform.ts';
import type { Column, Filter } from '../state/project.svelte.ts';
import { plural } from '../words.ts';

export type GridRow = Result<'rows'>['rows'][number];
export type GridCell = GridRow['cells'][number];

export const TYPES = {
  text: { name: 'Text', icon: Type },
  integer: { name: 'Number', icon: Hash },
  decimal: { name: 'Number', icon: Hash },
  date: { name: 'Date', icon: Calendar },
};

const formats = new Map<string, Intl.NumberFormat>();

export function cellText(cell: GridCell | undefined, { typing }: Column): string {
  if (typeof cell !== 'number') return String(cell ?? '').replaceAll('\n', ' ↵ ');
  if (!('decimals' in typing) || typing.decimals === undefined || typing.decimals > 20) return String(cell);
  const key = `${typing.decimals} ${typing.grouped}`;
  const digits = { minimumFractionDigits: typing.decimals, maximumFractionDigits: typing.decimals };
  if (!formats.has(key)) formats.set(key, new Intl.NumberFormat('en-US', { ...digits, useGrouping: typing.grouped }));
  return formats.get(key)?.format(cell) ?? '';
}

const CHARACTER = 7;
/** The least and the most width of a column. The first stays in view, and keys are seldom read. */
const WIDTHS = { first: [150, 240], key: [96, 132], other: [104, 300] } as const;
const WIDEST_FOR_NAME = 240;

export function fittingWidth({ name, width, key }: Column, first: boolean): number {
  const [least, most] = WIDTHS[first ? 'first' : key ? 'key' : 'other'];
  const forName = Math.min(WIDEST_FOR_NAME, name.length * (CHARACTER + 0.6) + 44);
  return Math.round(Math.max(least, forName, Math.min(most, width * CHARACTER * 1.15 + 26)));
}

export function filterWords({ contains, from, to, only, except, odd }: Filter): string {
  const values = (some: string[]): string =>
    some.length === 0 || some.length > 2
      ? plural(some.length, 'value')
      : some.map((one) => one || '(empty)').join(', ');
  return [
    contains && `contains "${contains}"`,
    from !== undefined && `from ${from}`,
    to !== undefined && `up to ${to}`,
    only && `is ${values(only)}`,
    except && `is not ${values(except)}`,
    odd && 'breaks its type',
  ]
    .filter(Boolean)
    .join(', ');
}
